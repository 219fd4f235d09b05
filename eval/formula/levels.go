package formula

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
)

func dropUnusedLevels(c *eval.Call, column value.Arg) value.Value {
	f := column.Value.(*value.Integer)
	isUsed := value.FindUsedLevels(f)
	if slices.Contains(isUsed, false) && f.Attr("contrasts") != value.Null {
		c.Warnf("contrasts dropped from factor %s due to missing levels", column.Name)
	}
	return value.SelectLevels(f, isUsed)
}

// recodeToFittedLevels recodes a factor, or strings, to the levels of a fitted model.
func recodeToFittedLevels(c *eval.Call, column value.Arg, levels []string) value.Value {
	if !value.IsFactor(column.Value) && column.Value.Type() != value.CharacterType {
		c.Warnf("variable '%s' is not a factor", column.Name)
		return column.Value
	}
	if slices.Equal(value.Levels(column.Value), levels) {
		return column.Value
	}
	labels := value.Labels(column.Value)
	codes := make([]int32, len(labels))
	var newLevels []string
	for i, position := range value.Match(value.Of(labels), value.Of(levels)) {
		codes[i] = int32(position + 1)
		if position < 0 {
			codes[i] = value.NAInt
			if labels[i] != value.NAString {
				newLevels = append(newLevels, labels[i])
			}
		}
	}
	newLevels = mergeSets(newLevels)
	if len(newLevels) == 1 {
		panic(value.Errorf("factor %s has new level %s", column.Name, newLevels[0]))
	} else if len(newLevels) > 1 {
		panic(value.Errorf("factor %s has new levels %s", column.Name, strings.Join(newLevels, ", ")))
	}
	factor := value.NewFactor(codes, levels)
	if value.Inherits(column.Value, "ordered") {
		return value.WithClass(factor, "ordered", "factor")
	}
	return factor
}

// Levels returns the levels of each predictor that is a factor or text: a
// fitted model's xlevels.
func (f *Frame) Levels() *value.List {
	var levels []value.Arg
	for v, column := range f.Columns[:len(f.Terms.Variables)] {
		if (v > 0 || !f.Terms.HasResponse) &&
			(value.IsFactor(column.Value) || column.Value.Type() == value.CharacterType) {
			levels = append(levels, value.Named(column.Name, value.AsFactor(column.Value).Attr("levels")))
		}
	}
	return value.NewList(levels...)
}

// asFactorOrNil returns v as a factor, or nil unless v is a factor, a character vector or a logical vector.
func asFactorOrNil(v value.Value) *value.Integer {
	if logicals, ok := v.(*value.Logical); ok {
		return value.NewFactor(value.Map(logicals.V, func(b value.Bool) int32 {
			if b == value.NABool {
				return value.NAInt
			}
			return int32(b) + 1
		}), []string{"FALSE", "TRUE"})
	}
	if value.IsFactor(v) || v.Type() == value.CharacterType {
		return value.AsFactor(v)
	}
	return nil
}
