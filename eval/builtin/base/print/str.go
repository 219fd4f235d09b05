package print

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"chordal/eval"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

const strParams = `max.level = NA, vec.len = 4, digits.d = 3, nchar.max = 128, give.attr = TRUE, ` +
	`drop.deparse.attr = TRUE, give.head = TRUE, give.length = give.head, ` +
	`width = NULL, nest.lev = 0, indent.str = NULL, comp.str = "$ ", no.list = FALSE, envir = baseenv(), ` +
	`strict.width = c("no", "cut", "wrap"), formatNum = NULL, list.len = 99, deparse.lines = NULL`

var strBuiltins = []eval.Builtin{
	{
		Name: "str", Package: "utils", Params: "object, " + strParams + ", ...", Inert: "envir",
		Unsupported: "drop.deparse.attr formatNum deparse.lines", Generic: eval.S3, Fn: printStructure,
		Help:    "Prints the structure of a value briefly: its type, its size, its first elements and its attributes.",
		Example: `str(list(a = 1:3, b = list(c = "x")))`,
	},
}

// A structureWriter writes the output of str for one value. It is copied, with a deeper indent, for each
// component.
type structureWriter struct {
	c               *eval.Call
	out             *strings.Builder
	style           format.Style
	maxLevel, level int
	vectorLength    float64 // vec.len
	// the number of strings shown is limited by the line width, not by vec.len
	isWidthLimited                         bool
	maxCharacters, maxComponents           int
	showAttributes, showHeader, showLength bool
	omitListHeader                         bool
	indent, componentPrefix                string
}

func newStructureWriter(c *eval.Call) structureWriter {
	return structureWriter{
		c: c, out: &strings.Builder{},
		style: format.Style{
			Options: c.Format().WithDigits(3), Trim: true, Marks: format.Marks{DropTrailingZeros: true},
		},
		maxLevel: math.MaxInt, vectorLength: 4, maxCharacters: 128, maxComponents: 99, showAttributes: true,
		showHeader: true, showLength: true, indent: " ", componentPrefix: "$ ",
	}
}

func printStructure(c *eval.Call) value.Value {
	value.CheckNesting(c.Arg("object"))
	writer, x := newStructureWriter(c), c.Arg("object")
	maxLevel := c.Float("max.level")
	if !math.IsNaN(maxLevel) {
		writer.maxLevel = c.Int("max.level")
	}
	if c.HasNonNull("width") {
		writer.style.Width = c.Count("width")
	}
	writer.style.Digits, writer.vectorLength, writer.isWidthLimited = formatargs.ReadBoundedArg(c, "digits.d", 0,
		value.MaxDigits), float64(c.Count("vec.len")), !c.Has("vec.len")
	writer.maxCharacters = c.Int("nchar.max")
	writer.maxComponents = c.Int("list.len")
	writer.level = formatargs.ReadBoundedArg(c, "nest.lev", 0, maxNesting)
	writer.showAttributes = c.Bool("give.attr")
	writer.showHeader = c.Bool("give.head")
	writer.omitListHeader = c.Bool("no.list")
	writer.componentPrefix = c.String("comp.str")
	writer.showLength, writer.indent = c.Bool("give.length"), " "+strings.Repeat(".. ", writer.level)
	if c.HasNonNull("indent.str") {
		writer.indent = c.String("indent.str")
	}
	writer.describe(x)
	strictWidth := chooseDefaultStrictWidth(c)
	if c.Has("strict.width") {
		strictWidth = c.Choice("strict.width")
	}
	writer.flush(strictWidth)
	return c.Invisible(value.Null)
}

// chooseDefaultStrictWidth returns "cut" on a terminal, which would wrap long lines, and otherwise R's
// default, "no".
func chooseDefaultStrictWidth(c *eval.Call) string {
	if c.Terminal && !c.IsRedirected() {
		return "cut"
	}
	return "no"
}

