package file

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"chordal/eval"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

var fileSystemBuiltins = []eval.Builtin{
	{
		Name: "file.exists", Params: "...",
		Fn:   func(c *eval.Call) value.Value { return value.Lgls(value.Map(readPathsInDots(c), pathExists)...) },
		Help: "Reports whether each file or directory exists.", Example: `file.exists("reinis.csv")`,
	},
	{
		Name: "dir.exists", Params: "paths",
		Fn:   func(c *eval.Call) value.Value { return value.Lgls(value.Map(readPathsArg(c, "paths"), isDirectory)...) },
		Help: "Reports whether each directory exists.", Example: `dir.exists(".")`,
	},
	{
		Name: "file.create", Params: "..., showWarnings = TRUE", Fn: func(c *eval.Call) value.Value {
			return applyToPaths(c, readPathsInDots(c), "create file", c.Bool("showWarnings"), func(path string) error {
				return os.WriteFile(path, nil, 0o666)
			})
		},
		Help: "Creates empty files.", Example: `file.create("notes.txt")`,
	},
	{
		Name: "file.remove", Params: "...", Fn: func(c *eval.Call) value.Value {
			return applyToPaths(c, readPathsInDots(c), "remove file", true, os.Remove)
		},
		Help:    "Removes files, and reports for each whether it succeeded.",
		Example: "file.create(\"notes.txt\")\nfile.remove(\"notes.txt\")",
	},
	{
		Name: "unlink", Params: "x, recursive = FALSE, force = FALSE, expand = TRUE", Fn: unlinkPaths,
		Help: "Removes the files that match wildcards, and directories too if recursive.", Example: `unlink("*.tmp")`,
	},
	{
		Name: "dir.create", Params: `path, showWarnings = TRUE, recursive = FALSE, mode = "0777"`, Fn: createDirectory,
		Help: "Creates a directory.", Example: `dir.create("figures", showWarnings = FALSE)`,
	},
	{
		Name: "file.rename", Params: "from, to", Fn: func(c *eval.Call) value.Value {
			return applyToPathPairs(c, "rename file", readPathsArg(c, "to"), os.Rename)
		},
		Help: "Renames or moves files.", Example: "file.create(\"a.txt\")\nfile.rename(\"a.txt\", \"b.txt\")",
	},
	{
		Name:    "file.copy",
		Params:  "from, to, overwrite = recursive, recursive = FALSE, copy.mode = TRUE, copy.date = FALSE",
		Fn:      copyFiles,
		Help:    "Copies files to new names or into a directory.",
		Example: "file.create(\"a.txt\")\nfile.copy(\"a.txt\", \"b.txt\")",
	},
	{
		Name: "file.info", Params: "..., extra_cols = TRUE", Fn: func(c *eval.Call) value.Value {
			c.ValidateUnusedArguments("extra_cols") // the owner and group columns are never returned
			return statFiles(c)
		},
		Help:    "Returns each file's size, permissions and modification time, and whether it is a directory.",
		Example: `file.info(".")$isdir`,
	},
	{
		Name: "file.size", Aliases: []string{"file.mtime"}, Params: "...", Fn: func(c *eval.Call) value.Value {
			return value.Field(statFiles(c), strings.TrimPrefix(c.Name(), "file."))
		},
		Help: "Returns each file's size in bytes, or its modification time.", Example: `file.size("absent.txt")`,
	},
}

func pathExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// errSkipped marks a failure for which R returns FALSE without a warning.
var errSkipped = errors.New("skipped")

// applyToPaths calls operation on each path, and returns a logical vector that is TRUE where it succeeded.
func applyToPaths(
	c *eval.Call, paths []string, description string, shouldWarn bool, operation func(path string) error,
) value.Value {
	return value.Lgls(value.Map(paths, func(path string) bool {
		err := operation(path)
		if err != nil && shouldWarn && !errors.Is(err, errSkipped) {
			c.Warnf("cannot %s '%s', reason '%v'", description, path, fileio.UnwrapPathError(err))
		}
		return err == nil
	})...)
}

func applyToPathPairs(
	c *eval.Call, description string, targets []string, operation func(from, to string) error,
) value.Value {
	sources := readPathsArg(c, "from")
	if len(sources) != len(targets) {
		panic(value.Errorf("'from' and 'to' are of different lengths"))
	}
	return applyToPaths(c, sources, description, true, func(from string) error {
		to := targets[0]
		targets = targets[1:]
		return operation(from, to)
	})
}

