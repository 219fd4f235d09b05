// Package args reads the arguments that built-ins of several packages share: graphs, sets of variables and
// seeds. It also provides the session's random number generator and connections. These need the interpreter,
// which package convert cannot import.
package args

import (
	"chordal/eval"
	"chordal/eval/convert"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

// ReadGraph converts any v that convert.AsGraph accepts, and also a formula, a model, a network or any other
// object with an as.igraph method.
func ReadGraph(c *eval.Call, v value.Value) *convert.Graph {
	if value.Inherits(v, "regressionGraph") { // igraph's format cannot hold its three kinds of edge
		v = value.Field(v, "graph")
	}
	if value.IsObject(v) && !convert.IsGraph(v) && !value.IsMatrix(v) && !value.IsS4Matrix(v) {
		v = c.Invoke("as.igraph", v)
	}
	return convert.AsGraph(v)
}

// ReportDroppedRows emits a message that rowCount incomplete rows were dropped, unless rowCount is 0.
func ReportDroppedRows(c *eval.Call, rowCount int) {
	if rowCount > 0 {
		c.Messagef("Rows left out because of missing values: %d", rowCount)
	}
}

// Connections returns the session's open files and text connections.
func Connections(c *eval.Call) *fileio.Connections { return c.State[fileio.Connections]() }
