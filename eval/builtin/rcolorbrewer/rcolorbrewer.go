// Package rcolorbrewer provides the ColorBrewer palettes.
package rcolorbrewer

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/chart"
	"chordal/eval/value"
	"chordal/graphs/draw"
)

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "rcolorbrewer", Title: "RColorBrewer: palettes", Package: "RColorBrewer",
	Tables: [][]eval.Builtin{rcolorbrewerBuiltins},
}

var rcolorbrewerBuiltins = []eval.Builtin{{
	Name: "brewer.pal", Params: "n, name", Fn: func(c *eval.Call) value.Value {
		colors := chart.LoadBrewerPalette(c.String("name"), c.Count("n"))
		if len(colors) != c.Count("n") {
			c.Warnf("palette %s cannot have %d colors; returning %d", c.String("name"), c.Count("n"), len(colors))
		}
		return value.Of(value.Map(colors, draw.FormatHexColor))
	},
	Help:    `Returns n colours of one of Cynthia Brewer's palettes, such as "Set2", "Blues" or "RdBu".`,
	Example: `brewer.pal(3, "Set2")`,
}}