func unlinkPaths(c *eval.Call) value.Value {
	paths, status := c.Strings("x"), 0
	if c.Bool("expand") {
		paths = nil
		for _, pattern := range readPathsArg(c, "x") {
			if pathExists(pattern) { // the file name may contain wildcard characters
				paths = append(paths, pattern)
			} else {
				paths = append(paths, expandGlobs([]string{pattern})...)
			}
		}
	}
	for _, path := range paths {
		info, err := os.Lstat(path)
		switch {
		case err != nil:
		case info.IsDir() && (!c.Bool("recursive") || filepath.Clean(path) == filepath.Clean(fileio.ExpandPath("~"))),
			removeTree(path, c.Bool("force")) != nil:
			status = 1
		}
	}
	return c.Invisible(value.Int(status))
}

// removeTree removes path and its contents. If force is true, it first gives the owner full access to each directory.
func removeTree(path string, force bool) error {
	if force {
		// RemoveAll reports any directory whose mode could not be changed.
		_ = filepath.WalkDir(path, func(entryPath string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(entryPath, 0o700)
			}
			return nil
		})
	}
	return os.RemoveAll(path)
}

func createDirectory(c *eval.Call) value.Value {
	mode, err := strconv.ParseUint(c.String("mode"), 8, 12)
	if err != nil {
		panic(c.NewArgumentError("mode", `octal digits, such as "0755"`))
	}
	return c.Invisible(applyToPaths(c, []string{fileio.ExpandPath(c.String("path"))}, "create dir",
		c.Bool("showWarnings"), func(path string) error {
			if pathExists(path) && c.Bool("showWarnings") {
				c.Warnf("'%s' already exists", path)
			}
			switch {
			case pathExists(path):
				return errSkipped
			case c.Bool("recursive"):
				return os.MkdirAll(path, fs.FileMode(mode))
			}
			return os.Mkdir(path, fs.FileMode(mode))
		}))
}

func copyFiles(c *eval.Call) value.Value {
	targets := readPathsArg(c, "to")
	if len(targets) == 1 && isDirectory(targets[0]) {
		directory := targets[0]
		targets = value.Map(readPathsArg(c, "from"), func(from string) string {
			return filepath.Join(directory, filepath.Base(from))
		})
	}
	return applyToPathPairs(c, "copy file", targets, func(from, to string) error { return copyFile(c, from, to) })
}

func copyFile(c *eval.Call, from, to string) error {
	info, err := os.Stat(from)
	switch {
	case err != nil, info.IsDir() && !c.Bool("recursive"), !info.IsDir() && pathExists(to) && !c.Bool("overwrite"):
		return errSkipped
	case info.IsDir():
		return copyDirectory(c, from, to)
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	w, err := fileio.CreateFile(to, false)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, source)
	if err == nil {
		err = w.Close()
	}
	if err == nil && c.Bool("copy.mode") {
		err = os.Chmod(to, info.Mode().Perm())
	}
	if err == nil && c.Bool("copy.date") {
		err = os.Chtimes(to, info.ModTime(), info.ModTime())
	}
	return err
}

func copyDirectory(c *eval.Call, from, to string) error {
	relativePath, err := filepath.Rel(value.Must(filepath.Abs(from)), value.Must(filepath.Abs(to)))
	if err == nil && filepath.IsLocal(relativePath) {
		return errors.New("a directory cannot be copied into itself")
	}
	entries, err := os.ReadDir(from)
	if err == nil {
		err = os.MkdirAll(to, 0o777)
	}
	for _, entry := range entries {
		err = errors.Join(err, copyFile(c, filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())))
	}
	return err
}

func statFiles(c *eval.Call) value.Value {
	paths := readPathsInDots(c)
	n := len(paths)
	sizes, times := slices.Repeat([]float64{value.NA()}, n), slices.Repeat([]float64{value.NA()}, n)
	directoryFlags, modes := slices.Repeat([]value.Bool{value.NABool}, n), slices.Repeat([]string{value.NAString}, n)
	for i, path := range paths {
		value.Checkpoint(i)
		info, err := os.Stat(path)
		if err == nil {
			sizes[i], times[i] = float64(info.Size()), float64(info.ModTime().UnixMicro())/1e6
			directoryFlags[i], modes[i] = value.BoolOf(info.IsDir()), strconv.FormatUint(uint64(info.Mode().Perm()), 8)
		}
	}
	return value.With(value.NewFrame(
		value.Named("size", value.Of(sizes)), value.Named("isdir", value.Of(directoryFlags)),
		value.Named("mode", value.Of(modes)),
		value.Named("mtime", value.NewTimes(times, value.Null)),
	), "row.names", value.Of(value.MakeUnique(value.Map(paths, value.FormatNAString))))
}
