package strings

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/graphs/base/memory"
)

var sprintfBuiltins = []eval.Builtin{
	{
		Name: "sprintf", Params: "fmt, ...", Fn: sprintf,
		Help: "Formats values elementwise, as C's sprintf does.\n\n" +
			"%d takes an integer, %f, %e and %g any number, and %s any value. %8.3f gives a width and decimals, %2$s " +
			"names the argument, and %% is a per cent sign.",
		Example: `sprintf("%s: p = %.3f", c("AB", "AC"), c(0.0123, 0.5))`,
	},
	{
		Name: "gettextf", Params: "fmt, ..., domain = NULL, trim = TRUE", Inert: "trim",
		Fn: func(c *eval.Call) value.Value {
			c.StringOr("domain", "")
			return sprintf(c)
		},
		Help: "Formats a message, as sprintf does.", Example: `gettextf("%d edges", 3L)`,
	},
	{
		Name: "gettext", Params: "..., domain = NULL, trim = TRUE", Inert: "trim", Fn: func(c *eval.Call) value.Value {
			c.StringOr("domain", "") // nothing is translated
			return value.Of(slices.Concat(readDotsAsStrings(c)...))
		},
		Help: "Returns messages unchanged: there are no translations.", Example: `gettext("done")`,
	},
	{
		Name: "ngettext", Params: "n, msg1, msg2, domain = NULL", Fn: func(c *eval.Call) value.Value {
			c.StringOr("domain", "")
			singular, plural := c.String("msg1"), c.String("msg2")
			if c.Count("n") == 1 {
				return value.Str(singular)
			}
			return value.Str(plural)
		},
		Help: "Selects the singular or the plural of a message.", Example: `ngettext(2, "edge", "edges")`,
	},
}

// An operand is an argument of sprintf, with its conversions to strings and numbers computed on first use.
type operand struct {
	value.Value
	texts   []string
	numbers []float64
	isUsed  bool
}

func (o *operand) getString(c *eval.Call, i int) string {
	if o.texts == nil {
		o.texts = vectorargs.AsStrings(c, o.Value)
	}
	return value.FormatNAString(o.texts[i%len(o.texts)])
}

func (o *operand) getNumber(spec string, i int) float64 {
	if o.numbers == nil {
		t := o.Type()
		if t < value.LogicalType || t > value.DoubleType {
			panic(value.Errorf("invalid format '%s'; use format %%s for %s objects", spec, value.Mode(o.Value)))
		}
		o.numbers = value.AsDoubles(o.Value)
	}
	return o.numbers[i%len(o.numbers)]
}

func sprintf(c *eval.Call) value.Value {
	templates, ok := c.Arg("fmt").(*value.Character)
	if !ok {
		panic(value.Errorf("'fmt' is not a character vector"))
	}
	n, operands := templates.Len(), value.Map(c.DotValues(), func(v value.Value) operand { return operand{Value: v} })
	if n == 0 || slices.ContainsFunc(operands, func(o operand) bool { return o.Len() == 0 }) {
		return value.Strs()
	}
	for _, o := range operands {
		n = max(n, o.Len())
	}
	if n%templates.Len() != 0 || slices.ContainsFunc(operands, func(o operand) bool { return n%o.Len() != 0 }) {
		panic(value.Errorf("arguments cannot be recycled to the same length"))
	}
	results, parsedTemplates := make([]string, n), make([][]directive, templates.Len())
	templateMemo, buffer := c.State[lastTemplate](), make([]byte, 0, 64)
	for i := range results {
		k := i % len(parsedTemplates)
		if parsedTemplates[k] == nil {
			parsedTemplates[k] = templateMemo.parse(value.FormatNAString(templates.V[k]))
		}
		buffer = buffer[:0]
		for j := range parsedTemplates[k] {
			buffer = parsedTemplates[k][j].appendTo(c, buffer, operands, i)
		}
		value.Check(memory.Check(float64(len(buffer))))
		results[i] = string(buffer)
		value.Checkpoint(i)
		c.CheckInterrupt()
	}
	warnOfUnusedArguments(c, operands, templates)
	return value.Of(results)
}

func warnOfUnusedArguments(c *eval.Call, operands []operand, templates *value.Character) {
	unusedCount := 0
	for _, o := range operands {
		unusedCount += int(value.BoolOf(!o.isUsed))
	}
	if unusedCount == 1 {
		c.Warnf("one argument not used by format '%s'", value.FormatNAString(templates.V[0]))
	} else if unusedCount > 1 {
		c.Warnf("%d arguments not used by format '%s'", unusedCount, value.FormatNAString(templates.V[0]))
	}
}

func consumeOperand(operands []operand, position int) *operand {
	if position >= len(operands) {
		panic(value.Errorf("too few arguments"))
	}
	operands[position].isUsed = true
	return &operands[position]
}

func (d *directive) appendTo(c *eval.Call, out []byte, operands []operand, i int) []byte {
	out = append(out, d.literal...)
	if d.spec == "" {
		return out
	}
	conversion := d.Conversion
	if d.starArgument >= 0 {
		size := consumeOperand(operands, d.starArgument).getNumber("*", i)
		switch n := int(min(math.Abs(size), math.MaxInt32)); {
		case math.IsNaN(size):
			panic(value.Errorf("the argument for '*' must not be NA"))
		case d.isStarPrecision:
			conversion.Precision = checkFieldSize(n)
		case size < 0:
			conversion.Width, conversion.Flags = checkFieldSize(n), conversion.Flags+"-"
		default:
			conversion.Width = checkFieldSize(n)
		}
	}
	o := consumeOperand(operands, d.argument)
	if d.Verb == 's' {
		return conversion.AppendString(out, o.getString(c, i))
	}
	switch x := o.getNumber(d.spec, i); {
	case strings.IndexByte("dioxX", d.Verb) < 0 || math.IsNaN(x):
		return conversion.AppendFloat(out, x)
	case x != math.Trunc(x) || math.Abs(x) > 1<<53:
		panic(value.Errorf("invalid format '%s'; use format %%f, %%e, %%g or %%a for numeric objects", d.spec))
	default:
		return conversion.AppendInt(out, int64(x))
	}
}
