package grain

import (
	"context"
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/infer"
	"chordal/stats/table"
)

const extractParams = "data_, graph, smooth = 0"

var extractBuiltins = []eval.Builtin{
	{
		Name: "extractCPT", Aliases: []string{"extract_cpt"}, Params: extractParams, Fn: extractCPT,
		Help: "Estimates the table of each node of a DAG given its parents, from a table or data frame.\n\n" +
			"Each table uses the rows in which its node and parents are observed. " +
			"smooth is added to every count. Without it, a distribution is NaN where the parents' states never occur.",
		Example: `extractCPT(UCBAdmissions, dag(~Gender + Dept:Gender + Admit:Dept))[[2]]`,
	},
	{
		Name: "extractPOT", Aliases: []string{"extract_pot"}, Params: extractParams,
		Fn: newCliqueExtractor("pot_representation"),
		Help: "Estimates a potential for each clique of a chordal graph: its distribution given its separator. " +
			"Their product is the fitted distribution.",
		Example: `extractPOT(UCBAdmissions, ug(~Gender:Dept + Dept:Admit))[[2]]`,
	},
	{
		Name: "extractMARG", Aliases: []string{"extract_marg"}, Params: extractParams,
		Fn:      newCliqueExtractor("marg_representation"),
		Help:    "Estimates the distribution of each clique of a chordal graph.",
		Example: `extractMARG(UCBAdmissions, ug(~Gender:Dept + Dept:Admit))[[2]]`,
	},
	{
		Name: "compilePOT", Aliases: []string{"compile_pot"}, Params: "x, ..., forceCheck = TRUE", Inert: "forceCheck",
		Fn: func(c *eval.Call) value.Value {
			u, potentials := readPotentials(append([]value.Value{c.Arg("x")}, c.DotValues()...))
			return value.WithClass(value.With(u.ToArrays(potentials), "universe", u.ToValue()), "pot_spec")
		},
		Help: "Combines potentials, whose product is a distribution, into the specification of a network, for " +
			"grain.",
		Example: `compilePOT(extractPOT(UCBAdmissions, ug(~Gender:Dept + Dept:Admit)))`,
	},
	{
		Name: "print.pot_spec", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			for _, array := range c.List("x").V {
				c.Printf("( %s ) \n", strings.Join(value.DimTitles(array), " "))
			}
			return c.Invisible(c.Arg("x"))
		},
		Help:    "Lists the variables of each potential.",
		Example: `compilePOT(extractPOT(UCBAdmissions, ug(~Gender:Dept)))`,
	},
	{
		Name: "marg2pot", Params: "marg_rep", Fn: func(c *eval.Call) value.Value {
			u, potentials := readPotentials(representationArg(c, "marg_rep", "marg_representation"))
			return value.WithClass(value.WithAttrsOf(u.ToArrays(potentials), c.Arg("marg_rep")), "pot_representation")
		},
		Help:    "Converts the marginal distributions of cliques to potentials.",
		Example: `marg2pot(extractMARG(UCBAdmissions, ug(~Gender:Dept + Dept:Admit)))[[2]]`,
	},
	{
		Name: "pot2marg", Params: "pot_rep", Fn: func(c *eval.Call) value.Value {
			u, potentials := readPotentials(representationArg(c, "pot_rep", "pot_representation"))
			margins := computePosteriorMargins(c.Context(), u, potentials)
			return value.WithClass(value.WithAttrsOf(u.ToArrays(margins), c.Arg("pot_rep")), "marg_representation")
		},
		Help:    "Converts the potentials of cliques to their marginal distributions.",
		Example: `pot2marg(extractPOT(UCBAdmissions, ug(~Gender:Dept + Dept:Admit)))[[2]]`,
	},
}

// representationArg returns the argument name, which must inherit from class. A subset of a representation
// has lost that class, and is rejected.
func representationArg(c *eval.Call, name, class string) []value.Value {
	if !value.Inherits(c.Arg(name), class) {
		panic(c.NewArgumentError(name, "of class \""+class+"\""))
	}
	return []value.Value{c.List(name)}
}

func estimateCPTs(c *eval.Call, g *convert.Graph, data convert.CountData, smooth float64) network.Conditionals {
	u := network.NewUniverse(data.Domain, "node")
	if g.CountEdges(graphs.Undirected) > 0 {
		panic(value.Errorf("the graph must be a DAG; for an undirected graph use extractPOT"))
	}
	network.CheckAcyclic(g.Graph, u)
	n := network.Conditionals{Universe: u}
	network.ForEachNode(c, g.Len(), func(v int) {
		n.Tables = append(n.Tables, infer.Conditional(data.ComputeObservedMargin(network.ListFamily(g.Graph, v)),
			smooth))
	})
	return n
}

