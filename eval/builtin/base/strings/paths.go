package strings

import (
	"path/filepath"
	"strings"
	"unicode"

	"chordal/eval"
	"chordal/eval/value"
)

var pathBuiltins = []eval.Builtin{
	{
		Name: "basename", Params: "path", Fn: func(c *eval.Call) value.Value { return mapPaths(c, getBaseName) },
		Help: "Returns the last component of each path.", Example: `basename("data/reinis.csv")`,
	},
	{
		Name: "dirname", Params: "path", Fn: func(c *eval.Call) value.Value { return mapPaths(c, getDirectoryName) },
		Help: "Returns the directory of each path.", Example: `dirname("data/reinis.csv")`,
	},
	{
		Name: "file_ext", Package: "tools", Params: "x",
		Fn:   func(c *eval.Call) value.Value { return mapStrings(c, "x", getExtension) },
		Help: "Returns the extension of each file name, without the dot.", Example: `tools::file_ext("reinis.csv")`,
	},
	{
		Name: "file_path_sans_ext", Package: "tools", Params: "x, compression = FALSE",
		Fn: func(c *eval.Call) value.Value {
			return mapStrings(c, "x", func(path string) string {
				extension := getExtension(path)
				if c.Bool("compression") && (extension == "gz" || extension == "bz2" || extension == "xz") {
					path = trimExtension(path)
				}
				return trimExtension(path)
			})
		},
		Help: "Returns each path without its extension.", Example: `tools::file_path_sans_ext("data/reinis.csv")`,
	},
}

func mapPaths(c *eval.Call, f func(string) string) value.Value {
	path := c.Arg("path")
	if path.Type() != value.CharacterType && !value.IsFactor(path) {
		panic(c.NewArgumentError("path", "a character vector"))
	}
	return value.WithoutAttributes(mapStrings(c, "path", f))
}

func splitPath(path string) (directory, name string) {
	return filepath.Split(strings.TrimRight(filepath.ToSlash(path), "/"))
}

func getBaseName(path string) string {
	_, name := splitPath(path)
	return name
}

// getDirectoryName returns the directory part of path. Unlike filepath.Dir, it does not resolve ".." and ".".
func getDirectoryName(path string) string {
	directory, _ := splitPath(path)
	directory = strings.TrimRight(directory, "/")
	switch {
	case directory != "" || path == "":
		return directory
	case path[0] == '/':
		return "/"
	}
	return "."
}

func getExtension(path string) string {
	stem := strings.TrimRightFunc(path, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	if !strings.HasSuffix(stem, ".") {
		return ""
	}
	return path[len(stem):]
}

func trimExtension(path string) string {
	extension := getExtension(path)
	if extension != "" && len(path) > len(extension)+1 {
		return path[:len(path)-len(extension)-1]
	}
	return path
}
