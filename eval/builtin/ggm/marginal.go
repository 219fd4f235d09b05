package ggm

import (
	"context"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/linalg"
	"chordal/stats/marginal"
)

var marginalBuiltins = []eval.Builtin{
	{
		Name: "marg.param", Params: "lev, type", Fn: buildMarginalLink,
		Help: "Returns the matrices of the marginal log-linear parameters C %*% log(M %*% p) of a table p whose " +
			"variables have lev levels.\n\n" +
			`type gives each variable's logits: "l" for local, "g" for global, "c" for continuation and "r" for ` +
			"reverse continuation. Each interaction is defined in its own margin, and they are ordered by size. G " +
			"is the design matrix of the saturated log-linear model, which binve needs.",
		Example: `marg.param(c(2, 3), c("l", "g"))$C`,
	},
	{
		Name: "mat.mlogit", Params: "d, P = powerset(1:d)", Fn: buildLogisticLink,
		Help: "Returns the matrices of the multivariate logistic parameters C %*% log(L %*% p) of d binary " +
			"variables: the highest interaction of each margin in P.",
		Example: `mat.mlogit(2)`,
	},
	{
		Name: "binve", Params: "eta, C, M, G, maxit = 500, print = FALSE, tol = 1e-10", Fn: invertLink,
		Help: "Returns the probabilities whose marginal log-linear parameters are eta, for the matrices of " +
			"marg.param. It warns if it finds none: some values of eta belong to no distribution.",
		Example: "link <- marg.param(c(2, 2), c(\"l\", \"l\"))\nbinve(c(0, 0, log(9)), link$C, link$M, link$G)",
	},
	{
		Name: "fitmlogit", Params: "..., C = c(), D = c(), data, mit = 100, ep = 1e-80, acc = 1e-4", Inert: "ep",
		Unsupported: "D", Fn: fitMultivariateLogit,
		Help: "Fits a multivariate logistic regression of binary responses.\n\n" +
			"There is a formula for the logit of each response, such as A ~ X, and one for each log odds ratio or " +
			"higher interaction, such as cbind(A, B) ~ 1; an interaction without a formula is zero. The rows of C " +
			"are linear combinations of the coefficients that must be zero.\n\n" +
			"The result has the log-likelihood LL, the coefficients beta in the order of the formulas, their " +
			"covariance matrix S, and in P a column of joint probabilities for each case. The fit takes at most mit " +
			"steps, and stops at one shorter than acc^2 standard errors.",
		Example: "passed <- data.frame(marks > 50)\n" +
			"fitmlogit(algebra ~ vectors, analysis ~ 1, cbind(algebra, analysis) ~ 1, data = passed)$beta",
	},
}

func buildMarginalLink(c *eval.Call) value.Value {
	dims := c.Ints("lev")
	if len(dims) == 0 || slices.Min(dims) < 2 {
		panic(c.NewArgumentError("lev", "the number of levels of each variable, 2 or more"))
	}
	value.Check(marginal.CheckLinkSize(dims))
	logitsByCode := map[string]marginal.Logit{
		"l": marginal.Local, "g": marginal.Global, "c": marginal.Continuation, "r": marginal.ReverseContinuation,
	}
	logits := value.Map(c.Strings("type"), func(code string) marginal.Logit { return logitsByCode[code] })
	if len(logits) != len(dims) || slices.Contains(logits, marginal.Baseline) {
		panic(c.NewArgumentError("type", `"l", "g", "c" or "r" for each variable`))
	}
	interactions := marginal.ListInteractions(len(dims))
	link, design := marginal.NewLink(dims, logits, interactions), marginal.NewLocalDesign(dims, interactions)
	var designLabels []string
	if slices.Max(dims) == 2 && len(dims) > 1 { // ggm labels the highest interaction if that is one column
		designLabels = append(make([]string, design.Cols-1), "Gi")
	}
	return value.NewList(value.Named("C", convert.FromMatrix(link.Contrasts, nil, nil)),
		value.Named("M", convert.FromMatrix(link.Margins, nil, nil)),
		value.Named("G", convert.FromMatrix(design, nil, designLabels)))
}

