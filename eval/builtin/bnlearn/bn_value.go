package bnlearn

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/learn"
)

// A structure is an object of class "bn", unpacked.
type structure struct {
	*network.Universe
	arcs        []learn.Arc // in insertion order; an undirected arc appears in both directions
	graph       *graphs.Graph
	learning    value.Value // the record of how the structure was created
	parentOrder [][]int     // for a fitted network, each node's parents in the order of its table
}

func newStructure(u *network.Universe, arcs []learn.Arc, learning value.Value) structure {
	convert.CheckNodeCount(len(u.Domain))
	if len(u.Domain) == 0 {
		panic(value.Errorf("a network needs at least one node"))
	}
	s := structure{Universe: u, graph: graphs.New(len(u.Domain)), learning: learning}
	for _, a := range arcs {
		switch {
		case a.From == a.To:
			panic(value.Errorf("an arc cannot connect '%s' to itself", u.Domain[a.From].Name))
		case s.graph.Has(graphs.Directed, a.To, a.From):
			s.graph.Remove(graphs.Directed, a.To, a.From)
			s.graph.Add(graphs.Undirected, a.From, a.To)
		case s.graph.IsAdjacent(a.From, a.To):
			continue
		default:
			s.graph.Add(graphs.Directed, a.From, a.To)
		}
		s.arcs = append(s.arcs, a)
	}
	return s
}

func (s structure) withArcs(arcs []learn.Arc) structure {
	return newStructure(s.Universe, arcs, s.learning)
}

// requireAcyclic returns s, or raises an error if its directed arcs form a cycle.
func (s structure) requireAcyclic() structure {
	network.CheckAcyclic(s.graph, s.Universe)
	return s
}

// reindexNodes returns s with its nodes indexed as in u, which must have the same node names.
func (s structure) reindexNodes(u *network.Universe) structure {
	nodeIndexes := value.Map(s.Names(), u.FindNode)
	missingNodes := u.Complement(nodeIndexes)
	if len(missingNodes) > 0 {
		panic(value.Errorf("the nodes must be the same, but '%s' is in only one of the two node sets",
			u.Domain[missingNodes[0]].Name))
	}
	return newStructure(u, value.Map(s.arcs, func(a learn.Arc) learn.Arc {
		return learn.Arc{From: nodeIndexes[a.From], To: nodeIndexes[a.To]}
	}), s.learning)
}

// sortByDepth returns the nodes of s, which must be a DAG, in increasing order of depth.
func (s structure) sortByDepth() []int { return value.Must(learn.SortByDepth(s.requireDAG().graph)) }

// requireDAG returns s, or raises an error if it is not a DAG.
func (s structure) requireDAG() structure {
	undirectedArcs := s.selectArcs(graphs.Undirected)
	if len(undirectedArcs) > 0 {
		panic(value.Errorf("the graph is only partially directed: %s - %s has no direction; choose one with "+
			"set.arc() or cextend()",
			s.Domain[undirectedArcs[0].From].Name, s.Domain[undirectedArcs[0].To].Name))
	}
	return s.requireAcyclic()
}

func (s structure) selectArcs(kind graphs.Kind) []learn.Arc {
	return slices.DeleteFunc(slices.Clone(s.arcs), func(a learn.Arc) bool { return !s.graph.Has(kind, a.From, a.To) })
}

// listArcs returns the directed edges of g, and its undirected edges in both directions.
func listArcs(g *graphs.Graph) (arcs []learn.Arc) {
	for from := range g.Len() {
		for to := range g.Children(from).Union(g.Neighbours(from)).All() {
			arcs = append(arcs, learn.Arc{From: from, To: to})
		}
	}
	return arcs
}

// buildNameMatrix returns a character matrix with the names of the node indexes in rows.
func buildNameMatrix(u *network.Universe, rows [][]int, columns ...string) value.Value {
	cells := make([]string, 0, len(rows)*len(columns))
	for j := range columns {
		for _, row := range rows {
			cells = append(cells, u.Domain[row[j]].Name)
		}
	}
	return value.WithDimNames(value.WithDim(value.Of(cells), len(rows), len(columns)), nil, nil, columns)
}

