package methods

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var genericBuiltins = []eval.Builtin{
	{
		Name: "setGeneric", Fn: defineGeneric,
		Params: "name, def = NULL, group = list(), valueClass = character(), where, package = NULL, " +
			"signature = NULL, useAsDefault = TRUE, genericFunction = NULL, simpleInheritanceOnly = NULL",
		Inert: "where package", Unsupported: "group genericFunction simpleInheritanceOnly",
		Help: "Defines an S4 generic. def calls standardGeneric; otherwise def, or the existing function of that " +
			"name, becomes the default method.",
		Example: `setGeneric("area", function(shape, ...) standardGeneric("area"))`,
	},
	{
		Name: "setMethod", Fn: defineMethod,
		Params:   "f, signature = character(), definition, where, valueClass = NULL, sealed = FALSE",
		Inert:    "where valueClass sealed",
		Variants: []eval.Variant{{Name: "setReplaceMethod", Params: "f, signature = character(), definition"}},
		Help: `Defines a method for the classes in signature, which may be "ANY" or "missing". f may also be an ` +
			`operator, or the group "Arith", "Compare", "Logic", "Ops", "Math" or "Summary".`,
		Example: `setGeneric("area", function(shape) standardGeneric("area"))` + "\n" +
			`setMethod("area", "numeric", function(shape) shape^2)` + "\narea(3)",
	},
	{
		Name: "signature", Params: "...", Fn: func(c *eval.Call) value.Value { return c.InvokeWith("c", c.Dots()...) },
		Help: "Lists the classes of a method's arguments.", Example: `signature(x = "numeric", y = "missing")`,
	},
	{
		Name: "standardGeneric", Package: "base", Params: "f, fdef", Inert: "fdef", Fn: dispatchFromFrame,
		Help:    "Calls the method whose signature is nearest to the classes of the current function's arguments.",
		Example: `setGeneric("area", function(shape) standardGeneric("area"))`,
	},
	{
		Name: "callNextMethod", Aliases: []string{"callGeneric"}, Params: "...", Lazy: true, Fn: callFromMethod,
		Help: "Calls the next nearest method, or the generic again. Without arguments it passes the current ones.",
		Example: `setClass("Count", contains = "numeric")` + "\n" +
			`setMethod("length", "Count", function(x) callNextMethod() + 1L)` + "\n" + `length(new("Count", 1:2))`,
	},
	{
		Name: "isGeneric", Params: "f, where, fdef = NULL, getName = FALSE", Inert: "where",
		Unsupported: "fdef getName",
		Fn:          func(c *eval.Call) value.Value { return value.Lgl(c.Global.Has(genericPrefix + c.String("f"))) },
		Help:        "Tests whether there is an S4 generic of that name.", Example: `isGeneric("area")`,
	},
	{
		Name: "existsMethod", Params: "f, signature = character(), where", Inert: "where",
		Variants: []eval.Variant{{Name: "hasMethod", Params: "f, signature = character(), where"}},
		Fn: func(c *eval.Call) value.Value {
			return value.Lgl(findRequestedMethod(c, c.Name() == "hasMethod") != nil)
		},
		Help:    "Tests whether there is a method for exactly this signature; hasMethod also counts inherited ones.",
		Example: `existsMethod("show", "numeric")`,
	},
	{
		Name: "getMethod", Params: "f, signature = character(), where, optional = FALSE, mlist, fdef",
		Inert: "where", Unsupported: "mlist fdef",
		Variants: []eval.Variant{{
			Name: "selectMethod", Unsupported: "useInherited", Inert: "verbose doCache",
			Params: "f, signature, optional = FALSE, useInherited = TRUE, mlist, fdef, verbose = FALSE, " +
				"doCache = FALSE",
		}},
		Fn: func(c *eval.Call) value.Value {
			method := findRequestedMethod(c, c.Name() == "selectMethod")
			switch {
			case method != nil:
				return method
			case c.Bool("optional"):
				return value.Null
			}
			panic(value.Errorf("no method found for function '%s' and signature %s", c.String("f"),
				strings.Join(c.Strings("signature"), ", ")))
		},
		Help:    "Gives the method for exactly this signature; selectMethod also finds an inherited one.",
		Example: `getMethod("show", "numeric", optional = TRUE)`,
	},
	{
		Name: "removeMethod", Params: "f, signature = character(), where", Inert: "where",
		Fn: func(c *eval.Call) value.Value {
			exists := findRequestedMethod(c, false) != nil
			if exists {
				storeMethod(c, c.String("f"), readSignature(c, c.String("f")), nil, value.Null)
			}
			return value.Lgl(exists)
		},
		Help: "Removes a method, and reports whether it existed.", Example: `removeMethod("show", "numeric")`,
	},
	{
		Name: "Ops.S4", Params: "...", Lazy: true, Fn: dispatchPrimitive,
		Aliases: value.Map(primitiveGenerics, func(name string) string { return name + ".S4" }),
		Help:    "Calls the S4 method of an operator or a primitive function, if there is one.",
		Example: `setClass("Count", contains = "numeric")` + "\n" + `length(new("Count", 1:2))`,
	},
}

