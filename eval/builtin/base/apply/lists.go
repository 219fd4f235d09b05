package apply

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/calls"
	"chordal/eval/value"
)

var listBuiltins = []eval.Builtin{
	{
		Name: "lapply", Params: "X, FUN, ...", Lazy: true, Fn: func(c *eval.Call) value.Value { return mapElements(c) },
		Help:    "Calls a function on each element, and returns the list of results.",
		Example: `lapply(list(a = 1:3, b = 4:6), mean)`,
	},
	{
		Name: "sapply", Params: "X, FUN, ..., simplify = TRUE, USE.NAMES = TRUE", Lazy: true, Fn: applyAndSimplify,
		Help:    "Calls a function on each element, and returns a vector or matrix if the results have equal lengths.",
		Example: `sapply(1:3, function(i) i^2); sapply(list(a = 1:3, b = 4:9), range)`,
	},
	{
		Name: "vapply", Params: "X, FUN, FUN.VALUE, ..., USE.NAMES = TRUE", Lazy: true, Fn: applyWithTemplate,
		Help:    "Is like sapply, but requires results with the type and length of FUN.VALUE.",
		Example: `vapply(list(1:3, 4:9), length, integer(1))`,
	},
	{
		Name: "mapply", Params: "FUN, ..., MoreArgs = NULL, SIMPLIFY = TRUE, USE.NAMES = TRUE",
		Fn: func(c *eval.Call) value.Value {
			return simplifyByArgument(c, "SIMPLIFY",
				mapMultiple(c, c.Func("FUN"), c.Dots(), value.Fields(c.List("MoreArgs")), c.Bool("USE.NAMES")))
		},
		Help:    "Calls a function on the first elements of several vectors, then on the second, and so on.",
		Example: `mapply(function(x, n) x^n, 1:3, 3:1)`,
	},
	{
		Name: "Map", Params: "f, ..., MoreArgs = NULL, USE.NAMES = TRUE",
		Fn: func(c *eval.Call) value.Value {
			return mapMultiple(c, c.Func("f"), c.Dots(), value.Fields(c.List("MoreArgs")), c.Bool("USE.NAMES"))
		},
		Help:    "Is like mapply, but always returns a list.",
		Example: `Map(c, 1:2, 3:4)`,
	},
	{
		Name: "replicate", Params: `n, expr, simplify = "array"`, Lazy: true, Fn: replicateExpr,
		Help:    "Evaluates an expression n times, as in a simulation.",
		Example: `replicate(3, 1:2)`,
	},
	{
		Name: "simplify2array", Params: "x, higher = TRUE, except = c(0L, 1L)",
		Fn:      simplifyToArray,
		Help:    "Creates a vector, matrix or array of a list whose elements have one shape.",
		Example: `simplify2array(list(diag(2), diag(2)))`,
	},
}

// toElements returns as.list(x), or x itself if it is a vector without a class.
func toElements(c *eval.Call, x value.Value) value.Vector {
	if v, ok := x.(value.Vector); ok && !value.IsObject(x) {
		return v
	}
	return value.AsVector(c.Invoke("as.list", x))
}

func mapElements(c *eval.Call) *value.List {
	return calls.NewUnaryCaller(c, c.Func("FUN"), c.LazyDots()).MapElements(toElements(c, c.Arg("X")))
}

// withNamesFrom returns results named by x, if x is a character vector and results has no names.
func withNamesFrom(results *value.List, x value.Value) *value.List {
	if text, ok := x.(*value.Character); ok && value.Names(results) == nil && text.Len() == results.Len() {
		return value.With(results, "names", value.WithoutAttributes(text))
	}
	return results
}

func applyAndSimplify(c *eval.Call) value.Value {
	results := mapElements(c)
	if c.Bool("USE.NAMES") {
		results = withNamesFrom(results, c.Arg("X"))
	}
	return simplifyByArgument(c, "simplify", results)
}

// simplifyByArgument simplifies results according to the argument called name, which is TRUE, FALSE or
// "array".
func simplifyByArgument(c *eval.Call, name string, results *value.List) value.Value {
	if c.Arg(name).Type() == value.CharacterType {
		return simplifyResults(results, c.OneOf(name, "array") == "array")
	}
	if c.Bool(name) {
		return simplifyResults(results, false)
	}
	return results
}

func hasEqualLengths(results []value.Value) bool {
	return !slices.ContainsFunc(results, func(v value.Value) bool { return v.Len() != results[0].Len() })
}

// simplifyResults returns a vector if every result has length one, and otherwise a matrix with a column for
// each result. If higher is set, array results retain their dimensions. Results of unequal lengths are
// returned unchanged.
func simplifyResults(results *value.List, higher bool) value.Value {
	if results.Len() == 0 || results.V[0].Len() == 0 || !hasEqualLengths(results.V) {
		return results
	}
	first := results.V[0]
	if first.Len() == 1 {
		flattened := value.Unlist(results, false, true)
		if flattened.Len() == results.Len() {
			return flattened
		}
		return results
	}
	return bindResults(results, higher)
}

