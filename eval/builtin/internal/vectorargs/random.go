package vectorargs

import (
	"math"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/value"
	"chordal/stats/rng"
)

// DrawInterruptible calls draw with the interpreter's generator, interruptibly if steps is large. An interrupt leaves
// the generator's state unchanged.
func DrawInterruptible[T any](c *eval.Call, steps int, draw func(*rng.Generator) T) T {
	g := args.Generator(c.Interp)
	if eval.IsShortComputation(steps) {
		return draw(g)
	}
	generatorCopy := *g
	// the hook uses the interpreter, and args.Generator has already synchronized the state
	generatorCopy.BeforeDraw = nil
	result := c.RunInterruptible(steps, func() T { return draw(&generatorCopy) })
	generatorCopy.BeforeDraw = g.BeforeDraw
	*g = generatorCopy
	return result
}

// ReadProbabilities returns the argument prob, which may be a row of a data frame.
func ReadProbabilities(c *eval.Call) []float64 {
	if list, ok := c.Arg("prob").(*value.List); ok {
		return value.AsDoubles(list)
	}
	return c.Floats("prob")
}

// DrawLocationScale returns location + scale * drawStandard(), or NaN for invalid parameters. It draws no variate if
// scale is 0 or location is infinite.
func DrawLocationScale(location, scale float64, drawStandard func() float64) float64 {
	switch {
	case math.IsNaN(location) || !(scale >= 0) || math.IsInf(scale, 0):
		return math.NaN()
	case scale == 0 || math.IsInf(location, 0):
		return location
	}
	return location + float64(scale*drawStandard())
}
