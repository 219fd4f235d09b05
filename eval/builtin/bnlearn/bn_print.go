package bnlearn

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/graphs"
)

var printBuiltins = []eval.Builtin{
	{
		Name: "print.bn", Params: "x, ...", Fn: printStructure,
		Help: "Shows a network's model string, the numbers of its nodes and arcs, and how it was learned or " +
			"generated.",
		Example: exampleDAG + `net`,
	},
	{
		Name: "print.bn.fit", Params: "x, order = names(x), ...", Fn: func(c *eval.Call) value.Value {
			c.Printf("\n  Bayesian network parameters\n")
			for _, v := range structureArg(c, "x").FindAll(c.Arg("order")) {
				c.Print(c.List("x").V[v])
			}
			c.Printf("\n")
			return c.Invisible(c.Arg("x"))
		},
		Help:    "Shows the distribution of each node of a fitted network.",
		Example: `bn.fit(model2network("[A][B|A]"), learning.test)`,
	},
	{
		Name: "print.bn.fit.dnode", Aliases: []string{"print.bn.fit.onode"}, Params: "x, perm = NULL, ...",
		Fn:      printDiscreteNode,
		Help:    "Shows the table of a discrete node given its parents.",
		Example: exampleDAG + `bn.fit(net, learning.test)$B`,
	},
	{
		Name: "print.bn.fit.gnode", Params: "x, ...", Fn: printGaussianNode,
		Help:    "Shows the regression of a Gaussian node on its parents.",
		Example: `bn.fit(model2network("[A][C|A]"), gaussian.test)$C`,
	},
}

// codeLabels maps the codes of algorithms, scores and options to their printed labels.
var codeLabels = [][2]string{
	{"empty", "Empty"}, {"ordered", "Full Ordering"}, {"hc", "Hill-Climbing"}, {"tabu", "Tabu Search"},
	{"gs", "Grow-Shrink"}, {"iamb", "IAMB"}, {"pc.stable", "PC (Stable)"}, {"chow.liu", "Chow-Liu"},
	{"aracne", "ARACNE"},
	{"naive.bayes", "Naive Bayes Classifier"}, {"tree.bayes", "TAN Bayes Classifier"}, {"training", "training node"},
	{"mmpc", "Max-Min Parent Children"}, {"si.hiton.pc", "Semi-Interleaved HITON-PC"},
	{"mmhc", "Max-Min Hill-Climbing"}, {"rsmax2", "Two-Phase Restricted Maximization"},
	{"melancon", "Melancon's Uniform Probability DAGs"}, {"ic-dag", "Ide & Cozman's Multiconnected DAGs"},
	{"burn.in", "burn in length"},
	{"max.in.degree", "maximum in-degree"}, {"max.out.degree", "maximum out-degree"}, {"max.degree", "maximum degree"},
	{"averaged", "Model Averaging"}, {"threshold", "significance threshold"},
	{"bic", "BIC (disc.)"}, {"aic", "AIC (disc.)"}, {"loglik", "Log-Likelihood (disc.)"},
	{"nal", "Node-Average Likelihood (disc.)"}, {"pnal", "Penalized Node-Average Likelihood (disc.)"},
	{"nal-g", "Node-Average Likelihood (Gauss.)"}, {"pnal-g", "Penalized Node-Average Likelihood (Gauss.)"},
	{"nal-bic", "Node-Average BIC (disc.)"}, {"nal-bic-g", "Node-Average BIC (Gauss.)"},
	{"bic-g", "BIC (Gauss.)"}, {"aic-g", "AIC (Gauss.)"}, {"loglik-g", "Log-Likelihood (Gauss.)"},
	{"bde", "Bayesian Dirichlet (BDe)"}, {"k2", "Cooper & Herskovits' K2"}, {"bge", "Bayesian Gaussian (BGe)"},
	{"mi", "Maximum Likelihood (disc.)"}, {"mi-g", "Maximum Likelihood (Gauss.)"}, {"uniform", "Uniform"},
	{"k", "penalization coefficient"}, {"prior", "graph prior"}, {"iss", "imaginary sample size"},
	{"iss.mu", "imaginary sample size (normal)"}, {"iss.w", "imaginary sample size (Wishart)"},
	{"logl", "Log-Likelihood Loss"}, {"pred", "Classification Error"},
	{"pred-exact", "Classification Error (Posterior, exact)"},
	{"mse", "Mean Squared Error"}, {"cor", "Predictive Correlation"},
	{"alpha", "alpha threshold"}, {"prob", "arc sampling probability"}, {"estimator", "mutual information estimator"},
}

