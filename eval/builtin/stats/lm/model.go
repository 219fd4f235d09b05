package lm

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/portable"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/glm"
	"chordal/stats/linalg"
)

// A model wraps the list that lm or glm returned, for the duration of one method call.
type model struct {
	c      *eval.Call
	object value.Value
	isGLM  bool

	cachedFrame  *formula.Frame
	cachedDesign *formula.Design
}

func newModel(c *eval.Call, object value.Value) *model {
	if object.Type() != value.ListType || !formula.Is(value.Field(object, "terms")) {
		panic(value.Errorf("expected a model from lm or glm, not %s", eval.Describe(object)))
	}
	return &model{c: c, object: object, isGLM: value.Inherits(object, "glm")}
}

// readModel reads the argument name, which must have the class of the method being called.
func readModel(c *eval.Call, name string) *model {
	for _, class := range []string{"summary.lm", "summary.glm", "glm", "aov", "mlm", "lm"} {
		if strings.HasSuffix(c.Name(), "."+class) {
			c.Object(name, class)
			break
		}
	}
	return newModel(c, c.Arg(name))
}

// readSingleResponseModel is readModel for a method that supports only one response.
func readSingleResponseModel(c *eval.Call, name string) *model {
	if value.Inherits(c.Arg(name), "mlm") {
		panic(value.Errorf("%s is not provided for a model with several responses; fit each response separately",
			c.Name()))
	}
	return readModel(c, name)
}

func (m *model) field(name string) value.Value { return value.Field(m.object, name) }

func (m *model) readNumber(name string) float64 { return requireNumber(m.field(name), name) }

// readNumbers returns the elements of the field name, or nil if there is no such field.
func (m *model) readNumbers(name string) []float64 {
	if m.field(name) == value.Null {
		return nil
	}
	return value.AsDoubles(m.field(name))
}

func (m *model) caseCount() int { return value.RowCount(m.field("residuals")) }

func (m *model) caseNames() []string { return convert.RowLabels(m.field("residuals")) }

// readSizedNumbers is readNumbers for a field that must have length n.
func (m *model) readSizedNumbers(name string, n int) []float64 {
	numbers := m.readNumbers(name)
	if len(numbers) != n {
		panic(value.Errorf("the model's '%s' must contain %d numbers, not %d", name, n, len(numbers)))
	}
	return numbers
}

func (m *model) coefficientNames() []string { return convert.RowLabels(m.field("coefficients")) }

// toCaseVector returns x named by case, with NA for the cases that na.exclude omitted.
func (m *model) toCaseVector(x []float64) value.Value {
	return padExcluded(value.WithNames(value.Of(x), m.caseNames()), m.field("na.action"))
}

func (m *model) readTerms() *formula.Terms { return formula.AsTerms(m.c, m.field("terms"), nil) }

func (m *model) family() string {
	if !m.isGLM {
		return "gaussian"
	}
	return readFamilyName(m.field("family"))
}

// findCallArgument returns the unevaluated argument name of the call that fitted the model.
func (m *model) findCallArgument(name string) value.Value {
	if call, ok := m.field("call").(*value.Call); ok {
		return value.Field(call.AsList(), name)
	}
	return value.Null
}

// buildFrameSpec returns the specification that rebuilds the model frame from data or, if data is nil, from the
// model's original data.
func (m *model) buildFrameSpec(data value.Value) formula.FrameSpec {
	env := formula.Env(m.field("terms"), m.c.Env())
	spec := formula.FrameSpec{
		Formula: m.field("terms"), Data: cmp.Or(data, m.field("data")), Subset: m.findCallArgument("subset"),
		DropUnusedLevels: true,
	}
	if spec.Data == value.Null {
		spec.Data = m.c.Eval(m.findCallArgument("data"), env)
	} else if spec.Data.Attr(portable.RestrictedAttribute) != value.Null {
		// A saved model has only its own columns. The others are available if its data still exist.
		m.c.Catch([]string{"error"}, func() {
			current := m.c.Eval(m.findCallArgument("data"), env)
			if containsColumns(current, spec.Data) {
				spec.Data = current
			}
		})
	}
	naAction := m.findCallArgument("na.action")
	if naAction != value.Null {
		spec.NAAction = m.c.Eval(naAction, env)
	}
	for _, name := range []string{"weights", "offset"} {
		spec.Extras = append(spec.Extras, value.Named(name, m.findCallArgument(name)))
	}
	return spec
}

func containsColumns(data, columns value.Value) bool {
	return data.Type() == value.ListType && !slices.ContainsFunc(value.Fields(columns), func(column value.Arg) bool {
		return !value.Identical(value.Field(data, column.Name), column.Value)
	})
}

func (m *model) frame() *formula.Frame {
	if m.cachedFrame == nil && value.IsFrame(m.field("model")) {
		m.cachedFrame = formula.FrameFromValue(m.field("model"), m.readTerms())
	} else if m.cachedFrame == nil {
		m.cachedFrame = formula.NewFrame(m.c, m.buildFrameSpec(nil))
	}
	return m.cachedFrame
}

func (m *model) buildDesign(frame *formula.Frame) *formula.Design {
	return formula.NewDesign(m.c, frame, m.field("contrasts"))
}

