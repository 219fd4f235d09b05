// Package marginal fits marginal log-linear models (Bergsma and Rudas 2002): multivariate logistic regressions, and
// regression graph models of a table (Marchetti and Lupparelli 2011).
package marginal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
	"chordal/stats/table"
)

// A Logit selects the two sets of levels whose probabilities are compared at each level k after the first.
type Logit int

// The kinds of logit.
const (
	Baseline            Logit = iota // k against the first level
	Local                            // k against k-1
	Global                           // k and above against those below
	Continuation                     // k and above against k-1
	ReverseContinuation              // k against those below
)

// A Link maps the cell probabilities p to the marginal log-linear parameters Contrasts log(Margins p). The first
// variable changes fastest in p.
type Link struct{ Contrasts, Margins linalg.Matrix }

// MaxLinkCells is the maximum number of cells of a Link, whose matrices are dense.
const MaxLinkCells = 512

// CheckLinkSize returns an error if a table with the level counts dims has more than MaxLinkCells cells.
func CheckLinkSize(dims []int) error {
	if table.Size(dims) > MaxLinkCells {
		return fmt.Errorf("the joint responses have %.0f cells, and the limit is %d", table.Size(dims), MaxLinkCells)
	}
	return nil
}

// ListInteractions returns the non-empty subsets of n variables, by size and then in colexicographic order.
func ListInteractions(n int) (sets [][]int) {
	for mask := 1; mask < 1<<n; mask++ {
		sets = append(sets, indices.Where(n, func(v int) bool { return mask>>v&1 == 1 }))
	}
	slices.SortStableFunc(sets, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	return sets
}

// NewLink returns the multivariate logistic link (Glonek and McCullagh 1995; Bartolucci, Colombi and Forcina 2007)
// that defines each of interactions in its own margin. Variable v has dims[v] levels and logits of kind logits[v].
func NewLink(dims []int, logits []Logit, interactions [][]int) Link {
	var contrasts, margins []linalg.Matrix
	for _, interaction := range interactions {
		contrast, margin := linalg.Identity(1), linalg.Identity(1)
		for v, levelCount := range dims {
			if slices.Contains(interaction, v) {
				variableContrast, variableMargin := logits[v].buildMatrices(levelCount)
				contrast = multiplyKronecker(variableContrast, contrast)
				margin = multiplyKronecker(variableMargin, margin)
			} else {
				margin = multiplyKronecker(linalg.Column(slices.Repeat([]float64{1}, levelCount)).Transpose(), margin)
			}
		}
		contrasts, margins = append(contrasts, contrast), append(margins, margin.Transpose())
	}
	return Link{linalg.BlockDiagonal(contrasts), concatColumns(margins).Transpose()}
}

// buildMatrices returns the link of one variable. The margin has the rows of the denominators, then those of the
// numerators; baseline logits share one denominator.
func (logit Logit) buildMatrices(levelCount int) (contrast, margin linalg.Matrix) {
	logitCount := levelCount - 1
	if logit == Baseline {
		contrast = linalg.New(logitCount, levelCount)
		for k := range logitCount {
			contrast.Set(k, 0, -1)
			contrast.Set(k, k+1, 1)
		}
		return contrast, linalg.Identity(levelCount)
	}
	contrast, margin = linalg.New(logitCount, 2*logitCount), linalg.New(2*logitCount, levelCount)
	for k := range logitCount {
		contrast.Set(k, k, -1)
		contrast.Set(k, logitCount+k, 1)
		for level := range levelCount {
			if level == k || level < k && (logit == Global || logit == ReverseContinuation) {
				margin.Set(k, level, 1)
			}
			if level == k+1 || level > k && (logit == Global || logit == Continuation) {
				margin.Set(logitCount+k, level, 1)
			}
		}
	}
	return contrast, margin
}

// NewLocalDesign returns the design matrix, without an intercept, of the log-linear model whose parameters are the
// local logits and log odds ratios of interactions.
func NewLocalDesign(dims []int, interactions [][]int) linalg.Matrix {
	var blocks []linalg.Matrix
	for _, interaction := range interactions {
		block := linalg.Identity(1)
		for v, levelCount := range dims {
			coding := linalg.Column(slices.Repeat([]float64{1}, levelCount))
			if slices.Contains(interaction, v) {
				coding = linalg.New(levelCount, levelCount-1)
				for k := range coding.Cols {
					for level := k + 1; level < levelCount; level++ {
						coding.Set(level, k, 1)
					}
				}
			}
			block = multiplyKronecker(coding, block)
		}
		blocks = append(blocks, block)
	}
	return concatColumns(blocks)
}

func multiplyKronecker(a, b linalg.Matrix) linalg.Matrix {
	product := linalg.New(a.Rows*b.Rows, a.Cols*b.Cols)
	for j := range product.Cols {
		for i, x := range a.Col(j / b.Cols) {
			linalg.AddScaled(product.Col(j)[i*b.Rows:(i+1)*b.Rows], x, b.Col(j%b.Cols))
		}
	}
	return product
}

func concatColumns(blocks []linalg.Matrix) (m linalg.Matrix) {
	for _, block := range blocks {
		m.Rows, m.Cols, m.Data = block.Rows, m.Cols+block.Cols, append(m.Data, block.Data...)
	}
	return m
}

func multiplyVector(a linalg.Matrix, x []float64) []float64 {
	product := make([]float64, a.Rows)
	for j, scale := range x {
		linalg.AddScaled(product, scale, a.Col(j))
	}
	return product
}

// Apply returns the parameters of the positive probabilities p.
func (l Link) Apply(p []float64) []float64 {
	margins := multiplyVector(l.Margins, p)
	for i, x := range margins {
		margins[i] = math.Log(x)
	}
	return multiplyVector(l.Contrasts, margins)
}

// differentiate returns the Jacobian of Apply at p.
func (l Link) differentiate(p []float64) linalg.Matrix {
	reciprocals := multiplyVector(l.Margins, p)
	for i, x := range reciprocals {
		reciprocals[i] = 1 / x
	}
	return linalg.Mul(l.Contrasts.Clone().ScaleColumns(reciprocals), l.Margins)
}

// computeProbabilities returns the probabilities of the log-linear model with the given design and parameters theta.
func computeProbabilities(design linalg.Matrix, theta []float64) []float64 {
	p := multiplyVector(design, theta)
	maxLog, total := slices.Max(p), 0.0
	for i, x := range p {
		p[i] = math.Exp(x - maxLog)
		total += p[i]
	}
	for i := range p {
		p[i] /= total
	}
	return p
}

// differentiateProbabilities returns the Jacobian of computeProbabilities where its result is p.
func differentiateProbabilities(design linalg.Matrix, p []float64) linalg.Matrix {
	means := linalg.Cross(design, linalg.Column(p)).Data
	return linalg.CentreColumns(design, means).Transpose().ScaleColumns(p).Transpose()
}

// An Inversion is the solution of Link.Invert.
type Inversion struct {
	Probabilities []float64
	Iterations    int
	Residual      float64 // the maximum absolute error of a parameter
	theta         []float64
}

// Invert solves for the probabilities whose parameters are eta, by Newton's method in the parameters of the saturated
// log-linear model with the given design, from start (nil means zeros). It stops when Residual is at most tolerance,
// after maxIterations, or when no step reduces the error, as happens if no distribution has these parameters.
func (l Link) Invert(
	ctx context.Context, eta []float64, design linalg.Matrix, start []float64, tolerance float64, maxIterations int,
) (Inversion, error) {
	if start == nil {
		start = make([]float64, design.Cols)
	}
	evaluate := func(theta []float64) (inversion Inversion, residuals linalg.Matrix) {
		inversion = Inversion{Probabilities: computeProbabilities(design, theta), theta: theta}
		residuals = linalg.Column(l.Apply(inversion.Probabilities))
		linalg.AddScaled(residuals.Data, -1, eta)
		inversion.Residual = math.Inf(1)
		if residuals.IsFinite() {
			inversion.Residual = linalg.MaxNorm(residuals)
		}
		return inversion, residuals
	}
	current, residuals := evaluate(start)
	if math.IsInf(current.Residual, 1) {
		return current, errors.New("the link is not finite at the starting probabilities")
	}
	for isImproved := true; isImproved && current.Residual > tolerance && current.Iterations < maxIterations; {
		if err := ctx.Err(); err != nil {
			return current, err
		}
		p := current.Probabilities
		step, err := linalg.Solve(linalg.Mul(l.differentiate(p), differentiateProbabilities(design, p)), residuals, 0)
		if err != nil {
			break
		}
		const maxStep, maxHalvings = 4, 20
		scale := min(1, maxStep/linalg.MaxNorm(step))
		isImproved = false
		for i := 0; i < maxHalvings && !isImproved; i, scale = i+1, scale/2 {
			theta := slices.Clone(current.theta)
			linalg.AddScaled(theta, -scale, step.Data)
			candidate, candidateResiduals := evaluate(theta)
			if linalg.FrobeniusNorm(candidateResiduals) < linalg.FrobeniusNorm(residuals) {
				candidate.Iterations = current.Iterations + 1
				current, residuals, isImproved = candidate, candidateResiduals, true
			}
		}
	}
	return current, nil
}
