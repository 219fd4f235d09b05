package causalgraph

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/cache"
	"chordal/graphs/causal"
)

// Class is the class of a dagitty object.
const Class = "dagitty"

const maxCachedGraphs = 8

// graphCache holds recently parsed graphs, because scripts make many small queries of one graph.
type graphCache struct{ byText cache.Cache[string, *Graph] }

// IsText reports whether v is a single string, which Read parses.
func IsText(v value.Value) bool {
	text, ok := v.(*value.Character)
	return ok && text.Len() == 1 && text.V[0] != value.NAString
}

// Read returns the graph in the argument name: a dagitty object, its text, a graph object, an adjacency matrix, a
// network or a model. If types are given, the graph must have one of them.
func Read(c *eval.Call, name string, types ...string) *Graph {
	v := c.Arg(name)
	if !IsText(v) && !value.IsMatrix(v) && (!value.IsObject(v) || value.IsAtomic(v) || value.IsFrame(v)) {
		panic(
			c.NewArgumentError(
				name, "a dagitty graph, one string that describes it, a graph object or an adjacency matrix"))
	}
	var g *Graph
	if IsText(v) {
		g = parseCached(c, value.AsStrings(v)[0])
	} else {
		g = FromNamedGraph(graphargs.ReadGraph(c, name))
	}
	if len(types) > 0 && !slices.Contains(types, g.Type) {
		panic(value.Errorf("Graph type not supported : %s", g.Type).
			Detailf("'%s' must be of type %s.", name, strings.Join(types, ", ")))
	}
	return g
}

func parseCached(c *eval.Call, text string) *Graph {
	graphsByText := &c.State[graphCache]().byText
	graphsByText.Capacity, graphsByText.Policy = maxCachedGraphs, cache.EvictLeastRecentlyUsed
	if g, ok := graphsByText.Get(text); ok {
		return g
	}
	return graphsByText.Add(text, Parse(text), 1)
}

// FromNamedGraph converts g. It is a dag if it has no undirected edge, and otherwise a mag if it has a bidirected
// edge or no directed edge, so that its undirected edges keep their meaning, and otherwise a pdag.
func FromNamedGraph(g *convert.Graph) *Graph {
	graphType := "dag"
	if g.HasEdgeKind(graphs.Undirected) {
		graphType = graphargs.Choose(g.HasEdgeKind(graphs.Bidirected) || g.IsUndirected(), "mag", "pdag")
	}
	nodes := value.Map(g.Names, func(name string) Node { return Node{Name: name} })
	return (&Graph{Nodes: nodes}).WithEdges(graphType, g.Graph).sort()
}

// ReadNodes returns the nodes of g that the argument name lists, in order.
func (g *Graph) ReadNodes(c *eval.Call, name string) []int {
	if c.Arg(name).Len() == 0 {
		return nil
	}
	names := args.ReadNames(c.Arg(name))
	for _, nodeName := range names {
		if g.Index().Lookup(nodeName) < 0 {
			panic(value.Errorf("%s is not a variable in `x`", nodeName).
				Detailf("'%s' must name nodes of the graph.%s", name, value.SuggestName(nodeName, g.Names())))
		}
	}
	return g.Index().FindAll(names)
}

// ReadSet is ReadNodes as a set.
func (g *Graph) ReadSet(c *eval.Call, name string) graphs.Set {
	return graphs.NewSet(len(g.Nodes), g.ReadNodes(c, name)...)
}

// ReadRoles returns the nodes in the arguments exposure and outcome. Each defaults to the nodes of g with that status.
func (g *Graph) ReadRoles(c *eval.Call) (exposures, outcomes graphs.Set) {
	readRole := func(name string, status Status) graphs.Set {
		if c.HasNonNull(name) {
			return g.ReadSet(c, name)
		}
		return g.FindNodes(status)
	}
	exposures, outcomes = readRole("exposure", Exposure), readRole("outcome", Outcome)
	if exposures.IsEmpty() || outcomes.IsEmpty() {
		panic(value.Errorf("Both exposure(s) and outcome(s) need to be set!").
			Detailf("Pass 'exposure' and 'outcome', or mark nodes of the graph with [exposure] and [outcome]."))
	}
	v := exposures.Intersection(outcomes).First()
	if v >= 0 {
		panic(value.Errorf("%s is both an exposure and an outcome", g.Nodes[v].Name))
	}
	return exposures, outcomes
}

// CheckAcyclic raises an error that lists a directed cycle, if g has one.
func (g *Graph) CheckAcyclic() {
	cycle := g.FindCycle()
	if cycle != nil {
		panic(g.ToNamedGraph().NewCycleError(cycle))
	}
}

// ToIGraph returns g as a graph object. In a directed one, an undirected or bidirected edge is two opposite edges, and
// those of a bidirected edge have the description "U".
func (g *Graph) ToIGraph() *convert.IGraph {
	isUndirected := g.Type != "dag" && g.Type != "pdag" && g.Type != "digraph" && g.Model().IsUndirected()
	result := convert.NewIGraph(g.Names(), !isUndirected)
	var descriptions []string
	for _, e := range g.Edges {
		description := graphargs.Choose(e.Operator == Bidirected, convert.BidirectedDescription, value.NAString)
		if isUndirected {
			e.From, e.To = min(e.From, e.To), max(e.From, e.To)
		}
		result.From, result.To = append(result.From, e.From), append(result.To, e.To)
		descriptions = append(descriptions, description)
		if !isUndirected && e.Operator.Kind() != graphs.Directed {
			result.From, result.To = append(result.From, e.To), append(result.To, e.From)
			descriptions = append(descriptions, description)
		}
	}
	if g.Model().HasEdgeKind(graphs.Bidirected) {
		result.EdgeAttrs.Set("description", value.Of(descriptions))
	}
	return result
}

// ReadEffect returns the acyclic graph in the argument x, and the total or direct effect for the roles of ReadRoles.
func ReadEffect(c *eval.Call, isDirect bool) (*Graph, *causal.Effect) {
	g := Read(c, "x", graphargs.Choose(isDirect, []string{"dag"}, []string{"dag", "mag", "pdag", "pag"})...)
	exposures, outcomes := g.ReadRoles(c)
	g.CheckAcyclic()
	for _, e := range g.Edges {
		if g.Type != "pdag" && (e.Operator == Undirected || e.Operator == CircleTail) {
			panic(value.Errorf("adjustment is not defined for a %s with the edge %s", g.Type, g.formatEdge(e)).
				Detailf("An edge of unknown direction is -- in a pdag, and @-@ in a pag."))
		}
	}
	if isDirect {
		return g, g.Model().NewDirectEffect(exposures, outcomes)
	}
	return g, g.Model().NewTotalEffect(exposures, outcomes)
}