// flush prints the buffered output, and wraps or truncates long lines as strictWidth specifies.
func (writer structureWriter) flush(strictWidth string) {
	for line := range strings.Lines(writer.out.String()) {
		switch text := strings.TrimSuffix(line, "\n"); {
		case strictWidth == "wrap":
			line = string(formatargs.JoinLines(format.Wrap(text, writer.style.Width, 0, 3), "\n"))
		case strictWidth == "cut" && format.Width(text) > writer.style.Width:
			line = format.Truncate(text, writer.style.Width-len("..")) + "..\n"
		}
		writer.c.PrintVerbatim(line)
	}
}

func (writer structureWriter) printf(template string, args ...any) {
	fmt.Fprintf(writer.out, template, args...)
}

// maxNesting limits the recursion depth, to prevent a stack overflow.
const maxNesting = 1000

// describeComponent describes x, a list element or an attribute, with the str method of its class if there is
// one.
func (writer structureWriter) describeComponent(x value.Value) {
	writer.c.CheckInterrupt()
	writer.level = writer.level + 1
	writer.indent = writer.indent + " .."
	writer.isWidthLimited = false
	writer.omitListHeader = false
	if writer.level > maxNesting {
		panic(value.Errorf("str shows at most %d levels; specify 'max.level'", maxNesting))
	}
	for _, class := range value.StringAttr(x, "class") {
		method := writer.c.FindFunction("str."+class, writer.c.Env())
		if method != nil {
			writer.c.Finally(func() { writer.c.Apply(method, value.Arg{Value: x}) },
				writer.c.RedirectOutput(writer.out))
			return
		}
	}
	writer.describe(x)
}

func (writer structureWriter) describe(x value.Value) {
	var describedAttributes []string // attributes that the header line already shows
	switch x := x.(type) {
	case *value.Env:
		writer.printf("%s%s \n", formatClassPrefix(x), format.EnvLabel(x))
		describedAttributes = []string{"class"}
	case *value.Symbol:
		writer.printf(" symbol %s\n", x.Name)
	case *value.Call:
		writer.printf("%s language %s\n", formatClassPrefix(x), writer.truncate(deparseOnOneLine(x)))
		describedAttributes = []string{"class"}
		if value.IsObject(x) {
			writer.indent += " .."
		}
	case *value.List:
		describedAttributes = writer.describeList(x)
	case value.Vector:
		describedAttributes = writer.describeAtomic(x)
	default:
		header := value.DeparseLines(&value.Closure{Params: eval.ParamsOf(x), Body: value.Null})
		writer.printf("%s \n", strings.Join(header[:len(header)-1], "\n"+writer.indent+"  "))
	}
	for name, attr := range value.Attrs(x) {
		if writer.showAttributes && !slices.Contains(describedAttributes, name) {
			writer.printf("%s- attr(*, %s)=", writer.indent, value.Quote(name, '"'))
			writer.describeComponent(attr)
		}
	}
}

func deparseOnOneLine(x *value.Call) string {
	if x.Name() == "{" && len(x.Args) > 0 {
		return "{  " + strings.Join(value.Map(x.Args, func(a value.Arg) string {
			return value.Deparse(a.Value)
		}), "; ") + " }"
	}
	return strings.Join(value.DeparseOptions{Width: 70}.Deparse(value.WithoutAttributes(x)), " ")
}

func formatClassPrefix(x value.Value) string {
	switch class := value.StringAttr(x, "class"); len(class) {
	case 0:
		return ""
	case 1:
		return "Class '" + class[0] + "' "
	default:
		return "Classes '" + strings.Join(class, "', '") + "' "
	}
}

func (writer structureWriter) truncate(text string) string {
	const truncationSuffix = "| __truncated__"
	if format.Width(text) <= writer.maxCharacters {
		return text
	}
	if strings.HasPrefix(text, `"`) {
		return format.Truncate(text, writer.maxCharacters-len(truncationSuffix)-1) + `"` + truncationSuffix
	}
	return format.Truncate(text, writer.maxCharacters-len(truncationSuffix)) + truncationSuffix
}

