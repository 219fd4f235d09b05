package pcalg

import (
	"errors"
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/learn"
	"chordal/stats/table"
)

const exampleBinary = "set.seed(1); dm <- matrix(rbinom(300, 1, 0.5), 100)\n"

var testBuiltins = []eval.Builtin{
	{
		Name: "gaussCItest", Params: "x, y, S, suffStat", Fn: runNativeTest,
		Help: "Tests for zero partial correlation by Fisher's z, and returns the p-value. suffStat is a list with " +
			"the correlation matrix C and the number of cases n.",
		Example: exampleData + "gaussCItest(1, 2, 3, s)",
	},
	{
		Name: "disCItest", Params: "x, y, S, suffStat", Fn: runNativeTest,
		Help: "Returns the p-value of the G² test. suffStat is a list with the data dm, coded from 0, the numbers of " +
			"levels nlev, and adaptDF.",
		Example: exampleBinary + "disCItest(1, 2, 3, list(dm = dm, nlev = c(2, 2, 2), adaptDF = FALSE))",
	},
	{
		Name: "binCItest", Params: "x, y, S, suffStat", Fn: runNativeTest,
		Help:    "Is disCItest for data of 0 and 1, without nlev.",
		Example: exampleBinary + "binCItest(1, 2, 3, list(dm = dm, adaptDF = FALSE))",
	},
	{
		Name: "dsepTest", Params: "x, y, S = NULL, suffStat", Fn: runNativeTest,
		Help:    "Returns 1 if S d-separates x and y in the DAG suffStat$g, and otherwise 0.",
		Example: exampleDAG + "dsepTest(1, 2, 3, list(g = g))",
	},
	{
		Name: "gSquareDis", Params: "x, y, S, dm, nlev, adaptDF = FALSE, n.min, verbose = FALSE", Inert: "verbose",
		Fn: func(c *eval.Call) value.Value {
			if c.Has("nlev") {
				return runGSquareTest(c, c.Arg("nlev"))
			}
			return runGSquareTest(c, value.Null)
		},
		Help: "Is disCItest with separate arguments. A test needs n.min cases: by default, 10 per degree of " +
			"freedom.",
		Example: exampleBinary + "gSquareDis(1, 2, 3, dm)",
	},
	{
		Name: "gSquareBin", Params: "x, y, S, dm, adaptDF = FALSE, n.min, verbose = FALSE", Inert: "verbose",
		Fn:   func(c *eval.Call) value.Value { return runGSquareTest(c, value.Int(2)) },
		Help: "Is gSquareDis for data of 0 and 1.", Example: exampleBinary + "gSquareBin(1, 2, 3, dm)",
	},
	{
		Name: "zStat", Params: "x, y, S, C, n", Fn: func(c *eval.Call) value.Value { return value.Num(computeZ(c)) },
		Help:    "Returns Fisher's z statistic for the partial correlation of x and y given S.",
		Example: exampleData + "zStat(1, 2, 3, s$C, 500)",
	},
	{
		Name: "condIndFisherZ", Params: "x, y, S, C, n, cutoff, verbose = FALSE", Inert: "verbose",
		Fn:      func(c *eval.Call) value.Value { return value.Lgl(math.Abs(computeZ(c)) <= c.NonNegative("cutoff")) },
		Help:    "Reports whether the absolute value of zStat is at most cutoff.",
		Example: exampleData + "condIndFisherZ(1, 2, 3, s$C, 500, qnorm(0.975))",
	},
	{
		Name: "pcorOrder", Params: "i, j, k, C, cut.at = 0.9999999", Fn: func(c *eval.Call) value.Value {
			data := learn.NewGaussianFromScatter(convert.AsSquareMatrix(c.Arg("C"), "C"), 0)
			r, err := data.ComputePartialCorrelation(readPosition(c, "i", data.Len()), readPosition(c, "j", data.Len()),
				readPositions(c, "k", data.Len()), c.NonNegative("cut.at"))
			checkTest(c, err)
			return value.Num(r)
		},
		Help:    "Returns the partial correlation of i and j given k, limited to cut.at in absolute value.",
		Example: exampleData + "pcorOrder(1, 2, 3:4, s$C)",
	},
	{
		Name: "dsep", Explain: explainDSeparation, Params: "a, b, S = NULL, g, john.pairs = NULL", Inert: "john.pairs",
		Generic: eval.S3,
		Fn: func(c *eval.Call) value.Value {
			g := graphargs.ReadDAG(c, "g")
			return value.Lgl(g.MSeparates(graphargs.ReadNodeSet(c, "a", g), graphargs.ReadNodeSet(c, "b", g),
				graphargs.ReadNodeSet(c, "S", g)))
		},
		Help:    "Tests whether the nodes named in S d-separate a and b.",
		Example: exampleDAG + `pcalg::dsep("1", "2", "3", g)`,
	},
}

