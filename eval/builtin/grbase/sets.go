package grbase

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/memory"
)

var setBuiltins = []eval.Builtin{
	{
		Name: "is_subsetof", Params: "set, set2", Fn: makeSubsetPredicateFn("set", "set2"),
		Help: "Reports whether every element of one set is in another.", Example: `is_subsetof("a", c("a", "b"))`,
	},
	{
		Name: "subsetof", Aliases: []string{"is.subsetof"}, Params: "x, set", Fn: makeSubsetPredicateFn("x", "set"),
		Help: "Reports whether every element of x is in a set.", Example: `subsetof(1:2, 1:3)`,
	},
	{
		Name: "is_inset", Aliases: []string{"isin"}, Params: "x, setlist, index = FALSE",
		Fn: func(c *eval.Call) value.Value {
			param := "setlist"
			if c.Name() == "isin" { // isin takes the list of sets first
				param = "x"
			}
			supersetIndexes := findRelatedSets(c.Vector(graphargs.Choose(param == "x", "setlist", "x")), c.List(param),
				graphs.Set.IsSubset)
			return graphargs.Choose[value.Value](c.Bool("index"),
				toIndicatorVector(supersetIndexes, c.List(param).Len()), value.Lgl(len(supersetIndexes) > 0))
		},
		Help:    "Reports whether a set is a subset of any set of a list, or with index of which ones.",
		Example: `is_inset("a", list("b", c("a", "c")))`,
	},
	{
		Name: "get_superset", Params: "x, setlist, all = FALSE", Fn: makeSetSearchFn(graphs.Set.IsSubset),
		Help:    "Finds the first set of a list that contains x, or all of them.",
		Example: `get_superset("a", list("b", c("a", "c")))`,
	},
	{
		Name: "get_subset", Params: "x, setlist, all = FALSE",
		Fn:      makeSetSearchFn(func(x, set graphs.Set) bool { return set.IsSubset(x) }),
		Help:    "Finds the first set of a list that is a subset of x, or all of them.",
		Example: `get_subset(c("a", "b"), list("c", "b"))`,
	},
	{
		Name: "maximal_sets", Params: "setlist, index = FALSE",
		Fn:      func(c *eval.Call) value.Value { return selectExtremalSets(c, true) },
		Help:    "Selects the sets of a list that are subsets of no other. With index, it marks them with 1.",
		Example: `maximal_sets(list("a", c("a", "b"), "c"))`,
	},
	{
		Name: "minimal_sets", Params: "setlist, index = FALSE",
		Fn:      func(c *eval.Call) value.Value { return selectExtremalSets(c, false) },
		Help:    "Selects the sets of a list that contain no other. With index, it marks them with 1.",
		Example: `minimal_sets(list("a", c("a", "b"), "c"))`,
	},
	{
		Name: "remove_redundant", Aliases: []string{"removeRedundant"},
		Params:  "setlist, maximal = TRUE, index = FALSE",
		Fn:      func(c *eval.Call) value.Value { return selectExtremalSets(c, c.Bool("maximal")) },
		Help:    "Equivalent to maximal_sets, or else minimal_sets.",
		Example: `remove_redundant(list("a", c("a", "b")))`,
	},
	{
		Name: "filter_maximal_vectors", Params: "setlist, index = FALSE", Fn: func(c *eval.Call) value.Value {
			selectedIndexes := findExtremalSets(c, true)
			return graphargs.Choose[value.Value](c.Bool("index"), value.ToOneBased(selectedIndexes),
				value.Select(c.List("setlist"), selectedIndexes))
		},
		Help:    "Equivalent to maximal_sets, but index gives their positions.",
		Example: `filter_maximal_vectors(list("a", c("a", "b")), index = TRUE)`,
	},
	{
		Name: "all_subsets", Aliases: []string{"all_subsets0", "allSubsets"}, Params: "x",
		Fn: func(c *eval.Call) value.Value {
			return value.Of(graphargs.ListSubsets(c, graphargs.ReadElements(c, "x"))[1:])
		},
		Help: "Lists the subsets that are not empty.", Example: `all_subsets(c("a", "b", "c"))`,
	},
	{
		Name: "all_pairs", Params: `x, y = NULL, sort = FALSE, result = "matrix"`, Fn: listPairs,
		Help:    "Pairs each element of x with each of y, or else with each other one of x. sort orders each pair.",
		Example: `all_pairs(c("a", "b", "c"))`,
	},
	{
		Name: "names2pairs", Params: `x, y = NULL, sort = TRUE, result = "list"`, Fn: listPairs,
		Help: "Equivalent to all_pairs, giving a list of sorted pairs.", Example: `names2pairs(c("b", "a", "c"))`,
	},
	{
		Name: "combn_prim", Aliases: []string{"combnPrim"}, Params: "x, m, simplify = TRUE, FUN = NULL, ...",
		Fn: func(c *eval.Call) value.Value {
			return c.InvokeWith(
				"combn", append(value.PositionalArgs(graphargs.ReadElements(c, "x"), c.Arg("m"), c.Arg("FUN"),
					c.Arg("simplify")), c.Dots()...)...)
		},
		Variants: []eval.Variant{{Name: "fastcombn", Params: "x, m, FUN = NULL, simplify = TRUE, ..."}},
		Help:     "Lists the combinations of m elements, as combn does.", Example: `combn_prim(4, 2)`,
	},
	{
		Name: "rowmat2list", Params: "X", Fn: func(c *eval.Call) value.Value { return splitMatrix(c, true) },
		Help: "Lists the rows of a matrix.", Example: `rowmat2list(matrix(1:4, 2))`,
	},
	{
		Name: "colmat2list", Params: "X", Fn: func(c *eval.Call) value.Value { return splitMatrix(c, false) },
		Help: "Lists the columns of a matrix.", Example: `colmat2list(matrix(1:4, 2))`,
	},
	{
		Name: "matrix2list", Params: "X, byrow = TRUE",
		Fn:   func(c *eval.Call) value.Value { return splitMatrix(c, c.Bool("byrow")) },
		Help: "Lists the rows or the columns of a matrix.", Example: `matrix2list(matrix(1:4, 2))`,
	},
}

