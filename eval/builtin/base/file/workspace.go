package file

import (
	"chordal/eval"
	"chordal/eval/builtin/internal/fileargs"
	"chordal/eval/value"
)

// trackWorkspaceFiles returns builtins with load, save and save.image extended to record their file on success, so
// that quit may replace it. Loading into an environment other than the global one is not recorded.
func trackWorkspaceFiles(builtins []eval.Builtin) []eval.Builtin {
	return value.Map(builtins, func(builtin eval.Builtin) eval.Builtin {
		isLoad, run := builtin.Name == "load", builtin.Fn
		if isLoad || builtin.Name == "save" || builtin.Name == "save.image" {
			builtin.Fn = func(c *eval.Call) value.Value {
				result := run(c)
				if !isLoad || c.Environment("envir") == c.Global {
					fileargs.RecordWorkspaceFile(c)
				}
				return c.Invisible(result)
			}
		}
		return builtin
	})
}
