package lm

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/glm"
)

var contrastBuiltins = []eval.Builtin{{
	Name: "contr.treatment", Params: "n, base = 1, contrasts = TRUE, sparse = FALSE", Unsupported: "sparse",
	Fn:      buildTreatmentContrasts,
	Help:    "Codes a factor so that each coefficient compares a level with the base level. It is the default.",
	Example: `contr.treatment(3)`,
}, {
	Name: "contr.SAS", Params: "n, contrasts = TRUE, sparse = FALSE", Unsupported: "sparse",
	Fn:   buildTreatmentContrasts,
	Help: "Codes a factor so that each coefficient compares a level with the last.", Example: `contr.SAS(3)`,
}, {
	Name: "contr.sum", Params: "n, contrasts = TRUE, sparse = FALSE", Unsupported: "sparse",
	Fn:   newContrastBuiltin(glm.SumContrasts),
	Help: "Codes a factor so that the effects of its levels sum to zero.", Example: `contr.sum(3)`,
}, {
	Name: "contr.helmert", Params: "n, contrasts = TRUE, sparse = FALSE", Unsupported: "sparse",
	Fn:      newContrastBuiltin(glm.HelmertContrasts),
	Help:    "Codes a factor so that each coefficient compares a level with the mean of those before it.",
	Example: `contr.helmert(3)`,
}, {
	Name: "contr.poly", Params: "n, scores = 1:n, contrasts = TRUE, sparse = FALSE", Unsupported: "sparse",
	Fn:      buildPolynomialContrasts,
	Help:    "Codes a factor by linear, quadratic and higher trends. It is the default for ordered factors.",
	Example: `contr.poly(3)`,
}, {
	Name: "contrasts", Params: "x, contrasts = TRUE, sparse = FALSE", Unsupported: "sparse",
	Fn:   func(c *eval.Call) value.Value { return formula.Contrasts(c, c.Arg("x"), c.Bool("contrasts")) },
	Help: "Gives the matrix that codes a factor in a model.", Example: `contrasts(gl(3, 2))`,
}, {
	Name: "contrasts<-", Params: "x, how.many = NULL, value",
	Fn: func(c *eval.Call) value.Value {
		return formula.WithContrasts(c, c.Arg("x"), c.Arg("value"), readContrastCount(c))
	},
	Help:    "Sets how a factor is coded: by a matrix, a function or a function's name.",
	Example: "f <- gl(3, 2)\ncontrasts(f) <- contr.sum(3)",
}, {
	Name: "C", Params: "object, contr, how.many, ...", Lazy: true, Fn: setContrasts,
	Help:    "Gives a factor with its coding set, for use in a formula.",
	Example: `lm(breaks ~ C(tension, sum), warpbreaks)`,
}}

// readContrastLevels reads the argument n, which is either the levels or their count.
func readContrastLevels(c *eval.Call) []string {
	n := c.Arg("n").Len()
	isCount := n == 1 && value.IsNumeric(c.Arg("n"))
	if isCount {
		n = c.Int("n")
	}
	if n < 2 || n > formula.MaxColumns {
		panic(value.Errorf("contrasts need from 2 to %d levels, not %d", formula.MaxColumns, n))
	}
	value.CheckLength(float64(n * n))
	if isCount {
		return convert.GenerateNames("", n)
	}
	return c.Strings("n")
}

func newIndicatorMatrix(levels []string) value.Value {
	return newMatrix(glm.Indicators(len(levels), -1), len(levels), len(levels), levels, levels)
}

func buildTreatmentContrasts(c *eval.Call) value.Value {
	levels := readContrastLevels(c)
	if !c.Bool("contrasts") {
		return newIndicatorMatrix(levels)
	}
	n, base := len(levels), len(levels)
	if c.Name() == "contr.treatment" {
		base = c.Int("base")
	}
	if base < 1 || base > n {
		panic(value.Errorf("baseline group number out of range"))
	}
	return newMatrix(glm.Indicators(n, base-1), n, n-1, levels, slices.Concat(levels[:base-1], levels[base:]))
}

func newContrastBuiltin(computeCells func(levels int) []float64) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		levels := readContrastLevels(c)
		if !c.Bool("contrasts") {
			return newIndicatorMatrix(levels)
		}
		return newMatrix(computeCells(len(levels)), len(levels), len(levels)-1, levels, nil)
	}
}

func buildPolynomialContrasts(c *eval.Call) value.Value {
	const maxLevels = 96
	n := len(readContrastLevels(c))
	if n > maxLevels {
		panic(value.Errorf("polynomial contrasts allow at most %d levels, not %d", maxLevels, n))
	}
	scores := value.AsDoubles(value.Sequence(1, n))
	if c.Has("scores") {
		scores = c.Floats("scores")
	}
	if len(scores) != n {
		panic(c.NewArgumentError("scores", "one number for each level"))
	}
	_, cells, err := glm.NewPolynomials(scores, n-1)
	if err != nil {
		panic(c.NewArgumentError("scores", "a different number for each level"))
	}
	names := value.Map(value.Range(n), func(degree int) string { return "^" + strconv.Itoa(degree) })
	if c.Bool("contrasts") {
		copy(names[1:], []string{".L", ".Q", ".C"})
		return newMatrix(cells, n, n-1, nil, names[1:])
	}
	return newMatrix(append(makeOnes(n), cells...), n, n, nil, names)
}

func readContrastCount(c *eval.Call) int {
	if !c.HasNonNull("how.many") {
		return 0
	}
	if c.Int("how.many") < 1 {
		panic(c.NewArgumentError("how.many", "1 or more"))
	}
	return c.Int("how.many")
}

func setContrasts(c *eval.Call) value.Value {
	object := c.Arg("object")
	if !value.IsFactor(object) {
		panic(c.NewArgumentError("object", "a factor"))
	}
	var spec value.Value
	name := c.DeparseArg("contr")
	if !c.Has("contr") {
		spec = formula.DefaultContrasts(c, object)
	} else if slices.Contains([]string{"treatment", "sum", "helmert", "poly", "SAS"}, name) {
		spec = value.Str("contr." + name)
	} else {
		spec = c.Arg("contr")
	}
	if spec.Type() == value.CharacterType && spec.Len() == 1 && (c.Has("how.many") || len(c.Dots()) > 0) {
		spec = c.MustFindFunction(value.AsStrings(spec)[0], c.Env())
	}
	if value.IsFunction(spec) {
		spec = c.Apply(spec, append(value.PositionalArgs(value.Int(len(value.Levels(object)))), c.Dots()...)...)
	}
	return formula.WithContrasts(c, object, spec, readContrastCount(c))
}
