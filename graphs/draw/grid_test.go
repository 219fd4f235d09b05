package draw

import (
	"image/color"
	"testing"
)

func TestEscapeSequencesMatchColorDepth(t *testing.T) {
	for depth, expected := range map[ColorDepth]string{
		NoColor: "a\n", Colors256: "\x1b[0;38;5;196ma\x1b[0m\n", TrueColor: "\x1b[0;38;2;255;0;0ma\x1b[0m\n",
	} {
		grid := NewGrid(3, 1, depth)
		grid.Write(0, 0, "a", Style{Foreground: color.NRGBA{R: 255, A: 255}})
		if grid.String() != expected {
			t.Errorf("depth %d: actual %q, expected %q", depth, grid, expected)
		}
	}
}

func TestPaletteIndexPreservesBlueHue(t *testing.T) {
	for _, c := range []color.NRGBA{
		{56, 105, 160, 255}, {113, 153, 202, 255}, {168, 198, 230, 255}, {5, 48, 97, 255}, {33, 102, 172, 255},
	} {
		cubeIndex := findPaletteIndex(c) - 16
		red, green, blue := cubeIndex/36, cubeIndex/6%6, cubeIndex%6
		if cubeIndex >= 216 || blue <= green || green < red || green == red && red > 0 {
			t.Errorf("%v maps to the cube coordinates %d, %d, %d", c, red, green, blue)
		}
	}
	for c, expected := range map[color.NRGBA]int{
		{0, 0, 0, 255}: 16, {255, 255, 255, 255}: 231, {128, 128, 128, 255}: 244, {95, 135, 215, 255}: 68,
	} {
		actual := findPaletteIndex(c)
		if actual != expected {
			t.Errorf("%v maps to %d, expected %d", c, actual, expected)
		}
	}
}
