package graphics

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/palette/brewer"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/builtin/internal/diagram"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var colorBuiltins = []eval.Builtin{
	{
		Name: "colors", Package: "grDevices", Aliases: []string{"colours"}, Params: "distinct = FALSE",
		Fn:   listColorNames,
		Help: "Lists the names of colours.", Example: `head(colors())`,
	},
	{
		Name: "rgb", Package: "grDevices", Params: "red, green, blue, alpha, names = NULL, maxColorValue = 1",
		Fn:   encodeRGB,
		Help: "Returns the codes of colours from their red, green, blue and opacity.", Example: "rgb(1, 0, 0, 0.5)",
	},
	{
		Name: "hsv", Package: "grDevices", Params: "h = 1, s = 1, v = 1, alpha", Fn: func(c *eval.Call) value.Value {
			return encodeColors(c, readFractions(c, 1, "h", "s", "v"), func(p []float64) plot.Color {
				return plot.HSV(p[0], p[1], p[2], 1)
			})
		},
		Help: "Returns the codes of colours from their hue, saturation and value.", Example: `hsv(0.6, 0.5, 1)`,
	},
	{
		Name: "hcl", Package: "grDevices", Params: "h = 0, c = 35, l = 85, alpha, fixup = TRUE",
		Unsupported: "fixup", Fn: func(c *eval.Call) value.Value {
			readBounded := func(name string, lowerBound, maxLevel float64, expectation string) []float64 {
				if slices.ContainsFunc(c.Floats(name), func(x float64) bool {
					return !(x >= lowerBound && x <= maxLevel)
				}) {
					panic(c.NewArgumentError(name, expectation))
				}
				return c.Floats(name)
			}
			const maxFloat = math.MaxFloat64
			channels := [][]float64{
				readBounded("h", -maxFloat, maxFloat, "finite numbers"), readBounded("c", 0, maxFloat, "zero or more"),
				readBounded("l", 0, 100, "between 0 and 100"),
			}
			return encodeColors(c, channels, func(p []float64) plot.Color { return plot.HCL(p[0], p[1], p[2]) })
		},
		Help: "Returns the codes of colours from their hue, chroma and luminance.", Example: `hcl(h = c(0, 120, 240))`,
	},
	{
		Name: "gray", Package: "grDevices", Aliases: []string{"grey"}, Params: "level, alpha",
		Fn: func(c *eval.Call) value.Value {
			return encodeColors(c, readFractions(c, 1, "level"), func(p []float64) plot.Color {
				return plot.Grey(p[0])
			})
		},
		Help: "Returns the codes of greys between black, at 0, and white, at 1.", Example: "gray(0:2 / 2)",
	},
	{
		Name: "col2rgb", Package: "grDevices", Params: "col, alpha = FALSE", Fn: decodeColors,
		Help: "Returns the red, green and blue of colours, from 0 to 255.", Example: `col2rgb("orange")`,
	},
	{
		Name: "adjustcolor", Package: "grDevices",
		Params: "col, alpha.f = 1, red.f = 1, green.f = 1, blue.f = 1, offset = c(0, 0, 0, 0), " +
			"transform = diag(c(red.f, green.f, blue.f, alpha.f))",
		Fn:   adjustColors,
		Help: "Scales the opacity, or the other channels, of colours.", Example: `adjustcolor("red", 0.3)`,
	},
	{
		Name: "palette", Package: "grDevices", Params: "value", Fn: setPalette,
		Help: "Returns or sets the colours that numeric colour indexes select.", Example: "palette()",
	},
	{
		Name: "rainbow", Package: "grDevices",
		Params: "n, s = 1, v = 1, start = 0, end = max(1, n - 1)/n, alpha, rev = FALSE",
		Fn: wrapColorRamp(func(c *eval.Call, n int) []plot.Color {
			start := readFraction(c, "start")
			end := readFraction(c, "end")
			s := readFraction(c, "s")
			v := readFraction(c, "v")
			if !c.Has("end") { // n may have been truncated
				end = float64(max(1, n-1)) / float64(n)
			}
			if start > end {
				end++
			}
			return interpolateHSV(c, n, [2]float64{start, end}, [2]float64{s, s}, [2]float64{v, v})
		}),
		Help: "Returns n colours of evenly spaced hues.", Example: "rainbow(3)",
	},
	{
		Name: "heat.colors", Package: "grDevices", Aliases: []string{"terrain.colors", "topo.colors", "cm.colors"},
		Params: "n, alpha, rev = FALSE", Fn: wrapColorRamp(generateClassicRamp),
		Help: "Returns n colours of one of R's classic ramps.", Example: "heat.colors(4)",
	},
	{
		Name: "gray.colors", Package: "grDevices", Aliases: []string{"grey.colors"},
		Params: "n, start = 0.3, end = 0.9, gamma = 2.2, alpha, rev = FALSE",
		Fn: wrapColorRamp(func(c *eval.Call, n int) []plot.Color {
			gamma := c.Float("gamma")
			if !(gamma > 0) {
				panic(c.NewArgumentError("gamma", "a positive number"))
			}
			return value.Map(
				chart.Linspace(math.Pow(readFraction(c, "start"), gamma), math.Pow(readFraction(c, "end"), gamma), n),
				func(x float64) plot.Color { return plot.Grey(math.Pow(x, 1/gamma)) })
		}),
		Help: "Returns n perceptually evenly spaced greys.", Example: `gray.colors(4)`,
	},
	{
		Name: "hcl.colors", Package: "grDevices",
		Params:      `n, palette = "viridis", alpha = NULL, rev = FALSE, fixup = TRUE`,
		Unsupported: "fixup", Fn: wrapColorRamp(generatePerceptualRamp),
		Help: `Returns n colours of "viridis", or along one of ColorBrewer's palettes.`, Example: "hcl.colors(3)",
	},
	{
		Name: ".blend", Params: "colors, n, alpha", Fn: interpolateRamp,
		Help:    "Interpolates n colours between those in colors. The functions that colorRampPalette returns call it.",
		Example: `.blend(c("red", "blue"), 3, FALSE)`,
	},
	{
		Name: "colorRampPalette", Package: "grDevices",
		Params: `colors, ..., bias = 1, space = c("rgb", "Lab"), interpolate = c("linear", "spline"), ` +
			`alpha = FALSE`,
		Unsupported: "... bias space interpolate", Fn: newRampFunction,
		Help:    "Returns a function that interpolates n colours between those in colors.",
		Example: `colorRampPalette(c("red", "white", "blue"))(5)`,
	},
}

