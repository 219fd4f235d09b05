package formula

import (
	"slices"
	"strconv"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/special"
)

// A FrameSpec holds the arguments of R's model.frame. Only Formula is required.
type FrameSpec struct {
	Formula value.Value // a formula or a terms object
	Data    value.Value // a data frame, list, environment or table
	// Subset and Extras are unevaluated, as they may name columns of Data. An
	// extra such as weights becomes the column "(weights)".
	Subset value.Value
	Extras []value.Arg
	// NAAction is a function or its name. nil means the na.action option, and
	// Null means none.
	NAAction         value.Value
	DropUnusedLevels bool
	Levels           value.Value // a list of the levels that factors must have
}

// ReadFrameSpec returns a FrameSpec for the formula f, with those of the arguments data, subset, na.action
// and extras that were supplied in c. The built-in must be Lazy and declare all these parameters.
func ReadFrameSpec(c *eval.Call, f value.Value, extras ...string) FrameSpec {
	spec := FrameSpec{Formula: f}
	if c.Has("data") {
		spec.Data = c.Arg("data")
	}
	if c.Has("subset") {
		spec.Subset = c.Expr("subset")
	}
	if c.Has("na.action") {
		spec.NAAction = c.Arg("na.action")
	}
	for _, name := range extras {
		if c.Has(name) {
			spec.Extras = append(spec.Extras, value.Named(name, c.Expr(name)))
		}
	}
	return spec
}

// A Frame is a model frame: a column for each of the Terms' variables, in
// order, and then the extras.
type Frame struct {
	Terms       *Terms
	Columns     []value.Arg
	RowNames    value.Vector
	OmittedRows value.Value // the na.action attribute: the omitted rows, or Null
}

// NewFrame evaluates the variables of spec.Formula in spec.Data, enclosed by the formula's environment.
func NewFrame(c *eval.Call, spec FrameSpec) *Frame {
	data := asData(c, spec.Data)
	terms := *AsTerms(c, spec.Formula, value.Names(data))
	env, ok := data.(*value.Env)
	if !ok {
		env = value.EnvOf(data, Env(spec.Formula, c.Env()))
	}
	f := &Frame{Terms: &terms, OmittedRows: value.Null}
	f.evaluateColumns(c, env, spec.Extras)
	f.setRowNames(data)
	if spec.Subset != nil {
		subset := evaluateVariable(c, spec.Subset, env)
		if subset != value.Null {
			f.selectRows(value.ResolveSubscript(subset, f.RowCount(), f.RowLabels()))
		}
	}
	f.handleNAs(c, spec.NAAction)
	for i, column := range f.Columns {
		if spec.Levels != nil && value.Field(spec.Levels, column.Name) != value.Null {
			f.Columns[i].Value = recodeToFittedLevels(c, column, value.AsStrings(value.Field(spec.Levels, column.Name)))
		} else if spec.DropUnusedLevels && value.IsFactor(column.Value) {
			f.Columns[i].Value = dropUnusedLevels(c, column)
		}
	}
	if terms.dataClasses == nil {
		terms.dataClasses = value.WithNames(value.Of(value.Map(f.Columns, classifyVariable)), f.columnNames())
	}
	return f
}

func asData(c *eval.Call, data value.Value) value.Value {
	switch {
	case data == nil || data == value.Null:
		return value.Null
	case data.Type() == value.ListType || data.Type() == value.EnvironmentType:
		return data
	case value.IsObject(data):
		return c.Invoke("as.data.frame", data)
	case value.Dim(data) != nil:
		panic(value.Errorf("'data' must be a data.frame, not a matrix or an array"))
	}
	panic(value.Errorf("'data' must be a data.frame, environment, or list, not %s", eval.Describe(data)))
}

// evaluateVariable evaluates expr in env. It skips compilation for a symbol bound in env, the common case.
func evaluateVariable(c *eval.Call, expr value.Value, env *value.Env) value.Value {
	if symbol, ok := expr.(*value.Symbol); ok && env.Has(symbol.Name) {
		return env.GetOr(symbol.Name, value.Null)
	}
	return c.Eval(expr, env)
}

func (f *Frame) evaluateColumns(c *eval.Call, env *value.Env, extras []value.Arg) {
	t, expressions := f.Terms, f.Terms.predictors
	if expressions == nil {
		expressions = t.Variables
	}
	t.predictors = make([]value.Value, len(expressions))
	for i, expr := range expressions {
		column := evaluateVariable(c, expr, env)
		f.Columns = append(f.Columns, value.Named(ColumnName(t.Variables[i]), column))
		t.predictors[i] = makePredictionCall(expr, column)
	}
	for _, extra := range extras {
		column := evaluateVariable(c, extra.Value, env)
		if column != value.Null {
			f.Columns = append(f.Columns, value.Named("("+extra.Name+")", column))
		}
	}
	for _, column := range f.Columns {
		if !value.IsAtomic(column.Value) {
			panic(value.Errorf("invalid type (%s) for variable '%s'", column.Value.Type(), column.Name))
		}
		if value.RowCount(column.Value) != value.RowCount(f.Columns[0].Value) {
			panic(value.Errorf("variable lengths differ (found for '%s')", column.Name))
		}
	}
}

