//go:build !windows

package fileio

import "github.com/google/renameio/v2"

// ReplaceFile atomically replaces the contents of path. On error the file is unchanged.
func ReplaceFile(path string, contents []byte) error {
	return renameio.WriteFile(path, contents, 0o666)
}