func buildLogisticLink(c *eval.Call) value.Value {
	const maxCheckedVariables = 64
	variableCount := c.PositiveCount("d")
	dims := slices.Repeat([]int{2}, min(variableCount, maxCheckedVariables))
	if err := marginal.CheckLinkSize(dims); err != nil {
		panic(value.Errorf("'d' is too large: %v", err))
	}
	interactions := marginal.ListInteractions(variableCount)
	if c.Has("P") {
		sets := value.AsList(c.Vector("P"))
		if len(sets) == 0 || len(sets) > len(interactions) {
			panic(c.NewArgumentError("P", "a list of from 1 to 2^d - 1 margins"))
		}
		interactions = value.Map(sets, func(set value.Value) []int {
			return convert.ResolveSubscript(set, variableCount, "variable", "the table for 'P'")
		})
	}
	link := marginal.NewLink(dims, make([]marginal.Logit, variableCount), interactions)
	return value.NewList(value.Named("C", convert.FromMatrix(link.Contrasts, nil, nil)),
		value.Named("L", convert.FromMatrix(link.Margins, nil, nil)))
}

func invertLink(c *eval.Call) value.Value {
	eta, design := matrixargs.ReadFiniteMatrix(c, "eta").Data, matrixargs.ReadFiniteMatrix(c, "G")
	link := marginal.Link{Contrasts: matrixargs.ReadFiniteMatrix(c, "C"), Margins: matrixargs.ReadFiniteMatrix(c, "M")}
	if len(eta) == 0 || design.Rows == 0 || link.Contrasts.Rows != len(eta) || design.Cols != len(eta) ||
		link.Contrasts.Cols != link.Margins.Rows || link.Margins.Cols != design.Rows {
		panic(value.Errorf("'eta' must have an element for each row of 'C' and column of 'G', and C %%*%% M %%*%% G " +
			"must be defined"))
	}
	tolerance, maxIterations := c.NonNegative("tol"), c.PositiveCount("maxit")
	inversion := matrixargs.RunMatrixEngine(c, link.Margins, func(ctx context.Context) (marginal.Inversion, error) {
		return link.Invert(ctx, eta, design, nil, tolerance, maxIterations)
	})
	if c.Bool("print") {
		c.Printf("Iterations:  %d , Div =  %s .\n", inversion.Iterations, c.Format().FormatNumber(inversion.Residual))
	}
	if inversion.Residual > tolerance {
		c.Warnf("the inversion did not converge: after %d iterations a parameter differs from 'eta' by %.3g",
			inversion.Iterations, inversion.Residual)
	}
	return value.Of(inversion.Probabilities)
}

// listResponses returns the expressions on the left of the formula f: the arguments of cbind, or the whole side.
func listResponses(f value.Value) []value.Value {
	if call, ok := value.IsCallTo(formula.Left(f), "cbind"); ok {
		return value.Map(call.Args, func(argument value.Arg) value.Value { return argument.Value })
	}
	return []value.Value{formula.Left(f)}
}

