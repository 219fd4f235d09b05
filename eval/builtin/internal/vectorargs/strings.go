package vectorargs

import (
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

// JoinColumns concatenates the recycled columns elementwise with separator. An empty column is treated as "",
// unless propagateEmpty is true, in which case the result is empty. The results share one allocation.
func JoinColumns(c *eval.Call, columns [][]string, separator string, propagateEmpty bool) []string {
	n, size := 0, 0.0
	for _, column := range columns {
		if len(column) == 0 && propagateEmpty {
			return []string{}
		}
		n = max(n, len(column))
	}
	for _, column := range columns {
		byteCount := 0
		for _, s := range column {
			byteCount += len(s)
		}
		size += float64(n) * (float64(byteCount)/float64(max(1, len(column))) + float64(len(separator)))
	}
	var buffer strings.Builder
	buffer.Grow(value.CheckLength(size))
	results, nextIndexes := make([]string, n), make([]int, len(columns))
	for i := range results {
		c.CheckInterrupt()
		start := buffer.Len()
		for j, column := range columns {
			if j > 0 {
				buffer.WriteString(separator)
			}
			if len(column) > 0 {
				buffer.WriteString(value.FormatNAString(column[nextIndexes[j]]))
			}
			nextIndexes[j]++
			if nextIndexes[j] >= len(column) {
				nextIndexes[j] = 0
			}
		}
		results[i] = buffer.String()[start:]
	}
	return results
}

// AsStrings returns R's as.character(v), with method dispatch.
func AsStrings(c *eval.Call, v value.Value) []string {
	if value.IsObject(v) && !value.IsFactor(v) {
		v = c.Invoke("as.character", v)
	}
	return c.Labels(v)
}

func ReadAsStrings(c *eval.Call, name string) []string {
	v := c.Arg(name)
	if value.IsFunction(v) || v.Type() == value.EnvironmentType {
		panic(c.NewArgumentError(name, "text"))
	}
	return AsStrings(c, v)
}

// ReadCharacterVector returns the named argument, which must be a character vector.
func ReadCharacterVector(c *eval.Call, name string) []string {
	if texts, ok := c.Arg(name).(*value.Character); ok {
		return texts.V
	}
	panic(c.NewArgumentError(name, "a character vector"))
}

// ComputeRecycledLength returns the length of an elementwise result for vectors of lengths a and b.
func ComputeRecycledLength(a, b int) int {
	if a == 0 || b == 0 {
		return 0
	}
	return max(a, b)
}
