package dagitty

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/causalgraph"
	"chordal/eval/builtin/internal/graphargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/hypothesis"
	"chordal/stats/linalg"
	"chordal/stats/loess"
	"chordal/stats/sem"
)

const exampleData = "set.seed(1)\nd <- simulateSEM(\"dag { x -> m -> y; x -> y }\", b.default = 0.3)\n"

var localTestBuiltins = []eval.Builtin{
	{
		Name: "localTests", Fn: runLocalTests,
		Params: `x = NULL, data = NULL, type = c("cis", "cis.loess", "cis.chisq", "cis.pillai", "tetrads", ` +
			`"tetrads.within", "tetrads.between", "tetrads.epistemic"), tests = NULL, sample.cov = NULL, ` +
			`sample.nobs = NULL, conf.level = 0.95, R = NULL, max.conditioning.variables = NULL, ` +
			`abbreviate.names = TRUE, tol = NULL, loess.pars = NULL`,
		Help: "Tests each conditional independence or vanishing tetrad that a graph implies.\n\n" +
			"type \"cis\" tests partial correlations, \"cis.chisq\" categorical data, \"cis.pillai\" mixed data and " +
			"\"cis.loess\" the residuals of local regressions. R is a number of bootstrap samples, and tol the " +
			"largest effect under the null hypothesis.",
		Example: exampleData + `localTests("dag { x -> m -> y }", d)`,
	},
	{
		Name: "ciTest", Params: "X, Y, Z = NULL, data, ...", Synonyms: "x=X set=Y", Fn: testIndependence,
		Help:    "Tests one conditional independence, with the options of localTests.",
		Example: exampleData + `dagitty::ciTest("x", "y", "m", d)`,
	},
}

func testIndependence(c *eval.Call) value.Value {
	if c.Arg("X").Type() != value.CharacterType {
		return c.InvokeWith("gRim::ciTest", collectArguments(c, "X Y Z data ...")...)
	}
	statement := newIndependence(c.Arg("X"), value.Of(c.Strings("Y")), c.Vector("Z"))
	return c.InvokeWith("localTests", append([]value.Arg{
		value.Named("x", value.Null), value.Named("tests", value.ListOf(statement)), value.Named("data", c.Arg("data")),
	}, c.Dots()...)...)
}

// A localTester runs the tests of one call of localTests.
type localTester struct {
	*eval.Call
	sem.Options
	testType       string
	columns        []value.Arg        // of data; nil if only sample.cov is given
	variables      *convert.NameIndex // of data or sample.cov
	replicateCount int                // 0 without the bootstrap
}

func newLocalTester(c *eval.Call) *localTester {
	t := &localTester{Call: c, testType: c.Choice("type")}
	t.ConfidenceLevel = c.Float("conf.level")
	if !(t.ConfidenceLevel > 0 && t.ConfidenceLevel < 1) {
		panic(c.NewArgumentError("conf.level", "a number between 0 and 1"))
	}
	if c.HasNonNull("tol") {
		t.Tolerance = c.NonNegative("tol")
		if t.Tolerance >= 1 {
			panic(c.NewArgumentError("tol", "less than 1"))
		}
	}
	if c.HasNonNull("R") {
		t.replicateCount = max(2, c.PositiveCount("R"))
	}
	switch {
	case t.testType == "cis.loess" && t.replicateCount == 0:
		panic(value.Errorf("type \"cis.loess\" needs 'R', the number of bootstrap samples"))
	case t.testType == "cis.chisq" && (c.HasNonNull("tol") || t.replicateCount > 0):
		panic(value.Errorf("'tol' and 'R' do not apply to type \"cis.chisq\""))
	case c.HasNonNull("tol") && t.replicateCount > 0:
		panic(value.Errorf("'tol' does not apply with 'R', because the bootstrap gives no p-value"))
	case c.HasNonNull("data"):
		if !value.IsFrame(c.Arg("data")) && !value.IsMatrix(c.Arg("data")) {
			panic(c.NewArgumentError("data", "a data frame or a matrix"))
		}
		frame := c.Invoke("as.data.frame", c.Arg("data"))
		t.columns, t.variables = value.Fields(frame), convert.NewVariableIndex(value.Names(frame), "'data'")
	case t.replicateCount > 0 || strings.HasPrefix(t.testType, "cis."):
		panic(value.Errorf("'data' is needed for the bootstrap, and for type %q", t.testType))
	case c.HasNonNull("sample.cov") && c.HasNonNull("sample.nobs"):
		t.variables = convert.NewVariableIndex(convert.AsCovariance(c.Arg("sample.cov"), "sample.cov").Names,
			"'sample.cov'")
	default:
		panic(value.Errorf("either 'data', or 'sample.cov' and 'sample.nobs', must be given"))
	}
	return t
}

