package marginal

import (
	"context"
	"fmt"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
	"chordal/stats/table"
)

// A responseBlock is a block of bidirected edges. Its marginal log-linear parameters are zero for a disconnected set,
// and for a connected set depend only on that set's parents.
//
// The likelihood is maximized in the equivalent Möbius parameters (Drton 2009), the marginal probabilities of the
// connected sets. The cell probabilities are polynomials in these, so the estimate may lie on the boundary.
type responseBlock struct {
	observed          *table.Table // the responses, then their parents
	responses, strata *table.Table // the shapes of the two groups of variables
	interactions      [][]int      // the connected sets, as indexes of responses
	terms             []responseTerm
	factors           [][]int // for each marginal probability, the terms whose product it is
	parameterCount    int

	counts     []float64 // the cells of observed, raised to at least the pseudocount
	parameters []float64
	// minProbabilities bounds how far one step may reduce each cell. A longer step can end so near the curved boundary
	// that the later ones are tiny.
	minProbabilities []float64
}

// A responseTerm is a combination of levels of a connected set. It has a parameter for each cell of parents.
type responseTerm struct {
	levels     []Level
	parents    *table.Table
	projection table.Projection // from strata to parents
	offset     int              // the index of its first parameter
}

// maxBlockWork bounds the number of strata times the squared number of cells of the responses.
const maxBlockWork = 1 << 21

func newResponseBlock(counts *table.Counts, g *graphs.Graph, nodes []int) (*responseBlock, error) {
	dims, parents := indices.Pick(counts.Dims(), nodes), g.ParentSet(nodes).Members()
	if err := CheckLinkSize(dims); err != nil {
		return nil, err
	}
	maxStrata := math.Floor(maxBlockWork / math.Pow(table.Size(dims), 2))
	if counts.Size(parents) > maxStrata {
		return nil, fmt.Errorf("the parents of joint responses with %.0f cells have %.0f cells, and the limit is %.0f",
			table.Size(dims), counts.Size(parents), maxStrata)
	}
	observed, err := counts.Margin(slices.Concat(nodes, parents))
	if err != nil {
		return nil, err
	}
	b := &responseBlock{observed: observed, responses: observed.Margin(nodes), strata: observed.Margin(parents)}
	termsByCell := map[int]int{}
	for _, interaction := range ListInteractions(len(nodes)) {
		set := indices.Pick(nodes, interaction)
		if len(g.SplitIntoDistricts(set)) > 1 {
			continue
		}
		b.interactions = append(b.interactions, interaction)
		setParents := b.strata.Margin(g.ParentSet(set).Members())
		for cell := range b.responses.Cells {
			levels := listLevels(b.responses, cell)
			if slices.Equal(listVariables(levels), set) {
				termsByCell[cell] = len(b.terms)
				b.terms = append(b.terms,
					responseTerm{levels, setParents, table.Project(b.strata, setParents), b.parameterCount})
				b.parameterCount += len(setParents.Cells)
			}
		}
	}
	b.factors, b.minProbabilities = make([][]int, len(b.responses.Cells)), make([]float64, len(observed.Cells))
	for cell := range b.factors {
		levels := listLevels(b.responses, cell)
		for _, district := range g.SplitIntoDistricts(listVariables(levels)) {
			b.factors[cell] = append(b.factors[cell], termsByCell[locateCell(b.responses, levels, district)])
		}
	}
	return b, nil
}

func (b *responseBlock) countCoefficients() int { return b.parameterCount }

// locateParameters returns the index of each term's parameter in a stratum.
func (b *responseBlock) locateParameters(stratum int) []int {
	positions := make([]int, len(b.terms))
	for i, term := range b.terms {
		positions[i] = term.offset + term.projection.Index(stratum)
	}
	return positions
}

// multiplyFactors returns the product of theta over factors, except for the two excluded terms.
func multiplyFactors(theta []float64, factors []int, excluded, otherExcluded int) float64 {
	product := 1.0
	for _, term := range factors {
		if term != excluded && term != otherExcluded {
			product *= theta[term]
		}
	}
	return product
}

// computeConditional returns the probabilities of the responses in a stratum whose parameters are theta.
func (b *responseBlock) computeConditional(theta []float64) []float64 {
	p := make([]float64, len(b.factors))
	for cell, factors := range b.factors {
		p[cell] = multiplyFactors(theta, factors, -1, -1)
	}
	fromMoebius(asRow(p), b.responses.Dims)
	return p
}

// differentiateConditional returns the derivatives of computeConditional, with a column for each cell.
func (b *responseBlock) differentiateConditional(theta []float64) linalg.Matrix {
	derivatives := linalg.New(len(theta), len(b.factors))
	for cell, factors := range b.factors {
		for _, term := range factors {
			derivatives.Set(term, cell, multiplyFactors(theta, factors, term, -1))
		}
	}
	fromMoebius(derivatives, b.responses.Dims)
	return derivatives
}

func (b *responseBlock) getStratumCounts(stratum int) []float64 {
	return b.counts[stratum*len(b.factors):][:len(b.factors)]
}

func (b *responseBlock) evaluate(parameters []float64) (logLik float64) {
	b.parameters = parameters
	for stratum := range b.strata.Cells {
		counts := b.getStratumCounts(stratum)
		for cell, p := range b.computeConditional(indices.Pick(parameters, b.locateParameters(stratum))) {
			if !(p > b.minProbabilities[stratum*len(b.factors)+cell]) {
				return math.Inf(-1)
			}
			logLik += counts[cell] * math.Log(p)
		}
	}
	return logLik
}

// addSubmatrix adds submatrix to the rows and columns of m at positions.
func addSubmatrix(m linalg.Matrix, positions []int, submatrix linalg.Matrix) {
	for j, column := range positions {
		for i, x := range submatrix.Col(j) {
			m.Col(column)[positions[i]] += x
		}
	}
}

