package frame

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/crosstab"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/table"
)

var xtabBuiltins = []eval.Builtin{{
	Name: "xtabs", Lazy: true, Fn: tabulateByFormula,
	Params: "formula = ~., data = parent.frame(), subset, sparse = FALSE, na.action, na.rm = FALSE, addNA = FALSE, " +
		"exclude = NULL, drop.unused.levels = FALSE",
	Unsupported: "sparse",
	Help: "Creates a contingency table of the factors on the right of a formula.\n\n" +
		"The left side, if there is one, holds each row's count. The data may be a data frame or another table.",
	Example: `xtabs(Freq ~ Hair + Eye, as.data.frame(HairEyeColor))`,
}}

func tabulateByFormula(c *eval.Call) value.Value {
	spec := formula.ReadFrameSpec(c, value.Null)
	f := c.Arg("formula")
	if value.IsFrame(f) && !c.Has("data") {
		spec.Data, f = f, c.Invoke("formula", f)
	}
	if c.HasNonNull("data") && value.IsMatrix(c.Arg("data")) {
		spec.Data = c.Invoke("as.data.frame", c.Arg("data"))
	}
	spec.Formula = formula.From(c, f, c.Env())
	if spec.NAAction == nil {
		spec.NAAction = value.Null
	}
	frame := formula.NewFrame(c, spec)
	if slices.ContainsFunc(frame.Terms.Terms, func(term formula.Term) bool { return len(term) > 1 }) {
		panic(value.Errorf("interactions are not allowed"))
	}
	classifier := crosstab.Classifier{
		Call: c, UseNA: "no", Excluded: c.Strings("exclude"), KeepNaN: c.Has("exclude") || c.Bool("addNA"),
	}
	if c.Bool("addNA") || c.Has("exclude") && !slices.Contains(classifier.Excluded, value.NAString) {
		classifier.UseNA = "ifany"
	}
	var factors []value.Arg
	for _, term := range frame.Terms.Terms {
		factor := classifier.ToFactor(frame.Columns[term[0]])
		if c.Bool("drop.unused.levels") {
			f := factor.Value.(*value.Integer)
			factor.Value = value.SelectLevels(f, value.FindUsedLevels(f))
		}
		factors = append(factors, factor)
	}
	if len(factors) == 0 {
		panic(value.Errorf("the formula has no factors to tabulate"))
	}
	var result value.Vector
	if frame.Terms.HasResponse {
		result = sumByCell(factors, frame.Response(), c.Bool("na.rm"))
	} else {
		result = crosstab.Tabulate(factors)
	}
	return value.With(value.WithClass(result, "xtabs", "table"), "call", c.MatchedCall())
}

// sumByCell sums counts within each cell of the cross-classification by factors. A matrix of counts adds a
// dimension.
func sumByCell(factors []value.Arg, counts value.Value, dropNA bool) value.Vector {
	if !value.IsNumeric(counts) {
		panic(value.Errorf("the left side of the formula must be numeric, not %s", eval.Describe(counts)))
	}
	cases, domain := convert.AsCases(factors)
	var sums []float64
	for _, column := range value.FlattenColumns(counts) {
		cases.Weights = value.AsDoubles(column)
		if dropNA {
			cases.Weights = slices.Clone(cases.Weights)
			for i := range cases.Weights {
				if column.IsNA(i) {
					cases.Weights[i] = 0
				}
			}
		}
		sums = append(sums, value.Must(cases.Tabulate(value.Range(len(domain)))).Cells...)
	}
	if value.IsMatrix(counts) && value.Dim(counts)[1] > 1 {
		domain = append(domain, table.Variable{Levels: convert.DomainOf(counts)[1].Levels})
	}
	return crosstab.AsTable(crosstab.CoerceSums(sums, counts), domain)
}