func (writer structureWriter) describeList(x *value.List) (describedAttributes []string) {
	describedAttributes = []string{"names"}
	switch n := x.Len(); {
	case x.Type() == value.ExpressionType:
		writer.printf("  %s\n", writer.truncate(value.Deparse(x)))
		return describedAttributes
	case value.Inherits(x, "POSIXlt"):
		return writer.describeTimes(x, value.Field(x, "sec").Len())
	case value.IsFrame(x):
		subclasses := value.StringAttr(value.WithoutClass(x, "data.frame"), "class")
		if subclasses != nil {
			writer.printf("Classes ‘%s’ and ", strings.Join(subclasses, "’, ‘"))
		}
		writer.printf("'data.frame':\t%d obs. of  %d %s%s\n", value.FrameRowCount(x), n,
			format.Pluralize(n, "variable"), strings.Repeat(":", min(n, 1)))
		describedAttributes, writer.showLength = []string{"names", "class", "row.names"},
			writer.showLength && writer.level > 0
	case n == 0 && x.Attr("names") != value.Null:
		writer.printf(" Named list()\n")
	case n == 0:
		writer.printf(" list()\n")
	case !writer.omitListHeader && value.IsObject(x) &&
		!value.Identical(value.Coerce(writer.c.Invoke("length", x), value.IntegerType), value.Int(n)):
		// its length method counts something else, such as a graph's nodes
		writer.printf("%s hidden list of %d\n", formatClassPrefix(x), n)
		describedAttributes = append(describedAttributes, "class")
	case !writer.omitListHeader:
		writer.printf("List of %d\n", n)
	}
	if writer.level >= writer.maxLevel {
		return describedAttributes
	}
	for i, name := range (format.Style{}).FormatVector(value.Of(value.NamesOrBlank(x))) {
		if i >= writer.maxComponents {
			writer.printf("%s [list output truncated]\n", writer.indent)
			break
		}
		writer.printf("%s%s%s:", writer.indent, writer.componentPrefix, name)
		writer.describeComponent(x.V[i])
	}
	return describedAttributes
}

func (writer structureWriter) describeAtomic(x value.Vector) (describedAttributes []string) {
	switch {
	case x == value.Null:
		writer.printf(" NULL\n")
		return nil
	case x.Len() > 0 && value.IsInstant(x):
		return writer.describeTimes(x, x.Len())
	case value.IsFactor(x):
		writer.printf("%s %s\n", writer.formatFactorHeader(x),
			writer.formatLeadingElements(value.WithoutAttributes(x), 0))
		return []string{"levels", "class"}
	}
	header := " " + abbreviateTypeName(x.Type())
	if x.Attr("names") != value.Null && value.Dim(x) == nil {
		header = " Named" + header
	}
	if value.IsObject(x) {
		header = " '" + value.Class(x)[0] + "'" + header
	}
	elements := writer.formatLeadingElements(x, len(header))
	if writer.showHeader {
		writer.printf("%s%s ", header, writer.formatExtent(x))
	}
	writer.printf("%s\n", elements)
	return []string{"dim", "class"}
}

func abbreviateTypeName(t value.Type) string {
	return []string{"raw", "logi", "int", "num", "cplx", "chr"}[t-value.RawType]
}

func (writer structureWriter) formatExtent(x value.Vector) string {
	formatRange := func(n int) string {
		switch n {
		case 0:
			return "0 "
		case 1:
			return "1"
		}
		return "1:" + strconv.Itoa(n)
	}
	switch dim := value.Dim(x); {
	case dim == nil && !writer.showLength && x.Len() == 0:
		return ""
	case len(dim) == 1:
		return " [" + formatRange(dim[0]) + "(1d)]"
	case len(dim) > 1 && x.Len() == 0:
		return "[" + strings.Join(value.Map(dim, formatRange), ", ") + "]"
	case len(dim) > 1:
		return " [" + strings.Join(value.Map(dim, formatRange), ", ") + "]"
	case x.Len() == 0:
		return "(0)"
	case x.Len() == 1:
		return ""
	case !writer.showLength:
		return " "
	}
	return " [" + formatRange(x.Len()) + "]"
}

