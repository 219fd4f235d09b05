package bnlearn

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/network"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/graphs/base/progress"
	"chordal/stats/learn"
	"chordal/stats/special"
)

const validationExample = `cv <- bn.cv(learning.test, "hc", k = 3)
`

var validationBuiltins = []eval.Builtin{
	{
		Name: "bn.cv", Fn: crossValidate,
		Params: `data, bn, loss = NULL, ..., algorithm.args = list(), loss.args = list(), fit = NULL, ` +
			`fit.args = list(), ` +
			`method = c("k-fold", "hold-out", "custom-folds"), cluster, debug = FALSE, k = 10, ` +
			`m = ceiling(nrow(data) / 10), runs = 1, folds = NULL`,
		Inert: "cluster", Unsupported: "...",
		Help: "Cross-validates a DAG, or the algorithm that bn names: it fits a network to some cases and measures " +
			"its loss on the others.\n\n" +
			`loss is "logl", minus the mean log-likelihood, ` +
			`or compares a node with its prediction: "pred" is the misclassification rate, ` +
			`"mse" the mean squared error and "cor" the correlation. ` +
			"loss.args names that node as target, and may give predict and predict.args, the method and arguments of " +
			"predict. A classifier predicts its class. " +
			`method "k-fold" holds out each of k folds in turn, "hold-out" k samples of m cases, ` +
			`and "custom-folds" each set of rows in folds. fit and fit.args are passed to bn.fit.`,
		Example: validationExample + `cv`,
	},
	{
		Name: "loss", Params: "x", Fn: func(c *eval.Call) value.Value { return value.Of(listLosses(runsArg(c))) },
		Help: "Returns the loss of each run of bn.cv.", Example: validationExample + `loss(cv)`,
	},
	{
		Name: "print.bn.kcv", Params: "x, print.loss = TRUE, ...", Fn: printValidation,
		Variants: []eval.Variant{{Name: "print.bn.kcv.list", Params: "x, ..."}},
		Help:     "Shows the result of bn.cv.", Example: `bn.cv(learning.test, "hc", k = 2)`,
	},
}

// A crossValidation holds the state of one call of bn.cv.
type crossValidation struct {
	*eval.Call
	cases    *value.List
	loss     string
	lossArgs value.Value
}

func crossValidate(c *eval.Call) value.Value {
	checkCluster(c)
	v := crossValidation{Call: c, cases: validationDataArg(c), loss: "logl", lossArgs: c.List("loss.args")}
	if !value.Inherits(c.Arg("bn"), "bn") {
		c.OneOf("bn", listAlgorithms()...)
	}
	class := findTrainingNode(c.Arg("bn"))
	if class != value.Null && !c.HasNonNull("loss") {
		v.loss, v.lossArgs = "pred-exact", value.NewList(value.Named("target", class))
	}
	if c.HasNonNull("loss") {
		v.loss = strings.TrimSuffix(c.OneOf("loss", "logl", "logl-g", "pred", "pred-exact", "mse", "cor"), "-g")
	}
	v.checkLossArgs()
	defer startResampling(c)()
	var runs []value.Value
	for range c.PositiveCount("runs") {
		runs = append(runs, v.run())
	}
	if !special.AllFinite(listLosses(runs)) && v.loss == "logl" {
		c.Warnf(
			`a test case has probability 0 under the network fitted to the training cases; ` +
				`for factors, fit = "bayes" makes every probability positive`)
	}
	if len(runs) == 1 {
		return runs[0]
	}
	return value.WithClass(value.Of(runs), "bn.kcv.list")
}

func (v crossValidation) checkLossArgs() {
	for _, name := range value.NamesOrBlank(v.lossArgs) {
		if v.loss == "logl" || !slices.Contains([]string{"target", "predict", "predict.args"}, name) {
			panic(value.Errorf("the loss \"%s\" does not use '%s' of 'loss.args'", v.loss, name))
		}
	}
	if v.loss == "logl" {
		return
	}
	if value.Field(v.lossArgs, "target").Len() != 1 {
		panic(value.Errorf(`the loss "%s" needs the node to predict, as in loss.args = list(target = "A")`, v.loss))
	}
	target := readStringField(v.lossArgs, "target")
	if isContinuous(v.cases, []string{target}, "data") == v.isClassification() {
		panic(
			value.Errorf(
				`the loss "%s" does not apply to '%s': "pred" is for factors, and "mse" and "cor" are for numbers`,
				v.loss, target))
	}
}

