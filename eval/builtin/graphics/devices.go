package graphics

import (
	"math"
	"path/filepath"
	"slices"

	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
)

var x11Signature = eval.Signature{
	Params: `display = "", width, height, pointsize, gamma, bg, canvas, fonts, family, xpos, ypos, title, type, ` +
		`antialias, symbolfamily`,
	Inert: "display width height pointsize gamma bg canvas fonts family xpos ypos title type antialias symbolfamily",
}

var deviceBuiltins = []eval.Builtin{
	{
		Name: "svg", Package: "grDevices",
		Params: `filename = if (onefile) "Rplots.svg" else "Rplot%03d.svg", width = 7, height = 7, pointsize = 12, ` +
			`onefile = FALSE, family = "sans", bg = "white", antialias = c("default", "none", "gray", "subpixel"), ` +
			`symbolfamily, ...`,
		Inert: "family antialias symbolfamily", Fn: chart.WrapDrawing(openSVG),
		Help: "Writes subsequent plots to SVG files, until dev.off(). Sizes are in inches, and %d in the name is " +
			"the page's number.",
		Example: "svg(\"graph.svg\", width = 4, height = 3)\nplot(ug(~a:b:c + c:d))\ndev.off()",
	},
	{
		Name: "png", Package: "grDevices",
		Params: `filename = "Rplot%03d.png", width = 480, height = 480, units = c("px", "in", "cm", "mm"), ` +
			`pointsize = 12, bg = "white", res = NA, ..., type = c("cairo", "cairo-png", "Xlib", "quartz"), antialias`,
		Inert: "type antialias", Fn: chart.WrapDrawing(openBitmap),
		Help: "Writes subsequent plots to PNG files, until dev.off(). res is in pixels per inch, 72 by default; " +
			"raise it with the size for slides.",
		Example: "png(\"graph.png\", width = 800, height = 600, res = 144)\nplot(ug(~a:b:c + c:d))\ndev.off()",
	},
	{
		Name: "jpeg", Package: "grDevices",
		Params: `filename = "Rplot%03d.jpeg", width = 480, height = 480, units = c("px", "in", "cm", "mm"), ` +
			`pointsize = 12, quality = 75, bg = "white", res = NA, ..., type = c("cairo", "Xlib", "quartz"), ` +
			`antialias`,
		Inert: "type antialias", Fn: chart.WrapDrawing(openBitmap),
		Help: "Writes subsequent plots to JPEG files, until dev.off().", Example: `jpeg(tempfile(fileext = ".jpg"))
plot(cars)
dev.off()`,
	},
	{
		Name: "pdf", Package: "grDevices",
		Params: `file = if (onefile) "Rplots.pdf" else "Rplot%03d.pdf", width = 7, height = 7, onefile = TRUE, ` +
			`family, title, fonts, version, paper, encoding, bg = "transparent", fg, pointsize = 12, pagecentre, ` +
			`colormodel, useDingbats, useKerning, fillOddEven, compress, timestamp, producer, author, ...`,
		Inert: "family title fonts version paper encoding fg pagecentre colormodel useDingbats useKerning " +
			"fillOddEven compress timestamp producer author", Variants: []eval.Variant{
			{
				Name: "cairo_pdf",
				Params: `filename = if (onefile) "Rplots.pdf" else "Rplot%03d.pdf", width = 7, height = 7, ` +
					`pointsize = 12, onefile = TRUE, family = "sans", bg = "white", antialias = c("default", "none", ` +
					`"gray", "subpixel"), fallback_resolution = 300, ` +
					`symbolfamily`,
				Inert:    "family antialias fallback_resolution symbolfamily",
				Synonyms: "file=filename",
			},
		}, Fn: chart.WrapDrawing(openPDF),
		Help:    "Writes subsequent plots to a PDF file, a page for each, until dev.off(). pdf(NULL) discards them.",
		Example: "pdf(\"graphs.pdf\")\nplot(ug(~a:b))\nplot(dag(~b:a))\ndev.off()",
	},
	{
		Name: "dev.new", Package: "grDevices", Aliases: []string{"windows", "win.graph"},
		Params: "..., noRStudioGD = FALSE",
		Inert:  "noRStudioGD", Variants: []eval.Variant{
			{Name: "x11", Signature: x11Signature},
			{Name: "X11", Signature: x11Signature},
			{
				Name:   "quartz",
				Params: "title, width, height, pointsize, family, antialias, type, file = NULL, bg, canvas, dpi",
				Inert:  "title width height pointsize family antialias type bg canvas dpi", Unsupported: "file",
			},
		},
		Fn: func(c *eval.Call) value.Value {
			chart.LoadDeviceState(c).OpenScreen()
			return c.Invisible(value.Null)
		},
		Help:    "Opens a new default device: the terminal, or else numbered SVG files. No window opens.",
		Example: "dev.new()\nplot(cars)",
	},
	{
		Name: "ps.options", Package: "grDevices", Params: "..., reset = FALSE, override.check = FALSE",
		Inert: "reset override.check", Fn: func(c *eval.Call) value.Value {
			if slices.ContainsFunc(c.LazyDots(), func(option value.Arg) bool { return option.Name == "" }) {
				panic(value.Errorf("each option needs a name"))
			}
			return c.Invisible(value.Null)
		},
		Help:    "Accepts PostScript options for compatibility. There is no PostScript device, so they have no effect.",
		Example: `ps.options(horizontal = FALSE)`,
	},
	{
		Name: "dev.off", Package: "grDevices", Params: "which = dev.cur()", Fn: closeDevice,
		Help: "Closes a device, which writes its file, and returns the device that is now current.",
		Example: `svg(tempfile(fileext = ".svg"))
plot(ug(~a:b))
dev.off()`,
	},
	{
		Name: "graphics.off", Package: "grDevices", Fn: func(c *eval.Call) value.Value {
			value.Check(chart.LoadDeviceState(c).Session.CloseAll(c.Context()))
			return c.Invisible(value.Null)
		},
		Help: "Closes every device.", Example: `svg(tempfile(fileext = ".svg"))
plot(ug(~a:b))
graphics.off()`,
	},
	{
		Name: "dev.cur", Package: "grDevices", Fn: func(c *eval.Call) value.Value {
			return describeDevices(chart.LoadDeviceState(c), chart.LoadDeviceState(c).Session.Current())
		},
		Help: "Returns the number and name of the current device.", Example: `dev.cur()`,
	},
	{
		Name: "dev.list", Package: "grDevices", Fn: func(c *eval.Call) value.Value {
			return describeDevices(chart.LoadDeviceState(c), chart.LoadDeviceState(c).Session.DeviceNumbers()...)
		},
		Help: "Lists the open devices.", Example: `dev.list()`,
	},
	{
		Name: "dev.set", Package: "grDevices", Params: "which = dev.cur() + 1", Fn: func(c *eval.Call) value.Value {
			s := chart.LoadDeviceState(c)
			s.Session.Select(c.Int("which"))
			return describeDevices(s, s.Session.Current())
		},
		Help: "Makes another open device the current one.",
		Example: `pdf(tempfile(fileext = ".pdf"))
first <- dev.cur()
pdf(tempfile(fileext = ".pdf"))
second <- dev.cur()
dev.set(first)
dev.off(first)
dev.off(second)`,
	},
	{
		Name: "dev.copy", Package: "grDevices", Aliases: []string{"dev.print"},
		Params: "device = pdf, ..., which = dev.next()", Fn: copyPage,
		Help:    "Opens a device and copies the current page to it. dev.print also closes that device.",
		Example: "plot(ug(~a:b))\ndev.copy(svg, \"graph.svg\")\ndev.off()",
	},
	{
		Name: "dev.copy2pdf", Package: "grDevices", Params: `..., out.type = "pdf"`,
		Inert: "out.type", Fn: copyPage,
		Help: "Saves the current page as a PDF file.", Example: `plot(ug(~a:b))
dev.copy2pdf(file = tempfile(fileext = ".pdf"))`,
	},
	{
		Name: "dev.flush", Package: "grDevices", Aliases: []string{"dev.hold"}, Params: "level = 1L",
		Fn: func(c *eval.Call) value.Value {
			c.ValidateUnusedArguments("level")
			if c.Name() == "dev.flush" {
				value.Check(chart.LoadDeviceState(c).Session.Flush(c.Context()))
			}
			return c.Invisible(value.Int(0))
		},
		Help: "dev.flush displays the current page immediately, as an animation requires. dev.hold has no effect, " +
			"because a page is always buffered until it is complete.",
		Example: "plot(cars)\ndev.flush()",
	},
}

