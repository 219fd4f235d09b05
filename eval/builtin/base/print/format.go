package print

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

var formatBuiltins = []eval.Builtin{
	{
		Name: "format", Generic: eval.S3, Fn: formatDefault,
		Params: `x, trim = FALSE, digits = NULL, nsmall = 0L, justify = c("left", "right", "centre", "none"), ` +
			`width = NULL, ` +
			`na.encode = TRUE, scientific = NA, ` + markParams + `, zero.print = NULL, drop0trailing = FALSE, ...`,
		Help: "Formats values as strings of one width, with numbers in a common notation.\n\n" +
			"digits is the number of significant digits that the smallest number needs, and nsmall the minimum " +
			"number of decimals.",
		Example: `format(c(1234.5, 2), nsmall = 2, big.mark = ",")`,
	},
	{
		Name: "format.factor", Params: "x, ...", Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			if !value.IsAtomic(x) && x != value.Null {
				panic(c.NewArgumentError("x", "a factor"))
			}
			labels := value.WithShapeOf(value.Of(value.Labels(x)), x)
			return c.InvokeOn("format", labels, c.LazyDots()...)
		},
		Help: "Formats a factor's labels as strings of one width.", Example: `format(factor(c("no", "yes")))`,
	},
	{
		Name: "toString", Params: `x, width = NULL, ..., collapse = ", "`, ForwardsDots: true, Generic: eval.S3,
		Fn:      toString,
		Help:    "Joins the elements of a vector with commas, truncating the result to width if that is given.",
		Example: `toString(1:5)`,
	},
}

func readStyleArgs(c *eval.Call) format.Style {
	s := format.Style{
		Options: c.Format(), Marks: readMarkArgs(c), Trim: c.Bool("trim"), Justify: readJustifyArg(c),
		KeepNA: !c.Bool("na.encode"),
	}
	s.Digits = formatargs.ReadDigitsArg(c, s.Digits)
	s.NSmall = formatargs.ReadBoundedArg(c, "nsmall", 0, formatargs.MaxDecimals)
	if c.HasNonNull("width") {
		s.MinWidth = formatargs.ReadBoundedArg(c, "width", -format.MaxFieldWidth, format.MaxFieldWidth)
	}
	s.Scipen = readScipenArg(c, s.Scipen)
	return s
}

func formatDefault(c *eval.Call) value.Value {
	switch x := c.Arg("x").(type) {
	case *value.Env:
		return value.Str(format.EnvLabel(x))
	case *value.List:
		if x.Type() == value.ExpressionType {
			return value.Of(value.DeparseLines(x))
		}
		value.CheckNesting(x)
		return value.WithShapeOf(value.Of(formatList(c, x)), x)
	case value.Vector:
		if x == value.Null {
			return value.Str("NULL")
		}
		texts := value.Of(formatVector(c, readStyleArgs(c), x))
		if x.Type() == value.CharacterType || value.IsPlain(x) {
			return value.With(value.WithAttrsOf(texts, x), "class", value.Null)
		}
		return value.WithShapeOf(texts, x)
	default:
		return value.Of(value.DeparseLines(value.WithoutAttributes(x)))
	}
}

func formatVector(c *eval.Call, style format.Style, x value.Vector) []string {
	return c.RunInterruptible(x.Len()*eval.FormatStepsPerElement, func() []string { return style.FormatVector(x) })
}

// formatList formats each element of x as one comma-separated string.
func formatList(c *eval.Call, x *value.List) []string {
	style := readStyleArgs(c)
	elementStyle := style
	elementStyle.Trim = style.Trim || !c.Has("trim")
	return value.Map(x.V, func(element value.Value) string {
		c.CheckInterrupt()
		switch {
		case element == value.Null:
			return "NULL"
		case value.IsLanguage(element) || value.IsFunction(element):
			return value.Deparse(value.WithoutAttributes(element))
		case element.Type() == value.EnvironmentType:
			return "<environment>"
		case value.IsObject(element) && value.IsAtomic(element) && !value.IsFactor(element):
			return strings.Join(value.AsStrings(c.Invoke("format", element)), ", ")
		}
		leaves := value.AsVector(value.Unlist(element, true, false))
		if list, ok := leaves.(*value.List); ok {
			return strings.Join(formatList(c, list), ", ")
		}
		return strings.Join(value.Map(formatVector(c, elementStyle, leaves), value.FormatNAString), ", ")
	})
}

func toString(c *eval.Call) value.Value {
	text := value.AsStrings(
		c.InvokeWith("paste", value.Arg{Value: c.Arg("x")},
			value.Named("collapse", value.Str(c.String("collapse")))))[0]
	if c.HasNonNull("width") && c.Count("width") > 0 && format.Width(text) > c.Int("width") {
		text = format.Truncate(text, max(6, c.Int("width"))-len("....")) + "...."
	}
	return value.Str(text)
}

const markParams = `big.mark = "", big.interval = 3L, small.mark = "", small.interval = 5L, ` +
	`decimal.mark = getOption("OutDec")`

func readMarkArgs(c *eval.Call) (m format.Marks) {
	m.Big, m.Small, m.DropTrailingZeros = c.String("big.mark"), c.String("small.mark"), c.Bool("drop0trailing")
	if m.Big != "" || m.Small != "" {
		m.BigInterval, m.SmallInterval = c.Int("big.interval"), c.Int("small.interval")
	}
	m.Decimal = c.Format().DecimalMark
	if c.Has("decimal.mark") {
		m.Decimal = c.String("decimal.mark")
	}
	switch zero := c.Arg("zero.print"); {
	case zero == value.Null:
	case zero.Type() != value.LogicalType:
		m.Zero = new(c.String("zero.print"))
	case c.Bool("zero.print"):
		m.Zero = new("0")
	default:
		m.Zero = new(" ")
	}
	return m
}

func readJustifyArg(c *eval.Call) format.Justify {
	return format.Justify(slices.Index([]string{"left", "right", "centre", "none"}, c.Choice("justify")))
}
