package lm

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/format"
	"chordal/eval/value"
	"chordal/stats/glm"
)

const (
	digitsParam      = `x, digits = max(3L, getOption("digits") - 3L), `
	signifStarsParam = `signif.stars = getOption("show.signif.stars"), `
	// tableStyleParams are the parameters of printCoefmat that R's methods forward in `...`.
	tableStyleParams = "..., signif.legend = signif.stars, dig.tst = NULL, eps.Pvalue = NULL, na.print = NULL"
	starsParams      = signifStarsParam + tableStyleParams
	summaryParams    = digitsParam + "symbolic.cor = isTRUE(x$symbolic.cor), " + signifStarsParam
)

var printBuiltins = []eval.Builtin{
	{
		Name: "print.lm", Params: digitsParam + "...", Fn: printLinear,
		Help: "Prints a linear model's call and coefficients.", Example: `lm(dist ~ speed, cars)`,
	},
	{
		Name: "print.glm", Params: digitsParam + "...", Fn: printGLM,
		Help:    "Prints a glm's call, coefficients and deviances.",
		Example: `glm(breaks ~ wool + tension, poisson, warpbreaks)`,
	},
	{
		Name: "print.summary.lm", Params: summaryParams + tableStyleParams, Fn: printLinearSummary,
		Help: "Prints the summary of a linear model.", Example: `print(summary(lm(dist ~ speed, cars)), digits = 3)`,
	},
	{
		Name: "print.summary.glm", Params: summaryParams + "show.residuals = FALSE, " + tableStyleParams,
		Fn: printGLMSummary, Help: "Prints the summary of a glm.",
		Example: `print(summary(glm(breaks ~ wool + tension, poisson, warpbreaks)), digits = 3)`,
	},
}

func deparseCall(call value.Value) string { return strings.Join(value.DeparseLines(call), "\n") }

// newPrinter returns a Printer that uses the argument digits and does not quote strings.
func newPrinter(c *eval.Call) format.Printer {
	p := c.Printer()
	p.Digits, p.Quote = c.Int("digits"), false
	if p.Digits < 1 || p.Digits > value.MaxDigits {
		panic(c.NewArgumentError("digits", "from 1 to 22"))
	}
	return p
}

func printCoefficients(p format.Printer, coefficients value.Value) {
	p.Gap = 2
	p.Print(value.WithShapeOf(value.Of(p.FormatNumbers(value.AsDoubles(coefficients))), coefficients))
}

func printLinear(c *eval.Call) value.Value {
	m := readModel(c, "x")
	c.Printf("\nCall:\n%s\n\n", deparseCall(m.field("call")))
	coefficients := c.Invoke("coef", m.object)
	if coefficients.Len() == 0 {
		c.Printf("No coefficients\n\n")
	} else {
		c.Printf("Coefficients:\n")
		printCoefficients(newPrinter(c), coefficients)
		c.Printf("\n")
	}
	return c.Invisible(m.object)
}

func printGLM(c *eval.Call) value.Value {
	m, p := readModel(c, "x"), newPrinter(c)
	c.Printf("\nCall:  %s\n\n", deparseCall(m.field("call")))
	if m.field("coefficients").Len() == 0 {
		c.Printf("No coefficients\n\n")
	} else {
		c.Printf("Coefficients:\n")
		printCoefficients(p, m.field("coefficients"))
	}
	formatField := func(name string) string {
		return c.Format().FormatNumber(value.Signif(m.readNumber(name), p.Digits))
	}
	c.Printf("\nDegrees of Freedom: %s Total (i.e. Null);  %s Residual\n%s", joinWithSpaces(m.field("df.null")),
		joinWithSpaces(m.field("df.residual")), formatOmittedCount(m.field("na.action"), "  (%s)\n"))
	c.Printf("Null Deviance:\t    %s \nResidual Deviance: %s \tAIC: %s\n", formatField("null.deviance"),
		formatField("deviance"), formatField("aic"))
	return c.Invisible(m.object)
}

// summarizeResiduals returns the quartiles of residuals, or residuals itself if df is at most 5.
func summarizeResiduals(c *eval.Call, residuals value.Value, df float64) value.Value {
	if df > 5 {
		quartiles := c.InvokeWith("quantile", value.Arg{Value: residuals}, value.Named("na.rm", value.Lgl(true)))
		roundedQuartiles := format.ZapSmall(value.AsDoubles(quartiles), newPrinter(c).Digits+1)
		return value.WithNames(value.Of(roundedQuartiles), []string{"Min", "1Q", "Median", "3Q", "Max"})
	}
	return residuals
}

// applyTableStyle applies the arguments in starsParams to table.
func applyTableStyle(c *eval.Call, table *format.CoefTable) {
	c.RejectArguments("cs.ind", "tst.ind", "zap.ind", "P.values", "has.Pvalue")
	table.ShowStars, table.ShowLegend = c.Bool("signif.stars"), c.Bool("signif.legend")
	if c.HasNonNull("dig.tst") {
		table.TestDigits = min(c.Count("dig.tst"), value.MaxDigits)
	}
	if c.HasNonNull("eps.Pvalue") {
		table.Eps = c.Float("eps.Pvalue")
	}
	if c.HasNonNull("na.print") {
		table.NAPrint = c.String("na.print")
	}
}

