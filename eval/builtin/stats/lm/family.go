package lm

import (
	"fmt"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/glm"
)

var familyBuiltins = []eval.Builtin{
	newFamilyBuiltin("gaussian", "identity", "Normal errors, for glm."),
	newFamilyBuiltin("binomial", "logit",
		"Binomial errors, for glm. The response is 0 or 1, a factor whose first level is failure, a proportion with "+
			"weights, or cbind(successes, failures)."),
	newFamilyBuiltin("poisson", "log",
		"Poisson counts, for glm. With factors as predictors this is a log-linear model."),
	newFamilyBuiltin("Gamma", "inverse", "Gamma errors, for glm."),
	newFamilyBuiltin("inverse.gaussian", "1/mu^2", "Inverse Gaussian errors, for glm."),
	newFamilyBuiltin("quasibinomial", "logit", "The binomial family with an estimated dispersion."),
	newFamilyBuiltin("quasipoisson", "log", "The Poisson family with an estimated dispersion."),
	{
		Name: "quasi", Params: `link = "identity", variance = "constant"`, Lazy: true, Fn: buildQuasiFamily,
		Help:    "A family for glm with only a link and a variance: constant, mu(1-mu), mu, mu^2 or mu^3.",
		Example: `quasi(log, mu)`,
	},
	{
		Name: "negative.binomial", Package: "MASS", Params: `theta, link = "log"`, Lazy: true,
		Fn:   buildNegativeBinomialFamily,
		Help: "Counts with variance mu + mu^2 / theta, for glm.", Example: `negative.binomial(2)`,
	},
	{
		Name: "make.link", Params: "link",
		Fn: func(c *eval.Call) value.Value { return newLinkObject(c, value.Str(c.String("link"))) },
		Help: "Gives the functions of a link: logit, probit, cauchit, cloglog, identity, log, sqrt, 1/mu^2 or " +
			"inverse.",
		Example: `make.link("logit")$linkinv(0)`,
	},
	{
		Name: "power", Params: "lambda = 1", Fn: buildPowerLink,
		Help: "Gives the link eta = mu^lambda.", Example: `quasi(power(1/3), "mu")`,
	},
	{
		Name: "family", Params: "object, ...", Generic: eval.S3,
		Help: "Gives a model's family.", Example: `family(glm(am ~ wt, binomial, mtcars))`,
	},
	{
		Name: "family.glm", Params: "object, ...", Fn: newComponentAccessor("family"),
		Help:    "Gives a generalized linear model's family.",
		Example: `family(glm(breaks ~ wool + tension, poisson, warpbreaks))`,
	},
	{Name: "family.lm", Params: "object, ...", Fn: func(c *eval.Call) value.Value {
		return c.Invoke("gaussian")
	}, Help: "Gives the Gaussian family.", Example: `family(lm(dist ~ speed, cars))`},
	{
		Name: "print.family", Params: "x, ...", Fn: printFamily, Help: "Prints the names of a family and its link.",
		Example: `poisson()`,
	},
	{
		Name: ".link", Params: "link, part, x", Fn: applyLink,
		Help:    "Computes one of the functions in a link. Call them through the family.",
		Example: `binomial()$linkinv(0)`,
	},
	{
		Name: ".distribution", Params: "family, part, ...", Fn: applyDistribution,
		Help:    "Computes one of the functions in a family. Call them through the family.",
		Example: `binomial()$variance(0.5)`,
	},
}

func newFamilyBuiltin(name, link, help string) eval.Builtin {
	return eval.Builtin{
		Name: name, Params: `link = "` + link + `"`, Lazy: true, Fn: buildStandardFamily, Help: help,
		Example: name + "()",
	}
}

func buildStandardFamily(c *eval.Call) value.Value {
	dispersion := value.NA()
	if hasUnitDispersion(c.Name()) {
		dispersion = 1
	}
	return newFamilyObject(c, c.Name(), value.Str(c.Name()), value.Named("dispersion", value.Num(dispersion)))
}

func hasUnitDispersion(family string) bool { return family == "poisson" || family == "binomial" }

func buildQuasiFamily(c *eval.Call) value.Value {
	variance := strings.ReplaceAll(c.DeparseArg("variance"), " ", "")
	if _, ok := glm.Quasi(variance); !ok {
		variance = strings.ReplaceAll(c.String("variance"), " ", "")
	}
	if _, ok := glm.Quasi(variance); !ok {
		panic(c.NewArgumentError("variance", `"constant", "mu(1-mu)", "mu", "mu^2" or "mu^3"`))
	}
	return newFamilyObject(c, "quasi", value.Str(variance), value.Named("varfun", value.Str(variance)),
		value.Named("dispersion", value.Num(value.NA())))
}

