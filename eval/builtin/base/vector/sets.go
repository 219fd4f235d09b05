package vector

import (
	"encoding/binary"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var setBuiltins = []eval.Builtin{
	{
		Name: "match", Params: "x, table, nomatch = NA_integer_, incomparables = NULL", Borrows: true, Fn: evalMatch,
		Help:    "Returns the first position in table of each element of x.",
		Example: `match(c("b", "z"), letters[1:3])`,
	},
	{
		Name: "%in%", Params: "x, table", Borrows: true,
		Fn:      func(c *eval.Call) value.Value { return testMembership(c, c.Arg("x"), c.Arg("table")) },
		Help:    "Tests which elements of x occur in table.",
		Example: `c("a", "z") %in% c("a", "b")`,
	},
	{
		Name: "is.element", Params: "el, set",
		Fn:      func(c *eval.Call) value.Value { return testMembership(c, c.Arg("el"), c.Arg("set")) },
		Help:    "Is %in% as a function.",
		Example: `is.element(2, 1:3)`,
	},
	{
		Name: "unique", Params: "x, incomparables = FALSE, fromLast = FALSE, nmax = NA, ..., MARGIN = 1", Inert: "...",
		ForwardsDots: true, Generic: eval.Internal, Fn: evalUnique,
		Help:    "Removes duplicates from a vector's elements or a matrix's rows.",
		Example: `unique(c(3, 1, 3, 2))`,
	},
	{
		Name: "duplicated", Params: "x, incomparables = FALSE, fromLast = FALSE, nmax = NA, ..., MARGIN = 1",
		Unsupported: "...", ForwardsDots: true, Generic: eval.Internal, Fn: evalDuplicated,
		Help:    "Tests which elements, or rows of a matrix, duplicate an earlier one.",
		Example: `duplicated(c(3, 1, 3, 2))`,
	},
	{
		Name: "anyDuplicated", Params: "x, incomparables = FALSE, fromLast = FALSE, ..., MARGIN = 1",
		Unsupported: "...", ForwardsDots: true, Generic: eval.Internal, Fn: findFirstDuplicate,
		Help:    "Returns the position of the first duplicate, or 0.",
		Example: `anyDuplicated(c(3, 1, 3, 2))`,
	},
	{
		Name: "union", Params: "x, y", Generic: eval.Internal, Fn: computeUnion,
		Help:    "Returns the distinct elements that are in either of two vectors or lists.",
		Example: `union(c("a", "b"), c("b", "c"))`,
	},
	{
		Name: "intersect", Params: "x, y", Generic: eval.Internal, Fn: computeIntersection,
		Help:    "Returns the distinct elements that are in both of two vectors or lists.",
		Example: `intersect(c("a", "b"), c("b", "c"))`,
	},
	{
		Name: "setdiff", Params: "x, y", Generic: eval.Internal, Fn: computeSetDifference,
		Help:    "Returns the distinct elements of x that are not in y.",
		Example: `setdiff(c("a", "b"), c("b", "c"))`,
	},
	{
		Name: "setequal", Params: "x, y", Fn: testSetEquality,
		Help:    "Tests whether two vectors have the same elements, regardless of order and duplicates.",
		Example: `setequal(c("a", "b"), c("b", "a", "a"))`,
	},
}

// matchElements is an interruptible value.Match in which a date matches its string form.
func matchElements(c *eval.Call, x, table value.Value) []int {
	if x.Type() == value.CharacterType && value.Inherits(table, "Date") ||
		table.Type() == value.CharacterType && value.Inherits(x, "Date") {
		return matchElements(c, value.Of(vectorargs.ToLabels(c, x)), value.Of(vectorargs.ToLabels(c, table)))
	}
	steps := (x.Len() + table.Len()) * eval.SortStepsPerElement
	if !eval.IsShortComputation(steps) { // avoids allocating a closure for short inputs
		return c.RunInterruptible(steps, func() []int { return value.Match(x, table) })
	}
	return value.Match(x, table)
}

func testMembership(c *eval.Call, x, table value.Value) *value.Logical {
	positions := matchElements(c, x, table)
	flags := make([]value.Bool, len(positions))
	for i, p := range positions {
		flags[i] = value.BoolOf(p >= 0)
	}
	return value.Of(flags)
}

// findIncomparables returns the positions of the elements of x that are in the argument incomparables.
func findIncomparables(c *eval.Call, x value.Value) []int {
	if !c.HasNonNull("incomparables") || value.Identical(c.Arg("incomparables"), value.Lgl(false)) {
		return nil
	}
	return findTruePositions(testMembership(c, x, c.Arg("incomparables")).V)
}

func evalMatch(c *eval.Call) value.Value {
	noMatch := value.AsInt32s(c.Vector("nomatch").Recycle(1))
	if len(noMatch) == 0 {
		noMatch = []int32{value.NAInt}
	}
	positions := vectorargs.ToOneBasedOr(matchElements(c, c.Arg("x"), c.Arg("table")), noMatch[0])
	for _, i := range findIncomparables(c, c.Arg("x")) {
		positions.V[i] = noMatch[0]
	}
	return positions
}

func readMargin(c *eval.Call, x value.Value) int {
	m := c.Int("MARGIN")
	if m >= 1 && m <= len(value.Dim(x)) {
		return m - 1
	}
	panic(c.NewArgumentError("MARGIN", "one of the array's dimensions"))
}

// encodeSlices returns a key for each slice of x along dimension. Equal slices have equal keys.
func encodeSlices(x value.Vector, dimension int) value.Vector {
	dim := value.Dim(x)
	subscripts := value.Map(dim, value.Range)
	cells, _ := value.GroupElements(x)
	keys := make([]string, dim[dimension])
	var key []byte
	for i := range keys {
		subscripts[dimension], key = []int{i}, key[:0]
		for _, p := range value.ComputeCellPositions(dim, subscripts) {
			key = binary.AppendUvarint(key, uint64(cells[p]))
		}
		keys[i] = string(key)
	}
	return value.Of(keys)
}

// isComparedBySlices reports whether x is a matrix or array with no other class. A table is compared by cell.
func isComparedBySlices(x value.Value) bool {
	return value.Dim(x) != nil && (!value.IsObject(x) || value.Inherits(x, "matrix") || value.Inherits(x, "array"))
}

// flagDuplicates returns a flag for each element, or array slice, of the argument x that duplicates another.
func flagDuplicates(c *eval.Call) []value.Bool {
	x := c.Vector("x")
	if isComparedBySlices(x) {
		if len(findIncomparables(c, x)) > 0 {
			panic(value.Errorf("'incomparables' applies only to vectors"))
		}
		array, dimension := x, readMargin(c, x)
		x = c.RunInterruptible(x.Len()*eval.SortStepsPerElement, func() value.Vector {
			return encodeSlices(array, dimension)
		})
	}
	var groups []int32
	var representatives []int
	c.DoInterruptible(x.Len()*eval.SortStepsPerElement, func() { groups, representatives = value.GroupElements(x) })
	if c.Bool("fromLast") {
		for i, g := range groups {
			representatives[g] = i
		}
	}
	flags := slices.Repeat([]value.Bool{value.True}, len(groups))
	for _, i := range append(representatives, findIncomparables(c, x)...) {
		flags[i] = value.False
	}
	return flags
}

func evalUnique(c *eval.Call) value.Value {
	checkSizeHint(c)
	x := c.Vector("x")
	dim := value.Dim(x)
	if len(dim) == 0 && !value.IsFactor(x) && !value.IsTemporal(x) {
		x = value.WithoutAttributes(x)
	}
	if len(dim) == 0 && !c.Has("fromLast") && !c.Has("incomparables") {
		return removeDuplicates(c, x)
	}
	isRetained := value.Not(value.Of(flagDuplicates(c)))
	if !isComparedBySlices(x) {
		return withClassAttributes(x.Take(findTruePositions(value.AsBools(isRetained))), x)
	}
	subscripts := slices.Repeat([]value.Value{value.EmptyArg}, len(dim))
	subscripts[readMargin(c, x)] = isRetained
	return value.Subset(x, subscripts, false)
}

// checkSizeHint validates nmax, which in R only sets the size of the hash table.
func checkSizeHint(c *eval.Call) {
	if c.HasNonNull("nmax") && c.Float("nmax") < 0 {
		panic(c.NewArgumentError("nmax", "positive"))
	}
}

func evalDuplicated(c *eval.Call) value.Value {
	checkSizeHint(c)
	x, flags := c.Arg("x"), value.Of(flagDuplicates(c))
	if isComparedBySlices(x) {
		return value.WithDimNames(value.WithDim(flags, flags.Len()), nil, value.DimLabels(x, readMargin(c, x)))
	}
	return flags
}

func findFirstDuplicate(c *eval.Call) value.Value {
	var flags []value.Bool
	if value.IsFrame(c.Arg("x")) {
		flags = value.AsBools(
			c.InvokeWith("duplicated", value.Arg{Value: c.Arg("x")}, value.Named("fromLast", c.Arg("fromLast"))))
	} else {
		flags = flagDuplicates(c)
	}
	positions := findTruePositions(flags)
	switch {
	case len(positions) == 0:
		return value.Int(0)
	case c.Bool("fromLast"):
		return value.Int(positions[len(positions)-1] + 1)
	}
	return value.Int(positions[0] + 1)
}

// readSetOperands returns the arguments x and y without attributes, unless both have the same class.
func readSetOperands(c *eval.Call) (x, y value.Vector) {
	x, y = c.Vector("x"), c.Vector("y")
	if value.IsObject(x) && value.Identical(x.Attr("class"), y.Attr("class")) {
		return x, y
	}
	return value.AsVector(value.Unfactor(value.With(x, "dim", value.Null))).Slice(0, x.Len()),
		value.AsVector(value.Unfactor(y)).Slice(0, y.Len())
}

func removeDuplicates(c *eval.Call, x value.Value) value.Vector {
	return withClassAttributes(c.RunInterruptible(x.Len()*eval.SortStepsPerElement, func() value.Vector {
		return value.Unique(value.AsVector(x))
	}), x)
}

func mergeSets(c *eval.Call, x, y value.Value) value.Value {
	if value.IsObject(x) {
		return removeDuplicates(c, c.Invoke("c", x, y))
	}
	return removeDuplicates(c, value.Concat(x, y))
}

func computeUnion(c *eval.Call) value.Value {
	x, y := readSetOperands(c)
	return mergeSets(c, x, y)
}

// selectByMembership returns the elements of x whose match in positions exists, if isMember is set, or else
// the others.
func selectByMembership(x value.Vector, positions []int, isMember bool) value.Vector {
	return withClassAttributes(x.Take(indices.Where(len(positions), func(i int) bool {
		return positions[i] >= 0 == isMember
	})), x)
}

func computeIntersection(c *eval.Call) value.Value {
	x, y := readSetOperands(c)
	if x == value.Null || y == value.Null {
		return value.Null
	}
	return mergeSets(c, selectByMembership(x, matchElements(c, x, y), true), withClassAttributes(y.Slice(0, 0), y))
}

func computeSetDifference(c *eval.Call) value.Value {
	x, y := readSetOperands(c)
	return removeDuplicates(c, selectByMembership(x, matchElements(c, x, y), false))
}

func testSetEquality(c *eval.Call) value.Value {
	x, y := c.Vector("x"), c.Vector("y")
	return value.Lgl(!slices.Contains(matchElements(c, x, y), -1) && !slices.Contains(matchElements(c, y, x), -1))
}
