package math

import (
	"math"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/value"
	"chordal/stats/rng"
)

const kindParams = "kind = NULL, normal.kind = NULL, sample.kind = NULL"

var seedBuiltins = []eval.Builtin{
	{
		Name: "set.seed", Params: "seed, " + kindParams, Fn: setSeed,
		Help:    "Seeds the random number generator. Its sequence is the same as R's.",
		Example: "set.seed(1)\nrunif(2)",
	},
	{
		Name: "RNGkind", Params: kindParams, Fn: func(c *eval.Call) value.Value {
			previousKinds := listGeneratorKinds(args.Generator(c.Interp))
			if setKinds(c) {
				return c.Invisible(previousKinds)
			}
			return previousKinds
		},
		Help: "Returns or sets the kinds of generator. sample.kind = \"Rounding\" makes sample draw as R did before " +
			"version 3.6.\n\n" +
			"The only kind is \"Mersenne-Twister\", and the only normal.kind is \"Inversion\".",
		Example: `RNGkind()`,
	},
	{
		Name: "RNGversion", Params: "vstr", Fn: setRNGVersion,
		Help: "Selects the default generators of a version of R, 1.7.0 or later.", Example: `RNGversion("4.0.0")`,
	},
}

func listGeneratorKinds(g *rng.Generator) value.Value {
	if g.UsesRounding {
		return value.Strs("Mersenne-Twister", "Inversion", "Rounding")
	}
	return value.Strs("Mersenne-Twister", "Inversion", "Rejection")
}

// setKinds applies the arguments kind, normal.kind and sample.kind, and reports whether any of them is
// non-NULL.
func setKinds(c *eval.Call) bool {
	if c.HasNonNull("kind") {
		c.OneOf("kind", "Mersenne-Twister", "default")
	}
	if c.HasNonNull("normal.kind") {
		c.OneOf("normal.kind", "Inversion", "default")
	}
	if c.HasNonNull("sample.kind") {
		setRounding(c, c.OneOf("sample.kind", "Rounding", "Rejection", "default") == "Rounding")
	}
	if c.HasNonNull("kind") {
		reseed(args.Generator(c.Interp))
	}
	return c.HasNonNull("kind") || c.HasNonNull("normal.kind") || c.HasNonNull("sample.kind")
}

// reseed seeds g from its next uniform variate, as R does whenever a generator is selected, even the current
// one.
func reseed(g *rng.Generator) { g.Seed(int32(uint32(g.Uniform() * math.MaxUint32))) }

func setRounding(c *eval.Call, usesRounding bool) {
	args.Generator(c.Interp).UsesRounding = usesRounding
	if usesRounding {
		c.Warnf("non-uniform 'Rounding' sampler used")
	}
}

func setSeed(c *eval.Call) value.Value {
	setKinds(c)
	switch seed := c.Vector("seed"); {
	case seed == value.Null:
		args.Generator(c.Interp).SeedRandomly()
	case !value.IsAtomic(seed) || seed.Len() == 0 || value.AsInt32s(seed)[0] == value.NAInt:
		panic(value.Errorf("supplied seed is not a valid integer"))
	default:
		args.Generator(c.Interp).Seed(value.AsInt32s(seed)[0])
	}
	return c.Invisible(value.Null)
}

func setRNGVersion(c *eval.Call) value.Value {
	parts := value.AsDoubles(value.Of(strings.Split(c.String("vstr")+".0", ".")))
	version := 100*parts[0] + parts[1]
	if !(version >= 107) {
		panic(c.NewArgumentError("vstr", "a version of R from 1.7.0 on"))
	}
	previousKinds := listGeneratorKinds(args.Generator(c.Interp))
	setRounding(c, version < 306)
	reseed(args.Generator(c.Interp))
	return c.Invisible(previousKinds)
}
