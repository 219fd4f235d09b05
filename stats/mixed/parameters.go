package mixed

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
	"chordal/graphs/base/progress"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
	"chordal/stats/rng"
	"chordal/stats/table"
)

// Moments describes a distribution by the probability of each cell, a column of means for each, and one
// covariance matrix. A cell of probability 0 has NaN means.
type Moments struct {
	P         *table.Table
	Mu, Sigma linalg.Matrix
}

// Canonical parameters give the log density g(i) + h(i)'y - y'Ky/2 in cell i.
type Canonical struct {
	G    *table.Table
	H, K linalg.Matrix
}

// computeLogNormalizers returns for each cell the log of the integral of exp(h'y - y'Ky/2).
func computeLogNormalizers(h, mu linalg.Matrix, logDetK float64) []float64 {
	logNormalizers := make([]float64, h.Cols)
	for cell := range logNormalizers {
		logNormalizers[cell] = (floats.Dot(h.Col(cell), mu.Col(cell)) + float64(h.Rows)*math.Log(2*math.Pi) -
			logDetK) / 2
	}
	return logNormalizers
}

// invertWithLogDet returns the inverse and log determinant of m. It accepts any matrix with a Cholesky factorization,
// however ill-conditioned, as Newton's method requires.
func invertWithLogDet(m linalg.Matrix) (inverse linalg.Matrix, logDet float64, err error) {
	factor, err := linalg.NewCholesky(m)
	if err != nil {
		return inverse, 0, gauss.ErrNoEstimate
	}
	return factor.Inverse(), factor.LogDet(), nil
}

// ToCanonical converts m to canonical parameters.
func (m Moments) ToCanonical() (Canonical, error) {
	k, logDet, err := invertWithLogDet(m.Sigma)
	if err != nil {
		return Canonical{}, err
	}
	c := Canonical{G: m.P.Clone(), H: linalg.Mul(k, m.Mu), K: k}
	for cell, logNormalizer := range computeLogNormalizers(c.H, m.Mu, -logDet) {
		c.G.Cells[cell] = math.Log(m.P.Cells[cell])
		if m.P.Cells[cell] > 0 {
			c.G.Cells[cell] -= logNormalizer
		}
	}
	return c, nil
}

// toMoments converts c to moments, and also returns the log of the normalizing constant.
func (c Canonical) toMoments() (m Moments, logTotal float64, err error) {
	sigma, logDet, err := invertWithLogDet(c.K)
	if err != nil {
		return m, 0, err
	}
	m = Moments{P: c.G.Clone(), Mu: linalg.Mul(sigma, c.H), Sigma: sigma}
	for cell, logNormalizer := range computeLogNormalizers(c.H, m.Mu, logDet) {
		if math.IsInf(c.G.Cells[cell], -1) {
			floats.AddConst(math.NaN(), m.Mu.Col(cell))
		} else {
			m.P.Cells[cell] += logNormalizer
		}
	}
	logTotal = floats.LogSumExp(m.P.Cells)
	for cell, logP := range m.P.Cells {
		m.P.Cells[cell] = math.Exp(logP - logTotal)
	}
	return m, logTotal, nil
}

func newCanonical(factors, dims []int, columnCount int) (Canonical, error) {
	g, err := table.New(factors, indices.Pick(dims, factors))
	if err == nil {
		err = memory.Check(16 * float64(columnCount) * float64(len(g.Cells)))
	}
	if err != nil {
		return Canonical{}, err
	}
	return Canonical{G: g, H: linalg.New(columnCount, len(g.Cells)), K: linalg.New(columnCount, columnCount)}, nil
}