func extractCPT(c *eval.Call) value.Value {
	g := network.GraphArg(c, "graph", "dag")
	n := estimateCPTs(c, g, network.ReadObservedCounts(c, c.Arg("data_"), g.Names, "data_"),
		network.FiniteNonNegativeArg(c, "smooth"))
	undefinedNodes := indices.Where(g.Len(), func(v int) bool {
		return slices.ContainsFunc(n.Tables[v].Cells, math.IsNaN)
	})
	if len(undefinedNodes) > 0 {
		c.Printf("NAs found in cpt(s) for node(s): %s\n  ... consider using the smooth argument\n",
			strings.Join(n.SelectNames(undefinedNodes), ", "))
	}
	return value.WithClass(value.With(n.ToArrays(n.Tables), "graph", g.ToValue()), "cpt_representation")
}

// countCliqueMargins returns the junction tree of the chordal graph g, and the margin of data on each clique.
func countCliqueMargins(g *convert.Graph, data convert.CountData) (*graphs.JunctionTree, []*table.Table) {
	if !g.IsUndirected() {
		panic(value.Errorf("the graph must be undirected; for a DAG use extractCPT"))
	}
	tree, err := g.RIP()
	if err != nil {
		panic(value.Errorf("the graph is not triangulated: %s is a cycle without a chord; use triangulate(), or fit "+
			"it with dmod() first",
			strings.Join(g.NodeNames(g.FindChordlessCycle()), " - ")))
	}
	return tree, value.Map(value.Range(len(tree.Cliques)), func(i int) *table.Table {
		return data.ComputeObservedMargin(
			slices.Concat(indices.Without(tree.Cliques[i], tree.Separators[i]...), tree.Separators[i]))
	})
}

func newCliqueExtractor(class string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		g := network.GraphArg(c, "graph", "ug")
		data := network.ReadObservedCounts(c, c.Arg("data_"), g.Names, "data_")
		tree, margins := countCliqueMargins(g, data)
		smooth := network.FiniteNonNegativeArg(c, "smooth")
		if class == "marg_representation" {
			margins = value.Map(margins, func(t *table.Table) *table.Table {
				return infer.JointConditional(t, len(t.Vars), smooth)
			})
		} else {
			margins = infer.EstimateCliquePotentials(margins, smooth)
		}
		list := network.NewUniverse(data.Domain, "node").ToArrays(margins)
		return value.WithClass(value.With(value.With(list, "rip", g.ToRIPValue(tree)), "graph", g.ToValue()), class)
	}
}

// readPotentials returns the universe and potentials of values, which are arrays or lists of arrays. Clique
// marginals are divided by their separator marginals.
func readPotentials(values []value.Value) (*network.Universe, []*table.Table) {
	arrays := network.FlattenLists(values)
	var domain table.Domain
	isInDomain := map[string]bool{}
	for _, array := range arrays {
		if value.DimTitles(array) == nil {
			panic(value.Errorf("a potential must be an array with named dimensions, not %s", eval.Describe(array)))
		}
		for _, variable := range convert.DomainOf(array) {
			if !isInDomain[variable.Name] {
				isInDomain[variable.Name], domain = true, append(domain, variable)
			}
		}
	}
	if len(domain) == 0 {
		panic(value.Errorf("a network needs at least one node"))
	}
	u, potentials := network.NewUniverse(domain, "node"), make([]*table.Table, len(arrays))
	for i, array := range arrays {
		potentials[i] = u.ReadTable(array, "a potential")
		network.CheckWeights(potentials[i].Cells, strings.Join(value.DimTitles(array), ":"))
	}
	if value.Inherits(values[0], "marg_representation") {
		return u, infer.EstimateCliquePotentials(potentials, 0)
	}
	return u, potentials
}

func computePosteriorMargins(ctx context.Context, u *network.Universe, potentials []*table.Table) []*table.Table {
	posterior := value.Must(value.Must(infer.BuildTree(ctx, u.Dims(), potentials)).Propagate(ctx, nil))
	return value.Map(potentials, func(t *table.Table) *table.Table {
		return value.Must(posterior.ComputeJoint(ctx, t.Vars))
	})
}
