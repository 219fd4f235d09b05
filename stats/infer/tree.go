// Package infer performs inference in Bayesian networks and other products of tables.
//
// A Tree computes exact probabilities, as a Posterior, by passing messages on a junction tree (Lauritzen and
// Spiegelhalter 1988; Jensen, Lauritzen and Olesen 1990). A Network, discrete or Gaussian, provides the
// operations that need no junction tree: sampling, likelihoods and most predictions.
package infer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
	"chordal/graphs/base/progress"
	"chordal/stats/table"
)

// A Tree is a product of tables, assigned to the cliques of a junction tree. It is immutable, so any number
// of posteriors can share one.
type Tree struct {
	Dims       []int // each variable's number of levels
	Potentials []*table.Table

	edges             []treeEdge
	cliquesByVariable [][]int // for each variable, the cliques that contain it
	cellCount         int
}

// A treeEdge connects a clique to its parent, the first clique that contains its separator.
type treeEdge struct {
	parent                            int // -1 for a root
	children                          []int
	separator                         *table.Table // without cells
	childProjection, parentProjection table.Projection
}

// BuildTree calls Compile with the cliques of a junction tree of the dependence graph of factors.
func BuildTree(ctx context.Context, dims []int, factors []*table.Table) (*Tree, error) {
	return Compile(ctx, dims, BuildDependenceGraph(len(dims), factors).JunctionTree(dims).Cliques, factors)
}

// Compile multiplies each of factors into a clique that contains its variables. cliques must be in an order
// with the running intersection property.
func Compile(ctx context.Context, dims []int, cliques [][]int, factors []*table.Table) (*Tree, error) {
	if err := checkSize(dims, cliques); err != nil {
		return nil, err
	}
	potentials := make([]*table.Table, len(cliques))
	for i, clique := range cliques {
		potential, err := table.New(clique, indices.Pick(dims, clique))
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		potentials[i] = potential.Fill(1)
	}
	t, err := NewTree(dims, potentials)
	if err != nil {
		return nil, err
	}
	for doneCount, factor := range factors {
		progress.Report(ctx, "tables gathered", doneCount, len(factors))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		cliqueIndex := t.FindFirstClique(factor.Vars)
		if cliqueIndex < 0 {
			return nil, fmt.Errorf("no clique contains all %d variables of one of the tables", len(factor.Vars))
		}
		potentials[cliqueIndex].MultiplyBy(factor)
	}
	return t, nil
}

func checkSize(dims []int, cliques [][]int) error {
	// Each cell is stored in a potential, in a posterior, and at most once in a message.
	const bytesPerCell = 3 * 8
	var totalCells float64
	for _, clique := range cliques {
		cellCount := table.Size(indices.Pick(dims, clique))
		totalCells += cellCount
		if cellCount > table.MaxCells {
			return fmt.Errorf("the network is too dense for exact inference: a clique of %d nodes would have %.3g "+
				"cells, and the limit is %d",
				len(clique), cellCount, table.MaxCells)
		}
	}
	if err := memory.Check(bytesPerCell * totalCells); err != nil {
		return fmt.Errorf("the network is too dense for exact inference: its cliques would have %.3g cells: %w",
			totalCells, err)
	}
	return nil
}

// NewTree returns the tree with the specified clique potentials, which must be in an order with the running
// intersection property.
func NewTree(dims []int, potentials []*table.Table) (*Tree, error) {
	t := &Tree{
		Dims: dims, Potentials: potentials, edges: make([]treeEdge, len(potentials)),
		cliquesByVariable: make([][]int, len(dims)),
	}
	for i, potential := range potentials {
		separatorVars := slices.DeleteFunc(slices.Clone(potential.Vars), func(v int) bool {
			return t.cliquesByVariable[v] == nil
		})
		edge := &t.edges[i]
		edge.parent, edge.separator = -1, &table.Table{Vars: separatorVars, Dims: indices.Pick(dims, separatorVars)}
		if len(separatorVars) > 0 {
			edge.parent = t.FindFirstClique(separatorVars)
			if edge.parent < 0 {
				return nil, fmt.Errorf("clique %d breaks the running intersection property", i+1)
			}
			edge.childProjection = table.Project(potential, edge.separator)
			edge.parentProjection = table.Project(potentials[edge.parent], edge.separator)
			t.edges[edge.parent].children = append(t.edges[edge.parent].children, i)
		}
		for _, v := range potential.Vars {
			t.cliquesByVariable[v] = append(t.cliquesByVariable[v], i)
		}
		t.cellCount += len(potential.Cells)
	}
	v := slices.IndexFunc(t.cliquesByVariable, func(cliques []int) bool { return cliques == nil })
	if v >= 0 {
		return nil, fmt.Errorf("variable %d is in no clique", v+1)
	}
	return t, nil
}

// FindFirstClique returns the index of the first clique that contains vars, or -1. vars must not be empty.
func (t *Tree) FindFirstClique(vars []int) int {
	rarestVariable := slices.MinFunc(vars, func(u, v int) int {
		return len(t.cliquesByVariable[u]) - len(t.cliquesByVariable[v])
	})
	for _, i := range t.cliquesByVariable[rarestVariable] {
		if containsAll(t.Potentials[i], vars) {
			return i
		}
	}
	return -1
}

func (t *Tree) findSmallestClique(v int) int {
	return slices.MinFunc(t.cliquesByVariable[v], func(i, j int) int {
		return len(t.Potentials[i].Cells) - len(t.Potentials[j].Cells)
	})
}

func containsAll(t *table.Table, vars []int) bool {
	return !slices.ContainsFunc(vars, func(v int) bool { return !slices.Contains(t.Vars, v) })
}

// BuildDependenceGraph returns the graph on n variables in which the variables of each of factors form a complete set.
// For the tables of a Bayesian network it is the moral graph.
func BuildDependenceGraph(n int, factors []*table.Table) *graphs.Graph {
	sets := make([][]int, len(factors))
	for i, factor := range factors {
		sets[i] = factor.Vars
	}
	return graphs.FromSets(n, sets)
}
