package formula

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/value"
)

// makePredictionCall adds to expr, if it calls poly or scale, the parameters estimated for column, so that a
// prediction applies the same transformation to new data.
func makePredictionCall(expr, column value.Value) value.Value {
	call, ok := expr.(*value.Call)
	if !ok {
		return expr
	}
	var fittedArgs []value.Arg
	switch value.Deparse(call.Fn) {
	case "poly", "stats::poly":
		fittedArgs = []value.Arg{value.Named("coefs", column.Attr("coefs"))}
	case "scale", "base::scale":
		fittedArgs = []value.Arg{
			value.Named("center", column.Attr("scaled:center")), value.Named("scale", column.Attr("scaled:scale")),
		}
		params := []value.Arg{
			value.Named("x", value.EmptyArg), value.Named("center", value.EmptyArg),
			value.Named("scale", value.EmptyArg),
		}
		call = &value.Call{Fn: call.Fn, Args: eval.MatchArgs(params, call.Args, true)}
		call.Args[0].Name = ""
	}
	for _, arg := range fittedArgs {
		if arg.Value != value.Null {
			otherArgs := slices.DeleteFunc(slices.Clone(call.Args), func(a value.Arg) bool {
				return a.Name == arg.Name
			})
			call = &value.Call{Fn: call.Fn, Args: append(otherArgs, arg)}
		}
	}
	return call
}

func classifyVariable(column value.Arg) string {
	switch v := column.Value; {
	case v.Type() == value.LogicalType:
		return "logical"
	case value.Inherits(v, "ordered"):
		return "ordered"
	case value.IsFactor(v):
		return "factor"
	case v.Type() == value.CharacterType:
		return "character"
	case !value.IsNumeric(v):
		return "other"
	case value.IsMatrix(v):
		return "nmatrix." + strconv.Itoa(value.Dim(v)[1])
	}
	return "numeric"
}

// CheckClasses raises an error if the class of a variable differs from its class in the data that the model
// was fitted to.
func (f *Frame) CheckClasses() {
	isFactor := func(class string) bool { return class == "factor" || class == "ordered" || class == "character" }
	names, classes := value.Names(f.Terms.dataClasses), value.AsStrings(f.Terms.dataClasses)
	for _, column := range f.Columns {
		i, newClass := slices.Index(names, column.Name), classifyVariable(column)
		if i >= 0 && classes[i] != newClass && (!isFactor(newClass) || !isFactor(classes[i])) {
			panic(value.Errorf(`variable '%s' was fitted with type "%s" but type "%s" was supplied`, column.Name,
				classes[i], newClass))
		}
	}
}
