package lm

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/glm"
)

var aovBuiltins = []eval.Builtin{{
	Name: "aov", Unsupported: "projections ...", Synonyms: "weight=weights", Lazy: true, Fn: fitAov,
	Params: `formula, data = NULL, projections = FALSE, qr = TRUE, contrasts = NULL, ..., subset, weights, ` +
		`na.action, offset, method = c("qr", "model.frame"), ` +
		"model = TRUE, x = FALSE, y = FALSE, singular.ok = TRUE, tol = 1e-07",
	Help:    "Fits a linear model that prints as an analysis of variance.",
	Example: `summary(aov(breaks ~ wool * tension, warpbreaks))`,
}, {
	Name: "summary.aov", Exported: true,
	Params:      "object, intercept = FALSE, split, expand.split = TRUE, keep.zero.df = TRUE, ...",
	Unsupported: "split expand.split keep.zero.df", Inert: "...", Fn: summarizeAov,
	Help:    "Gives the analysis of variance table, in a list with one for each response.",
	Example: `summary(aov(breaks ~ wool + tension, warpbreaks))`,
}, {
	Name: "coef.aov", Params: "object, complete = FALSE, ...", Fn: extractCoefficients,
	Help: "Gives the coefficients that are not aliased.", Example: `coef(aov(breaks ~ wool + tension, warpbreaks))`,
}, {
	Name: "print.aov", Params: "x, intercept = FALSE, tol = sqrt(.Machine$double.eps), ...", Fn: printAov,
	Help: "Prints the sums of squares of an analysis of variance.", Example: `aov(breaks ~ wool + tension, warpbreaks)`,
}, {
	Name: "print.summary.aov", Params: digitsParam + "symbolic.cor = FALSE, " + starsParams, Inert: "symbolic.cor",
	Fn:      printAovSummary,
	Help:    "Prints analysis of variance tables.",
	Example: `print(summary(aov(breaks ~ wool + tension, warpbreaks)), signif.stars = FALSE)`,
}}

func fitAov(c *eval.Call) value.Value {
	f := c.Arg("formula")
	if formula.Is(f) && slices.ContainsFunc(formula.Expand(c, f, formula.ExpandOptions{DotIsName: true}).Variables,
		func(v value.Value) bool {
			_, isStratum := value.IsCallTo(v, "Error")
			return isStratum
		}) {
		panic(value.Errorf("Error() strata are not provided in aov"))
	}
	return fitLinearModel(c)
}

func summarizeAov(c *eval.Call) value.Value {
	m := readModel(c, "object")
	tables := value.Map(m.splitResponses(), func(responseModel value.Arg) value.Arg {
		labels, dfs, sumsOfSquares := newModel(c, responseModel.Value).computeSequentialSquares(c.Bool("intercept"))
		t := newVarianceTable(labels, dfs, sumsOfSquares)
		t.columns[0].Value = value.Of(dfs)
		if m.readNumber("df.residual") == 0 {
			t = t.selectRows(value.Range(len(labels) - 1))
			t.columns = t.columns[:3]
		}
		width := max(format.MaxWidth(t.rowLabels), len("(Intercept)")*int(value.BoolOf(m.readTerms().Intercept)))
		t.rowLabels = value.Map(t.rowLabels, func(label string) string { return format.AlignLeft(label, width) })
		if responseModel.Name != "" {
			responseModel.Name = " Response " + responseModel.Name
		}
		return value.Named(responseModel.Name, t.toValue())
	})
	return value.With(value.WithClass(value.NewList(tables...), "summary.aov", "listof"), "na.action",
		m.field("na.action"))
}

func printAovSummary(c *eval.Call) value.Value {
	x := c.List("x")
	printable := value.Value(value.WithClass(x, "listof"))
	if x.Len() == 1 {
		printable = x.V[0]
		styleArgs := value.Map([]string{
			"digits", "signif.stars", "signif.legend", "dig.tst", "eps.Pvalue", "na.print",
		}, func(name string) value.Arg {
			return value.Named(name, c.Arg(name))
		})
		c.InvokeOn("print", printable, styleArgs...)
	} else {
		c.Print(printable)
	}
	c.Printf("%s", formatOmittedCount(x.Attr("na.action"), "%s\n"))
	return c.Invisible(x)
}

func printAov(c *eval.Call) value.Value {
	m := readSingleResponseModel(c, "x")
	labels, dfs, sumsOfSquares := m.computeSequentialSquares(c.Bool("intercept"))
	df := m.readNumber("df.residual")
	if df == 0 {
		labels = labels[:len(labels)-1]
	}
	c.Printf("Call:\n   %s\n\nTerms:\n", deparseCall(m.field("call")))
	p, cells := c.Printer(), []string{}
	formattedSquares := p.FormatNumbers(format.ZapSmall(sumsOfSquares[:len(labels)], p.Digits))
	formattedDfs := p.FormatNumbers(dfs)
	for j := range labels {
		cells = append(cells, formattedSquares[j], formattedDfs[j])
	}
	p.Quote, p.Right = false, true
	p.Print(value.WithDimNames(value.WithDim(value.Of(cells), 2, len(labels)), nil, []string{
		"Sum of Squares", "Deg. of Freedom",
	}, labels))
	c.Printf("\n")
	if df > 0 {
		c.Printf("Residual standard error: %s\n", p.FormatNumber(math.Sqrt(m.deviance()/df)))
	}
	qr := m.readQR()
	aliasedCount := len(qr.Pivot) - qr.Rank
	if aliasedCount > 0 {
		c.Printf("%d out of %d effects not estimable\n", aliasedCount, len(qr.Pivot))
	}
	if len(m.readTerms().Terms) > 0 {
		c.Printf("Estimated effects %s\n", m.describeBalance(c.NonNegative("tol")))
	}
	c.Printf("%s", formatOmittedCount(m.field("na.action"), "%s\n"))
	return c.Invisible(m.object)
}

// describeBalance returns the phrase that states whether the columns of the design are orthogonal.
func (m *model) describeBalance(tolerance float64) string {
	if glm.IsOrthogonal(m.readQR(), tolerance) {
		return "are balanced"
	}
	return "may be unbalanced"
}
