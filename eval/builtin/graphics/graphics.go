// Package graphics provides the charts of R's package graphics, and the devices and colours of grDevices.
package graphics

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "graphics", Title: "Charts, colours and devices", Package: "graphics",
	Tables: [][]eval.Builtin{
		deviceBuiltins, parBuiltins, scatterBuiltins, curveBuiltins, annotationBuiltins, labelBuiltins, barBuiltins,
		pieBuiltins, histogramBuiltins, boxBuiltins, mosaicBuiltins, fourfoldBuiltins, twoWayBuiltins, dotBuiltins,
		surfaceBuiltins, formulaBuiltins, colorBuiltins,
	},
}
