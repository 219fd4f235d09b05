// Package datasets provides data() and the bundled data sets.
package datasets

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "datasets", Title: "Data sets", Package: "datasets",
	Tables:           [][]eval.Builtin{dataBuiltins, datasetBuiltins},
	ExplainUndefined: explainUndefinedDataset, ResolveUndefined: resolveDataset,
}
