package methods

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var instanceBuiltins = []eval.Builtin{
	{
		Name: "new", Params: "Class, ...", Fn: createInstance,
		Help:    "Creates an instance of a class from its prototype and the slots given, through initialize.",
		Example: `new("graphNEL", nodes = c("a", "b"), edgemode = "directed")`,
	},
	{
		Name: "initialize", Params: ".Object, ...", Fn: func(c *eval.Call) value.Value {
			args := append(value.PositionalArgs(c.Arg(".Object")), c.Dots()...)
			return dispatchOrApply(c, "initialize", args, c.MustFindBuiltin(".initializeDefault"))
		},
		Help:    "Sets the slots of an instance and validates it. A method for it changes what new does.",
		Example: `Node <- setClass("Node", slots = c(name = "character"))` + "\n" + `initialize(Node(), name = "b")`,
	},
	{
		Name: ".initializeDefault", Params: ".Object, ...", Fn: initializeSlots,
		Help: "The default method of initialize.", Example: `.initializeDefault(numeric())`,
	},
	{
		Name: "validObject", Params: "object, test = FALSE, complete = FALSE", Unsupported: "complete",
		Fn: func(c *eval.Call) value.Value {
			reasons := findInvalidity(c, c.Arg("object"))
			if c.Bool("test") && reasons != nil {
				return value.Of(reasons)
			}
			raiseInvalidity(c.Arg("object"), reasons)
			return c.Invisible(value.Lgl(true))
		},
		Help:    "Checks the classes of an instance's slots, and calls the validity functions of its classes.",
		Example: `Node <- setClass("Node", slots = c(name = "character"))` + "\n" + `validObject(Node(name = "a"))`,
	},
	{
		Name: "@", Package: "base", Params: "object, name", Lazy: true,
		Fn:   func(c *eval.Call) value.Value { return readSlot(c, c.Arg("object"), c.NameOrString("name")) },
		Help: "Reads a slot of an object, which is one of its attributes.", Example: `minForest(iris)@vertNames`,
	},
	{
		Name: "slot", Params: "object, name",
		Fn:   func(c *eval.Call) value.Value { return readSlot(c, c.Arg("object"), c.String("name")) },
		Help: "Reads the slot whose name is a string.", Example: `slot(minForest(iris), "vertNames")`,
	},
	{
		Name: ".hasSlot", Params: "object, name", Fn: func(c *eval.Call) value.Value {
			_, ok := value.GetS4Slot(c.Arg("object"), c.String("name"))
			return value.Lgl(ok)
		},
		Help: "Tests whether an object has a slot.", Example: `.hasSlot(minForest(iris), "edges")`,
	},
	{
		Name: "@<-", Package: "base", Params: "object, name, value", Lazy: true, Fn: func(c *eval.Call) value.Value {
			checkSlot(c, c.Arg("object"), c.NameOrString("name"), c.Arg("value"))
			return withSlot(c.Arg("object"), c.NameOrString("name"), c.Arg("value"))
		},
		Help:    "Replaces a slot, and checks the class of the new value.",
		Example: `node <- setClass("Node", slots = c(name = "character"))()` + "\n" + `node@name <- "a"`,
	},
	{
		Name: "slot<-", Params: "object, name, check = TRUE, value", Fn: func(c *eval.Call) value.Value {
			if c.Bool("check") {
				checkSlot(c, c.Arg("object"), c.String("name"), c.Arg("value"))
			}
			return withSlot(c.Arg("object"), c.String("name"), c.Arg("value"))
		},
		Help:    "Replaces the slot whose name is a string.",
		Example: `node <- setClass("Node", slots = c(name = "character"))()` + "\n" + `slot(node, "name") <- "a"`,
	},
	{
		Name: "as", Params: "object, Class, strict = TRUE, ext", Unsupported: "ext", Fn: coerceObject,
		Help:    "Converts a value to the named class: by a method from setAs, to a superclass, or by as.Class.",
		Example: `as(1:2, "character")`,
	},
	{
		Name: "setAs", Params: "from, to, def, replace = NULL, where", Inert: "where", Unsupported: "replace",
		Fn: func(c *eval.Call) value.Value {
			storeMethod(c, coercionPrefix+c.String("to"), c.Strings("from"), []string{"from"}, c.Func("def"))
			return c.Invisible(value.Null)
		},
		Help:    "Defines the function that as calls to convert between two classes.",
		Example: `setAs("character", "Date", function(from) as.Date(from))` + "\n" + `as("2020-01-01", "Date")`,
	},
}

// coercionPrefix and a class name form the generic that holds the conversions to that class.
const coercionPrefix = "coerce:"