// toElementVector returns the elements of set without attributes. A factor is converted to its labels.
func toElementVector(set value.Value) value.Vector {
	if set != value.Null && !value.IsAtomic(set) {
		panic(value.Errorf("a set must be a vector of names or numbers, not %s", eval.Describe(set)))
	}
	return value.AsVector(value.WithoutAttributes(value.Unfactor(set)))
}

// toBitsets encodes sets over the union of their elements. Elements are compared as in match, so 1e5 equals
// 100000L.
func toBitsets(sets []value.Value) []graphs.Set {
	vectors := value.Map(sets, func(set value.Value) value.Value { return toElementVector(set) })
	elementIndexes, elements := value.GroupElements(value.AsVector(value.Unlist(value.Of(vectors), false, false)))
	value.Check(memory.Check(float64(len(sets)) * float64(len(elements)) / 8))
	return value.Map(vectors, func(vector value.Value) graphs.Set {
		set := graphs.NewSet(len(elements))
		for _, elementIndex := range elementIndexes[:vector.Len()] {
			set.Add(int(elementIndex))
		}
		elementIndexes = elementIndexes[vector.Len():]
		return set
	})
}

func makeSubsetPredicateFn(subsetParam, supersetParam string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		return value.Lgl(
			!slices.Contains(
				value.Match(graphargs.ReadElements(c, subsetParam), graphargs.ReadElements(c, supersetParam)), -1))
	}
}

func findRelatedSets(x value.Value, list *value.List, predicate func(x, set graphs.Set) bool) []int {
	sets := toBitsets(append([]value.Value{x}, list.V...))
	return indices.Where(list.Len(), func(i int) bool { return predicate(sets[0], sets[i+1]) })
}