// getStatistic returns the element called name of the list suffStat.
func getStatistic(suffStat value.Value, name string) value.Value {
	if _, isList := suffStat.(*value.List); !isList || value.Dollar(suffStat, name) == value.Null {
		panic(value.Errorf("'suffStat' must be a list with an element '%s' for this test", name))
	}
	return value.Dollar(suffStat, name)
}

// newNativeTest returns the built-in test called name on suffStat, and its number of variables. The test is nil if
// there is none of that name.
func newNativeTest(c *eval.Call, name string, suffStat value.Value) (test learn.PValueFunc, variableCount int) {
	switch name {
	case "gaussCItest":
		correlations, n := getStatistic(suffStat, "C"), getStatistic(suffStat, "n")
		if !value.IsNumeric(n) || n.Len() != 1 || !(value.AsDoubles(n)[0] > 0) {
			panic(value.Errorf("'suffStat$n' must be a positive number of cases, not %s", eval.Describe(n)))
		}
		data := learn.NewGaussianFromScatter(convert.AsSquareMatrix(correlations, "suffStat$C"), value.AsDoubles(n)[0])
		return data.ComputeFisherZPValue, data.Len()
	case "disCItest", "binCItest":
		dm, levelCounts := getStatistic(suffStat, "dm"), value.Value(value.Int(2))
		if name == "disCItest" {
			levelCounts = value.Dollar(suffStat, "nlev")
		}
		gSquare := learn.GSquareTest{
			Discrete: readCodedData(c, dm, levelCounts), MinCaseCount: math.NaN(),
			AdaptsDF: slices.Contains(value.AsBools(value.Dollar(suffStat, "adaptDF")), value.True),
		}
		return gSquare.ComputePValue, gSquare.Len()
	case "dsepTest":
		g := args.ReadGraph(c, getStatistic(suffStat, "g"))
		g.CheckDAG("suffStat$g")
		return learn.NewSeparationOracle(g.Graph), g.Len()
	}
	return nil, 0
}

// A codedDataCache holds the latest result of readCodedData, because a user's test passes the same data many times.
type codedDataCache struct {
	source, levelCounts value.Value
	data                learn.Discrete
}

// readCodedData reads the matrix or data frame dm, whose levels are coded from 0. levelCounts has one count for all the
// columns, or one for each; if it is NULL, they are derived from the maximum codes.
func readCodedData(c *eval.Call, dm, levelCounts value.Value) learn.Discrete {
	const maxLevelCount = 1 << 20
	cache := c.State[codedDataCache]()
	if cache.source == dm && value.Identical(cache.levelCounts, levelCounts) {
		return cache.data
	}
	m, counts := convert.AsMatrix(dm, "dm"), value.AsInts(levelCounts)
	if len(counts) > 1 && len(counts) != m.Cols {
		panic(value.Errorf("'nlev' has %d elements, but 'dm' has %d columns", len(counts), m.Cols))
	}
	cases := &table.Cases{Rows: m.Rows}
	for j := range m.Cols {
		limit := maxLevelCount
		if len(counts) > 0 {
			limit = min(counts[j%len(counts)], limit)
		}
		levelCount := 1
		cases.Columns = append(cases.Columns, value.Map(m.Col(j), func(code float64) int32 {
			if !(code >= 0 && code < float64(limit)) || code != math.Floor(code) {
				panic(value.Errorf("column %d of 'dm' must have codes from 0 to its number of levels minus 1, not %s",
					j+1, value.NumberToString(code)))
			}
			levelCount = max(levelCount, int(code)+1)
			return int32(code) + 1
		}))
		cases.Dims = append(cases.Dims, graphargs.Choose(len(counts) > 0, max(limit, 1), levelCount))
	}
	*cache = codedDataCache{dm, levelCounts, learn.Discrete{Counts: table.FromCases(cases)}}
	return cache.data
}