func (v crossValidation) isClassification() bool { return strings.HasPrefix(v.loss, "pred") }

// selectTestSets returns the row indexes of each fold's test set.
func (v crossValidation) selectTestSets() (sets [][]int) {
	rowCount, method := value.FrameRowCount(v.cases), v.Choice("method")
	if v.HasNonNull("folds") != (method == "custom-folds") || v.Has("m") && method != "hold-out" ||
		v.Has("k") && method == "custom-folds" {
		panic(value.Errorf(`method "k-fold" takes 'k', "hold-out" takes 'k' and 'm', and "custom-folds" takes 'folds'`))
	}
	switch k := v.IntegerCount("k"); method {
	case "k-fold":
		if k < 2 || k > rowCount {
			panic(v.NewArgumentError("k", fmt.Sprintf("from 2 to the number of cases, %d", rowCount)))
		}
		sets = make([][]int, k)
		for i, row := range args.Generator(v.Interp).Sample(rowCount, rowCount, false) {
			sets[i%k] = append(sets[i%k], row)
		}
	case "hold-out":
		testSize := v.Count("m")
		if k < 1 || testSize < 1 || testSize >= rowCount {
			panic(value.Errorf("'k' must be one or more, and 'm' from 1 to %d", rowCount-1))
		}
		value.CheckLength(float64(k) * float64(testSize))
		for range k {
			sets = append(sets, args.Generator(v.Interp).Sample(rowCount, testSize, false))
		}
	default:
		sets = value.Map(v.List("folds").V, func(fold value.Value) []int {
			return value.ResolveSubscript(fold, rowCount, nil)
		})
		if len(sets) < 2 || slices.ContainsFunc(sets, func(set []int) bool { return len(set) == 0 }) ||
			rowCount != value.FrameRowCount(network.AsFrame(v.Call, v.Arg("data"))) ||
			!slices.Equal(slices.Sorted(slices.Values(slices.Concat(sets...))), value.Range(rowCount)) {
			panic(
				v.NewArgumentError(
					"folds", "two or more sets of rows that contain each case once, of data without missing values"))
		}
	}
	return sets
}

func (v crossValidation) run() value.Value {
	sets := v.selectTestSets()
	folds, losses, sizes := make([]value.Value, len(sets)), make([]float64, len(sets)), make([]float64, len(sets))
	var predicted, observed []float64
	for i, rows := range sets {
		progress.Report(v.Context(), "folds", i, len(sets))
		fit, test := v.fitTrainingRows(rows), selectRows(value.Fields(v.cases), rows)
		fold := []value.Arg{value.Named("test", value.ToOneBased(rows)), value.Named("fitted", fit)}
		sizes[i] = float64(len(rows))
		if v.loss == "logl" {
			losses[i] = -value.AsDoubles(v.Invoke("logLik", fit, test))[0] / sizes[i]
		} else {
			prediction, observation := v.predict(fit, test), value.Field(test, readStringField(v.lossArgs, "target"))
			fold = append(fold, value.Named("predicted", prediction), value.Named("observed", observation))
			losses[i] = v.computeLoss(value.AsDoubles(prediction), value.AsDoubles(observation))
			predicted = append(predicted, value.AsDoubles(prediction)...)
			observed = append(observed, value.AsDoubles(observation)...)
		}
		trace(v.Call, func(t tracer) {
			t.printf("fold %d of %d: %d test cases, loss %s", i+1, len(sets), len(rows), t.formatNumber(losses[i]))
		})
		folds[i] = value.NewList(append(fold, value.Named("loss", value.Num(losses[i])))...)
	}
	mean := stat.Mean(losses, sizes)
	if v.loss != "logl" && v.Choice("method") != "hold-out" {
		// pooled, because a correlation is not the mean of the folds' correlations
		mean = v.computeLoss(predicted, observed)
	}
	return value.WithAttrs(value.WithClass(value.Of(folds), "bn.kcv"), value.Named("loss", value.Str(v.loss)),
		value.Named("args", v.lossArgs),
		value.Named("bn", v.Arg("bn")), value.Named("mean", value.Num(mean)),
		value.Named("method", value.Str(v.Choice("method"))))
}