func (writer structureWriter) formatFactorHeader(x value.Value) string {
	const maxWidth = 13 // levels are listed until they exceed this width
	kind, separator, levels := "Factor", ",", value.Levels(x)
	if value.Inherits(x, "ordered") {
		kind, separator = "Ord.factor", "<"
	}
	var printedLevels []string
	for usedWidth := 0; usedWidth <= maxWidth && len(printedLevels) < len(levels); {
		level := writer.style.FormatCells(value.Str(levels[len(printedLevels)]))[0]
		printedLevels, usedWidth = append(printedLevels, writer.truncate(level)), usedWidth+format.Width(level)+1
	}
	if len(printedLevels) < len(levels) {
		printedLevels = append(printedLevels, "..")
	}
	return strings.TrimRight(fmt.Sprintf(" %s w/ %d %s %s", kind, len(levels), format.Pluralize(len(levels), "level"),
		strings.Join(printedLevels, separator)), " ") + ":"
}

func (writer structureWriter) describeTimes(x value.Value, n int) (describedAttributes []string) {
	extent := ""
	if writer.showLength && n > 0 {
		extent = fmt.Sprintf("[1:%d]", n)
	}
	const maxElements = 1000 // more than fit on any line
	texts := value.AsVector(writer.c.Invoke("format", writer.c.Invoke("[", x, value.Sequence(1, min(n, maxElements)))))
	if writer.level > 0 {
		writer.vectorLength = 2
	}
	writer.printf(" %s%s, format: %s\n", value.Class(x)[0], extent, writer.formatLeadingElements(texts, 0))
	return []string{"names", "class", "tzone", "balanced"}
}

// formatLeadingElements formats the first elements of x. Their number is vec.len times a factor that is
// larger for types that print shorter.
func (writer structureWriter) formatLeadingElements(x value.Vector, headerWidth int) string {
	scaleCount := func(factor float64) int { return min(x.Len(), int(math.RoundToEven(factor*writer.vectorLength))) }
	count := scaleCount(1)
	switch x := x.(type) {
	case *value.Logical:
		count = scaleCount(1.5)
	case *value.Integer:
		count = scaleCount(2.5)
	case *value.Complex:
		count = scaleCount(0.75)
	case *value.Double:
		count = scaleCount(2.5)
		if slices.ContainsFunc(x.V[:count], writer.needsManyDigits) {
			count = scaleCount(1.25)
		}
	case *value.Character:
		if writer.isWidthLimited {
			count = countFittingStrings(x.V,
				writer.style.Width-len(" ...")-3*writer.level-headerWidth-len(writer.formatExtent(x)))
		}
	}
	leadingElements := x.Slice(0, count)
	var texts []string
	if x.Type() == value.CharacterType {
		texts = value.Map(writer.style.FormatCells(leadingElements), writer.truncate)
	} else if writer.hasUserMethod("format", x) && writer.hasUserMethod("[", x) {
		texts = value.Map(
			value.AsStrings(writer.c.Invoke("format", writer.c.Invoke("[", x, value.Sequence(1, count)))),
			strings.TrimSpace)
	} else {
		texts = writer.style.FormatVector(leadingElements)
	}
	if count < x.Len() {
		texts = append(texts, "...")
	}
	return strings.Join(texts, " ")
}

func (writer structureWriter) hasUserMethod(generic string, x value.Value) bool {
	_, isClosure := writer.c.FindMethod(generic, x, writer.c.Env()).(*value.Closure)
	return isClosure && value.IsObject(x)
}

func (writer structureWriter) needsManyDigits(x float64) bool {
	magnitude := math.Abs(x)
	return x != 0 &&
		(magnitude <= 1e-10 || magnitude >= 1e10 || math.Abs(x-value.Signif(x, writer.style.Digits)) > 9e-16*magnitude)
}

func countFittingStrings(texts []string, remainingWidth int) int {
	for i, text := range texts {
		remainingWidth -= utf8.RuneCountInString(value.FormatNAString(text)) + len(`"" `)
		if remainingWidth <= 0 {
			return max(1, i)
		}
	}
	return len(texts)
}
