package plot

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
)

// quantizeColors reduces bitmap to the palette size of sixel. Similar colours form a bucket, and each of the
// largest buckets is represented by its most frequent colour. The conventional bucket mean would turn a white
// background grey.
func quantizeColors(bitmap *image.RGBA) *image.Paletted {
	const maxColors, bucketMask = 255, 0xf8
	toBucket := func(c color.RGBA) color.RGBA {
		return color.RGBA{c.R & bucketMask, c.G & bucketMask, c.B & bucketMask, 255}
	}
	counts := map[color.RGBA]int{}
	forEachRun(bitmap, func(c color.RGBA, _, length int) { counts[c] += length })
	bucketSizes := map[color.RGBA]int{}
	var representatives []color.RGBA
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B),
			cmp.Compare(a.A, b.A))
	}) {
		if bucketSizes[toBucket(c)] == 0 {
			representatives = append(representatives, c)
		}
		bucketSizes[toBucket(c)] += counts[c]
	}
	slices.SortStableFunc(representatives, func(a, b color.RGBA) int {
		return bucketSizes[toBucket(b)] - bucketSizes[toBucket(a)]
	})
	result, indices := image.NewPaletted(bitmap.Rect, nil), map[color.RGBA]uint8{}
	for _, c := range representatives[:min(len(representatives), maxColors)] {
		result.Palette = append(result.Palette, c)
	}
	for _, c := range representatives {
		indices[toBucket(c)] = uint8(result.Palette.Index(c))
	}
	forEachRun(bitmap, func(c color.RGBA, start, length int) {
		index := indices[toBucket(c)]
		for i := range length {
			result.Pix[start+i] = index
		}
	})
	return result
}

// forEachRun calls visit for each run of equal pixels, in row-major order.
func forEachRun(bitmap *image.RGBA, visit func(c color.RGBA, start, length int)) {
	getPixel := func(i int) [4]uint8 { return [4]uint8(bitmap.Pix[4*i:]) }
	for start, end := 0, 0; start < len(bitmap.Pix)/4; start = end {
		p := getPixel(start)
		for end < len(bitmap.Pix)/4 && getPixel(end) == p {
			end++
		}
		visit(color.RGBA{p[0], p[1], p[2], p[3]}, start, end-start)
	}
}