func makeSetSearchFn(predicate func(x, set graphs.Set) bool) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		matchIndexes := findRelatedSets(c.Vector("x"), c.List("setlist"), predicate)
		return value.ToOneBased(graphargs.Choose(c.Bool("all"), matchIndexes, matchIndexes[:min(1, len(matchIndexes))]))
	}
}

func toIndicatorVector(positions []int, length int) value.Value {
	flags := value.Make[int32](length)
	flags.Put(positions, value.Int(1))
	return flags
}

func findExtremalSets(c *eval.Call, isMaximal bool) []int {
	graphargs.ReadElements(c, "setlist")
	sets := toBitsets(c.List("setlist").V)
	return c.RunInterruptible(len(sets)*len(sets), func() []int {
		return graphargs.Choose(isMaximal, graphs.FindMaximalSets, graphs.FindMinimalSets)(sets)
	})
}

func selectExtremalSets(c *eval.Call, isMaximal bool) value.Value {
	list, selectedIndexes := c.List("setlist"), findExtremalSets(c, isMaximal)
	return graphargs.Choose[value.Value](c.Bool("index"), toIndicatorVector(selectedIndexes, list.Len()),
		value.Select(list, selectedIndexes))
}

// listPairs implements all_pairs and names2pairs. The elements are converted to strings, except for numeric
// arguments of names2pairs.
func listPairs(c *eval.Call) value.Value {
	xLength, yLength, sortsPairs := toElementVector(c.Arg("x")).Len(), toElementVector(c.Arg("y")).Len(), c.Bool("sort")
	graphargs.CheckResultCount(graphargs.Choose(yLength > 0, xLength*yLength, xLength*(xLength-1)/2))
	var elements value.Vector = value.Of(slices.Concat(c.Strings("x"), c.Strings("y")))
	if c.Name() == "names2pairs" && value.IsNumeric(c.Arg("x")) && (yLength == 0 || value.IsNumeric(c.Arg("y"))) {
		elements = value.WithoutAttributes(value.Concat(c.Vector("x"), c.Vector("y")))
	}
	if sortsPairs && slices.Contains(value.AsStrings(elements), value.NAString) {
		panic(value.Errorf("'x' and 'y' must have no NA, or the pairs cannot be sorted"))
	}
	sortKeys := value.ToSortableNumbers(elements)
	var firstIndexes, secondIndexes []int
	for i := range xLength {
		for j := graphargs.Choose(yLength > 0, xLength, i+1); j < xLength+yLength; j++ {
			isSwapped := sortsPairs && sortKeys[j] < sortKeys[i]
			firstIndexes = append(firstIndexes, graphargs.Choose(isSwapped, j, i))
			secondIndexes = append(secondIndexes, graphargs.Choose(isSwapped, i, j))
		}
	}
	if c.OneOf("result", "matrix", "list") == "matrix" {
		return graphargs.ToEndpointMatrix(firstIndexes, secondIndexes, elements)
	}
	return graphargs.MapToList(c, value.Range(len(firstIndexes)), func(pair int) value.Value {
		return elements.Take([]int{firstIndexes[pair], secondIndexes[pair]})
	})
}

func splitMatrix(c *eval.Call, byRow bool) value.Value {
	matrix, dim := c.Vector("X"), value.Dim(c.Arg("X"))
	if len(dim) != 2 {
		panic(c.NewArgumentError("X", "a matrix"))
	}
	sliceCount, sliceLength := graphargs.Choose(byRow, dim[0], dim[1]), graphargs.Choose(byRow, dim[1], dim[0])
	return graphargs.MapToList(c, value.Range(sliceCount), func(i int) value.Value {
		return matrix.Take(value.Map(value.Range(sliceLength), func(j int) int {
			return graphargs.Choose(byRow, i+j*sliceCount, j+i*sliceLength)
		}))
	})
}