// readAbsoluteColors returns the colours in the argument name, independent of any plot: 0 (the background) is
// an error, and a factor yields its labels.
func readAbsoluteColors(c *eval.Call, name string) []plot.Color {
	v := value.Unfactor(c.Arg(name))
	isContextDependent := func(x float64) bool { return x < 1 || x == 1 && v.Type() == value.LogicalType }
	if value.IsNumeric(v) && slices.ContainsFunc(value.AsDoubles(v), isContextDependent) {
		panic(c.NewArgumentError(name, "names or codes of colours, or positive numbers"))
	}
	return chart.ReadColors(name, v, chart.LoadDeviceState(c).CurrentPalette())
}

func listColorNames(c *eval.Call) value.Value {
	names := plot.ListColorNames()
	if !c.Bool("distinct") {
		return value.Of(names)
	}
	isSeen := map[plot.Color]bool{}
	var distinctNames []string
	for _, name := range names {
		color := chart.ParseColor(name)
		if !isSeen[color] {
			isSeen[color], distinctNames = true, append(distinctNames, name)
		}
	}
	return value.Of(distinctNames)
}

// adjustColors multiplies the RGBA vector of each colour by the matrix transform, and adds offset.
func adjustColors(c *eval.Call) value.Value {
	for _, factor := range []string{"red.f", "green.f", "blue.f", "alpha.f"} {
		if math.IsNaN(c.Float(factor)) {
			panic(c.NewArgumentError(factor, "a number"))
		}
	}
	offset, transform := c.Floats("offset"), c.Floats("transform")
	if len(offset) != 4 || slices.ContainsFunc(offset, math.IsNaN) {
		panic(c.NewArgumentError("offset", "4 numbers"))
	}
	if !slices.Equal(value.Dim(c.Arg("transform")), []int{4, 4}) || slices.ContainsFunc(transform, math.IsNaN) {
		panic(c.NewArgumentError("transform", "a 4 by 4 matrix without NA"))
	}
	return value.Of(value.Map(readAbsoluteColors(c, "col"), func(color plot.Color) string {
		channels := [4]float64(offset)
		for column, level := range []uint8{color.R, color.G, color.B, color.A} {
			for row := range channels {
				channels[row] += float64(float64(level) / 255 * transform[row+4*column])
			}
		}
		return chart.FormatColor(plot.RGB(channels[0], channels[1], channels[2], channels[3]), true)
	}))
}

