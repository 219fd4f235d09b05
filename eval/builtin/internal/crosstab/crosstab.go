// Package crosstab cross-classifies factors, and sums and formats the cells of contingency tables.
package crosstab

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/table"
)

// A Classifier converts variables to factors for tabulation, with the options exclude and useNA of table.
type Classifier struct {
	*eval.Call
	Excluded []string // values that are not counted
	UseNA    string
	KeepNaN  bool
}

// ToFactor converts variable to a factor, with the excluded levels removed and NA handled as UseNA specifies.
func (classifier Classifier) ToFactor(variable value.Arg) value.Arg {
	x := variable.Value
	if x == value.Null {
		x = value.Lgls()
	}
	if !value.IsAtomic(x) {
		panic(value.Errorf("only vectors and factors can be counted, not %s", eval.Describe(x)))
	}
	excluded := classifier.Excluded
	if x.Type() == value.DoubleType && !classifier.KeepNaN {
		excluded = append(slices.Clip(excluded), "NaN")
	}
	if !value.IsFactor(x) {
		x = classifier.Invoke("as.factor", x)
	}
	f := value.With(value.AsFactor(x), "dim", value.Null)
	if classifier.UseNA == "always" || classifier.UseNA == "ifany" && slices.Contains(f.V, value.NAInt) {
		f = withNALevel(f)
	}
	return value.Named(variable.Name, value.SelectLevels(f, value.Map(value.Levels(f), func(level string) bool {
		return !slices.Contains(excluded, level)
	})))
}

func withNALevel(f *value.Integer) *value.Integer {
	levels := value.Levels(f)
	if !slices.Contains(levels, value.NAString) {
		levels = append(slices.Clip(levels), value.NAString)
	}
	naCode := int32(slices.Index(levels, value.NAString) + 1)
	return value.NewFactor(value.Map(f.V, func(code int32) int32 {
		if code == value.NAInt {
			return naCode
		}
		return code
	}), levels)
}

// Tabulate cross-classifies factors.
func Tabulate(factors []value.Arg) value.Vector {
	cases, domain := convert.AsCases(factors)
	counts := value.Must(cases.Tabulate(value.Range(len(domain))))
	return AsTable(value.Of(value.Map(counts.Cells, func(n float64) int32 { return int32(n) })), domain)
}

// AsTable gives cells the shape of domain. A variable without levels has no labels.
func AsTable(cells value.Vector, domain table.Domain) value.Vector {
	domain = slices.Clone(domain)
	for i := range domain {
		if len(domain[i].Levels) == 0 {
			domain[i].Levels = nil
		}
	}
	return value.WithClass(convert.WithDomain(cells, domain), "table")
}

// ProvideDimNames returns x with letters as the labels of any dimension that has none.
func ProvideDimNames(c *eval.Call, x value.Vector, options ...value.Arg) value.Vector {
	return value.AsVector(c.InvokeOn("provideDimnames", x, options...))
}

// FormatCells formats the cells of x in a common format, with the argument digits of c.
func FormatCells(c *eval.Call, x value.Vector, options ...value.Arg) []string {
	args := append([]value.Arg{{Value: value.WithoutAttributes(x)}, value.Named("digits", c.Arg("digits"))}, options...)
	return slices.Clone(value.AsStrings(c.InvokeWith("format", args...)))
}

// FindZerosToReplace returns the indexes of the zeros in x, or nil if zeroText, their replacement, is "0".
func FindZerosToReplace(x value.Vector, zeroText string) (zeros []int) {
	if zeroText == "0" || !value.IsNumeric(x) {
		return nil
	}
	for i, n := range value.AsDoubles(x) {
		if n == 0 {
			zeros = append(zeros, i)
		}
	}
	return zeros
}

// ToCellFrame returns a data frame with a row for each cell of the labelled array x, with the argument
// row.names of c.
func ToCellFrame(c *eval.Call, x value.Vector, response string, asFactors bool) value.Value {
	levels := value.Map(value.Range(len(value.Dim(x))), func(d int) value.Value {
		return value.Of(value.DimLabels(x, d))
	})
	grid := c.InvokeWith("expand.grid", value.Arg{Value: value.WithNames(value.Of(levels), value.DimTitles(x))},
		value.Named("KEEP.OUT.ATTRS", value.Lgl(false)), value.Named("stringsAsFactors", value.Lgl(asFactors)))
	return c.InvokeWith("data.frame", value.Arg{Value: grid}, value.Named(response, value.WithoutAttributes(x)),
		value.Named("row.names", c.Arg("row.names")))
}

// ReadNumericArrayArg returns an argument that must be a table of numbers.
func ReadNumericArrayArg(c *eval.Call, name string) value.Vector {
	x := c.Arg(name)
	if value.IsNumeric(x) && value.Dim(x) != nil {
		return x.(value.Vector)
	}
	panic(c.NewArgumentError(name, "a table or numeric array"))
}

// CoerceSums returns sums as an integer vector if source is not double and no sum overflows, and otherwise as
// doubles.
func CoerceSums(sums []float64, source value.Value) value.Vector {
	if source.Type() == value.DoubleType || slices.ContainsFunc(sums, func(sum float64) bool {
		return math.Abs(sum) > math.MaxInt32
	}) {
		return value.Of(sums)
	}
	return value.Coerce(value.Of(sums), value.IntegerType)
}

// ToDenseTable returns the numeric array x as a table, which may share its storage.
func ToDenseTable(x value.Value) *table.Table {
	return table.FromCells(value.Dim(x), value.AsDoubles(x))
}
