package bnlearn

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/stats/learn"
)

const noExtensionMessage = "the undirected arcs cannot all be oriented without creating a cycle or a new v-structure"

var equivalenceBuiltins = []eval.Builtin{
	{
		Name: "moral", Explain: explainMoralGraph, Params: "x, debug = FALSE",
		Fn:      newGraphTransformer(buildMoralGraph),
		Help:    "Returns the moral graph: the skeleton of a network, with the parents of each node made adjacent.",
		Example: exampleDAG + `arcs(moral(net))`,
	},
	{
		Name: "skeleton", Params: "x", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			return s.withArcs(listArcs(s.graph.Skeleton())).toValue()
		},
		Help: "Returns a network with all its arcs undirected.", Example: exampleDAG + `arcs(skeleton(net))`,
	},
	{
		Name: "cpdag", Explain: explainCPDAG, Params: "x, wlbl = FALSE, debug = FALSE",
		Fn: newGraphTransformer(func(c *eval.Call, s structure) *graphs.Graph {
			return s.computeEquivalenceClass(c.Bool("wlbl"))
		}),
		Help: "Returns a network's equivalence class: an arc stays directed only if it has that direction in every " +
			"Markov equivalent DAG. " +
			"With wlbl, so do the arcs that its whitelist or blacklist directed, and those that they compel.",
		Example: exampleDAG + `arcs(cpdag(net))`,
	},
	{
		Name: "cextend", Params: "x, strict = TRUE, debug = FALSE",
		Fn: newGraphTransformer(func(c *eval.Call, s structure) *graphs.Graph {
			extension := s.graph.PartialExtension()
			if !extension.IsDAG() {
				if c.Bool("strict") {
					panic(value.Errorf(noExtensionMessage))
				}
				c.Warnf(noExtensionMessage)
			}
			return extension
		}),
		Help: "Orients the undirected arcs of a network, without creating a cycle or a new v-structure. If that is " +
			"impossible and strict is FALSE, it warns and leaves some arcs " +
			"undirected.",
		Example: exampleDAG + `modelstring(cextend(cpdag(net)))`,
	},
	{
		Name: "pdag2dag", Params: "x, ordering", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			orderedStructure := s.reindexNodes(network.NewNodeUniverse(c.Strings("ordering")))
			return s.withArcs(slices.DeleteFunc(s.arcs, func(a learn.Arc) bool {
				return s.graph.Has(graphs.Undirected, a.From, a.To) &&
					orderedStructure.FindNode(s.Domain[a.From].Name) > orderedStructure.FindNode(s.Domain[a.To].Name)
			})).requireAcyclic().toValue()
		},
		Help:    "Orients each undirected arc away from the node that comes earlier in ordering.",
		Example: exampleDAG + `modelstring(pdag2dag(cpdag(net), LETTERS[6:1]))`,
	},
	{
		Name: "vstructs", Aliases: []string{"unshielded.colliders", "shielded.colliders", "colliders"},
		Params: "x, arcs = FALSE, debug = FALSE", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "x")
			var triples, leftArcs, rightArcs [][]int
			isRequested := func(isShielded bool) bool {
				return c.Name() == "colliders" || isShielded == (c.Name() == "shielded.colliders")
			}
			for _, v := range s.graph.FindColliders(isRequested) {
				triples = append(triples, []int{v.Left, v.Middle, v.Right})
				leftArcs = append(leftArcs, []int{v.Left, v.Middle})
				rightArcs = append(rightArcs, []int{v.Right, v.Middle})
			}
			trace(c, func(t tracer) {
				for _, triple := range triples {
					t.printf("collider %s <- %s", formatArc(s.Universe, learn.Arc{From: triple[0], To: triple[1]}),
						s.Domain[triple[2]].Name)
				}
				t.printf("colliders found: %d", len(triples))
			})
			if c.Bool("arcs") {
				return c.Invoke("unique", buildNameMatrix(s.Universe, append(leftArcs, rightArcs...), "from", "to"))
			}
			return buildNameMatrix(s.Universe, triples, "X", "Z", "Y")
		},
		Help: "Lists the v-structures X -> Z <- Y, in which X and Y are not adjacent. shielded.colliders lists those " +
			"in which they are, and colliders both kinds.",
		Example: exampleDAG + `vstructs(net)`,
	},
	{
		Name: "dsep", Explain: explainDSeparation, Params: "bn, x, y, z = NULL", Fn: func(c *eval.Call) value.Value {
			s := structureArg(c, "bn")
			g := extendToDAG(s.graph)
			x, y, z := g.Set(s.FindAll(c.Arg("x"))...), g.Set(s.FindAll(c.Arg("y"))...), g.Set(s.FindAll(c.Arg("z"))...)
			if x.IsEmpty() || y.IsEmpty() {
				panic(value.Errorf("'x' and 'y' must each name a node"))
			}
			x, y = x.Difference(z), y.Difference(z)
			return value.Lgl(!x.Intersects(y) && g.MSeparates(x, y, z))
		},
		Help:    "Tests whether the nodes z d-separate x from y, which makes them independent given z.",
		Example: exampleDAG + `dsep(net, "A", "C"); dsep(net, "A", "C", "D")`,
	},
	{
		Name: "compare", Params: "target, current, arcs = FALSE", Generic: eval.S3, Fn: compareStructures,
		Help: "Counts or lists the arcs that two networks share (tp), those that only current has (fp), and those " +
			"that only target has (fn).",
		Example: exampleDAG + `unlist(compare(net, reverse.arc(net, "A", "B")))`,
	},
	{
		Name: "compare.bn", Aliases: []string{"compare.bn.fit"}, Params: "target, current, arcs = FALSE",
		Fn:      compareStructures,
		Help:    "The method of compare for networks, which igraph's generic of that name also finds.",
		Example: exampleDAG + `compare(net, cpdag(net))$tp`,
	},
	{
		Name: "shd", Params: "learned, true, wlbl = FALSE, cpdag = TRUE, debug = FALSE",
		Fn: func(c *eval.Call) value.Value {
			a, b := readAlignedStructures(c, "learned", "true")
			if c.Bool("cpdag") {
				return countDifferences(c, a.Universe, a.computeEquivalenceClass(c.Bool("wlbl")),
					b.computeEquivalenceClass(c.Bool("wlbl")))
			}
			return countDifferences(c, a.Universe, a.graph, b.graph)
		},
		Help: "Returns the structural Hamming distance: the number of pairs of nodes at which the equivalence " +
			"classes of two networks differ.",
		Example: exampleDAG + `shd(net, drop.arc(net, "C", "D"))`,
	},
	{
		Name: "hamming", Params: "learned, true, debug = FALSE", Fn: func(c *eval.Call) value.Value {
			a, b := readAlignedStructures(c, "learned", "true")
			return countDifferences(c, a.Universe, a.graph.Skeleton(), b.graph.Skeleton())
		},
		Help:    "Counts the pairs of nodes that are adjacent in only one of two networks.",
		Example: exampleDAG + `hamming(net, drop.arc(net, "C", "D"))`,
	},
	{
		Name: "all.equal.bn", Params: "target, current, ...", Fn: describeDifference,
		Help: "Returns TRUE if two networks have the same nodes and arcs, and otherwise a description of the " +
			"difference.",
		Example: exampleDAG + `all.equal(net, cpdag(net))`,
	},
}

