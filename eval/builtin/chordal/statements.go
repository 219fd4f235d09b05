package chordal

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/explain"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/memory"
	"chordal/stats/independence"
)

var statementBuiltins = []eval.Builtin{
	{
		Name:   "independencies",
		Params: `g, property = c("pairwise", "local", "global", "mutual", "connected", "ordered")`,
		Fn:     listIndependencies,
		Help: "Lists the statements of independence that a Markov property implies for a graph or a fitted model.\n\n" +
			`A statement is a string such as "A _||_ C, D | B": A is independent of C and D together, given B. ` +
			"The pairwise property has one for each missing edge, the local one for each node, and the global one " +
			"for every separation, in graphs of up to 10 nodes. " +
			"In a DAG, the first two condition on the non-descendants and on the parents.\n\n" +
			`The mutual property has one statement, such as "A _||_ B _||_ D | C", ` +
			`for each maximal independent set of two or more nodes. ` +
			"For an undirected graph and a positive distribution, these four properties are equivalent.\n\n" +
			"In a bidirected, chain or regression graph, the pairwise property conditions on all that leads to the " +
			"two nodes, and the local one on a node's parents and undirected neighbours. The connected property " +
			"extends the local one to every connected set within a block. The ordered property takes the blocks in " +
			"order and states what each is independent of in its past. Both allow blocks of up to 16 nodes. " +
			"A chain graph with an undirected edge at an arrowhead is read as by Lauritzen, Wermuth and Frydenberg.",
		Example: "g <- ug(~A:B + B:C:D)\nindependencies(g, \"local\")\nindependencies(dag(~wet:rain:hose), \"global\")",
	},
	{
		Name: "holds", Params: "statement, x, tol = 1e-8", Fn: evaluateStatements, Explain: explainHolds,
		Help: "Decides statements of independence in a graph, a fitted model, a table of probabilities or a " +
			"covariance matrix.\n\n" +
			"In a graph a statement is a separation; a chain graph or an essential graph is moralized for it first. " +
			"In a table or matrix it must hold exactly, up to the relative rounding error tol; to test a sample, " +
			"use ciTest. " +
			"A matrix counts as a table if it has the class table or named dimensions, and as a graph if its " +
			"diagonal is zero. " +
			"Variables without names are called 1, 2 and so on. The symbols ⊥ and ⫫ may stand for _||_. Put a name " +
			"in backquotes if it contains a comma or a bar.",
		Example: "holds(\"A _||_ C | B\", ug(~A:B + B:C))\n" +
			"p <- array(c(384, 16, 96, 4, 40, 10, 360, 90), c(2, 2, 2))\nholds(c(\"1 _||_ 2 | 3\", \"1 _||_ 2\"), p)",
	},
	{
		Name: "concentrationGraph", Params: "x, tol = 1e-8", Fn: func(c *eval.Call) value.Value {
			model, names := readIndependenceModel(c)
			return convert.NewGraph(names).WithEdges(c.RunInterruptible(math.MaxInt, func() *graphs.Graph {
				return value.Must(independence.ConcentrationGraph(model, len(names)))
			})).ToValue()
		},
		Help: "Returns the undirected graph of a distribution: two variables are joined unless they are independent " +
			"given all the others.\n\n" +
			"x is a table of probabilities or a covariance matrix, as for holds.",
		Example: "K <- matrix(c(2, 1, 0, 1, 2, 1, 0, 1, 2), 3)\nconcentrationGraph(solve(K))",
	},
	{
		Name: "implies", Params: `premises, conclusion, axioms = c("semigraphoid", "graphoid", "compositional")`,
		Explain: explainImplies,
		Fn: func(c *eval.Call) value.Value {
			return value.Lgls(value.Map(c.Strings("conclusion"), func(text string) bool {
				d, _ := deriveConclusion(c, text)
				return d.Follows
			})...)
		},
		Help: "Reports whether a statement of independence can be derived from others.\n\n" +
			"The semigraphoid rules (symmetry, decomposition, weak union and contraction) hold in every " +
			"distribution. " +
			"The graphoid rules add intersection, which holds in positive ones. The compositional rules add " +
			"composition to those, and hold in regular Gaussian distributions and in graphs.\n\n" +
			"FALSE means that these rules do not reach the conclusion; a few true implications need others. The " +
			"limit is 12 variables. explain() shows the derivation.",
		Example: "given <- c(\"A _||_ B | C\", \"A _||_ C | B\")\nimplies(given, \"A _||_ B, C\")\n" +
			"explain(implies(given, \"A _||_ B\", \"graphoid\"))",
	},
}

