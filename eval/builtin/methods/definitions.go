package methods

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// The classes of a generic function and of the result of getMethod.
const (
	genericClass = "standardGeneric"
	methodClass  = "MethodDefinition"
)

const exampleGeneric = `setGeneric("area", function(shape) standardGeneric("area"))` + "\n"

var definitionBuiltins = []eval.Builtin{
	{
		Name: "print.standardGeneric", Params: "x, ...", Inert: "...", Fn: printGeneric,
		Help: "Prints an S4 generic and its dispatch parameters.", Example: exampleGeneric + "area",
	},
	{
		Name: "print.MethodDefinition", Params: "x, ...", Inert: "...", Fn: printMethod,
		Help: "Prints an S4 method, with the requested signature and the one that it is defined for.",
		Example: exampleGeneric + `setMethod("area", "numeric", function(shape) shape^2)` + "\n" +
			`selectMethod("area", "integer")`,
	},
}

// describeMethod returns method with its class, the requested signature target, and its own signature defined.
func describeMethod(method value.Value, params, target, defined []string) value.Value {
	if _, isClosure := method.(*value.Closure); !isClosure {
		return method
	}
	method = value.With(method, "target", value.WithNames(value.Of(target), params))
	method = value.With(method, "defined", value.WithNames(value.Of(defined), params))
	return value.WithS4Class(method, methodClass, "methods")
}

// readBareFunction returns the argument x without its attributes.
func readBareFunction(c *eval.Call) value.Value {
	closure, ok := c.Arg("x").(*value.Closure)
	if !ok {
		panic(c.NewArgumentError("x", "an S4 generic or method"))
	}
	return value.WithS4Bit(value.WithoutAttributes(closure), false)
}

func printGeneric(c *eval.Call) value.Value {
	function, name := readBareFunction(c), strings.Join(value.StringAttr(c.Arg("x"), "generic"), "")
	c.Printf("standardGeneric for %q defined from package \".GlobalEnv\"\n", name)
	classes := value.AsStrings(value.Field(getTable(c, name), "valueClass"))
	if len(classes) > 0 {
		c.Printf("  defined with value class: \"%s\"\n", strings.Join(classes, `", "`))
	}
	c.Printf("\n")
	c.Print(function)
	c.Printf("Methods may be defined for arguments: %s\nUse  showMethods(%s)  for currently available ones.\n",
		strings.Join(getDispatchParams(c, name), ", "), name)
	return c.Invisible(c.Arg("x"))
}

func printMethod(c *eval.Call) value.Value {
	function, method := readBareFunction(c), c.Arg("x")
	c.Printf("Method Definition:\n\n")
	c.Print(function)
	c.Printf("\nSignatures:\n")
	c.Print(c.InvokeWith("rbind",
		value.Named("target", method.Attr("target")), value.Named("defined", method.Attr("defined"))))
	return c.Invisible(method)
}

// checkValueClass panics if generic has a valueClass from which result does not inherit.
func checkValueClass(c *eval.Call, generic string, result value.Value) {
	expected := value.AsStrings(value.Field(getTable(c, generic), "valueClass"))
	if len(expected) == 0 || slices.ContainsFunc(append(linearize(c.Interp, listOwnClasses(result)...), "ANY"),
		func(class string) bool { return slices.Contains(expected, class) }) {
		return
	}
	panic(value.Errorf("invalid value from generic function ‘%s’, class “%s”, expected “%s”", generic,
		value.Class(result)[0], strings.Join(expected, "” or “")))
}
