package convert

import "chordal/eval/value"

// An HTest is the result of a hypothesis test, which R represents as a list of class "htest". Unset optional
// fields are omitted from the list.
type HTest struct {
	Statistic, Parameter value.Value // named numbers, as from NamedNumber
	PValue               float64
	Interval             value.Value // as from NewConfidenceInterval
	Estimate, NullValue  value.Value
	StandardError        value.Value
	Alternative          string // "two.sided", "less", "greater", or a sentence
	Method, DataName     string
	ExtraFields          []value.Arg // such as observed and expected
}

// ToValue returns the R list.
func (t HTest) ToValue() *value.List {
	var fields []value.Arg
	addField := func(name string, v value.Value) {
		if v != nil {
			fields = append(fields, value.Named(name, v))
		}
	}
	addField("statistic", t.Statistic)
	addField("parameter", t.Parameter)
	addField("p.value", value.Num(t.PValue))
	addField("conf.int", t.Interval)
	addField("estimate", t.Estimate)
	addField("null.value", t.NullValue)
	addField("stderr", t.StandardError)
	if t.Alternative != "" {
		addField("alternative", value.Str(t.Alternative))
	}
	addField("method", value.Str(t.Method))
	addField("data.name", value.Str(t.DataName))
	return value.WithClass(value.NewList(append(fields, t.ExtraFields...)...), "htest")
}

// NewConfidenceInterval returns c(lower, upper) with level as its conf.level attribute.
func NewConfidenceInterval(lower, upper, level float64) *value.Double {
	return value.With(value.Of([]float64{lower, upper}), "conf.level", value.Num(level))
}