func setPalette(c *eval.Call) value.Value {
	s := chart.LoadDeviceState(c)
	previousPalette := value.Of(s.CurrentPalette())
	if !c.Has("value") {
		return previousPalette
	}
	switch colors := c.Strings("value"); strings.ToLower(strings.Join(colors, " ")) {
	case "default", "r4":
		s.Palette = nil
	case "r3":
		s.Palette = strings.Fields("black red green3 blue cyan magenta yellow gray")
	case "okabe-ito":
		s.Palette = append([]string{"black"}, diagram.OkabeItoPalette()...)
	default:
		if len(chart.ParseColors(colors...)) < 2 {
			panic(c.NewArgumentError("value", `two or more colours, "default", "R3" or "Okabe-Ito"`))
		}
		s.Palette = colors
	}
	return c.Invisible(previousPalette)
}

// readFraction returns the argument name, which must be one number from 0 to 1.
func readFraction(c *eval.Call, name string) float64 {
	return normalizeLevels(name, []float64{c.Float(name)}, 1)[0]
}

// readFractions returns each argument in names divided by maxLevel, its upper bound.
func readFractions(c *eval.Call, maxLevel float64, names ...string) [][]float64 {
	return value.Map(names, func(name string) []float64 { return normalizeLevels(name, c.Floats(name), maxLevel) })
}

func normalizeLevels(name string, levels []float64, maxLevel float64) []float64 {
	return value.Map(levels, func(level float64) float64 {
		if !(level >= 0 && level <= maxLevel) {
			panic(
				value.Errorf("'%s' must be between 0 and %g, not %s", name, maxLevel,
					strings.TrimSpace(value.NumberToString(level))))
		} else if maxLevel == 255 {
			level = math.Trunc(level)
		}
		return level / maxLevel
	})
}

// encodeColors returns the hexadecimal codes of newColor applied to the recycled channels, including the
// argument alpha if supplied.
func encodeColors(c *eval.Call, channels [][]float64, newColor func(channels []float64) plot.Color) *value.Character {
	var alphas []float64
	maxLevel := 1.0
	if c.HasNonNull("alpha") {
		if c.Name() == "rgb" {
			maxLevel = c.Float("maxColorValue")
		}
		alphas = readFractions(c, maxLevel, "alpha")[0]
		if len(alphas) == 0 {
			panic(c.NewArgumentError("alpha", "one or more numbers"))
		}
	}
	lengths := value.Map(channels, func(channel []float64) int { return len(channel) })
	return value.Of(chart.GenerateItems(c, max(slices.Max(lengths), len(alphas))*min(1, slices.Min(lengths)),
		func(i int) string {
			color := newColor(value.Map(channels, func(channel []float64) float64 {
				return chart.RecycleAt(channel, i)
			}))
			color.A = plot.RGB(0, 0, 0, chart.RecycleAt(alphas, i)).A
			return chart.FormatColor(color, len(alphas) > 0)
		}))
}

func encodeRGB(c *eval.Call) value.Value {
	var channels [][]float64
	columns := chart.SplitColumns(c.Arg("red"))
	if !c.Has("green") && len(columns) >= 3 {
		channels = value.Map(columns[:3], func(column value.Arg) []float64 {
			return normalizeLevels("red", chart.AsNumbers("red", column.Value), c.Float("maxColorValue"))
		})
	} else {
		channels = readFractions(c, c.Float("maxColorValue"), "red", "green", "blue")
	}
	codes := encodeColors(c, channels, func(p []float64) plot.Color { return plot.RGB(p[0], p[1], p[2], 1) })
	if c.Arg("names").Len() == 0 {
		return codes
	}
	return value.SetAttr(codes, "names", c.Arg("names"))
}

func decodeColors(c *eval.Call) value.Value {
	names, channels := []string{"red", "green", "blue"}, []int{}
	if c.Bool("alpha") {
		names = append(names, "alpha")
	}
	for _, color := range readAbsoluteColors(c, "col") {
		channels = append(channels, []int{int(color.R), int(color.G), int(color.B), int(color.A)}[:len(names)]...)
	}
	return value.WithDimNames(value.WithDim(value.Ints(channels...), len(names), len(channels)/len(names)), nil, names,
		value.Names(c.Arg("col")))
}

