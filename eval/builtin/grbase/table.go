package grbase

import (
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/infer"
	"chordal/stats/table"
)

var tableBuiltins = []eval.Builtin{
	{
		Name: "tabNew", Aliases: []string{"ar_new", "arnew"},
		Params: `names, levels, values = 1, normalize = "none", smooth = 0`,
		Fn:     func(c *eval.Call) value.Value { return network.NewTable(c, "names", false) },
		Help: "Creates a table of some variables from its cells, in which the first variable changes fastest.\n\n" +
			"levels is a named list, one vector of labels for all the variables, or their numbers of levels. " +
			`normalize = "first" makes it the distribution of the first variable given the others, ` +
			`and "all" a joint distribution. smooth is added to each cell first.`,
		Example: `tabNew(~a:b, levels = c("yes", "no"), values = 1:4)`,
	},
	{
		Name: "parray", Params: `varNames, levels, values = 1, normalize = "none", smooth = 0`,
		Fn: func(c *eval.Call) value.Value {
			return value.WithClass(network.NewTable(c, "varNames", true), "parray", "array")
		},
		Help:    "Legacy form of tabNew. Levels given as counts are labelled a1, a2 and so on.",
		Example: `parray(c("a", "b"), c(2, 2), 1:4)`,
	},
	{
		Name: "as.parray", Params: `values, normalize = "none", smooth = 0`,
		Fn:      func(c *eval.Call) value.Value { return network.NormalizeByArguments(c, labelArray(c.Arg("values"))) },
		Help:    "Smooths and normalizes a table as tabNew does, and labels an array that has no labels.",
		Example: `as.parray(HairEyeColor, "all")`,
	},
	{
		Name: "data2parray", Params: `data, varNames = NULL, normalize = "none", smooth = 0`,
		Fn: func(c *eval.Call) value.Value {
			source := args.ResolveFrequencyColumn(c, c.Arg("data"), c.Arg("varNames"))
			universe := network.NewNodeUniverse(convert.VariableNames(source, "data"))
			names := universe.Names()
			if c.HasNonNull("varNames") {
				names = universe.SelectNames(universe.ResolveVariables(c.Arg("varNames")))
			}
			data := convert.AsCountData(source, names, "data")
			args.ReportDroppedRows(c, data.DroppedRowCount)
			return network.NormalizeByArguments(c,
				convert.FromTable(value.Must(data.Margin(value.Range(len(names)))), data.Domain))
		},
		Help:    "Counts some variables of a table or data frame into a parray.",
		Example: `data2parray(HairEyeColor, ~Hair:Sex)`,
	},
	{
		Name: "tabMarg", Aliases: []string{"ar_marg", "armarg"}, Params: "tab, marg = NULL",
		Fn: func(c *eval.Call) value.Value { return marginalizeTable(c, "marg") },
		Variants: []eval.Variant{
			{Name: "%a_%", Params: "tab1, marg = NULL", Synonyms: "tab=tab1"},
			{Name: "%amarg%", Params: "tab1, marg = NULL", Synonyms: "tab=tab1"},
		},
		Help:    "Sums a table over all its variables but those in marg, given by name, number or formula.",
		Example: `tabMarg(HairEyeColor, ~Hair:Sex)`,
	},
	{
		Name: "tableMargin", Params: "tab, margin, keep.class = FALSE",
		Fn:   func(c *eval.Call) value.Value { return applyKeepClass(c, marginalizeTable(c, "margin")) },
		Help: "Legacy form of tabMarg.", Example: `tableMargin(HairEyeColor, "Sex")`,
	},
	{
		Name: "tabPerm", Aliases: []string{"ar_perm", "arperm"}, Params: "tab, perm", Fn: permuteTable,
		Variants: []eval.Variant{{Name: "%aperm%", Params: "tab1, perm", Synonyms: "tab=tab1"}},
		Help:     "Puts the variables of a table in another order.", Example: `tabPerm(HairEyeColor, ~Sex:Eye:Hair)`,
	},
	{
		Name: "tablePerm", Params: "tab, perm = rev(seq_along(dim(tab))), resize = TRUE, keep.class = FALSE",
		Fn: func(c *eval.Call) value.Value {
			result := permuteTable(c)
			if !c.Bool("resize") {
				result = value.WithDim(value.WithoutAttributes(result), value.Dim(c.Arg("tab"))...)
			}
			return applyKeepClass(c, result)
		},
		Help:    "Legacy form of tabPerm. With resize = FALSE, the result has the dim of tab and no dimnames.",
		Example: `tablePerm(HairEyeColor, 3:1)`,
	},
	{
		Name: "tabNormalize", Aliases: []string{"ar_normalize", "arnormalize"}, Params: `tab, type = "none"`,
		Fn: func(c *eval.Call) value.Value {
			return network.NormalizeArray(c.Arg("tab"), c.OneOf("type", "none", "first", "all"), 0)
		},
		Help: `Scales a table to sum to 1: over its first variable if type is "first", ` +
			`and over all its cells if it is "all".`,
		Example: `tabNormalize(tabMarg(HairEyeColor, 1:2), "first")`,
	},
	{
		Name: "tabDist", Aliases: []string{"ar_dist", "ardist"},
		Params: "tab, marg = NULL, cond = NULL, normalize = TRUE", Fn: computeDistribution,
		Help: "Returns the distribution of the variables in marg given those in cond.\n\n" +
			"cond may also be a named list of levels, which fixes those variables.",
		Example: `tabDist(UCBAdmissions, marg = "Admit", cond = "Gender")`,
	},
	{
		Name: "varNames", Aliases: []string{"valueLabels", "nLevels"}, Params: "x", Fn: func(c *eval.Call) value.Value {
			_, universe := readTableArg(c, "x")
			switch c.Name() {
			case "valueLabels":
				return c.Arg("x").Attr("dimnames")
			case "nLevels":
				return value.Ints(universe.Dims()...)
			default:
				return c.Arg("x").Attr("dimnames").Attr("names")
			}
		},
		Help: "Returns the names of the variables of a table. valueLabels lists their levels, and nLevels counts " +
			"them.",
		Example: `varNames(HairEyeColor)`,
	},
	{
		Name: "simulate.table", Aliases: []string{"simulate.array"},
		Params: "object, nsim = 1, seed = NULL, margin = NULL, value.margin = NULL, ...", Unsupported: "...",
		Fn: func(c *eval.Call) value.Value { return drawCells(c, "object") },
		Help: "Draws cells in proportion to a table, as rows of level numbers. The variables in margin are fixed at " +
			"the levels in value.margin.",
		Example: `simulate(HairEyeColor, 3)`,
	},
	{
		Name: "simulateArray", Params: "x, nsim = 1, margin = NULL, value.margin = NULL, seed = NULL",
		Fn:      func(c *eval.Call) value.Value { return drawCells(c, "x") },
		Help:    "Equivalent to simulate for a table.",
		Example: `simulateArray(HairEyeColor, 3, margin = 3, value.margin = 2)`,
	},
	{
		Name: "is.named.array", Aliases: []string{"is_named_array_"}, Params: "obj",
		Fn: func(c *eval.Call) value.Value {
			dimensionNames := value.DimTitles(c.Arg("obj"))
			return value.Lgl(value.IsNumeric(c.Arg("obj")) && dimensionNames != nil &&
				!slices.Contains(dimensionNames, ""))
		},
		Help: "Tests for a numeric array in which every dimension has a name.", Example: `is.named.array(HairEyeColor)`,
	},
}

