package portable

import (
	"math"
	"slices"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

// A large lm or glm stores only the triangular factor of its QR decomposition. R's methods need the Householder
// reflections too, so they are computed when the model is saved, and dropped when it is loaded here.

// maxExportedQRCells is the size of the largest design matrix whose decomposition is saved in full.
const maxExportedQRCells = 1 << 27

// qrFields are the fields of a model that depend on the form of its decomposition.
var qrFields = []string{"qr", "effects", "R"}

func withFullQR(in *eval.Interp, model value.Value) value.Value {
	qr := value.Field(model, "qr")
	if !value.Inherits(model, "lm") || qr.Type() != value.ListType || value.Field(qr, "qraux") != value.Null {
		return model
	}
	columnCount := value.Field(qr, "pivot").Len()
	// If the decomposition is not available, R's methods that need it stop at the missing values.
	exported := value.WithField(model, "qr", value.WithField(qr, "qraux", value.Of(
		slices.Repeat([]float64{value.NA()}, columnCount))))
	if value.RowCount(value.Field(model, "residuals"))*columnCount <= maxExportedQRCells {
		in.Catch([]string{"error"}, func() { exported = computeFullQRFields(in, model) })
	}
	original := value.Map(qrFields, func(name string) value.Arg { return value.Named(name, value.Field(model, name)) })
	exported = value.WithField(exported, "qr",
		value.With(value.Field(exported, "qr"), originalAttribute, value.NewList(original...)))
	if value.IsLoaded(model) {
		return value.MarkLoaded(exported)
	}
	return exported
}

// withCompactQR is the inverse of withFullQR.
func withCompactQR(model value.Value) value.Value {
	for _, field := range value.Fields(value.Field(model, "qr").Attr(originalAttribute)) {
		model = value.WithField(model, field.Name, field.Value)
	}
	return model
}

func computeFullQRFields(in *eval.Interp, model value.Value) value.Value {
	fullQR := in.Eval(&value.Call{Fn: in.FindBuiltin("stats::qr.lm"), Args: value.PositionalArgs(model)}, in.Global)
	for _, name := range []string{"rank", "pivot"} {
		if !value.Identical(value.Field(fullQR, name), value.Field(value.Field(model, "qr"), name)) {
			panic(value.Errorf("the full QR decomposition has a different %s", name))
		}
	}
	qr := linalg.QR{
		Factors: convert.AsMatrix(value.Field(fullQR, "qr"), "qr"), Aux: value.AsDoubles(value.Field(fullQR, "qraux")),
		Rank: value.AsInts(value.Field(fullQR, "rank"))[0],
	}
	model = value.WithField(value.WithField(model, "qr", fullQR), "effects", computeEffects(model, qr))
	r := value.Field(model, "R")
	if r != value.Null {
		model = value.WithField(model, "R", value.WithAttrsOf(value.Of(qr.R(qr.Factors.Cols).Data), r))
	}
	return model
}

// computeEffects returns Q'z for each weighted working response z of model.
func computeEffects(model value.Value, qr linalg.QR) value.Value {
	readNumbers := func(name string) []float64 { return value.AsDoubles(value.Field(model, name)) }
	residuals, predictors := readNumbers("residuals"), readNumbers("fitted.values")
	if value.Inherits(model, "glm") {
		predictors = readNumbers("linear.predictors")
	}
	weights, offset, caseCount := readNumbers("weights"), readNumbers("offset"),
		value.RowCount(value.Field(model, "residuals"))
	if len(predictors) != len(residuals) || len(offset) > 0 && len(offset) < caseCount {
		panic(value.Errorf("the model's fields have different lengths"))
	}
	var effects []float64
	for start := 0; start < len(residuals); start += caseCount {
		var response []float64
		for i := range caseCount {
			z := predictors[start+i] + residuals[start+i]
			if len(offset) > 0 {
				z -= offset[i]
			}
			if len(weights) == 0 {
				response = append(response, z)
			} else if weights[i] != 0 {
				response = append(response, z*math.Sqrt(weights[i]))
			}
		}
		effects = append(effects, qr.QTy(response)...)
	}
	stored, names := value.Field(model, "effects"), make([]string, qr.Factors.Rows)
	copy(names, convert.RowLabels(stored))
	if !value.IsMatrix(stored) {
		return value.WithNames(value.Of(effects), names)
	}
	return value.WithDimNames(value.WithDim(value.Of(effects), len(names), len(effects)/len(names)), nil, names,
		value.DimLabels(stored, 1))
}
