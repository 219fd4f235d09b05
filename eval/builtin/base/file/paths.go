package file

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chordal/eval"
	"chordal/eval/io/fileio"
	"chordal/eval/value"
)

var pathBuiltins = []eval.Builtin{
	{
		Name: "getwd", Fn: func(*eval.Call) value.Value { return getWorkingDirectory() },
		Help: "Returns the working directory.", Example: `nchar(getwd()) > 0`,
	},
	{
		Name: "setwd", Params: "dir", Fn: func(c *eval.Call) value.Value {
			previousDirectory := getWorkingDirectory()
			if err := os.Chdir(fileio.ExpandPath(c.String("dir"))); err != nil {
				panic(
					value.Errorf("cannot change working directory to '%s': %v", c.String("dir"),
						fileio.UnwrapPathError(err)))
			}
			return c.Invisible(previousDirectory)
		},
		Help: "Sets the working directory, and returns the previous one.", Example: `setwd(".")`,
	},
	{
		Name: "path.expand", Params: "path",
		Fn:   func(c *eval.Call) value.Value { return value.Of(readPathsArg(c, "path")) },
		Help: "Replaces a leading ~ by your home directory.", Example: `basename(path.expand("~/data"))`,
	},
	{
		Name: "normalizePath", Params: `path, winslash = "\\", mustWork = NA`, Fn: normalizePath,
		Help:    "Returns the absolute form of each path, with symbolic links resolved.",
		Example: `normalizePath(".") == getwd()`,
	},
	{
		Name: "tempdir", Params: "check = FALSE", Fn: func(c *eval.Call) value.Value {
			path := ensureTempDirectory(c)
			if c.Bool("check") {
				value.Check(os.MkdirAll(path, 0o700))
			}
			return value.Str(path)
		},
		Help: "Returns a directory that is removed when the session ends.", Example: `dir.exists(tempdir())`,
	},
	{
		Name: "tempfile", Params: `pattern = "file", tmpdir = "", fileext = ""`, Fn: generateTempPaths,
		Help:    "Returns an unused file name, by default in tempdir().",
		Example: `file.exists(tempfile(fileext = ".csv"))`,
	},
	{
		Name: "list.files", Aliases: []string{"dir"}, Fn: listFiles,
		Params: `path = ".", pattern = NULL, all.files = FALSE, full.names = FALSE, recursive = FALSE, ` +
			`ignore.case = FALSE, include.dirs = FALSE, no.. = FALSE`,
		Help:    "Lists the files in a directory, or those whose names match a regular expression.",
		Example: `list.files(pattern = "\\.csv$")`,
	},
	{
		Name: "list.dirs", Params: `path = ".", full.names = TRUE, recursive = TRUE`, Fn: listDirectories,
		Help: "Lists the directories in a directory.", Example: `list.dirs()`,
	},
	{
		Name: "Sys.glob", Params: "paths, dirmark = FALSE", Fn: func(c *eval.Call) value.Value {
			var paths []string
			markDirectories := c.Bool("dirmark")
			for _, pattern := range readPathsArg(c, "paths") {
				c.CheckInterrupt()
				matches := expandGlobs([]string{pattern})
				for i, path := range matches {
					if markDirectories && isDirectory(path) {
						matches[i] = strings.TrimSuffix(path, "/") + "/"
					}
				}
				slices.Sort(matches)
				paths = append(paths, matches...)
			}
			return value.Of(paths)
		},
		Help: "Lists the files that match wildcards.", Example: `Sys.glob("*.csv")`,
	},
	{
		Name: "system.file", Params: `..., package = "base", lib.loc = NULL, mustWork = FALSE`, Unsupported: "lib.loc",
		Fn:      findSystemFiles,
		Help:    "Returns the path of a file that `chordal data PACKAGE` installed, or \"\" if there is none.",
		Example: `system.file("extdata", "absent.txt", package = "gRbase")`,
	},
	{
		Name: ".Platform", Value: func() value.Value {
			osType := "unix"
			if os.PathSeparator != '/' {
				osType = "windows"
			}
			return value.NewList(value.Named("OS.type", value.Str(osType)), value.Named("file.sep", value.Str("/")),
				value.Named("path.sep", value.Str(string(os.PathListSeparator))))
		},
		Help: "The kind of operating system, and the separators of its paths.", Example: `.Platform$file.sep`,
	},
}

func expandPaths(c *eval.Call, v value.Value) []string {
	if v != value.Null && v.Type() != value.CharacterType {
		panic(value.Errorf("%s takes file names, not %s", c.Name(), eval.Describe(v)))
	}
	return value.Map(value.AsStrings(v), fileio.ExpandPath)
}

func readPathsArg(c *eval.Call, param string) []string { return expandPaths(c, c.Arg(param)) }

func readPathsInDots(c *eval.Call) []string { return expandPaths(c, value.Concat(c.DotValues()...)) }

func getWorkingDirectory() value.Value {
	return value.Str(filepath.ToSlash(value.Must(filepath.EvalSymlinks(value.Must(os.Getwd())))))
}

func expandGlobs(patterns []string) (paths []string) {
	for i, pattern := range patterns {
		value.Checkpoint(i)
		matches, _ := filepath.Glob(pattern) // a malformed pattern matches nothing
		// As in a shell, a wildcard does not match a leading dot.
		paths = append(paths, slices.DeleteFunc(matches, func(path string) bool {
			return strings.HasPrefix(filepath.Base(path), ".") && !strings.HasPrefix(filepath.Base(pattern), ".")
		})...)
	}
	return paths
}

