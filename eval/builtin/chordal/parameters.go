package chordal

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/gauss"
	"chordal/stats/linalg"
	"chordal/stats/loglin"
	"chordal/stats/table"
)

var parameterBuiltins = []eval.Builtin{
	{
		Name: "oddsRatio", Params: "x, between = NULL, given = NULL, log = FALSE", Fn: computeOddsRatios,
		Help: "Returns the odds ratio of two variables of a table, at each level of the variables in given.\n\n" +
			"The two are those in between, or else the first two that are not given. Any other variables are summed " +
			"out. " +
			"An odds ratio of 1 throughout means independence. With more than two levels, each later level is " +
			"compared with the first.",
		Example: "oddsRatio(UCBAdmissions)\nround(oddsRatio(UCBAdmissions, given = \"Dept\"), 2)",
	},
	{
		Name: "loglinParameters", Params: "p", Fn: computeCornerParameters,
		Help: "Returns the log-linear parameters of a positive table, in corner coding: each variable's first level " +
			"is its baseline.\n\n" +
			"They are in the order of the cells, and the log of a cell is the sum of the parameters of the variables " +
			"not at their baseline. " +
			"Two variables are independent given the others when every parameter with both is zero. A vector of 2^d " +
			"cells is taken as d binary variables.",
		Example: "p <- array(c(384, 16, 96, 4, 40, 10, 360, 90) / 1000, c(2, 2, 2))\nround(loglinParameters(p), 3)",
	},
	{
		Name: "loglinProbabilities", Params: "lambda, like = NULL", Fn: computeCornerProbabilities,
		Help: "Returns the probabilities that log-linear parameters define: the inverse of loglinParameters.\n\n" +
			"The first parameter only normalizes, so its value does not matter. The result has the shape of the " +
			"table like, or of lambda if that is an array. " +
			"Otherwise the variables are binary, and it is a vector in which the first changes fastest.",
		Example: `loglinProbabilities(c(0, 1/2, -1/4, 1/10))`,
	},
	{
		Name: "conditionalNormal", Params: "mu = 0, Sigma, given, values = NULL", Fn: computeConditionalNormal,
		Help: "Returns the distribution of the other variables of a normal vector, given some.\n\n" +
			"given is their names or numbers, or a named vector of their values. The result has the regression " +
			"$coefficients, " +
			"the $mean at those values (by default, at the given variables' own means), and the covariance matrix " +
			"$cov, which does not depend on them.",
		Example: "conditionalNormal(colMeans(marks), cov(marks), given = c(algebra = 70, analysis = 60))",
	},
}

// readTableArg reads the argument param as a table. A vector of length 2^d is read as a table of d binary
// variables. An unnamed variable is named by its one-based index.
func readTableArg(c *eval.Call, param string) (*table.Table, table.Domain) {
	x := c.Arg(param)
	if value.IsFrame(x) {
		data := convert.AsCountData(args.ResolveFrequencyColumn(c, x), nil, param)
		return value.Must(data.Margin(value.Range(len(data.Domain)))), data.Domain
	}
	dim := value.Dim(x)
	if dim == nil || len(dim) == 2 && dim[1] == 1 {
		cellCount := len(c.Floats(param))
		if cellCount < 2 || cellCount&(cellCount-1) != 0 {
			panic(c.NewArgumentError(param, "an array, or a vector of 2, 4, 8, ... cells for binary variables"))
		}
		x = value.WithDim(value.WithoutAttributes(x), slices.Repeat([]int{2}, bits.TrailingZeros(uint(cellCount)))...)
	}
	t, domain := convert.AsTable(x, param)
	for i := range domain {
		dimensionNames := value.DimTitles(x)
		if dimensionNames == nil || dimensionNames[i] == "" {
			domain[i].Name = strconv.Itoa(i + 1)
		}
	}
	return t, domain
}

func readDistribution(c *eval.Call, param string) (*table.Table, table.Domain) {
	t, domain := readTableArg(c, param)
	if slices.ContainsFunc(t.Cells, func(x float64) bool { return !(x >= 0) || math.IsInf(x, 1) }) || t.Total() == 0 {
		panic(value.Errorf("'%s' must contain probabilities or counts: none negative or missing, and not all zero",
			param))
	}
	return t, domain
}

// readVariables returns the indexes in variableNames of the argument param. Errors name ownerParam as the
// source of the variables.
func readVariables(c *eval.Call, param, ownerParam string, variableNames []string) []int {
	return args.ReadDistinctSet(convert.NewVariableIndex(variableNames, "'"+ownerParam+"'"), c.Arg(param))
}

