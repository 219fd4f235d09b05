package graphics

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/special"
)

var annotationBuiltins = []eval.Builtin{
	{
		Name: "lines", Params: `x, y = NULL, type = "l", ...`,
		ExportsDefault: true, Generic: eval.S3,
		Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			return r.DrawSeries(r.ReadSeries().RequireEqualLengths(), "l")
		}),
		Help:    "Joins points by lines in the open plot.",
		Example: "plot(1:3)\nlines(1:3, c(1, 3, 2), col = \"red\")",
	},
	{
		Name: "points", Params: `x, y = NULL, type = "p", ...`,
		ExportsDefault: true, Generic: eval.S3,
		Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			return r.DrawSeries(r.ReadSeries().RequireEqualLengths(), "p")
		}),
		Help: "Adds points to the open plot.", Example: `plot(cars)
points(15, 100, pch = 19, col = "red")`,
	},
	{
		Name: "abline", Params: "a = NULL, b = NULL, h = NULL, v = NULL, reg = NULL, coef = NULL, untf = FALSE, ...",
		Unsupported: "untf", Fn: chart.WrapDrawing(drawStraightLines),
		Help: "Adds straight lines: with intercept a and slope b, from a fitted model, horizontal at h or " +
			"vertical at v.",
		Example: "plot(1:3)\nabline(0, 1)\nabline(h = 2, lty = 2)",
	},
	{
		Name: "segments", Params: `x0, y0, x1 = x0, y1 = y0, col = par("fg"), lty = par("lty"), lwd = par("lwd"), ...`,
		Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			pens := r.Pens("col", chart.Black())
			return addMarksForPairs(r, [4]string{"x0", "y0", "x1", "y1"}, func(i int, from, to plot.Point) plot.Mark {
				return plot.Line{Points: []plot.Point{from, to}, Pen: pens(i)}
			})
		}),
		Help: "Adds line segments to the open plot.", Example: "plot(cars)\nsegments(5, 0, 25, 80)",
	},
	{
		Name: "arrows",
		Params: `x0, y0, x1 = x0, y1 = y0, length = 0.25, angle = 30, code = 2, col = par("fg"), lty = par("lty"), ` +
			`lwd = par("lwd"), ...`,
		Fn:      chart.WrapDrawing(drawArrows),
		Help:    "Adds arrows to the open plot. code is 1, 2 or 3 for a head at the start, the end or both.",
		Example: "plot(cars)\narrows(15, 110, 23, 120)",
	},
	{
		Name: "rect",
		Params: `xleft, ybottom, xright, ytop, density = NULL, angle = 45, col = NA, border = NULL, ` +
			`lty = par("lty"), lwd = par("lwd"), ...`,
		Inert: "angle", Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			fills, pens := r.Fills(), r.BorderPens()
			return addMarksForPairs(r, [4]string{"xleft", "ybottom", "xright", "ytop"},
				func(i int, from, to plot.Point) plot.Mark {
					return plot.Polygon{
						Points: plot.Rect{Min: from, Max: to}.Corners(), Fill: chart.RecycleAt(fills, i), Pen: pens(i),
					}
				})
		}),
		Help: "Adds rectangles to the open plot.", Example: `plot(cars)
rect(10, 20, 20, 60, border = "red")`,
	},
	{
		Name: "polygon",
		Params: `x, y = NULL, density = NULL, angle = 45, border = NULL, col = NA, lty = par("lty"), ..., ` +
			`fillOddEven = FALSE`,
		Inert: "angle fillOddEven", Fn: chart.WrapDrawing(drawPolygons),
		Help: "Adds filled shapes to the open plot. NA separates one from the next.",
		Example: "curve(dnorm, -3, 3)\nx <- c(1, 1.5, 2, 2.5, 3)\n" +
			"polygon(c(1, x, 3), c(0, dnorm(x), 0), col = \"grey\")",
	},
	{
		Name: "box", Params: `which = "plot", lty = "solid", ...`,
		Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			includesMargins := r.OneOf("which", "plot", "figure", "inner", "outer") != "plot"
			return r.Add(plot.Border{
				Pen:               r.Pens("col", chart.Black())(0),
				LeftAndBottomOnly: strings.EqualFold(r.StringOption("bty", "o"), "l"), IncludeMargins: includesMargins,
			})
		}),
		Help:    "Draws a border around the open plot. Any other value of which includes its margins.",
		Example: "barplot(c(a = 1, b = 3))\nbox()",
	},
	{
		Name: "grid",
		Params: `nx = NULL, ny = nx, col = "lightgray", lty = "dotted", lwd = par("lwd"), equilogs = TRUE, ` +
			`nintLog = NULL, ...`,
		Unsupported: "equilogs nintLog", Fn: chart.WrapDrawing(drawGrid),
		Help: "Adds grid lines at the ticks of the open plot, or between nx by ny cells, and returns their " +
			"positions.",
		Example: "plot(cars)\ngrid()",
	},
	{
		Name:   "rug",
		Params: `x, ticksize = 0.03, side = 1, lwd = 0.5, col = par("fg"), quiet = getOption("warn") < 0, ...`,
		Inert:  "quiet", Fn: chart.WrapDrawing(drawRug),
		Help:    "Marks each value by a tick along a side of the open plot.",
		Example: "hist(faithful$waiting)\nrug(faithful$waiting)",
	},
	{
		Name: "panel.smooth",
		Params: `x, y, col = par("col"), bg = NA, pch = par("pch"), cex = 1, col.smooth = 2, span = 2/3, ` +
			`iter = 3, ...`,
		Fn: chart.WrapDrawing(func(r *chart.Request) value.Value {
			s := r.ReadSeries().RequireEqualLengths()
			r.DrawSeries(s, "p")
			return r.WithArguments(value.Named("col", r.Arg("col.smooth"))).DrawSeries(r.ComputeLowess(s,
				r.Float("span"), r.Count("iter")), "l")
		}),
		Help:    "Adds points and their lowess curve; it is intended for the panel argument of pairs.",
		Example: `pairs(trees, panel = panel.smooth)`,
	},
}