// wrapColorRamp returns a built-in that applies the arguments n, alpha and rev to generateColors.
func wrapColorRamp(generateColors func(c *eval.Call, n int) []plot.Color) func(*eval.Call) value.Value {
	return func(c *eval.Call) value.Value {
		if c.Count("n") == 0 {
			return value.Strs()
		}
		colors := generateColors(c, c.Count("n"))
		codes := encodeColors(c, [][]float64{chart.GenerateSequence(len(colors))}, func(p []float64) plot.Color {
			return colors[int(p[0])-1]
		})
		if c.Bool("rev") {
			slices.Reverse(codes.V)
		}
		return codes
	}
}

// interpolateHSV returns n colours whose hue, saturation and brightness each vary linearly between two
// limits.
func interpolateHSV(c *eval.Call, n int, hue, saturation, brightness [2]float64) []plot.Color {
	h := chart.Linspace(hue[0], hue[1], n)
	s := chart.Linspace(saturation[0], saturation[1], n)
	v := chart.Linspace(brightness[0], brightness[1], n)
	return chart.GenerateItems(c, n, func(i int) plot.Color { return plot.HSV(math.Mod(h[i], 1), s[i], v[i], 1) })
}

func generateClassicRamp(c *eval.Call, n int) []plot.Color {
	type interval = [2]float64
	maxInterval, halfCount, thirdCount, quarterCount := interval{1, 1}, n/2, n/3, n/4
	switch c.Name() {
	case "terrain.colors":
		return slices.Concat(interpolateHSV(c, halfCount, interval{4.0 / 12, 2.0 / 12}, maxInterval, interval{
			0.65, 0.9,
		}), interpolateHSV(c, n-halfCount+1, interval{2.0 / 12, 0}, interval{1, 0}, interval{0.9, 0.95})[1:])
	case "topo.colors":
		return slices.Concat(
			interpolateHSV(c, n-2*thirdCount, interval{43.0 / 60, 31.0 / 60}, maxInterval, maxInterval),
			interpolateHSV(c, thirdCount, interval{23.0 / 60, 11.0 / 60}, maxInterval, maxInterval),
			interpolateHSV(c, thirdCount, interval{10.0 / 60, 6.0 / 60}, interval{1, 0.3}, maxInterval))
	case "cm.colors":
		return value.Map(chart.Linspace(-0.5, 0.5, n), func(x float64) plot.Color {
			if x < 0 {
				return plot.HSV(6.0/12, -x, 1, 1)
			}
			return plot.HSV(10.0/12, x, 1, 1)
		})
	}
	minSaturation := 1 / (2 * float64(quarterCount))
	return slices.Concat(interpolateHSV(c, n-quarterCount, interval{0, 1.0 / 6}, maxInterval, maxInterval),
		interpolateHSV(c, quarterCount, interval{1.0 / 6, 1.0 / 6}, interval{1 - minSaturation, minSaturation},
			maxInterval))
}

func generatePerceptualRamp(c *eval.Call, n int) []plot.Color {
	name := strings.ReplaceAll(c.String("palette"), " ", "")
	if strings.EqualFold(name, "viridis") {
		return value.Map(chart.Linspace(1, 0, n), func(t float64) plot.Color {
			return plot.HCL(75+225*t, 95-55*t, 90-75*math.Pow(t, 1.1))
		})
	}
	stops := chart.LoadBrewerPalette(name, 12)
	if _, isSequential := brewer.SequentialPalettes[name]; isSequential {
		slices.Reverse(stops) // R orders them from dark to light
	}
	return chart.InterpolateColors(stops, n)
}

func readRampArgs(c *eval.Call) (stops []plot.Color, includeAlpha bool) {
	stops, includeAlpha = readAbsoluteColors(c, "colors"), c.Bool("alpha")
	if len(stops) == 0 {
		panic(c.NewArgumentError("colors", "one or more colours"))
	}
	return stops, includeAlpha
}

func newRampFunction(c *eval.Call) value.Value {
	stops, includeAlpha := readRampArgs(c)
	// The closure stores its colours as data, so that it can be serialized.
	codes := value.Of(value.Map(stops, func(color plot.Color) string { return chart.FormatColor(color, true) }))
	body := value.NewCall(".blend", value.PositionalArgs(codes, value.Sym("n"), value.Lgl(includeAlpha))...)
	return &value.Closure{Params: []value.Arg{value.Named("n", value.EmptyArg)}, Body: body, Env: c.DefiningEnv()}
}

func interpolateRamp(c *eval.Call) value.Value {
	stops, includeAlpha := readRampArgs(c)
	return value.Of(value.Map(chart.InterpolateColors(stops, c.Count("n")), func(color plot.Color) string {
		return chart.FormatColor(color, includeAlpha)
	}))
}