func computeOddsRatios(c *eval.Call) value.Value {
	t, domain := readDistribution(c, "x")
	conditioningSet := readVariables(c, "given", "x", domain.Names())
	pair := indices.Complement(len(domain), conditioningSet...)
	if c.HasNonNull("between") {
		pair = readVariables(c, "between", "x", domain.Names())
	} else {
		pair = pair[:min(2, len(pair))]
	}
	variables := slices.Concat(pair, conditioningSet)
	if len(pair) != 2 || len(indices.Distinct(variables)) < len(variables) || slices.Min(t.SelectDims(pair)) < 2 {
		panic(value.Errorf("an odds ratio needs two variables of two or more levels, other than those given"))
	}
	ratios := loglin.OddsRatios(t.Margin(variables))
	if c.Bool("log") {
		ratios = value.Map(ratios, math.Log)
	}
	shape := indices.Pick(domain, variables)
	shape[0].Levels, shape[1].Levels = shape[0].Levels[1:], shape[1].Levels[1:]
	if len(shape[0].Levels)*len(shape[1].Levels) == 1 {
		shape = shape[2:]
	}
	switch len(shape) {
	case 0:
		return value.Of(ratios)
	case 1:
		return value.WithNames(value.Of(ratios), shape[0].Levels)
	}
	return convert.WithDomain(value.Of(ratios), shape)
}

func computeCornerParameters(c *eval.Call) value.Value {
	p, domain := readDistribution(c, "p")
	lambda := c.RunInterruptible(len(p.Cells)*len(p.Dims), func() *table.Table {
		return value.Must(loglin.CornerParameters(p))
	})
	return value.WithNames(value.Of(lambda.Cells), value.Map(value.Range(len(lambda.Cells)), func(cell int) string {
		var terms []string
		for _, variable := range domain {
			level := cell % len(variable.Levels)
			switch {
			case level > 0 && len(variable.Levels) == 2:
				terms = append(terms, variable.Name)
			case level > 0:
				terms = append(terms, variable.Name+"["+variable.Levels[level]+"]")
			}
			cell /= len(variable.Levels)
		}
		if terms == nil {
			return "(Intercept)"
		}
		return strings.Join(terms, ":")
	}))
}

func computeCornerProbabilities(c *eval.Call) value.Value {
	lambda := c.Floats("lambda")
	if len(lambda) == 0 || !linalg.Column(lambda).IsFinite() {
		panic(c.NewArgumentError("lambda", "finite numbers"))
	}
	if !c.HasNonNull("like") && slices.ContainsFunc(value.Names(c.Arg("lambda")), func(label string) bool {
		return strings.HasSuffix(label, "]")
	}) {
		panic(value.Errorf("a variable has more than two levels, so give the table's shape as 'like'"))
	}
	shapeParam := "lambda"
	if c.HasNonNull("like") {
		shapeParam = "like"
	}
	shape, _ := readTableArg(c, shapeParam)
	if len(shape.Cells) != len(lambda) {
		panic(value.Errorf("there are %d parameters for the %d cells of 'like'", len(lambda), len(shape.Cells)))
	}
	p := value.Of(loglin.CornerProbabilities(table.FromCells(shape.Dims, lambda)).Cells)
	return value.With(value.WithShapeOf(p, c.Arg(shapeParam)), "names", value.Null)
}

func computeConditionalNormal(c *eval.Call) value.Value {
	s, mu := convert.AsCovariance(c.Arg("Sigma"), "Sigma"), c.Floats("mu")
	if len(mu) != 1 && len(mu) != s.Rows {
		panic(c.NewArgumentError("mu", "one mean, or one for each variable of 'Sigma'"))
	}
	names := value.Names(c.Arg("mu"))
	if names != nil && s.IsNamed && len(mu) > 1 {
		mu = indices.Pick(mu, convert.NewVariableIndex(names, "'mu'").FindAll(s.Names))
	}
	mu = value.AsDoubles(value.Of(mu).Recycle(s.Rows))
	var conditioningSet []int
	values := c.Floats("values")
	conditioningNames := value.Names(c.Arg("given"))
	if conditioningNames != nil && value.IsNumeric(c.Arg("given")) {
		if c.HasNonNull("values") {
			panic(value.Errorf("'given' has names, so it already contains the values; omit 'values'"))
		}
		conditioningSet = args.ReadDistinctSet(convert.NewVariableIndex(s.Names, "'Sigma'"),
			value.Of(conditioningNames))
		values = c.Floats("given")
	} else {
		conditioningSet = readVariables(c, "given", "Sigma", s.Names)
	}
	freeVariables := indices.Complement(s.Rows, conditioningSet...)
	coefficients, residual, err := gauss.Regress(s.Matrix, freeVariables, conditioningSet)
	value.Check(err)
	mean := indices.Pick(mu, freeVariables)
	if len(values) > 0 && len(values) != len(conditioningSet) {
		panic(c.NewArgumentError("values", "one value for each variable given"))
	}
	if len(values) > 0 {
		mean = gauss.ConditionalMean(mean, coefficients, indices.Pick(mu, conditioningSet), values)
	}
	freeNames := indices.Pick(s.Names, freeVariables)
	return value.NewList(
		value.Named(
			"coefficients", convert.FromMatrix(coefficients, freeNames, indices.Pick(s.Names, conditioningSet))),
		value.Named("mean", value.WithNames(value.Of(mean), freeNames)),
		value.Named("cov", convert.FromMatrix(residual, freeNames, freeNames)),
	)
}
