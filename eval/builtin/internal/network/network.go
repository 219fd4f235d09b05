// Package network unpacks Bayesian networks and their tables from R lists, for stats/infer and stats/learn.
//
// Each unpacked type embeds a Universe, which finds its nodes and states by name.
package network

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/infer"
	"chordal/stats/table"
)

// RainNetworkExample is the R code that defines the network used in examples.
const RainNetworkExample = `yn <- c("yes", "no")
net <- grain(compileCPT(cptable(~rain, yn, c(1, 4)), cptable(~wet | rain, yn, c(9, 1, 2, 8))))
`

// ToValue returns u as the universe element of a grain object.
func (u *Universe) ToValue() value.Value {
	levels := value.Of(value.Map(u.Domain, func(v table.Variable) value.Value { return value.Of(v.Levels) }))
	return value.NewList(value.Named("nodes", value.Of(u.Names())),
		value.Named("levels", value.WithNames(levels, u.Names())), value.Named("nlev", value.Ints(u.Dims()...)))
}

// ReadUniverse returns the nodes and states of the grain object.
func ReadUniverse(object value.Value) *Universe {
	levels := value.Field(value.Field(object, "universe"), "levels")
	if levels.Type() != value.ListType || value.Names(levels) == nil {
		panic(value.Errorf("the network is corrupt: it has no universe"))
	}
	return NewUniverse(value.Map(value.Fields(levels), func(field value.Arg) table.Variable {
		return table.Variable{Name: field.Name, Levels: value.Labels(field.Value)}
	}), "node")
}

// NewGrain returns an uncompiled grain object of the subclass class, with elements and no evidence.
func NewGrain(class string, elements ...value.Arg) value.Value {
	return value.WithClass(value.NewList(append(elements,
		value.Named("isCompiled", value.Lgl(false)), value.Named("isPropagated", value.Lgl(false)),
		value.Named("evidence", value.Null),
		value.Named("control", value.NewList(value.Named("timing", value.Num(0)))),
		value.Named("details", value.Num(0)))...), class, "grain")
}

// ReadFactors returns the tables whose product is the network's distribution.
func ReadFactors(object value.Value, u *Universe) []*table.Table {
	arrays := value.Field(object, "cptlist")
	if arrays == value.Null {
		arrays = value.Field(object, "cqpot")
	}
	factorArrays := slices.Concat(value.AsList(arrays), value.AsList(value.Field(object, "absorbed")))
	return value.Map(factorArrays, func(array value.Value) *table.Table { return u.ReadTable(array, "object") })
}

// Compile returns object with a junction tree whose first clique contains root. The triangulation includes
// the edges of requiredEdges, which may be nil.
func Compile(c *eval.Call, object value.Value, root []int, requiredEdges *convert.Graph) Network {
	u := ReadUniverse(object)
	factors := ReadFactors(object, u)
	g := infer.BuildDependenceGraph(len(u.Domain), factors)
	g.Complete(g.Set(root...))
	if requiredEdges != nil {
		for _, e := range requiredEdges.Edges() {
			g.Add(graphs.Undirected, u.FindNode(requiredEdges.Names[e.From]), u.FindNode(requiredEdges.Names[e.To]))
		}
	}
	// gRain triangulates with the nodes in the DAG's order, which determines the order of query results.
	order := value.Range(g.Len())
	dag := value.Field(object, "dag")
	if convert.IsGraph(dag) && convert.AsIGraph(dag).VertexCount == g.Len() {
		order = value.Map(convert.AsIGraph(dag).Names(), u.FindNode)
	}
	dims := indices.Pick(u.Dims(), order)
	cliques := c.RunInterruptible(g.Len()*g.Len()*g.Len(), func() *graphs.JunctionTree {
		return g.Subgraph(order).JunctionTree(dims)
	})
	triangulation := convert.NewGraph(u.SelectNames(order)).WithEdges(graphs.FromSets(g.Len(), cliques.Cliques))
	if root != nil {
		cliques = value.Must(triangulation.RIP(triangulation.Find(u.SelectNames(root)...)...))
	}
	tree := value.Must(infer.Compile(c.Context(), u.Dims(), value.Map(cliques.Cliques, func(clique []int) []int {
		return indices.Pick(order, clique)
	}), factors))
	rip := WithElement(triangulation.ToRIPValue(cliques), "nLevels",
		value.Coerce(value.Ints(indices.Pick(dims, cliques.Order)...), value.DoubleType))
	object = WithElements(object, value.Named("isCompiled", value.Lgl(true)), value.Named("rip", rip),
		value.Named("ug", triangulation.ToValue()))
	return WithTree(c, object, u, tree)
}

