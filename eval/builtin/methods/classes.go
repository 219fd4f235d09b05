package methods

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var classBuiltins = []eval.Builtin{
	{
		Name: "setClass", Fn: defineClass,
		Params: "Class, representation = list(), prototype = NULL, contains = character(), validity = NULL, " +
			"access = list(), where, version, sealed = FALSE, package, S3methods = FALSE, slots",
		Inert: "access where version sealed package S3methods",
		Help: "Defines an S4 class, and returns a function that creates its instances.\n\n" +
			`slots gives each slot's class, prototype its default, and contains the superclasses or "VIRTUAL". ` +
			"validity is a function of an instance that returns TRUE or the reasons why it is invalid.",
		Example: `Node <- setClass("Node", slots = c(name = "character"))` + "\n" + `Node(name = "a")`,
	},
	{
		Name: "representation", Aliases: []string{"prototype"}, Params: "...",
		Fn:   func(c *eval.Call) value.Value { return value.NewList(c.Dots()...) },
		Help: "Lists the slots of a class, or their defaults.", Example: `representation(name = "character")`,
	},
	{
		Name: "setClassUnion", Params: "name, members = character(), where", Inert: "where", Fn: defineUnion,
		Help:    "Defines a virtual class that is a superclass of its members.",
		Example: `setClassUnion("OptionalText", c("character", "NULL"))`,
	},
	{
		Name: "setOldClass", Params: "Classes, prototype = NULL, where, test = FALSE, S4Class", Inert: "where test",
		Unsupported: "prototype S4Class", Fn: func(c *eval.Call) value.Value {
			names := c.Strings("Classes")
			for i, name := range names {
				storeClass(c, classDefinition{name: name, superclasses: names[i+1:], isVirtual: true})
			}
			return c.Invisible(value.Null)
		},
		Help: "Registers S3 classes, each a subclass of the next.", Example: `setOldClass(c("glm", "lm"))`,
	},
	{
		Name: "setValidity", Params: "Class, method, where", Inert: "where", Fn: func(c *eval.Call) value.Value {
			class := mustFindClass(c, c.String("Class"))
			class.validity = c.Func("method")
			return storeClass(c, class)
		},
		Help:    "Sets the function that validObject calls for a class.",
		Example: `setClass("Count", contains = "numeric")` + "\n" + `setValidity("Count", function(object) TRUE)`,
	},
	{
		Name: "removeClass", Params: "Class, where", Inert: "where",
		Fn:   func(c *eval.Call) value.Value { return value.Lgl(c.Global.Remove(classPrefix + c.String("Class"))) },
		Help: "Removes the definition of a class.", Example: `removeClass("Undefined")`,
	},
	{
		Name: "isClass", Params: "Class, formal = TRUE, where", Inert: "formal where",
		Variants: []eval.Variant{{Name: "isVirtualClass", Params: "Class, where"}},
		Fn: func(c *eval.Call) value.Value {
			class, ok := findClass(c.Interp, c.String("Class"))
			return value.Lgl(ok && (c.Name() == "isClass" || class.isVirtual))
		},
		Help: "Tests whether a class is defined, or is virtual.", Example: `isClass("numeric")`,
	},
	{
		Name: "getClass", Params: "Class, .Force = FALSE, where", Inert: "where", Unsupported: ".Force",
		Fn:   func(c *eval.Call) value.Value { return mustFindClass(c, readClassName(c, "Class")).toValue() },
		Help: "Gives the definition of a class.", Example: `getClass("numeric")`,
	},
	{
		Name: "slotNames", Params: "x", Fn: func(c *eval.Call) value.Value {
			if _, ok := findClass(c.Interp, readClassName(c, "x")); !ok && value.IsS4(c.Arg("x")) {
				return value.Of(listAttributeSlots(c.Arg("x")))
			}
			return value.Of(value.Map(listSlots(c.Interp, readClassName(c, "x")), getArgName))
		},
		Help: "Names the slots of a class or an instance.", Example: `slotNames("numeric")`,
	},
	{
		Name: "getSlots", Params: "x", Fn: func(c *eval.Call) value.Value {
			return value.Unlist(value.NewList(listSlots(c.Interp, mustFindClass(c, c.String("x")).name)...), true, true)
		},
		Help:    "Gives the class of each slot of a class.",
		Example: `setClass("Node", slots = c(name = "character"))` + "\n" + `getSlots("Node")`,
	},
	{
		Name: "extends", Params: "class1, class2, maybe = TRUE, fullInfo = FALSE", Inert: "maybe",
		Unsupported: "fullInfo", Fn: func(c *eval.Call) value.Value {
			return queryClasses(c, linearize(c.Interp, c.String("class1")))
		},
		Help:    "Tests whether one class is a subclass of another, or lists its superclasses.",
		Example: `extends("integer", "numeric")`,
	},
	{
		Name: "is", Params: "object, class2", Fn: func(c *eval.Call) value.Value {
			return queryClasses(c, listInstanceClasses(c.Interp, c.Arg("object")))
		},
		Help: "Tests whether a value has a class, counting its superclasses.", Example: `is(1L, "numeric")`,
	},
}