func findLabel(code string) string {
	i := slices.IndexFunc(codeLabels, func(pair [2]string) bool { return pair[0] == code })
	if i >= 0 {
		return codeLabels[i][1]
	}
	return code
}

func printRow(c *eval.Call, label, content string) { c.Printf("  %-38s %s \n", label+":", content) }

type summaryRow struct{ label, content string }

// A provenance describes how a structure was created: a heading, and the rows printed before and after its
// options.
type provenance struct {
	heading                   string
	leadingRows, trailingRows []summaryRow
}

func describeProvenance(learning value.Value) provenance {
	readField := func(name string) string { return readStringField(learning, name) }
	algorithm := summaryRow{"learning algorithm", findLabel(readField("algo"))}
	score := summaryRow{"score", findLabel(readField("test"))}
	testCountRow := summaryRow{"tests used in the learning procedure", readField("ntests")}
	optimizedRow := summaryRow{"optimized", readField("optimized")}
	newTestRow := func(field string) summaryRow {
		return summaryRow{"conditional independence test", findTest(readField(field)).label}
	}
	switch name := readField("algo"); {
	case strings.HasSuffix(name, ".bayes"):
		return provenance{"Bayesian network Classifier", []summaryRow{algorithm}, []summaryRow{testCountRow}}
	case readField("restrict") != "":
		phases := []summaryRow{
			algorithm, {"constraint-based method", findLabel(readField("restrict"))}, newTestRow("rstest"),
			{"score-based method", findLabel(readField("maximize"))}, score,
		}
		return provenance{
			"Bayesian network learned via Hybrid methods", phases, []summaryRow{testCountRow, optimizedRow},
		}
	case name == "averaged":
		return provenance{"Consensus Bayesian network", []summaryRow{{"generation algorithm", findLabel(name)}}, nil}
	case readField("test") == "none":
		return provenance{
			"Random/Generated Bayesian network", []summaryRow{{"generation algorithm", findLabel(name)}}, nil,
		}
	case name == "hc" || name == "tabu":
		return provenance{
			"Bayesian network learned via Score-based methods", []summaryRow{algorithm, score},
			[]summaryRow{testCountRow, optimizedRow},
		}
	case name == "chow.liu" || name == "aracne":
		return provenance{
			"Bayesian network learned via Pairwise Mutual Information methods", []summaryRow{algorithm},
			[]summaryRow{testCountRow},
		}
	}
	return provenance{
		"Bayesian network learned via Constraint-based methods", []summaryRow{algorithm, newTestRow("test")},
		[]summaryRow{testCountRow},
	}
}

func formatOptionRows(c *eval.Call, learning value.Value) (rows []summaryRow) {
	for _, option := range value.Fields(value.Field(learning, "args")) {
		switch label := findLabel(option.Name); {
		case option.Value.Len() != 1:
		case value.IsNumeric(option.Value):
			rows = append(rows, summaryRow{label, c.Format().FormatNumber(value.AsDoubles(option.Value)[0])})
		case option.Name == "training": // a node name, which must not be looked up as a code
			rows = append(rows, summaryRow{label, value.Labels(option.Value)[0]})
		default:
			rows = append(rows, summaryRow{label, findLabel(value.Labels(option.Value)[0])})
		}
	}
	return rows
}