func buildArcMatrix(u *network.Universe, arcs []learn.Arc) value.Value {
	return buildNameMatrix(u, value.Map(arcs, func(a learn.Arc) []int { return []int{a.From, a.To} }), "from", "to")
}

func buildNameVector(u *network.Universe, nodes graphs.Set) value.Value {
	return value.Of(u.SelectNames(nodes.Members()))
}

func (s structure) toValue() value.Value {
	nodes := value.Map(value.Range(len(s.Domain)), func(v int) value.Value {
		return value.NewList(value.Named("mb", buildNameVector(s.Universe, s.graph.MarkovBlanket(v))),
			value.Named("nbr", buildNameVector(s.Universe, s.graph.AdjacentNodes(v))),
			value.Named("parents", buildNameVector(s.Universe, s.graph.Parents(v))),
			value.Named("children", buildNameVector(s.Universe, s.graph.Children(v))))
	})
	return value.WithClass(value.NewList(value.Named("learning", s.learning),
		value.Named("nodes", value.WithNames(value.Of(nodes), s.Names())),
		value.Named("arcs", buildArcMatrix(s.Universe, s.arcs))), "bn")
}

func isNetwork(x value.Value) bool { return value.Inherits(x, "bn") || value.Inherits(x, "bn.fit") }

// structureArg returns the structure of the argument name, which must be of class "bn" or "bn.fit".
func structureArg(c *eval.Call, name string) structure {
	x := c.Arg(name)
	if isNetwork(x) {
		return readStructure(x, name)
	}
	panic(c.NewArgumentError(name, "a network, as from model2network, hc or bn.fit"))
}

func dagArg(c *eval.Call, name string) structure { return structureArg(c, name).requireDAG() }

func readStructure(x value.Value, name string) structure {
	if value.Inherits(x, "bn") {
		if value.Field(x, "learning").Type() != value.ListType {
			panic(value.Errorf("'%s' has class \"bn\" but has no 'learning' element", name))
		}
		u := network.NewNodeUniverse(value.Names(value.Field(x, "nodes")))
		return newStructure(u, u.ReadArcs(value.Field(x, "arcs"), name), value.Field(x, "learning"))
	}
	u, arcs := network.NewNodeUniverse(value.Names(x)), []learn.Arc(nil)
	parents := value.Map(value.AsList(x), func(node value.Value) []int {
		return u.FindAll(value.Field(node, "parents"))
	})
	for to := range parents {
		for _, from := range parents[to] {
			arcs = append(arcs, learn.Arc{From: from, To: to})
		}
	}
	slices.SortStableFunc(arcs, func(a, b learn.Arc) int { return a.From - b.From })
	s := newStructure(u, arcs, newGenerationRecord("empty"))
	s.parentOrder = parents
	return s
}

// listParents returns the parents of v in bnlearn's order: that of v's table if s is fitted, and otherwise by
// index.
func (s structure) listParents(v int) []int {
	if s.parentOrder != nil {
		return s.parentOrder[v]
	}
	return s.graph.Parents(v).Members()
}

// graphStructureArg returns the structure of the argument name, a graph or a grain. A grain's nodes stay in
// the order of its universe.
func graphStructureArg(c *eval.Call, name string) structure {
	g := network.GraphArg(c, name, "dag")
	s := newStructure(network.NewNodeUniverse(g.Names), listArcs(g.Graph), newGenerationRecord("empty"))
	if value.Inherits(c.Arg(name), "grain") {
		return s.reindexNodes(network.NewNodeUniverse(network.ReadUniverse(c.Arg(name)).Names()))
	}
	return s
}

// newLearningRecord returns the learning element of a "bn" object, which records the algorithm and its options.
func newLearningRecord(algorithm, test string, testCount int, args []value.Arg) value.Value {
	return value.NewList(value.Named("whitelist", value.Null), value.Named("blacklist", value.Null),
		value.Named("test", value.Str(test)),
		value.Named("ntests", value.Num(float64(testCount))), value.Named("algo", value.Str(algorithm)),
		value.Named("args", value.NewList(args...)))
}

// newGenerationRecord returns the learning record of a structure that was not learned from data.
func newGenerationRecord(algorithm string, args ...value.Arg) value.Value {
	return newLearningRecord(algorithm, "none", 0, args)
}
