package session

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

var sizeBuiltins = []eval.Builtin{
	{
		Name: "object.size", Package: "utils", Params: "x", Fn: func(c *eval.Call) value.Value {
			x := c.Arg("x")
			value.CheckNesting(x)
			return value.WithClass(
				value.Num(float64(c.RunInterruptible(math.MaxInt, func() int { return estimateSize(x) }))),
				"object_size")
		},
		Help:    "Estimates the bytes that a value would occupy in R.",
		Example: `print(object.size(numeric(1e4)), units = "Kb")`,
	},
	{
		Name: "format.object_size", Package: "utils", Params: `x, units = "b", standard = "auto", digits = 1L, ...`,
		Inert: "...", Fn: func(c *eval.Call) value.Value { return value.Str(formatSize(c)) },
		Help: "Writes a size in bytes, Kb, Mb or Gb.", Example: `format(object.size(numeric(1000)), units = "Kb")`,
	},
	{
		Name: "print.object_size", Package: "utils",
		Params: `x, quote = FALSE, units = "b", standard = "auto", digits = 1L, ...`, Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			if c.Bool("quote") {
				c.Print(value.Str(formatSize(c)))
			} else {
				c.Printf("%s\n", formatSize(c))
			}
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints a size.", Example: `object.size(numeric(1000))`,
	},
}

// The sizes in 64-bit R of a vector header, of a pairlist cell or symbol, and of a pointer.
const headerBytes, cellBytes, pointerBytes = 48, 56, 8

// computeVectorBytes returns the size of a vector with dataBytes of data, rounded up to the size classes of
// R's allocator.
func computeVectorBytes(dataBytes int) int {
	for _, sizeClass := range []int{0, 8, 16, 32, 48, 64, 128} {
		if dataBytes <= sizeClass {
			return headerBytes + sizeClass
		}
	}
	return headerBytes + (dataBytes+7)/8*8
}

func estimateSize(v value.Value) (size int) {
	switch x := v.(type) {
	case *value.Character:
		size = computeVectorBytes(pointerBytes * x.Len())
		for _, text := range value.AsStrings(value.Unique(x)) {
			if text != value.NAString {
				size += computeVectorBytes(len(text) + 1)
			}
		}
	case *value.List:
		size = computeVectorBytes(pointerBytes * x.Len())
		for _, element := range x.V {
			size += estimateSize(element)
		}
	case *value.Call:
		for _, part := range x.AsList().V {
			size += cellBytes + estimateSize(part)
		}
	case *value.Closure:
		size = cellBytes*(1+3*len(x.Params)) + estimateSize(x.Body)
	case value.Vector:
		if x != value.Null {
			size = computeVectorBytes(x.Len() * []int{1, 4, 4, 8, 16}[x.Type()-value.RawType])
		}
	default:
		size = cellBytes
	}
	for name, attr := range value.Attrs(v) {
		if name == "row.names" {
			attr = value.CompactRowNames(attr)
		}
		size += 2*cellBytes + estimateSize(attr)
	}
	return size
}

// A unitStandard is a system of size units. units[i] stands for base^i bytes.
type unitStandard struct {
	base  float64
	units []string
}

var unitStandards = map[string]unitStandard{
	"legacy": {1024, []string{"bytes", "Kb", "Mb", "Gb", "Tb", "Pb"}},
	"IEC":    {1024, []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB"}},
	"SI":     {1000, []string{"B", "kB", "MB", "GB", "TB", "PB"}},
}

// formatSize formats the argument x under the arguments units, standard and digits.
func formatSize(c *eval.Call) string {
	bytes, standardName := c.Float("x"), c.OneOf("standard", "auto", "legacy", "IEC", "SI")
	unit := c.OneOf("units", strings.Fields("auto b Kb Mb Gb Tb Pb B kB KB MB GB TB PB KiB MiB GiB TiB PiB")...)
	switch {
	case standardName != "auto":
	case unit == "kB":
		panic(value.Errorf(`For SI units, specify 'standard = "SI"'`))
	case strings.HasSuffix(unit, "iB"):
		standardName = "IEC"
	default:
		standardName = "legacy"
	}
	standard := unitStandards[standardName]
	power := slices.IndexFunc(standard.units, func(name string) bool { return strings.EqualFold(name, unit) })
	switch {
	case unit == "auto":
		power = 0
		for power < len(standard.units)-1 && bytes >= math.Pow(standard.base, float64(power+1)) {
			power++
		}
	case strings.EqualFold(unit, "b"):
		power = 0
	case power < 0:
		panic(value.Errorf(`Unit "‘%s’" is not part of standard "‘%s’"`, unit, standardName))
	}
	return value.NumberToString(value.Round(bytes/math.Pow(standard.base, float64(power)), c.Int("digits"))) + " " +
		standard.units[power]
}
