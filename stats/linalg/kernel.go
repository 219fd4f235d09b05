package linalg

import "math"

// These are the portable inner loops. The SIMD versions in assembly perform the same operations in the same
// order, so results are bit-identical on every machine.

// addTilePortable adds scale times the product of two packed strips to a tile of c.
func addTilePortable(depth int, scale float64, a, b, c []float64, stride int) {
	for j := 0; j < tileCols; j += 2 {
		for i := 0; i < tileRows; i += 4 {
			var l0, l1, l2, l3, r0, r1, r2, r3 float64
			for k := range depth {
				x, y := (*[4]float64)(a[k*tileRows+i:]), (*[2]float64)(b[k*tileCols+j:])
				l0 = math.FMA(x[0], y[0], l0)
				l1 = math.FMA(x[1], y[0], l1)
				l2 = math.FMA(x[2], y[0], l2)
				l3 = math.FMA(x[3], y[0], l3)
				r0 = math.FMA(x[0], y[1], r0)
				r1 = math.FMA(x[1], y[1], r1)
				r2 = math.FMA(x[2], y[1], r2)
				r3 = math.FMA(x[3], y[1], r3)
			}
			addScaledPortable(c[i+j*stride:][:4], scale, []float64{l0, l1, l2, l3})
			addScaledPortable(c[i+(j+1)*stride:][:4], scale, []float64{r0, r1, r2, r3})
		}
	}
}

func addScaledPortable(y []float64, scale float64, x []float64) {
	x = x[:len(y)]
	for i := range y {
		y[i] = math.FMA(scale, x[i], y[i])
	}
}

// dotLanes is the number of partial sums in a dot product.
const dotLanes = 16

// addProductsPortable adds x[i] * y[i] to lane i mod dotLanes. len(x) must be a multiple of dotLanes.
func addProductsPortable(lanes *[dotLanes]float64, x, y []float64) {
	for i, xi := range x {
		lanes[i%dotLanes] = math.FMA(xi, y[i], lanes[i%dotLanes])
	}
}

func dot(x, y []float64) (sum float64) {
	y = y[:len(x)]
	vectorizedLength := len(x) / dotLanes * dotLanes
	if vectorizedLength > 0 {
		var lanes [dotLanes]float64
		addProducts(&lanes, x[:vectorizedLength], y[:vectorizedLength])
		for i := range dotLanes / 4 {
			sum += (lanes[i] + lanes[i+4]) + (lanes[i+8] + lanes[i+12])
		}
	}
	for i := vectorizedLength; i < len(x); i++ {
		sum = math.FMA(x[i], y[i], sum)
	}
	return sum
}

// AddScaled adds scale times x to y, which must be no longer than x.
func AddScaled(y []float64, scale float64, x []float64) { addScaled(y, scale, x) }

func scaleBy(x []float64, scale float64) {
	for i := range x {
		x[i] *= scale
	}
}
