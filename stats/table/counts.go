package table

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
	"unsafe"

	"chordal/graphs/base/cache"
)

// The capacities of the caches of a Counts, which bound the memory of a long search.
const (
	maxCachedSummaries = 1 << 20
	maxCachedCells     = 1 << 21
)

// Counts is a source of margins: a dense table, or cases. Its variables are numbered from 0. It is safe for
// concurrent use.
type Counts struct {
	dims     []int
	total    float64
	dense    *Table // nil for cases
	rowCount int    // the number of cases, or of cells that are not empty
	cases    func() *Cases
	bitsets  []levelBitsets // nil unless the rows are unweighted

	summaries cache.Cache[string, Summary]
	margins   cache.Cache[string, *Table] // the cost is the number of cells
}

func newCounts(dims []int, rowCount int, cases func() *Cases) *Counts {
	c := &Counts{dims: dims, rowCount: rowCount, cases: cases}
	c.summaries.Capacity, c.margins.Capacity = maxCachedSummaries, maxCachedCells
	return c
}

// FromTable returns the source whose variables are t's dimensions.
func FromTable(t *Table) *Counts {
	c := newCounts(t.Dims, t.CountPositive(), sync.OnceValue(t.ToCases))
	c.total, c.dense = t.Total(), FromCells(t.Dims, t.Cells)
	return c
}

// FromCases returns the source for cases in which no code is missing.
func FromCases(cases *Cases) *Counts {
	c := newCounts(cases.Dims, cases.Rows, func() *Cases { return cases })
	if cases.Weights == nil {
		c.total, c.bitsets = float64(cases.Rows), make([]levelBitsets, len(cases.Dims))
	}
	for _, weight := range cases.Weights {
		c.total += weight
	}
	return c
}

// Dims returns each variable's number of levels.
func (c *Counts) Dims() []int { return c.dims }

// Total returns the number of cases.
func (c *Counts) Total() float64 { return c.total }

// Cases returns the data as rows; those of a table are its non-empty cells.
func (c *Counts) Cases() *Cases { return c.cases() }

// Size returns the number of cells of the margin on vars.
func (c *Counts) Size(vars []int) float64 {
	size := 1.0
	for _, v := range vars {
		size *= float64(c.dims[v])
	}
	return size
}

// Margin returns a new table of vars, in that order, or a *TooLargeError.
func (c *Counts) Margin(vars []int) (*Table, error) {
	switch {
	case c.dense != nil && c.rowCount*(len(vars)+2) > len(c.dense.Cells):
		return c.dense.Margin(vars), nil
	case c.shouldUseBitsets(vars):
		return c.computeMarginFromBitsets(vars), nil
	}
	return c.cases().Tabulate(slices.Clone(vars))
}

// SharedMargin is Margin with a cache. The caller must not modify the result.
func (c *Counts) SharedMargin(vars []int) (*Table, error) {
	key := string(appendKey(nil, vars))
	if margin, ok := c.margins.Get(key); ok {
		return margin, nil
	}
	margin, err := c.Margin(vars)
	if err != nil {
		return nil, err
	}
	return c.margins.Add(key, margin, len(margin.Cells)), nil
}

func appendKey(key []byte, vars []int) []byte {
	for _, v := range vars {
		key = binary.AppendUvarint(key, uint64(v))
	}
	return key
}

// isSparse reports whether the margin on vars has enough cells that listing the non-empty ones is faster.
func (c *Counts) isSparse(vars []int) bool {
	return c.Size(vars) > min(MaxCells, float64(8*c.rowCount+1024))
}

// A Summary holds the statistics of a margin that likelihoods and degrees of freedom depend on.
type Summary struct {
	NLogN         float64 // the sum of n log n over its cells
	PositiveCount int     // the number of non-empty cells
}

// Summarize returns the Summary of the counts in cells.
func Summarize(cells []float64) (s Summary) {
	for _, n := range cells {
		if n > 0 {
			s.NLogN += n * math.Log(n)
			s.PositiveCount++
		}
	}
	return s
}

// Summary returns the Summary of the margin on vars, of any size, and caches it. The order of vars does not
// affect the result, including its rounding.
func (c *Counts) Summary(vars []int) Summary {
	var keyBuffer [64]byte
	if !slices.IsSorted(vars) {
		vars = slices.Sorted(slices.Values(vars))
	}
	key := appendKey(keyBuffer[:0], vars)
	// Get does not retain its key, and string(key) would allocate above 32 bytes.
	if summary, ok := c.summaries.Get(unsafe.String(unsafe.SliceData(key), len(key))); ok {
		return summary
	}
	return c.summaries.Add(string(key), Summarize(c.OccupiedCounts(vars)), 1)
}

// HasEmptyCell reports whether some combination of the levels of vars has no cases.
func (c *Counts) HasEmptyCell(vars []int) bool {
	return float64(c.Summary(vars).PositiveCount) < c.Size(vars)
}

// OccupiedCounts returns the counts of the margin on vars; a sparse margin omits its empty cells.
func (c *Counts) OccupiedCounts(vars []int) []float64 {
	if !c.isSparse(vars) {
		if margin, err := c.Margin(vars); err == nil {
			return margin.Cells
		}
	}
	return c.cases().ComputeTotals(c.cases().Stratify(vars))
}

// LogLik returns the log-likelihood of the saturated model for vars: minus the
// number of cases times the entropy of their margin.
func (c *Counts) LogLik(vars []int) float64 {
	if c.total == 0 || len(vars) == 0 {
		return 0
	}
	return c.Summary(vars).NLogN - c.total*math.Log(c.total)
}