// readLogisticModel reads the formulas in the dots. The responses are numbered in the order of their own formulas.
func readLogisticModel(c *eval.Call) (model marginal.Logistic) {
	formulas := c.DotValues()
	if len(formulas) == 0 || slices.ContainsFunc(formulas, func(f value.Value) bool {
		return !formula.Is(f) || len(f.(*value.Call).Args) != 2
	}) {
		panic(value.Errorf("'...' must be formulas such as A ~ X, B ~ Z and cbind(A, B) ~ 1"))
	}
	var responseNames []string
	for _, f := range formulas {
		responses := listResponses(f)
		if len(responses) == 1 {
			responseNames = append(responseNames, value.Deparse(responses[0]))
		}
	}
	model.ResponseCount = len(responseNames)
	responseIndex := convert.NewVariableIndex(responseNames, "the responses that have a formula of their own")
	for _, f := range formulas {
		names := value.Map(listResponses(f), func(response value.Value) string { return value.Deparse(response) })
		interaction := slices.Compact(slices.Sorted(slices.Values(responseIndex.FindAll(names))))
		if len(interaction) == 0 ||
			slices.ContainsFunc(model.Interactions, func(set []int) bool { return slices.Equal(set, interaction) }) {
			panic(value.Errorf("'...' must have one formula for cbind(%s)", strings.Join(names, ", ")))
		}
		spec := formula.FrameSpec{Formula: f, NAAction: c.MustFindBuiltin("na.fail"), DropUnusedLevels: true}
		if c.Has("data") {
			spec.Data = c.Arg("data")
		}
		frame := formula.NewFrame(c, spec)
		frame.CheckFinite()
		if model.Cells == nil {
			model.Cells = make([]int, frame.RowCount())
		}
		if frame.RowCount() != len(model.Cells) || frame.Offset() != nil {
			panic(value.Errorf("the formulas must have the same number of cases, and no offset"))
		}
		if len(names) == 1 {
			for i, level := range readBinaryResponse(frame.Response(), names[0]) {
				model.Cells[i] |= level << interaction[0]
			}
		}
		design := formula.NewDesign(c, frame, value.Null)
		x := linalg.Matrix{Rows: frame.RowCount(), Cols: len(design.Names), Data: design.ToMatrix(value.NA())}
		if x.Cols > 0 && linalg.NewQR(x, 1e-7).Rank < x.Cols {
			panic(value.Errorf("the covariates in %s are collinear", value.Deparse(f)))
		}
		model.Interactions, model.Designs = append(model.Interactions, interaction), append(model.Designs, x)
	}
	return model
}

// readBinaryResponse returns response, a factor of two levels or a vector of zeros and ones, as zeros and ones.
func readBinaryResponse(response value.Value, name string) []int {
	firstCode := 0.0
	if value.IsFactor(response) {
		firstCode = 1
	}
	isVector := value.Dim(response) == nil && response.Type() != value.CharacterType
	if !isVector || slices.ContainsFunc(value.AsDoubles(response), func(x float64) bool {
		return x != firstCode && x != firstCode+1
	}) {
		panic(value.Errorf("the response '%s' must be 0 or 1, logical, or a factor of two levels", name))
	}
	return value.Map(value.AsDoubles(response), func(x float64) int { return int(x - firstCode) })
}

func fitMultivariateLogit(c *eval.Call) value.Value {
	model := readLogisticModel(c)
	if c.HasNonNull("C") {
		model.Constraints = matrixargs.ReadFiniteMatrix(c, "C")
		if !value.IsMatrix(c.Arg("C")) {
			model.Constraints = model.Constraints.Transpose()
		}
	}
	const minTolerance = 1e-9 // rounding error can make a smaller tolerance unattainable
	accuracy, maxIterations := c.NonNegative("acc"), c.PositiveCount("mit")
	fit := value.Must(model.Fit(c.Context(), max(accuracy*accuracy, minTolerance), maxIterations))
	if !fit.Converged {
		c.Warnf("the fit did not converge in %d iterations", fit.Iterations)
	}
	if fit.IsOnBoundary {
		c.Warnf("fitted probabilities numerically 0 occurred, so some estimates may be infinite")
	}
	return value.NewList(value.Named("LL", value.Num(fit.LogLik)),
		value.Named("beta", convert.FromMatrix(linalg.Column(fit.Coefficients), nil, nil)),
		value.Named("S", convert.FromMatrix(fit.Covariance, nil, nil)),
		value.Named("P", convert.FromMatrix(fit.Probabilities, nil, nil)))
}