// primitiveGenerics lists the functions and groups, besides the operators, that dispatch on S4 instances without a
// generic in the workspace.
var primitiveGenerics = strings.Fields(`Math Summary [ [[ $ [<- [[<- $<- %*% length length<- names names<- dim dim<-
	dimnames dimnames<- levels<- c rep xtfrm is.na as.character as.numeric as.integer as.logical`)

// groupMembers lists the generics in each group of operators.
var groupMembers = map[string]string{
	"Arith": "+ - * / ^ %% %/%", "Compare": "== != < > <= >=", "Logic": "& |",
}

// genericPrefix starts the name of the variable that holds a generic's table: a list of the dispatch parameters, the
// default method, and the methods named by their signatures.
const (
	genericPrefix      = ".S4Generic."
	signatureSeparator = "#"
)

// findGroups returns the groups that generic belongs to, nearest first.
func findGroups(c *eval.Call, generic string) []string {
	for group, members := range groupMembers {
		if slices.Contains(strings.Fields(members), generic) {
			return []string{group, "Ops"}
		}
	}
	if builtin, ok := c.Builtins.Slot(generic).Ref.(*eval.Primitive); ok && builtin.Group != "" {
		return []string{builtin.Group}
	}
	return nil
}

// findPrimitiveParams returns the parameters of a generic that needs no function in the workspace, or nil.
func findPrimitiveParams(c *eval.Call, generic string) []value.Arg {
	groups := append(findGroups(c, generic), generic)
	var names string
	switch {
	case slices.Contains(groups, "Ops") || groupMembers[generic] != "":
		names = "e1 e2"
	case slices.Contains(groups, "Summary"):
		names = "x ... na.rm"
	case generic == "show":
		names = "object"
	case generic == "initialize":
		names = ".Object ..."
	case generic == "%*%":
		names = "x y"
	case !slices.Contains(primitiveGenerics, groups[0]) && !slices.Contains(primitiveGenerics, generic):
		return nil
	case generic[0] == '[':
		names = "x i j ... drop value"
	case generic[0] == '$':
		names = "x name value"
	default:
		names = "x ... value"
	}
	return value.Map(strings.Fields(names), func(name string) value.Arg { return value.Named(name, value.EmptyArg) })
}

// listDispatchParams returns the names of params, without `...`.
func listDispatchParams(params []value.Arg) []string {
	return slices.DeleteFunc(value.Map(params, getArgName), func(name string) bool { return name == "..." })
}

func getTable(c *eval.Call, generic string) value.Value {
	return c.Global.GetOr(genericPrefix+generic, value.ListOf())
}

// getDispatchParams returns the parameters that the signatures of generic refer to.
func getDispatchParams(c *eval.Call, generic string) []string {
	params := value.AsStrings(value.Field(getTable(c, generic), "params"))
	if len(params) == 0 {
		return listDispatchParams(findPrimitiveParams(c, generic))
	}
	return params
}

