package graphics

import (
	"cmp"
	"fmt"

	"chordal/eval/builtin/internal/chart"
	"chordal/eval/plot"
	"chordal/eval/value"
)

func plotPairs(r *chart.Request) value.Value { return drawPairs(r, chart.SplitColumns(r.Arg("x"))) }

// subdividePanel starts a plot that is a grid of subplots under one title, with a margin of marginFraction on
// each side. The returned function starts subplot i, in row-major order.
func subdividePanel(r *chart.Request, rowCount, columnCount int, marginFraction float64) func(i int) *plot.Panel {
	const titleFraction = 0.07
	outerPanel := r.NewPanel(0, 0, 0, 0)
	innerRegion := plot.Rect{
		Min: plot.Pt(marginFraction, marginFraction), Max: plot.Pt(1-marginFraction, 1-marginFraction),
	}
	r.SetDefault("line", value.Num(0.2))
	r.AddTitles("", "")
	if r.HasOption("main") {
		innerRegion.Max.Y -= titleFraction
	}
	regions := plot.NewGridRegions(rowCount, columnCount, true)
	return func(i int) *plot.Panel {
		panel := value.Must(r.Device().NewPanel(r.Context(), true))
		panel.Region = outerPanel.Region.SubRect(innerRegion).SubRect(regions[i])
		panel.TextScale = outerPanel.TextScale * max(0.5, 1-0.08*float64(max(rowCount, columnCount)-1))
		return panel
	}
}

func drawPairs(r *chart.Request, columns []value.Arg) value.Value {
	const maxVariables = 40
	n := len(columns)
	if n < 2 || n > maxVariables {
		panic(value.Errorf("pairs needs between 2 and %d variables, not %d", maxVariables, n))
	}
	r.IgnoreArguments("gap cex.labels font.labels label.pos line.main oma text.panel row1attop horOdd verOdd")
	data := value.Map(columns, func(column value.Arg) []float64 {
		return chart.AsNumbers(cmp.Or(column.Name, "x"), convertTextToFactor(column).Value)
	})
	xScales := value.Map(data, func(xs []float64) plot.Scale { return r.NewScale("x", xs) })
	yScales := value.Map(data, func(ys []float64) plot.Scale { return r.NewScale("y", ys) })
	rowVariables, columnVariables := readVariableIndexes(r, "verInd", n), readVariableIndexes(r, "horInd", n)
	rowCount, columnCount := len(rowVariables), len(columnVariables)
	startPanel, labels := subdividePanel(r, rowCount, columnCount, 0.05), r.LabelOption("labels")
	for cell := range rowCount * columnCount {
		row, column := cell/columnCount, cell%columnCount
		i, j, name := rowVariables[row], columnVariables[column], "diag.panel"
		if i > j {
			name = "lower.panel"
		} else if i < j {
			name = "upper.panel"
		}
		if _, isSupplied := r.ChartArgs[name]; isSupplied && i != j && r.ChartOption(name) == value.Null {
			continue
		}
		panel := startPanel(cell)
		panel.X = xScales[j]
		panel.Y = yScales[i]
		panel.Margins = [4]float64{0.3, 0.3, 0.3, 0.3}
		panel.FixedMargins = true
		r.AddBorder()
		for side, hasAxis := range []bool{
			row == rowCount-1 && column%2 == 0, column == 0 && row%2 == 1, row == 0 && column%2 == 1,
			column == columnCount-1 && row%2 == 0,
		} {
			if hasAxis {
				r.AddAxes(r.NewAxis(plot.Side(side), nil, nil))
			}
		}
		panelFunction := cmp.Or(readFunctionOption(r, name), readFunctionOption(r, "panel"))
		if i == j {
			drawDiagonal(r, data[i], cmp.Or(chart.RecycleAt(labels, i), columns[i].Name, fmt.Sprint("var ", i+1)))
		} else if panelFunction != nil {
			r.Apply(panelFunction, append(value.PositionalArgs(value.Of(data[j]), value.Of(data[i])),
				r.CollectPointArgs()...)...)
		} else {
			r.DrawSeries(chart.Series{Xs: data[j], Ys: data[i]}, "p")
		}
	}
	return value.Null
}

// readVariableIndexes returns the 0-based indexes in the argument name, or by default those of all variables.
func readVariableIndexes(r *chart.Request, name string, variableCount int) []int {
	indexes := r.NonEmptyNumbers(name, chart.GenerateSequence(variableCount)...)
	return value.Map(indexes, func(index float64) int {
		if !(index >= 1 && index <= float64(variableCount)) || len(indexes) > variableCount {
			panic(chart.NewValueError(name, fmt.Sprintf("at most %d indexes from 1 to %[1]d", variableCount),
				r.ChartOption(name)))
		}
		return int(index) - 1
	})
}

func drawDiagonal(r *chart.Request, data []float64, name string) {
	height := 0.5
	panelFunction := readFunctionOption(r, "diag.panel")
	if panelFunction != nil {
		r.Apply(panelFunction, append(value.PositionalArgs(value.Of(data)), r.CollectPointArgs()...)...)
		height = 0.85
	}
	panel := r.Panel()
	label := plot.NewCentredLabel(plot.Pt(panel.X.FromFraction(0.5), panel.Y.FromFraction(height)), name,
		plot.NewPlainFont(1.5))
	label.MaxWidth = 0.85 * (panel.X.FromFraction(1) - panel.X.FromFraction(0))
	panel.Add(label)
}

// readFunctionOption returns the function that the argument name holds or names, or nil.
func readFunctionOption(r *chart.Request, name string) value.Value {
	switch v := r.ChartOption(name); {
	case v == value.Null:
		return nil
	case value.IsFunction(v):
		return v
	default:
		return r.MustFindFunction(r.StringOption(name, ""), r.Env())
	}
}
