package chart

import (
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"chordal/eval/plot"
	"chordal/eval/value"
)

// Black returns opaque black.
func Black() plot.Color { return plot.Grey(0) }

// Transparent returns an explicitly transparent colour, which differs from the zero Color that means unset.
func Transparent() plot.Color { return plot.Color{R: 255, G: 255, B: 255} }

// DefaultFill returns the default colour of bars, boxes and tiles.
func DefaultFill() plot.Color { return plot.Color{R: 0x93, G: 0xB7, B: 0xE3, A: 255} }

// ParseColor returns the colour with the name or code text, or raises an error.
func ParseColor(text string) plot.Color {
	c, ok := plot.ParseColor(text)
	if !ok {
		panic(value.Errorf("invalid color name '%s'%s", text, value.SuggestName(text, plot.ListColorNames())))
	}
	return c
}

// ParseColors applies ParseColor to each of texts.
func ParseColors(texts ...string) []plot.Color { return value.Map(texts, ParseColor) }

// ReadColors converts v, the argument name, from colour names, codes such as #FF0000, or indexes into
// palette.
func ReadColors(name string, v value.Value, palette []string) []plot.Color {
	if _, isVector := v.(value.Vector); !isVector || value.IsFrame(v) && v.Len() > 1 {
		panic(NewValueError(name, "a vector of colours", v))
	} else if value.IsFactor(v) {
		v = value.WithoutAttributes(v)
	} else if value.IsNumeric(v) {
		v = value.Of(value.AsInt32s(v))
	}
	if positions, ok := v.(*value.Integer); ok {
		colors := ParseColors(palette...)
		return value.Map(positions.V, func(position int32) plot.Color { return lookupPaletteColor(colors, position) })
	}
	colorCache := map[string]plot.Color{value.NAString: Transparent()}
	return value.Map(value.AsStrings(value.AsVector(v)), func(text string) plot.Color {
		if _, isCached := colorCache[text]; !isCached {
			if position, err := strconv.ParseInt(text, 10, 32); err != nil {
				colorCache[text] = ParseColor(text)
			} else {
				colorCache[text] = lookupPaletteColor(ParseColors(palette...), int32(position))
			}
		}
		return colorCache[text]
	})
}

func lookupPaletteColor(palette []plot.Color, position int32) plot.Color {
	if position == 0 || position == value.NAInt {
		return Transparent()
	} else if position < 0 {
		panic(value.Errorf("numerical color values must be >= 0, found %d", position))
	}
	return RecycleAt(palette, int(position)-1)
}

// Colors returns the argument or graphical parameter name as colours, or else defaultColors.
func (r *Request) Colors(name string, defaultColors ...plot.Color) []plot.Color {
	v := r.lookupSetting(name)
	if v.Len() > 0 {
		return ReadColors(name, v, r.CurrentPalette())
	}
	return defaultColors
}

// A lineType is R's lty.
type lineType struct {
	Blank  bool
	Dashes []float64
}

// ReadLineTypes converts v, a value of lty, from numbers, names or hexadecimal dash patterns.
func ReadLineTypes(v value.Value) []lineType {
	names := []string{"blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash"}
	patterns := []string{"", "", "44", "13", "1343", "73", "2262"}
	if v.Type() != value.CharacterType {
		v = value.Of(value.Map(AsNumbers("lty", v), func(x float64) string {
			if !(x >= 1 && x < math.MaxInt32) {
				return names[0]
			}
			return names[1+(int(x)-1)%6]
		}))
	}
	return value.Map(value.AsStrings(v), func(text string) (t lineType) {
		if text == value.NAString || text == names[0] {
			return lineType{Blank: true}
		} else if slices.Contains(names, text) {
			text = patterns[slices.Index(names, text)]
		} else if len(text) == 1 && text >= "1" && text <= "6" {
			text = patterns[text[0]-'0']
		}
		for _, digit := range text {
			length, err := strconv.ParseUint(string(digit), 16, 8)
			if err != nil || length == 0 || len(text)%2 == 1 {
				panic(value.Errorf("invalid line type '%s'%s", text, value.SuggestName(text, names)))
			}
			t.Dashes = append(t.Dashes, float64(length))
		}
		return t
	})
}

