package vector

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var equalityBuiltins = []eval.Builtin{
	{
		Name: "all.equal", Params: "target, current, ..., check.class = TRUE", Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			args := append(value.PositionalArgs(c.Arg("target"), c.Arg("current")),
				value.Named("check.class", c.Arg("check.class")))
			return c.ApplyAs(c.Site, c.MustFindBuiltin("all.equal.numeric"), append(args, c.Dots()...), c.DefiningEnv())
		},
		Help: "Returns TRUE if two values are equal within a tolerance, and otherwise a description of the " +
			"differences. In a condition, wrap it in isTRUE.",
		Example: `all.equal(sqrt(2)^2, 2); all.equal(1, 1.1)`,
	},
	{
		Name: "all.equal.numeric", Fn: evalAllEqual,
		Params: "target, current, tolerance = sqrt(.Machine$double.eps), scale = NULL, countEQ = FALSE, formatFUN, " +
			"..., " +
			"check.attributes = TRUE, check.class = TRUE, giveErr = FALSE, check.names = TRUE, use.names = TRUE",
		Unsupported: "formatFUN ... giveErr", ForwardsDots: true,
		Help: "Compares numbers by their mean relative difference. The default method passes every type, and its " +
			"`...`, to this one.",
		Example: `all.equal(1, 1.01, tolerance = 0.1)`,
	},
}

// A comparison holds the options of all.equal. Its methods return a message for each difference.
type comparison struct {
	c                                                 *eval.Call
	tolerance                                         float64
	scale                                             []float64
	countEqual                                        bool
	checkAttributes, checkNames, checkClass, useNames bool
	visited                                           map[[2]*value.Env]bool // environments can be cyclic
}

func evalAllEqual(c *eval.Call) value.Value {
	value.CheckNesting(c.Arg("target"))
	if c.Has("tolerance") && c.Arg("tolerance").Type() == value.LogicalType {
		panic(c.NewArgumentError("tolerance", "numeric"))
	}
	tolerance := 0x1p-26 // sqrt(.Machine$double.eps), without the cost of evaluating the default
	if c.Has("tolerance") {
		tolerance = c.Float("tolerance")
	}
	comparer := comparison{
		c: c, tolerance: tolerance, scale: c.Floats("scale"), countEqual: c.Bool("countEQ"),
		checkAttributes: c.Bool("check.attributes"), checkNames: c.Bool("check.names"),
		checkClass: c.Bool("check.class"), useNames: c.Bool("use.names"),
		visited: map[[2]*value.Env]bool{},
	}
	differences := comparer.compareValues(c.Arg("target"), c.Arg("current"))
	if len(differences) > 0 {
		return value.Of(differences)
	}
	return value.Lgl(true)
}

func (o comparison) compareValues(target, current value.Value) []string {
	switch {
	case value.Identical(target, current):
		return nil
	case value.IsFactor(target):
		return o.compareFactors(target, current)
	case value.IsFunction(target) || value.IsLanguage(target):
		return o.compareCode(target, current)
	case target.Type() == value.EnvironmentType && current.Type() == value.EnvironmentType:
		return o.compareEnvironments(target.(*value.Env), current.(*value.Env))
	case target.Type() == value.EnvironmentType:
		return []string{"'current' is not an environment"}
	}
	var messages []string
	if o.checkAttributes && target != value.Null {
		messages = o.compareAttributes(target, current)
	}
	x, isVector := current.(value.Vector)
	switch {
	case target.Type() >= value.ListType && isVector:
		return append(messages, o.compareLists(target, x)...)
	case !isVector || o.checkClass && value.DataClass(target) != value.DataClass(current) ||
		!o.checkClass && value.Mode(target) != value.Mode(current):
		return append(
			messages, fmt.Sprintf("target is %s, current is %s", value.DataClass(target), value.DataClass(current)))
	}
	return append(messages, o.compareAtomic(target.(value.Vector), x)...)
}

