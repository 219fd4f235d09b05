package loglin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/hypergraph"
	"chordal/stats/table"
)

// Scaling holds the options of iterative proportional fitting. The algorithm runs on the cliques of a
// junction tree (Jiroušek and Přeučil 1995), and has the same iterates as the standard algorithm on the full
// table.
type Scaling struct {
	// Fitting stops after a cycle in which every fitted margin was within Tolerance of the observed one, or
	// after MaxCycles.
	Tolerance float64
	MaxCycles int
	// InOrder visits the margins in argument order instead of depth-first order.
	InOrder bool
	// Start is the initial table of all the variables; nil means uniform.
	Start *table.Table
}

// Convergence is the convergence status of a fit.
type Convergence struct {
	Cycles       int
	MaxDeviation float64 // the maximum difference between fitted and observed margins in the last cycle
	Converged    bool
}

// ScalingResult is the result of iterative proportional fitting.
type ScalingResult struct {
	Convergence
	nodes       []node // the cliques, parents first, and then the auxiliary leaves
	cliqueCount int
	currentNode int // the only node whose table is guaranteed to be up to date
}

// A node is a margin of the fitted table, with its link to its parent.
type node struct {
	fitted, observed                  *table.Table // observed is nil if the source does not provide it
	parent                            int
	separator                         *table.Table
	childProjection, parentProjection table.Projection // onto the separator
}

// A scalingStep scales a node's table so that one of its margins equals observed.
type scalingStep struct {
	node       int
	observed   []float64
	projection table.Projection
}

// Run fits margins, which are subsets of vars in increasing order, to counts. A variable that is in none of
// them is uniform.
func (options Scaling) Run(
	ctx context.Context, counts MarginSource, vars []int, margins [][]int,
) (*ScalingResult, error) {
	s := &ScalingResult{}
	if err := s.initializeTree(ctx, counts, vars, margins, options.Start); err != nil {
		return nil, err
	}
	steps, err := s.planSteps(ctx, counts, margins, options.InOrder)
	if err != nil {
		return nil, err
	}
	maxCells := 1
	for _, step := range steps {
		maxCells = max(maxCells, len(step.observed))
	}
	for _, n := range s.nodes[1:] {
		maxCells = max(maxCells, len(n.separator.Cells))
	}
	scratch := make([]float64, maxCells)
	for s.Converged = len(steps) == 0; !s.Converged && s.Cycles < options.MaxCycles; s.Cycles++ {
		progress.Report(ctx, "cycles of the fit", s.Cycles, 0)
		s.MaxDeviation = 0
		for _, step := range steps {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			s.propagateTo(step.node, scratch)
			s.adjustMargin(step, scratch[:len(step.observed)])
		}
		s.Converged = s.MaxDeviation < options.Tolerance
	}
	s.propagateTo(0, scratch)
	for i := 1; i < s.cliqueCount; i++ {
		s.passMessage(s.nodes[i].parent, i, scratch)
	}
	s.nodes = s.nodes[:s.cliqueCount]
	return s, nil
}

// buildJunctionTree returns a junction tree for margins whose node i is vars[i], or an error if its tables are too
// large.
func buildJunctionTree(allDims, vars []int, margins hypergraph.Class) (*graphs.JunctionTree, error) {
	// Each clique has an observed and a fitted table, and a separator.
	const maxCells = table.MaxCells / 4
	dims := indices.Pick(allDims, vars)
	tree := graphs.FromSets(len(vars), margins.Renumber(vars)).JunctionTree(dims)
	cellCount := tree.CountCells(dims)
	if cellCount > maxCells {
		return nil,
			fmt.Errorf("the model has no closed form, and fitting it needs tables of %.4g cells; the limit is %d",
				cellCount, maxCells)
	}
	return tree, nil
}