func createInstance(c *eval.Call) value.Value {
	name := c.String("Class")
	if _, isUserClass := c.Global.GetOr(classPrefix+name, value.Null).(*value.List); !isUserClass {
		if c.Builtins.Has("new." + name) {
			return c.InvokeWith("new."+name, c.Dots()...)
		}
		if name == "graphNEL" || name == "graphAM" {
			return c.InvokeWith(name, c.Dots()...)
		}
	}
	if mustFindClass(c, name).isVirtual {
		panic(value.Errorf(`trying to generate an object from a virtual class ("%s")`, name))
	}
	return c.InvokeOn("initialize", buildPrototype(c, name, nil), c.Dots()...)
}

// buildPrototype returns the default instance of the class called name. enclosingClasses are those whose prototypes
// are being built, so that a recursive slot is NULL.
func buildPrototype(c *eval.Call, name string, enclosingClasses []string) value.Value {
	if code, ok := basicPrototypes[name]; ok {
		return c.Eval(value.Must(value.Parse(name, code))[0], c.DefiningEnv())
	}
	class, ok := findClass(c.Interp, name)
	if !ok || class.isVirtual || slices.Contains(enclosingClasses, name) {
		return value.Null
	}
	instance := value.Value(value.NewS4Object())
	dataClass := findDataClass(c.Interp, name)
	if dataClass != "" {
		instance = buildPrototype(c, dataClass, nil)
	}
	for _, slot := range listSlots(c.Interp, name) {
		if slot.Name != ".Data" {
			slotClass := value.AsStrings(slot.Value)[0]
			instance = withSlot(instance, slot.Name, buildPrototype(c, slotClass, append(enclosingClasses, name)))
		}
	}
	for _, ancestor := range slices.Backward(linearize(c.Interp, name)) {
		class, _ := findClass(c.Interp, ancestor)
		for _, field := range class.prototype {
			instance = withSlot(instance, field.Name, field.Value)
		}
	}
	return value.WithS4Class(instance, name, ".GlobalEnv")
}

// withSlot returns instance with the slot name replaced. The name "" or ".Data" stands for the data part.
func withSlot(instance value.Value, name string, slot value.Value) value.Value {
	if name != "" && name != ".Data" {
		return value.WithS4Slot(instance, name, slot)
	}
	for attributeName, attribute := range value.Attrs(instance) {
		if !isDataAttribute(attributeName) {
			slot = value.With(slot, attributeName, attribute)
		}
	}
	return value.WithS4Bit(slot, value.IsS4(instance))
}

// isDataAttribute reports whether the attribute called name belongs to an instance's data part.
func isDataAttribute(name string) bool {
	return slices.Contains([]string{"names", "dim", "dimnames", "levels", "row.names"}, name)
}

// extractDataPart returns instance without its class and slots.
func extractDataPart(instance value.Value) value.Value {
	data := value.WithoutAttributes(instance)
	for name, attribute := range value.Attrs(instance) {
		if isDataAttribute(name) {
			data = value.With(data, name, attribute)
		}
	}
	switch {
	case data.Attr("row.names") != value.Null:
		return value.WithClass(data, "data.frame")
	case data.Attr("levels") != value.Null:
		return value.WithClass(data, "factor")
	}
	return data
}

func listAttributeSlots(instance value.Value) (names []string) {
	for name := range value.Attrs(instance) {
		if name != "class" {
			names = append(names, name)
		}
	}
	return names
}

func readSlot(c *eval.Call, instance value.Value, name string) value.Value {
	if name == ".Data" && instance.Type() != value.S4Type {
		return extractDataPart(instance)
	}
	if slot, ok := value.GetS4Slot(instance, name); ok {
		return slot
	}
	if value.Inherits(instance, "graphNEL") && (name == "nodes" || name == "edgeL") {
		return c.Invoke(name, instance)
	}
	panic(value.Errorf(`no slot of name "%s" for this object of class "%s"`, name, value.Class(instance)[0]).
		Detailf("%s", value.SuggestName(name, listAttributeSlots(instance))))
}

// isInstanceOf reports whether v may be stored in a slot of the class called name.
func isInstanceOf(c *eval.Call, v value.Value, name string) bool {
	if name == "ANY" || slices.Contains(linearize(c.Interp, listOwnClasses(v)...), name) {
		return true
	}
	// The prototype of a virtual or an S3 class is NULL.
	return v == value.Null && buildPrototype(c, name, nil) == value.Null
}

// checkSlot raises an error unless instance has a slot called name that can hold slot. An instance of a class without
// a definition, as from a file, can hold anything in the slots that it has.
func checkSlot(c *eval.Call, instance value.Value, name string, slot value.Value) {
	className := value.Class(instance)[0]
	slots := listSlots(c.Interp, className)
	if len(slots) == 0 && slices.Contains(listAttributeSlots(instance), name) {
		return
	}
	i := slices.Index(value.Map(slots, getArgName), name)
	if i < 0 {
		panic(value.Errorf("‘%s’ is not a slot in class “%s”", name, className))
	}
	slotClass := value.AsStrings(slots[i].Value)[0]
	if !isInstanceOf(c, slot, slotClass) {
		panic(value.Errorf("assignment of an object of class “%s” is not valid for @‘%s’ in an object of class “%s”; "+
			`is(value, "%s") is not TRUE`, value.Class(slot)[0], name, className, slotClass))
	}
}

