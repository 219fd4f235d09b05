package frame

import (
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/dataframe"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
)

var reshapeBuiltins = []eval.Builtin{{
	Name: "reshape", Fn: reshapeFrame,
	Params: `data, varying = NULL, v.names = NULL, timevar = "time", idvar = "id", ids = NULL, times = NULL, ` +
		`drop = NULL, direction, new.row.names = NULL, sep = ".", split = NULL`,
	Help: "Converts repeated measurements between wide form, with a column for each time, and long form, with a row " +
		"for each.\n\n" +
		"For the long direction, varying lists the columns, such as x.1 and x.2. For the wide direction, idvar and " +
		"timevar name the columns of the subject and the time. " +
		"Given only a reshaped frame, it inverts that reshaping.",
	Example: `reshape(data.frame(id = 1:2, x.1 = 3:4, x.2 = 5:6), direction = "long", varying = 2:3)`,
}}

// A reshapeSpec maps between the long and wide forms of a data frame.
type reshapeSpec struct {
	varying  [][]string // for each measurement, its wide column at each time
	measures []string   // the measurements' names in long form
	ids      []string
	time     string
	times    value.Value
}

func reshapeFrame(c *eval.Call) value.Value {
	data := c.DataFrame("data")
	longAttribute, wideAttribute := data.Attr("reshapeLong"), data.Attr("reshapeWide")
	toLong := wideAttribute != value.Null
	if c.Has("direction") || longAttribute == value.Null && wideAttribute == value.Null {
		toLong = c.OneOf("direction", "wide", "long") == "long"
	}
	spec := reshapeSpec{
		measures: c.Strings("v.names"), ids: c.Strings("idvar"), time: c.String("timevar"), times: c.Arg("times"),
	}
	switch {
	case toLong && wideAttribute != value.Null && !c.HasNonNull("varying"):
		spec = readRecordedSpec(data, wideAttribute)
	case !toLong && longAttribute != value.Null && !c.Has("timevar") && !c.Has("idvar"):
		spec = readRecordedSpec(data, longAttribute)
	case c.HasNonNull("varying"):
		spec.readVarying(c, data, toLong)
	case toLong:
		panic(value.Errorf("no 'reshapeWide' attribute, must specify 'varying'"))
	}
	if c.HasNonNull("drop") {
		data = dataframe.SelectColumns(data,
			indices.Complement(data.Len(), dataframe.ResolveColumns(data, c.Arg("drop"))...))
	}
	var result *value.List
	if toLong {
		result = spec.reshapeToLong(c, data)
	} else {
		result = spec.reshapeToWide(c, data)
	}
	if c.HasNonNull("new.row.names") {
		return value.With(result, "row.names",
			convert.AsRowNames(c.Arg("new.row.names"), value.FrameRowCount(result), ""))
	}
	return result
}

func readRecordedSpec(data *value.List, record value.Value) reshapeSpec {
	readField := func(name string) []string { return value.AsStrings(value.Field(record, name)) }
	return reshapeSpec{
		varying: resolveColumnSets(data, value.Field(record, "varying")), measures: readField("v.names"),
		ids:  readField("idvar"),
		time: strings.Join(readField("timevar"), ""), times: value.Field(record, "times"),
	}
}

// resolveColumnSets returns the column names of data that each element of the list sets, or each row of the
// matrix sets, selects.
func resolveColumnSets(data *value.List, sets value.Value) [][]string {
	if value.IsMatrix(sets) {
		sets = value.Of(value.Map(value.Range(value.RowCount(sets)), func(i int) value.Value {
			return value.SelectRows(sets, []int{i})
		}))
	}
	return value.Map(value.AsList(sets), func(set value.Value) []string {
		if set.Type() == value.CharacterType {
			return value.AsStrings(set)
		}
		return indices.Pick(value.NamesOrBlank(data), dataframe.ResolveColumns(data, set))
	})
}

func (spec *reshapeSpec) readVarying(c *eval.Call, data *value.List, toLong bool) {
	varying := c.Arg("varying")
	if varying.Type() == value.ListType || value.IsMatrix(varying) {
		spec.varying = resolveColumnSets(data, varying)
		return
	}
	names := resolveColumnSets(data, value.ListOf(varying))[0]
	if len(spec.measures) == 0 && toLong {
		spec.inferFromNames(c, names)
		return
	}
	// The measurements are interleaved, as in x.1, y.1, x.2, y.2.
	spec.varying = make([][]string, max(1, len(spec.measures)))
	for i, name := range names {
		spec.varying[i%len(spec.varying)] = append(spec.varying[i%len(spec.varying)], name)
	}
}