func (m *model) design() *formula.Design {
	if m.cachedDesign == nil {
		m.cachedDesign = m.buildDesign(m.frame())
		if m.cachedDesign.Rows != m.caseCount() ||
			len(m.cachedDesign.Columns) != value.RowCount(m.field("coefficients")) {
			panic(value.Errorf("the data have changed since the model was fitted"))
		}
	}
	return m.cachedDesign
}

// weights returns the weights of the last least-squares iteration.
func (m *model) weights() []float64 { return readCaseWeights(m.field("weights"), m.caseCount()) }

func (m *model) priorWeights() []float64 {
	if m.isGLM {
		return readCaseWeights(m.field("prior.weights"), m.caseCount())
	}
	return m.weights()
}

func (m *model) observationCount() int { return glm.Data{Weights: m.priorWeights()}.CaseCount() }

func (m *model) readQR() linalg.QR {
	if m.field("coefficients").Len() == 0 {
		return linalg.QR{}
	}
	storedQR := m.field("qr")
	if storedQR == value.Null {
		panic(value.Errorf("the model has no 'qr' component; fit it without qr = FALSE"))
	}
	columnCount := value.Field(storedQR, "pivot").Len()
	if columnCount != len(m.coefficientNames()) {
		panic(value.Errorf("the model was fitted with %d coefficients, but 'coefficients' now names %d", columnCount,
			len(m.coefficientNames())))
	}
	return linalg.QR{
		Factors: convert.AsMatrix(value.Field(storedQR, "qr"), "qr"),
		Rank:    int(requireNumber(value.Field(storedQR, "rank"), "rank")),
		Pivot:   value.Map(value.AsInts(value.Field(storedQR, "pivot")), func(j int) int { return j - 1 }),
	}
}

// computeResidualSumOfSquares returns the weighted sum of squares of the working residuals.
func (m *model) computeResidualSumOfSquares() float64 {
	return glm.SumOfSquares(m.readNumbers("residuals"), m.weights())
}

func (m *model) deviance() float64 {
	if m.isGLM {
		return m.readNumber("deviance")
	}
	return m.computeResidualSumOfSquares()
}

// computeDispersion returns the family's dispersion if it is fixed, and otherwise Pearson's estimate.
func (m *model) computeDispersion() (dispersion float64, isDispersionKnown bool) {
	if m.isGLM {
		fixedDispersion := value.AsDoubles(value.Field(m.field("family"), "dispersion"))
		if len(fixedDispersion) == 1 && !math.IsNaN(fixedDispersion[0]) {
			return fixedDispersion[0], true
		} else if len(fixedDispersion) == 0 && hasUnitDispersion(m.family()) {
			return 1, true
		}
	}
	return glm.EstimateDispersion(m.readNumbers("residuals"), m.weights(), m.readNumber("df.residual")), false
}

// readDispersion returns the argument dispersion if it was supplied, and otherwise the model's
// dispersion.
func (m *model) readDispersion() (dispersion float64, isDispersionKnown bool) {
	if m.c.HasNonNull("dispersion") {
		return m.c.NonNegative("dispersion"), true
	}
	return m.computeDispersion()
}

// buildProblem returns a problem with the glm's family and control and the data of frame, but no design.
func (m *model) buildProblem(frame *formula.Frame) problem {
	p := newProblem(m.c, m.field("family"), m.field("control"))
	if frame == m.cachedFrame && m.field("y") != value.Null {
		p.Data, p.Offset = glm.Data{Y: m.readNumbers("y"), Weights: m.priorWeights()}, m.readNumbers("offset")
		return p
	}
	p.Data, p.Offset = readResponse(m.c, m.family(), frame.Response(), frame.Column("(weights)")), frame.Offset()
	p.Trials = nil
	return p
}

func (m *model) buildFittedProblem() problem { return m.buildProblem(m.frame()) }

// requireNumber returns v, a field of a model, as one number. Any other value raises an error that names
// description.
func requireNumber(v value.Value, description string) float64 {
	if !value.IsNumeric(v) || v.Len() != 1 {
		panic(value.Errorf("the model's %s must be one number, not %s", description, eval.Describe(v)))
	}
	return value.AsDoubles(v)[0]
}

// splitResponses splits a model with several responses into one model for each.
func (m *model) splitResponses() []value.Arg {
	coefficients := m.field("coefficients")
	if !value.IsMatrix(coefficients) {
		return value.PositionalArgs(m.object)
	}
	names := value.DimLabels(coefficients, 1)
	return value.Map(value.Range(value.Dim(coefficients)[1]), func(j int) value.Arg {
		name, responseModel := "Y"+strconv.Itoa(j+1), value.WithClass(m.object, "lm")
		if names != nil && names[j] != "" {
			name = names[j]
		}
		for _, fieldName := range []string{"coefficients", "residuals", "fitted.values", "effects"} {
			column := convert.AsMatrix(m.field(fieldName), fieldName).Col(j)
			responseModel = value.WithField(responseModel, fieldName,
				value.WithNames(value.Of(column), value.DimLabels(m.field(fieldName), 0)))
		}
		if call, ok := m.field("call").(*value.Call); ok {
			responseFormula := formula.New(value.Sym(name), formula.Right(m.field("terms")), nil)
			responseModel = value.WithField(responseModel, "call",
				withArgument(call, value.Named("formula", responseFormula)))
		}
		return value.Named(name, responseModel)
	})
}