func normalizePath(c *eval.Call) value.Value {
	return value.Of(value.Map(readPathsArg(c, "path"), func(path string) string {
		resolvedPath, err := filepath.EvalSymlinks(value.Must(filepath.Abs(path)))
		switch mustWork := value.AsBools(c.Arg("mustWork")); {
		case err == nil && c.String("winslash") == "/":
			return filepath.ToSlash(resolvedPath)
		case err == nil:
			return resolvedPath
		case slices.Contains(mustWork, value.True):
			panic(value.Errorf("path '%s': %v", path, fileio.UnwrapPathError(err)))
		case slices.Contains(mustWork, value.NABool):
			c.Warnf("path '%s': %v", path, fileio.UnwrapPathError(err))
		}
		return path
	}))
}

type tempDirectoryState struct{ path string }

func ensureTempDirectory(c *eval.Call) string {
	state := c.State[tempDirectoryState]()
	if state.path == "" {
		state.path = value.Must(os.MkdirTemp("", "chordal"))
		c.OnClose(func() { _ = os.RemoveAll(state.path) }) // on failure, the operating system removes the files later
	}
	return state.path
}

func generateTempName(prefix string) string { return prefix + strings.ToLower(rand.Text()[:12]) }

func generateTempPaths(c *eval.Call) value.Value {
	patterns, directories, extensions := c.Strings("pattern"), c.Strings("tmpdir"), c.Strings("fileext")
	if !c.Has("tmpdir") {
		directories = []string{ensureTempDirectory(c)}
	}
	if min(len(patterns), len(directories), len(extensions)) == 0 {
		panic(value.Errorf("'pattern', 'tmpdir' and 'fileext' must not be empty"))
	}
	return value.Of(value.Map(value.Range(max(len(patterns), len(directories), len(extensions))), func(i int) string {
		return directories[i%len(directories)] + "/" + generateTempName(patterns[i%len(patterns)]) +
			extensions[i%len(extensions)]
	}))
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// walkDirectory calls visit on each entry of root/relativeDirectory, and recurses into the subdirectories for
// which it returns true.
func walkDirectory(
	c *eval.Call, root, relativeDirectory string, visit func(path, name string, isSubdirectory bool) (descend bool),
) {
	c.CheckInterrupt()
	entries, _ := os.ReadDir(root + "/" + relativeDirectory) // as in R, an unreadable directory is treated as empty
	for _, entry := range entries {
		path := relativeDirectory + entry.Name()
		isSubdirectory := isDirectory(root + "/" + path)
		if visit(path, entry.Name(), isSubdirectory) && isSubdirectory {
			walkDirectory(c, root, path+"/", visit)
		}
	}
}

func listFiles(c *eval.Call) value.Value {
	includeHidden, recursive := c.Bool("all.files"), c.Bool("recursive")
	var paths, names []string
	for _, root := range readPathsArg(c, "path") {
		addEntry := func(path, name string) {
			if c.Bool("full.names") {
				path = root + "/" + path
			}
			paths, names = append(paths, path), append(names, name)
		}
		if !isDirectory(root) {
			continue
		}
		if includeHidden && !recursive && !c.Bool("no..") {
			addEntry(".", ".")
			addEntry("..", "..")
		}
		walkDirectory(c, root, "", func(path, name string, isSubdirectory bool) bool {
			isVisible := includeHidden || !strings.HasPrefix(name, ".")
			if isVisible && (!isSubdirectory || !recursive || c.Bool("include.dirs")) {
				addEntry(path, name)
			}
			return isVisible && recursive
		})
	}
	if c.HasNonNull("pattern") {
		matches := c.Invoke("grepl", value.Str(c.String("pattern")), value.Of(names), c.Arg("ignore.case"))
		paths = value.AsStrings(value.Subset(value.Of(paths), []value.Value{matches}, true))
	}
	return value.Of(value.SortStrings(paths))
}

func listDirectories(c *eval.Call) value.Value {
	var paths []string
	for _, root := range slices.DeleteFunc(readPathsArg(c, "path"), func(path string) bool {
		return !isDirectory(path)
	}) {
		prefix := ""
		if c.Bool("full.names") {
			prefix = root + "/"
		}
		if c.Bool("recursive") {
			paths = append(paths, strings.TrimSuffix(prefix, "/"))
		}
		walkDirectory(c, root, "", func(path, _ string, isSubdirectory bool) bool {
			if isSubdirectory {
				paths = append(paths, prefix+path)
			}
			return c.Bool("recursive")
		})
	}
	return value.Of(value.SortStrings(paths))
}

func findSystemFiles(c *eval.Call) value.Value {
	paths := []string{""}
	if len(c.Dots()) > 0 {
		paths = value.AsStrings(c.Invoke("file.path", c.DotValues()...))
	}
	var existingPaths []string
	root, err := fileio.UserDataDirectory()
	if err == nil {
		for i, path := range paths {
			value.Checkpoint(i)
			path = filepath.Join(root, c.String("package"), path)
			if pathExists(path) {
				existingPaths = append(existingPaths, filepath.ToSlash(path))
			}
		}
	}
	switch {
	case existingPaths != nil:
		return value.Of(existingPaths)
	case c.Bool("mustWork"):
		panic(value.Errorf("no file found; `chordal data %s` fetches that package's data", c.String("package")))
	}
	return value.Str("")
}