func printCoefficientTable(m *model) {
	c, aliased, table := m.c, m.field("aliased"), m.field("coefficients")
	switch aliasedCount := aliased.Len() - value.RowCount(table); {
	case aliased.Len() == 0:
		c.Printf("No Coefficients\n")
		return
	case aliasedCount > 0:
		c.Printf("Coefficients: (%d not defined because of singularities)\n", aliasedCount)
		rows := value.Match(value.Of(value.Names(aliased)), value.Of(convert.RowLabels(table)))
		cells := value.AsVector(table).Take(value.ComputeCellPositions(value.Dim(table), [][]int{rows, value.Range(4)}))
		table = newMatrix(value.AsDoubles(cells), len(rows), 4, value.Names(aliased), value.DimLabels(table, 1))
	default:
		c.Printf("Coefficients:\n")
	}
	coefTable := format.NewCoefTable(table, newPrinter(c).Digits)
	applyTableStyle(c, &coefTable)
	c.Printer().PrintCoefTable(coefTable)
}

func printCorrelations(m *model) {
	c, correlation := m.c, m.field("correlation")
	n := value.RowCount(correlation)
	if n < 2 {
		return
	}
	c.Printf("\nCorrelation of Coefficients:\n")
	if c.Bool("symbolic.cor") {
		c.Print(c.InvokeWith("symnum", value.Arg{Value: correlation}, value.Named("abbr.colnames", value.Null)))
		return
	}
	p, names := newPrinter(c), value.DimLabels(correlation, 0)
	cells := format.Style{Options: p.Options, NSmall: 2}.FormatVector(
		value.Of(value.Map(value.AsDoubles(correlation), func(r float64) float64 { return value.Round(r, 2) })))
	var lowerTriangle []string
	for j := range n - 1 {
		lowerTriangle = append(append(lowerTriangle, make([]string, j)...), cells[j*n+j+1:(j+1)*n]...)
	}
	p.Print(value.WithDimNames(value.WithDim(value.Of(lowerTriangle), n-1, n-1), nil, names[1:], names[:n-1]))
}

func printLinearSummary(c *eval.Call) value.Value {
	m, digits := readModel(c, "x"), newPrinter(c).Digits
	df := m.readSizedNumbers("df", 3)
	c.Printf("\nCall:\n%s\n\n", deparseCall(m.field("call")))
	if len(slices.Compact(slices.Clone(m.readNumbers("weights")))) > 1 {
		c.Printf("Weighted ")
	}
	c.Printf("Residuals:\n")
	if df[1] > 0 {
		newPrinter(c).Print(summarizeResiduals(c, m.field("residuals"), df[1]))
	} else {
		c.Printf("ALL %.0f residuals are 0: no residual degrees of freedom!\n", df[0])
	}
	c.Printf("\n")
	printCoefficientTable(m)
	c.Printf("\nResidual standard error: %s on %.0f degrees of freedom\n%s",
		c.Format().FormatNumber(value.Signif(m.readNumber("sigma"), digits)), df[1],
		formatOmittedCount(m.field("na.action"), "  (%s)\n"))
	if m.field("fstatistic") != value.Null {
		f := m.readSizedNumbers("fstatistic", 3)
		formatStatistic := func(x float64) []byte {
			return format.Conversion{Width: digits + 1, Precision: digits, Verb: 'g'}.AppendFloat(nil, x)
		}
		pValue := c.Format().WithDigits(digits).FormatPValues([]float64{glm.FPValue(f[0], f[1], f[2])},
			format.Epsilon)[0]
		c.Printf("Multiple R-squared:  %s,\tAdjusted R-squared:  %s \n", formatStatistic(m.readNumber("r.squared")),
			formatStatistic(m.readNumber("adj.r.squared")))
		c.Printf("F-statistic: %s on %.0f and %.0f DF,  p-value: %s\n", formatStatistic(f[0]), f[1], f[2], pValue)
	}
	printCorrelations(m)
	c.Printf("\n")
	return c.Invisible(m.object)
}

func printGLMSummary(c *eval.Call) value.Value {
	m, p := readModel(c, "x"), newPrinter(c)
	c.Printf("\nCall:\n%s\n\n", deparseCall(m.field("call")))
	if c.Bool("show.residuals") {
		c.Printf("Deviance Residuals: \n")
		residuals := summarizeResiduals(c, m.field("deviance.resid"), m.readNumber("df.residual"))
		printCoefficients(p, value.WithShapeOf(value.Of(format.ZapSmall(value.AsDoubles(residuals), p.Digits+1)),
			residuals))
		c.Printf("\n")
	}
	printCoefficientTable(m)
	c.Printf("\n(Dispersion parameter for %s family taken to be %s)\n\n", readFamilyName(m.field("family")),
		c.Format().FormatNumber(m.readNumber("dispersion")))
	deviances := p.WithDigits(max(5, p.Digits+1)).FormatNumbers([]float64{
		m.readNumber("null.deviance"), m.readNumber("deviance"),
	})
	dfs := format.AlignAllRight([]string{joinWithSpaces(m.field("df.null")), joinWithSpaces(m.field("df.residual"))})
	for i, label := range []string{"    Null", "Residual"} {
		c.Printf("%s deviance: %s  on %s  degrees of freedom\n", label, deviances[i], dfs[i])
	}
	c.Printf("%sAIC: %s\n\n", formatOmittedCount(m.field("na.action"), "  (%s)\n"),
		p.WithDigits(max(4, p.Digits+1)).FormatNumber(m.readNumber("aic")))
	c.Printf("Number of Fisher Scoring iterations: %s\n", joinWithSpaces(m.field("iter")))
	printCorrelations(m)
	c.Printf("\n")
	return c.Invisible(m.object)
}
