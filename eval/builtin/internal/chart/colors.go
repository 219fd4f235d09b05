package chart

import (
	"fmt"
	"strings"

	"gonum.org/v1/plot/palette/brewer"

	"chordal/eval/plot"
	"chordal/eval/value"
	"chordal/graphs/draw"
)

// CurrentPalette returns the colours that numeric colour indexes select.
func (s *DeviceState) CurrentPalette() []string {
	if s.Palette == nil {
		return strings.Fields("black #DF536B #61D04F #2297E6 #28E2E5 #CD0BBC #F5C710 gray62")
	}
	return s.Palette
}

// FormatColor returns c as #RRGGBB, or as #RRGGBBAA if includeAlpha.
func FormatColor(c plot.Color, includeAlpha bool) string {
	if includeAlpha {
		return fmt.Sprintf("%s%02X", draw.FormatHexColor(c), c.A)
	}
	return draw.FormatHexColor(c)
}

// LoadBrewerPalette returns the variant of the ColorBrewer palette name whose size is nearest to n.
func LoadBrewerPalette(name string, n int) []plot.Color {
	for n = max(3, min(n, 12)); n >= 3; n-- {
		if palette, err := brewer.GetPalette(brewer.TypeAny, name, n); err == nil {
			var colors []plot.Color
			for _, c := range palette.Colors() {
				red, green, blue, _ := c.RGBA()
				colors = append(colors, plot.Color{
					R: uint8(red >> 8), G: uint8(green >> 8), B: uint8(blue >> 8), A: 255,
				})
			}
			return colors
		}
	}
	panic(
		value.Errorf(`%q is not one of ColorBrewer's palettes, such as "Set1", "Dark2", "Blues", "YlOrRd" and "RdBu"`,
			name))
}

// InterpolateColors returns n evenly spaced colours along the gradient through stops.
func InterpolateColors(stops []plot.Color, n int) []plot.Color {
	return value.Map(Linspace(0, 1, n), func(fraction float64) plot.Color {
		return plot.InterpolateColor(stops, fraction)
	})
}
