package chordal

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/imodel"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
	"chordal/stats/marginal"
	"chordal/stats/table"
)

const regressionExample = "g <- makeMG(dg = DAG(algebra ~ vectors, analysis ~ statistics), " +
	"bg = UG(~ algebra*analysis), ug = UG(~ vectors*statistics))\nfit <- fitRegressionGraph(g, marks)\n"

var regressionFitBuiltins = []eval.Builtin{{
	Name: "fitRegressionGraph", Params: "graph, data, n = NULL", Fn: fitRegressionGraph,
	Help: "Fits a regression graph to Gaussian data or to a table, by maximum likelihood.\n\n" +
		"The graph is a chain of blocks: context variables joined by undirected edges, then joint responses " +
		"joined by " +
		"bidirected edges, with directed edges from earlier blocks to later ones. Undirected graphs, bidirected " +
		"graphs and DAGs are special cases. data is a data frame, a table, or a covariance matrix of n cases.\n\n" +
		`For Gaussian data, the coefficient "y ~ x" is a regression coefficient, "y ~~ z" a residual covariance and ` +
		`"a -- b" a concentration. For a table, "Y[2]:Z[2] ~ X[2]" is the effect of level 2 of X on the log odds ` +
		`ratio in the margin of Y and Z, and a name without ~ is a log-linear parameter of the context. First levels ` +
		"are the baselines. A coefficient that empty cells make infinite or unidentified is NA.",
	Example: regressionExample + "fit\nfitRegressionGraph(makeMG(bg = UG(~ Hair*Eye + Hair*Sex)), HairEyeColor)",
}}

// formatEdges returns the first few of edges, separated by commas.
func formatEdges(g *convert.Graph, edges []graphs.Edge) string {
	const maxDisplayedEdges = 8
	symbols := map[graphs.Kind]string{graphs.Undirected: " - ", graphs.Directed: " -> ", graphs.Bidirected: " <-> "}
	texts := value.Map(edges[:min(len(edges), maxDisplayedEdges)], func(e graphs.Edge) string {
		return g.Names[e.From] + symbols[e.Kind] + g.Names[e.To]
	})
	if len(edges) > maxDisplayedEdges {
		texts = append(texts, "...")
	}
	return strings.Join(texts, ", ")
}

func describeCycle(g *convert.Graph, cycleEdges []graphs.Edge) string {
	return "no order of its blocks makes these edges point to a later block: " + formatEdges(g, cycleEdges)
}

// readRegressionChain returns the blocks of g. It raises an error that names the offending edges unless g is a
// regression graph.
func readRegressionChain(g *convert.Graph) graphs.Chain {
	edges := g.FindUndirectedEdgesAtArrowheads()
	if len(edges) > 0 {
		panic(value.Errorf("this is not a regression graph: these undirected edges meet an arrowhead: %s",
			formatEdges(g, edges)).Detailf("Joint responses are joined by bidirected edges, as in makeMG(bg = )."))
	}
	chain, cycleEdges := g.FindChain()
	if cycleEdges != nil {
		panic(value.Errorf("this is not a regression graph: %s", describeCycle(g, cycleEdges)))
	}
	return chain
}

// A regressionFit holds the results that the two kinds of data share.
type regressionFit struct {
	family           string
	n, logLik        float64
	observed, fitted value.Value
	blocks           []blockFit
	isConverged      bool
}

// A blockFit holds a block's coefficients, and its test against the saturated model given the earlier blocks.
type blockFit struct {
	names        []string
	estimates    []float64
	covariance   linalg.Matrix
	deviance, df float64
}

