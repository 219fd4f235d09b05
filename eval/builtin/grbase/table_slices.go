package grbase

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

var sliceBuiltins = []eval.Builtin{
	{
		Name: "tabSlice", Aliases: []string{"ar_slice", "arslice"},
		Params: "tab, slice = NULL, margin = names(slice), drop = TRUE, as.array = FALSE", Fn: makeSliceFn("margin"),
		Variants: []eval.Variant{{Name: "%aslice%", Params: "tab1, slice = NULL", Synonyms: "tab=tab1"}},
		Help: "Returns the slice of a table in which some variables are at given levels.\n\n" +
			"slice is a list of levels, named by their variables. A variable left with one level is dropped, unless " +
			"drop is FALSE.",
		Example: `tabSlice(HairEyeColor, list(Sex = "Male"))`,
	},
	{
		Name: "tabSlice2", Params: "tab, slice, margin.idx, drop = TRUE, as.array = FALSE",
		Fn:      makeSliceFn("margin.idx"),
		Help:    "Equivalent to tabSlice with the variables given by number.",
		Example: `tabSlice2(HairEyeColor, list(1), 3)`,
	},
	{
		Name: "tabSlicePrim", Params: "tab, slice, drop = TRUE", Fn: func(c *eval.Call) value.Value {
			return value.Subset(c.Arg("tab"), value.AsList(c.Vector("slice")), c.Bool("drop"))
		},
		Help:    "Indexes a table by a list with a subscript for each dimension.",
		Example: `tabSlicePrim(HairEyeColor, list(TRUE, 1, 1))`,
	},
	{
		Name: "tableSlice", Params: "tab, margin, level, impose", Fn: func(c *eval.Call) value.Value {
			t, universe := readTableArg(c, "tab")
			selection := readLevelSelection(universe, c.Arg("level"), c.Arg("margin"))
			if c.HasNonNull("impose") {
				return replaceMaskedCells(c, selection.computeMask(t), false, c.Float("impose"))
			}
			return restoreIntegerType(universe.ToArray(selection.sliceTable(t, universe, true)), c.Arg("tab"))
		},
		Help: "Legacy form of tabSlice. With impose, it returns the full table with the other cells set to that " +
			"value.",
		Example: `tableSlice(HairEyeColor, "Sex", "Male")`,
	},
	{
		Name: "tabSliceMult", Aliases: []string{"ar_slice_mult"}, Params: "tab, slice, val = 1, comp = 0",
		Fn:       multiplySlice,
		Variants: []eval.Variant{{Name: "%aslice*%", Params: "tab1, slice", Synonyms: "tab=tab1"}},
		Help: "Multiplies the cells of a slice by val, and the others by comp. By default that enters a finding " +
			"into a potential.",
		Example: `tabSliceMult(HairEyeColor, list(Sex = "Male"))`,
	},
	{
		Name: "tabSlice2Entries", Aliases: []string{"ar_slice_entries"}, Params: "tab, slice, complement = FALSE",
		Fn: func(c *eval.Call) value.Value {
			return findMaskedCells(computeSliceMask(c, c.Arg("slice"), c.Arg("slice").Attr("names")),
				!c.Bool("complement"))
		},
		Help:    "Returns the positions of the cells of a slice, or of the others.",
		Example: `tabSlice2Entries(HairEyeColor, list(Sex = "Male"))`,
	},
	{
		Name: "tableGetSliceIndex", Params: "tab, margin, level, complement = FALSE",
		Fn: func(c *eval.Call) value.Value {
			return findMaskedCells(computeSliceMask(c, c.Arg("level"), c.Arg("margin")), !c.Bool("complement"))
		},
		Help: "Legacy form of tabSlice2Entries.", Example: `tableGetSliceIndex(HairEyeColor, "Sex", "Male")`,
	},
	{
		Name: "tableSetSliceValue", Params: "tab, margin, level, complement = FALSE, value = 0",
		Fn: func(c *eval.Call) value.Value {
			return replaceMaskedCells(c, computeSliceMask(c, c.Arg("level"), c.Arg("margin")), !c.Bool("complement"),
				c.Float("value"))
		},
		Help:    "Assigns one value to the cells of a slice, or to the others.",
		Example: `tableSetSliceValue(HairEyeColor, "Sex", "Male")`,
	},
}

// A levelSelection holds the selected level indexes of each variable of a table. A nil element selects all
// levels.
type levelSelection [][]int