func (o comparison) compareEnvironments(target, current *value.Env) []string {
	pair := [2]*value.Env{target, current}
	if o.visited[pair] {
		return nil
	}
	o.visited[pair] = true
	listVariables := func(env *value.Env) value.Value {
		return value.NewList(value.Map(value.SortStrings(env.Names()), func(name string) value.Arg {
			return value.Named(name, value.Dollar(env, name))
		})...)
	}
	targetVariables := listVariables(target)
	value.CheckNesting(targetVariables)
	return o.compareValues(targetVariables, listVariables(current))
}

func (o comparison) compareFactors(target, current value.Value) (messages []string) {
	if !value.IsFactor(current) {
		return []string{"'current' is not a factor"}
	}
	if o.checkAttributes {
		messages = o.compareAttributes(target, current)
	}
	return append(messages, o.compareAtomic(value.Of(value.Labels(target)), value.Of(value.Labels(current)))...)
}

func (o comparison) compareCode(target, current value.Value) (messages []string) {
	if value.Mode(target) != value.Mode(current) {
		messages = append(messages, fmt.Sprintf("Modes of target, current: %s, %s", value.Mode(target),
			value.Mode(current)))
	}
	if value.Deparse(target) == value.Deparse(current) {
		return messages
	}
	if value.Inherits(target, "formula") {
		return append(messages, "formulas differ in contents")
	}
	return append(messages, "target, current do not match when deparsed")
}

func (o comparison) compareAttributes(target, current value.Value) (messages []string) {
	targetAttributes, currentAttributes := listSortedAttributes(target), listSortedAttributes(current)
	if value.Mode(target) != value.Mode(current) {
		messages = append(messages, fmt.Sprintf("Modes: %s, %s", value.Mode(target), value.Mode(current)))
	}
	// If the elements are compared, that comparison reports a length mismatch.
	isList := target.Type() >= value.ListType
	if target.Len() != current.Len() &&
		(current == value.Null || !isList && value.DataClass(target) != value.DataClass(current)) {
		messages = append(messages, fmt.Sprintf("Lengths: %d, %d", target.Len(), current.Len()))
	}
	if o.checkNames {
		messages = append(messages, o.compareNames(target, current)...)
	}
	o.checkNames = true
	differences := o.compareValues(targetAttributes, currentAttributes)
	if targetAttributes != value.Null && currentAttributes == value.Null {
		differences = append(o.compareAttributes(targetAttributes, currentAttributes), "current is not list-like")
	}
	return append(messages, encloseLines("Attributes: < ", " >", differences)...)
}

func (o comparison) compareNames(target, current value.Value) []string {
	switch targetNames, currentNames := value.Names(target), value.Names(current); {
	case targetNames != nil && currentNames == nil:
		return []string{"names for target but not for current"}
	case targetNames == nil && currentNames != nil:
		return []string{"names for current but not for target"}
	case targetNames != nil && len(targetNames) == len(currentNames): // a length mismatch is reported with the elements
		return encloseLines("Names: ", "", o.compareValues(value.Of(targetNames), value.Of(currentNames)))
	}
	return nil
}

// listSortedAttributes returns the attributes of v other than names, sorted by name, or NULL if there are
// none.
func listSortedAttributes(v value.Value) value.Value {
	var attributes []value.Arg
	for name, attr := range value.Attrs(v) {
		if name != "names" {
			attributes = append(attributes, value.Named(name, attr))
		}
	}
	if attributes == nil {
		return value.Null
	}
	slices.SortFunc(attributes, func(a, b value.Arg) int { return cmp.Compare(a.Name, b.Name) })
	return value.NewList(attributes...)
}

func encloseLines(prefix, suffix string, lines []string) []string {
	return value.Map(lines, func(line string) string { return prefix + line + suffix })
}