// inferFromNames derives the measurements and times from column names such as x.1.
func (spec *reshapeSpec) inferFromNames(c *eval.Call, names []string) {
	var times []string
	columns := map[[2]string]string{}
	for _, name := range names {
		measure, time := splitName(c, name)
		if !slices.Contains(spec.measures, measure) {
			spec.measures = append(spec.measures, measure)
		}
		if !slices.Contains(times, time) {
			times = append(times, time)
		}
		columns[[2]string{measure, time}] = name
	}
	for _, measure := range spec.measures {
		spec.varying = append(spec.varying, value.Map(times, func(time string) string {
			name, ok := columns[[2]string{measure, time}]
			if !ok {
				panic(value.Errorf("'varying' has no column of '%s' for the time %s", measure, time))
			}
			return name
		}))
	}
	if spec.times != value.Null {
		return
	}
	spec.times = value.Of(times)
	if !slices.ContainsFunc(times, func(time string) bool { _, ok := value.ParseNumber(time); return !ok }) {
		spec.times = value.Coerce(spec.times, value.DoubleType)
	}
}

func splitName(c *eval.Call, name string) (measure, time string) {
	pattern, includesMatch, isFixed := c.Arg("sep"), false, true
	if c.HasNonNull("split") {
		isSet := func(readField string) bool {
			return slices.Contains(value.AsBools(value.Field(c.List("split"), readField)), value.True)
		}
		pattern, includesMatch, isFixed = value.Field(c.List("split"), "regexp"), isSet("include"), isSet("fixed")
	} else if c.String("sep") == "" {
		pattern, includesMatch, isFixed = value.Str("[A-Za-z][0-9]"), true, false
	}
	match := c.InvokeOn("regexpr", pattern, value.Arg{Value: value.Str(name)}, value.Named("fixed", value.Lgl(isFixed)))
	start, runes := value.AsInts(match)[0]-1, []rune(name)
	if start < 0 || start >= len(runes) {
		panic(
			value.Errorf(
				"failed to guess time-varying variables from their names: specify 'v.names' or 'sep' for '%s'", name))
	}
	if includesMatch {
		return string(runes[:start+1]), string(runes[start+1:])
	}
	return string(runes[:start]), string(runes[start+value.AsInts(match.Attr("match.length"))[0]:])
}

func (spec reshapeSpec) reshapeToLong(c *eval.Call, data *value.List) *value.List {
	if len(spec.varying) == 0 || len(spec.varying[0]) == 0 ||
		slices.ContainsFunc(spec.varying, func(columnSet []string) bool {
			return len(columnSet) != len(spec.varying[0])
		}) {
		panic(value.Errorf("'varying' arguments must be the same length"))
	}
	n, timeCount := value.FrameRowCount(data), len(spec.varying[0])
	if spec.times == value.Null {
		spec.times = value.Sequence(1, timeCount)
	}
	if len(spec.measures) == 0 {
		spec.measures = value.Map(spec.varying, func(columnSet []string) string { return columnSet[0] })
	}
	if spec.times.Len() != timeCount || len(spec.measures) != len(spec.varying) {
		panic(value.Errorf("'varying' must have a column for each of 'times' and each of 'v.names'"))
	}
	constantColumns := dataframe.Unpack(
		dataframe.SelectColumns(
			data, indices.Complement(data.Len(),
				dataframe.ResolveColumns(data, value.Of(slices.Concat(spec.varying...)))...)))
	f := dataframe.Frame{
		Names: constantColumns.Names,
		Columns: value.Map(constantColumns.Columns, func(v value.Value) value.Value {
			return dataframe.RecycleRows(v, n*timeCount)
		}), RowNames: value.NewAutomaticRowNames(n * timeCount),
	}
	columnSet := func(name string, column value.Value) {
		j := f.ResolveOrAddColumns(value.Str(name))[0]
		f.Columns[j] = column
	}
	times := dataframe.RepeatInRuns(spec.times, n, n*timeCount)
	columnSet(spec.time, times)
	for m, name := range spec.measures {
		columnSet(
			name, dataframe.ConcatRows(
				c, indices.Pick(data.V, dataframe.ResolveColumns(data, value.Of(spec.varying[m])))))
	}
	if len(spec.ids) == 1 && !slices.Contains(f.Names, spec.ids[0]) {
		ids := value.Value(value.Sequence(1, n))
		if c.HasNonNull("ids") {
			ids = dataframe.RecycleToColumn(c.Arg("ids"), n)
		}
		columnSet(spec.ids[0], dataframe.RecycleRows(ids, n*timeCount))
	}
	if !c.HasNonNull("new.row.names") {
		parts := value.PositionalArgs(
			append(indices.Pick(f.Columns, dataframe.ResolveColumns(f.ToList(), value.Of(spec.ids))), times)...)
		f.RowNames = convert.AsRowNames(c.InvokeWith("paste", append(parts, value.Named("sep", value.Str(".")))...),
			n*timeCount, "")
	}
	varying := value.Map(spec.varying, func(columnSet []string) value.Value { return value.Of(columnSet) })
	return value.With(f.Pack(), "reshapeLong", value.NewList(value.Named("varying", value.Of(varying)),
		value.Named("v.names", value.Of(spec.measures)), value.Named("idvar", value.Of(spec.ids)),
		value.Named("timevar", value.Str(spec.time))))
}

