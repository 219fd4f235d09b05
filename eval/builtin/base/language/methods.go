package language

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var methodBuiltins = []eval.Builtin{
	{
		Name: "class", Params: "x", Borrows: true,
		Fn: func(c *eval.Call) value.Value {
			if value.IsS4(c.Arg("x")) && value.IsObject(c.Arg("x")) {
				return c.Arg("x").Attr("class") // with its package
			}
			return value.Of(value.Class(c.Arg("x")))
		},
		Help: "Returns the classes of a value.", Example: `class(1:2)`,
	},
	{
		Name: "oldClass", Params: "x", Fn: func(c *eval.Call) value.Value { return c.Arg("x").Attr("class") },
		Help: "Returns the class attribute, or NULL.", Example: `oldClass(1:2)`,
	},
	{
		Name: "class<-", Params: "x, value", Fn: setClass,
		Help: "Sets the classes of a value.", Example: "x <- list()\nclass(x) <- \"model\"\nclass(x)",
	},
	{
		Name: "unclass", Params: "x", Fn: func(c *eval.Call) value.Value {
			if c.Arg("x").Type() == value.EnvironmentType && value.IsObject(c.Arg("x")) {
				panic(value.Errorf("cannot unclass an environment"))
			}
			return value.With(c.Arg("x"), "class", value.Null)
		},
		Help: "Returns a value without its class.", Example: `unclass(structure(1, class = "model"))`,
	},
	{
		Name: "inherits", Params: "x, what, which = FALSE", Borrows: true, Fn: func(c *eval.Call) value.Value {
			if c.Arg("what").Type() != value.CharacterType {
				panic(c.NewArgumentError("what", "the names of classes"))
			}
			positions := value.Match(value.Of(c.Strings("what")), value.Of(c.ListClasses(c.Arg("x"))))
			if c.Bool("which") {
				return value.ToOneBased(positions)
			}
			return value.Lgl(slices.ContainsFunc(positions, func(p int) bool { return p >= 0 }))
		},
		Help: "Tests whether a value has one of the classes.", Example: `inherits(1, "numeric")`,
	},
	{
		Name: "isa", Params: "x, what", Fn: func(c *eval.Call) value.Value {
			return value.Lgl(
				!slices.Contains(value.Match(value.Of(value.Class(c.Arg("x"))), value.Of(c.Strings("what"))), -1))
		},
		Help: "Tests whether all the classes of a value are among those given.", Example: `isa(1, "numeric")`,
	},
	{
		Name: ".class2", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Of(value.DispatchClass(c.Arg("x")))
		},
		Help: "Returns the classes that S3 dispatch tries, counting the implicit ones.", Example: `.class2(diag(2))`,
	},
	{
		Name: "data.class", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return value.Str(value.DataClass(c.Arg("x"))) },
		Help: "Returns a value's first class, or its mode if it has no class.", Example: `data.class(1:2)`,
	},
	{
		Name: "methods", Package: "utils", Params: "generic.function, class, all.names = FALSE, dropPath = FALSE",
		Unsupported: "all.names dropPath", Lazy: true, Fn: listMethods,
		Help:    "Lists the names of the S3 methods of a generic function or for a class.",
		Example: `methods(class = "condition")`,
	},
	{
		Name: "print.MethodsFunction", Package: "utils", Params: `x, byclass = attr(x, "byclass"), ...`,
		Unsupported: "byclass", Inert: "...", Fn: printMethods,
		Help: "Prints the result of methods.", Example: `methods(rip)`,
	},
	{
		Name: "getS3method", Package: "utils", Params: "f, class, optional = FALSE, envir = parent.frame()",
		Fn: func(c *eval.Call) value.Value {
			method := c.FindMethodByName(c.String("f")+"."+c.String("class"), c.Environment("envir"))
			if method != nil {
				return method
			}
			if !c.Bool("optional") {
				panic(value.Errorf("S3 method '%s.%s' not found", c.String("f"), c.String("class")))
			}
			return value.Null
		},
		Help: "Returns the S3 method of a generic for a class.", Example: `args(getS3method("print", "default"))`,
	},
	{
		Name: "registerS3method", Params: "genname, class, method, envir = parent.frame()",
		Variants: []eval.Variant{{Name: ".S3method", Params: "generic, class, method", Synonyms: "genname=generic"}},
		Fn: func(c *eval.Call) value.Value {
			c.RegisterMethod(validateGenericName(c, c.String("genname"), c.Environment("envir")), c.String("class"),
				c.Func("method"))
			return c.Invisible(value.Null)
		},
		Help:    "Makes a function an S3 method without assigning it.",
		Example: `registerS3method("length", "one", function(x) 1L)`,
	},
}

func setClass(c *eval.Call) value.Value {
	x, class := c.Arg("x"), c.Strings("value")
	unclassed := value.With(x, "class", value.Null)
	if len(class) == 0 || slices.Equal(class, value.Class(unclassed)) ||
		len(class) == 1 && slices.Contains(value.DispatchClass(unclassed), class[0]) {
		return unclassed
	}
	if len(class) == 1 && slices.Contains([]string{"matrix", "array", "function"}, class[0]) {
		panic(value.Errorf("cannot set the class %q on %s", class[0], eval.Describe(unclassed)))
	}
	if t, ok := value.ParseVectorType(class[0]); ok && len(class) == 1 {
		return coerceWithWarning(c, unclassed, t)
	}
	return value.SetAttr(x, "class", c.Arg("value"))
}

// validateGenericName returns name, and raises an error unless it names a group generic or a function visible from env.
func validateGenericName(c *eval.Call, name string, env *value.Env) string {
	if c.FindFunction(name, env) == nil && !eval.IsGroupGeneric(name) {
		panic(value.Errorf("no function '%s' is visible", name))
	}
	return name
}

func listMethods(c *eval.Call) value.Value {
	prefix, suffix := "", ""
	if c.Has("generic.function") {
		prefix = validateGenericName(c, c.NameOrString("generic.function"), c.Env()) + "."
	} else {
		suffix = "." + c.String("class")
	}
	candidates := c.RegisteredMethodNames()
	for env := c.Env(); env != nil; env = env.Parent {
		candidates = append(candidates, env.Names()...)
	}
	methodNames := slices.DeleteFunc(candidates, func(name string) bool {
		return !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, suffix) ||
			c.FindMethodByName(name, c.Env()) == nil || isMethodOfLongerClass(c, name, suffix)
	})
	result := value.WithClass(value.Of(slices.Compact(value.SortStrings(methodNames))), "MethodsFunction")
	return value.With(result, "suffix", value.Str(suffix))
}

// isMethodOfLongerClass reports whether name without suffix is not a generic. For example, print.summary.lm
// ends in .lm but is a method for summary.lm.
func isMethodOfLongerClass(c *eval.Call, name, suffix string) bool {
	generic := strings.TrimSuffix(name, suffix)
	return suffix != "" && c.FindFunction(generic, c.Env()) == nil && !eval.IsGroupGeneric(generic)
}

func printMethods(c *eval.Call) value.Value {
	if c.Arg("x").Len() == 0 {
		c.Printf("no methods found\n")
		return c.Invisible(c.Arg("x"))
	}
	suffix := strings.Join(value.StringAttr(c.Arg("x"), "suffix"), "")
	c.Print(
		c.Invoke("noquote", value.Of(value.Map(c.Strings("x"), func(name string) string {
			return strings.TrimSuffix(name, suffix)
		}))))
	c.Printf("see '?methods' for accessing help and source code\n")
	return c.Invisible(c.Arg("x"))
}