// storeMethod sets the method of generic for signature, or removes it if method is NULL. params, if not nil, replaces
// the generic's dispatch parameters.
func storeMethod(c *eval.Call, generic string, signature, params []string, method value.Value) {
	table, key := getTable(c, generic), strings.Join(signature, signatureSeparator)
	methods := slices.DeleteFunc(value.Fields(value.Field(table, "methods")), func(m value.Arg) bool {
		return m.Name == key
	})
	if method != value.Null {
		methods = append(methods, value.Named(key, method))
	}
	if params != nil {
		table = value.WithField(table, "params", value.Of(params))
	}
	c.Global.Set(genericPrefix+generic, value.WithField(table, "methods", value.NewList(methods...)))
}

// readSignature returns the argument signature as one class for each dispatch parameter of generic.
func readSignature(c *eval.Call, generic string) []string {
	names := getDispatchParams(c, generic)
	params := value.Map(names, func(name string) value.Arg { return value.Named(name, value.EmptyArg) })
	signature := slices.Repeat([]string{"ANY"}, len(names))
	for _, class := range eval.MatchArgs(params, value.Fields(c.Vector("signature")), true) {
		signature[slices.Index(names, class.Name)] = strings.Join(value.AsStrings(class.Value), "")
	}
	return signature
}

// createGeneric defines a generic called name in the workspace. If definition does not call standardGeneric, it
// becomes the default method.
func createGeneric(c *eval.Call, name string, definition, defaultMethod value.Value) {
	params := eval.ParamsOf(definition)
	closure, isClosure := definition.(*value.Closure)
	if !isClosure || !strings.Contains(value.Deparse(closure.Body), "standardGeneric(") {
		if builtin, ok := definition.(*eval.Primitive); ok && builtin.Generic == eval.S3 && name != "plot" {
			params = []value.Arg{params[0], value.Named("...", value.EmptyArg)} // its methods take other arguments
		}
		closure = &value.Closure{
			Params: params, Body: value.NewCall("standardGeneric", value.Arg{Value: value.Str(name)}), Env: c.Global,
		}
		defaultMethod = definition
	}
	c.Global.Set(name,
		value.WithS4Class(value.With(closure, "generic", value.Str(name)), genericClass, "methods"))
	c.Global.Set(genericPrefix+name, value.NewList(
		value.Named("params", value.Of(listDispatchParams(params))), value.Named("default", defaultMethod)))
}

func defineGeneric(c *eval.Call) value.Value {
	name := c.String("name")
	if findPrimitiveParams(c, name) == nil {
		definition, defaultMethod := c.Arg("def"), value.Value(value.Null)
		existing := c.FindFunction(name, c.Global)
		if value.IsFunction(c.Arg("useAsDefault")) {
			defaultMethod = c.Arg("useAsDefault")
		} else if existing != nil && c.Bool("useAsDefault") && !c.Global.Has(genericPrefix+name) {
			defaultMethod = existing
		}
		switch {
		case definition != value.Null:
			definition = c.Func("def")
		case existing == nil:
			panic(value.Errorf("must supply a function skeleton for ‘%s’, explicitly or via an existing function",
				name))
		default:
			definition = existing
		}
		createGeneric(c, name, definition, defaultMethod)
		if c.HasNonNull("valueClass") {
			c.Global.Set(genericPrefix+name,
				value.WithField(getTable(c, name), "valueClass", value.Of(c.Strings("valueClass"))))
		}
		if c.HasNonNull("signature") {
			c.Global.Set(genericPrefix+name,
				value.WithField(getTable(c, name), "params", value.Of(c.Strings("signature"))))
		}
	}
	c.Print(value.Str(name))
	return c.Invisible(value.Str(name))
}

func defineMethod(c *eval.Call) value.Value {
	name := c.String("f")
	if c.Name() == "setReplaceMethod" {
		name += "<-"
	}
	if findPrimitiveParams(c, name) == nil && !c.Global.Has(genericPrefix+name) {
		existing := c.FindFunction(name, c.Global)
		if existing == nil {
			panic(value.Errorf("no existing definition for function ‘%s’", name))
		}
		createGeneric(c, name, existing, existing)
	}
	storeMethod(c, name, readSignature(c, name), getDispatchParams(c, name), c.Func("definition"))
	return c.Invisible(value.Str(name))
}

