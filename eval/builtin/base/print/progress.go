package print

import (
	"fmt"
	"math"
	"strings"

	"chordal/eval"
	"chordal/eval/args"
	"chordal/eval/builtin/internal/formatargs"
	"chordal/eval/format"
	"chordal/eval/value"
)

var progressBuiltins = []eval.Builtin{
	{
		Name: "txtProgressBar", Package: "utils",
		Params: `min = 0, max = 1, initial = 0, char = "=", width = NA, title, label, style = 1, file = ""`,
		Inert:  "title label", Fn: newProgressBar,
		Help:    "Creates a progress bar. Style 3 adds a percentage.",
		Example: "bar <- txtProgressBar(max = 3, style = 3)\nfor (i in 1:3) setTxtProgressBar(bar, i)\nclose(bar)",
	},
	{
		Name: "setTxtProgressBar", Package: "utils", Params: "pb, value, title = NULL, label = NULL",
		Inert: "title label", Fn: func(c *eval.Call) value.Value {
			bar := readProgressBarArg(c, "pb")
			previousValue := bar.current
			bar.advance(c, c.Float("value"))
			return c.Invisible(value.Num(previousValue))
		},
		Help: "Sets the value of a progress bar.", Example: `setTxtProgressBar(txtProgressBar(), 0.5)`,
	},
	{
		Name: "getTxtProgressBar", Package: "utils", Params: "pb",
		Fn:   func(c *eval.Call) value.Value { return value.Num(readProgressBarArg(c, "pb").current) },
		Help: "Returns the current value of a progress bar.", Example: `getTxtProgressBar(txtProgressBar())`,
	},
	{
		Name: "close.txtProgressBar", Package: "utils", Params: "con, ...", Inert: "...",
		Fn: func(c *eval.Call) value.Value {
			bar := readProgressBarArg(c, "con")
			if !bar.isClosed {
				bar.write(c, "\n")
				bar.isClosed = true
			}
			return c.Invisible(value.Null)
		},
		Help: "Ends the line of a progress bar.", Example: `close(txtProgressBar())`,
	},
}

type progressBar struct {
	minValue, maxValue, current float64
	symbol                      string
	width, style                int
	symbolCount, percentage     int // at the last redraw
	target                      value.Value
	isClosed                    bool
}

// progressBars holds a session's progress bars. The R value of a bar is its 1-based index.
type progressBars []*progressBar

func newProgressBar(c *eval.Call) value.Value {
	bar := &progressBar{
		minValue: c.Float("min"), maxValue: c.Float("max"), symbol: c.String("char"),
		style: formatargs.ReadBoundedArg(c, "style", 1, 3), percentage: -1, target: c.Arg("file"),
	}
	if !(bar.maxValue > bar.minValue) || format.Width(bar.symbol) == 0 {
		panic(value.Errorf("must have 'max' > 'min', and a 'char' that is not empty"))
	}
	bar.width = c.Format().Width
	if bar.style == 3 {
		bar.width -= len("  || 100% ")
	}
	bar.width = max(0, bar.width/format.Width(bar.symbol))
	if !formatargs.IsNAArg(c, "width") {
		bar.width = formatargs.ReadBoundedArg(c, "width", 0, formatargs.MaxPageWidth)
	}
	bar.advance(c, c.Float("initial"))
	bars := c.State[progressBars]()
	*bars = append(*bars, bar)
	return value.WithClass(value.Int(len(*bars)), "txtProgressBar")
}

func readProgressBarArg(c *eval.Call, name string) *progressBar {
	bars := *c.State[progressBars]()
	if !value.Inherits(c.Arg(name), "txtProgressBar") || c.Int(name) < 1 || c.Int(name) > len(bars) {
		panic(c.NewArgumentError(name, "a progress bar of this session"))
	}
	return bars[c.Int(name)-1]
}

func (bar *progressBar) write(c *eval.Call, text string) {
	args.Connections(c).Write(bar.target, true, c, []byte(text))
	value.Check(c.Flush())
}

func (bar *progressBar) advance(c *eval.Call, current float64) {
	fraction := (current - bar.minValue) / (bar.maxValue - bar.minValue)
	if !(fraction >= 0 && fraction <= 1) {
		return
	}
	symbolCount, percentage := int(math.RoundToEven(float64(bar.width)*fraction)), int(math.RoundToEven(100*fraction))
	makePadding := func(symbolCount int) string { return format.Spaces(symbolCount * format.Width(bar.symbol)) }
	filledText := strings.Repeat(bar.symbol, symbolCount)
	switch {
	case bar.style == 3 && (symbolCount != bar.symbolCount || percentage != bar.percentage):
		bar.write(c, fmt.Sprintf("\r  |%s\r  |%s%s| %3d%%", makePadding(bar.width)+format.Spaces(len("| 100%")),
			filledText, makePadding(bar.width-symbolCount), percentage))
	case bar.style == 3:
	case symbolCount < bar.symbolCount:
		bar.write(c, "\r"+makePadding(bar.symbolCount)+"\r"+filledText)
	case bar.style == 2:
		bar.write(c, "\r"+filledText)
	case symbolCount > bar.symbolCount:
		bar.write(c, strings.Repeat(bar.symbol, symbolCount-bar.symbolCount))
	}
	bar.current, bar.symbolCount, bar.percentage = current, symbolCount, percentage
}
