package vectorargs

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
)

// ToLabels returns R's as.character(x), with method dispatch.
func ToLabels(c *eval.Call, x value.Value) []string {
	if value.IsObject(x) && !value.IsFactor(x) {
		x = c.Invoke("as.character", x)
	}
	return value.Labels(x)
}

// AsFactor converts x to a factor. Unlike value.AsFactor, it labels the levels of a classed object, such as a
// Date, with its as.character method.
func AsFactor(c *eval.Call, x value.Value) *value.Integer {
	if value.IsFrame(x) {
		panic(value.Errorf("cannot make one factor of a data frame: select a column, or use lapply(d, factor)"))
	}
	if x.Type() == value.ListType {
		if slices.ContainsFunc(value.AsList(x), func(element value.Value) bool { return element.Len() != 1 }) {
			panic(value.Errorf("cannot make a factor of a list whose elements are not single values: unlist it first"))
		}
		x = value.WithNames(value.Concat(value.AsList(x)...), value.Names(x))
	}
	f := c.RunInterruptible(x.Len()*eval.SortStepsPerElement, func() *value.Integer { return value.AsFactor(x) })
	if !value.IsObject(x) || value.IsFactor(x) {
		return f
	}
	representatives := value.Match(value.Sequence(1, len(value.Levels(f))), value.WithoutAttributes(f))
	return Relabel(f, ToLabels(c, SelectElements(c, x, representatives)), nil)
}

func WithOrder(f *value.Integer, isOrdered bool) *value.Integer {
	if isOrdered {
		return value.WithClass(f, "ordered", "factor")
	}
	return value.WithClass(f, "factor")
}

// WithLevels returns f recoded to levels, matching its elements by label.
func WithLevels(f *value.Integer, levels []string) *value.Integer {
	if slices.Equal(value.Levels(f), levels) && !slices.Contains(levels, value.NAString) {
		return f
	}
	codes := MatchPositions(value.Of(append(slices.Clip(value.Levels(f)), value.NAString)), value.Of(levels)).V
	return value.With(value.Recode(f, codes, codes[len(codes)-1], levels), "contrasts", value.Null)
}

// Relabel returns f with labels in place of its levels, merging levels that have equal labels. The new levels
// are levels, or the distinct labels in order if that is nil.
func Relabel(f *value.Integer, labels, levels []string) *value.Integer {
	if levels == nil {
		levels = value.AsStrings(value.Unique(value.Of(labels)))
	}
	return value.Recode(f, MatchPositions(value.Of(labels), value.Of(levels)).V, value.NAInt, levels)
}

// ReadOrderedFlag returns the named logical argument, whose default is is.ordered(x).
func ReadOrderedFlag(c *eval.Call, name string) bool {
	if c.Has(name) {
		return c.Bool(name)
	}
	return value.Inherits(c.Arg("x"), "ordered")
}

func ReadFactor(c *eval.Call, name string) *value.Integer {
	if !value.IsFactor(c.Arg(name)) {
		panic(c.NewArgumentError(name, "a factor"))
	}
	return c.Arg(name).(*value.Integer)
}
