// Package builtin lists the modules that define R's names: one for each R package, and one for each subject of base and
// stats. Modules do not import each other; what several need is under internal.
package builtin

import (
	"chordal/eval"
	"chordal/eval/builtin/base/apply"
	"chordal/eval/builtin/base/array"
	"chordal/eval/builtin/base/datetime"
	"chordal/eval/builtin/base/file"
	"chordal/eval/builtin/base/frame"
	"chordal/eval/builtin/base/help"
	"chordal/eval/builtin/base/language"
	"chordal/eval/builtin/base/linalg"
	"chordal/eval/builtin/base/math"
	"chordal/eval/builtin/base/print"
	"chordal/eval/builtin/base/session"
	"chordal/eval/builtin/base/strings"
	"chordal/eval/builtin/base/table"
	"chordal/eval/builtin/base/vector"
	"chordal/eval/builtin/bit64"
	"chordal/eval/builtin/bnlearn"
	"chordal/eval/builtin/chordal"
	"chordal/eval/builtin/corrplot"
	"chordal/eval/builtin/dagitty"
	"chordal/eval/builtin/datasets"
	"chordal/eval/builtin/ggm"
	"chordal/eval/builtin/glasso"
	"chordal/eval/builtin/grain"
	"chordal/eval/builtin/graph"
	"chordal/eval/builtin/graphd"
	"chordal/eval/builtin/graphics"
	"chordal/eval/builtin/grbase"
	"chordal/eval/builtin/grim"
	"chordal/eval/builtin/igraph"
	"chordal/eval/builtin/knitr"
	"chordal/eval/builtin/magrittr"
	"chordal/eval/builtin/matrix"
	"chordal/eval/builtin/methods"
	"chordal/eval/builtin/mvtnorm"
	"chordal/eval/builtin/qgraph"
	"chordal/eval/builtin/rcolorbrewer"
	"chordal/eval/builtin/readr"
	"chordal/eval/builtin/readxl"
	"chordal/eval/builtin/stats/distribution"
	statsframe "chordal/eval/builtin/stats/frame"
	"chordal/eval/builtin/stats/htest"
	"chordal/eval/builtin/stats/lm"
	"chordal/eval/builtin/stats/loglin"
	"chordal/eval/builtin/stats/multivariate"
	"chordal/eval/builtin/stats/optimize"
	"chordal/eval/builtin/stats/summary"
	"chordal/eval/builtin/tibble"
)

// Modules returns every module, in the order of the reference manual.
func Modules() []*eval.Module {
	return []*eval.Module{
		language.Module,
		session.Module,
		vector.Module,
		math.Module,
		apply.Module,
		array.Module,
		linalg.Module,
		strings.Module,
		datetime.Module,
		frame.Module,
		table.Module,
		print.Module,
		file.Module,
		help.Module,
		summary.Module,
		statsframe.Module,
		distribution.Module,
		htest.Module,
		lm.Module,
		loglin.Module,
		multivariate.Module,
		optimize.Module,
		graphics.Module,
		methods.Module,
		datasets.Module,
		grbase.Module,
		grim.Module,
		grain.Module,
		ggm.Module,
		igraph.Module,
		bnlearn.Module,
		graph.Module,
		graphd.Module,
		glasso.Module,
		mvtnorm.Module,
		matrix.Module,
		bit64.Module,
		magrittr.Module,
		knitr.Module,
		readr.Module,
		readxl.Module,
		tibble.Module,
		corrplot.Module,
		qgraph.Module,
		rcolorbrewer.Module,
		chordal.Module,
		dagitty.Module,
	}
}