func (spec reshapeSpec) reshapeToWide(c *eval.Call, data *value.List) *value.List {
	time := dataframe.ResolveColumns(data, value.Str(spec.time))
	ids := dataframe.ResolveColumns(data, value.Of(spec.ids))
	recordedMeasures := value.Value(value.Of(spec.measures))
	if len(spec.measures) == 0 {
		recordedMeasures = value.Null
		spec.measures = indices.Pick(value.Names(data), indices.Complement(data.Len(), slices.Concat(time, ids)...))
	}
	measures, n := dataframe.ResolveColumns(data, value.Of(spec.measures)), value.FrameRowCount(data)
	subjects, firstIndexes := dataframe.GroupRows(c, value.FlattenColumns(dataframe.SelectColumns(data, ids)), n)
	timeGroups, firstTimeIndexes := value.GroupElements(value.AsVector(data.V[time[0]]))
	times := value.SelectRows(data.V[time[0]], firstTimeIndexes)
	labels := value.AsStrings(c.Invoke("as.character", times))
	if spec.varying == nil {
		spec.varying = value.Map(spec.measures, func(name string) []string {
			return value.Map(labels, func(label string) string {
				return name + c.String("sep") + value.FormatNAString(label)
			})
		})
	}
	if len(spec.varying) != len(measures) || slices.ContainsFunc(spec.varying, func(set []string) bool {
		return len(set) != len(labels)
	}) {
		panic(value.Errorf("'varying' must have a name for each time and each of 'v.names'"))
	}
	constantColumns := dataframe.SelectColumns(data, indices.Complement(data.Len(), slices.Concat(time, measures)...))
	_, distinctRows := dataframe.GroupRows(c, value.FlattenColumns(constantColumns), n)
	if len(distinctRows) > len(firstIndexes) {
		c.Warnf("some constant variables are really varying")
	}
	f := dataframe.Unpack(dataframe.SelectRows(c, constantColumns, firstIndexes))
	for t, rows := range indices.ByGroup(timeGroups, 0, len(labels)) {
		c.CheckInterrupt()
		sourceRows := slices.Repeat([]int{-1}, len(firstIndexes))
		for _, row := range slices.Backward(rows) {
			sourceRows[subjects[row]] = row
		}
		if len(sourceRows)-len(dataframe.FindIndexes(sourceRows, -1)) < len(rows) {
			c.Warnf("multiple rows match for %s=%s: first taken", spec.time, value.FormatNAString(labels[t]))
		}
		for m, j := range measures {
			f.Add(spec.varying[m][t], value.SelectRows(data.V[j], sourceRows))
		}
	}
	varying := value.WithDim(value.Of(slices.Clone(f.Names[constantColumns.Len():])), len(measures), len(labels))
	return value.With(f.Pack(), "reshapeWide",
		value.NewList(value.Named("v.names", recordedMeasures), value.Named("timevar", value.Str(spec.time)),
			value.Named("idvar", value.Of(spec.ids)), value.Named("times", times), value.Named("varying", varying)))
}