func fitRegressionGraph(c *eval.Call) value.Value {
	g, data := args.ReadGraph(c, c.Arg("graph")), c.Arg("data")
	if len(g.Names) == 0 {
		panic(value.Errorf("'graph' has no nodes"))
	}
	chain := readRegressionChain(g)
	var fit regressionFit
	if measurements, ok := readGaussianData(c, g); ok {
		fit = fitGaussianBlocks(c, g, chain, measurements)
	} else {
		fit = fitDiscreteBlocks(c, g, chain, convert.AsCountData(data, g.Names, "data"))
	}
	if !fit.isConverged {
		c.Warnf("the fit did not converge")
	}
	var names []string
	var estimates []float64
	var deviance, df float64
	for _, block := range fit.blocks {
		names, estimates = append(names, block.names...), append(estimates, block.estimates...)
		deviance, df = deviance+block.deviance, df+block.df
	}
	if slices.ContainsFunc(estimates, math.IsNaN) {
		c.Warnf("empty cells make some coefficients infinite or unidentified; they are NA")
	}
	covariance := linalg.BlockDiagonal(value.Map(fit.blocks, func(b blockFit) linalg.Matrix { return b.covariance }))
	covariance.Data = value.Map(covariance.Data, convert.NaNToNA)
	return value.WithClass(value.NewList(
		value.Named("graph", g.ToCodedAdjacencyMatrix()), value.Named("blocks", g.SetsToValue(chain.Blocks)),
		value.Named("family", value.Str(fit.family)), value.Named("n", value.Num(fit.n)),
		value.Named("coefficients", convert.NamedNumbers(names, value.Map(estimates, convert.NaNToNA)...)),
		value.Named("vcov", convert.FromMatrix(covariance, names, names)),
		value.Named("observed", fit.observed), value.Named("fitted.values", fit.fitted),
		value.Named("logLik", value.Num(fit.logLik)), value.Named("deviance", value.Num(deviance)),
		value.Named("df.residual", value.Num(df)),
		value.Named("block.deviance", value.Of(value.Map(fit.blocks, func(b blockFit) float64 { return b.deviance }))),
		value.Named("block.df", value.Of(value.Map(fit.blocks, func(b blockFit) float64 { return b.df }))),
		value.Named("converged", value.Lgl(fit.isConverged)),
	), "regressionGraph")
}

// readGaussianData returns the covariance matrix of the nodes of g in the argument data. ok is false if they are
// discrete.
func readGaussianData(c *eval.Call, g *convert.Graph) (measurements *imodel.Measurements, ok bool) {
	data := c.Arg("data")
	switch {
	case c.HasNonNull("n"):
		if !value.IsMatrix(data) || value.Inherits(data, "table") {
			panic(value.Errorf("'n' applies only if 'data' is a covariance matrix"))
		}
		convert.AsCovariance(data, "data")
		data = value.NewList(value.Named("cov", data),
			value.Named("n.obs", value.Num(matrixargs.ReadSampleSize(c, "n"))))
	case value.IsFrame(data):
		positions := convert.NewVariableIndex(value.NamesOrBlank(data), "'data'").FindAll(g.Names)
		columns := indices.Pick(value.Fields(data), positions)
		if convert.FindFrequencyColumn(data) >= 0 || !imodel.HasMeasurements(value.NewFrame(columns...)) {
			return nil, false
		}
		i := slices.IndexFunc(columns, func(column value.Arg) bool {
			return !convert.IsContinuous(column.Value)
		})
		if i >= 0 {
			panic(value.Errorf("the variables must be all numeric or all discrete, but '%s' is discrete and others "+
				"are numeric", g.Names[i]))
		}
	case value.IsMatrix(data) && value.IsNumeric(data) && !value.Inherits(data, "table") &&
		value.DimTitles(data) == nil:
		m := convert.AsMatrix(data, "data")
		if m.Rows == m.Cols && linalg.IsSymmetric(m, 1e-8) {
			panic(value.Errorf("'data' is a covariance matrix, so 'n' must give its number of cases"))
		}
	case !imodel.HasMeasurements(data):
		return nil, false
	}
	variables := convert.NewVariableIndex(imodel.ReadMeasuredNames(data, "data"), "'data'").FindAll(g.Names)
	return imodel.ReadMeasurements(c, data, "data", variables), true
}