func runLocalTests(c *eval.Call) value.Value {
	if !c.HasNonNull("tests") {
		causalgraph.Read(c, "x", "dag", "mag", "pdag")
	}
	t := newLocalTester(c)
	if strings.HasPrefix(t.testType, "tetrads") {
		return t.testTetrads()
	}
	statements := c.Arg("tests")
	if statements == value.Null {
		statements = c.Invoke("impliedConditionalIndependencies", c.Arg("x"))
	} else if value.Inherits(statements, "dagitty.ci") {
		statements = value.ListOf(statements)
	}
	var labels []string
	var results []hypothesis.Result
	for i, statement := range value.AsList(statements) {
		c.CheckInterrupt()
		progress.Report(c.Context(), "tests", i, statements.Len())
		sets := readIndependence(statement)
		if !c.HasNonNull("max.conditioning.variables") ||
			float64(len(sets[2])) <= c.NonNegative("max.conditioning.variables") {
			label := strconv.Itoa(len(labels) + 1)
			if value.Inherits(statement, "dagitty.ci") {
				label = formatIndependence(c, statement, c.Bool("abbreviate.names"))
			}
			labels = append(labels, label)
			results = append(results, t.testStatement(sets))
		}
	}
	return t.toFrame(labels, results)
}

func (t *localTester) testTetrads() value.Value {
	tetrads := t.Arg("tests")
	if tetrads == value.Null {
		tetradType, ok := strings.CutPrefix(t.testType, "tetrads.")
		if !ok {
			tetradType = value.NAString
		}
		tetrads = t.Invoke("vanishingTetrads", t.Arg("x"), value.Str(tetradType))
	}
	if tetrads.Len() > 0 && (!value.IsMatrix(tetrads) || value.Dim(tetrads)[1] != 4) {
		panic(t.NewArgumentError("tests", "a matrix of names with four columns"))
	}
	cells, count := value.AsStrings(tetrads), tetrads.Len()/4
	labels, results := make([]string, count), make([]hypothesis.Result, count)
	for i := range count {
		t.CheckInterrupt()
		names := []string{cells[i], cells[i+count], cells[i+2*count], cells[i+3*count]}
		labels[i] = strings.Join(names, ",")
		if t.replicateCount == 0 {
			results[i] = value.Must(t.TestTetrad(t.readCovariance(names)))
			continue
		}
		results[i] = t.bootstrap(t.readCases(names), func(cases linalg.Matrix) (float64, error) {
			return sem.ComputeTetrad(computeCovariance(cases)), nil
		})
	}
	return t.toFrame(labels, results)
}

func (t *localTester) testStatement(sets [3][]string) hypothesis.Result {
	if t.testType == "cis.chisq" {
		return t.TestStrata(t.groupRows(sets[0]), t.groupRows(sets[1]), t.groupRows(sets[2]))
	}
	names := slices.Concat(sets[:]...)
	if t.columns == nil {
		cov, n := t.readCovariance(names)
		return value.Must(t.TestCorrelation(newStatement(len(sets[0]), len(sets[1]), cov.Cols), cov, n))
	}
	cases := t.readCases(names)
	statement := newStatement(t.readCases(sets[0]).Cols, t.readCases(sets[1]).Cols, cases.Cols)
	switch {
	case t.replicateCount > 0:
		return t.bootstrap(t.computeResiduals(statement, cases), func(sample linalg.Matrix) (float64, error) {
			return sem.Statement{X: statement.X, Y: statement.Y}.ComputeCorrelation(computeCovariance(sample))
		})
	case t.testType == "cis.pillai":
		return value.Must(t.TestResiduals(statement, computeCovariance(cases), float64(cases.Rows)))
	}
	return value.Must(t.TestCorrelation(statement, computeCovariance(cases), float64(cases.Rows)))
}

// computeResiduals returns the residuals of the columns X and Y of cases from their regression on Z.
func (t *localTester) computeResiduals(s sem.Statement, cases linalg.Matrix) linalg.Matrix {
	rows := indices.Range(cases.Rows)
	predictors, responses := cases.Select(rows, s.Z), cases.Select(rows, slices.Concat(s.X, s.Y))
	switch {
	case len(s.Z) == 0:
		return responses
	case t.testType == "cis.loess":
		return value.Must(t.readLoessOptions().ComputeResiduals(t.Context(), predictors, responses))
	}
	return sem.ComputeResiduals(predictors, responses)
}

// newStatement returns the statement about columnCount columns, of which the first xCount are X and the next yCount Y.
func newStatement(xCount, yCount, columnCount int) sem.Statement {
	columns := indices.Range(columnCount)
	return sem.Statement{X: columns[:xCount], Y: columns[xCount : xCount+yCount], Z: columns[xCount+yCount:]}
}

func computeCovariance(cases linalg.Matrix) linalg.Matrix {
	return linalg.Covariance(cases, float64(cases.Rows-1))
}

func (t *localTester) bootstrap(cases linalg.Matrix, statistic func(linalg.Matrix) (float64, error)) hypothesis.Result {
	value.CheckLength(float64(cases.Rows) * float64(t.replicateCount))
	return value.Must(t.Bootstrap(t.Context(), args.Generator(t.Interp), cases, t.replicateCount, statistic))
}