func initializeSlots(c *eval.Call) value.Value {
	instance, args := c.Arg(".Object"), c.Dots()
	className := value.Class(instance)[0]
	slotNames := value.Map(listSlots(c.Interp, className), getArgName)
	for _, arg := range args {
		if arg.Name == "" {
			instance = copySuperclassPart(c, instance, arg.Value)
		}
	}
	for _, arg := range args {
		if arg.Name == "" {
			continue
		}
		if !slices.Contains(slotNames, arg.Name) {
			panic(value.Errorf("invalid name for slot of class “%s”: %s", className, arg.Name).
				Detailf("%s", value.SuggestName(arg.Name, slotNames)))
		}
		instance = withSlot(instance, arg.Name, arg.Value)
	}
	if len(args) > 0 {
		raiseInvalidity(instance, findInvalidity(c, instance))
	}
	return instance
}

// copySuperclassPart returns instance with the slots of part, an instance of one of its superclasses.
func copySuperclassPart(c *eval.Call, instance, part value.Value) value.Value {
	className, partClass := value.Class(instance)[0], value.Class(part)[0]
	dataClass := findDataClass(c.Interp, className)
	switch {
	case value.IsS4(part) && slices.Contains(c.ListClasses(instance), partClass):
		for _, slot := range listSlots(c.Interp, partClass) {
			instance = withSlot(instance, slot.Name, readSlot(c, part, slot.Name))
		}
		return instance
	case dataClass == className:
		return part
	case dataClass != "" && isInstanceOf(c, part, dataClass):
		return withSlot(instance, ".Data", part)
	}
	panic(value.Errorf("cannot use object of class “%s” in new():  class “%s” does not extend that class",
		partClass, className))
}

// findInvalidity returns the reasons why instance is invalid: its slots of the wrong class, or else the result of the
// first validity function that fails, from the most distant superclass on.
func findInvalidity(c *eval.Call, instance value.Value) (reasons []string) {
	className := value.Class(instance)[0]
	for _, slot := range listSlots(c.Interp, className) {
		slotValue, slotClass := readSlot(c, instance, slot.Name), value.AsStrings(slot.Value)[0]
		if !isInstanceOf(c, slotValue, slotClass) {
			reasons = append(reasons, fmt.Sprintf(
				`invalid object for slot "%s" in class "%s": got class "%s", should be or extend class "%s"`,
				slot.Name, className, value.Class(slotValue)[0], slotClass))
		}
	}
	for _, ancestor := range slices.Backward(linearize(c.Interp, className)) {
		class, _ := findClass(c.Interp, ancestor)
		if class.validity == nil || reasons != nil {
			continue
		}
		result := c.Apply(class.validity, value.Arg{Value: instance})
		if result.Len() > 0 && !value.Identical(result, value.Lgl(true)) {
			reasons = value.AsStrings(result)
		}
	}
	return reasons
}

func raiseInvalidity(instance value.Value, reasons []string) {
	prefix := fmt.Sprintf("invalid class “%s” object: ", value.Class(instance)[0])
	lines := make([]string, len(reasons))
	for i, reason := range reasons {
		lines[i] = prefix + reason
		if len(reasons) > 1 {
			lines[i] = fmt.Sprintf("%s%d: %s", prefix, i+1, reason)
		}
	}
	if len(lines) > 0 {
		panic(value.Errorf("%s", strings.Join(lines, "\n")))
	}
}

func coerceObject(c *eval.Call) value.Value {
	object, className := c.Arg("object"), c.String("Class")
	if slices.Contains(value.Class(object), className) {
		return object
	}
	methods := selectMethods(c, coercionPrefix+className, map[string][]string{"from": listOwnClasses(object)})
	if len(methods) > 0 {
		return c.Apply(methods[0], value.Arg{Value: object})
	}
	class, isDefined := findClass(c.Interp, className)
	_, isBasic := basicPrototypes[className]
	isSuperclass := value.IsS4(object) && slices.Contains(c.ListClasses(object), className)
	switch {
	case isSuperclass && (class.isVirtual || !c.Bool("strict")):
		return object
	case isSuperclass && isBasic:
		return extractDataPart(object)
	case isSuperclass && isDefined:
		result := buildPrototype(c, className, nil)
		for _, slot := range listSlots(c.Interp, className) {
			result = withSlot(result, slot.Name, readSlot(c, object, slot.Name))
		}
		return result
	case isDefined && !isBasic && !class.isVirtual &&
		slices.Contains(linearize(c.Interp, className), value.Class(object)[0]):
		return copySuperclassPart(c, buildPrototype(c, className, nil), object)
	}
	converter := c.FindFunction("as."+className, c.Env())
	if converter == nil {
		panic(value.Errorf("no method or default for coercing “%s” to “%s”", value.Class(object)[0], className))
	}
	return c.Apply(converter, value.Arg{Value: object})
}
