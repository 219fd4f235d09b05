package lm

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/formula"
	"chordal/eval/value"
	"chordal/stats/glm"
)

var polyBuiltins = []eval.Builtin{{
	Name: "poly", Params: "x, ..., degree = 1, coefs = NULL, raw = FALSE, simple = FALSE", Fn: buildPolynomials,
	Help:    "Gives orthogonal polynomials in a variable, or its raw powers if raw is TRUE.",
	Example: `lm(mpg ~ poly(wt, 2), mtcars)`,
}, {
	Name: "predict.poly", Params: "object, newdata, ...", Fn: predictPoly,
	Help: "Evaluates the polynomials that poly made at new points.", Example: `predict(poly(1:5, 2), 6)`,
}}

func buildPolynomials(c *eval.Call) value.Value {
	variables, degree := append([]value.Value{c.Arg("x")}, c.DotValues()...), c.Int("degree")
	lastArgument := variables[len(variables)-1]
	if len(variables) > 1 && lastArgument.Len() == 1 && value.IsNumeric(lastArgument) && !c.Has("degree") {
		variables, degree = variables[:len(variables)-1], value.AsInts(lastArgument)[0]
	}
	if degree < 1 || degree > formula.MaxColumns {
		panic(value.Errorf("'degree' must be from 1 to %d", formula.MaxColumns))
	}
	var columns [][]float64
	for _, v := range variables {
		if !value.IsNumeric(v) || value.RowCount(v) != value.RowCount(variables[0]) {
			panic(value.Errorf("the variables of 'poly' must be numeric and of one length, not %s", eval.Describe(v)))
		}
		columns = slices.AppendSeq(columns, slices.Chunk(value.AsDoubles(v), max(1, value.RowCount(v))))
	}
	if len(columns) != 1 {
		return buildMultivariateBasis(columns, degree, c.Arg("coefs"), c.Bool("raw"))
	}
	basis := buildUnivariateBasis(columns[0], degree, c.Arg("coefs"), c.Bool("raw"))
	if c.Bool("simple") {
		return value.WithShapeOf(value.WithoutAttributes(basis), basis)
	}
	return basis
}

func buildUnivariateBasis(x []float64, degree int, coefs value.Value, isRaw bool) *value.Double {
	value.CheckLength(float64(len(x)) * float64(degree+1))
	var cells []float64
	switch {
	case isRaw:
		cells = glm.Powers(x, degree)
	case coefs != value.Null:
		p := glm.Polynomials{
			Centres: value.AsDoubles(value.Field(coefs, "alpha")), Norms: value.AsDoubles(value.Field(coefs, "norm2")),
		}
		if len(p.Centres) < degree || len(p.Norms) < len(p.Centres)+2 {
			panic(value.Errorf("'coefs' must come from a call of poly with this degree"))
		}
		cells = p.Evaluate(x)[:len(x)*degree]
	case slices.ContainsFunc(x, math.IsNaN):
		panic(value.Errorf("missing values are not allowed in 'poly'"))
	default:
		p, values, err := glm.NewPolynomials(x, degree)
		value.Check(err)
		cells, coefs = values, value.NewList(value.Named("alpha", value.Of(p.Centres)),
			value.Named("norm2", value.Of(p.Norms)))
	}
	basis := value.With(newMatrix(cells, len(x), degree, nil, convert.GenerateNames("", degree)), "coefs", coefs)
	return value.WithClass(value.With(basis, "degree", value.Sequence(1, degree)), "poly", "matrix")
}

// buildMultivariateBasis returns the products of polynomials in variables whose total degree is at most degree.
func buildMultivariateBasis(variables [][]float64, degree int, coefs value.Value, isRaw bool) value.Value {
	if len(variables) == 0 || coefs != value.Null && coefs.Len() != len(variables) {
		panic(
			value.Errorf(
				"'poly' requires at least one variable, and 'coefs', if supplied, must have one element for each"))
	}
	var bases [][]float64
	var basisCoefs []value.Value
	for i, x := range variables {
		variableCoefs := coefs
		if coefs != value.Null {
			variableCoefs = value.AsList(coefs)[i]
		}
		basis := buildUnivariateBasis(x, degree, variableCoefs, isRaw)
		bases, basisCoefs = append(bases, basis.V), append(basisCoefs, basis.Attr("coefs"))
	}
	products, ok := glm.CrossPolynomials(bases, degree, formula.MaxColumns)
	if !ok {
		panic(value.Errorf("'poly' would produce more than %d columns", formula.MaxColumns))
	}
	design := glm.Design{
		Rows: len(variables[0]), Columns: value.Map(products, func(p glm.Product) glm.Column { return p.Column }),
	}
	value.CheckLength(float64(design.Rows) * float64(len(products)))
	names := value.Map(products, func(p glm.Product) string {
		return strings.Join(value.Map(p.Degrees, strconv.Itoa), ".")
	})
	basis := newMatrix(design.ToMatrix(value.NA()), design.Rows, len(products), nil, names)
	basis = value.With(basis, "degree", value.Ints(value.Map(products, func(p glm.Product) int {
		return p.TotalDegree
	})...))
	if !isRaw {
		basis = value.With(basis, "coefs", value.ListOf(basisCoefs...))
	}
	return value.WithClass(basis, "poly", "matrix")
}

func predictPoly(c *eval.Call) value.Value {
	object := c.Arg("object")
	if !c.Has("newdata") {
		return object
	}
	coefs, degree := object.Attr("coefs"), slices.Max(append(value.AsInts(object.Attr("degree")), 1))
	return c.InvokeWith("poly", value.Arg{Value: c.Arg("newdata")}, value.Named("degree", value.Int(degree)),
		value.Named("coefs", coefs), value.Named("raw", value.Lgl(coefs == value.Null)),
		value.Named("simple", value.Lgl(true)))
}