func simplifyToArray(c *eval.Call) value.Value {
	higher := c.Bool("higher")
	list, ok := c.Vector("x").(*value.List)
	switch {
	case !ok:
		return c.Arg("x")
	case list.Len() > 0 && hasEqualLengths(list.V) && !slices.Contains(c.Ints("except"), list.V[0].Len()):
		return bindResults(list, higher)
	}
	return simplifyResults(list, higher)
}

// bindResults returns the matrix whose columns are results, which have equal lengths. If higher is set and results are
// arrays of one shape, it returns an array with one more dimension.
func bindResults(results *value.List, higher bool) value.Value {
	first := results.V[0]
	cells := value.AsVector(value.Unfactor(value.Unlist(value.WithoutAttributes(results), false, false)))
	if cells == value.Null || cells.Len() != first.Len()*results.Len() {
		return results
	}
	dim := value.Dim(first)
	if higher && dim != nil && !slices.ContainsFunc(results.V, func(v value.Value) bool {
		return !slices.Equal(value.Dim(v), dim)
	}) {
		return stackArrays(cells, first, results)
	}
	return value.WithDimNames(value.WithDim(cells, first.Len(), results.Len()), nil, value.Names(first),
		value.Names(results))
}

// stackArrays returns cells as an array with the dimensions of template and a last dimension that indexes
// results.
func stackArrays(cells value.Vector, template value.Value, results *value.List) value.Value {
	return newShape(template).concat(shape{dim: []int{results.Len()},
		labels: [][]string{value.Names(results)}}).toArray(
		cells)
}

func applyWithTemplate(c *eval.Call) value.Value {
	template, results := c.Vector("FUN.VALUE"), mapElements(c)
	for i, result := range results.V {
		if result.Len() != template.Len() {
			panic(value.Errorf("values must be length %d,\n but FUN(X[[%d]]) result is length %d", template.Len(), i+1,
				result.Len()))
		}
		t := result.Type()
		if t != template.Type() &&
			(t > template.Type() || t < value.LogicalType || template.Type() > value.ComplexType) {
			panic(value.Errorf("values must be type '%s',\n but FUN(X[[%d]]) result is type '%s'", template.Type(),
				i+1, t))
		}
	}
	cells := value.Concat(append(results.V, template.Slice(0, 0))...)
	switch {
	case !c.Bool("USE.NAMES"):
		results, template = value.WithoutAttributes(results),
			value.With(value.WithoutAttributes(template), "dim", template.Attr("dim"))
	case results.Len() > 0 && value.Names(template) == nil && template.Attr("dimnames") == value.Null:
		template = value.WithNames(template, value.Names(results.V[0]))
		if value.Identical(template.Attr("dim"), results.V[0].Attr("dim")) {
			template = value.WithShapeOf(template, results.V[0])
		}
		fallthrough
	default:
		results = withNamesFrom(results, c.Arg("X"))
	}
	switch {
	case template.Len() == 1:
		return value.WithNames(cells, value.Names(results))
	case value.Dim(template) != nil:
		return stackArrays(cells, template, results)
	}
	return value.WithDimNames(value.WithDim(cells, template.Len(), results.Len()), nil, value.Names(template),
		value.Names(results))
}

func mapMultiple(c *eval.Call, fn value.Value, vectors, fixedArgs []value.Arg, useNames bool) *value.List {
	elements := value.Map(vectors, func(a value.Arg) value.Vector {
		if value.IsFunction(a.Value) {
			panic(
				value.Errorf("object of type '%s' is not subsettable", value.TypeName(a.Value)).Detailf(
					": a function that every call needs goes in 'MoreArgs'"))
		}
		return toElements(c, a.Value)
	})
	lengths := value.Map(elements, value.Vector.Len)
	n := 0
	if len(lengths) > 0 && slices.Min(lengths) > 0 {
		n = slices.Max(lengths)
	}
	if n > 0 && slices.ContainsFunc(lengths, func(length int) bool { return n%length != 0 }) {
		c.Warnf("longer argument not a multiple of length of shorter")
	}
	f := calls.NewCaller(c, fn, value.Map(vectors, func(a value.Arg) value.Arg {
		return value.Named(a.Name, calls.NewElementExpr("dots"))
	}), fixedArgs)
	results, currentArgs := value.Make[value.Value](n), make([]value.Value, len(vectors))
	for i := range n {
		for j, x := range elements {
			currentArgs[j] = x.At(i % lengths[j])
		}
		results.V[i] = f.Call(currentArgs...)
	}
	if !useNames || len(vectors) == 0 {
		return results
	}
	names := value.Names(vectors[0].Value)
	if text, ok := vectors[0].Value.(*value.Character); ok && names == nil {
		names = append([]string{}, text.V...)
	}
	if names == nil {
		return results
	}
	return value.With(results, "names", value.Of(names).Take(value.Range(n)))
}

// replicateExpr evaluates expr n times as a function body, so that each evaluation has its own variables.
func replicateExpr(c *eval.Call) value.Value {
	fn := &value.Closure{Body: c.Expr("expr"), Env: c.ExprEnv("expr")}
	f, results := calls.NewCaller(c, fn, nil, nil), value.Make[value.Value](c.Count("n"))
	for i := range results.V {
		c.Progress.Set("replicates", i, results.Len())
		results.V[i] = f.Call()
	}
	return simplifyByArgument(c, "simplify", results)
}