// Pens returns a function that maps an index to its pen, from lty, lwd and the argument colorParam.
func (r *Request) Pens(colorParam string, defaultColor plot.Color) func(i int) plot.Pen {
	const maxLineWidth = 200
	colors := r.Colors(colorParam, defaultColor)
	widths := r.Numbers("lwd", 1)
	types := ReadLineTypes(r.lookupSetting("lty"))
	return func(i int) plot.Pen {
		if RecycleAt(types, i).Blank {
			return plot.Pen{}
		}
		return plot.Pen{
			Color: RecycleAt(colors, i), Width: min(RecycleAt(widths, i), maxLineWidth),
			Dashes: RecycleAt(types, i).Dashes,
		}
	}
}

// BorderPens is Pens for the outlines of shapes. border = FALSE draws none.
func (r *Request) BorderPens() func(i int) plot.Pen {
	return r.Pens("border", r.Colors("fg", Black())[0])
}

// Sizes returns the argument name, such as cex, as multiples of the scale that par has set.
func (r *Request) Sizes(name string) []float64 {
	const maxScale = 100
	if !r.HasOption(name) {
		return []float64{1}
	}
	return value.Map(r.Numbers(name), func(x float64) float64 { return min(x, maxScale) })
}

func readSymbolShapes(v value.Value) []int {
	if v.Type() == value.CharacterType {
		return value.Map(value.AsStrings(v), func(text string) int {
			character, _ := utf8.DecodeRuneInString(text)
			if text != "" && text != value.NAString {
				return int(character)
			}
			return plot.NoSymbol
		})
	}
	return value.Map(AsNumbers("pch", v), func(x float64) int {
		if !(math.Abs(x) <= utf8.MaxRune) || x > 25 && x < 32 {
			return plot.NoSymbol
		}
		return int(math.Abs(x))
	})
}

// Symbols returns the symbols for n points, or a single symbol if all are equal.
func (r *Request) Symbols(n int) []plot.Symbol {
	shapes, sizes := readSymbolShapes(r.lookupSetting("pch")), r.Sizes("cex")
	if len(shapes) == 0 {
		shapes = []int{1}
	}
	colors := r.Colors("col", Black())
	widths := r.Numbers("lwd", 1)
	fills := ReadColors("bg", r.ChartOption("bg"), r.CurrentPalette())
	if max(len(shapes), len(sizes), len(colors), len(widths), len(fills)) == 1 || n == 0 {
		n = 1
	}
	return GenerateItems(r.Call, n, func(i int) plot.Symbol {
		return plot.Symbol{
			Shape: RecycleAt(shapes, i), Scale: RecycleAt(sizes, i), Fill: RecycleAt(fills, i),
			Pen: plot.Pen{Color: RecycleAt(colors, i), Width: RecycleAt(widths, i)},
		}
	})
}

// Font reads col, cex and font with a suffix such as ".main".
func (r *Request) Font(suffix string, scale, face float64) plot.Font {
	if suffix == "" {
		scale *= r.Sizes("cex")[0]
	} else {
		scale = r.Number("cex"+suffix, scale)
	}
	return WithFace(plot.Font{Color: r.Colors("col"+suffix, Black())[0], Scale: scale}, r.Number("font"+suffix, face))
}

// WithFace returns font with R's font number face: 2 is bold, 3 italic and 4 both.
func WithFace(font plot.Font, face float64) plot.Font {
	font.Bold, font.Italic = face == 2 || face == 4, face == 3 || face == 4
	return font
}

// Fills returns the fill colours in col, or else defaultColors. Hatching is rendered as reduced opacity.
func (r *Request) Fills(defaultColors ...plot.Color) []plot.Color {
	fills := ReadColors("col", r.ChartOption("col"), r.CurrentPalette())
	if len(fills) > 0 {
		defaultColors = fills
	}
	if r.Number("density", 0) <= 0 {
		return defaultColors
	}
	return value.Map(append(defaultColors, Black())[:max(1, len(defaultColors))], func(c plot.Color) plot.Color {
		c.A /= 3
		return c
	})
}

// generateShades returns n colours from dark to light, for the levels of a factor.
func generateShades(n int) []plot.Color {
	return InterpolateColors(ParseColors("#3B6AA0", "#8FB4DC", "#E2EDFA"), n)
}
