package formula

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

// ToValue returns R's terms object.
func (t *Terms) ToValue(c *eval.Call) *value.Call {
	value.CheckLength(float64(len(t.Variables)) * float64(len(t.Terms)))
	return c.RunInterruptible(len(t.Terms)*(stepsPerTerm+len(t.Variables)), t.buildObject)
}

func (t *Terms) buildObject() *value.Call {
	labels := t.Labels()
	object := value.With(t.Formula, "variables", value.NewCall("list", value.PositionalArgs(t.Variables...)...))
	offsets := t.FindCalls("offset")
	if len(offsets) > 0 {
		object = value.With(object, "offset", value.ToOneBased(offsets))
	}
	object = value.With(object, "factors", t.buildFactorsMatrix(labels))
	object = value.With(object, "term.labels", value.Of(labels))
	object = value.With(object, "order", value.Ints(value.Map(t.Terms, func(term Term) int { return len(term) })...))
	if t.Specials != nil {
		object = value.With(object, "specials", value.NewList(value.Map(t.Specials, func(function string) value.Arg {
			positions := t.FindCalls(function)
			if len(positions) > 0 {
				return value.Named(function, value.ToOneBased(positions))
			}
			return value.Named(function, value.Null)
		})...))
	}
	object = value.With(object, "intercept", value.Int(int(value.BoolOf(t.Intercept))))
	object = value.With(object, "response", value.Int(int(value.BoolOf(t.HasResponse))))
	object = value.WithClass(object, "terms", "formula")
	if t.Env != nil {
		object = value.With(object, ".Environment", t.Env)
	}
	if t.predictors != nil {
		object = value.With(object, "predvars", value.NewCall("list", value.PositionalArgs(t.predictors...)...))
	}
	if t.dataClasses != nil {
		object = value.With(object, "dataClasses", t.dataClasses)
	}
	return object
}

func (t *Terms) buildFactorsMatrix(labels []string) value.Value {
	if len(t.Terms) == 0 {
		return value.Ints()
	}
	rowCount := len(t.Variables)
	factors := value.Make[int32](rowCount * len(t.Terms))
	for j, usesContrasts := range t.computeContrastFlags() {
		for i, v := range t.Terms[j] {
			factors.V[j*rowCount+v] = 2
			if usesContrasts[i] {
				factors.V[j*rowCount+v] = 1
			}
		}
	}
	return value.WithDimNames(value.WithDim(factors, rowCount, len(t.Terms)), nil, t.VariableLabels, labels)
}

// AsTerms unpacks f if it is a terms object, and otherwise expands the formula f with `.` denoting columns.
func AsTerms(c *eval.Call, f value.Value, columns []string) *Terms {
	variables, ok := f.Attr("variables").(*value.Call)
	if !ok || !Is(f) {
		return Expand(c, f, ExpandOptions{Columns: columns})
	}
	extractValue := func(arg value.Arg) value.Value { return arg.Value }
	isSet := func(name string) bool { return slices.Equal(value.AsInts(f.Attr(name)), []int{1}) }
	t := &Terms{
		Formula: value.WithoutAttributes(f.(*value.Call)), Env: Env(f, nil),
		Variables: value.Map(variables.Args, extractValue),
		Intercept: isSet("intercept"), HasResponse: isSet("response"), Specials: value.Names(f.Attr("specials")),
	}
	t.VariableLabels = value.Map(t.Variables, formatLabel)
	if predictors, ok := f.Attr("predvars").(*value.Call); ok && len(predictors.Args) == len(t.Variables) {
		t.predictors = value.Map(predictors.Args, extractValue)
	}
	classes := f.Attr("dataClasses")
	if classes != value.Null {
		t.dataClasses = classes
	}
	for column := range slices.Chunk(value.AsInt32s(f.Attr("factors")), max(1, len(t.Variables))) {
		c.CheckInterrupt()
		var term Term
		for v, coding := range column {
			if coding != 0 {
				term = append(term, v)
			}
		}
		t.Terms = append(t.Terms, term)
	}
	return t
}