// addMarksForPairs adds newMark for each pair of points in the four coordinate arguments that names lists.
func addMarksForPairs(
	r *chart.Request, names [4]string, newMark func(i int, from, to plot.Point) plot.Mark,
) value.Value {
	coordinates := value.Map(names[:], func(name string) []float64 { return chart.AsNumbers(name, r.Arg(name)) })
	lengths := value.Map(coordinates, func(coordinate []float64) int { return len(coordinate) })
	emptyIndex := slices.Index(lengths, 0)
	if emptyIndex >= 0 && slices.Max(lengths) > 0 {
		panic(value.Errorf("cannot mix zero-length and non-zero-length coordinates: '%s' is empty", names[emptyIndex]))
	}
	return r.Add(chart.GenerateItems(r.Call, slices.Max(lengths), func(i int) plot.Mark {
		return newMark(i, plot.Pt(chart.RecycleAt(coordinates[0], i), chart.RecycleAt(coordinates[1], i)),
			plot.Pt(chart.RecycleAt(coordinates[2], i), chart.RecycleAt(coordinates[3], i)))
	})...)
}

func drawArrows(r *chart.Request) value.Value {
	pens := r.Pens("col", chart.Black())
	code := r.Int("code")
	headInches := r.NonNegative("length")
	degrees := r.Float("angle")
	if code < 0 || code > 3 {
		panic(r.NewArgumentError("code", "0, 1, 2 or 3"))
	} else if !special.IsFinite(degrees) {
		panic(r.NewArgumentError("angle", "a finite number"))
	}
	return addMarksForPairs(r, [4]string{"x0", "y0", "x1", "y1"}, func(i int, from, to plot.Point) plot.Mark {
		return plot.Arrow{
			From: from, To: to, Pen: pens(i), HeadFrom: code&1 != 0, HeadTo: code&2 != 0, Length: 72 * headInches,
			Degrees: degrees,
		}
	})
}