// initializeTree builds the junction tree and its initial tables. The other roots of a forest become children of the
// first.
func (s *ScalingResult) initializeTree(
	ctx context.Context, counts MarginSource, vars []int, margins [][]int, start *table.Table,
) error {
	tree := &graphs.JunctionTree{
		Cliques: [][]int{indices.Range(len(vars))}, Separators: [][]int{nil}, Parents: []int{-1},
	}
	if start == nil {
		var err error
		tree, err = buildJunctionTree(counts.Dims(), vars, margins)
		if err != nil {
			return err
		}
	}
	// An initial count of 1 in each cell makes a saturated fit free of rounding error.
	total := table.Size(indices.Pick(counts.Dims(), vars))
	if len(margins) == 0 || total > table.MaxCells {
		total = counts.Total()
	}
	for i, clique := range tree.Cliques {
		members := indices.Pick(vars, clique)
		observed, marginErr := counts.SharedMargin(members)
		fitted, sizeErr := table.New(members, indices.Pick(counts.Dims(), members))
		if err := cmp.Or(marginErr, sizeErr, ctx.Err()); err != nil {
			return err
		}
		fitted.Fill(total / float64(len(fitted.Cells)))
		if start != nil {
			fitted = start.Permute(vars)
		}
		s.addNode(fitted, observed, max(0, tree.Parents[i]), indices.Pick(vars, tree.Separators[i]))
	}
	s.cliqueCount = len(s.nodes)
	return nil
}

func (s *ScalingResult) addNode(fitted, observed *table.Table, parent int, separator []int) {
	n := node{fitted: fitted, observed: observed, parent: -1}
	if len(s.nodes) > 0 {
		n.parent, n.separator = parent, fitted.Margin(separator)
		n.childProjection = table.Project(fitted, n.separator)
		n.parentProjection = table.Project(s.nodes[parent].fitted, n.separator)
	}
	s.nodes = append(s.nodes, n)
}

// planSteps assigns each of margins to a node. Consecutive margins whose union is a small part of a large clique
// share an auxiliary leaf with only those variables, so that the clique is read and written once for all of
// them.
func (s *ScalingResult) planSteps(
	ctx context.Context, counts MarginSource, margins [][]int, inOrder bool,
) (steps []scalingStep, err error) {
	const maxAuxiliaryFraction = 1.0 / 16
	cliqueIndexes, order := s.findContainingCliques(margins), indices.Range(len(margins))
	if !inOrder {
		rank := make([]int, s.cliqueCount)
		for position, i := range s.listDepthFirst(0) {
			rank[i] = position
		}
		slices.SortStableFunc(order, func(a, b int) int {
			return cmp.Compare(rank[cliqueIndexes[a]], rank[cliqueIndexes[b]])
		})
	}
	for len(order) > 0 && ctx.Err() == nil {
		nodeIndex, groupVars, groupSize := cliqueIndexes[order[0]], margins[order[0]], 1
		clique := s.nodes[nodeIndex]
		for ; groupSize < len(order) && cliqueIndexes[order[groupSize]] == nodeIndex; groupSize++ {
			extendedVars := hypergraph.Class{groupVars, margins[order[groupSize]]}.Variables()
			if clique.observed == nil || table.Size(clique.fitted.SelectDims(extendedVars)) > maxAuxiliaryFraction*
				float64(len(clique.fitted.Cells)) {
				break
			}
			groupVars = extendedVars
		}
		if groupSize > 1 {
			s.addNode(clique.fitted.Margin(groupVars), clique.observed.Margin(groupVars), nodeIndex, groupVars)
			nodeIndex = len(s.nodes) - 1
		}
		for _, i := range order[:groupSize] {
			var observed *table.Table
			nodeObserved := s.nodes[nodeIndex].observed
			if nodeObserved != nil {
				observed = nodeObserved.Margin(margins[i])
			} else {
				observed, err = counts.SharedMargin(margins[i])
			}
			if observed == nil {
				return nil, cmp.Or(err, errors.New("a generator lies in none of the margins that are given"))
			}
			steps = append(steps, scalingStep{
				nodeIndex, observed.Cells, table.Project(s.nodes[nodeIndex].fitted, observed),
			})
		}
		order = order[groupSize:]
	}
	return steps, ctx.Err()
}