// readLevelSelection returns the selection in which each of vars is restricted to the corresponding element
// of levels, a vector of labels or indexes.
func readLevelSelection(universe *network.Universe, levels, vars value.Value) levelSelection {
	selection := make(levelSelection, len(universe.Domain))
	variables := universe.ResolveVariables(vars)
	requestedLevels := value.AsList(levels)
	if len(variables) != len(requestedLevels) {
		panic(value.Errorf("a slice must name one variable for each of its %d elements", len(requestedLevels)))
	}
	for i, v := range variables {
		labels := value.Labels(requestedLevels[i])
		if value.IsNumeric(requestedLevels[i]) {
			if slices.ContainsFunc(value.AsDoubles(requestedLevels[i]), func(x float64) bool {
				return x != math.Trunc(x)
			}) {
				panic(
					value.Errorf("the levels of '%s' must be given by name or by integer index",
						universe.Domain[v].Name))
			}
			labels = value.Select(value.Of(universe.Domain[v].Levels),
				value.ResolveSubscript(requestedLevels[i], len(universe.Domain[v].Levels), nil)).(*value.Character).V
			if slices.Contains(labels, value.NAString) {
				panic(value.Errorf("'%s' has only %d levels", universe.Domain[v].Name, len(universe.Domain[v].Levels)))
			}
		}
		selection[v] = value.Map(labels, func(label string) int { return universe.FindLevel(v, label) })
		if len(labels) == 0 {
			panic(value.Errorf("the slice has no level of '%s'", universe.Domain[v].Name))
		}
	}
	return selection
}

// sliceTable returns t restricted to the selected levels, and updates the levels in universe to match. If
// drop is true, a variable with one selected level is removed.
func (selection levelSelection) sliceTable(t *table.Table, universe *network.Universe, drop bool) *table.Table {
	for v, levels := range selection {
		switch {
		case len(levels) == 1 && drop:
			t = t.Slice([]int{v}, levels)
		case levels != nil:
			t, universe.Domain[v].Levels = t.SelectLevels(v, levels), indices.Pick(universe.Domain[v].Levels, levels)
		}
	}
	return t
}

func (selection levelSelection) findCells(dims []int) []int {
	expandedLevels := slices.Clone(selection)
	for v, levels := range expandedLevels {
		if levels == nil {
			expandedLevels[v] = value.Range(dims[v])
		}
	}
	return value.ComputeCellPositions(dims, expandedLevels)
}

func (selection levelSelection) computeMask(t *table.Table) []bool {
	isInside := make([]bool, len(t.Cells))
	for _, cell := range selection.findCells(t.Dims) {
		isInside[cell] = true
	}
	return isInside
}

func computeSliceMask(c *eval.Call, levels, vars value.Value) []bool {
	t, universe := readTableArg(c, "tab")
	return readLevelSelection(universe, levels, vars).computeMask(t)
}

func findMaskedCells(isInside []bool, targetsInside bool) value.Value {
	return value.ToOneBased(indices.Where(len(isInside), func(cell int) bool {
		return isInside[cell] == targetsInside
	}))
}

func replaceMaskedCells(c *eval.Call, isInside []bool, targetsInside bool, replacement float64) value.Value {
	return value.WithAttrsOf(value.Of(value.Zip(c.Floats("tab"), isInside, len(isInside),
		func(cell float64, isInSlice bool) float64 {
			if isInSlice == targetsInside {
				return replacement
			}
			return cell
		})), c.Arg("tab"))
}

func multiplySlice(c *eval.Call) value.Value {
	insideFactor, outsideFactor := 1.0, 1.0
	if c.Arg("val") != value.Null {
		insideFactor = c.Float("val")
	}
	if c.Arg("comp") != value.Null {
		outsideFactor = c.Float("comp")
	}
	isInside := computeSliceMask(c, c.Arg("slice"), c.Arg("slice").Attr("names"))
	return value.WithAttrsOf(value.Of(value.Zip(c.Floats("tab"), isInside, len(isInside),
		func(cell float64, isInSlice bool) float64 {
			if isInSlice {
				return cell * insideFactor
			}
			return cell * outsideFactor
		})), c.Arg("tab"))
}

func makeSliceFn(marginParam string) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		t, universe := readTableArg(c, "tab")
		t = readLevelSelection(universe, c.Arg("slice"), c.Arg(marginParam)).sliceTable(t, universe, c.Bool("drop"))
		result, asArray := restoreIntegerType(universe.ToArray(t), c.Arg("tab")), c.Bool("as.array")
		switch {
		case len(t.Vars) > 1 || len(t.Vars) == len(universe.Domain):
			return value.With(result, "class", c.Arg("tab").Attr("class"))
		case len(t.Vars) == 1 && !asArray:
			return value.WithNames(value.WithoutAttributes(result), universe.Domain[t.Vars[0]].Levels)
		}
		return result
	}
}
