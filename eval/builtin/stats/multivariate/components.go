package multivariate

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/matrixargs"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/describe"
	"chordal/stats/linalg"
)

const componentsExample = "prcomp(cbind(a = 1:4, b = c(2, 1, 4, 3)))"

var componentBuiltins = []eval.Builtin{
	{
		Name: "prcomp", Params: "x, retx = TRUE, center = TRUE, scale. = FALSE, tol = NULL, rank. = NULL, ...",
		Unsupported: "...", Fn: computePrincipalComponents,
		Help: "Finds the principal components of the columns of x.", Example: componentsExample,
	},
	{
		Name: "print.prcomp", Params: "x, print.x = FALSE, ...", Fn: func(c *eval.Call) value.Value {
			deviations, rotation := value.Field(c.List("x"), "sdev"), value.Field(c.List("x"), "rotation")
			c.Printf("Standard deviations (1, .., p=%d):\n", deviations.Len())
			c.InvokeOn("print", deviations, c.Dots()...)
			loadings := convert.AsMatrix(rotation, "rotation")
			c.Printf("\nRotation (n x k) = (%d x %d):\n", loadings.Rows, loadings.Cols)
			c.InvokeOn("print", rotation, c.Dots()...)
			scores := value.Field(c.List("x"), "x")
			if c.Bool("print.x") && scores.Len() > 0 {
				c.Printf("\nRotated variables:\n")
				c.InvokeOn("print", scores, c.Dots()...)
			}
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints the standard deviations and loadings of principal components.", Example: `prcomp(mathmark)`,
	},
	{
		Name: "summary.prcomp", Params: "object, ...",
		Inert: "...", Fn: summarizeComponents,
		Help:    "Gives the proportion of the variance in each principal component.",
		Example: "summary(" + componentsExample + ")",
	},
	{
		Name: "print.summary.prcomp", Params: `x, digits = max(3L, getOption("digits") - 3L), ...`,
		Fn: func(c *eval.Call) value.Value {
			importance := value.Field(c.List("x"), "importance")
			componentCount := convert.AsMatrix(importance, "importance").Cols
			retainedCount := convert.AsMatrix(value.Field(c.List("x"), "rotation"), "rotation").Cols
			if retainedCount < componentCount {
				c.Printf("Importance of first k=%d (out of %d) components:\n", retainedCount, componentCount)
				importance = value.Subset(importance, []value.Value{
					value.EmptyArg, value.Sequence(1, retainedCount),
				}, false)
			} else {
				c.Printf("Importance of components:\n")
			}
			c.InvokeOn("print", importance, append(c.Dots(), value.Named("digits", c.Arg("digits")))...)
			return c.Invisible(c.Arg("x"))
		},
		Help: "Prints the importance of principal components.", Example: `summary(prcomp(mathmark))`,
	},
	{
		Name: "predict.prcomp", Params: "object, newdata, ...",
		Unsupported: "...", Fn: func(c *eval.Call) value.Value {
			fit := c.List("object")
			if !c.Has("newdata") {
				return value.Field(fit, "x")
			}
			x, rotation := c.Arg("newdata"), value.Field(fit, "rotation")
			variables := convert.RowLabels(rotation)
			if variables != nil {
				x = c.InvokeWith("[", append(value.PositionalArgs(x, value.EmptyArg, value.Of(variables)),
					value.Named("drop", value.Lgl(false)))...)
			}
			return c.Invoke("%*%", c.Invoke("scale", x, value.Field(fit, "center"), value.Field(fit, "scale")),
				rotation)
		},
		Help:    "Gives the scores of cases on principal components.",
		Example: `predict(prcomp(mathmark), head(mathmark))`,
	},
}

func computePrincipalComponents(c *eval.Call) value.Value {
	// rejects non-finite input, so a non-finite value after scaling implies a constant column
	matrixargs.ReadFiniteMatrix(c, "x")
	standardized := c.Invoke("scale", c.Arg("x"), c.Arg("center"), c.Arg("scale."))
	x := convert.AsMatrix(standardized, "x")
	if !x.IsFinite() {
		panic(value.Errorf("cannot rescale a constant/zero column to unit variance"))
	}
	maxRank, tolerance := x.Cols, -1.0
	if c.HasNonNull("rank.") {
		maxRank = max(1, c.Count("rank."))
	}
	if c.HasNonNull("tol") {
		tolerance = c.NonNegative("tol")
	}
	matrixargs.CheckAllocation(x, matrixargs.VectorCopyCount)
	components := matrixargs.RunFactorization(c, x, func(x linalg.Matrix) describe.PrincipalComponents {
		return value.Must(describe.NewPrincipalComponents(x, maxRank, tolerance))
	})
	componentNames := convert.GenerateNames("PC", components.Rotation.Cols)
	readScaling := func(attribute string) value.Value {
		if standardized.Attr(attribute) == value.Null {
			return value.Lgl(false)
		}
		return standardized.Attr(attribute)
	}
	fields := []value.Arg{
		value.Named("sdev", value.Of(components.StandardDeviations)),
		value.Named("rotation", convert.FromMatrix(components.Rotation, convert.ColumnLabels(standardized),
			componentNames)),
		value.Named("center", readScaling("scaled:center")), value.Named("scale", readScaling("scaled:scale")),
	}
	if c.Bool("retx") {
		fields = append(
			fields, value.Named("x", convert.FromMatrix(components.ComputeScores(x), convert.RowLabels(standardized),
				componentNames)))
	}
	return value.WithClass(value.NewList(fields...), "prcomp")
}

func summarizeComponents(c *eval.Call) value.Value {
	deviations := value.AsDoubles(value.Field(c.List("object"), "sdev"))
	proportions, cumulativeProportions := describe.VarianceProportions(deviations)
	importance := linalg.Matrix{Rows: 3, Cols: len(deviations)}
	for i, deviation := range deviations {
		importance.Data = append(importance.Data, deviation, value.Round(proportions[i], 5),
			value.Round(cumulativeProportions[i], 5))
	}
	table := convert.FromMatrix(importance, []string{
		"Standard deviation", "Proportion of Variance", "Cumulative Proportion",
	}, convert.GenerateNames("PC", len(deviations)))
	return value.WithClass(
		value.NewList(slices.Concat(value.Fields(c.List("object")), []value.Arg{value.Named("importance", table)})...),
		"summary.prcomp")
}
