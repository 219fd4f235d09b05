package independence

import (
	"math"
	"slices"

	"chordal/graphs"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
	"chordal/stats/table"
)

// A Model is an independence model: a graph or distribution in which a statement is true or false.
type Model interface {
	// Independent reports whether a and b are independent given conditioningSet.
	Independent(a, b, conditioningSet []int) (bool, error)
}

// Holds reports whether s is true in m.
func (s Statement) Holds(m Model) (bool, error) {
	for _, binaryStatement := range s.ToBinaryStatements() {
		isIndependent, err := m.Independent(binaryStatement.Parts[0], binaryStatement.Parts[1], s.ConditioningSet)
		if !isIndependent {
			return false, err
		}
	}
	return true, nil
}

// Graph interprets independence as separation: d-separation in a DAG, m-separation in a mixed graph, and in a
// chain graph separation after moralization.
type Graph struct{ *graphs.Graph }

// Independent implements Model.
func (g Graph) Independent(a, b, conditioningSet []int) (bool, error) {
	h := g.BuildSeparationGraph(a, b, conditioningSet)
	if h.IsUndirected() {
		return h.Separates(h.Set(a...), h.Set(b...), h.Set(conditioningSet...)), nil
	}
	return h.MSeparates(h.Set(a...), h.Set(b...), h.Set(conditioningSet...)), nil
}

// BuildSeparationGraph returns the graph in which separation of a and b by conditioningSet decides the
// statement. That is g itself, unless an undirected edge meets an arrowhead, as in a chain graph or an
// essential graph: there a -> b - c <- d is blocked, though it has no collider.
func (g Graph) BuildSeparationGraph(a, b, conditioningSet []int) *graphs.Graph {
	if !g.HasEdgeKind(graphs.Directed) || g.HasEdgeKind(graphs.Bidirected) || !g.HasUndirectedEdgeAtArrowhead() {
		return g.Graph
	}
	return g.MoralizeAnteriorSet(g.Set(slices.Concat(a, b, conditioningSet)...))
}

// Table is a discrete distribution, whose cells need not sum to one.
type Table struct {
	*table.Table
	Tolerance float64 // on the relative difference of the two sides
}

// Independent implements Model by checking p(a, b, s) p(s) = p(a, s) p(b, s), which needs no special case
// where p(s) is zero.
func (t Table) Independent(a, b, conditioningSet []int) (bool, error) {
	joint := t.Margin(slices.Concat(a, b, conditioningSet))
	left, right := joint.Clone(), joint.Clone().Fill(1)
	left.MultiplyBy(joint.Margin(conditioningSet))
	right.MultiplyBy(joint.Margin(slices.Concat(a, conditioningSet)))
	right.MultiplyBy(joint.Margin(slices.Concat(b, conditioningSet)))
	return slices.EqualFunc(left.Cells, right.Cells, func(x, y float64) bool {
		return math.Abs(x-y) <= t.Tolerance*max(x, y)
	}), nil
}

// Gaussian is a normal distribution.
type Gaussian struct {
	Covariance linalg.Matrix
	Tolerance  float64 // on a partial correlation
}

// Independent implements Model.
func (g Gaussian) Independent(a, b, conditioningSet []int) (bool, error) {
	_, residual, err := gauss.Regress(g.Covariance, slices.Concat(a, b), conditioningSet)
	if err != nil {
		return false, err
	}
	for i := range a {
		for j := len(a); j < residual.Cols; j++ {
			if math.Abs(residual.At(i, j)) > g.Tolerance*math.Sqrt(math.Abs(residual.At(i, i)*residual.At(j, j))) {
				return false, nil
			}
		}
	}
	return true, nil
}

// ConcentrationGraph returns the graph on n variables in which two are adjacent unless they are independent
// in m given all the others.
func ConcentrationGraph(m Model, n int) (*graphs.Graph, error) {
	g := graphs.New(n)
	if gaussian, ok := m.(Gaussian); ok { // one matrix inversion decides every pair
		k, err := gauss.Invert(gaussian.Covariance)
		for cell, partialCorrelation := range gauss.PartialCorrelations(k).Data {
			if math.Abs(partialCorrelation) > gaussian.Tolerance {
				g.Add(graphs.Undirected, cell%n, cell/n)
			}
		}
		return g, err
	}
	for _, s := range Pairwise(graphs.New(n), false) {
		isIndependent, err := s.Holds(m)
		if err != nil {
			return nil, err
		}
		if !isIndependent {
			g.Add(graphs.Undirected, s.Parts[0][0], s.Parts[1][0])
		}
	}
	return g, nil
}