// differentiate approximates the information by leaving out the second derivatives of the probabilities.
func (b *responseBlock) differentiate() (gradient []float64, observed, approximate linalg.Matrix) {
	const minStepRatio = 0.5
	gradient = make([]float64, b.parameterCount)
	observed, approximate = linalg.New(len(gradient), len(gradient)), linalg.New(len(gradient), len(gradient))
	for stratum := range b.strata.Cells {
		positions := b.locateParameters(stratum)
		theta, scores := indices.Pick(b.parameters, positions), slices.Clone(b.getStratumCounts(stratum))
		p, derivatives := b.computeConditional(theta), b.differentiateConditional(theta)
		for cell := range scores {
			scores[cell] /= p[cell]
			b.minProbabilities[stratum*len(b.factors)+cell] = minStepRatio * p[cell]
		}
		for i, x := range multiplyVector(derivatives, scores) {
			gradient[positions[i]] += x
		}
		addSubmatrix(approximate, positions,
			computeWeightedGram(derivatives, func(cell int) float64 { return scores[cell] / p[cell] }))
		subtractBaselines(asRow(scores), b.responses.Dims)
		for cell, factors := range b.factors {
			for _, i := range factors {
				for _, j := range factors {
					if i != j {
						observed.Col(positions[j])[positions[i]] -= scores[cell] * multiplyFactors(theta, factors, i, j)
					}
				}
			}
		}
	}
	linalg.AddScaled(observed.Data, 1, approximate.Data)
	return gradient, observed, approximate
}

// fit starts from the uniform distribution. It raises small counts to a pseudocount, which acts as a logarithmic
// barrier, and reduces that until it changes no count or is relativePseudocount times the sample size.
func (b *responseBlock) fit(ctx context.Context) (fit BlockFit, err error) {
	const relativeTolerance, maxIterations, pseudocountReduction = 1e-14, 200, 5
	parameters := make([]float64, 0, b.parameterCount)
	for _, term := range b.terms {
		uniform := 1 / table.Size(b.responses.SelectDims(listVariables(term.levels)))
		parameters = append(parameters, slices.Repeat([]float64{uniform}, len(term.parents.Cells))...)
	}
	n, minCount := b.observed.Total(), slices.Min(b.observed.Cells)
	minPseudocount := n * relativePseudocount
	for pseudocount, isLast := n/float64(len(b.observed.Cells)), false; !isLast; {
		pseudocount = max(pseudocount/pseudocountReduction, minPseudocount)
		isLast = pseudocount <= minCount || pseudocount == minPseudocount
		b.counts = slices.Clone(b.observed.Cells)
		for cell, count := range b.counts {
			b.counts[cell] = max(count, pseudocount)
		}
		tolerance := pseudocount
		if isLast {
			tolerance = n * relativeTolerance
		}
		status, err := maximize(ctx, b, parameters, tolerance, maxIterations)
		if err != nil {
			return fit, err
		}
		fit.Convergence = Convergence{fit.Iterations + status.Iterations, status.Converged}
	}
	fit.Conditional = b.observed.Clone()
	for stratum := range b.strata.Cells {
		copy(fit.Conditional.Cells[stratum*len(b.factors):],
			b.computeConditional(indices.Pick(parameters, b.locateParameters(stratum))))
	}
	for cell, count := range b.observed.Cells {
		fit.LogLik += count * math.Log(fit.Conditional.Cells[cell])
	}
	fit.Coefficients, fit.Covariance, err = b.computeCoefficients(ctx)
	if err == nil && minCount < minPseudocount {
		fit.markNonEstimable(minPseudocount)
	}
	return fit, err
}

// computeCoefficients converts the Möbius parameters to marginal log-linear ones, and their covariance matrix by the
// delta method.
func (b *responseBlock) computeCoefficients(ctx context.Context) ([]Coefficient, linalg.Matrix, error) {
	link := NewLink(b.responses.Dims, make([]Logit, len(b.responses.Dims)), b.interactions)
	size := b.parameterCount
	estimates, gradients, information := make([]float64, size), linalg.New(size, size), linalg.New(size, size)
	for stratum := range b.strata.Cells {
		if err := ctx.Err(); err != nil {
			return nil, linalg.Matrix{}, err
		}
		positions, stratumTotal := b.locateParameters(stratum), 0.0
		for _, count := range b.getStratumCounts(stratum) {
			stratumTotal += count
		}
		theta := indices.Pick(b.parameters, positions)
		p, derivatives := b.computeConditional(theta), b.differentiateConditional(theta)
		addSubmatrix(information, positions,
			computeWeightedGram(derivatives, func(cell int) float64 { return stratumTotal / p[cell] }))
		gradients.SetSubmatrix(positions, positions, linalg.MulTransposed(derivatives, link.differentiate(p)))
		for i, eta := range link.Apply(p) {
			estimates[positions[i]] = eta
		}
	}
	var coefficients []Coefficient
	for _, term := range b.terms {
		count := len(term.parents.Cells)
		subtractBaselines(asRow(estimates[term.offset:][:count]), term.parents.Dims)
		subtractBaselines(linalg.Matrix{Rows: size, Cols: count, Data: gradients.Data[term.offset*size:]},
			term.parents.Dims)
		for cell := range count {
			coefficients = append(coefficients,
				Coefficient{term.levels, listLevels(term.parents, cell), estimates[term.offset+cell]})
		}
	}
	factor, err := factorizeWithDamping(information)
	if err != nil {
		return nil, linalg.Matrix{}, err
	}
	return coefficients, linalg.Gram(linalg.SolveUpperTransposed(factor.U, gradients)), nil
}