func describeDevices(s *chart.DeviceState, numbers ...int) value.Value {
	if len(numbers) == 0 {
		return value.Null
	}
	return value.WithNames(value.Ints(numbers...), value.Map(numbers, func(number int) string {
		d := s.Session.Device(number)
		if d != nil {
			return d.Name
		}
		return "null device"
	}))
}

func closeDevice(c *eval.Call) value.Value {
	s, number := chart.LoadDeviceState(c), c.Int("which")
	if number == plot.NoDevice {
		panic(value.Errorf("cannot shut down device 1 (the null device)"))
	}
	delete(s.Pars, s.Session.Device(number))
	value.Check(s.Session.Close(c.Context(), number))
	return describeDevices(s, s.Session.Current())
}

func copyPage(c *eval.Call) value.Value {
	s := chart.LoadDeviceState(c)
	source := s.Session.Current()
	if source == plot.NoDevice || s.Device().Page() == nil {
		panic(value.Errorf("the current device has no page to copy"))
	}
	page := s.Device().Page()
	if c.Name() == "dev.copy2pdf" {
		c.InvokeWith("pdf", c.LazyDots()...)
	} else if c.Has("which") {
		if c.Has("device") {
			panic(value.Errorf("cannot supply 'which' and 'device' at the same time"))
		}
		if c.Int("which") == source || !slices.Contains(s.Session.DeviceNumbers(), c.Int("which")) {
			panic(c.NewArgumentError("which", "the number of another open device"))
		}
		s.Session.Select(c.Int("which"))
	} else {
		c.Apply(c.Func("device"), c.LazyDots()...)
	}
	if s.Session.Current() == source {
		panic(c.NewArgumentError("device", "a function that opens a device, such as png"))
	}
	value.Check(s.Device().CopyPage(c.Context(), page))
	if c.Name() != "dev.copy" {
		value.Check(s.Session.Close(c.Context(), s.Session.Current()))
		s.Session.Select(source)
	}
	return describeDevices(s, s.Session.Current())
}