// A Network is a compiled grain object with its unpacked state. The state can be rebuilt from Object.
type Network struct {
	Object value.Value
	*CompiledState
}

// CompiledState is the part of a compiled network that does not depend on evidence.
type CompiledState struct {
	*Universe
	Tree       *infer.Tree
	Potentials *value.List // the network's pot_orig
}

// CompiledStateCache caches the state of the most recently used network, so that consecutive queries unpack it
// once.
type CompiledStateCache struct{ *CompiledState }

// GrainArg returns the argument name, which must be a grain object.
func GrainArg(c *eval.Call, name string) value.Value {
	if value.Inherits(c.Arg(name), "bn.fit") {
		panic(value.Errorf("'%s' is a network from bn.fit; convert it with as.grain()", name))
	}
	if !value.Inherits(c.Arg(name), "grain") || c.Arg(name).Type() != value.ListType ||
		value.Field(c.Arg(name), "universe").Type() != value.ListType {
		panic(c.NewArgumentError(name, "a network from grain()"))
	}
	return c.Arg(name)
}

// WithTree returns object with the potentials of tree and its existing evidence.
func WithTree(c *eval.Call, object value.Value, u *Universe, tree *infer.Tree) Network {
	n := Network{object, &CompiledState{u, tree, u.ToArrays(tree.Potentials)}}
	c.State[CompiledStateCache]().CompiledState = n.CompiledState
	return n.WithFindings(n.ReadFindings())
}

// WithFindings returns n with findings as its evidence, not yet propagated.
func (n Network) WithFindings(findings []infer.Finding) Network {
	updatedPotentials := slices.Clone(n.Potentials.V)
	for i, potential := range n.Tree.EnterFindings(findings) {
		if potential != n.Tree.Potentials[i] {
			updatedPotentials[i] = n.ToArray(potential)
		}
	}
	potential := value.NewList(value.Named("pot_orig", n.Potentials),
		value.Named("pot_temp", value.Of(updatedPotentials)), value.Named("pot_equi", value.Null))
	n.Object = WithElements(n.Object, value.Named("potential", potential),
		value.Named("evidence", n.buildEvidenceFrame(findings)), value.Named("isPropagated", value.Lgl(false)))
	return n
}

// BuildModeFactor returns a factor with the first mode of each of distributions, or NA for a nil distribution.
func BuildModeFactor(distributions infer.Predictions, levels []string) value.Value {
	return value.NewFactor(value.Map(distributions, func(p []float64) int32 {
		if p == nil {
			return value.NAInt
		}
		return int32(floats.MaxIdx(p)) + 1
	}), levels)
}

// BuildProbabilityMatrix returns a matrix with a row for each of levels and a column for each of distributions.
func BuildProbabilityMatrix(distributions infer.Predictions, levels []string) value.Value {
	cells := slices.Repeat([]float64{value.NA()}, len(levels)*len(distributions))
	for i, p := range distributions {
		copy(cells[i*len(levels):], p)
	}
	return value.WithDimNames(value.WithDim(value.Of(cells), len(levels), len(distributions)), nil, levels, nil)
}
