package lm

import (
	"slices"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/glm"
)

// readFamily reads the argument family: a family object, its constructor, or the constructor's name.
func readFamily(c *eval.Call) value.Value {
	family := c.Arg("family")
	if family.Type() == value.CharacterType || value.IsFunction(family) {
		family = c.Apply(c.Func("family"))
	}
	if family.Type() != value.ListType || value.Field(family, "family") == value.Null {
		panic(c.NewArgumentError("family", "a family such as binomial or poisson"))
	}
	return family
}

func readFamilyName(family value.Value) string { return joinWithSpaces(value.Field(family, "family")) }

// A familyReader converts the functions of a family object to the engine's. It uses the engine directly for
// built-in functions, and calls the R code of user-defined ones.
type familyReader struct {
	c      *eval.Call
	family value.Value
}

func (r familyReader) callComponent(component string, args ...[]float64) value.Value {
	fn := value.Field(r.family, component)
	if !value.IsFunction(fn) {
		panic(value.Errorf("the family has no function '%s'", component))
	}
	return r.c.Apply(fn, value.Map(args, func(x []float64) value.Arg {
		return value.Arg{Value: value.Of(slices.Clone(x))}
	})...)
}

func (r familyReader) evaluateVector(component string, args ...[]float64) []float64 {
	return value.AsDoubles(value.AsVector(r.callComponent(component, args...)).Recycle(len(args[0])))
}

func (r familyReader) newTransform(component string) glm.Transform {
	return func(x []float64) []float64 { return r.evaluateVector(component, x) }
}

func (r familyReader) newPredicate(component string) func([]float64) bool {
	return func(x []float64) bool {
		return value.Field(r.family, component) == value.Null ||
			slices.Equal(value.AsBools(r.callComponent(component, x)), []value.Bool{value.True})
	}
}

// findCommonSpec returns the built-in link or distribution specification common to all components, or nil if the
// user has replaced any of them.
func (r familyReader) findCommonSpec(builtin string, components ...string) value.Value {
	specs := value.Map(components, func(component string) value.Value {
		return extractSpec(value.Field(r.family, component), builtin, component)
	})
	if slices.Contains(specs, nil) || slices.ContainsFunc(specs, func(spec value.Value) bool {
		return !value.Identical(spec, specs[0])
	}) {
		return nil
	}
	return specs[0]
}

func (r familyReader) readLink() (link glm.Link, isBuiltin bool) {
	spec := r.findCommonSpec(".link", "linkfun", "linkinv", "mu.eta", "valideta")
	if spec != nil {
		return resolveLink(spec), true
	}
	return glm.Link{
		Eta: r.newTransform("linkfun"), Mean: r.newTransform("linkinv"), Derivative: r.newTransform("mu.eta"),
		IsValid: r.newPredicate("valideta"),
	}, false
}

func (r familyReader) readDistribution() (family glm.Family, isBuiltin bool) {
	spec := r.findCommonSpec(".distribution", "variance", "dev.resids", "aic", "validmu", "initialize")
	if spec != nil {
		return resolveDistribution(spec), true
	}
	return glm.Family{
		Variance: r.newTransform("variance"), IsValidMean: r.newPredicate("validmu"), Start: r.computeInitialMeans,
		Deviances: func(y, mu, weights []float64) []float64 { return r.evaluateVector("dev.resids", y, mu, weights) },
		AIC: func(data glm.Data, mu []float64, deviance float64) float64 {
			if data.Trials == nil {
				data.Trials = makeOnes(len(mu))
			}
			return requireNumber(r.callComponent("aic", data.Y, data.Trials, mu, data.Weights, []float64{deviance}),
				"AIC")
		},
	}, false
}

func (r familyReader) computeInitialMeans(data glm.Data) []float64 {
	env := value.EnvOf(value.NewList(
		value.Named("y", value.Of(data.Y)), value.Named("weights", value.Of(data.Weights)),
		value.Named("nobs", value.Int(len(data.Y))),
		value.Named("family", r.family), value.Named("mustart", value.Null), value.Named("etastart", value.Null),
		value.Named("start", value.Null),
	), r.c.Global)
	r.c.Invoke("eval", value.Field(r.family, "initialize"), env)
	return value.AsDoubles(value.AsVector(env.GetOr("mustart", value.Null)).Recycle(len(data.Y)))
}
