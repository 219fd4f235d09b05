package htest

import (
	"math"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var printBuiltins = []eval.Builtin{{
	Name: "print.htest", Params: `x, digits = getOption("digits"), prefix = "\t", ...`, Fn: printTest,
	Help:    "Prints the result of a hypothesis test.",
	Example: `chisq.test(HairEyeColor[, , "Male"] + HairEyeColor[, , "Female"])`,
}}

func printTest(c *eval.Call) value.Value {
	test, digits := c.List("x"), c.Int("digits")
	printWrapped := func(text value.Value, prefix string) {
		lines := c.InvokeWith("strwrap", value.Arg{Value: text}, value.Named("prefix", value.Str(prefix)))
		c.Printf("%s\n", strings.Join(value.AsStrings(lines), "\n"))
	}
	printComponent := func(component value.Value) {
		c.InvokeWith("print", append([]value.Arg{{Value: component}, value.Named("digits", value.Int(digits))},
			c.Dots()...)...)
	}
	c.Printf("\n")
	printWrapped(value.Field(test, "method"), c.String("prefix"))
	c.Printf("\ndata:  %s\n", strings.Join(value.AsStrings(value.Field(test, "data.name")), ""))
	printWrapped(value.Str(strings.Join(formatStatistics(c, test, digits), ", ")), "")
	alternative := value.AsStrings(value.Field(test, "alternative"))
	if len(alternative) > 0 {
		nullValue := value.Field(test, "null.value")
		c.Printf("alternative hypothesis: %s\n", describeAlternative(c, alternative[0], nullValue))
		if nullValue.Len() > 1 {
			c.Printf("null values:\n")
			printComponent(nullValue)
		}
	}
	interval := value.Field(test, "conf.int")
	if interval.Len() >= 2 {
		options := c.Format()
		level := value.Map(value.AsDoubles(interval.Attr("conf.level")), func(level float64) string {
			return options.FormatNumber(100 * level)
		})
		options.Digits = digits
		c.Printf("%s percent confidence interval:\n %s\n", strings.Join(level, ""),
			strings.Join(options.FormatNumbers(value.AsDoubles(interval)[:2]), " "))
	}
	estimate := value.Field(test, "estimate")
	if estimate != value.Null {
		c.Printf("sample estimates:\n")
		printComponent(estimate)
	}
	c.Printf("\n")
	return c.Invisible(test)
}

// formatStatistics returns the statistic, the parameters and the p-value of test, each formatted with its name.
func formatStatistics(c *eval.Call, test value.Value, digits int) (parts []string) {
	formatWith := func(functionName string, x value.Value, digits int) []string {
		return value.AsStrings(
			c.InvokeWith(functionName, value.Arg{Value: x}, value.Named("digits", value.Int(max(1, digits)))))
	}
	for _, name := range []string{"statistic", "parameter"} {
		for _, field := range value.Fields(value.Field(test, name)) {
			parts = append(parts, field.Name+" = "+strings.Join(formatWith("format", field.Value, digits-2), " "))
		}
	}
	for _, p := range value.AsDoubles(value.Field(test, "p.value")) {
		text := "NA"
		if !math.IsNaN(p) {
			text = formatWith("format.pval", value.Num(p), digits-3)[0]
		}
		if !strings.HasPrefix(text, "<") {
			text = "= " + text
		}
		parts = append(parts, "p-value "+text)
	}
	return parts
}

func describeAlternative(c *eval.Call, alternative string, nullValue value.Value) string {
	if nullValue.Len() != 1 {
		return alternative
	}
	relation := "not equal to"
	if alternative == "less" || alternative == "greater" {
		relation = alternative + " than"
	}
	formattedValue := value.AsStrings(nullValue)[0]
	if nullValue.Type() == value.DoubleType {
		formattedValue = c.Format().FormatNumber(value.AsDoubles(nullValue)[0])
	}
	return "true " + value.NamesOrBlank(nullValue)[0] + " is " + relation + " " + formattedValue
}
