package infer

import (
	"context"
	"slices"

	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

// A Posterior is the distribution of a Tree conditional on evidence.
type Posterior struct {
	*Tree
	Cliques     [][]float64 // the margin on each clique, in the layout of its potential
	LogEvidence float64     // the logarithm of the probability of the evidence
}

func (p *Posterior) cliqueTable(i int) *table.Table {
	return &table.Table{Vars: p.Potentials[i].Vars, Dims: p.Potentials[i].Dims, Cells: p.Cliques[i]}
}

// Marginal returns the distribution of the variable v.
func (p *Posterior) Marginal(v int) *table.Table {
	clique, sums := p.cliqueTable(p.findSmallestClique(v)), make([]float64, p.Dims[v])
	for cells, stride := clique.Cells, clique.Stride(v); len(cells) > 0; {
		for level := range sums {
			for _, cell := range cells[:stride] {
				sums[level] += cell
			}
			cells = cells[stride:]
		}
	}
	return &table.Table{Vars: []int{v}, Dims: []int{len(sums)}, Cells: sums}
}

// ComputeJoint returns the distribution of vars, one or more distinct variables, or a *table.TooLargeError. If no
// clique contains them all, it passes messages towards the roots that retain vars and sum out the other
// variables.
func (p *Posterior) ComputeJoint(ctx context.Context, vars []int) (*table.Table, error) {
	cliqueIndex := p.FindFirstClique(vars)
	if cliqueIndex >= 0 {
		return p.cliqueTable(cliqueIndex).Margin(vars), nil
	}
	cellCount := table.Size(indices.Pick(p.Dims, vars))
	if cellCount > table.MaxCells {
		return nil, &table.TooLargeError{Variables: len(vars), Cells: cellCount}
	}
	isRequired, incomingMessages := make([]bool, len(p.edges)), make([][]*table.Table, len(p.edges))
	for _, v := range vars {
		isRequired[p.cliquesByVariable[v][0]] = true
	}
	rootMessages := []*table.Table{table.FromCells(nil, []float64{1})}
	for i, edge := range slices.Backward(p.edges) {
		if !isRequired[i] {
			continue
		}
		localProduct, err := multiplyAll(ctx, append([]*table.Table{p.cliqueTable(i)}, incomingMessages[i]...))
		if err != nil {
			return nil, err
		}
		incomingMessages[i] = nil
		if containsAll(localProduct, vars) {
			return localProduct.Margin(vars), nil
		}
		message := localProduct.Margin(slices.DeleteFunc(slices.Clone(localProduct.Vars), func(v int) bool {
			return !slices.Contains(vars, v) && !slices.Contains(edge.separator.Vars, v)
		}))
		if edge.parent < 0 {
			rootMessages = append(rootMessages, message)
			continue
		}
		isRequired[edge.parent] = true
		incomingMessages[edge.parent] = append(incomingMessages[edge.parent], message.Normalize(edge.separator.Vars))
	}
	joint, err := multiplyAll(ctx, rootMessages)
	if err != nil {
		return nil, err
	}
	return joint.Permute(vars), nil
}

func multiplyAll(ctx context.Context, factors []*table.Table) (result *table.Table, err error) {
	result = factors[0]
	for _, factor := range factors[1:] {
		result, err = table.Multiply(result, factor)
		if err != nil {
			return nil, err
		}
	}
	return result, ctx.Err()
}

// FactorizeByChainRule returns conditional probability tables whose product is p. A node's parents are the nodes that
// precede it in the first clique that contains it.
func (p *Posterior) FactorizeByChainRule() []*table.Table {
	tables := make([]*table.Table, len(p.Dims))
	for i, clique := range p.Potentials {
		margin := &table.Table{Vars: clique.Vars, Dims: clique.Dims, Cells: p.Cliques[i]}
		for _, v := range clique.Vars {
			if tables[v] == nil {
				predecessors := slices.DeleteFunc(slices.Clone(clique.Vars), func(u int) bool {
					return tables[u] == nil
				})
				tables[v] = Conditional(margin.Margin(append([]int{v}, predecessors...)), 0)
				FillUniform(tables[v])
			}
		}
	}
	return tables
}
