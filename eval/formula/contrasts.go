package formula

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/glm"
)

// DefaultContrasts returns the name of the contrast function that the contrasts option specifies for factor.
func DefaultContrasts(c *eval.Call, factor value.Value) value.Value {
	names, ok := c.Option("contrasts").(*value.Character)
	if !ok || names.Len() != 2 {
		panic(value.Errorf("the contrasts option must name two functions: for unordered and for ordered factors"))
	}
	return value.Str(names.V[value.BoolOf(value.Inherits(factor, "ordered"))])
}

func requireFactor(x value.Value) *value.Integer {
	if !value.IsFactor(x) && x.Type() != value.LogicalType {
		panic(value.Errorf("contrasts apply only to factors"))
	}
	return asFactorOrNil(x)
}

// Contrasts is R's contrasts: the matrix that codes the factor x, with a row for each level. Unless isReduced
// is set, it also has a column for each level.
func Contrasts(c *eval.Call, x value.Value, isReduced bool) value.Value {
	factor := requireFactor(x)
	levels, contrasts := value.Levels(factor), factor.Attr("contrasts")
	if len(levels) > MaxColumns {
		panic(value.Errorf("a factor in a model may have at most %d levels, not %d", MaxColumns, len(levels)))
	}
	value.CheckLength(float64(len(levels) * len(levels)))
	if !isReduced {
		return value.WithDimNames(value.WithDim(value.Of(glm.Indicators(len(levels), -1)), len(levels), len(levels)),
			nil, levels, levels)
	}
	if contrasts == value.Null {
		contrasts = DefaultContrasts(c, factor)
	}
	if name, ok := contrasts.(*value.Character); ok && name.Len() == 1 {
		contrasts = c.Apply(c.MustFindFunction(name.V[0], c.Env()), value.Arg{Value: factor.Attr("levels")})
	}
	if !value.IsNumeric(contrasts) || !value.IsMatrix(contrasts) || value.RowCount(contrasts) != len(levels) {
		panic(value.Errorf("contrasts must be a numeric matrix with a row for each of the %d levels", len(levels)))
	}
	return contrasts
}

// WithContrasts is R's `contrasts<-`. It retains columnCount columns of the matrix spec, or the number of
// levels minus one if columnCount is 0, and adds orthogonal columns if spec has too few.
func WithContrasts(c *eval.Call, x, spec value.Value, columnCount int) *value.Integer {
	factor := requireFactor(x)
	levels := value.Levels(factor)
	n := len(levels)
	if n < 2 {
		panic(value.Errorf("contrasts can be applied only to factors with 2 or more levels"))
	}
	if value.IsFunction(spec) {
		spec = c.Apply(spec, value.Arg{Value: value.Int(n)})
	}
	if spec == value.Null || spec.Type() == value.CharacterType {
		return value.With(factor, "contrasts", spec)
	}
	if !value.IsNumeric(spec) {
		panic(value.Errorf("numeric contrasts or contrast name expected"))
	}
	if value.RowCount(spec) != n {
		panic(value.Errorf("wrong number of contrast matrix rows"))
	}
	if columnCount < 1 || columnCount > n {
		columnCount = n - 1
	}
	cells, names := value.AsDoubles(spec), value.DimLabels(spec, 1)
	if len(cells) < n*columnCount {
		cells, columnCount = value.Must(glm.CompleteContrasts(cells, n)), min(columnCount, n-1)
	}
	if names != nil {
		names = slices.Concat(names, make([]string, columnCount))[:columnCount]
	}
	return value.With(factor, "contrasts",
		value.WithDimNames(value.WithDim(value.Of(cells[:n*columnCount]), n, columnCount), nil, levels, names))
}