// findContainingCliques returns, for each of margins, the index of the first clique that contains it.
func (s *ScalingResult) findContainingCliques(margins [][]int) []int {
	firstClique := map[int]int{}
	for i, n := range slices.Backward(s.nodes[:s.cliqueCount]) {
		for _, v := range n.fitted.Vars {
			firstClique[v] = i
		}
	}
	// By the running intersection property, it is the last clique to introduce one of the margin's variables.
	cliqueIndexes := make([]int, len(margins))
	for i, margin := range margins {
		for _, v := range margin {
			cliqueIndexes[i] = max(cliqueIndexes[i], firstClique[v])
		}
	}
	return cliqueIndexes
}

// listDepthFirst returns the cliques in depth-first preorder from root.
func (s *ScalingResult) listDepthFirst(root int) (order []int) {
	neighbours := make([][]int, s.cliqueCount)
	for i := s.cliqueCount - 1; i > 0; i-- {
		parent := s.nodes[i].parent
		neighbours[i], neighbours[parent] = append(neighbours[i], parent), append(neighbours[parent], i)
	}
	visited := make([]bool, s.cliqueCount)
	for stack := []int{root}; len(stack) > 0; {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !visited[i] {
			visited[i], order, stack = true, append(order, i), append(stack, neighbours[i]...)
		}
	}
	return order
}

// propagateTo passes messages along the path from s.currentNode to target, which becomes the current node.
func (s *ScalingResult) propagateTo(target int, scratch []float64) {
	if target == s.currentNode {
		return
	}
	for _, next := range hypergraph.FindTreePath(func(i int) int { return s.nodes[i].parent }, s.currentNode,
		target)[1:] {
		s.passMessage(s.currentNode, next, scratch)
		s.currentNode = next
	}
}

// passMessage scales the node to so that it matches the adjacent node from on their separator.
func (s *ScalingResult) passMessage(from, to int, scratch []float64) {
	child := &s.nodes[max(from, to)]
	source, target := child.childProjection, child.parentProjection
	if from < to {
		source, target = target, source
	}
	separatorCells := child.separator.Cells
	ratios := scratch[:len(separatorCells)]
	source.Sum(ratios, s.nodes[from].fitted.Cells)
	for i, n := range ratios {
		ratios[i], separatorCells[i] = table.Quotient(n, separatorCells[i]), n
	}
	target.Multiply(s.nodes[to].fitted.Cells, ratios)
}

func (s *ScalingResult) adjustMargin(step scalingStep, ratios []float64) {
	cells := s.nodes[step.node].fitted.Cells
	step.projection.Sum(ratios, cells)
	for i, fitted := range ratios {
		s.MaxDeviation = max(s.MaxDeviation, math.Abs(fitted-step.observed[i]))
		ratios[i] = table.Quotient(step.observed[i], fitted)
	}
	step.projection.Multiply(cells, ratios)
}

// LogLik returns the log-likelihood of the data's margin on the variables.
func (s *ScalingResult) LogLik() (logLik float64) {
	for _, n := range s.nodes {
		var conditioningSet []int
		if n.separator != nil {
			conditioningSet = n.separator.Vars
		}
		// Once the fit has converged, the fitted counts give the same sum.
		observed := cmp.Or(n.observed, n.fitted)
		for i, p := range n.fitted.Normalize(conditioningSet).Cells {
			count := observed.Cells[i]
			if count > 0 {
				logLik += count * math.Log(p)
			}
		}
	}
	return logLik
}

// Distribution returns the fitted distribution, starting with a clique that contains rootVars, which must be
// a subset of one of the fitted margins.
func (s *ScalingResult) Distribution(rootVars []int) (d Distribution) {
	for _, i := range s.listDepthFirst(s.findContainingCliques([][]int{rootVars})[0]) {
		d = append(d, s.nodes[i].fitted)
	}
	return d
}
