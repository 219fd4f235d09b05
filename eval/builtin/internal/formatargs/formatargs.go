// Package formatargs reads the arguments that control how numbers are formatted.
package formatargs

import (
	"strconv"

	"chordal/eval"
	"chordal/eval/format"
	"chordal/eval/value"
)

// R's bounds on some arguments.
const (
	MaxDecimals  = 20 // nsmall
	MaxGap       = 1024
	MinPageWidth = 10
	MaxPageWidth = 10000
)

// ReadBoundedArg returns the integer argument called name, which must be from minValue to maxValue.
func ReadBoundedArg(c *eval.Call, name string, minValue, maxValue int) int {
	n := c.Int(name)
	if n < minValue || n > maxValue {
		panic(c.NewArgumentError(name, "from "+strconv.Itoa(minValue)+" to "+strconv.Itoa(maxValue)))
	}
	return n
}

// ReadDigitsArg returns the argument digits, or defaultValue if it is missing, NULL or NA.
func ReadDigitsArg(c *eval.Call, defaultValue int) int {
	if !c.HasNonNull("digits") || c.Vector("digits").Len() == 1 && c.Vector("digits").IsNA(0) {
		return defaultValue
	}
	return ReadBoundedArg(c, "digits", 0, value.MaxDigits)
}

// IsNAArg reports whether the argument called name is the logical NA.
func IsNAArg(c *eval.Call, name string) bool {
	return value.Identical(c.Arg(name), value.Scalar(value.NABool))
}

// JoinLines concatenates lines, each followed by terminator.
func JoinLines(lines []string, terminator string) []byte {
	size := 0
	for _, line := range lines {
		size += len(line) + len(terminator)
	}
	text := make([]byte, 0, size)
	for _, line := range lines {
		text = append(append(text, value.FormatNAString(line)...), terminator...)
	}
	return text
}

// ReadEpsArg returns the argument called name, or the machine epsilon if it is missing.
func ReadEpsArg(c *eval.Call, name string) float64 {
	if c.Has(name) {
		return c.Float(name)
	}
	return format.Epsilon
}

// CollectSuppliedArgs returns the arguments among names that the caller supplied, for forwarding.
func CollectSuppliedArgs(c *eval.Call, names ...string) (args []value.Arg) {
	for _, name := range names {
		if c.Has(name) {
			args = append(args, value.Named(name, c.Arg(name)))
		}
	}
	return args
}
