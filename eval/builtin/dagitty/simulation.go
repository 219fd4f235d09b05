package dagitty

import (
	"math"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/linalg"
	"chordal/stats/sem"
	"chordal/stats/special"
)

const coefficientParams = "x, b.default = NULL, b.lower = -0.6, b.upper = 0.6, "

var simulationBuiltins = []eval.Builtin{
	{
		Name: "impliedCovarianceMatrix", Params: coefficientParams + "eps = 1, standardized = TRUE",
		Fn: func(c *eval.Call) value.Value {
			cov, observed, names := computeImpliedCovariance(c)
			return convert.FromMatrix(cov.Select(observed, observed), names, names)
		},
		Help: "Returns the covariance matrix of the observed nodes in a linear model of a DAG.\n\n" +
			"An edge without the attribute beta has the coefficient b.default, or else a uniform one between b.lower " +
			"and b.upper. The residuals have variance eps, unless standardized makes every variance 1.",
		Example: `impliedCovarianceMatrix("dag { x -> m [beta=0.5] m -> y [beta=0.4] }")`,
	},
	{
		Name: "simulateSEM", Fn: simulateLinear,
		Params: coefficientParams + "eps = 1, N = 500, standardized = TRUE, empirical = FALSE, verbose = FALSE",
		Help: "Draws N normal cases with the covariance matrix of impliedCovarianceMatrix, or exactly it if " +
			"empirical.",
		Example: "set.seed(1)\ncor(simulateSEM(\"dag { x -> m -> y }\", b.default = 0.5))",
	},
	{
		Name: "simulateLogistic", Params: coefficientParams + "eps = 0, N = 500, verbose = FALSE", Inert: "verbose",
		Fn: simulateLogistic,
		Help: "Draws N cases of factors with the levels -1 and 1, whose log odds are eps plus a linear function of " +
			"their parents.",
		Example: "set.seed(1)\ntable(simulateLogistic(\"dag { x -> y }\", b.default = 1))",
	},
}

// readStructuralModel returns the model of the argument x, with its observed nodes and their names.
func readStructuralModel(c *eval.Call) (model sem.Model, observed []int, names []string) {
	g := causalgraph.Read(c, "x", "dag")
	g.CheckAcyclic()
	value.CheckLength(math.Pow(float64(len(g.Nodes)+g.Model().CountEdges(graphs.Bidirected)), 2))
	lower, upper := readFinite(c, "b.lower"), readFinite(c, "b.upper")
	if c.HasNonNull("b.default") {
		lower = readFinite(c, "b.default")
		upper = lower
	}
	if lower > upper {
		panic(c.NewArgumentError("b.lower", "at most 'b.upper'"))
	}
	edges := value.Map(g.Edges, func(e causalgraph.Edge) sem.Edge {
		if e.Operator != causalgraph.Directed && e.Operator != causalgraph.Bidirected {
			panic(value.Errorf("'x' must have only directed and bidirected edges, not %s", e.Operator))
		}
		edge := sem.Edge{Edge: graphs.Edge{From: e.From, To: e.To, Kind: e.Operator.Kind()}, Coefficient: lower}
		if text, ok := e.LookupAttribute("beta"); ok {
			if edge.Coefficient, ok = value.ParseNumber(text); !ok || !special.IsFinite(edge.Coefficient) {
				panic(value.Errorf("beta of the edge %s %s %s must be a number, not %q", g.Nodes[e.From].Name,
					e.Operator, g.Nodes[e.To].Name, text))
			}
		} else if lower < upper {
			edge.Coefficient += (upper - lower) * args.Generator(c.Interp).Uniform()
		}
		return edge
	})
	observed = g.Model().Nodes().Difference(g.Model().Latent).Members()
	if len(observed) == 0 {
		panic(value.Errorf("'x' has no observed node"))
	}
	return sem.NewModel(len(g.Nodes), edges), observed, indices.Pick(g.Names(), observed)
}

func readFinite(c *eval.Call, name string) float64 {
	if !special.IsFinite(c.Float(name)) {
		panic(c.NewArgumentError(name, "a finite number"))
	}
	return c.Float(name)
}

// computeImpliedCovariance returns the covariance matrix of all variables, including the latent ones.
func computeImpliedCovariance(c *eval.Call) (cov linalg.Matrix, observed []int, names []string) {
	model, observed, names := readStructuralModel(c)
	readFinite(c, "eps")
	cov = model.ComputeCovariance(c.NonNegative("eps"), c.Bool("standardized"))
	if !sem.IsSemidefinite(cov.Select(observed, observed)) {
		value.Check(sem.ErrNegativeVariance)
	}
	return cov, observed, names
}

func simulateLinear(c *eval.Call) value.Value {
	rowCount := c.PositiveCount("N")
	cov, observed, names := computeImpliedCovariance(c)
	if c.Bool("verbose") {
		c.Print(convert.FromMatrix(cov.Select(observed, observed), names, names))
	}
	if !sem.IsSemidefinite(cov) { // the common causes that stand for bidirected edges need not exist
		cov, observed = cov.Select(observed, observed), indices.Range(len(observed))
	}
	cells := value.AsDoubles(c.InvokeOn("MASS::mvrnorm", value.Int(rowCount),
		value.Named("mu", value.Make[float64](cov.Rows)), value.Named("Sigma", convert.FromMatrix(cov, nil, nil)),
		value.Named("empirical", value.Lgl(c.Bool("empirical")))))
	columns := make([]value.Arg, len(observed))
	for i, v := range observed {
		columns[i] = value.Named(names[i], value.Of(cells[v*rowCount:(v+1)*rowCount:(v+1)*rowCount]))
	}
	return value.NewFrame(columns...)
}

func simulateLogistic(c *eval.Call) value.Value {
	model, observed, names := readStructuralModel(c)
	rowCount := c.PositiveCount("N")
	value.CheckLength(float64(rowCount) * float64(len(observed)))
	cases := value.Must(model.DrawLogistic(c.Context(), args.Generator(c.Interp), rowCount, readFinite(c, "eps")))
	columns := make([]value.Arg, len(observed))
	for i, v := range observed {
		codes := value.Map(cases.Col(v), func(sign float64) int32 { return int32(sign+3) / 2 })
		columns[i] = value.Named(names[i], value.NewFactor(codes, []string{"-1", "1"}))
	}
	return value.NewFrame(columns...)
}