// addMargin multiplies the density by that of component, or divides it if sign is -1.
func (c Canonical) addMargin(component marginFit, sign float64) error {
	moments, err := component.computeMoments()
	if err != nil {
		return err
	}
	marginCanonical, err := moments.ToCanonical()
	if err != nil {
		return err
	}
	projection := table.Project(c.G, marginCanonical.G)
	for cell := range c.G.Cells {
		marginCell := projection.Index(cell)
		if moments.P.Cells[marginCell] == 0 {
			c.G.Cells[cell] = math.Inf(-1)
		} else {
			c.G.Cells[cell] += sign * marginCanonical.G.Cells[marginCell]
			for a, i := range component.columns {
				c.H.Col(cell)[i] += sign * marginCanonical.H.At(a, marginCell)
			}
		}
	}
	for b, j := range component.columns {
		for a, i := range component.columns {
			c.K.Col(j)[i] += sign * marginCanonical.K.At(a, b)
		}
	}
	return nil
}

// Parameters returns the moments and canonical parameters of a fit of all the variables, in their original
// units. It allocates the table of all the factors.
func (f Fit) Parameters() (m Moments, c Canonical, err error) {
	d := f.data
	standardizedCanonical, err := newCanonical(d.Discrete(), d.cases.Dims, d.z.Cols)
	for i := 0; i < len(f.components) && err == nil; i++ {
		err = standardizedCanonical.addMargin(f.components[i], 1)
		if err == nil {
			err = standardizedCanonical.addMargin(f.separators[i], -1)
		}
	}
	if err == nil {
		m, _, err = standardizedCanonical.toMoments()
	}
	if err != nil {
		return m, c, err
	}
	c, err = d.unstandardize(m).ToCanonical()
	if err != nil {
		return m, c, err
	}
	for i, k := range standardizedCanonical.K.Data {
		if k == 0 {
			c.K.Data[i] = 0 // the model's zeros are exact
		}
	}
	return m, c, nil
}

// ObservedMoments returns the moments of the data, which the saturated model fits.
func (d *Data) ObservedMoments() (Moments, error) {
	columns := indices.Range(d.z.Cols)
	covariance, _ := d.computePooledCovariance(d.Discrete(), columns)
	m, err := d.computeObservedMoments(d.Discrete(), columns, covariance)
	if err != nil {
		return m, err
	}
	return d.unstandardize(m), nil
}

// unstandardize converts m, which must include all the columns, to the original units in place.
func (d *Data) unstandardize(m Moments) Moments {
	for cell := range m.Mu.Cols {
		floats.Mul(m.Mu.Col(cell), d.standardDeviations)
		floats.Add(m.Mu.Col(cell), d.means)
	}
	for j, deviation := range d.standardDeviations {
		for i, otherDeviation := range d.standardDeviations {
			m.Sigma.Col(j)[i] *= deviation * otherDeviation
		}
	}
	return m
}

// Sample draws rowCount cases from m, and returns their factors and continuous variables.
func (m Moments) Sample(
	ctx context.Context, generator *rng.Generator, rowCount int,
) (*table.Cases, linalg.Matrix, error) {
	y, err := gauss.Draw(ctx, generator, rowCount, m.Sigma)
	if err != nil {
		return nil, y, err
	}
	cases := &table.Cases{Rows: rowCount, Dims: m.P.Dims}
	for range m.P.Dims {
		cases.Columns = append(cases.Columns, make([]int32, rowCount))
	}
	cumulative := floats.CumSum(make([]float64, len(m.P.Cells)), m.P.Cells)
	for row := range rowCount {
		if row%(1<<16) == 0 {
			progress.Report(ctx, "cases drawn", row, rowCount)
			if ctx.Err() != nil {
				return nil, y, ctx.Err()
			}
		}
		cell, _ := slices.BinarySearch(cumulative, generator.Uniform()*cumulative[len(cumulative)-1])
		for j, mean := range m.Mu.Col(cell) {
			y.Col(j)[row] += mean
		}
		for v, levelCount := range m.P.Dims {
			cases.Columns[v][row], cell = int32(cell%levelCount)+1, cell/levelCount
		}
	}
	return cases, y, nil
}
