package chart

import (
	"cmp"
	"slices"

	"chordal/eval/formula"
	"chordal/eval/plot"
	"chordal/eval/value"
)

// A Series is the coordinates of some points, with names for the axes.
type Series struct {
	Xs, Ys     []float64
	Xlab, Ylab string
}

// ReadSeries reads x and y, where x may be a formula and y its data.
func (r *Request) ReadSeries() Series {
	if !formula.Is(r.Arg("x")) {
		return NewSeries(r.ReadVariable("x"), r.ReadVariable("y"))
	}
	r.Alias("y", "data")
	columns := r.EvaluateFormula(r.Arg("x"))
	if len(columns) != 2 {
		panic(value.Errorf("the formula must have the form y ~ x"))
	}
	return NewSeries(columns[1], columns[0])
}

// Points returns the points of s, recycling the shorter coordinate vector.
func (s Series) Points() []plot.Point {
	if len(s.Xs) == 0 || len(s.Ys) == 0 {
		return nil
	}
	return value.Zip(s.Xs, s.Ys, max(len(s.Xs), len(s.Ys)), plot.Pt)
}

// SplitColumns returns the columns of a matrix or data frame, the elements of a
// list, or a vector as the only column.
func SplitColumns(v value.Value) []value.Arg {
	if v.Type() == value.ListType {
		return value.Fields(v)
	} else if !value.IsMatrix(v) {
		return value.PositionalArgs(v)
	}
	rowCount, names := value.RowCount(v), value.DimLabels(v, 1)
	return value.Map(value.Range(value.Dim(v)[1]), func(j int) value.Arg {
		return value.Named(RecycleAt(names, j), value.AsVector(v).Slice(j*rowCount, (j+1)*rowCount))
	})
}

// NewSeries accepts each of R's forms of coordinates: two vectors, a list with components x and y, two
// columns, or one vector to plot against its index.
func NewSeries(x, y value.Arg) Series {
	if y.Value == value.Null {
		switch v := x.Value; {
		case v.Type() == value.ListType && value.Field(v, "x") != value.Null && value.Field(v, "y") != value.Null:
			x, y = value.Named(x.Name+"$x", value.Field(v, "x")), value.Named(x.Name+"$y", value.Field(v, "y"))
		case (value.IsMatrix(v) || value.IsFrame(v)) && len(SplitColumns(v)) >= 2:
			first, second := SplitColumns(v)[0], SplitColumns(v)[1]
			x, y = value.Named(cmp.Or(first.Name, x.Name+"[,1]"), first.Value),
				value.Named(cmp.Or(second.Name, x.Name+"[,2]"), second.Value)
		case value.IsFrame(v) && v.Len() == 1:
			x, y = value.Named("Index", value.Sequence(1, value.RowCount(v))), value.Fields(v)[0]
		case value.Inherits(v, "table") && len(value.Dim(v)) == 1:
			x, y = value.Named("", value.Of(ComputeLevelPositions(v))), x
		default:
			x, y = value.Named("Index", value.Sequence(1, v.Len())), x
		}
	}
	return Series{AsNumbers("x", x.Value), AsNumbers("y", y.Value), x.Name, y.Name}
}

// RequireEqualLengths returns s, or raises an error if its coordinate vectors differ in length.
func (s Series) RequireEqualLengths() Series {
	if len(s.Xs) != len(s.Ys) {
		panic(value.Errorf("'x' and 'y' lengths differ: %d and %d", len(s.Xs), len(s.Ys)))
	}
	return s
}

// ReadVariable returns the argument name, labelled with its deparsed expression.
func (r *Request) ReadVariable(name string) value.Arg {
	return value.Named(r.DeparseArg(name), r.Arg(name))
}

// EvaluateFormula returns the variables of the formula f. As in R, style arguments such as col are also
// evaluated in data.
func (r *Request) EvaluateFormula(f value.Value) []value.Arg {
	data, subset := r.ChartOption("data"), value.Value(nil)
	if value.IsMatrix(data) && !value.Inherits(data, "table") {
		data = r.Invoke("as.data.frame", data)
	}
	if arg, isSupplied := r.ChartArgs["subset"]; isSupplied && arg == nil {
		subset = r.Expr("subset")
	} else if isSupplied {
		subset = value.ExprOf(arg)
	}
	r.IgnoreArguments("subset")
	spec := formula.FrameSpec{Formula: f, Data: data, Subset: subset, NAAction: r.ChartOption("na.action")}
	frame := formula.NewFrame(r.Call, spec)
	for _, name := range []string{"col", "pch", "cex", "bg", "labels"} {
		if p, ok := r.ChartArgs[name].(*value.Promise); ok && !p.IsForced() && data.Type() == value.ListType {
			r.ChartArgs[name] = r.Eval(p.Expr, value.EnvOf(data, p.Env))
		}
		v := r.ChartOption(name)
		if (subset != nil || spec.NAAction != value.Null) && value.IsFrame(data) && v.Len() == value.RowCount(data) {
			spec.Extras = []value.Arg{value.Named(name, v)}
			r.ChartArgs[name] = formula.NewFrame(r.Call, spec).Column("(" + name + ")")
		}
	}
	return frame.Columns
}

// DrawSeries draws s as points or lines according to the argument type, or else defaultType.
func (r *Request) DrawSeries(s Series, defaultType string) value.Value {
	points, plotType, pens := s.Points(), r.StringOption("type", defaultType), r.Pens("col", Black())
	switch plotType {
	case "p", "n":
	case "l", "b", "o", "c":
		r.Add(plot.Line{Points: points, Pen: pens(0), HasGaps: plotType == "b" || plotType == "c"})
	case "h":
		for i, p := range points {
			base := plot.Pt(p.X, 0)
			if r.Panel().Y.Log {
				base.Y = r.Panel().Y.FromFraction(0)
			}
			r.Add(plot.Line{Points: []plot.Point{base, p}, Pen: pens(i)})
		}
	case "s", "S":
		vertices := slices.Clone(points[:min(1, len(points))])
		for i := 1; i < len(points); i++ {
			corner := plot.Pt(points[i].X, points[i-1].Y)
			if plotType == "S" {
				corner = plot.Pt(points[i-1].X, points[i].Y)
			}
			vertices = append(vertices, corner, points[i])
		}
		r.Add(plot.Line{Points: vertices, Pen: pens(0)})
	default:
		panic(value.Errorf("invalid plot type '%s': it must be p, l, b, o, c, h, s, S or n", plotType))
	}
	if plotType == "p" || plotType == "b" || plotType == "o" {
		r.Add(plot.Scatter{Points: points, Symbols: r.Symbols(len(points))})
	}
	return value.Null
}

// CollectPointArgs returns the style arguments that a panel function forwards to points.
func (r *Request) CollectPointArgs() (args []value.Arg) {
	for _, name := range []string{"col", "pch", "cex", "bg", "lwd", "lty"} {
		if r.HasOption(name) {
			args = append(args, value.Named(name, r.ChartOption(name)))
		}
	}
	return args
}