func drawStraightLines(r *chart.Request) value.Value {
	pens := r.Pens("col", chart.Black())
	for _, name := range []string{"reg", "coef"} {
		coefficients := r.ChartOption(name)
		if coefficients != value.Null {
			if r.HasOption("a") || r.HasOption("b") {
				r.Warnf("'a' and 'b' are overridden by '%s'", name)
			}
			if coefficients.Type() != value.ListType &&
				len(chart.FilterFinite(chart.AsNumbers(name, coefficients))) < max(2, coefficients.Len()) {
				panic(chart.NewValueError(name, "a fitted model, or an intercept and a slope", coefficients))
			}
			r.ChartArgs["a"], r.ChartArgs["b"] = coefficients, value.Null
		}
	}
	a := r.ChartOption("a")
	if a != value.Null {
		if a.Type() == value.ListType {
			a = r.Invoke("coef", a)
			if a.Len() == 1 && !slices.Contains(value.Names(a), "(Intercept)") {
				a = value.Concat(value.Num(0), a)
			} else if a.Len() > 2 {
				r.Warnf("only using the first two of %d regression coefficients", a.Len())
			}
		} else if a.Len() < 2 && !r.HasOption("b") {
			panic(value.Errorf("a line needs both an intercept 'a' and a slope 'b'"))
		}
		coefficients := append(slices.Clone(chart.AsNumbers("a", a)), 0, 0)
		coefficients[1] = r.Numbers("b", coefficients[1])[0]
		if a.Len() == 0 || !special.IsFinite(coefficients[0]+coefficients[1]) {
			panic(value.Errorf("'a' and 'b' must be finite"))
		}
		r.Add(plot.Slope{Intercept: coefficients[0], Gradient: coefficients[1], Pen: pens(0)})
	}
	for _, name := range []string{"h", "v"} {
		for i, position := range r.Numbers(name) {
			r.Add(plot.Guides{Vertical: name == "v", Positions: []float64{position}, Pen: pens(i)})
		}
	}
	return r.Add()
}

func drawPolygons(r *chart.Request) value.Value {
	points, fills, pens := r.ReadSeries().RequireEqualLengths().Points(), r.Fills(), r.BorderPens()
	for i := 0; len(points) > 0; i++ {
		end := slices.IndexFunc(points, func(p plot.Point) bool { return math.IsNaN(p.X + p.Y) })
		if end < 0 {
			end = len(points)
		}
		r.Add(plot.Polygon{Points: points[:end], Fill: chart.RecycleAt(fills, i), Pen: pens(i)})
		points = points[min(end+1, len(points)):]
	}
	return value.Null
}

func drawGrid(r *chart.Request) value.Value {
	r.SetDefault("lty", value.Str("dotted"))
	return value.NewList(value.Named("atx", addGuides(r, "nx", plot.Bottom)),
		value.Named("aty", addGuides(r, "ny", plot.Left)))
}

// addGuides draws the grid lines perpendicular to side, with the cell count in the argument name, and returns
// their positions.
func addGuides(r *chart.Request, name string, side plot.Side) value.Value {
	const maxCells = 1000
	scale := selectScale(r, side)
	guides := plot.Guides{Vertical: side == plot.Bottom, Pen: r.Pens("col", plot.Grey(0.7))(0)}
	positions := scale.ComputeTicks(5)
	if r.Arg(name) != value.Null {
		cellCount := r.Float(name)
		if cellCount > maxCells {
			panic(r.NewArgumentError(name, fmt.Sprint("at most ", maxCells)))
		} else if !(cellCount >= 1) {
			return value.Null
		}
		positions = value.Map(chart.Linspace(0, 1, int(cellCount)+1)[1:int(cellCount)], scale.FromFraction)
		// non-nil even if empty, because nil selects the tick positions
		guides.Positions = append([]float64{}, positions...)
	}
	r.Add(plot.MarkWithTextFallback{ImageMark: guides})
	return value.Of(positions)
}

func drawRug(r *chart.Request) value.Value {
	side, pen := toSide(r.Float("side")), r.Pens("col", chart.Black())(0)
	normalScale, baseFraction, length := selectScale(r, side+1), float64(side/2), r.Float("ticksize")
	xs := chart.FilterFinite(r.Floats("x"))
	from := normalScale.FromFraction(baseFraction)
	to := normalScale.FromFraction(math.Abs(baseFraction - length))
	r.Add(chart.GenerateItems(r.Call, len(xs), func(i int) plot.Mark {
		return plot.MarkWithTextFallback{ImageMark: plot.Line{
			Pen: pen,
			Points: []plot.Point{
				chart.OrientPoint(side.IsVertical(), xs[i], from), chart.OrientPoint(side.IsVertical(), xs[i], to),
			},
		}}
	})...)
	return r.Invoke("sort", value.Of(xs))
}