// checkTest raises err, or only warns if it reports a degenerate test.
func checkTest(c *eval.Call, err error) {
	if !errors.Is(err, learn.ErrDegenerate) {
		value.Check(err)
		return
	}
	c.Warnf("%v; the result is no evidence of independence", err)
}

// applyTest runs test on the arguments x, y and S.
func applyTest(c *eval.Call, test learn.PValueFunc, variableCount int) float64 {
	x, y := readPosition(c, "x", variableCount), readPosition(c, "y", variableCount)
	conditioningSet := readPositions(c, "S", variableCount)
	if name, ok := convert.FindDuplicate(value.AsStrings(value.ToOneBased(append(conditioningSet, x, y)))); ok {
		panic(value.Errorf("variable %s occurs twice among 'x', 'y' and 'S'", name))
	}
	result, err := test(x, y, conditioningSet)
	checkTest(c, err)
	return result
}

func runNativeTest(c *eval.Call) value.Value {
	test, variableCount := newNativeTest(c, c.Name(), c.Arg("suffStat"))
	return value.Num(applyTest(c, test, variableCount))
}

func runGSquareTest(c *eval.Call, levelCounts value.Value) value.Value {
	test := learn.GSquareTest{
		Discrete: readCodedData(c, c.Arg("dm"), levelCounts), AdaptsDF: c.Bool("adaptDF"), MinCaseCount: math.NaN(),
	}
	if c.Has("n.min") {
		test.MinCaseCount = c.Float("n.min")
	}
	return value.Num(applyTest(c, test.ComputePValue, test.Len()))
}

func computeZ(c *eval.Call) float64 {
	data := learn.NewGaussianFromScatter(convert.AsSquareMatrix(c.Arg("C"), "C"), c.NonNegative("n"))
	return applyTest(c, data.ComputeFisherZ, data.Len())
}

// readTest reads the arguments indepTest and suffStat, for nodeCount variables. isNative is false for a test that runs
// in the interpreter.
func readTest(c *eval.Call, nodeCount int) (test learn.PValueFunc, isNative bool) {
	fn, suffStat := c.Func("indepTest"), value.Value(value.Null)
	if c.Has("suffStat") {
		suffStat = c.Arg("suffStat")
	}
	if primitive, ok := fn.(*eval.Primitive); ok && primitive.PackageName() == "pcalg" {
		test, variableCount := newNativeTest(c, primitive.Name(), suffStat)
		if test != nil {
			if variableCount < nodeCount {
				panic(value.Errorf("'suffStat' has %d variables, but the graph has %d nodes", variableCount, nodeCount))
			}
			return test, true
		}
	}
	return func(u, v int, conditioningSet []int) (float64, error) {
		p := c.Apply(fn, value.PositionalArgs(
			value.Int(u+1), value.Int(v+1), value.ToOneBased(conditioningSet), suffStat)...)
		if p.Len() != 1 || !value.IsNumeric(p) && p.Type() != value.LogicalType {
			panic(value.Errorf("'indepTest' must return one p-value, not %s", eval.Describe(p)))
		}
		return value.AsDoubles(p)[0], nil
	}, false
}