func (f *Frame) setRowNames(data value.Value) {
	rowCount := value.FrameRowCount(data)
	if len(f.Columns) > 0 {
		rowCount = value.RowCount(f.Columns[0].Value)
	}
	if value.IsFrame(data) && value.FrameRowCount(data) == rowCount {
		f.RowNames = value.AsVector(data.Attr("row.names"))
		return
	}
	f.RowNames = value.NewAutomaticRowNames(rowCount)
	response := f.Response()
	names := value.Names(response)
	if value.IsMatrix(response) && value.DimLabels(response, 0) != nil {
		f.RowNames = value.Of(value.DimLabels(response, 0))
	} else if names != nil && len(names) == rowCount {
		f.RowNames = value.Of(names)
	}
}

// RowCount returns the number of cases.
func (f *Frame) RowCount() int { return f.RowNames.Len() }

// RowLabels returns the row names as text.
func (f *Frame) RowLabels() []string {
	numbers, ok := f.RowNames.(*value.Integer)
	if !ok {
		return value.AsStrings(f.RowNames)
	}
	// All the digits share one buffer, because an allocation per row would slow a large fit.
	digits, endOffsets := make([]byte, 0, 6*len(numbers.V)), make([]int32, len(numbers.V)+1)
	for i, number := range numbers.V {
		digits = strconv.AppendInt(digits, int64(number), 10)
		endOffsets[i+1] = int32(len(digits))
	}
	text, labels := string(digits), make([]string, len(numbers.V))
	for i := range labels {
		labels[i] = text[endOffsets[i]:endOffsets[i+1]]
	}
	return labels
}

func (f *Frame) columnNames() []string {
	return value.Map(f.Columns, func(column value.Arg) string { return column.Name })
}

// Column returns the column that has name, such as "(weights)", or Null.
func (f *Frame) Column(name string) value.Value {
	i := slices.IndexFunc(f.Columns, func(column value.Arg) bool { return column.Name == name })
	if i >= 0 {
		return f.Columns[i].Value
	}
	return value.Null
}

// Response returns the response column, or Null.
func (f *Frame) Response() value.Value {
	if !f.Terms.HasResponse {
		return value.Null
	}
	return f.Columns[0].Value
}

// Offset returns the sum of the offset terms and argument, or nil.
func (f *Frame) Offset() (sum []float64) {
	offsets := value.Map(f.Terms.FindCalls("offset"), func(v int) value.Value { return f.Columns[v].Value })
	for _, offset := range append(offsets, f.Column("(offset)")) {
		switch {
		case offset == value.Null:
		case !value.IsNumeric(offset) || offset.Len() != f.RowCount():
			panic(value.Errorf("'offset' must be numeric, with one value for each case"))
		case sum == nil:
			sum = value.AsDoubles(offset)
		default:
			sum = value.Zip(sum, value.AsDoubles(offset), len(sum), func(a, b float64) float64 { return a + b })
		}
	}
	return sum
}

// ToValue returns the frame as R's data frame with a terms attribute.
func (f *Frame) ToValue(c *eval.Call) *value.List {
	frame := value.With(value.NewList(f.Columns...), "names", value.Of(f.columnNames()))
	frame = value.With(value.With(frame, "terms", f.Terms.ToValue(c)), "row.names", f.RowNames)
	return value.With(value.WithClass(frame, "data.frame"), "na.action", f.OmittedRows)
}

// FrameFromValue returns the variables of terms, and any extras, from frame, a result of model.frame.
func FrameFromValue(frame value.Value, terms *Terms) *Frame {
	f := &Frame{Terms: terms, RowNames: value.AsVector(frame.Attr("row.names")), OmittedRows: frame.Attr("na.action")}
	for _, variable := range terms.Variables {
		column := value.Named(ColumnName(variable), value.Field(frame, ColumnName(variable)))
		if column.Value == value.Null {
			panic(value.Errorf("the model frame has no variable '%s'", column.Name))
		}
		f.Columns = append(f.Columns, column)
	}
	for _, name := range []string{"(weights)", "(offset)", "(etastart)", "(mustart)"} {
		extra := value.Field(frame, name)
		if extra != value.Null {
			f.Columns = append(f.Columns, value.Named(name, extra))
		}
	}
	return f
}

// CheckFinite raises an error if a column contains NA, NaN or an infinite value.
func (f *Frame) CheckFinite() {
	for _, column := range f.Columns {
		hasNonFinite := false
		switch x := column.Value.(type) {
		case *value.Double:
			hasNonFinite = slices.ContainsFunc(x.V, func(number float64) bool { return !special.IsFinite(number) })
		case *value.Integer:
			hasNonFinite = slices.Contains(x.V, value.NAInt)
		case *value.Logical:
			hasNonFinite = slices.Contains(x.V, value.NABool)
		case *value.Character:
			hasNonFinite = slices.Contains(x.V, value.NAString)
		}
		if hasNonFinite {
			panic(value.Errorf("NA/NaN/Inf in '%s'", column.Name))
		}
	}
}