func listIndependencies(c *eval.Call) value.Value {
	g, property := args.ReadGraph(c, c.Arg("g")), c.Choice("property")
	isDirected := g.Directed || !g.IsUndirected()
	var statements []independence.Statement
	switch {
	case property == "global":
		statements = value.Must(independence.Global(g.Graph))
	case property == "connected":
		statements = value.Must(independence.ConnectedSet(c.Context(), g.Graph, readChain(g)))
	case property == "ordered":
		statements = value.Must(independence.Ordered(c.Context(), g.Graph, readChain(g)))
	case isDirected && !g.IsDAG() && property == "pairwise":
		readChain(g)
		statements = applyMarkovProperty(c, g, g.CountMissingEdges(),
			func() []independence.Statement { return independence.ChainPairwise(g.Graph) })
	case isDirected && !g.IsDAG() && property == "local":
		chain := readChain(g)
		statements = applyMarkovProperty(c, g, g.Len(),
			func() []independence.Statement { return independence.ChainLocal(g.Graph, chain) })
	case property == "pairwise":
		statements = applyMarkovProperty(c, g,
			g.Len()*(g.Len()-1)/2-g.CountEdges(graphs.Undirected)-g.CountEdges(graphs.Directed),
			func() []independence.Statement { return independence.Pairwise(g.Graph, isDirected) })
	case property == "local":
		statements = applyMarkovProperty(c, g, g.Len(),
			func() []independence.Statement { return independence.Local(g.Graph, isDirected) })
	case isDirected:
		panic(value.Errorf("the mutual property is defined for undirected graphs; try the moral graph"))
	default:
		statements = value.Must(independence.Mutual(c.Context(), g.Graph))
	}
	return value.Of(value.Map(statements, func(s independence.Statement) string {
		c.CheckInterrupt()
		return s.Format(g.Names)
	}))
}

// readChain returns the blocks of g. It raises an error unless g is a regression graph, or a chain graph without
// bidirected edges.
func readChain(g *convert.Graph) graphs.Chain {
	if g.HasEdgeKind(graphs.Bidirected) {
		return readRegressionChain(g)
	}
	chain, cycleEdges := g.FindChain()
	if cycleEdges != nil {
		panic(value.Errorf("this is not a chain graph: %s", describeCycle(g, cycleEdges)))
	}
	return chain
}

// applyMarkovProperty returns the statements of property for g. statementCount estimates their number for the
// memory check; each may contain every node.
func applyMarkovProperty(
	c *eval.Call, g *convert.Graph, statementCount int, property func() []independence.Statement,
) []independence.Statement {
	const bytesPerName = 32 // an index and a string
	value.Check(memory.Check(bytesPerName * float64(statementCount) * float64(g.Len())))
	return c.RunInterruptible(statementCount*g.Len(), property)
}

// readIndependenceModel reads the argument x as a graph or a distribution, and returns it with its variable
// names.
func readIndependenceModel(c *eval.Call) (independence.Model, []string) {
	x, tolerance := c.Arg("x"), c.NonNegative("tol")
	isSquare := value.IsMatrix(x) && value.Dim(x)[0] == value.Dim(x)[1] && !value.Inherits(x, "table") &&
		value.DimTitles(x) == nil
	switch {
	case isSquare && slices.ContainsFunc(convert.AsMatrix(x, "x").Diagonal(), func(d float64) bool { return d != 0 }):
		s := convert.AsCovariance(x, "x")
		return independence.Gaussian{Covariance: s.Matrix, Tolerance: tolerance}, s.Names
	case !isSquare && (value.Dim(x) != nil || value.IsFrame(x)):
		p, domain := readDistribution(c, "x")
		return independence.Table{Table: p, Tolerance: tolerance}, domain.Names()
	case value.IsAtomic(x) && !isSquare:
		panic(c.NewArgumentError("x", "a graph, a model, a table or a covariance matrix"))
	}
	g := args.ReadGraph(c, x)
	return independence.Graph{Graph: g.Graph}, g.Names
}

// newVariableIndex returns an index of names whose errors list the first few, since they may be generated
// numbers that the user has not seen.
func newVariableIndex(names []string) *convert.NameIndex {
	const maxDisplayedNames = 8
	if len(names) > maxDisplayedNames {
		return convert.NewVariableIndex(names,
			convert.FormatSet(append(names[:maxDisplayedNames:maxDisplayedNames], "...")))
	}
	return convert.NewVariableIndex(names, convert.FormatSet(names))
}

