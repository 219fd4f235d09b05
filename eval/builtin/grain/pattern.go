package grain

import (
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/stats/special"
)

var patternBuiltins = []eval.Builtin{{
	Name: "repeatPattern", Aliases: []string{"repeat_pattern"}, Params: "plist, instances, unlist = TRUE, data = NULL",
	Fn: repeatPattern,
	Help: "Copies tables for each time step of a dynamic network.\n\n" +
		"In each name, a subscript such as [i] or [i - 1] is replaced by its value at each of the instances. It may " +
		"also use the columns of data, at row i.",
	Example: `repeatPattern(list(cptable(~x[i] | x[i - 1], c("on", "off"), c(9, 1, 1, 9))), 1:2)`,
}}

func repeatPattern(c *eval.Call) value.Value {
	instances, copies := c.Vector("instances"), []value.Value(nil)
	if instances.Type() == value.LogicalType || value.IsFactor(instances) {
		panic(c.NewArgumentError("instances", "numbers or strings"))
	}
	if instances.Len() == 0 {
		return value.Null
	}
	for index := range instances.Len() {
		c.CheckInterrupt()
		env := value.NewEnv(c.Env())
		env.Set("i", instances.At(index))
		env.Set("data", c.Arg("data"))
		for _, field := range value.Fields(c.List("data")) {
			env.Set(field.Name, value.Subset(field.Value, []value.Value{instances.At(index)}, true))
		}
		copies = append(copies,
			value.Of(value.Map(network.FlattenLists([]value.Value{c.Arg("plist")}), func(cpt value.Value) value.Value {
				names, _ := readFamily(cpt)
				names = value.Map(names, func(name string) string { return substituteSubscript(c, name, env) })
				if value.Inherits(cpt, "cptable_class") {
					return value.With(cpt, "vpa", value.Of(names))
				}
				return value.With(cpt, "dimnames", value.WithNames(cpt.Attr("dimnames"), names))
			})))
	}
	if c.Bool("unlist") {
		return value.Of(network.FlattenLists(copies))
	}
	return value.Of(copies)
}

// substituteSubscript replaces the subscript in name with its value in env: x[i - 1] becomes x4 if i is 5.
func substituteSubscript(c *eval.Call, name string, env *value.Env) string {
	start, end := strings.Index(name, "["), strings.LastIndex(name, "]")
	if start < 0 || end < start {
		return name
	}
	code, err := value.Parse(name, name[start+1:end])
	if err == nil && len(code) == 1 {
		subscript := c.Eval(code[0], env)
		if x, ok := subscript.(*value.Double); ok && x.Len() == 1 && special.IsFinite(x.V[0]) {
			// fixed notation, so that 100000 is not formatted as 1e+05
			subscript = value.Str(strconv.FormatFloat(x.V[0], 'f', -1, 64))
		}
		labels := value.Labels(subscript)
		if len(labels) == 1 {
			return name[:start] + value.FormatNAString(labels[0]) + name[end+1:]
		}
	}
	panic(value.Errorf("the subscript in '%s' must give one value", name))
}
