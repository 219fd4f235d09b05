package lm

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/graphs/base/indices"
	"chordal/stats/glm"
	"chordal/stats/linalg"
)

// fitInput holds the converted arguments of lm or glm.
type fitInput struct {
	design            *formula.Design
	response, weights value.Value
	offset            []float64
	rowNames          []string
}

// buildFittingFrame builds the model frame of a call to lm, glm or aov.
func buildFittingFrame(c *eval.Call, extras ...string) *formula.Frame {
	var spec formula.FrameSpec
	f := c.Arg("formula")
	if value.IsFrame(f) && !c.Has("data") {
		spec = formula.ReadFrameSpec(c, c.Invoke("formula", f), extras...)
		spec.Data = f
	} else {
		spec = formula.ReadFrameSpec(c, formula.From(c, f, c.Env()), extras...)
	}
	spec.DropUnusedLevels = true
	return formula.NewFrame(c, spec)
}

// matchFittingCall returns the matched call, with the function's name even if do.call passed the function as a
// value.
func matchFittingCall(c *eval.Call) *value.Call {
	call := c.MatchedCall()
	if !value.IsLanguage(call.Fn) {
		call.Fn = value.Sym(c.Name())
	}
	return call
}

func newFitInput(c *eval.Call, frame *formula.Frame) fitInput {
	if frame.RowCount() == 0 {
		panic(value.Errorf("%v", glm.ErrNoCases))
	}
	if !frame.Terms.HasResponse {
		panic(value.Errorf("the formula has no response; write it as y ~ x"))
	}
	frame.CheckFinite()
	rowNames := c.RunInterruptible(frame.RowCount()*eval.SortStepsPerElement, frame.RowLabels)
	return fitInput{
		formula.NewDesign(c, frame, c.Arg("contrasts")), frame.Response(), frame.Column("(weights)"), frame.Offset(),
		rowNames,
	}
}

// readMatrixInput reads the x, y and offset of lm.fit and glm.fit.
func readMatrixInput(c *eval.Call) fitInput {
	x := convert.AsMatrix(c.Arg("x"), "x")
	input := fitInput{response: c.Vector("y"), weights: value.Null, rowNames: convert.RowLabels(c.Arg("y"))}
	input.design = &formula.Design{
		Design: glm.NewDenseDesign(x.Data, x.Rows, x.Cols), Names: convert.ColumnLabels(c.Arg("x")),
		Contrasts: value.Null,
	}
	if c.HasNonNull("offset") {
		input.offset = c.Floats("offset")
	}
	if value.RowCount(input.response) != x.Rows || input.offset != nil && len(input.offset) != x.Rows {
		panic(value.Errorf("incompatible dimensions: 'y' and 'offset' need a value for each of the %d rows of 'x'",
			x.Rows))
	}
	if !x.IsFinite() || !linalg.Column(value.AsDoubles(input.response)).IsFinite() ||
		!linalg.Column(input.offset).IsFinite() {
		panic(value.Errorf("NA/NaN/Inf in 'x', 'y' or 'offset'"))
	}
	assign := c.Arg("x").Attr("assign")
	if assign != value.Null {
		input.design.Assign = value.AsInts(assign)
	}
	return input
}

func checkSingular(c *eval.Call, qr linalg.QR) {
	if !c.Bool("singular.ok") && qr.Rank < len(qr.Pivot) {
		panic(value.Errorf("singular fit encountered"))
	}
}

func pivotColumnNames(d *formula.Design, qr linalg.QR) []string {
	if d.Names == nil {
		return nil
	}
	return indices.Pick(d.Names, qr.Pivot)
}

func buildEffectNames(d *formula.Design, solution glm.Solution) []string {
	if d.Names == nil {
		return nil
	}
	names := make([]string, len(solution.Effects))
	copy(names, pivotColumnNames(d, solution.QR)[:solution.QR.Rank])
	return names
}

func newQRObject(input fitInput, qr linalg.QR, tolerance float64, usesGLMOrder bool) value.Value {
	if len(qr.Pivot) == 0 {
		return value.Null
	}
	rowNames := input.rowNames
	if qr.Aux == nil || qr.Factors.Rows != len(rowNames) {
		rowNames = nil
	}
	factors := value.Named("qr", convert.FromMatrix(qr.Factors, rowNames, pivotColumnNames(input.design, qr)))
	aux := value.Named("qraux", toNumbersOrNull(qr.Aux))
	rank := value.Named("rank", value.Int(qr.Rank))
	pivot := value.Named("pivot", value.ToOneBased(qr.Pivot))
	tol := value.Named("tol", value.Num(tolerance))
	if usesGLMOrder {
		return value.WithClass(newListWithoutNulls(factors, rank, aux, pivot, tol), "qr")
	}
	return value.WithClass(newListWithoutNulls(factors, aux, pivot, tol, rank), "qr")
}