func printStructure(c *eval.Call) value.Value {
	s := structureArg(c, "x")
	origin := describeProvenance(s.learning)
	c.Printf("\n  %s\n\n", origin.heading)
	printModel(c, s)
	printSizes(c, s.graph)
	for _, r := range slices.Concat(origin.leadingRows, formatOptionRows(c, s.learning), origin.trailingRows) {
		printRow(c, r.label, r.content)
	}
	c.Printf("\n")
	return c.Invisible(c.Arg("x"))
}

func printModel(c *eval.Call, s structure) {
	c.Printf("  model:\n")
	switch {
	case s.graph.IsDAG():
		printWrapped(c, s.formatFamilies())
	case s.graph.IsUndirected():
		c.Printf("    [undirected graph]\n")
	default:
		c.Printf("    [partially directed graph]\n")
	}
}

// printWrapped prints terms, wrapped to the output width. As in bnlearn, the indent counts toward the width
// only if terms need several lines.
func printWrapped(c *eval.Call, terms []string) {
	const indent = "   "
	modelString := strings.Join(terms, "")
	if format.Width(modelString) <= c.Format().Width {
		c.Printf("%s%s \n", indent, modelString)
		return
	}
	line := indent
	for i, term := range terms {
		if i > 0 && format.Width(line+term) > c.Format().Width {
			c.Printf("%s\n", line)
			line = indent
		}
		line += term
	}
	c.Printf("%s\n", line)
}

func printSizes(c *eval.Call, g *graphs.Graph) {
	undirectedCount := g.CountEdges(graphs.Undirected)
	directedCount := g.CountEdges(graphs.Directed)
	totalBlanketSize := 0
	for v := range g.Len() {
		totalBlanketSize += g.MarkovBlanket(v).Len()
	}
	formatMean := func(total int) string { return fmt.Sprintf("%.2f", float64(total)/float64(g.Len())) }
	printRow(c, "nodes", fmt.Sprint(g.Len()))
	printRow(c, "arcs", fmt.Sprint(undirectedCount+directedCount))
	printRow(c, "  undirected arcs", fmt.Sprint(undirectedCount))
	printRow(c, "  directed arcs", fmt.Sprint(directedCount))
	printRow(c, "average markov blanket size", formatMean(totalBlanketSize))
	printRow(c, "average neighbourhood size", formatMean(2*(undirectedCount+directedCount)))
	printRow(c, "average branching factor", formatMean(directedCount))
	c.Printf("\n")
}

func printDiscreteNode(c *eval.Call) value.Value {
	node, kind := c.Arg("x"), "multinomial"
	if value.Inherits(node, "bn.fit.onode") {
		kind = "ordinal"
	}
	c.Printf("\n  Parameters of node %s (%s distribution)\n\nConditional probability table:\n ",
		readStringField(node, "node"), kind)
	if value.Field(node, "parents").Len() > 0 {
		c.Printf("\n")
	}
	prob := value.Field(node, "prob")
	if c.HasNonNull("perm") {
		prob = c.Invoke("aperm", prob, c.Arg("perm"))
	}
	c.InvokeOn("print", prob, c.Dots()...)
	return c.Invisible(node)
}

func printGaussianNode(c *eval.Call) value.Value {
	node := c.Arg("x")
	density := readStringField(node, "node")
	c.Printf("\n  Parameters of node %s (Gaussian distribution)\n\n", density)
	parents := value.Labels(value.Field(node, "parents"))
	if len(parents) > 0 {
		density += " | " + strings.Join(parents, " + ")
	}
	c.Printf("Conditional density: %s\nCoefficients:\n", density)
	printer := c.Printer()
	printer.Gap, printer.Quote = 2, false
	printer.Print(c.Invoke("format", value.Field(node, "coefficients")))
	c.Printf("Standard deviation of the residuals: %s \n",
		strings.Join(value.Labels(c.Invoke("format", value.Field(node, "sd"))), " "))
	return c.Invisible(node)
}

// readStringField returns the element name of list as one string, or "" if there is no such element.
func readStringField(list value.Value, name string) string {
	return strings.Join(value.Labels(value.Field(list, name)), " ")
}