func buildNegativeBinomialFamily(c *eval.Call) value.Value {
	theta := c.Float("theta")
	if !(theta > 0) {
		panic(c.NewArgumentError("theta", "a positive number"))
	}
	return newFamilyObject(c, "Negative Binomial("+c.Format().FormatNumber(value.Round(theta, 4))+")", value.Num(theta))
}

func newComponentCall(builtin string, spec value.Value, component string, params ...string) *value.Call {
	args := value.PositionalArgs(spec, value.Str(component))
	for _, param := range params {
		args = append(args, value.Arg{Value: value.Sym(param)})
	}
	return value.NewCall(builtin, args...)
}

func newComponentFunction(
	c *eval.Call, builtin string, spec value.Value, component string, params ...string,
) value.Arg {
	return value.Named(component, &value.Closure{
		Params: value.Map(params, func(param string) value.Arg { return value.Named(param, value.EmptyArg) }),
		Body:   newComponentCall(builtin, spec, component, params...), Env: c.DefiningEnv(),
	})
}

// extractSpec returns the link or distribution specification in code, if code is a call of builtin for component,
// and otherwise nil.
func extractSpec(code value.Value, builtin, component string) value.Value {
	if fn, ok := code.(*value.Closure); ok {
		code = fn.Body
	} else if code.Type() == value.ExpressionType && code.Len() == 1 {
		if assignment, ok := value.IsCallTo(value.AsList(code)[0], "<-"); ok && len(assignment.Args) == 2 {
			code = assignment.Args[1].Value // initialize is mustart <- ...
		}
	}
	call, ok := value.IsCallTo(code, builtin)
	if !ok || len(call.Args) < 2 {
		return nil
	}
	if name, ok := call.Args[1].Value.(*value.Character); !ok || !slices.Equal(name.V, []string{component}) {
		return nil
	}
	return call.Args[0].Value
}

func newLinkObject(c *eval.Call, spec value.Value) value.Value {
	name := spec
	resolveLink(spec) // validates spec
	if value.IsNumeric(spec) {
		name = value.Str(fmt.Sprint("mu^", value.Round(value.AsDoubles(spec)[0], 3)))
	}
	return value.WithClass(value.NewList(
		newComponentFunction(c, ".link", spec, "linkfun", "mu"),
		newComponentFunction(c, ".link", spec, "linkinv", "eta"),
		newComponentFunction(c, ".link", spec, "mu.eta", "eta"),
		newComponentFunction(c, ".link", spec, "valideta", "eta"), value.Named("name", name),
	), "link-glm")
}

func buildPowerLink(c *eval.Call) value.Value {
	switch lambda := c.Float("lambda"); {
	case lambda <= 0:
		return newLinkObject(c, value.Str("log"))
	case lambda == 1:
		return newLinkObject(c, value.Str("identity"))
	case lambda > 0:
		return newLinkObject(c, value.Num(lambda))
	}
	panic(c.NewArgumentError("lambda", "a number"))
}

// readLink reads a link's name, with or without quotes, or a link object.
func readLink(c *eval.Call) value.Value {
	linkExpr := c.Expr("link")
	if value.IsLanguage(linkExpr) {
		name := value.Deparse(linkExpr)
		if _, ok := glm.LookupLink(name); ok {
			return newLinkObject(c, value.Str(name))
		}
	}
	if value.Inherits(c.Arg("link"), "link-glm") {
		return c.Arg("link")
	}
	return newLinkObject(c, value.Str(c.String("link")))
}

