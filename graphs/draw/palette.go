package draw

import (
	"image/color"
	"math"
	"slices"
)

// findPaletteIndex returns the index in the 256-colour terminal palette that is nearest to c: a corner of the
// enclosing cell of the colour cube, or a grey.
func findPaletteIndex(c color.NRGBA) int {
	const cubeStart, greyStart, maxGreySpread = 16, 232, 32
	levels := []uint8{0, 95, 135, 175, 215, 255}
	findLowerLevel := func(x uint8) int {
		i, _ := slices.BinarySearch(levels, x)
		return max(i-1, 0)
	}
	greyIndex := min(23, max(0, int(255*Lightness(c))-3)/10)
	grey := uint8(8 + 10*greyIndex)
	bestIndex, minDistance := greyStart+greyIndex, measureColorDistance(c, color.NRGBA{grey, grey, grey, 255})
	if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > maxGreySpread {
		minDistance = math.Inf(1) // the cube has few dark colours, but any of them is preferable to grey
	}
	for corner := range 8 {
		r, g, b := findLowerLevel(c.R)+corner>>2, findLowerLevel(c.G)+corner>>1&1, findLowerLevel(c.B)+corner&1
		d := measureColorDistance(c, color.NRGBA{levels[r], levels[g], levels[b], 255})
		if d <= minDistance {
			bestIndex, minDistance = cubeStart+36*r+6*g+b, d
		}
	}
	return bestIndex
}

// measureColorDistance returns a squared distance between a and b in which hue has the largest weight. Otherwise shades
// of one blue would map to purple and green.
func measureColorDistance(a, b color.NRGBA) float64 {
	const lumaWeight, chromaWeight, hueWeight = 1, 2, 8
	decompose := func(c color.NRGBA) (luma, chroma, hue float64) {
		y, blue, red := color.RGBToYCbCr(c.R, c.G, c.B)
		u, v := float64(blue)-128, float64(red)-128
		return float64(y), math.Hypot(u, v), math.Atan2(v, u)
	}
	lumaA, chromaA, hueA := decompose(a)
	lumaB, chromaB, hueB := decompose(b)
	return lumaWeight*(lumaA-lumaB)*(lumaA-lumaB) + chromaWeight*(chromaA-chromaB)*(chromaA-chromaB) +
		hueWeight*2*chromaA*chromaB*(1-math.Cos(hueA-hueB))
}
