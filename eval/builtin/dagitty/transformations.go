package dagitty

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/causal"
)

const exampleFactorModel = `"dag { u [latent] v [latent] u -> v; u -> {a b}; v -> {c d} }"`

var transformationBuiltins = []eval.Builtin{
	{
		Name: "moralize.dagitty", Explain: explainMoralization, Params: "x", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x", "dag", "mag", "pdag")
			return g.WithEdges("graph", causal.Augment(g.Model().Graph, g.Model().Nodes())).ToValue()
		},
		Help:    "Returns the moral graph of a dagitty graph.",
		Example: exampleGraph + `moralize(g)`,
	},
	{
		Name: "ancestorGraph", Params: "x, v = NULL", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x", "dag", "mag", "pdag")
			nodes := g.FindNodes(causalgraph.Exposure | causalgraph.Outcome | causalgraph.Adjusted)
			if c.HasNonNull("v") {
				nodes = g.ReadSet(c, "v")
			}
			return g.InduceSubgraph(g.Model().AnteriorSet(nodes)).ToValue()
		},
		Help: "Returns the subgraph on v and its possible ancestors. By default v is the exposures, outcomes and " +
			"adjusted nodes.",
		Example: exampleGraph + `ancestorGraph(g, "x")`,
	},
	{
		Name: "backDoorGraph", Params: "x", Fn: buildBackDoorGraph,
		Help:    "Removes the first edge of each proper causal path from an exposure to an outcome, if it is visible.",
		Example: exampleGraph + `backDoorGraph(g)`,
	},
	{
		Name: "canonicalize", Params: "x", Fn: canonicalize,
		Help: "Replaces each bidirected edge by a latent parent, and each undirected edge by a selected child.\n\n" +
			"The result lists the DAG g and the new nodes L and S.",
		Example: `canonicalize("mag { x <-> y -- z }")`,
	},
	{
		Name: "equivalenceClass", Explain: explainEquivalenceClass, Params: "x", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x", "dag", "pdag")
			return g.WithEdges("pdag", findClass(g)).ToValue()
		},
		Help:    "Returns the CPDAG of a DAG: an edge is directed if all Markov equivalent DAGs agree on it.",
		Example: `equivalenceClass("dag { a -> b -> c <- d }")`,
	},
	{
		Name: "equivalentDAGs", Params: "x, n = 100", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x", "dag", "pdag")
			class := g.Model().Graph
			if !class.HasEdgeKind(graphs.Undirected) {
				class = findClass(g)
			}
			dags := value.Must(causal.ListExtensions(c.Context(), class, g.Model().Edges(), readLimit(c, "n")))
			return graphargs.MapToList(c, dags, func(dag *graphs.Graph) value.Value {
				return g.WithEdges("dag", dag).ToValue()
			})
		},
		Help:    "Lists up to n DAGs that are Markov equivalent to a DAG, or that a PDAG represents.",
		Example: `equivalentDAGs("dag { a -> b -> c }")`,
	},
	{
		Name: "orientPDAG", Params: "x", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x", "pdag")
			return g.WithEdges("pdag", value.Must(causal.OrientMaximally(c.Context(), g.Model().Graph))).ToValue()
		},
		Help:    "Directs each undirected edge whose other direction would force a cycle or a new v-structure.",
		Example: `orientPDAG("pdag { x -> y -- z }")`,
	},
	{
		Name: "toMAG", Params: "x", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x", "dag")
			g.CheckAcyclic()
			m := g.Model()
			mag := graphargs.RunInterruptible(c, g.ToNamedGraph(), func() *graphs.Graph {
				return m.AncestralGraph(m.Latent, m.Set()).MaximalGraph()
			})
			return g.WithEdges("mag", mag).InduceSubgraph(m.Nodes().Difference(m.Latent)).ToValue()
		},
		Help:    "Returns the maximal ancestral graph of the independences among the observed nodes of a DAG.",
		Example: `toMAG("dag { u [latent] a -> b <- u -> c <- d }")`,
	},
	{
		Name: "structuralPart", Params: "x", Fn: func(c *eval.Call) value.Value {
			g := causalgraph.Read(c, "x", "dag")
			return g.InduceSubgraph(g.Model().Latent).ToValue()
		},
		Help: "Returns the subgraph on the latent nodes.", Example: "structuralPart(" + exampleFactorModel + ")",
	},
	{
		Name: "measurementPart", Params: "x", Fn: extractMeasurementPart,
		Help:    "Removes the edges between latent nodes, and then the isolated latent nodes.",
		Example: "measurementPart(" + exampleFactorModel + ")",
	},
}