func (t *localTester) readLoessOptions() loess.Options {
	options := loess.Options{Span: 0.75, Degree: 2}
	for _, field := range value.Fields(t.Arg("loess.pars")) {
		switch numbers := value.AsDoubles(field.Value); {
		case field.Name == "span" && len(numbers) == 1 && numbers[0] > 0 && numbers[0] < 1e6:
			options.Span = numbers[0]
		case field.Name == "degree" && len(numbers) == 1 && slices.Contains([]float64{0, 1, 2}, numbers[0]):
			options.Degree = int(numbers[0])
		default:
			panic(t.NewArgumentError("loess.pars", "a list of a positive span, a degree of 0, 1 or 2, or both"))
		}
	}
	return options
}

// readColumn returns the column name of data, which must be complete.
func (t *localTester) readColumn(name string) value.Vector {
	column := t.columns[t.variables.Find(name)].Value
	if !value.IsAtomic(column) || value.IsMatrix(column) || column.Len() == 0 ||
		slices.Contains(value.FindCompleteRows(column), false) {
		panic(value.Errorf("the column %s of 'data' must be a non-empty vector without missing values", name))
	}
	return value.AsVector(column)
}

// groupRows numbers the combinations of the columns in names, and returns the number of each row.
func (t *localTester) groupRows(names []string) []int32 {
	rowCount := t.columns[0].Value.Len()
	if len(names) == 0 {
		return make([]int32, rowCount)
	}
	groups, _ := value.GroupRows(value.Map(names, t.readColumn), rowCount)
	return groups
}

// readCases returns the columns in names as a matrix. For type "cis.pillai", an ordered factor is its codes, and any
// other categorical column is the indicators of all but one of its categories.
func (t *localTester) readCases(names []string) (cases linalg.Matrix) {
	for _, name := range names {
		column := t.readColumn(name)
		groups, firstRows := value.GroupElements(column)
		isCategorical := value.IsFactor(column) || column.Type() == value.CharacterType
		switch {
		case len(firstRows) < 2:
			panic(value.Errorf("the column %s of 'data' is constant", name))
		case isCategorical && t.testType != "cis.pillai":
			panic(value.Errorf("the column %s of 'data' is not numeric", name).
				Detailf(`Use type = "cis.chisq" for categorical data, or "cis.pillai" for mixed data.`))
		case isCategorical && !value.Inherits(column, "ordered"):
			value.CheckLength(float64(len(groups)) * float64(len(firstRows)))
			// The reference category is the first in sorted order, which fixes the sign for a binary variable.
			ranks := value.ToSortableNumbers(column)
			slices.SortFunc(firstRows, func(i, j int) int { return cmp.Compare(ranks[i], ranks[j]) })
			for _, row := range firstRows[1:] {
				for _, group := range groups {
					cases.Data = append(cases.Data, graphargs.Choose(group == groups[row], 1.0, 0.0))
				}
			}
		default:
			cases.Data = append(cases.Data, value.AsDoubles(value.WithoutAttributes(column))...)
		}
		cases.Rows, cases.Cols = column.Len(), len(cases.Data)/column.Len()
	}
	if !cases.IsFinite() {
		panic(value.Errorf("the columns %s of 'data' must be finite", strings.Join(names, ", ")))
	}
	return cases
}

// readCovariance returns the covariance matrix of the variables in names, and the number of cases.
func (t *localTester) readCovariance(names []string) (cov linalg.Matrix, n float64) {
	if t.columns != nil {
		cases := t.readCases(names)
		return computeCovariance(cases), float64(cases.Rows)
	}
	variables := t.variables.FindAll(names)
	return convert.AsMatrix(t.Arg("sample.cov"), "sample.cov").Select(variables, variables),
		t.NonNegative("sample.nobs")
}

func (t *localTester) toFrame(labels []string, results []hypothesis.Result) value.Value {
	if len(results) == 0 {
		return t.Invoke("data.frame")
	}
	var columns []value.Arg
	addColumn := func(name string, field func(hypothesis.Result) float64) {
		columns = append(columns, value.Named(name, value.Of(value.Map(results, field))))
	}
	prefix := ""
	if t.testType == "cis.chisq" {
		prefix = "rmsea "
		addColumn("rmsea", func(r hypothesis.Result) float64 { return r.Estimate })
		addColumn("x2", func(r hypothesis.Result) float64 { return r.Statistic })
		addColumn("df", func(r hypothesis.Result) float64 { return r.DF })
	} else {
		addColumn("estimate", func(r hypothesis.Result) float64 { return r.Estimate })
	}
	if t.replicateCount > 0 || strings.HasPrefix(t.testType, "tetrads") {
		addColumn("std.error", func(r hypothesis.Result) float64 { return r.StandardError })
	}
	if t.replicateCount == 0 {
		addColumn("p.value", func(r hypothesis.Result) float64 { return r.P })
	}
	formatPercentage := func(percentage float64) string { return prefix + value.FormatNumber(percentage, 7, 0) + "%" }
	addColumn(formatPercentage(50-50*t.ConfidenceLevel), func(r hypothesis.Result) float64 { return r.Lower })
	addColumn(formatPercentage(50+50*t.ConfidenceLevel), func(r hypothesis.Result) float64 { return r.Upper })
	return value.With(value.NewFrame(columns...), "row.names", value.Of(value.MakeUnique(labels)))
}
