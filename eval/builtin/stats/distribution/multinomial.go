package distribution

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/vectorargs"
	"chordal/eval/value"
	"chordal/stats/dist"
	"chordal/stats/rng"
)

var multinomialBuiltins = []eval.Builtin{
	{
		Name: "rmultinom", Params: "n, size, prob", Fn: drawMultinomial,
		Help: "Draws n multinomial samples of the given size, one in each column. The probabilities are scaled to " +
			"sum to 1.",
		Example: `rmultinom(2, 100, c(a = 1, b = 2, c = 1))`,
	},
	{
		Name: "dmultinom", Params: "x, size = NULL, prob, log = FALSE", Fn: computeMultinomialDensity,
		Help:    "Gives the multinomial probability of the counts x.",
		Example: `dmultinom(c(2, 0, 3), prob = c(0.5, 0.2, 0.3))`,
	},
	{
		Name: "r2dtable", Params: "n, r, c", Fn: drawTables,
		Help:    "Draws a list of n two-way tables with row sums r and column sums c, under independence.",
		Example: `r2dtable(1, c(3, 2), c(3, 2))`,
	},
}

func drawMultinomial(c *eval.Call) value.Value {
	n, size, probs := c.Count("n"), c.Int("size"), value.Must(rng.NormalizeWeights(vectorargs.ReadProbabilities(c)))
	if size < 0 || size > math.MaxInt32 {
		panic(c.NewArgumentError("size", "from 0 to 2147483647"))
	}
	g, counts := args.Generator(c.Interp), value.Make[int32](value.CheckLength(float64(n)*float64(len(probs))))
	for column := range slices.Chunk(counts.V, len(probs)) {
		c.CheckInterrupt()
		g.Multinomial(column, size, probs)
	}
	counts = value.WithDim(counts, len(probs), n)
	names := value.Names(c.Arg("prob"))
	if names != nil {
		return value.WithDimNames(counts, nil, names, nil)
	}
	return counts
}

func computeMultinomialDensity(c *eval.Call) value.Value {
	counts := value.Map(c.Floats("x"), math.Round)
	probs := value.Must(rng.NormalizeWeights(vectorargs.ReadProbabilities(c)))
	if len(counts) != len(probs) {
		panic(value.Errorf("x[] and prob[] must be equal length vectors."))
	}
	var total float64
	for _, count := range counts {
		total += count
		if !(count >= 0) {
			panic(value.Errorf("'x' must be non-negative"))
		}
	}
	if c.HasNonNull("size") && c.Float("size") != total {
		panic(value.Errorf("size != sum(x), i.e. one is wrong"))
	}
	density := dist.MultinomialLogDensity(counts, probs)
	if !c.Bool("log") {
		density = math.Exp(density)
	}
	return value.Num(density)
}

func drawTables(c *eval.Call) value.Value {
	readMargin := func(name string) (sums []int, total int) {
		sums = c.Ints(name)
		if len(sums) < 2 || slices.Min(sums) < 0 {
			panic(c.NewArgumentError(name, "two or more counts"))
		}
		for _, sum := range sums {
			total += sum
		}
		return sums, total
	}
	rowSums, total := readMargin("r")
	columnSums, columnTotal := readMargin("c")
	if total != columnTotal {
		panic(value.Errorf("arguments 'r' and 'c' must have the same sums"))
	}
	n, cellCount := c.Count("n"), value.CheckLength(float64(len(rowSums))*float64(len(columnSums)))
	value.CheckLength(float64(n) * float64(cellCount))
	sampler, tables := rng.NewTableSampler(rowSums, columnSums), value.Make[value.Value](n)
	for i := range tables.V {
		c.CheckInterrupt()
		value.Checkpoint(i)
		tables.V[i] = vectorargs.DrawInterruptible(c, cellCount*eval.FormatStepsPerElement,
			func(g *rng.Generator) value.Value {
				table := value.Make[int32](cellCount)
				sampler.Draw(g, table.V)
				return value.WithDim(table, len(rowSums), len(columnSums))
			})
	}
	return tables
}
