package graphics

import (
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var parBuiltins = []eval.Builtin{
	{
		Name: "par", Params: "..., no.readonly = FALSE", Fn: accessPars,
		Help: "Sets or reads the current device's graphical parameters, and returns the old values. mfrow = " +
			"c(rows, columns) puts several plots on one page.",
		Example: "old <- par(mfrow = c(1, 2))\nplot(ug(~a:b:c))\nplot(dag(~c:a:b))\npar(old)",
	},
	{
		Name:    "layout",
		Params:  "mat, widths = rep.int(1, ncol(mat)), heights = rep.int(1, nrow(mat)), respect = FALSE",
		Fn:      setLayoutMatrix,
		Help:    "Divides the page according to mat: plot i occupies the cells that equal i.",
		Example: "layout(matrix(c(1, 1, 2, 3), 2, byrow = TRUE))",
	},
}

const defaultPars = `list(xlog = FALSE, ylog = FALSE, adj = 0.5, ann = TRUE, ask = FALSE, bg = "transparent",
	bty = "o", cex = 1, cex.axis = 1, cex.lab = 1, cex.main = 1.2, cex.sub = 1, cin = c(0.15, 0.2), col = "black",
	col.axis = "black", col.lab = "black", col.main = "black", col.sub = "black", cra = c(10.8, 14.4), crt = 0,
	csi = 0.2, cxy = c(0.026, 0.039), din = c(7, 7), err = 0L, family = "", fg = "black", fig = c(0, 1, 0, 1),
	fin = c(7, 7), font = 1L, font.axis = 1L, font.lab = 1L, font.main = 2L, font.sub = 1L, lab = c(5L, 5L, 7L),
	las = 0L, lend = "round", lheight = 1, ljoin = "round", lmitre = 10, lty = "solid", lwd = 1,
	mai = c(1.02, 0.82, 0.82, 0.42), mar = c(5.1, 4.1, 4.1, 2.1), mex = 1, mfcol = c(1L, 1L),
	mfg = c(1L, 1L, 1L, 1L), mfrow = c(1L, 1L), mgp = c(3, 1, 0), mkh = 0.001, new = FALSE, oma = c(0, 0, 0, 0),
	omd = c(0, 1, 0, 1), omi = c(0, 0, 0, 0), page = TRUE, pch = 1L, pin = c(5.76, 5.16),
	plt = c(0.117, 0.94, 0.146, 0.883), ps = 12L, pty = "m", smo = 1, srt = 0, tck = NA_real_, tcl = -0.5,
	usr = c(0, 1, 0, 1), xaxp = c(0, 1, 5), xaxs = "r", xaxt = "s", xpd = FALSE, yaxp = c(0, 1, 5), yaxs = "r",
	yaxt = "s", ylbias = 0.2)`

func accessPars(c *eval.Call) value.Value {
	s, args := chart.LoadDeviceState(c), c.Dots()
	if s.Pars[s.Device()] == nil {
		s.Pars[s.Device()] = map[string]value.Value{}
	}
	if len(args) == 1 && args[0].Name == "" && args[0].Value.Type() == value.ListType {
		args = value.Fields(args[0].Value)
	}
	currentPars := collectPars(s, c.Eval(value.Must(value.Parse("par", defaultPars))[0], c.DefiningEnv()))
	if len(args) == 0 {
		return value.NewList(slices.DeleteFunc(value.Fields(currentPars), func(p value.Arg) bool {
			return c.Bool("no.readonly") && slices.Contains([]string{"cin", "cra", "csi", "cxy", "din", "page"}, p.Name)
		})...)
	}
	var previousPars []value.Arg
	for _, arg := range args {
		names := []string{arg.Name}
		if arg.Name == "" {
			if arg.Value != value.Null && arg.Value.Type() != value.CharacterType {
				panic(
					value.Errorf("an unnamed argument must name graphical parameters, not be %s",
						eval.Describe(arg.Value)))
			}
			names = value.AsStrings(arg.Value)
		} else if value.Field(currentPars, arg.Name) == value.Null {
			c.Warnf("%q is not a graphical parameter", arg.Name)
		} else {
			setPar(s, arg.Name, arg.Value)
		}
		for _, name := range names {
			previousPars = append(previousPars, value.Named(name, value.Field(currentPars, name)))
		}
	}
	if slices.ContainsFunc(args, func(arg value.Arg) bool { return arg.Name != "" }) {
		return c.Invisible(value.NewList(previousPars...))
	}
	if len(previousPars) == 1 {
		return previousPars[0].Value
	}
	return value.SetAttr(value.NewList(previousPars...), "names",
		value.Of(value.Map(previousPars, func(p value.Arg) string { return p.Name })))
}

func collectPars(s *chart.DeviceState, pars value.Value) value.Value {
	for name, v := range s.Pars[s.Device()] {
		pars = value.WithField(pars, name, v)
	}
	size := s.Device().Size.Scale(1.0 / 72)
	pars = value.WithField(pars, "din", value.Of([]float64{size.X, size.Y}))
	p := s.Device().Panel()
	if p != nil {
		pars = value.WithField(pars, "usr", value.Of([]float64{p.X.From, p.X.To, p.Y.From, p.Y.To}))
		pars = value.WithField(value.WithField(pars, "xlog", value.Lgl(p.X.Log)), "ylog", value.Lgl(p.Y.Log))
	}
	return pars
}

func setPar(s *chart.DeviceState, name string, v value.Value) {
	const linesPerInch, maxPanels = 5, 1000
	d := s.Device()
	pars := s.Pars[d]
	readNumbers := func(n int) []float64 {
		numbers := chart.AsNumbers(name, v)
		if len(numbers) == n && len(chart.FilterFinite(numbers)) == n {
			return numbers
		}
		panic(value.Errorf("graphical parameter %q needs %d numbers", name, n))
	}
	switch name {
	case "mfrow", "mfcol":
		counts := readNumbers(2)
		if min(counts[0], counts[1]) < 1 || counts[0]*counts[1] > maxPanels {
			panic(value.Errorf("graphical parameter %q must give between 1 and %d plots", name, maxPanels))
		}
		setPanelRegions(s, plot.NewGridRegions(int(counts[0]), int(counts[1]), name == "mfrow"), int(counts[0]),
			int(counts[1]))
		return
	case "mar", "oma", "mai", "omi":
		lines := readNumbers(4)
		if name[2] == 'i' {
			pars[map[string]string{"mai": "mar", "omi": "oma"}[name]] = value.Of(
				value.Map(lines, func(x float64) float64 { return linesPerInch * x }))
		}
	case "mfg":
		// the default is accepted, so that saved parameters can be restored
		if !slices.Equal(chart.AsNumbers(name, v), []float64{1, 1, 1, 1}) {
			panic(value.Errorf(`graphical parameter "mfg" cannot be set; use layout() to order the plots`))
		}
	case "fig":
		readNumbers(4)
	case "usr":
		limits, p := readNumbers(4), d.Panel()
		if p != nil && (p.X.From != limits[0] || p.X.To != limits[1] || p.Y.From != limits[2] || p.Y.To != limits[3]) {
			// Existing marks retain their scales.
			rescaledPanel := value.Must(d.NewPanel(s.Interpreter.Context(), true))
			*rescaledPanel = *p
			rescaledPanel.Marks, rescaledPanel.Aspect = nil, 0
			rescaledPanel.X.From, rescaledPanel.X.To, rescaledPanel.Y.From, rescaledPanel.Y.To = limits[0], limits[1],
				limits[2], limits[3]
		}
		return
	}
	pars[name] = v
}

// setPanelRegions divides the page into regions, and reduces the text scale for a grid of rowCount by
// columnCount as R does.
func setPanelRegions(s *chart.DeviceState, regions []plot.Rect, rowCount, columnCount int) {
	d, scale := s.Device(), 1.0
	if max(rowCount, columnCount) > 2 {
		scale = 0.66
	} else if min(rowCount, columnCount) == 2 {
		scale = 0.83
	}
	d.SetRegions(regions)
	if s.Pars[d] == nil {
		s.Pars[d] = map[string]value.Value{}
	}
	s.Pars[d]["mfrow"], s.Pars[d]["mfcol"], s.Pars[d]["cex"] = value.Ints(rowCount, columnCount),
		value.Ints(rowCount, columnCount), value.Num(scale)
	delete(s.Pars[d], "fig")
}

func setLayoutMatrix(c *eval.Call) value.Value {
	numbers, rowCount := c.Ints("mat"), value.RowCount(c.Arg("mat"))
	if len(numbers) == 0 || slices.Max(numbers) < 1 || slices.Max(numbers) > len(numbers) {
		panic(value.Errorf("'mat' must number the plots consecutively from 1"))
	}
	if !value.IsMatrix(c.Arg("respect")) && c.Arg("respect").Type() != value.LogicalType {
		panic(c.NewArgumentError("respect", "TRUE, FALSE or a matrix"))
	}
	computeBoundaries := func(name string, n int) []float64 {
		cumulativeSizes := []float64{0}
		for i := range n {
			size := 1.0
			if c.Has(name) && i < c.Arg(name).Len() {
				size = c.Floats(name)[i]
			}
			if !(size > 0) {
				panic(c.NewArgumentError(name, "positive"))
			}
			cumulativeSizes = append(cumulativeSizes, cumulativeSizes[i]+size)
		}
		return value.Map(cumulativeSizes, func(x float64) float64 { return x / cumulativeSizes[n] })
	}
	xs, ys := computeBoundaries("widths", len(numbers)/rowCount), computeBoundaries("heights", rowCount)
	regions := slices.Repeat([]plot.Rect{{Min: plot.Pt(1, 1)}}, slices.Max(numbers))
	for i, number := range numbers {
		row, column := i%rowCount, i/rowCount
		if number > 0 {
			r := &regions[number-1]
			r.Min = plot.Pt(min(r.Min.X, xs[column]), min(r.Min.Y, 1-ys[row+1]))
			r.Max = plot.Pt(max(r.Max.X, xs[column+1]), max(r.Max.Y, 1-ys[row]))
		}
	}
	missingIndex := slices.IndexFunc(regions, func(r plot.Rect) bool { return r.Max.X == 0 })
	if missingIndex >= 0 {
		panic(value.Errorf("'mat' has no cell for plot %d", missingIndex+1))
	}
	setPanelRegions(chart.LoadDeviceState(c), regions, rowCount, len(numbers)/rowCount)
	return c.Invisible(value.Int(len(regions)))
}