// The prefix of the variable that holds a class definition, and the variable that lists the unions' members.
const (
	classPrefix    = ".S4Class."
	unionsVariable = ".S4Unions"
)

// A classDefinition holds what a class declares itself, without what it inherits.
type classDefinition struct {
	name         string
	slots        []value.Arg // the name of each slot's class
	prototype    []value.Arg
	superclasses []string
	validity     value.Value // a function, or nil
	isVirtual    bool
}

// basicPrototypes has R code for the default instance of each class that needs no definition.
var basicPrototypes = map[string]string{
	"numeric": "numeric()", "integer": "integer()", "character": "character()", "logical": "logical()",
	"complex": "complex()", "raw": "raw()", "list": "list()", "expression": "expression()", "NULL": "NULL",
	"function": "function() NULL", "matrix": "matrix(NA, 0, 0)", "array": "array(NA)", "factor": "factor()",
	"data.frame": "data.frame()", "environment": "new.env(parent = globalenv())",
}

// basicSuperclasses has the direct superclasses of the classes that R defines.
var basicSuperclasses = map[string][]string{
	genericClass: {"function"}, methodClass: {"function"},
	"integer": {"double", "numeric", "vector"}, "double": {"numeric"}, "numeric": {"vector"}, "character": {"vector"},
	"logical": {"vector"}, "complex": {"vector"}, "raw": {"vector"}, "list": {"vector"}, "expression": {"vector"},
	"matrix": {"array"}, "array": {"structure"}, "structure": {"vector"}, "name": {"language"}, "call": {"language"},
}

func getArgName(arg value.Arg) string { return arg.Name }

func (d classDefinition) toValue() value.Value {
	validity := d.validity
	if validity == nil {
		validity = value.Null
	}
	return value.WithClass(value.NewList(
		value.Named("name", value.Str(d.name)), value.Named("slots", value.NewList(d.slots...)),
		value.Named("prototype", value.NewList(d.prototype...)), value.Named("contains", value.Of(d.superclasses)),
		value.Named("validity", validity), value.Named("virtual", value.Lgl(d.isVirtual)),
	), "classDefinition")
}

func storeClass(c *eval.Call, class classDefinition) value.Value {
	c.Global.Set(classPrefix+class.name, class.toValue())
	return class.toValue()
}

// findClass returns the definition of the class called name, and reports whether there is one.
func findClass(in *eval.Interp, name string) (classDefinition, bool) {
	stored, ok := in.Global.Lookup(classPrefix + name)
	if !ok {
		_, isBasic := basicPrototypes[name]
		return classDefinition{name: name}, isBasic
	}
	class := classDefinition{
		name: name, slots: value.Fields(value.Field(stored, "slots")),
		prototype:    value.Fields(value.Field(stored, "prototype")),
		superclasses: value.AsStrings(value.Field(stored, "contains")),
		isVirtual:    value.Identical(value.Field(stored, "virtual"), value.Lgl(true)),
	}
	if value.IsFunction(value.Field(stored, "validity")) {
		class.validity = value.Field(stored, "validity")
	}
	return class, true
}

func mustFindClass(c *eval.Call, name string) classDefinition {
	class, ok := findClass(c.Interp, name)
	if !ok {
		panic(value.Errorf("undefined class name “%s”", name).Detailf("; setClass defines a class"))
	}
	return class
}

// readClassName returns the class that an argument names, or that it is an instance of.
func readClassName(c *eval.Call, param string) string {
	v := c.Arg(param)
	if v.Type() == value.CharacterType && v.Len() == 1 && !value.IsS4(v) {
		return c.String(param)
	}
	return value.Class(v)[0]
}

// computeDistances returns classes and then their superclasses in breadth-first order, and the distance of each.
// The distance of classes[i] is i.
func computeDistances(in *eval.Interp, classes ...string) (ancestors []string, distances map[string]int) {
	distances = map[string]int{}
	add := func(name string, distance int) {
		if _, ok := distances[name]; !ok {
			ancestors, distances[name] = append(ancestors, name), distance
		}
	}
	for i, name := range classes {
		add(name, i)
	}
	unions := value.Fields(in.Global.GetOr(unionsVariable, value.Null))
	for i := 0; i < len(ancestors); i++ {
		name := ancestors[i]
		class, _ := findClass(in, name)
		for _, superclass := range slices.Concat(class.superclasses, basicSuperclasses[name]) {
			add(superclass, distances[name]+1)
		}
		for _, union := range unions {
			if slices.Contains(value.AsStrings(union.Value), name) {
				add(union.Name, distances[name]+1)
			}
		}
	}
	return ancestors, distances
}

// linearize returns classes and then their superclasses, nearest first.
func linearize(in *eval.Interp, classes ...string) []string {
	ancestors, _ := computeDistances(in, classes...)
	return ancestors
}

