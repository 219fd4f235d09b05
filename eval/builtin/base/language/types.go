package language

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var typeBuiltins = []eval.Builtin{
	{
		Name: "typeof", Params: "x", Borrows: true,
		Fn:   func(c *eval.Call) value.Value { return value.Str(value.TypeName(c.Arg("x"))) },
		Help: "Returns the storage type of a value.", Example: `typeof(1L)`,
	},
	{
		Name: "mode", Aliases: []string{"storage.mode"}, Params: "x", Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			if c.Name() == "storage.mode" && !value.IsFunction(x) {
				return value.Str(x.Type().String())
			}
			return value.Str(value.Mode(c.Arg("x")))
		},
		Help: "Returns the mode of a value; storage.mode distinguishes integers from doubles.", Example: `mode(1L)`,
	},
	{
		Name: "mode<-", Aliases: []string{"storage.mode<-"}, Params: "x, value",
		Fn: func(c *eval.Call) value.Value {
			mode := c.String("value")
			if mode == "call" || mode == "name" || mode == "function" {
				return c.Invoke("as."+mode, c.Arg("x"))
			}
			return coerceWithWarning(c, c.Arg("x"), readVectorType(c, "value"))
		},
		Help:    "Converts a value's elements, keeping its attributes.",
		Example: "x <- c(a = 1)\nstorage.mode(x) <- \"integer\"\nx",
	},
	{
		Name: "is.null", Params: "x", Borrows: true,
		Fn:   func(c *eval.Call) value.Value { return value.Lgl(c.Arg("x") == value.Null) },
		Help: "Tests whether a value is NULL.", Example: `is.null(list()$a)`,
	},
	{
		Name: "is.numeric", Params: "x", Generic: eval.Internal, Borrows: true, Fn: evalTypePredicate,
		Aliases: []string{
			"is.logical", "is.integer", "is.double", "is.complex", "is.character", "is.raw", "is.list",
			"is.expression", "is.atomic", "is.recursive",
			"is.function", "is.primitive", "is.environment", "is.symbol", "is.name", "is.call", "is.language",
			"is.object", "is.pairlist",
		},
		Variants: []eval.Variant{{Name: "isS4", Params: "object", Synonyms: "x=object"}},
		Help:     "Tests whether a value has a type.", Example: `is.numeric(1L)`,
	},
	{
		Name: "is.vector", Params: `x, mode = "any"`, Fn: func(c *eval.Call) value.Value {
			x, mode := c.Arg("x"), c.String("mode")
			_, isVector := x.(value.Vector)
			return value.Lgl(isVector && x != value.Null && value.IsPlain(value.With(x, "names", value.Null)) &&
				(mode == "any" || mode == value.Mode(x) || mode == x.Type().String()))
		},
		Help: "Tests whether a value is a vector or list with no attributes but names.", Example: `is.vector(1:3)`,
	},
	{
		Name: "as.numeric", Aliases: []string{"as.double", "as.integer", "as.logical", "as.complex", "as.raw"},
		Params: "x = NULL, ...", Inert: "...", Generic: eval.Internal, Fn: asAtomic,
		Help:    "Converts to an atomic vector without attributes. A factor returns its codes.",
		Example: `as.numeric(c("1.5", "2"))`,
	},
	{
		Name: "as.character", Params: "x = NULL, ...", Inert: "...", Generic: eval.Internal,
		Fn:   func(c *eval.Call) value.Value { return value.Of(c.Labels(c.Arg("x"))) },
		Help: "Converts to strings.", Example: `as.character(1:3)`,
	},
	{
		Name: "as.vector", Params: `x, mode = "any"`, Generic: eval.Internal, Fn: asVector,
		Help:    "Drops the attributes of an atomic vector, converting it to a mode if one is given.",
		Example: `as.vector(c(a = 1))`,
	},
	{
		Name: "as.list", Aliases: []string{"as.pairlist"}, Params: "x, ...", Inert: "...", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			return c.RunInterruptible(x.Len()*eval.SortStepsPerElement, func() value.Value { return asList(x) })
		},
		Help: "Converts to a list.", Example: `as.list(c(a = 1, b = 2))`,
	},
	{
		Name: "as.expression", Params: "x, ...", Inert: "...", Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			if x.Type() == value.ListType || x.Type() == value.ExpressionType {
				return value.Coerce(x, value.ExpressionType)
			} else if value.IsAtomic(x) {
				return value.NewExpression(value.AsList(x))
			} else if value.IsFunction(x) {
				panic(c.NewArgumentError("x", "code or a vector"))
			}
			return value.NewExpression([]value.Value{c.Arg("x")})
		},
		Help: "Converts to an expression vector.", Example: `as.expression(quote(a + b))`,
	},
	{
		Name: "vector", Params: `mode = "logical", length = 0`,
		Fn:   func(c *eval.Call) value.Value { return value.MakeVector(readVectorType(c, "mode"), c.Count("length")) },
		Help: "Creates a vector or list of a given length.", Example: `vector("list", 2)`,
	},
	{
		Name: "numeric", Aliases: []string{"double", "integer", "logical", "character", "raw"}, Params: "length = 0",
		Fn: func(c *eval.Call) value.Value {
			t, _ := value.ParseVectorType(c.Name())
			return value.MakeVector(t, c.Count("length"))
		},
		Help: "Creates a vector of zeros, FALSEs or empty strings.", Example: `numeric(3)`,
	},
	{
		Name: "%||%", Params: "x, y", Lazy: true, Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			if x != value.Null {
				return x
			}
			return c.Arg("y")
		},
		Help: "Returns the first value, or the second if that is NULL.", Example: `NULL %||% 1`,
	},
	{
		Name: "as.null", Params: "x, ...", Inert: "...", Fn: func(*eval.Call) value.Value { return value.Null },
		Help: "Returns NULL, regardless of its argument.", Example: `as.null(1)`,
	},
	{
		Name: "pairlist", Params: "...", Fn: func(c *eval.Call) value.Value {
			if len(c.Dots()) == 0 {
				return value.Null
			}
			return value.NewList(c.Dots()...)
		},
		Help:    "Creates a list, or NULL of no arguments. Pair lists are ordinary lists here.",
		Example: `pairlist(a = 1)`,
	},
	{
		Name: "T", Value: func() value.Value { return value.Lgl(true) },
		Help: "A variable whose initial value is TRUE.", Example: `c(T, F)`,
	},
	{
		Name: "F", Value: func() value.Value { return value.Lgl(false) },
		Help: "A variable whose initial value is FALSE.", Example: `c(T, F)`,
	},
}