// findClass returns the CPDAG of the DAG g, or of the DAGs that the PDAG g represents.
func findClass(g *causalgraph.Graph) *graphs.Graph {
	g.CheckAcyclic()
	member := g.Model().FindRepresentative()
	if member.HasEdgeKind(graphs.Undirected) {
		panic(value.Errorf("'x' must be a dag without undirected edges, or a pdag that represents one"))
	}
	return causal.FindEquivalenceClass(member)
}

func buildBackDoorGraph(c *eval.Call) value.Value {
	g := causalgraph.Read(c, "x", "dag", "mag", "pdag", "pag")
	exposures := g.FindNodes(causalgraph.Exposure)
	effect := g.Model().NewTotalEffect(exposures, g.FindNodes(causalgraph.Outcome).Difference(exposures))
	result := g.Clone()
	result.Edges = slices.DeleteFunc(result.Edges, func(e causalgraph.Edge) bool {
		return e.Operator == causalgraph.Directed && !effect.BackDoorGraph.Has(graphs.Directed, e.From, e.To)
	})
	return result.ToValue()
}

func canonicalize(c *eval.Call) value.Value {
	g := causalgraph.Read(c, "x", "dag", "mag")
	dag, counter := g.Clone(), 1
	dag.Type, dag.Edges = "dag", nil
	usedNames := map[string]bool{}
	addNode := func(prefix string, status causalgraph.Status) int {
		name := prefix + strconv.Itoa(counter)
		for usedNames[name] || g.Index().Lookup(name) >= 0 {
			counter++
			name = prefix + strconv.Itoa(counter)
		}
		usedNames[name], dag.Nodes = true, append(dag.Nodes, causalgraph.Node{Name: name, Status: status})
		return len(dag.Nodes) - 1
	}
	addEdge := func(from, to int) {
		dag.Edges = append(dag.Edges, causalgraph.Edge{From: from, To: to, Operator: causalgraph.Directed})
	}
	var latent, selected []int
	for _, e := range g.Edges {
		switch e.Operator {
		case causalgraph.Bidirected:
			v := addNode("L", causalgraph.Latent)
			addEdge(v, e.From)
			addEdge(v, e.To)
			latent = append(latent, v)
		case causalgraph.Undirected:
			v := addNode("S", causalgraph.Selected)
			addEdge(e.From, v)
			addEdge(e.To, v)
			selected = append(selected, v)
		default:
			dag.Edges = append(dag.Edges, e)
		}
	}
	return value.NewList(value.Named("g", dag.ToValue()), value.Named("L", toNamesOrList(dag, latent)),
		value.Named("S", toNamesOrList(dag, selected)))
}

func extractMeasurementPart(c *eval.Call) value.Value {
	g := causalgraph.Read(c, "x", "dag").Clone()
	latent := g.FindNodes(causalgraph.Latent)
	g.Edges = slices.DeleteFunc(g.Edges, func(e causalgraph.Edge) bool {
		return latent.Has(e.From) && latent.Has(e.To)
	})
	retained := graphs.FullSet(len(g.Nodes)).Difference(latent)
	for _, e := range g.Edges {
		retained.Add(e.From)
		retained.Add(e.To)
	}
	return g.InduceSubgraph(retained).ToValue()
}
