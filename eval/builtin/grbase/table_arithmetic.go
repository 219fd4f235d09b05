package grbase

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/table"
)

const tablePairParams = "tab1, tab2"

var arithmeticBuiltins = []eval.Builtin{
	{
		Name: "tabMult", Aliases: []string{"ar_mult", "armult"}, Params: tablePairParams,
		Fn:       makeCellwiseFn(value.Multiply.Apply),
		Variants: []eval.Variant{{Name: "%a*%", Params: "a1, a2", Synonyms: "tab1=a1 tab2=a2"}},
		Help: "Multiplies two tables, matching their cells by the names of variables and levels. The result has " +
			"the variables of both.",
		Example: `tabMult(tabNew(~a, 2, c(0.3, 0.7)), tabNew(~b:a, c(2, 2), c(0.9, 0.1, 0.2, 0.8)))`,
	},
	{
		Name: "tabDiv", Aliases: []string{"ar_div", "ardiv"}, Params: tablePairParams,
		Fn:       makeCellwiseFn(value.Divide.Apply),
		Variants: []eval.Variant{{Name: "%a/%", Params: "a1, a2", Synonyms: "tab1=a1 tab2=a2"}},
		Help:     "Divides one table by another, matching their cells by name.",
		Example:  `tabDiv(HairEyeColor, tabMarg(HairEyeColor, "Sex"))`,
	},
	{
		Name: "tabDiv0", Aliases: []string{"ar_div0", "ardiv0"}, Params: tablePairParams,
		Fn:       makeCellwiseFn(table.Quotient),
		Variants: []eval.Variant{{Name: "%a/0%", Params: "a1, a2", Synonyms: "tab1=a1 tab2=a2"}},
		Help:     "Equivalent to tabDiv in which anything divided by 0 is 0.",
		Example:  `tabDiv0(Titanic, tabMarg(Titanic, ~Class:Age))`,
	},
	{
		Name: "tabAdd", Aliases: []string{"ar_add", "aradd"}, Params: tablePairParams,
		Fn:       makeCellwiseFn(value.Add.Apply),
		Variants: []eval.Variant{{Name: "%a+%", Params: "a1, a2", Synonyms: "tab1=a1 tab2=a2"}},
		Help:     "Adds two tables, matching their cells by name.",
		Example:  `tabAdd(tabNew(~a, 2, 1:2), tabNew(~b, 2, 3:4))`,
	},
	{
		Name: "tabSubt", Aliases: []string{"ar_subt", "arsubt"}, Params: tablePairParams,
		Fn:       makeCellwiseFn(value.Subtract.Apply),
		Variants: []eval.Variant{{Name: "%a-%", Params: "a1, a2", Synonyms: "tab1=a1 tab2=a2"}},
		Help:     "Subtracts one table from another, matching their cells by name.",
		Example:  `tabSubt(tabNew(~a, 2, 1:2), tabNew(~b, 2, 3:4))`,
	},
	{
		Name: "tabOp", Params: tablePairParams + `, op = "*"`,
		Fn:      func(c *eval.Call) value.Value { return makeCellwiseFn(readOperator(c).Apply)(c) },
		Help:    "Applies one of +, -, * and / to the matching cells of two tables.",
		Example: `tabOp(tabNew(~a, 2, 1:2), tabNew(~b, 2, 3:4), "+")`,
	},
	{
		Name: "tableOp", Params: tablePairParams + `, op = "*"`, Fn: applyLegacyOperator,
		Help:    "Legacy form of tabOp. The variables of tab2 come first, and division by 0 gives 0.",
		Example: `tableOp(tabNew(~a, 2, 1:2), tabNew(~b, 2, 3:4), "+")`,
	},
	{
		Name: "tableOp2", Params: tablePairParams + `, op = "*", restore = FALSE`, Fn: func(c *eval.Call) value.Value {
			result := applyLegacyOperator(c)
			if !c.Bool("restore") {
				return result
			}
			leadingNames := value.DimTitles(c.Arg("tab1"))
			otherNames := slices.DeleteFunc(slices.Clone(value.DimTitles(result)), func(name string) bool {
				return slices.Contains(leadingNames, name)
			})
			order := slices.Concat(leadingNames, otherNames)
			return c.Invoke("tabPerm", result, value.Of(order))
		},
		Help:    "Equivalent to tableOp. With restore, the variables of tab1 come first, in their original order.",
		Example: `tableOp2(HairEyeColor, tabMarg(HairEyeColor, "Sex"), "/", restore = TRUE)`,
	},
	{
		Name: "tableOp0", Params: tablePairParams + `, op = "*"`, Fn: func(c *eval.Call) value.Value {
			var domain table.Domain
			a, b := readOperand(&domain, c.Arg("tab1"), "tab1"), readOperand(&domain, c.Arg("tab2"), "tab2")
			commonVars := indices.Without(a.Vars, indices.Without(a.Vars, b.Vars...)...)
			order := indices.Distinct(slices.Concat(commonVars, a.Vars, b.Vars))
			return convert.FromTable(combineTables(c, a, b, readOperator(c).Apply).Permute(order), domain)
		},
		Help:    "Legacy form of tabOp. The common variables come first, then the others of tab1, then those of tab2.",
		Example: `tableOp0(tabNew(~a, 2, 1:2), tabNew(~b, 2, 3:4))`,
	},
	{
		Name: "tableMult", Params: tablePairParams, Fn: makeLegacyCellwiseFn(value.Multiply.Apply),
		Help:    "Legacy form of tabMult. The variables of tab2 come first.",
		Example: `tableMult(tabNew(~a, 2, 1:2), tabNew(~b, 2, 3:4))`,
	},
	{
		Name: "tableDiv", Params: tablePairParams, Fn: makeLegacyCellwiseFn(table.Quotient),
		Help:    "Legacy form of tabDiv0. The variables of tab2 come first.",
		Example: `tableDiv(tabNew(~a, 2, 1:2), tabNew(~b, 2, 3:4))`,
	},
	{
		Name: "tabProd", Aliases: []string{"ar_prod", "arprod", "ar_prod_list"}, Params: "tab, ...",
		Fn:       makeFoldFn(value.Multiply),
		Variants: []eval.Variant{{Name: "tabListMult", Params: "lst", Synonyms: "tab=lst"}},
		Help:     "Multiplies any number of tables, given one by one or in a list.",
		Example:  `tabProd(tabNew(~a, 2, 1:2), tabNew(~b, 2, 3:4))`,
	},
	{
		Name: "tabSum", Aliases: []string{"ar_sum", "arsum", "ar_sum_list"}, Params: "tab, ...",
		Fn:       makeFoldFn(value.Add),
		Variants: []eval.Variant{{Name: "tabListAdd", Params: "lst", Synonyms: "tab=lst"}},
		Help:     "Adds any number of tables, given one by one or in a list.",
		Example:  `tabSum(tabNew(~a, 2, 1:2), tabNew(~b, 2, 3:4))`,
	},
	{
		Name: "tabEqual", Aliases: []string{"ar_equal", "arequal", "%a==%"}, Params: tablePairParams + ", eps = 1e-12",
		Fn:      testTableEquality,
		Help:    "Tests whether two tables have the same cells, whatever the order of their variables.",
		Example: `tabEqual(HairEyeColor, tabPerm(HairEyeColor, 3:1))`,
	},
	{
		Name: "dimnames_match", Params: "a1, a2", Fn: func(c *eval.Call) value.Value {
			var firstDomain, secondDomain table.Domain
			readNamedTable(&firstDomain, c.Arg("a1"), "a1")
			readNamedTable(&secondDomain, c.Arg("a2"), "a2")
			return value.Lgl(haveSameLevels(firstDomain, secondDomain))
		},
		Help:    "Tests whether the variables that two tables share have the same levels.",
		Example: `dimnames_match(HairEyeColor, tabMarg(HairEyeColor, 1))`,
	},
	{
		Name: "tabAlign", Aliases: []string{"ar_align", "aralign", "%aalign%"}, Params: tablePairParams,
		Fn: func(c *eval.Call) value.Value {
			var domain table.Domain
			template := c.Arg("tab2")
			if template.Type() == value.ListType {
				template = network.FillArray(value.Num(0),
					network.BuildDomain(value.Names(template), c.Vector("tab2"), false))
			}
			templateTable := convert.AsTableInDomain(&domain, template, "tab2")
			t := convert.AsTableInDomain(&domain, c.Arg("tab1"), "tab1")
			if len(t.Vars) != len(templateTable.Vars) || len(domain) != len(templateTable.Vars) {
				panic(value.Errorf("'tab1' and 'tab2' must have the same variables"))
			}
			return restoreIntegerType(convert.FromTable(t.Permute(templateTable.Vars), domain), c.Arg("tab1"))
		},
		Help:    "Puts the variables and levels of tab1 in the order of tab2, a table or its dimnames.",
		Example: `tabAlign(tabPerm(HairEyeColor, 3:1), HairEyeColor)`,
	},
	{
		Name: "tabExpand", Aliases: []string{"ar_expand", "arexpand"}, Params: "tab, aux, type = 0L", Fn: expandTable,
		Variants: []eval.Variant{{Name: "%a^%", Params: "tab1, extra", Synonyms: "tab=tab1 aux=extra"}},
		Help: "Expands a table with the additional variables of aux, another table or a named list of levels.\n\n" +
			"Type 0 repeats each cell, type 1 divides it equally, and type 2 puts it at the first levels and 0 " +
			"elsewhere.",
		Example: `tabExpand(tabNew(~a, 2, 1:2), list(b = c("x", "y")))`,
	},
}