func newFamilyObject(c *eval.Call, name string, spec value.Value, extraFields ...value.Arg) value.Value {
	link := readLink(c)
	copyLinkComponent := func(component string) value.Arg {
		return value.Named(component, value.Field(link, component))
	}
	newDistributionFunction := func(component string, params ...string) value.Arg {
		return newComponentFunction(c, ".distribution", spec, component, params...)
	}
	initializer := value.NewCall("<-",
		value.PositionalArgs(value.Sym("mustart"),
			newComponentCall(".distribution", spec, "initialize", "y", "weights"))...)
	fields := []value.Arg{
		value.Named("family", value.Str(name)), value.Named("link", value.Field(link, "name")),
		copyLinkComponent("linkfun"), copyLinkComponent("linkinv"),
		newDistributionFunction("variance", "mu"), newDistributionFunction("dev.resids", "y", "mu", "wt"),
		newDistributionFunction("aic", "y", "n", "mu", "wt", "dev"), copyLinkComponent("mu.eta"),
		value.Named("initialize", value.NewExpression([]value.Value{initializer})),
		newDistributionFunction("validmu", "mu"), copyLinkComponent("valideta"),
	}
	if !strings.HasPrefix(name, "quasi") && name != "gaussian" && name != "inverse.gaussian" {
		fields = append(fields, newDistributionFunction("simulate", "object", "nsim"))
	}
	return value.WithClass(value.NewList(append(fields, extraFields...)...), "family")
}

func printFamily(c *eval.Call) value.Value {
	x := c.List("x")
	c.Printf("\nFamily: %s \nLink function: %s \n\n", joinWithSpaces(value.Field(x, "family")),
		joinWithSpaces(value.Field(x, "link")))
	return c.Invisible(x)
}

// resolveLink returns the link that spec identifies by name or, if it is numeric, by exponent.
func resolveLink(spec value.Value) glm.Link {
	if value.IsNumeric(spec) {
		return glm.NewPowerLink(requireNumber(spec, "power"))
	}
	link, ok := glm.LookupLink(joinWithSpaces(spec))
	if !ok {
		panic(value.Errorf("‘%s’ link not recognised", joinWithSpaces(spec)))
	}
	return link
}

// resolveDistribution returns the family that spec identifies by name or variance function or, if spec is numeric,
// the negative binomial family with that theta.
func resolveDistribution(spec value.Value) glm.Family {
	if value.IsNumeric(spec) {
		return glm.NegativeBinomial(requireNumber(spec, "theta"))
	}
	var family glm.Family
	name, isQuasi := strings.CutPrefix(joinWithSpaces(spec), "quasi")
	switch name {
	case "gaussian":
		family = glm.Gaussian()
	case "binomial":
		family = glm.Binomial()
	case "poisson":
		family = glm.Poisson()
	case "Gamma":
		family = glm.Gamma()
	case "inverse.gaussian":
		family = glm.InverseGaussian()
	default:
		family, isQuasi = glm.Quasi(name)
		if !isQuasi {
			panic(value.Errorf("‘%s’ family not recognised", name))
		}
	}
	if isQuasi {
		family.AIC = func(glm.Data, []float64, float64) float64 { return value.NA() }
	}
	return family
}

func applyLink(c *eval.Call) value.Value {
	link, x := resolveLink(c.Arg("link")), c.Floats("x")
	transform := link.Derivative
	switch c.OneOf("part", "linkfun", "linkinv", "mu.eta", "valideta") {
	case "valideta":
		return value.Lgl(link.IsValid(x))
	case "linkfun":
		transform = link.Eta
	case "linkinv":
		transform = link.Mean
	}
	return value.WithShapeOf(value.Of(transform(x)), c.Arg("x"))
}

func applyDistribution(c *eval.Call) value.Value {
	family := resolveDistribution(c.Arg("family"))
	args := append(c.DotValues(), slices.Repeat([]value.Value{value.Null}, 5)...)
	readNumbers := func(i int) []float64 { return value.AsDoubles(value.AsVector(args[i]).Recycle(args[0].Len())) }
	var result []float64
	switch c.OneOf("part", "variance", "validmu", "dev.resids", "aic", "initialize", "simulate") {
	case "validmu":
		return value.Lgl(family.IsValidMean(readNumbers(0)))
	case "aic":
		return value.Num(family.AIC(glm.Data{
			Y: readNumbers(0), Trials: readNumbers(1), Weights: readNumbers(3),
		}, readNumbers(2), requireNumber(args[4], "deviance")))
	case "simulate":
		return drawResponses(newModel(c, args[0]), c.Arg("family"), value.CheckLength(requireNumber(args[1], "nsim")))
	case "variance":
		result = family.Variance(readNumbers(0))
	case "dev.resids":
		result = family.Deviances(readNumbers(0), readNumbers(1), readNumbers(2))
	case "initialize":
		result = family.Start(glm.Data{Y: readNumbers(0), Weights: readNumbers(1)})
	}
	return value.WithShapeOf(value.Of(result), args[0])
}
