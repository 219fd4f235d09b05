package loglin

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

// A MarginSource provides the margins of observed counts, as table.Counts does.
type MarginSource interface {
	Dims() []int
	Total() float64
	// SharedMargin returns the margin on vars, or nil if it is unavailable.
	SharedMargin(vars []int) (*table.Table, error)
}

// Margins is the Source for data of which only some margins are available.
type Margins struct {
	dims   []int
	tables []*table.Table
}

// NewMargins returns the Source for one or more tables, or an error if two of them differ in the margin on
// their common variables.
func NewMargins(domain table.Domain, tables []*table.Table) (Margins, error) {
	tolerance := 1e-8 * tables[0].Total()
	isClose := func(a, b float64) bool { return math.Abs(a-b) <= tolerance }
	for i, t := range tables {
		for j, previousTable := range tables[:i] {
			commonVars := indices.Without(t.Vars, indices.Without(t.Vars, previousTable.Vars...)...)
			if !slices.EqualFunc(t.Margin(commonVars).Cells, previousTable.Margin(commonVars).Cells, isClose) {
				variablesSuffix := strings.TrimSuffix(" of "+
					strings.Join(indices.Pick(domain, commonVars).Names(), ", "), " of ")
				return Margins{}, fmt.Errorf("margins %d and %d differ in their totals%s", j+1, i+1, variablesSuffix)
			}
		}
	}
	return Margins{domain.Dims(), tables}, nil
}

// Dims implements Source.
func (m Margins) Dims() []int { return m.dims }

// Total implements Source.
func (m Margins) Total() float64 { return m.tables[0].Total() }

// SharedMargin implements Source.
func (m Margins) SharedMargin(vars []int) (*table.Table, error) {
	for _, t := range m.tables {
		if len(indices.Without(vars, t.Vars...)) == 0 {
			return t.Margin(vars), nil
		}
	}
	return nil, nil
}
