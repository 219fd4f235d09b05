package linalg

import "golang.org/x/sys/cpu"

func hasAVX2AndFMA() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

//go:noescape
func addTileAVX2(depth int, scale float64, a, b, c *float64, stride int)

//go:noescape
func addScaledAVX2(n int, y *float64, scale float64, x *float64)

//go:noescape
func addProductsAVX2(n int, lanes *[dotLanes]float64, x, y *float64)

// The wrappers index the last element that the assembly accesses, as a bounds check.

func addTile(depth int, scale float64, a, b, c []float64, stride int) {
	if !hasAVX2AndFMA() {
		addTilePortable(depth, scale, a, b, c, stride)
		return
	}
	_, _, _ = a[depth*tileRows-1], b[depth*tileCols-1], c[(tileCols-1)*stride+tileRows-1]
	addTileAVX2(depth, scale, &a[0], &b[0], &c[0], stride)
}

func addScaled(y []float64, scale float64, x []float64) {
	if len(y) < 4 || !hasAVX2AndFMA() {
		addScaledPortable(y, scale, x)
		return
	}
	_ = x[len(y)-1]
	addScaledAVX2(len(y), &y[0], scale, &x[0])
}

func addProducts(lanes *[dotLanes]float64, x, y []float64) {
	if !hasAVX2AndFMA() {
		addProductsPortable(lanes, x, y)
		return
	}
	_ = y[len(x)-1]
	addProductsAVX2(len(x), lanes, &x[0], &y[0])
}