// findRequestedMethod returns the method for the arguments f and signature, or nil.
func findRequestedMethod(c *eval.Call, allowsInheritance bool) value.Value {
	generic := c.String("f")
	table := getTable(c, generic)
	if table.Len() == 0 {
		return nil
	}
	signature, classes := readSignature(c, generic), map[string][]string{}
	methods := value.AsList(value.Field(table, "methods"))
	for i, param := range getDispatchParams(c, generic) {
		classes[param] = signature[i : i+1]
	}
	if allowsInheritance && c.Has("signature") {
		methods = selectMethods(c, generic, classes)
	} else if !allowsInheritance {
		methods = []value.Value{value.Field(value.Field(table, "methods"), strings.Join(signature, signatureSeparator))}
	}
	if len(methods) == 0 || methods[0] == value.Null {
		return nil
	}
	params, defined := getDispatchParams(c, generic), signature
	for _, method := range value.Fields(value.Field(table, "methods")) {
		if method.Value == methods[0] && method.Name == strings.Join(signature, signatureSeparator) {
			defined = signature
			break
		} else if method.Value == methods[0] {
			defined = strings.Split(method.Name, signatureSeparator)
		}
	}
	count, dispatched := min(len(params), len(defined)), listDispatchedParams(c, generic)
	for count > 1 && !slices.Contains(dispatched, params[count-1]) {
		count--
	}
	return describeMethod(methods[0], params[:count], signature[:count], defined[:count])
}

