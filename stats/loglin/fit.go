// Package loglin fits hierarchical log-linear models by maximum likelihood. A model is decomposed into
// components: the fit of a saturated one is its observed margin, and the others are fitted by iterative
// proportional fitting on a junction tree. Memory use therefore depends on the cliques, not on the full
// table.
package loglin

import (
	"context"

	"chordal/stats/hypergraph"
	"chordal/stats/table"
)

// A Fit is the maximum likelihood estimate of a model for its own variables.
type Fit struct {
	Convergence // the worst over the components; Cycles is 0 for a closed form
	LogLik      float64
	Dimension   float64 // the number of free parameters
	Components  hypergraph.Decomposition

	counts         *table.Counts
	scalingResults []*ScalingResult // nil for a saturated component
}

// New fits the model class to counts. If Converged, the fitted margins differ from the observed ones by less
// than 1e-10 times the number of cases.
func New(ctx context.Context, counts *table.Counts, class hypergraph.Class) (*Fit, error) {
	f := &Fit{Converged: true, Components: class.Decompose(), counts: counts}
	f.scalingResults = make([]*ScalingResult, len(f.Components))
	scaling := Scaling{Tolerance: 1e-10 * counts.Total(), MaxCycles: 5000}
	for i, component := range f.Components {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.LogLik -= counts.LogLik(component.Separator)
		if component.IsSaturated() {
			f.LogLik += counts.LogLik(component.Vars)
		} else {
			result, err := scaling.Run(ctx, counts, component.Vars, component.Class)
			if err != nil {
				return nil, err
			}
			f.scalingResults[i] = result
			f.LogLik += result.LogLik()
			f.Convergence = Convergence{
				max(f.Cycles, result.Cycles), max(f.MaxDeviation, result.MaxDeviation), f.Converged && result.Converged,
			}
		}
		// The dimension is computed last, so that a component too dense to fit is rejected early.
		f.Dimension += component.Class.Dimension(counts.Dims()) - (counts.Size(component.Separator) - 1)
	}
	return f, nil
}

// CheckSize returns the error that New would return if class, with the level counts dims, is too dense to
// fit.
func CheckSize(dims []int, class hypergraph.Class) error {
	for _, component := range class.Decompose() {
		if !component.IsSaturated() {
			if _, err := buildJunctionTree(dims, component.Vars, component.Class); err != nil {
				return err
			}
		}
	}
	return nil
}

// Distribution returns the fitted distribution, or a *table.TooLargeError if a clique exceeds table.MaxCells.
func (f *Fit) Distribution() (d Distribution, err error) {
	for i, component := range f.Components {
		if !component.IsSaturated() {
			d = append(d, f.scalingResults[i].Distribution(component.Separator)...)
			continue
		}
		margin, err := f.counts.Margin(component.Vars)
		if err != nil {
			return nil, err
		}
		d = append(d, margin)
	}
	return d, nil
}