func readOperator(c *eval.Call) value.Op {
	var name string
	if builtin, ok := c.Arg("op").(value.Builtin); ok {
		name = builtin.Name()
	} else {
		name = c.String("op")
	}
	if op, ok := value.LookupOp(name); ok && op <= value.Power {
		return op
	}
	panic(c.NewArgumentError("op", `"+", "-", "*" or "/"`))
}

// readOperand is readNamedTable that also accepts a scalar, as a table with no variables.
func readOperand(domain *table.Domain, v value.Value, param string) *table.Table {
	if value.IsNumeric(v) && v.Type() != value.LogicalType && value.Dim(v) == nil && v.Len() == 1 &&
		value.Names(v) == nil {
		return table.FromCells(nil, value.AsDoubles(v))
	}
	return readNamedTable(domain, v, param)
}

// readNamedTable is convert.AsTableInDomain that requires named dimensions, since variables are matched by
// name.
func readNamedTable(domain *table.Domain, v value.Value, param string) *table.Table {
	if value.Dim(v) != nil && value.DimTitles(v) == nil {
		panic(value.Errorf("the dimensions of '%s' must have names", param))
	}
	return convert.AsTableInDomain(domain, v, param)
}

// combineTables applies op to the matching cells of a and b. The variables of the result are those only in a,
// followed by those of b.
func combineTables(c *eval.Call, a, b *table.Table, op func(x, y float64) float64) *table.Table {
	vars := slices.Concat(indices.Without(a.Vars, b.Vars...), b.Vars)
	return c.RunInterruptible(len(a.Cells)*len(b.Cells), func() *table.Table {
		return value.Must(table.Combine(a, b, op)).Permute(vars)
	})
}