func evaluateStatements(c *eval.Call) value.Value {
	model, names := readIndependenceModel(c)
	variables := newVariableIndex(names)
	return value.Lgls(value.Map(c.Strings("statement"), func(text string) bool {
		c.CheckInterrupt()
		return value.Must(value.Must(independence.Parse(value.FormatNAString(text), variables.Find)).Holds(model))
	})...)
}

func explainHolds(c *eval.Call, e *eval.Explanation) {
	model, names := readIndependenceModel(c)
	statement := value.Must(independence.Parse(c.String("statement"), newVariableIndex(names).Find))
	namedGraph := convert.NewGraph(names)
	e.Answer = c.RunFn()
	for _, binaryStatement := range statement.ToBinaryStatements() {
		a, b, conditioningSet := binaryStatement.Parts[0], binaryStatement.Parts[1], binaryStatement.ConditioningSet
		verdict := "fails"
		if value.Must(binaryStatement.Holds(model)) {
			verdict = "holds"
		}
		switch model := model.(type) {
		case independence.Table:
			formatMargin := func(sets ...[]int) string {
				return formatDensity(namedGraph.NodeNames(slices.Concat(sets...)), nil, false)
			}
			e.AddParagraphf("%s means that %s = %s %s in every cell, which %s.", binaryStatement.Format(names),
				strings.TrimSpace(formatMargin(a, b, conditioningSet)+" "+formatMargin(conditioningSet)),
				formatMargin(a, conditioningSet), formatMargin(b, conditioningSet), verdict)
		case independence.Gaussian:
			e.AddParagraphf(
				"%s means that every covariance between the two sides is zero, after regression on what is given, "+
					"which %s.", binaryStatement.Format(names), verdict)
		case independence.Graph:
			explain.SetGraph(e, namedGraph.WithEdges(model.Graph))
			g, graphDescription := namedGraph.WithEdges(model.BuildSeparationGraph(a, b, conditioningSet)), ""
			if g.Graph != model.Graph {
				graphDescription = " in the moral graph of these variables and all that lead to them"
			}
			walk := g.FindOpenWalk(g.Set(a...), g.Set(b...), g.Set(conditioningSet...))
			if e.Witness == nil {
				explain.Separation{Graph: g, A: g.Set(a...), B: g.Set(b...), Given: g.Set(conditioningSet...)}.
					HighlightSets(e, "from", "to", "given")
			}
			if walk.Nodes == nil {
				e.AddParagraphf("%s holds: every path between the two sides is blocked%s.",
					binaryStatement.Format(names), graphDescription)
				continue
			}
			e.AddParagraphf("%s fails: the path %s is open%s.", binaryStatement.Format(names), g.FormatWalk(walk),
				graphDescription)
			if !g.IsUndirected() {
				explain.DescribeInteriorNodes(e, g, walk, g.Set(conditioningSet...))
			}
			if e.Witness == nil {
				explain.SetWitness(e, g, walk)
			}
		}
	}
}

func deriveConclusion(c *eval.Call, conclusion string) (independence.Derivation, []string) {
	var names []string
	parse := func(text string) independence.Statement {
		return value.Must(independence.Parse(value.FormatNAString(text), func(name string) int {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
			return slices.Index(names, name)
		}))
	}
	premises, target := value.Map(c.Strings("premises"), parse), parse(conclusion)
	axioms := slices.Index([]string{"semigraphoid", "graphoid", "compositional"}, c.Choice("axioms"))
	return value.Must(independence.Derive(c.Context(), len(names), premises, target, independence.Axioms(axioms))),
		names
}

func explainImplies(c *eval.Call, e *eval.Explanation) {
	derivation, names := deriveConclusion(c, c.String("conclusion"))
	e.Answer = value.Lgl(derivation.Follows)
	if !derivation.Follows {
		e.AddParagraphf("The conclusion needs %s, and the %s rules do not lead to that from the premises.",
			derivation.UnderivableConsequence.Format(names), c.Choice("axioms"))
		return
	}
	e.AddParagraphf("The derivation, with symmetry used freely:")
	rows := [][]string{{"", "Statement", "Reason"}}
	for i, line := range derivation.Lines {
		reason := line.Reason
		if line.From != nil {
			reason += ", from " + strings.Join(value.Map(line.From, func(from int) string {
				return strconv.Itoa(from + 1)
			}), " and ")
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), line.Statement.Format(names), reason})
	}
	e.AddTable(rows)
}
