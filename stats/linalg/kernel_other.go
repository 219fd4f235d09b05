//go:build !amd64

package linalg

func addTile(depth int, scale float64, a, b, c []float64, stride int) {
	addTilePortable(depth, scale, a, b, c, stride)
}

func addScaled(y []float64, scale float64, x []float64) { addScaledPortable(y, scale, x) }

func addProducts(lanes *[dotLanes]float64, x, y []float64) { addProductsPortable(lanes, x, y) }