// readTableArg returns the table in the argument param, and its variables.
func readTableArg(c *eval.Call, param string) (*table.Table, *network.Universe) {
	t, domain := convert.AsTable(c.Arg(param), param)
	return t, network.NewUniverse(domain, "variable")
}

// labelArray names the dimensions of a numeric array without dimnames V1, V2 and so on. A vector has one
// dimension. Any other v is returned unchanged.
func labelArray(v value.Value) value.Value {
	if !value.IsNumeric(v) || v.Type() == value.LogicalType || v.Attr("dimnames") != value.Null ||
		value.Names(v) != nil {
		return v
	}
	dims := value.Dim(v)
	if dims == nil {
		dims = []int{v.Len()}
	}
	return network.FillArray(value.AsVector(value.WithoutAttributes(v)),
		network.BuildDomain(convert.GenerateNames("V", len(dims)), value.Ints(dims...), true))
}

func applyKeepClass(c *eval.Call, result value.Value) value.Value {
	if c.Bool("keep.class") {
		return value.With(result, "class", c.Arg("tab").Attr("class"))
	}
	return result
}

// restoreIntegerType converts result to integer if source is integer and every cell is within the integer
// range.
func restoreIntegerType(result, source value.Value) value.Value {
	if source.Type() != value.IntegerType || slices.ContainsFunc(value.AsDoubles(result), func(x float64) bool {
		return x > value.MaxLength || x < -value.MaxLength
	}) {
		return result
	}
	return value.Coerce(result, value.IntegerType)
}

