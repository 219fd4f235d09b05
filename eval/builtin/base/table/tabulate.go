package table

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/builtin/internal/crosstab"
	"chordal/eval/value"
)

var tabulateBuiltins = []eval.Builtin{
	{
		Name:   "table",
		Params: `..., exclude = NULL, useNA = c("no", "ifany", "always"), dnn = NULL, deparse.level = 1`,
		Fn:     tabulateFactors,
		Help: "Counts the cases at each combination of the levels of some factors, or of the columns of a data " +
			"frame.\n\n" +
			"Cases with a missing value are excluded unless useNA is set.",
		Example: `table(smoker = c("y", "n", "n"), ill = c("y", "y", "n"))`,
	},
}

func tabulateFactors(c *eval.Call) value.Value {
	classifier := crosstab.Classifier{Call: c, UseNA: c.Choice("useNA"), Excluded: c.Strings("exclude")}
	if c.Has("exclude") && !c.Has("useNA") && !slices.Contains(classifier.Excluded, value.NAString) {
		classifier.UseNA = "ifany"
	}
	classifier.KeepNaN = c.Has("exclude") || classifier.UseNA != "no"
	if classifier.UseNA == "always" {
		classifier.Excluded = slices.DeleteFunc(slices.Clone(classifier.Excluded), func(s string) bool {
			return s == value.NAString
		})
	}
	variables := evaluateVariables(c.LazyDots(), c.Int("deparse.level"))
	if c.Has("dnn") && (c.Arg("dnn").Len() == len(variables) || !isSingleList(c.Dots())) {
		dimensionNames := c.Strings("dnn")
		if len(dimensionNames) > len(variables) {
			panic(c.NewArgumentError("dnn", "one name for each dimension"))
		}
		dimensionNames = slices.Concat(dimensionNames, slices.Repeat([]string{value.NAString}, len(variables)))
		for i := range variables {
			variables[i].Name = dimensionNames[i]
		}
	}
	result := crosstab.Tabulate(value.Map(variables, classifier.ToFactor))
	if c.Has("dnn") && !c.HasNonNull("dnn") {
		result = value.With(result, "dimnames", value.WithoutAttributes(result.Attr("dimnames")))
	}
	return result
}

func isSingleList(args []value.Arg) bool {
	return len(args) == 1 && value.Force(args[0].Value).Type() == value.ListType
}

// evaluateVariables evaluates the arguments of table, and names each as deparseLevel specifies.
func evaluateVariables(args []value.Arg, deparseLevel int) []value.Arg {
	variables := value.Map(args, func(arg value.Arg) value.Arg {
		expr := value.ExprOf(arg.Value)
		switch symbol, isSymbol := expr.(*value.Symbol); {
		case arg.Name != "" || deparseLevel < 1:
		case isSymbol:
			arg.Name = symbol.Name
		case deparseLevel > 1:
			arg.Name = value.DeparseFirstLine(expr)
		}
		return value.Named(arg.Name, value.Force(arg.Value))
	})
	if isSingleList(variables) {
		list := variables[0]
		variables = value.Fields(list.Value)
		if value.Names(list.Value) == nil {
			for i := range variables {
				variables[i].Name = list.Name + "." + strconv.Itoa(i+1)
			}
		}
	}
	if len(variables) == 0 {
		panic(value.Errorf("nothing to tabulate"))
	}
	return variables
}
