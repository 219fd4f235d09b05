package chart

import (
	"math"
	"strings"
	"unicode/utf8"

	"chordal/eval/convert"
	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/stats/special"
)

// NewPanel starts a plot with margins, unless par has set "mar".
func (r *Request) NewPanel(margins ...float64) *plot.Panel {
	d, settings := r.Device(), r.WithArguments()
	panel := value.Must(d.NewPanel(r.Context(), settings.Flag("new", false)))
	delete(r.Pars[d], "new")
	if len(margins) == 0 {
		margins = []float64{4.3, 4.1, 3.3, 1.6}
	}
	panel.Margins = [4]float64(settings.Numbers("mar", margins...))
	panel.TextScale = min(50, settings.Number("cex", 1)*settings.Number("ps", 12)/12)
	panel.Square = r.StringOption("pty", "m") == "s"
	fig := settings.Numbers("fig")
	if fig != nil && fig[0] < fig[1] && fig[2] < fig[3] {
		panel.Region = plot.Rect{Min: plot.Pt(fig[0], fig[2]), Max: plot.Pt(fig[1], fig[3])}
	}
	d.Page().Margins = [4]float64(settings.Numbers("oma", 0, 0, 0, 0))
	background := settings.Colors("bg", plot.Color{})[0]
	if background.A > 0 {
		d.Page().Background = background
	}
	r.markModified()
	return panel
}

// Panel returns the open plot and marks it as modified.
func (r *Request) Panel() *plot.Panel {
	if r.Session.Current() == plot.NoDevice || r.Device().Panel() == nil {
		panic(value.Errorf("plot.new has not been called yet"))
	}
	r.markModified()
	return r.Device().Panel()
}

// Add draws marks in the open plot.
func (r *Request) Add(marks ...plot.Mark) value.Value {
	panel, isUnclipped := r.Panel(), r.Flag("xpd", false)
	if isUnclipped {
		marks = value.Map(marks, func(mark plot.Mark) plot.Mark { return plot.Unclipped{Mark: mark} })
	}
	r.CheckInterrupt()
	panel.Add(marks...)
	return value.Null
}

// IsLog reports whether axis "x" or "y" is logarithmic.
func (r *Request) IsLog(axis string) bool {
	axes := r.StringOption("log", "")
	if strings.Trim(axes, "xy") != "" {
		panic(NewValueError("log", `"x", "y", "xy" or ""`, r.ChartOption("log")))
	}
	return strings.Contains(axes, axis)
}

// NewScale returns the scale of axis "x" or "y" that covers data, or xlim or ylim if supplied.
func (r *Request) NewScale(axis string, data []float64) plot.Scale {
	isLog, padding := r.IsLog(axis), 0.04
	if r.StringOption(axis+"axs", "r") == "i" {
		padding = 0
	}
	from, to, omittedCount := math.Inf(1), math.Inf(-1), 0
	for _, x := range data {
		r.CheckInterrupt()
		if isLog && x <= 0 {
			omittedCount++
		} else if special.IsFinite(x) {
			from, to = min(from, x), max(to, x)
		}
	}
	if omittedCount > 0 {
		r.Warnf("%d %s values <= 0 omitted from logarithmic plot", omittedCount, axis)
	}
	limits := r.Numbers(axis+"lim", from, to)
	if len(limits) == 2 {
		from, to = limits[0], limits[1]
	} else {
		panic(NewValueError(axis+"lim", "two numbers", r.ChartOption(axis+"lim")))
	}
	if !special.IsFinite(to-from) || isLog && min(from, to) <= 0 {
		panic(value.Errorf("need finite '%slim' values", axis))
	}
	return plot.NewScale(from, to, isLog, padding)
}

// OpenWindow starts a plot that covers xs and ys, or with add = TRUE returns the open plot.
func (r *Request) OpenWindow(xs, ys []float64, margins ...float64) *plot.Panel {
	if r.Flag("add", false) {
		r.IgnoreArguments("xlim ylim log")
		return r.Panel()
	}
	x, y := r.NewScale("x", xs), r.NewScale("y", ys)
	panel := r.NewPanel(margins...)
	panel.X, panel.Y, panel.Aspect = x, y, r.Number("asp", 0)
	return panel
}

// NewAxis returns an axis on side in the requested style. If positions is nil, the ticks are automatic.
func (r *Request) NewAxis(side plot.Side, positions []float64, labels []string) plot.Axis {
	return plot.Axis{
		Side: side, Positions: positions, Labels: labels, Font: r.Font(".axis", 0.95, 1),
		Pen: plot.NewThinPen(r.Colors("fg", Black())[0]), VerticalLabels: r.Number("las", 0) >= 2,
	}
}

