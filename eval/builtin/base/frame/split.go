package frame

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

var splitBuiltins = []eval.Builtin{
	{
		Name: "split.data.frame", Params: "x, f, drop = FALSE, ...", Fn: func(c *eval.Call) value.Value {
			groups := splitRows(c, c.Arg("x"))
			return value.WithNames(value.Of(value.Map(groups.V, func(rows value.Value) value.Value {
				c.CheckInterrupt()
				return value.SelectRows(c.Arg("x"), value.ResolveSubscript(rows, 0, nil))
			})), value.Names(groups))
		},
		Help:    "Splits the rows of a data frame by a factor, a list of factors or a formula.",
		Example: `split(data.frame(x = 1:4, g = 1:2), ~g)`,
	},
	{
		Name: "split<-.data.frame", Params: "x, f, drop = FALSE, ..., value", Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			groups := splitRows(c, x)
			for i, part := range value.AsList(c.List("value").Recycle(groups.Len())) {
				x = c.InvokeOn("[<-", x, value.Arg{Value: groups.V[i]}, value.Arg{Value: value.Sequence(1, x.Len())},
					value.Named("value", part))
			}
			return x
		},
		Help: "Replaces each group of rows of a data frame.",
		Example: "d <- sleep\nsplit(d, d$group) <- lapply(split(d, d$group), transform, extra = extra - " +
			"mean(extra))\nhead(d)",
	},
	{
		Name: "by", Params: "data, INDICES, FUN, ..., simplify = TRUE", Generic: eval.S3, Fn: applyByGroup,
		Help:    "Applies a function to the rows of a data frame at each combination of some factors.",
		Example: `d <- as.data.frame(UCBAdmissions); by(d, d["Gender"], function(rows) sum(rows$Freq))`,
	},
	{
		Name: "print.by", Params: `x, ..., vsep = strrep("-", 0.75 * getOption("width"))`, Fn: printBy,
		Help: "Prints the result of by, a group at a time.", Example: `by(warpbreaks$breaks, warpbreaks$wool, mean)`,
	},
}

// evaluateGrouping returns the variables of f, evaluated in data, if f is a formula, and otherwise f.
func evaluateGrouping(c *eval.Call, data, f value.Value) value.Value {
	if !formula.Is(f) {
		return f
	}
	return value.NewList(
		formula.NewFrame(c, formula.FrameSpec{Formula: f, Data: data, NAAction: value.Null}).Columns...)
}

func splitRows(c *eval.Call, x value.Value) *value.List {
	args := append(value.PositionalArgs(evaluateGrouping(c, x, c.Arg("f"))), value.Named("drop", c.Arg("drop")))
	return value.Coerce(c.InvokeOn("split", value.Sequence(1, value.RowCount(x)), append(args, c.Dots()...)...),
		value.ListType).(*value.List)
}

// crossClassify returns the row indexes in each cell of the cross-classification by factors, and its domain.
func crossClassify(c *eval.Call, factors []value.Arg, rowCount int) ([][]int, table.Domain) {
	cases, domain := convert.AsCases(value.Map(factors, func(f value.Arg) value.Arg {
		return value.Named(f.Name, c.Invoke("as.factor", f.Value))
	}))
	if cases.Rows != rowCount || len(factors) == 0 {
		panic(value.Errorf("arguments must have same length"))
	}
	t, cells := value.Must(table.New(value.Range(len(domain)), cases.Dims)), make([]int, rowCount)
	cases.Locate(t, 0, cells)
	return indices.ByGroup(cells, 0, len(t.Cells)), domain
}

func applyByGroup(c *eval.Call) value.Value {
	data, fn, extraArgs := c.Arg("data"), c.Func("FUN"), c.Dots()
	if value.IsMatrix(data) {
		data = dataframe.ToFrame(c, data)
	}
	grouping := evaluateGrouping(c, data, c.Arg("INDICES"))
	factors := []value.Arg{value.Named(deparseLabel(c.Expr("INDICES")), grouping)}
	if grouping.Type() == value.ListType {
		factors = value.Fields(grouping)
	}
	cells, domain := crossClassify(c, factors, value.RowCount(data))
	results, canSimplify := value.Make[value.Value](len(cells)).V, c.Bool("simplify")
	for i, rows := range cells {
		c.CheckInterrupt()
		if len(rows) > 0 {
			results[i] = c.Apply(fn, append(value.PositionalArgs(value.SelectRows(data, rows)), extraArgs...)...)
			canSimplify = canSimplify && results[i].Len() == 1 && value.IsAtomic(results[i])
		}
	}
	result := value.Vector(value.Of(results))
	if canSimplify {
		result.Put(dataframe.FindIndexes(results, value.Value(value.Null)), value.ListOf(value.Scalar(value.NABool)))
		result = value.Concat(results...)
	}
	call := c.MatchedCall()
	call.Fn = value.Sym("by.default")
	if value.IsFrame(data) {
		call.Fn = value.Sym("by.data.frame")
	}
	return value.WithClass(value.With(convert.WithDomain(result, domain), "call", call), "by")
}

func printBy(c *eval.Call) value.Value {
	x := value.AsVector(c.Object("x", "by"))
	domain := convert.DomainOf(x)
	titles := slices.Concat(value.DimTitles(x), make([]string, len(domain)))
	for i := range x.Len() {
		if i > 0 {
			c.Printf("%s\n", strings.Join(c.Strings("vsep"), ""))
		}
		remainder := i
		for d, variable := range domain {
			c.Printf("%s: %s\n", titles[d], value.FormatNAString(variable.Levels[remainder%len(variable.Levels)]))
			remainder /= len(variable.Levels)
		}
		c.InvokeOn("print", x.At(i), c.Dots()...)
	}
	return c.Invisible(x)
}