func buildMoralGraph(_ *eval.Call, s structure) *graphs.Graph {
	moralGraph := s.graph.Skeleton()
	for v := range s.graph.Len() {
		moralGraph.Complete(s.graph.Parents(v))
	}
	return moralGraph
}

// newGraphTransformer returns a built-in that replaces the graph of its argument x with the result of transform.
func newGraphTransformer(transform func(*eval.Call, structure) *graphs.Graph) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		s := structureArg(c, "x")
		g := transform(c, s)
		trace(c, func(t tracer) { t.printChanges(s.Universe, s.graph, g) })
		return s.withArcs(listArcs(g)).toValue()
	}
}

// computeEquivalenceClass returns the essential graph of s. With applyConstraints, arcs whose direction the
// whitelist or blacklist fixed stay directed.
func (s structure) computeEquivalenceClass(applyConstraints bool) *graphs.Graph {
	essentialGraph := s.graph.EssentialGraph()
	if !applyConstraints {
		return essentialGraph
	}
	whitelist, blacklist := s.readRecordedArcs("whitelist"), s.readRecordedArcs("blacklist")
	for _, a := range s.selectArcs(graphs.Directed) {
		reversedArc := a.Reverse()
		if slices.Contains(blacklist, reversedArc) ||
			slices.Contains(whitelist, a) && !slices.Contains(whitelist, reversedArc) {
			essentialGraph.Remove(graphs.Undirected, a.From, a.To)
			essentialGraph.Add(graphs.Directed, a.From, a.To)
		}
	}
	essentialGraph.OrientCompelledEdges()
	return essentialGraph
}

func extendToDAG(g *graphs.Graph) *graphs.Graph {
	if g.IsDAG() {
		return g
	}
	dag := g.ConsistentExtension()
	if dag != nil {
		return dag
	}
	panic(value.Errorf(noExtensionMessage))
}

// countDifferences returns the number of pairs of nodes whose edge differs between learnedGraph and trueGraph.
func countDifferences(c *eval.Call, u *network.Universe, learnedGraph, trueGraph *graphs.Graph) value.Value {
	trace(c, func(t tracer) { t.printChanges(u, learnedGraph, trueGraph) })
	return value.Int(graphs.HammingDistance(learnedGraph, trueGraph))
}

func readAlignedStructures(c *eval.Call, firstParam, secondParam string) (a, b structure) {
	a = structureArg(c, firstParam)
	return a, structureArg(c, secondParam).reindexNodes(a.Universe)
}

func compareStructures(c *eval.Call) value.Value {
	target, current := readAlignedStructures(c, "target", "current")
	selectMatches := func(s, other structure, isShared bool) value.Value {
		selection := s.withArcs(slices.DeleteFunc(slices.Clone(s.arcs), func(a learn.Arc) bool {
			kind := graphs.Directed
			if s.graph.Has(graphs.Undirected, a.From, a.To) {
				kind = graphs.Undirected
			}
			return other.graph.Has(kind, a.From, a.To) != isShared
		}))
		if c.Bool("arcs") {
			return buildArcMatrix(selection.Universe, selection.arcs)
		}
		return value.Int(len(selection.graph.Edges()))
	}
	return value.NewList(value.Named("tp", selectMatches(target, current, true)),
		value.Named("fp", selectMatches(current, target, false)),
		value.Named("fn", selectMatches(target, current, false)))
}

func describeDifference(c *eval.Call) value.Value {
	a, b := structureArg(c, "target"), structureArg(c, "current")
	switch {
	case len(a.Domain) != len(b.Domain):
		return value.Str("Different number of nodes")
	case !slices.Equal(value.SortStrings(a.Names()), value.SortStrings(b.Names())):
		return value.Str("Different node sets")
	case len(a.arcs) != len(b.arcs):
		return value.Str("Different number of directed/undirected arcs")
	case !a.graph.Equal(b.reindexNodes(a.Universe).graph):
		return value.Str("Different arc sets")
	}
	return value.Lgl(true)
}