// AddAxes draws each of axes that the arguments axes, xaxt and yaxt enable.
func (r *Request) AddAxes(axes ...plot.Axis) {
	for _, axis := range axes {
		if r.Flag("axes", true) && r.StringOption([]string{"xaxt", "yaxt"}[axis.Side%2], "s") != "n" &&
			!r.Flag("add", false) {
			r.Panel().Add(axis)
		}
	}
}

// AddBorder draws the border of the open plot, unless bty, frame.plot or add disables it.
func (r *Request) AddBorder() {
	r.Alias("frame", "frame.plot")
	borderType := r.StringOption("bty", "o")
	if borderType != "n" && r.Flag("frame.plot", r.Flag("axes", true)) && !r.Flag("add", false) {
		r.Panel().Add(plot.Border{
			Pen: plot.NewThinPen(r.Colors("fg", Black())[0]), LeftAndBottomOnly: borderType == "l" || borderType == "L",
		})
	}
}

// AddAxesAndTitles draws the default axes, border and titles. xlab and ylab are the default axis labels.
func (r *Request) AddAxesAndTitles(xlab, ylab string) value.Value {
	r.AddAxes(r.NewAxis(plot.Bottom, nil, nil), r.NewAxis(plot.Left, nil, nil))
	r.AddBorder()
	return r.AddTitles(xlab, ylab)
}

// AddTitles draws main, sub, xlab and ylab.
func (r *Request) AddTitles(xlab, ylab string) value.Value {
	if r.Flag("ann", true) && !r.Flag("add", false) {
		for _, caption := range r.BuildCaptions(xlab, ylab) {
			r.Panel().Add(caption)
		}
	}
	return value.Null
}

// BuildCaptions returns the non-empty titles. xlab and ylab are the default axis labels.
func (r *Request) BuildCaptions(xlab, ylab string) (captions []plot.Caption) {
	line := r.Number("mgp", 3) - 0.7
	addCaption := func(name, defaultText string, side plot.Side, line float64, font plot.Font) {
		text := strings.Join(r.LabelOption(name, defaultText), "\n")
		if strings.TrimSpace(text) != "" {
			caption := plot.NewTitle(side, r.Number("line", line), text, font)
			caption.Position, caption.Align = r.Number("adj", 0.5), r.Number("adj", 0.5)
			captions = append(captions, caption)
		}
	}
	addCaption("xlab", xlab, plot.Bottom, line, r.Font(".lab", 1, 1))
	addCaption("ylab", ylab, plot.Left, line, r.Font(".lab", 1, 1))
	addCaption("sub", "", plot.Bottom, line+1.2, r.Font(".sub", 1, 1))
	addCaption("main", "", plot.Top, 0.9, r.Font(".main", 1.2, 2))
	return captions
}

// OpenUnpaddedWindow is Window without padding around the data range.
func (r *Request) OpenUnpaddedWindow(xs, ys []float64, margins ...float64) *plot.Panel {
	r.SetDefault("xaxs", value.Str("i"))
	r.SetDefault("yaxs", value.Str("i"))
	return r.OpenWindow(xs, ys, margins...)
}

// AddTickLabels labels positions on side with names, permuted by order. If names is empty, the labels are the
// 1-based indexes.
func (r *Request) AddTickLabels(side plot.Side, positions []float64, names []string, order []int) {
	if len(names) == 0 {
		names = convert.GenerateNames("", len(order))
	}
	labels, maxLabelLength := value.Map(order, func(i int) string { return RecycleAt(names, i) }), 0
	for _, label := range labels {
		maxLabelLength = max(maxLabelLength, utf8.RuneCountInString(label))
	}
	axis := r.NewAxis(side, positions, labels)
	axis.Pen, axis.VerticalLabels = plot.Pen{}, maxLabelLength*len(labels) > 40
	r.Add(axis)
}

// OrientPoint returns the point (x, y), or (y, x) if isHorizontal.
func OrientPoint(isHorizontal bool, x, y float64) plot.Point {
	if isHorizontal {
		return plot.Pt(y, x)
	}
	return plot.Pt(x, y)
}

// lookupPar returns the graphical parameter name of the current device, or Null if it has not been set.
func (s *DeviceState) lookupPar(name string) value.Value {
	if v, ok := s.Pars[s.Session.Device(s.Session.Current())][name]; ok {
		return v
	}
	return value.Null
}