func marginalizeTable(c *eval.Call, param string) value.Value {
	t, universe := readTableArg(c, "tab")
	return restoreIntegerType(universe.ToArray(t.Margin(universe.ResolveVariables(c.Arg(param)))), c.Arg("tab"))
}

func permuteTable(c *eval.Call) value.Value {
	t, universe := readTableArg(c, "tab")
	universe.NameIndex.AllowAbbreviations = true
	order := universe.ResolveVariables(c.Arg("perm"))
	omittedVariables := universe.Complement(order)
	if len(omittedVariables) > 0 {
		panic(
			value.Errorf("'perm' must list every variable, but omits '%s'", universe.Domain[omittedVariables[0]].Name))
	}
	return restoreIntegerType(universe.ToArray(t.Permute(order)), c.Arg("tab"))
}

func computeDistribution(c *eval.Call) value.Value {
	t, universe := readTableArg(c, "tab")
	network.CheckWeights(t.Cells, "'tab'")
	var conditioningVariables []int
	cond := c.Arg("cond")
	if cond.Type() == value.ListType && value.Names(cond) != nil {
		t = readLevelSelection(universe, cond, value.Of(value.Names(cond))).sliceTable(t, universe, true)
		conditioningVariables = nil
	} else {
		conditioningVariables = universe.ResolveVariables(cond)
	}
	freeVariables := indices.Without(t.Vars, conditioningVariables...)
	if c.HasNonNull("marg") {
		if c.Arg("marg").Len() == 0 {
			panic(c.NewArgumentError("marg", "one or more variables"))
		}
		freeVariables = slices.DeleteFunc(universe.ResolveVariables(c.Arg("marg")), func(v int) bool {
			return !slices.Contains(freeVariables, v)
		})
	}
	t = t.Margin(slices.Concat(freeVariables, conditioningVariables))
	if c.Bool("normalize") {
		t = infer.JointConditional(t, len(freeVariables), 0)
	}
	return universe.ToArray(t)
}

func drawCells(c *eval.Call, param string) value.Value {
	t, universe := readTableArg(c, param)
	fixedVariables := universe.ResolveVariables(c.Arg("margin"))
	selection := make(levelSelection, len(t.Dims))
	rowCount := c.Count("nsim")
	for i, level := range readSubscripts(c, "value.margin", indices.Pick(t.Dims, fixedVariables)) {
		selection[fixedVariables[i]] = []int{level}
	}
	if c.HasNonNull("seed") {
		c.Invoke("set.seed", c.Arg("seed"))
	}
	entries, freeVariables := selection.findCells(t.Dims), universe.Complement(fixedVariables)
	levels := make([]int, value.CheckLength(float64(rowCount)*float64(len(freeVariables))))
	for row, entryNumber := range value.AsInts(c.Invoke("sample.int", value.Int(len(entries)), value.Int(rowCount),
		value.Lgl(true), value.Of(indices.Pick(t.Cells, entries)))) {
		value.Checkpoint(row)
		for j, level := range indices.Pick(toSubscripts(entries[entryNumber-1], t.Dims), freeVariables) {
			levels[row+rowCount*j] = level
		}
	}
	return value.WithDimNames(value.WithDim(value.ToOneBased(levels), rowCount, len(freeVariables)), nil, nil,
		universe.SelectNames(freeVariables))
}