func fitGaussianBlocks(c *eval.Call, g *convert.Graph, chain graphs.Chain, data *imodel.Measurements) regressionFit {
	const maxParameters = 4000
	if g.Len()+len(g.Edges()) > maxParameters {
		panic(value.Errorf("the model has more than %d parameters, which is the limit", maxParameters))
	}
	s, n := data.Matrix, data.Sample.N
	v := gauss.FindFirstDependent(s)
	if v >= 0 {
		panic(value.Errorf("the covariance matrix of 'data' is singular: '%s' is a linear function of other variables",
			g.Names[v]))
	}
	estimate := matrixargs.RunMatrixEngine(c, s, func(ctx context.Context) (*gauss.AncestralEstimate, error) {
		return gauss.FitAncestralGraph(ctx, s, g.Graph, gauss.Control{Tolerance: 1e-10})
	})
	fit := regressionFit{
		family: "gaussian", n: n, logLik: estimate.LogLikelihood(s, n), isConverged: estimate.Converged,
		observed: data.LabelMatrix(s), fitted: data.LabelMatrix(estimate.Sigma),
	}
	symbols := map[graphs.Kind]string{graphs.Undirected: " -- ", graphs.Bidirected: " ~~ "}
	var past []int
	for _, nodes := range chain.Blocks {
		c.CheckInterrupt()
		parameters, covariance, err := estimate.ListBlockParameters(s, g.Graph, nodes, n)
		value.Check(err)
		block := blockFit{
			covariance: covariance, df: float64(len(nodes)*len(past) + len(nodes)*(len(nodes)+1)/2 - len(parameters)),
		}
		if block.df > 0 {
			block.deviance = value.Must(estimate.ComputeBlockDeviance(s, nodes, past, n))
		}
		for _, parameter := range parameters {
			name := g.Names[parameter.From] + symbols[parameter.Kind] + g.Names[parameter.To]
			if parameter.Kind == graphs.Directed {
				name = g.Names[parameter.To] + " ~ " + g.Names[parameter.From]
			}
			block.names, block.estimates = append(block.names, name), append(block.estimates, parameter.Estimate)
		}
		fit.blocks, past = append(fit.blocks, block), append(past, nodes...)
	}
	return fit
}

func fitDiscreteBlocks(c *eval.Call, g *convert.Graph, chain graphs.Chain, data convert.CountData) regressionFit {
	args.ReportDroppedRows(c, data.DroppedRowCount)
	if data.Total() == 0 {
		panic(value.Errorf("'data' has no cases"))
	}
	v := slices.IndexFunc(data.Dims(), func(levelCount int) bool { return levelCount < 2 })
	if v >= 0 {
		panic(value.Errorf("the variable '%s' has only one level", g.Names[v]))
	}
	estimate := value.Must(c.RunInterruptibleEngine(math.MaxInt, func(ctx context.Context) (*marginal.GraphFit, error) {
		return marginal.FitRegressionGraph(ctx, data.Counts, g.Graph, chain.Blocks)
	}))
	toValue := func(t *table.Table) value.Value { return value.WithClass(convert.FromTable(t, data.Domain), "table") }
	formatLevels := func(levels []marginal.Level) string {
		return strings.Join(value.Map(levels, func(level marginal.Level) string {
			return g.Names[level.Variable] + "[" + data.Domain[level.Variable].Levels[level.Index] + "]"
		}), ":")
	}
	fit := regressionFit{
		family: "discrete", n: data.Total(), isConverged: true,
		observed: toValue(value.Must(data.Margin(value.Range(g.Len())))), fitted: toValue(estimate.Fitted),
	}
	for i, blockEstimate := range estimate.Blocks {
		block := blockFit{covariance: blockEstimate.Covariance, deviance: blockEstimate.Deviance, df: blockEstimate.DF}
		for _, coefficient := range blockEstimate.Coefficients {
			name := formatLevels(coefficient.Responses)
			if g.HasArrowhead(chain.Blocks[i][0]) {
				name += " ~ " + cmp.Or(formatLevels(coefficient.Covariates), "1")
			}
			block.names, block.estimates = append(block.names, name), append(block.estimates, coefficient.Estimate)
		}
		fit.blocks, fit.logLik = append(fit.blocks, block), fit.logLik+blockEstimate.LogLik
		fit.isConverged = fit.isConverged && blockEstimate.Converged
	}
	return fit
}
