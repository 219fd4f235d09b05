package language

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var attributeBuiltins = []eval.Builtin{
	{
		Name: "attr", Params: "x, which, exact = FALSE", Fn: getAttribute,
		Help: "Returns one attribute of a value.", Example: `attr(c(a = 1), "names")`,
	},
	{
		Name: "attr<-", Params: "x, which, value",
		Fn:   func(c *eval.Call) value.Value { return value.SetAttr(c.Arg("x"), c.String("which"), c.Arg("value")) },
		Help: "Sets one attribute of a value.", Example: "x <- 1\nattr(x, \"unit\") <- \"cm\"\nx",
	},
	{
		Name: "attributes", Params: "x", Fn: func(c *eval.Call) value.Value {
			attributes := listAttributes(c.Arg("x"))
			if attributes.Len() > 0 {
				return attributes
			}
			return value.Null
		},
		Help: "Lists the attributes of a value.", Example: `attributes(structure(1:2, unit = "cm"))`,
	},
	{
		Name: "attributes<-", Params: "x, value", Fn: func(c *eval.Call) value.Value {
			return setAttributes(value.WithoutAttributes(c.Arg("x")), value.Fields(c.List("value")))
		},
		Help: "Replaces all the attributes of a value.", Example: "x <- c(a = 1)\nattributes(x) <- NULL\nx",
	},
	{
		Name: "structure", Params: ".Data, ...", Fn: addAttributes,
		Help: "Returns a value with the attributes named.", Example: `structure(1:4, dim = c(2, 2))`,
	},
	{
		Name: "names", Params: "x", Generic: eval.Internal, Borrows: true, Fn: func(c *eval.Call) value.Value {
			if env, ok := c.Arg("x").(*value.Env); ok {
				return value.Of(env.Names())
			}
			return value.StringsOrNull(value.Names(c.Arg("x")))
		},
		Help: "Returns the names of a value's elements.", Example: `names(c(a = 1, b = 2))`,
	},
	{
		Name: "names<-", Aliases: []string{"oldClass<-", "comment<-"}, Params: "x, value", Generic: eval.Internal,
		Fn: func(c *eval.Call) value.Value {
			name := strings.Replace(strings.TrimSuffix(c.Name(), "<-"), "oldClass", "class", 1)
			return value.SetAttr(c.Arg("x"), name, c.Arg("value"))
		},
		Help:    "Sets the names of a value's elements, or its class or comment attribute.",
		Example: "x <- 1:2\nnames(x) <- c(\"a\", \"b\")\nx",
	},
	{
		Name: "unname", Params: "obj, force = FALSE", Unsupported: "force", Fn: func(c *eval.Call) value.Value {
			return value.With(value.With(c.Arg("obj"), "names", value.Null), "dimnames", value.Null)
		},
		Help: "Returns a value without its names or dimnames.", Example: `unname(c(a = 1))`,
	},
	{
		Name: "comment", Params: "x", Fn: func(c *eval.Call) value.Value { return c.Arg("x").Attr("comment") },
		Help:    "Returns the comment attribute, which is not printed.",
		Example: `comment(structure(1, comment = "hidden"))`,
	},
	{
		Name: "mostattributes<-", Params: "x, value", Synonyms: "obj=x", Fn: setCompatibleAttributes,
		Help:    "Sets attributes, omitting names and dimensions that do not match the length.",
		Example: "x <- 1:4\nmostattributes(x) <- attributes(diag(2))\nx",
	},
}

func listAttributes(v value.Value) *value.List {
	var fields []value.Arg
	for name, attr := range value.Attrs(v) {
		fields = append(fields, value.Named(name, attr))
		if name == "names" {
			fields = slices.Concat(fields[len(fields)-1:], fields[:len(fields)-1])
		}
	}
	return value.NewList(fields...)
}

func getAttribute(c *eval.Call) value.Value {
	x, which := c.Arg("x"), c.String("which")
	if which == "names" {
		return value.StringsOrNull(value.Names(x))
	}
	attribute := x.Attr(which)
	if attribute != value.Null || c.Bool("exact") {
		return attribute
	}
	return value.Dollar(listAttributes(x), which)
}

// setAttributes returns v with attributes set. It sets dim first, because dimnames is validated against it.
func setAttributes(v value.Value, attributes []value.Arg) value.Value {
	dim := value.Field(value.NewList(attributes...), "dim")
	if dim != value.Null {
		v = value.SetAttr(v, "dim", dim)
	}
	for _, a := range attributes {
		if a.Name == "" {
			panic(value.Errorf("attributes must be named"))
		}
		if a.Name != "dim" || a.Value == value.Null {
			v = value.SetAttr(v, a.Name, a.Value)
		}
	}
	return v
}

func addAttributes(c *eval.Call) value.Value {
	data, attributes := c.Arg(".Data"), c.Dots()
	for i, a := range attributes {
		switch a.Name { // the names that older versions of dput write
		case ".Dim", ".Dimnames", ".Names", ".Tsp":
			attributes[i].Name = strings.ToLower(a.Name[1:])
		case ".Label":
			attributes[i].Name = "levels"
		}
		if a.Name == "class" && data.Type() == value.DoubleType && slices.Contains(value.AsStrings(a.Value), "factor") {
			data = value.Coerce(data, value.IntegerType)
		}
	}
	return setAttributes(data, attributes)
}

func setCompatibleAttributes(c *eval.Call) value.Value {
	x := c.Arg("x")
	for _, attr := range value.Fields(c.List("value")) {
		isCompatible := true
		switch attr.Name {
		case "names":
			isCompatible = attr.Value.Len() == x.Len()
		case "dim", "dimnames":
			cellCount := value.CellCount(value.AsInts(value.Field(c.List("value"), "dim")))
			isCompatible = cellCount == x.Len() && (attr.Name == "dim" || hasMatchingExtents(attr.Value, value.Dim(x)))
		}
		if isCompatible {
			x = value.SetAttr(x, attr.Name, attr.Value)
		}
	}
	return x
}

func hasMatchingExtents(dimnames value.Value, dim []int) bool {
	return slices.EqualFunc(value.AsList(dimnames), dim, func(labels value.Value, extent int) bool {
		return labels.Len() == 0 || labels.Len() == extent
	})
}
