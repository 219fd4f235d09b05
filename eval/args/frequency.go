package args

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
)

// ResolveFrequencyColumn decides whether a numeric column Freq of data holds counts or is a variable, and
// returns data marked for convert.FindFrequencyColumn. specifications are the formulas, graphs or names that
// select variables.
//
// Freq is a variable if a specification names it. Otherwise it holds counts if data has each combination of
// the other columns exactly once, and is a variable, with a message, if combinations repeat unequally. Any
// other frame is an error.
func ResolveFrequencyColumn(c *eval.Call, data value.Value, specifications ...value.Value) value.Value {
	countColumn := convert.FindFrequencyColumn(data)
	if countColumn < 0 {
		return data
	}
	if slices.ContainsFunc(specifications, func(v value.Value) bool { return isFrequencyNamed(c, v) }) {
		return convert.WithFrequencyAsVariable(data)
	}
	cache := c.State[replicationCache]()
	if cache.frame != data {
		*cache = replicationCache{data, convert.ClassifyReplication(data, countColumn)}
	}
	reason := "some combinations of the other columns have no row"
	switch cache.replication {
	case convert.EachOnce:
		return data
	case convert.RepeatsUnequally:
		c.Messagef("'Freq' is read as a variable and not as counts, because combinations of the other columns repeat " +
			"unequally. For counts, give xtabs(Freq ~ ., data).")
		return convert.WithFrequencyAsVariable(data)
	case convert.RepeatsEqually:
		reason = "each combination of the other columns has several rows"
	}
	panic(value.Errorf("the column 'Freq' could be counts or a variable, because %s. For counts, give "+
		"xtabs(Freq ~ ., data), or data[rep(seq_len(nrow(data)), data$Freq), names(data) != \"Freq\"], or in dmod "+
		"write Freq on the left of the formula. For a variable, name it among the variables or rename the column",
		reason))
}

// ResolveCases is ResolveFrequencyColumn for a reader that requires one row for each case. param names the argument
// that holds the data.
func ResolveCases(c *eval.Call, data value.Value, param string, specifications ...value.Value) value.Value {
	return convert.ExpandCounts(ResolveFrequencyColumn(c, data, specifications...), param)
}

// replicationCache holds the most recently classified frame, so that a loop of tests classifies it once.
type replicationCache struct {
	frame       value.Value
	replication convert.Replication
}

// isFrequencyNamed reports whether Freq is one of the variables of specification.
func isFrequencyNamed(c *eval.Call, specification value.Value) bool {
	value.CheckNesting(specification)
	switch {
	case formula.Is(specification):
		return slices.Contains(slices.Concat(formula.ParseGenerators(specification, []string{})...), "Freq")
	case value.Inherits(specification, "iModel"):
		return isFrequencyNamed(c, value.Field(specification, "varNames"))
	case convert.IsGraph(specification) || value.IsMatrix(specification) && value.IsNumeric(specification):
		return slices.Contains(convert.AsGraph(specification).Names, "Freq")
	case specification.Type() == value.ListType:
		return slices.ContainsFunc(value.AsList(specification), func(v value.Value) bool {
			return isFrequencyNamed(c, v)
		})
	case specification.Type() != value.CharacterType:
		return false
	case specification.Len() == 1 && strings.Contains(value.AsStrings(specification)[0], "~"):
		return isFrequencyNamed(c, formula.From(c, specification, c.Global))
	}
	return slices.Contains(value.AsStrings(specification), "Freq")
}