func listInstanceClasses(in *eval.Interp, instance value.Value) []string {
	return linearize(in, value.Class(instance)...)
}

// listOwnClasses returns the classes of any value, with the mode of a plain matrix or array.
func listOwnClasses(v value.Value) []string {
	if !value.IsObject(v) && value.Dim(v) != nil {
		return append(value.Class(v), "structure", value.Class(value.WithoutAttributes(v))[0])
	}
	return value.Class(v)
}

// queryClasses returns whether classes has the argument class2, or classes if there is no such argument.
func queryClasses(c *eval.Call, classes []string) value.Value {
	if !c.Has("class2") {
		return value.Of(classes)
	}
	return value.Lgl(c.String("class2") == "ANY" || slices.Contains(classes, c.String("class2")))
}

// findDataClass returns the basic class that the class called name contains, or "".
func findDataClass(in *eval.Interp, name string) string {
	for _, ancestor := range linearize(in, name) {
		if _, ok := basicPrototypes[ancestor]; ok {
			return ancestor
		}
	}
	return ""
}

// listSlots returns the slots of the class called name with their classes: .Data if it contains a basic class, then
// its own, then the inherited ones.
func listSlots(in *eval.Interp, name string) (slots []value.Arg) {
	dataClass := findDataClass(in, name)
	if dataClass != "" && dataClass != name {
		slots = append(slots, value.Named(".Data", value.Str(dataClass)))
	}
	for _, ancestor := range linearize(in, name) {
		class, _ := findClass(in, ancestor)
		for _, slot := range class.slots {
			if !slices.Contains(value.Map(slots, getArgName), slot.Name) {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}

func defineClass(c *eval.Call) value.Value {
	class := classDefinition{name: c.String("Class"), prototype: value.Fields(c.Arg("prototype"))}
	if _, isBasic := basicPrototypes[class.name]; isBasic {
		panic(value.Errorf("“%s” has a sealed class definition and cannot be redefined", class.name))
	}
	if c.HasNonNull("prototype") && c.Arg("prototype").Type() != value.ListType {
		class.prototype = value.PositionalArgs(c.Arg("prototype"))
	}
	for _, field := range value.Fields(c.Vector("representation")) {
		if field.Name == "" {
			class.superclasses = append(class.superclasses, value.AsStrings(field.Value)...)
		} else {
			class.slots = append(class.slots, field)
		}
	}
	if c.Has("slots") {
		for _, field := range value.Fields(c.Vector("slots")) {
			if field.Name == "" {
				field = value.Named(strings.Join(value.AsStrings(field.Value), ""), value.Str("ANY"))
			}
			class.slots = append(class.slots, field)
		}
	}
	class.superclasses = append(class.superclasses, c.Strings("contains")...)
	class.isVirtual = slices.Contains(class.superclasses, "VIRTUAL") ||
		len(class.superclasses)+len(class.slots)+len(class.prototype) == 0
	class.superclasses = slices.DeleteFunc(class.superclasses, func(name string) bool { return name == "VIRTUAL" })
	if c.HasNonNull("validity") {
		class.validity = c.Func("validity")
	}
	checkDefinition(c, class)
	storeClass(c, class)
	dots := value.Arg{Value: value.Sym("...")}
	return c.Invisible(&value.Closure{
		Params: []value.Arg{value.Named("...", value.EmptyArg)}, Env: c.DefiningEnv(),
		Body: value.NewCall("new", value.Arg{Value: value.Str(class.name)}, dots),
	})
}

// checkDefinition raises an error if class has an undefined superclass, an invalid slot or a default for no slot.
func checkDefinition(c *eval.Call, class classDefinition) {
	slots := slices.Clone(class.slots)
	for _, slot := range class.slots {
		if slot.Value.Type() != value.CharacterType || slot.Value.Len() != 1 {
			panic(value.Errorf("the class of slot '%s' must be one string", slot.Name))
		}
	}
	for _, superclass := range class.superclasses {
		if _, ok := findClass(c.Interp, superclass); !ok ||
			slices.Contains(linearize(c.Interp, superclass), class.name) {
			panic(value.Errorf("no definition was found for superclass “%s” in the specification of class “%s”",
				superclass, class.name))
		}
		slots = append(slots, listSlots(c.Interp, superclass)...)
	}
	for _, field := range class.prototype {
		if field.Name != "" && !slices.Contains(value.Map(slots, getArgName), field.Name) {
			panic(value.Errorf("in constructing the prototype for class “%s”: '%s' is not a slot", class.name,
				field.Name))
		}
	}
}

func defineUnion(c *eval.Call) value.Value {
	name := c.String("name")
	unions := c.Global.GetOr(unionsVariable, value.ListOf())
	c.Global.Set(unionsVariable, value.WithField(unions, name, value.Of(c.Strings("members"))))
	return c.Invisible(storeClass(c, classDefinition{name: name, isVirtual: true}))
}
