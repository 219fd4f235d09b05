package methods

import (
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/value"
)

var showBuiltins = []eval.Builtin{
	{
		Name: "show", Params: "object", Fn: func(c *eval.Call) value.Value {
			dispatchOrApply(c, "show", value.PositionalArgs(c.Arg("object")), c.MustFindBuiltin(".showDefault"))
			return c.Invisible(value.Null)
		},
		Help:    "Prints a value as the prompt does. A method for it changes how an S4 class prints.",
		Example: `show(1:3)`,
	},
	{
		Name: ".showDefault", Params: "object", Fn: func(c *eval.Call) value.Value {
			showDefault(c, c.Arg("object"))
			return c.Invisible(value.Null)
		},
		Help: "The default method of show.", Example: `.showDefault(1:3)`,
	},
	{
		Name: "print.S4", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			if len(selectMethods(c, "show", map[string][]string{"object": value.Class(x)})) == 0 &&
				findPrintMethod(c, x) != nil {
				return c.NextMethod()
			}
			c.Invoke("show", x)
			return c.Invisible(x)
		},
		Help:    "Prints an S4 instance with show.",
		Example: `setClass("Node", slots = c(name = "character"))(name = "a")`,
	},
	{
		Name: "str.S4", Params: "object, ...", Fn: printInstanceStructure,
		Help:    "Prints the class and the slots of an S4 instance briefly.",
		Example: `str(setClass("Node", slots = c(name = "character"))(name = "a"))`,
	},
	{
		Name: "showClass", Params: "Class, complete = TRUE, propertiesAreCalled = \"Slots\"",
		Unsupported: "complete propertiesAreCalled", Fn: func(c *eval.Call) value.Value {
			printClass(c, mustFindClass(c, readClassName(c, "Class")))
			return c.Invisible(value.Null)
		},
		Help: "Prints the slots and superclasses of a class.", Example: `showClass("integer")`,
	},
	{
		Name: "print.classDefinition", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			printClass(c, mustFindClass(c, strings.Join(value.AsStrings(value.Field(c.Arg("x"), "name")), "")))
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints the result of getClass.", Example: `getClass("integer")`,
	},
	{
		Name: "showMethods", Fn: printMethodTable, Inert: "where inherited showEmpty",
		Params: "f = character(), where, classes = NULL, includeDefs = FALSE, inherited = !includeDefs, showEmpty, " +
			"printTo = stdout(), fdef",
		Unsupported: "classes includeDefs printTo fdef",
		Help:        "Lists the signatures of a generic's methods.", Example: `showMethods("show")`,
	},
}

// findPrintMethod returns the S3 print method for a class of instance other than a basic one, or nil.
func findPrintMethod(c *eval.Call, instance value.Value) value.Value {
	for _, class := range c.ListClasses(instance) {
		method := c.FindMethodByName("print."+class, c.Global)
		if _, isBasic := basicPrototypes[class]; method != nil && !isBasic {
			return method
		}
	}
	return nil
}

// listInstanceSlots returns the slots of instance with their values, even if its class has no definition.
func listInstanceSlots(c *eval.Call, instance value.Value) []value.Arg {
	names := value.Map(listSlots(c.Interp, value.Class(instance)[0]), getArgName)
	if len(names) == 0 {
		names = listAttributeSlots(instance)
		if instance.Type() != value.S4Type {
			names = append([]string{".Data"}, slices.DeleteFunc(names, isDataAttribute)...)
		}
	}
	return value.Map(names, func(name string) value.Arg { return value.Named(name, readSlot(c, instance, name)) })
}

func showDefault(c *eval.Call, object value.Value) {
	if !value.IsS4(object) {
		c.Print(object)
		return
	}
	method := findPrintMethod(c, object)
	if method != nil {
		c.Apply(method, value.Arg{Value: object})
		return
	}
	c.Printf("An object of class \"%s\"\n", value.Class(object)[0])
	for _, slot := range listInstanceSlots(c, object) {
		if slot.Name == ".Data" {
			c.Print(slot.Value)
			continue
		}
		c.Printf("Slot \"%s\":\n", slot.Name)
		c.Print(slot.Value)
		c.Printf("\n")
	}
}

func printInstanceStructure(c *eval.Call) value.Value {
	instance := c.Arg("object")
	slots := listInstanceSlots(c, instance)
	c.Printf("Formal class '%s' [package \"%s\"] with %d %s\n", value.Class(instance)[0],
		strings.Join(value.StringAttr(instance.Attr("class"), "package"), ""), len(slots),
		format.Pluralize(len(slots), "slot"))
	options := []value.Arg{
		value.Named("comp.str", value.Str("@ ")), value.Named("no.list", value.Lgl(true)),
		value.Named("indent.str", value.Str("  ..")),
	}
	for _, option := range c.Dots() {
		if !slices.Contains(value.Map(options, getArgName), option.Name) {
			options = append(options, option)
		}
	}
	return c.Invisible(c.InvokeOn("str", value.NewList(slots...), options...))
}

func printClass(c *eval.Call, class classDefinition) {
	kind := "Class"
	if class.isVirtual {
		kind = "Virtual Class"
	}
	c.Printf("%s \"%s\" [in \".GlobalEnv\"]\n", kind, class.name)
	slots := listSlots(c.Interp, class.name)
	if len(slots) == 0 {
		c.Printf("\nNo Slots, prototype of class \"S4\"\n")
	} else {
		names, classes := "Name: ", "Class:"
		cells := value.Map(slots, func(slot value.Arg) []string {
			return []string{slot.Name, value.AsStrings(slot.Value)[0]}
		})
		width := format.MaxWidth(slices.Concat(cells...))
		for _, cell := range cells {
			names, classes = names+" "+format.AlignRight(cell[0], width), classes+" "+format.AlignRight(cell[1], width)
		}
		c.Printf("\nSlots:\n%s\n%s\n%s\n", format.AlignLeft("", format.MaxWidth([]string{names})), names, classes)
	}
	printRelatives := func(heading string, names []string) {
		if len(names) > 0 {
			c.Printf("\n%s: %s\n", heading, strings.Join(value.Map(names, strconv.Quote), ", "))
		}
	}
	printRelatives("Extends", linearize(c.Interp, class.name)[1:])
	var subclasses []string
	for _, variable := range c.Global.Names() {
		name, isClass := strings.CutPrefix(variable, classPrefix)
		if isClass && slices.Contains(linearize(c.Interp, name)[1:], class.name) {
			subclasses = append(subclasses, name)
		}
	}
	printRelatives("Known Subclasses", subclasses)
}

func printMethodTable(c *eval.Call) value.Value {
	for _, generic := range c.Strings("f") {
		c.Printf("Function: %s (package .GlobalEnv)\n", generic)
		params, dispatched := getDispatchParams(c, generic), listDispatchedParams(c, generic)
		for _, key := range value.SortStrings(value.Names(value.Field(getTable(c, generic), "methods"))) {
			var clauses []string
			for i, class := range strings.SplitN(key, signatureSeparator, len(params)) {
				if i == 0 || slices.Contains(dispatched, params[i]) {
					clauses = append(clauses, params[i]+"="+strconv.Quote(class))
				}
			}
			c.Printf("%s\n", strings.Join(clauses, ", "))
		}
		c.Printf("\n")
	}
	return c.Invisible(value.Null)
}
