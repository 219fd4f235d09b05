package network

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/progress"
	"chordal/stats/infer"
	"chordal/stats/table"
)

// Conditionals are the conditional probability tables of a Bayesian network. The variables of Tables[v] are
// node v and then its parents.
type Conditionals struct {
	*Universe
	Tables []*table.Table
}

// FillUndefinedDistributions returns t with uniform distributions in place of the NaN that results from a zero
// count, and warns. A table that contains NA is returned unchanged.
func (u *Universe) FillUndefinedDistributions(c *eval.Call, t *table.Table) *table.Table {
	if !floats.HasNaN(t.Cells) || slices.ContainsFunc(t.Cells, value.IsNA) {
		return t
	}
	c.Warnf("the distribution of '%s' is unknown for some states of its parents, and is taken as uniform there",
		u.Domain[t.Vars[0]].Name)
	t = t.Clone()
	infer.FillUniform(t)
	return t
}

// FillUndefined returns n with every undefined distribution replaced by the uniform one.
func (n Conditionals) FillUndefined(c *eval.Call) Conditionals {
	return Conditionals{n.Universe, value.Map(n.Tables, func(t *table.Table) *table.Table {
		t = n.FillUndefinedDistributions(c, t)
		CheckWeights(t.Cells, n.Domain[t.Vars[0]].Name)
		return t
	})}
}

// ListFamily returns v followed by its parents in dag.
func ListFamily(dag *graphs.Graph, v int) []int { return append([]int{v}, dag.Parents(v).Members()...) }

// ToDAGValue returns the graph object, with the edges in the order of the tables. As in gRain, the nodes are ordered
// by first occurrence in the edges, which determines the order of query results.
func (n Conditionals) ToDAGValue() value.Value {
	var sets [][]string
	for v, t := range n.Tables {
		for _, parent := range t.Vars[1:] {
			sets = append(sets, n.SelectNames([]int{parent, v}))
		}
	}
	names, encodedSets := convert.EncodeSets(append(sets, n.Names()))
	g := convert.NewIGraph(names, true)
	for _, edge := range encodedSets[:len(sets)] {
		g.From, g.To = append(g.From, edge[0]), append(g.To, edge[1])
	}
	CheckAcyclic(g.ToGraph().Graph, NewNodeUniverse(names))
	return g.ToValue()
}

// CheckAcyclic raises an error that lists a directed cycle of g, if there is one, by the names in u.
func CheckAcyclic(g *graphs.Graph, u *Universe) {
	cycle := g.FindDirectedCycle()
	if cycle != nil {
		panic((&convert.Graph{Graph: g, Names: u.Names()}).NewCycleError(cycle))
	}
}

// ToGrain returns n as an uncompiled object of class "grain".
func (n Conditionals) ToGrain() value.Value {
	tables := value.WithClass(value.WithNames(n.ToArrays(n.Tables), n.Names()), "cpt_spec_simple")
	return NewGrain("cpt_grain", value.Named("universe", n.ToValue()), value.Named("cptlist", tables),
		value.Named("dag", n.ToDAGValue()))
}

// ForEachNode calls fitNode for each of nodeCount nodes. It checks for an interrupt and reports progress before
// each call.
func ForEachNode(c *eval.Call, nodeCount int, fitNode func(v int)) {
	for v := range nodeCount {
		c.CheckInterrupt()
		progress.Report(c.Context(), "nodes fitted", v, nodeCount)
		fitNode(v)
	}
}

// FormatFamily formats names, a node and its parents, as "a | b c".
func FormatFamily(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return names[0] + " | " + strings.Join(names[1:], " ")
}