func newPageFileOutput(r *chart.Request, name string, format plot.Format) plot.PageFileOutput {
	return plot.PageFileOutput{
		Pattern: r.ResolveOutputPath(name), Format: format, Config: newFileOutputConfig(r.DeviceState),
	}
}

func newFileOutputConfig(s *chart.DeviceState) plot.FileOutputConfig {
	return plot.FileOutputConfig{Save: chart.SaveFile, ReportMissingGlyphs: func(path string, characters []rune) {
		s.Interpreter.Warnf("the font has no %s, so '%s' shows boxes; svg() keeps any text", string(characters),
			filepath.Base(path))
	}}
}

// readPageSize returns the arguments width and height in points.
func readPageSize(r *chart.Request, pointsPerUnit float64) plot.Point {
	const maxInches = 5000
	size := plot.Pt(r.Float("width"), r.Float("height")).Scale(pointsPerUnit)
	if !(min(size.X, size.Y) >= 1 && max(size.X, size.Y) <= 72*maxInches) {
		panic(value.Errorf("'width' and 'height' must be positive, and at most %d inches", maxInches))
	}
	return size
}

func openDevice(r *chart.Request, size plot.Point, output plot.Output) value.Value {
	r.IgnoreArguments(
		"family antialias type paper title compress useDingbats colormodel encoding version fonts pagecentre " +
			"useKerning symbolfamily")
	if r.Arg("bg").Len() == 0 {
		panic(r.NewArgumentError("bg", "a colour"))
	}
	d := &plot.Device{
		Name: r.Name(), Size: size, Background: chart.ReadColors("bg", r.Arg("bg"), r.CurrentPalette())[0],
		Output: output,
	}
	r.Pars[d] = map[string]value.Value{"ps": value.Num(r.Float("pointsize"))}
	r.Session.Open(d)
	return value.Null
}

func openSVG(r *chart.Request) value.Value {
	size := readPageSize(r, 72)
	return openDevice(r, size, newPageFileOutput(r, "filename", plot.SVG(size)))
}

func openPDF(r *chart.Request) value.Value {
	size := readPageSize(r, 72)
	switch {
	case r.Arg("file") == value.Null:
		return openDevice(r, size, &plot.PDFOutput{})
	case r.Bool("onefile"):
		return openDevice(r, size, &plot.PDFOutput{
			Config: newFileOutputConfig(r.DeviceState), Name: plot.FormatPageFileName(r.ResolveOutputPath("file"), 1),
			Size: size,
		})
	}
	return openDevice(r, size, newPageFileOutput(r, "file", plot.PDF(size)))
}

func openBitmap(r *chart.Request) value.Value {
	const maxPixels = 64e6
	resolution := math.Round(r.Number("res", 72))
	if resolution < 1 {
		panic(r.NewArgumentError("res", "a positive number"))
	}
	size := readPageSize(
		r, map[string]float64{"px": 72 / resolution, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}[r.Choice("units")])
	pixels := size.Scale(resolution / 72)
	if pixels.X*pixels.Y > maxPixels || min(pixels.X, pixels.Y) < 1 {
		panic(value.Errorf("'width' and 'height' must give between 1 and %g million pixels, not %.0f by %.0f",
			maxPixels/1e6, pixels.X, pixels.Y))
	}
	if r.Name() == "jpeg" {
		return openDevice(r, size, newPageFileOutput(r, "filename", plot.JPEG(size, int(resolution), r.Int("quality"))))
	}
	return openDevice(r, size, newPageFileOutput(r, "filename", plot.PNG(size, int(resolution))))
}
