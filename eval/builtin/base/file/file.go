// Package file provides connections, the file system, and the readers and writers of tables and workspaces.
package file

import "chordal/eval"

// Module lists the built-ins of this package.
var Module = &eval.Module{
	Name: "base-file", Title: "Files and connections", Package: "base",
	Tables: [][]eval.Builtin{
		readTableBuiltins, typeConvertBuiltins, scanBuiltins, writeTableBuiltins, trackWorkspaceFiles(saveBuiltins),
		connectionBuiltins,
		textConnectionBuiltins, inputBuiltins, pathBuiltins, fileSystemBuiltins,
	},
}
