package infer

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/rng"
	"chordal/stats/table"
)

// An Intervention fixes the distribution of a node regardless of its parents: uniform on the levels at which States
// is 1 rather than 0 or, if States is nil, uniform from Low to High.
type Intervention struct {
	States    []float64
	Low, High float64
}

// A Sampler draws cases from a network, and reuses its sampling tables between calls.
type Sampler struct {
	Network
	tableSamplers []*tableSampler
}

// NewSampler returns a new Sampler of the network.
func (n Network) NewSampler() Sampler { return Sampler{n, make([]*tableSampler, len(n.Tables))} }

// Sample draws rowCount independent cases of the nodes in order, each of which must follow its parents, under
// interventions. A value whose distribution is unknown is missing.
func (n Sampler) Sample(
	ctx context.Context, generator *rng.Generator, order []int, rowCount int, interventions map[int]Intervention,
) (Cases, error) {
	cases := n.NewCases(rowCount)
	for doneCount, v := range order {
		progress.Report(ctx, "nodes simulated", doneCount, len(order))
		intervention, hasIntervention := interventions[v]
		switch {
		case hasIntervention:
			intervention.fillColumn(ctx, generator, cases, v)
		case n.IsDiscrete():
			if n.tableSamplers[v] == nil {
				n.tableSamplers[v] = newTableSampler(n.Tables[v], 1)
			}
			n.tableSamplers[v].draw(ctx, generator, cases.Cases)
		default:
			r := n.Regressions[v]
			cases.Numbers[v] = r.PredictMeans(cases.Numbers, rowCount)
			addNoise(ctx, cases.Numbers[v], r.SD, generator.FillNormal)
		}
		if err := ctx.Err(); err != nil {
			return Cases{}, err
		}
	}
	return cases, nil
}

// fillColumn creates the column of cases for v. A degenerate distribution consumes no random numbers.
func (s Intervention) fillColumn(ctx context.Context, generator *rng.Generator, cases Cases, v int) {
	states := &table.Table{Vars: []int{v}, Dims: []int{len(s.States)}, Cells: s.States}
	switch {
	case s.States == nil:
		cases.Numbers[v] = slices.Repeat([]float64{s.Low}, cases.Rows)
		if s.High != s.Low {
			addNoise(ctx, cases.Numbers[v], s.High-s.Low, generator.FillUniform)
		}
	case states.CountPositive() == 1:
		cases.Columns[v] = slices.Repeat([]int32{int32(slices.Index(s.States, 1)) + 1}, cases.Rows)
	default:
		newTableSampler(Conditional(states, 0), 1).draw(ctx, generator, cases.Cases)
	}
}

func addNoise(ctx context.Context, values []float64, scale float64, fillNoise func(noise []float64)) {
	noise := make([]float64, min(rowsPerBlock, len(values)))
	for block := range slices.Chunk(values, rowsPerBlock) {
		fillNoise(noise[:len(block)])
		floats.AddScaled(block, scale, noise[:len(block)])
		if ctx.Err() != nil {
			return
		}
	}
}

// Sample draws rowCount independent cases from p, one clique at a time.
func (p *Posterior) Sample(ctx context.Context, generator *rng.Generator, rowCount int) (*table.Cases, error) {
	cases := NewCases(rowCount, p.Dims).Cases
	for i, edge := range p.edges {
		progress.Report(ctx, "cliques simulated", i, len(p.edges))
		clique, conditioningSet := p.cliqueTable(i), edge.separator.Vars
		residualVars := indices.Without(clique.Vars, conditioningSet...)
		if len(residualVars) > 0 {
			newTableSampler(clique.Permute(slices.Concat(residualVars, conditioningSet)).Normalize(conditioningSet),
				len(residualVars)).draw(ctx, generator, cases)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// A tableSampler draws the first responseCount variables of a conditional table given its other variables.
type tableSampler struct {
	*table.Table
	responseCount int
	distributions *rng.CategoricalTable
}

func newTableSampler(conditional *table.Table, responseCount int) *tableSampler {
	return &tableSampler{
		conditional, responseCount,
		rng.NewCategoricalTable(conditional.Cells, int(table.Size(conditional.Dims[:responseCount]))),
	}
}

// draw creates the column of cases for each response variable. It stops early if ctx is cancelled.
func (c *tableSampler) draw(ctx context.Context, generator *rng.Generator, cases *table.Cases) {
	jointCodes := make([]int32, cases.Rows)
	for firstRow, columns := range locateBlocks(cases, c.Table, c.responseCount) {
		c.distributions.Draw(generator, columns, jointCodes[firstRow:])
		if ctx.Err() != nil {
			return
		}
	}
	// Decode each joint code as a mixed-radix number with a digit for each variable. Only a posterior has
	// several response variables, and it has no unknown distributions.
	for i, v := range c.Vars[:c.responseCount-1] {
		column, levelCount := make([]int32, cases.Rows), int32(c.Dims[i])
		for row, code := range jointCodes {
			column[row], jointCodes[row] = (code-1)%levelCount+1, (code-1)/levelCount+1
		}
		cases.Columns[v] = column
	}
	cases.Columns[c.Vars[c.responseCount-1]] = jointCodes
}