func (v crossValidation) fitTrainingRows(rows []int) value.Value {
	training := selectRows(value.Fields(v.cases), indices.Complement(value.FrameRowCount(v.cases), rows...))
	dag := v.Arg("bn")
	if !value.Inherits(dag, "bn") {
		dag = v.Invoke(
			"cextend", v.InvokeOn(v.OneOf("bn", listAlgorithms()...), training,
				value.Fields(v.List("algorithm.args"))...))
	}
	return v.InvokeWith(
		"bn.fit", slices.Concat(value.PositionalArgs(dag, training), []value.Arg{value.Named("method", v.Arg("fit"))},
			value.Fields(v.List("fit.args")))...)
}

func (v crossValidation) predict(fit, test value.Value) value.Value {
	method := value.Field(v.lossArgs, "predict")
	if v.loss == "pred-exact" {
		method = value.Str("exact")
	} else if method == value.Null {
		method = value.Str("parents")
	}
	options := append(value.Fields(value.Field(v.lossArgs, "predict.args")), value.Named("method", method))
	return v.InvokeWith("predict.bn.fit",
		append(value.PositionalArgs(fit, value.Field(v.lossArgs, "target"), test), options...)...)
}

// computeLoss returns the loss of predicted against observed. States are passed as their codes, and a missing
// prediction counts as an error.
func (v crossValidation) computeLoss(predicted, observed []float64) float64 {
	switch {
	case v.loss == "cor":
		return stat.Correlation(predicted, observed, nil)
	case v.isClassification():
		return learn.ComputeMisclassificationRate(predicted, observed)
	}
	return learn.ComputeMeanSquaredError(predicted, observed)
}

// runsArg returns the runs in the argument x, a result of bn.cv.
func runsArg(c *eval.Call) []value.Value {
	runs := []value.Value{c.Arg("x")}
	if value.Inherits(runs[0], "bn.kcv.list") {
		runs = c.List("x").V
	}
	if len(runs) == 0 || slices.ContainsFunc(runs, func(run value.Value) bool {
		return !value.Inherits(run, "bn.kcv") || run.Len() == 0 || run.Attr("mean").Len() != 1
	}) {
		panic(c.NewArgumentError("x", "the result of bn.cv"))
	}
	return runs
}

func listLosses(runs []value.Value) []float64 {
	return value.Map(runs, func(run value.Value) float64 { return value.AsDoubles(run.Attr("mean"))[0] })
}

func printValidation(c *eval.Call) value.Value {
	runs := runsArg(c)
	firstRun, losses := runs[0], listLosses(runs)
	readAttribute := func(attribute string) string { return strings.Join(value.Labels(firstRun.Attr(attribute)), "") }
	c.Printf("\n  %s cross-validation for Bayesian networks\n\n", readAttribute("method"))
	switch bn := firstRun.Attr("bn"); {
	case value.Inherits(bn, "bn.naive"):
		c.Printf("  target network structure:\n   [Naive Bayes Classifier]\n")
	case value.Inherits(bn, "bn"):
		c.Printf("  target network structure:\n")
		printWrapped(c, strings.SplitAfter(value.AsStrings(c.Invoke("modelstring", bn))[0], "]"))
	default:
		printRow(c, "target learning algorithm", findLabel(readAttribute("bn")))
	}
	switch readAttribute("method") {
	case "k-fold":
		printRow(c, "number of folds", fmt.Sprint(firstRun.Len()))
	case "hold-out":
		printRow(c, "number of splits", fmt.Sprint(firstRun.Len()))
		printRow(c, "size of the test subset", fmt.Sprint(value.Field(value.AsList(firstRun)[0], "test").Len()))
	}
	printRow(c, "loss function", findLabel(readAttribute("loss")))
	target := readStringField(firstRun.Attr("args"), "target")
	if target != "" {
		printRow(c, "training node", target)
	}
	if !c.Bool("print.loss") {
		return c.Invisible(c.Arg("x"))
	}
	if len(runs) == 1 {
		printRow(c, "expected loss", c.Format().FormatNumber(losses[0]))
	} else {
		printRow(c, "number of runs", fmt.Sprint(len(runs)))
		printRow(c, "average loss over the runs", c.Format().FormatNumber(stat.Mean(losses, nil)))
		printRow(c, "standard deviation of the loss", c.Format().FormatNumber(stat.StdDev(losses, nil)))
	}
	c.Printf("\n")
	return c.Invisible(c.Arg("x"))
}