func (o comparison) compareLists(target, current value.Value) (messages []string) {
	targetFields, currentFields := value.Fields(target), value.Fields(current)
	n := min(len(targetFields), len(currentFields))
	if len(targetFields) != len(currentFields) {
		messages = append(messages, fmt.Sprintf("Length mismatch: comparison on first %d components", n))
	}
	for i := range n {
		label := strconv.Itoa(i + 1)
		if o.useNames && targetFields[i].Name != "" && targetFields[i].Name == currentFields[i].Name {
			label = "“" + targetFields[i].Name + "”"
		}
		messages = append(
			messages, encloseLines("Component "+label+": ", "",
				o.compareValues(targetFields[i].Value, currentFields[i].Value))...)
	}
	return messages
}

// compareAtomic compares the elements of target and current, which have the same mode.
func (o comparison) compareAtomic(target, current value.Vector) (messages []string) {
	mode, n := value.Mode(target), min(target.Len(), current.Len())
	isNumeric, unit := mode == "numeric" || mode == "complex", "element"
	if mode == "character" {
		unit = "string"
	}
	switch {
	case target.Len() == current.Len():
	case isNumeric:
		return []string{fmt.Sprintf("%s: lengths (%d, %d) differ", strings.ToUpper(mode[:1])+mode[1:], target.Len(),
			current.Len())}
	case mode == "character":
		messages = append(messages, fmt.Sprintf("Lengths (%d, %d) differ (string compare on first %d)", target.Len(),
			current.Len(), n))
	default:
		messages = append(messages, fmt.Sprintf("Lengths (%d, %d) differ (comparison on first %d components)",
			target.Len(), current.Len(), n))
	}
	target, current = target.Slice(0, n), current.Slice(0, n)
	targetNAs, currentNAs := indices.Where(n, target.IsNA), indices.Where(n, current.IsNA)
	if !slices.Equal(targetNAs, currentNAs) {
		return append(messages, fmt.Sprintf("'is.NA' value mismatch: %d in current %d in target", len(currentNAs),
			len(targetNAs)))
	}
	o.c.CheckInterrupt()
	unequalPositions := findTruePositions(value.AsBools(value.ApplyBinary(value.NotEqual, target, current, o.c)))
	switch {
	case len(unequalPositions) == 0:
		return messages
	case isNumeric:
		return o.compareNumbers(target, current, unequalPositions)
	case len(unequalPositions) == 1:
		return append(messages, "1 "+unit+" mismatch")
	}
	return append(messages, fmt.Sprintf("%d %s mismatches", len(unequalPositions), unit))
}

func (o comparison) compareNumbers(target, current value.Vector, unequalPositions []int) []string {
	countedPositions := unequalPositions
	if o.countEqual {
		countedPositions = indices.Where(target.Len(), func(i int) bool { return !target.IsNA(i) })
	}
	target = value.Coerce(target, max(target.Type(), value.DoubleType)) // a difference of integers could overflow
	computeMagnitudes := func(x value.Value) []float64 {
		o.c.CheckInterrupt()
		return value.AsDoubles(o.c.Invoke("abs", x))
	}
	count, meanDifference, meanMagnitude, kind := float64(len(countedPositions)), 0.0, 0.0, "absolute"
	for i, deviation := range computeMagnitudes(value.ApplyBinary(value.Subtract, target.Take(unequalPositions),
		current.Take(unequalPositions), o.c)) {
		if len(o.scale) > 0 && o.scale[unequalPositions[i]%len(o.scale)] != 1 {
			deviation, kind = deviation/o.scale[unequalPositions[i]%len(o.scale)], "scaled"
		}
		meanDifference += deviation / count
	}
	for _, magnitude := range computeMagnitudes(target.Take(countedPositions)) {
		meanMagnitude += magnitude / count
	}
	if len(o.scale) == 0 && meanMagnitude > o.tolerance && !math.IsInf(meanMagnitude, 0) {
		meanDifference, kind = meanDifference/meanMagnitude, "relative"
	}
	if meanDifference <= o.tolerance {
		return nil
	}
	if target.Type() == value.ComplexType {
		kind += " Mod"
	}
	return []string{fmt.Sprintf("Mean %s difference: %s", kind,
		value.AsStrings(o.c.Invoke("format", value.Num(meanDifference)))[0])}
}
