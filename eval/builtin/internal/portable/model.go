package portable

import (
	"maps"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// RestrictedAttribute marks the data of a saved model from which unused columns were removed.
const RestrictedAttribute = "chordal.restricted"

var modelClasses = strings.Fields(`lm summary.lm summary.glm loglm summary.loglm iModel prcomp princomp factanal`)

func isModel(v value.Value) bool {
	return slices.ContainsFunc(value.StringAttr(v, "class"), func(class string) bool {
		return slices.Contains(modelClasses, class)
	})
}

// A restriction copies the parts of one model, and omits the data and the local variables that it does not name.
type restriction struct {
	in           *eval.Interp
	columnNames  map[string]bool // every name in the model's formulas and call
	wholeNames   map[string]bool // the variables that are used other than as data or before $
	environments map[*value.Env]*value.Env
}

// restrictToOwnVariables returns model without the other columns of its data, and with copies of its formulas'
// local environments that hold only the variables that the formulas and the call name.
func restrictToOwnVariables(in *eval.Interp, model value.Value) value.Value {
	r := restriction{in, map[string]bool{}, map[string]bool{}, map[*value.Env]*value.Env{}}
	code := []value.Value{value.Field(model, "terms"), value.Field(model, "formula")}
	var data value.Value = value.Null
	call, hasCall := value.Field(model, "call").(*value.Call)
	if hasCall {
		data = value.Field(call.AsList(), "data")
		code = append(code, value.AsList(value.WithField(call.AsList(), "data", value.Null))...)
	}
	var names []string
	for _, expr := range code {
		names = r.collectNames(expr, names)
	}
	if symbol, ok := data.(*value.Symbol); ok {
		names = append(names, symbol.Name)
	}
	if value.Inherits(model, "iModel") {
		for _, name := range append([]string{"Freq"}, value.AsStrings(value.Field(model, "varNames"))...) {
			r.columnNames[name] = true
		}
	} else if value.Inherits(model, "loglm") {
		r.columnNames["Freq"] = true
	}
	return value.WithAttrsOf(value.Of(value.Map(value.Fields(model), func(field value.Arg) value.Value {
		switch {
		case field.Name == "call" && hasCall:
			return r.restrictCall(call, model, names)
		case field.Name == "data":
			return r.restrictData(field.Value, names)
		case value.IsFrame(field.Value):
			return value.With(field.Value, "terms", r.restrictValue(field.Value.Attr("terms"), names))
		case field.Name == "family" && field.Value.Type() == value.ListType:
			return r.restrictElements(field.Value)
		}
		return r.restrictValue(field.Value, names)
	})), model)
}

// collectNames records the names in expr, and appends those of its variables and functions to names.
func (r restriction) collectNames(expr value.Value, names []string) []string {
	switch x := expr.(type) {
	case *value.Symbol:
		r.columnNames[x.Name], r.wholeNames[x.Name] = true, true
		return append(names, x.Name)
	case *value.Call:
		if container, column, ok := splitColumnAccess(x); ok {
			r.columnNames[column] = true
			return append(names, container)
		}
		for _, part := range x.AsList().V {
			names = r.collectNames(part, names)
		}
	case *value.List: // the parameters of a function literal
		for _, element := range x.V {
			names = r.collectNames(element, names)
		}
	}
	return names
}

// splitColumnAccess returns the parts of container$column, container[["column"]] or container[, "column"].
func splitColumnAccess(call *value.Call) (container, column string, ok bool) {
	args := call.Args
	switch name := call.Name(); {
	case name == "[" && len(args) == 3 && value.IsEmptyArg(args[1].Value):
	case (name == "$" || name == "[[") && len(args) == 2:
	default:
		return "", "", false
	}
	symbol, isSymbol := args[0].Value.(*value.Symbol)
	subscript := args[len(args)-1].Value
	isName := subscript.Type() == value.CharacterType || subscript.Type() == value.SymbolType && call.Name() == "$"
	if !isSymbol || !isName || subscript.Len() != 1 {
		return "", "", false
	}
	return symbol.Name, value.AsStrings(subscript)[0], true
}

// restrictCall restricts the values that do.call leaves in a call in place of expressions.
func (r restriction) restrictCall(call *value.Call, model value.Value, names []string) value.Value {
	return call.WithParts(value.NewList(value.Map(value.Fields(call.AsList()), func(arg value.Arg) value.Arg {
		storedData := value.Field(value.Field(model, "datainfo"), "data")
		switch {
		case arg.Name != "data":
			arg.Value = r.restrictValue(arg.Value, names)
		case storedData != value.Null && !value.IsLanguage(arg.Value) && !value.IsFrame(arg.Value):
			arg.Value = storedData
		default:
			arg.Value = r.restrictData(arg.Value, names)
		}
		return arg
	})...))
}

// restrictData returns the columns of data, a data frame, list or environment, that the model names.
func (r restriction) restrictData(data value.Value, names []string) value.Value {
	if env, ok := data.(*value.Env); ok {
		return r.restrictEnvironment(env, names)
	}
	if data.Type() != value.ListType || value.Names(data) == nil || value.IsObject(data) && !value.IsFrame(data) {
		return data
	}
	columns := slices.DeleteFunc(value.Fields(data), func(column value.Arg) bool { return !r.columnNames[column.Name] })
	if len(columns) == data.Len() {
		return data
	}
	restricted := value.With(value.NewList(columns...), RestrictedAttribute, value.Lgl(true))
	if !value.IsFrame(data) {
		return restricted
	}
	return value.WithClass(value.With(restricted, "row.names", data.Attr("row.names")), "data.frame")
}

// restrictValue restricts the environment of a formula to names and its own variables, and that of a function to
// the variables in its code.
func (r restriction) restrictValue(v value.Value, names []string) value.Value {
	if f, ok := v.(*value.Closure); ok && r.isLocal(f.Env) {
		clone := *f
		clone.Env = r.restrictEnvironment(f.Env,
			r.collectNames(f.Body, r.collectNames(value.NewList(f.Params...), nil)))
		clone.Compiled = nil
		return &clone
	}
	if env, ok := v.Attr(".Environment").(*value.Env); ok && v.Type() == value.CallType {
		return value.With(v, ".Environment", r.restrictEnvironment(env, r.collectNames(v, slices.Clip(names))))
	}
	return v
}

func (r restriction) restrictElements(list value.Value) value.Value {
	return value.WithAttrsOf(value.Of(value.Map(value.AsList(list), func(element value.Value) value.Value {
		return r.restrictValue(element, nil)
	})), list)
}

// isLocal reports whether the variables of env are written to a saved file.
func (r restriction) isLocal(env *value.Env) bool {
	return env != nil && env != r.in.Global && env != r.in.Empty && env != r.in.Base && env.PackageName() == "" &&
		(env.Info == nil || env.Info.MissingPackage == "")
}

// restrictEnvironment returns the copy of env, to which, or to whose ancestors, it adds the variables names.
func (r restriction) restrictEnvironment(env *value.Env, names []string) *value.Env {
	if !r.isLocal(env) {
		return env
	}
	clone := r.environments[env]
	if clone == nil {
		clone = value.NewEnv(nil)
		r.environments[env] = clone
	}
	var inherited []string
	for _, name := range names {
		if !env.Has(name) {
			inherited = append(inherited, name)
		} else if !clone.Has(name) {
			clone.Set(name, value.Null) // a recursive function names itself
			err, _ := r.in.Catch([]string{"error"}, func() {
				clone.Set(name, r.restrictVariable(name, env.GetOr(name, value.Null)))
			})
			if err != nil {
				clone.Remove(name)
			}
		}
	}
	clone.Parent = r.restrictEnvironment(env.Parent, inherited)
	return clone
}

func (r restriction) restrictVariable(name string, v value.Value) value.Value {
	if value.IsFunction(v) || value.IsLanguage(v) || r.wholeNames[name] {
		return r.restrictValue(v, nil)
	}
	if _, isEnv := v.(*value.Env); isEnv || v.Type() == value.ListType {
		return r.restrictData(v, slices.Sorted(maps.Keys(r.columnNames)))
	}
	return v
}
