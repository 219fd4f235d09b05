package graphics

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/formula"
	"chordal/eval/value"
)

var formulaBuiltins = []eval.Builtin{
	{
		Name:     "barplot.formula",
		Params:   "formula, data, subset, na.action, horiz = FALSE, xlab = NULL, ylab = NULL, ...",
		Synonyms: "height=formula", Lazy: true, Fn: wrapOptionalDrawing(requireFormula(drawFormulaBarplot)),
		Help:    "Draws a bar plot of y ~ a, or with stacked or grouped bars of y ~ a + b.",
		Example: `barplot(breaks ~ wool + tension, aggregate(breaks ~ wool + tension, warpbreaks, sum))`,
	},
	{
		Name: "boxplot.formula",
		Params: `formula, data = NULL, ..., subset, na.action = NULL, xlab = mklab(y_var = horizontal), ` +
			`ylab = mklab(y_var = !horizontal), add = FALSE, ann = !add, horizontal = FALSE, drop = FALSE, ` +
			`sep = ".", lex.order = FALSE`,
		Synonyms: "x=formula", Lazy: true,
		Fn: wrapOptionalDrawing(requireFormula(func(r *chart.Request) value.Value {
			return r.DrawBoxes(readFormulaGroups(r))
		})),
		Help:    "Draws a box plot of each group in y ~ group, and returns their statistics.",
		Example: `boxplot(breaks ~ tension, warpbreaks)`,
	},
	{
		Name:     "mosaicplot.formula",
		Params:   "formula, data = NULL, ..., main = deparse1(substitute(data)), subset, na.action = stats::na.omit",
		Synonyms: "x=formula", Lazy: true,
		Fn: chart.WrapDrawing(requireFormula(func(r *chart.Request) value.Value {
			return r.DrawMosaic(tabulateFormula(r))
		})),
		Help:    "Draws a mosaic plot of the variables in a formula. data is a table or a data frame.",
		Example: `mosaicplot(~ Sex + Survived, Titanic)`,
	},
	{
		Name: "pairs.formula", Params: "formula, data = NULL, ..., subset, na.action = stats::na.pass",
		Synonyms: "x=formula", Lazy: true,
		Fn: chart.WrapDrawing(requireFormula(func(r *chart.Request) value.Value {
			return drawPairs(r, r.EvaluateFormula(r.Arg("formula")))
		})),
		Help:    "Draws a scatter plot of each pair of the variables in a formula.",
		Example: `pairs(~ Girth + Height + Volume, trees)`,
	},
	{
		Name: "stripchart.formula", Params: "x, data = NULL, dlab = NULL, ..., subset, na.action = NULL",
		Synonyms: "formula=x", Lazy: true,
		Fn: chart.WrapDrawing(requireFormula(func(r *chart.Request) value.Value {
			return drawStripchart(r, readFormulaGroups)
		})),
		Help:    "Draws the values of each group in y ~ group along a line.",
		Example: `stripchart(breaks ~ tension, warpbreaks, method = "stack")`,
	},
	{
		Name: "text.formula", Params: "formula, data = parent.frame(), ..., subset",
		Synonyms: "x=formula", Lazy: true, Fn: chart.WrapDrawing(requireFormula(drawText)),
		Help: "Writes labels at the points y ~ x of the open plot. labels may name a column of data.",
		Example: `plot(cars)
text(dist ~ speed, cars, labels = dist, pos = 3)`,
	},
}

// requireFormula returns a function that validates the argument formula and then calls draw.
func requireFormula(draw func(r *chart.Request) value.Value) func(r *chart.Request) value.Value {
	return func(r *chart.Request) value.Value {
		if !formula.Is(r.Arg("formula")) {
			panic(r.NewArgumentError("formula", "a formula"))
		}
		return draw(r)
	}
}
