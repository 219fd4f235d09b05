package pcalg

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/learn"
	"chordal/stats/linalg"
)

var simulationBuiltins = []eval.Builtin{
	{
		Name: "randomDAG", Params: "n, prob, lB = 0.1, uB = 1, V = as.character(1:n)", Fn: drawDAG,
		Help: "Draws a DAG in which each node points to each later one with probability prob, with weights that are " +
			"uniform between lB and uB.",
		Example: exampleDAG + "g",
	},
	{
		Name: "rmvDAG", Unsupported: "back.compatible", Fn: simulateData,
		Params: `n, dag, errDist = c("normal", "cauchy", "t4", "mix", "mixt3", "mixN100"), mix = 0.1, errMat = NULL, ` +
			"back.compatible = FALSE, use.node.names = !back.compatible",
		Help:    "Simulates cases from the linear equations of a weighted DAG, whose nodes may be in any order.",
		Example: exampleDAG + "rmvDAG(3, g)",
	},
	{
		Name: "trueCov", Params: "dag, back.compatible = FALSE", Unsupported: "back.compatible",
		Fn: func(c *eval.Call) value.Value {
			model, names := readLinearDAG(c, "dag")
			covariance := value.Must(model.ComputeCovariance(slices.Repeat([]float64{1}, len(names))))
			return convert.FromMatrix(covariance, names, names)
		},
		Help:    "Returns the covariance matrix of a weighted DAG with errors of variance 1.",
		Example: exampleDAG + "trueCov(g)",
	},
	{
		Name: "causalEffect", Params: "g, y, x", Fn: func(c *eval.Call) value.Value {
			model, names := readLinearDAG(c, "g")
			effects := value.Must(model.ComputeTotalEffects())
			return value.Num(effects.At(readPosition(c, "x", len(names)), readPosition(c, "y", len(names))))
		},
		Help: "Returns the total effect of x on y in a weighted DAG.", Example: exampleDAG + "causalEffect(g, 5, 1)",
	},
}

func readLinearDAG(c *eval.Call, param string) (model learn.LinearDAG, names []string) {
	g := graphargs.ReadDAG(c, param)
	weights := c.Arg(param)
	if !value.IsMatrix(weights) {
		weights = toWeightMatrix(graphargs.ReadView(c, param).Object())
	}
	return learn.LinearDAG{Graph: g.Graph, Weights: convert.AsSquareMatrix(weights, param)}, g.Names
}

func drawDAG(c *eval.Call) value.Value {
	n, probability, minWeight, maxWeight := c.Count("n"), c.Float("prob"), c.Float("lB"), c.Float("uB")
	convert.CheckNodeCount(n)
	switch {
	case n < 2:
		panic(c.NewArgumentError("n", "at least 2"))
	case !(probability >= 0 && probability <= 1):
		panic(c.NewArgumentError("prob", "a probability"))
	case !(minWeight <= maxWeight) || math.IsInf(maxWeight-minWeight, 0):
		panic(value.Errorf("'lB' and 'uB' must be finite, with lB <= uB"))
	case c.Vector("V").Len() != n:
		panic(c.NewArgumentError("V", "a vector with a name for each node"))
	}
	graphargs.CheckEdgeCount(probability * float64(n) * float64(n-1) / 2)
	g := convert.NewIGraph(value.Labels(c.Vector("V")), true)
	graphargs.CheckDistinct(g.Names())
	arcs, weights := learn.DrawWeightedArcs(args.Generator(c.Interp), n, probability, minWeight, maxWeight)
	for _, arc := range arcs {
		g.From, g.To = append(g.From, arc.From), append(g.To, arc.To)
	}
	g.EdgeAttrs.Set("weight", value.Of(weights))
	return graphargs.ConvertObject(g, graphargs.GraphNELForm)
}

// drawErrors draws count error terms from the distribution in the arguments errDist and mix.
func drawErrors(c *eval.Call, count int) value.Value {
	distribution := c.Choice("errDist")
	switch distribution {
	case "normal":
		return c.Invoke("rnorm", value.Int(count))
	case "cauchy":
		return c.Invoke("rcauchy", value.Int(count))
	case "t4":
		return c.Invoke("rt", value.Int(count), value.Num(4))
	}
	if !(c.Float("mix") >= 0 && c.Float("mix") <= 1) {
		panic(c.NewArgumentError("mix", "a fraction between 0 and 1"))
	}
	outlierCount := int(math.RoundToEven(c.Float("mix") * float64(count)))
	var outliers value.Value
	switch distribution {
	case "mix":
		outliers = c.Invoke("rcauchy", value.Int(outlierCount))
	case "mixt3":
		outliers = c.Invoke("rt", value.Int(outlierCount), value.Num(3))
	default:
		outliers = c.Invoke("rnorm", value.Int(outlierCount), value.Num(0), value.Num(10))
	}
	errorTerms := value.Concat(c.Invoke("rnorm", value.Int(count-outlierCount)), outliers)
	return errorTerms.Take(args.Generator(c.Interp).Sample(count, count, false))
}

func simulateData(c *eval.Call) value.Value {
	model, names := readLinearDAG(c, "dag")
	errorTerms := linalg.Matrix{Rows: c.Count("n"), Cols: len(names)}
	if c.HasNonNull("errMat") {
		errorTerms = convert.AsMatrix(c.Arg("errMat"), "errMat")
	} else {
		errorTerms.Data = value.AsDoubles(
			drawErrors(c, value.CheckLength(float64(errorTerms.Rows)*float64(len(names)))))
	}
	if errorTerms.Rows != c.Count("n") || errorTerms.Cols != len(names) {
		panic(value.Errorf("'errMat' must have %d rows and %d columns", c.Count("n"), len(names)))
	}
	return convert.FromMatrix(value.Must(model.Propagate(errorTerms)), nil,
		graphargs.Choose(c.Bool("use.node.names"), names, nil))
}