func readVectorType(c *eval.Call, param string) value.Type {
	t, ok := value.ParseVectorType(c.String(param))
	if !ok {
		panic(c.NewArgumentError(param, `a vector's mode, such as "numeric" or "list"`))
	}
	return t
}

func evalTypePredicate(c *eval.Call) value.Value {
	x := c.Arg("x")
	switch kind, t := strings.TrimPrefix(c.Name(), "is."), x.Type(); kind {
	case "numeric":
		return value.Lgl(value.IsNumeric(x) && t != value.LogicalType && !value.IsTemporal(x))
	case "integer":
		return value.Lgl(t == value.IntegerType && !value.IsFactor(x))
	case "atomic":
		return value.Lgl(value.IsAtomic(x))
	case "recursive":
		return value.Lgl(t >= value.ListType && t != value.SymbolType)
	case "primitive":
		return value.Lgl(t == value.BuiltinType && value.TypeName(x) != "closure")
	case "language":
		return value.Lgl(value.IsLanguage(x) || t == value.ExpressionType)
	case "object":
		return value.Lgl(value.IsObject(x))
	case "isS4":
		return value.Lgl(value.IsS4(x))
	case "pairlist":
		return value.Lgl(x == value.Null)
	default:
		return value.Lgl(kind == t.String() || kind == value.Mode(x))
	}
}

// coerceWithWarning converts x to type t, with R's warning if an element becomes NA or is out of range.
func coerceWithWarning(c *eval.Call, x value.Value, t value.Type) value.Vector {
	steps := x.Len()
	if max(t, x.Type()) >= value.CharacterType {
		steps *= eval.FormatStepsPerElement
	}
	result := c.RunInterruptible(steps, func() value.Vector { return value.Coerce(x, t) })
	if t == value.RawType && x.Type() != t && slices.ContainsFunc(value.AsInt32s(x), func(i int32) bool {
		return i < 0 || i > math.MaxUint8
	}) {
		c.Warnf("out-of-range values treated as 0 in coercion to raw")
	}
	if source, ok := x.(value.Vector); ok && t < x.Type() && t > value.LogicalType {
		for i := range result.Len() {
			if !result.IsNA(i) || source.IsNA(i) {
				continue
			}
			if number, ok := value.ParseNumber(value.AsStrings(source.At(i))[0]); !ok || number == number {
				message := "NAs introduced by coercion"
				if ok && t == value.IntegerType && !value.IsNA(number) {
					message += " to integer range"
				}
				c.Warn(eval.NewCondition(message, findSignallingCall(c, true), "simpleWarning", "warning"))
				break
			}
		}
	}
	return result
}

func asAtomic(c *eval.Call) value.Value {
	t, _ := value.ParseVectorType(strings.TrimPrefix(c.Name(), "as."))
	x := c.Arg("x")
	if t == value.LogicalType {
		x = value.Unfactor(x)
	}
	return value.WithoutAttributes(coerceWithWarning(c, x, t))
}

func asVector(c *eval.Call) value.Value {
	x := c.Arg("x")
	switch mode := c.String("mode"); {
	case mode == "list" || mode == "any" && value.IsFrame(x):
		return asList(x)
	case mode == "any" && value.IsFunction(x):
		panic(c.NewArgumentError("x", "a vector"))
	case mode == "any" && !value.IsAtomic(x):
		return x
	case mode == "any" || mode == "character":
		x = value.Unfactor(x)
	}
	mode := c.String("mode")
	if mode != "any" && mode != value.Mode(x) {
		x = coerceWithWarning(c, x, readVectorType(c, "mode"))
	}
	return value.WithoutAttributes(x)
}

func asList(x value.Value) value.Value {
	switch f := x.(type) {
	case *value.Closure:
		return value.NewList(append(slices.Clone(f.Params), value.Arg{Value: f.Body})...)
	case *value.List:
		if f.Type() == value.ListType && !value.IsFrame(f) {
			return f
		}
	}
	elements := value.AsList(x)
	if value.IsFactor(x) || value.Inherits(x, "Date") { // each element retains the class
		template := value.With(x, "names", value.Null)
		elements = value.Map(elements, func(e value.Value) value.Value { return value.WithAttrsOf(e, template) })
	}
	return value.WithNames(value.Of(elements), value.Names(x))
}
