package fileargs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"chordal/eval"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

// workspacePath is the file in which quit saves the global environment.
const workspacePath = ".RData"

// workspaceFiles lists the files that a session loaded into its global environment or saved, as they were then.
type workspaceFiles struct{ versions []fs.FileInfo }

// RecordWorkspaceFile records that the call c has loaded or saved the file in its argument `file`.
func RecordWorkspaceFile(c *eval.Call) {
	var path string
	if _, isConnection := fileio.AsConnectionNumber(c.Arg("file")); isConnection {
		path = ReadConnectionArg(c, "file").Description
	} else {
		path = c.String("file")
	}
	if info, err := os.Stat(fileio.ExpandPath(path)); err == nil {
		files := c.State[workspaceFiles]()
		files.versions = append(slices.DeleteFunc(files.versions, func(version fs.FileInfo) bool {
			return os.SameFile(version, info)
		}), info)
	}
}

// isWorkspaceLoaded reports whether the session of c loaded or saved the current version of workspacePath.
func isWorkspaceLoaded(c *eval.Call) bool {
	info, err := os.Stat(workspacePath)
	return err == nil && slices.ContainsFunc(c.State[workspaceFiles]().versions, func(version fs.FileInfo) bool {
		return os.SameFile(version, info) && version.ModTime().Equal(info.ModTime()) && version.Size() == info.Size()
	})
}

// HasUnsavedObjects reports whether a global variable is absent from the loaded workspace file, or differs from its
// value there. The random number generator's state is not counted.
func HasUnsavedObjects(c *eval.Call) bool {
	names := slices.DeleteFunc(slices.Clone(c.Global.Names()), func(name string) bool { return name == ".Random.seed" })
	if len(names) == 0 || !isWorkspaceLoaded(c) {
		return len(names) > 0
	}
	isSaved := false // remains false if the file cannot be read
	c.Catch([]string{"error"}, func() {
		savedEnv := value.NewEnv(c.Empty)
		c.Invoke("load", value.Str(workspacePath), savedEnv)
		isSaved = !slices.ContainsFunc(names, func(name string) bool {
			return !savedEnv.Has(name) || !value.Identical(savedEnv.GetOr(name, nil), c.Global.GetOr(name, nil))
		})
	})
	return !isSaved
}

// SaveWorkspace saves the global environment in workspacePath. If that would replace a workspace that the session
// has not loaded, it saves to the first unused numbered name instead, with a message.
func SaveWorkspace(c *eval.Call) {
	path := workspacePath
	if !isWorkspaceLoaded(c) {
		for number := 1; ; number++ {
			_, err := os.Lstat(path)
			if errors.Is(err, fs.ErrNotExist) {
				break
			}
			value.Check(err)
			path = fmt.Sprintf("workspace-%d.RData", number)
		}
	}
	c.Invoke("save.image", value.Str(path))
	if path != workspacePath {
		c.Messagef("'%s' holds a workspace that this session did not load, so it is unchanged; this one is saved in "+
			"'%s'.",
			workspacePath, path)
	}
}