// selectMethods returns the methods of generic and of its groups that apply to arguments with the given classes, by
// increasing total distance. A parameter that is not in classes is missing.
func selectMethods(c *eval.Call, generic string, classes map[string][]string) []value.Value {
	const distanceOfAny, inapplicable = 1000, 1 << 20
	type candidate struct {
		method   value.Value
		distance int
	}
	var candidates []candidate
	for _, name := range append([]string{generic}, findGroups(c, generic)...) {
		distances := value.Map(getDispatchParams(c, name), func(param string) map[string]int {
			if classes[param] == nil {
				return map[string]int{"missing": 0, "ANY": distanceOfAny}
			}
			_, byClass := computeDistances(c.Interp, classes[param]...)
			byClass["ANY"] = distanceOfAny
			return byClass
		})
		for _, method := range value.Fields(value.Field(getTable(c, name), "methods")) {
			total := 0
			for i, class := range strings.SplitN(method.Name, signatureSeparator, len(distances)) {
				distance, ok := distances[i][class]
				if !ok {
					distance = inapplicable
				}
				total += distance
			}
			if total < inapplicable {
				candidates = append(candidates, candidate{method.Value, total})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.distance - b.distance })
	return value.Map(candidates, func(m candidate) value.Value { return m.method })
}

// listDispatchedParams returns the parameters for which some method of generic or its groups names a class. Only
// their arguments are evaluated for dispatch.
func listDispatchedParams(c *eval.Call, generic string) (dispatched []string) {
	for _, name := range append([]string{generic}, findGroups(c, generic)...) {
		params := getDispatchParams(c, name)
		for _, key := range value.Names(value.Field(getTable(c, name), "methods")) {
			for i, class := range strings.SplitN(key, signatureSeparator, len(params)) {
				if class != "ANY" {
					dispatched = append(dispatched, params[i])
				}
			}
		}
	}
	return dispatched
}

// collectClasses returns the classes of the dispatched arguments of a call of generic, by parameter.
func collectClasses(c *eval.Call, generic string, params, args []value.Arg) map[string][]string {
	classes, dispatched := map[string][]string{}, listDispatchedParams(c, generic)
	if len(dispatched) == 0 {
		return classes
	}
	for _, arg := range eval.MatchArgs(params, args, true) {
		if slices.Contains(dispatched, arg.Name) {
			classes[arg.Name] = listOwnClasses(value.Force(arg.Value))
		}
	}
	return classes
}

// applyMethods calls methods[0] with args. The method's enclosure holds .Generic, and .nextMethods for callNextMethod.
func applyMethods(c *eval.Call, site *value.Call, generic string, methods []value.Value, args []value.Arg,
	caller *value.Env,
) value.Value {
	method := methods[0]
	if closure, ok := method.ShallowCopy().(*value.Closure); ok {
		closure.Env = value.EnvOf(value.NewList(
			value.Named(".Generic", value.Str(generic)), value.Named(".nextMethods", value.Of(methods[1:]))),
			closure.Env)
		method = closure
	}
	return c.PreserveVisibility(c.ApplyAs(site, method, args, caller))
}

// dispatchOrApply calls the S4 method of a built-in generic for args, or else defaultMethod.
func dispatchOrApply(c *eval.Call, generic string, args []value.Arg, defaultMethod value.Value) value.Value {
	methods := selectMethods(c, generic, collectClasses(c, generic, findPrimitiveParams(c, generic), args))
	return applyMethods(c, c.Site, generic, append(methods, defaultMethod), args, c.Env())
}

func dispatchFromFrame(c *eval.Call) value.Value {
	generic, frame := c.String("f"), c.FrameOf(c.Env())
	if frame == nil || !c.Global.Has(genericPrefix+generic) {
		panic(value.Errorf(`call to standardGeneric("%s") apparently not from the body of that generic function`,
			generic))
	}
	classes := collectClasses(c, generic, frame.Fn.Params, frame.Args)
	methods, defaultMethod := selectMethods(c, generic, classes), value.Field(getTable(c, generic), "default")
	if defaultMethod != value.Null {
		methods = append(methods, defaultMethod)
	}
	if len(methods) == 0 {
		panic(newNoMethodError(c, generic, frame, classes))
	}
	result := applyMethods(c, frame.Call, generic, methods, frame.Args, frame.Caller)
	checkValueClass(c, generic, result)
	return result
}

func newNoMethodError(c *eval.Call, generic string, frame *eval.Frame, classes map[string][]string) *value.Error {
	dispatched := listDispatchedParams(c, generic)
	var clauses []string
	for i, param := range getDispatchParams(c, generic) {
		class := "missing"
		switch {
		case i > 0 && !slices.Contains(dispatched, param):
			continue
		case classes[param] != nil:
			class = classes[param][0]
		case !eval.IsMissing(frame.Env, param):
			class = value.Class(frame.Env.GetOr(param, value.Null))[0]
		}
		clauses = append(clauses, fmt.Sprintf(`%s = "%s"`, param, class))
	}
	return value.Errorf("unable to find an inherited method for function ‘%s’ for signature ‘%s’", generic,
		strings.Join(clauses, ", "))
}

func dispatchPrimitive(c *eval.Call) value.Value {
	generic, args := c.GenericName(), c.LazyDots()
	if generic[0] == '$' && len(args) > 1 {
		args[1].Value = value.Of(value.AsStrings(value.ExprOf(args[1].Value)))
	}
	methods := selectMethods(c, generic, collectClasses(c, generic, findPrimitiveParams(c, generic), args))
	if len(methods) == 0 {
		result := c.NextMethod()
		if !value.IsS4(result) && result.Attr("class").Attr("package") != value.Null {
			return value.WithS4Bit(result, true) // arithmetic copies the class of an operand, but not its S4 bit
		}
		return result
	}
	return applyMethods(c, c.Site, generic, append(methods, c.MustFindBuiltin(generic)), args, c.Env())
}

func callFromMethod(c *eval.Call) value.Value {
	frame, context := c.FrameOf(c.Env()), c.Env().Where(".nextMethods")
	if frame == nil || context == nil {
		panic(value.Errorf("%s() called from outside a method dispatch", c.Name()))
	}
	generic, args := value.AsStrings(context.GetOr(".Generic", nil))[0], c.LazyDots()
	if len(args) == 0 {
		args = c.CollectCurrentArgs(frame)
	}
	if c.Name() == "callGeneric" {
		return c.PreserveVisibility(c.Apply(c.MustFindFunction(generic, c.Global), args...))
	}
	methods := value.AsList(context.GetOr(".nextMethods", nil))
	if len(methods) == 0 {
		panic(value.Errorf("no next method available for '%s'", generic))
	}
	if builtin, ok := methods[0].(*eval.Primitive); ok && builtin.Generic == eval.Internal {
		return c.PreserveVisibility(c.ApplyWithoutDispatch(frame.Call, builtin, args, c.Env()))
	}
	return applyMethods(c, frame.Call, generic, methods, args, c.Env())
}
