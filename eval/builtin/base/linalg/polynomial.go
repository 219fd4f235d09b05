package linalg

import (
	"context"
	"math/cmplx"
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/linalg"
)

var polynomialBuiltins = []eval.Builtin{{
	Name: "polyroot", Params: "z", Fn: findPolynomialRoots,
	Help:    "Returns the complex roots of the polynomial whose coefficients are z, from the constant term upwards.",
	Example: `Re(polyroot(c(6, -5, 1)))`,
}}

func findPolynomialRoots(c *eval.Call) value.Value {
	const maxDegree = 2000
	z := c.Arg("z")
	if !value.IsAtomic(z) || z.Type() == value.CharacterType {
		panic(c.NewArgumentError("z", "a numeric or complex vector"))
	}
	if z.Len() > maxDegree+1 {
		panic(value.Errorf("'z' has degree %d, and the limit is %d", z.Len()-1, maxDegree))
	}
	coefficients := value.AsComplexes(z)
	if slices.ContainsFunc(coefficients, func(x complex128) bool { return cmplx.IsNaN(x) || cmplx.IsInf(x) }) {
		panic(value.Errorf("invalid polynomial coefficient").Detailf("'z' has a missing or infinite element."))
	}
	roots, err := c.RunInterruptibleEngine(z.Len()*z.Len()*eval.FormatStepsPerElement,
		func(ctx context.Context) ([]complex128, error) { return linalg.FindPolynomialRoots(ctx, coefficients) })
	if err != nil {
		panic(value.Errorf("root finding failed for 'z': %v", err))
	}
	return value.Of(roots)
}
