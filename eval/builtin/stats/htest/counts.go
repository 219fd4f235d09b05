package htest

import (
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/exact"
	"chordal/stats/linalg"
)

func readCounts(c *eval.Call, name string) []float64 {
	cells := convert.AsMatrix(c.Arg(name), name).Data
	if slices.ContainsFunc(cells, func(count float64) bool { return !(count >= 0) || math.IsInf(count, 0) }) {
		panic(value.Errorf("all entries of '%s' must be nonnegative and finite", name))
	}
	return cells
}

func readIntegerCounts(c *eval.Call, name string) []float64 {
	return requireIntegerCounts(readCounts(c, name), name)
}

func requireIntegerCounts(cells []float64, name string) []float64 {
	if exact.Sum(cells) > math.MaxInt32 {
		panic(value.Errorf("the counts in '%s' must sum to less than 2^31", name))
	}
	return value.Map(cells, func(count float64) float64 {
		if math.Abs(count-math.Round(count)) > 1e-7 {
			panic(value.Errorf("'%s' must contain integer counts, not %s", name, value.NumberToString(count)))
		}
		return math.Round(count)
	})
}

// The policies for factor levels without cases. Each is the name of the function that constructs the factors.
const dropUnused, keepUnused = "factor", "as.factor"

// crossTabulate returns the contingency table of the arguments in names, omitting the cases that have an NA.
func crossTabulate(c *eval.Call, unusedLevels string, names ...string) (table value.Value, dataName string) {
	completeCases := value.Range(c.Vector("x").Len())
	for _, name := range names {
		if c.Vector(name).Len() != c.Vector("x").Len() {
			panic(value.Errorf("'x' and '%s' must have the same length", name))
		}
		completeCases = slices.DeleteFunc(completeCases, c.Vector(name).IsNA)
	}
	table = c.InvokeWith("table", value.Map(names, func(name string) value.Arg {
		return value.Arg{Value: c.Invoke(unusedLevels, value.Select(c.Vector(name), completeCases))}
	})...)
	const maxTitleLength = 30
	argumentTexts := value.Map(names, c.DeparseArg)
	titles := value.Map(argumentTexts, func(text string) string {
		if len(text) > maxTitleLength {
			return ""
		}
		return text
	})
	labels := value.Map(value.Range(len(names)), func(k int) []string { return value.DimLabels(table, k) })
	return value.WithDimNames(table, titles, labels...), strings.Join(argumentTexts, " and ")
}

// readTwoWayTable reads a matrix, a data frame of counts, or two factors.
func readTwoWayTable(c *eval.Call, unusedLevels string) (observed value.Value, table linalg.Matrix, dataName string) {
	observed, dataName = c.Arg("x"), c.DeparseArg("x")
	switch {
	case value.IsFrame(observed) || value.IsMatrix(observed):
		readCounts(c, "x")
		observed = c.Invoke("as.matrix", observed)
	case !c.HasNonNull("y"):
		panic(value.Errorf("if 'x' is not a matrix, 'y' must be given"))
	default:
		observed, dataName = crossTabulate(c, unusedLevels, "x", "y")
		if slices.Min(value.Dim(observed)) < 2 {
			panic(value.Errorf("'x' and 'y' must have at least 2 levels"))
		}
	}
	table = convert.AsMatrix(observed, "x")
	if min(table.Rows, table.Cols) < 2 {
		panic(value.Errorf("the table must have at least 2 rows and 2 columns"))
	}
	return observed, table, dataName
}

func readStrata(c *eval.Call) (strata []linalg.Matrix, dataName string) {
	table, dataName := c.Arg("x"), c.DeparseArg("x")
	if value.Dim(table) == nil && c.HasNonNull("y") && c.HasNonNull("z") {
		table, dataName = crossTabulate(c, dropUnused, "x", "y", "z")
	} else if len(value.Dim(table)) == 3 {
		readCounts(c, "x")
	}
	dim := value.Dim(table)
	if len(dim) != 3 || slices.Min(dim) < 2 {
		panic(value.Errorf("'x' must be a 3-dimensional array with each dimension >= 2, or a factor with 'y' and 'z'"))
	}
	for cells := range slices.Chunk(value.AsDoubles(table), dim[0]*dim[1]) {
		if exact.Sum(cells) < 2 {
			panic(value.Errorf("sample size in each stratum must be > 1"))
		}
		strata = append(strata, linalg.Matrix{Rows: dim[0], Cols: dim[1], Data: cells})
	}
	return strata, dataName
}