func makeCellwiseFn(op func(x, y float64) float64) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		var domain table.Domain
		a, b := readOperand(&domain, c.Arg("tab1"), "tab1"), readOperand(&domain, c.Arg("tab2"), "tab2")
		result := convert.FromTable(combineTables(c, a, b, op), domain)
		if slices.Equal(a.Vars, b.Vars) {
			return value.With(result, "class", c.Arg("tab1").Attr("class"))
		}
		return result
	}
}

func makeLegacyCellwiseFn(op func(x, y float64) float64) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		var domain table.Domain
		a, b := readOperand(&domain, c.Arg("tab1"), "tab1"), readOperand(&domain, c.Arg("tab2"), "tab2")
		return convert.FromTable(value.Must(table.Combine(b, a, func(y, x float64) float64 { return op(x, y) })),
			domain)
	}
}

// applyLegacyOperator applies the argument op to tab1 and tab2 as tableOp does: division by 0 gives 0.
func applyLegacyOperator(c *eval.Call) value.Value {
	op := readOperator(c)
	if op == value.Divide {
		return makeLegacyCellwiseFn(table.Quotient)(c)
	}
	return makeLegacyCellwiseFn(op.Apply)(c)
}

func makeFoldFn(op value.Op) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		operands := c.DotValues()
		if c.Has("tab") {
			operands = slices.Insert(operands, 0, c.Arg("tab"))
		}
		arrays := network.FlattenLists(operands)
		if len(arrays) == 0 {
			return value.Null
		}
		var domain table.Domain
		result := readOperand(&domain, arrays[0], "tab")
		for _, array := range arrays[1:] {
			result = combineTables(c, result, readOperand(&domain, array, "tab"), op.Apply)
		}
		return convert.FromTable(result, domain)
	}
}

func haveSameLevels(a, b table.Domain) bool {
	return !slices.ContainsFunc(a, func(variable table.Variable) bool {
		v := b.Find(variable.Name)
		return v >= 0 && !slices.Equal(slices.Sorted(slices.Values(variable.Levels)),
			slices.Sorted(slices.Values(b[v].Levels)))
	})
}

func testTableEquality(c *eval.Call) value.Value {
	if !haveSameLevels(convert.DomainOf(c.Arg("tab1")), convert.DomainOf(c.Arg("tab2"))) {
		return value.Lgl(false)
	}
	var domain table.Domain
	a := readOperand(&domain, c.Arg("tab1"), "tab1")
	b := readOperand(&domain, c.Arg("tab2"), "tab2")
	eps := network.FiniteNonNegativeArg(c, "eps")
	return value.Lgl(len(a.Vars) == len(domain) && len(b.Vars) == len(domain) &&
		slices.EqualFunc(a.Cells, b.Permute(a.Vars).Cells, func(x, y float64) bool {
			return x == y || math.Abs(x-y) <= eps
		}))
}

func expandTable(c *eval.Call) value.Value {
	var domain table.Domain
	t, aux := readNamedTable(&domain, c.Arg("tab"), "tab"), c.Arg("aux")
	if list, ok := aux.(*value.List); ok {
		aux = network.FillArray(value.Num(0), network.BuildDomain(value.Names(list), list, false))
	}
	auxTable := readNamedTable(&domain, aux, "aux")
	expandedTable := value.Must(t.Expand(auxTable))
	switch c.Int("type") {
	case 0:
	case 1:
		expandedTable.ScaleBy(float64(len(t.Cells)) / float64(len(expandedTable.Cells)))
	case 2:
		clear(expandedTable.Cells[min(len(t.Cells), len(expandedTable.Cells)):])
	default:
		panic(c.NewArgumentError("type", "0, 1 or 2"))
	}
	return convert.FromTable(
		expandedTable.Permute(slices.Concat(indices.Without(t.Vars, auxTable.Vars...), auxTable.Vars)), domain)
}
