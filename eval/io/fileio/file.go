package fileio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"chordal/eval/value"
	"chordal/graphs/base/memory"
)

// ExpandPath replaces a leading ~ in path with the home directory.
func ExpandPath(path string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		if home, err := os.UserHomeDir(); err == nil {
			return home + path[1:]
		}
	}
	return path
}

// UnwrapPathError returns the underlying system error of err, without the operation and path.
func UnwrapPathError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// OpenFile opens path for reading.
func OpenFile(path string) (*os.File, error) {
	if strings.Contains(path, "://") && !strings.HasPrefix(path, "file://") {
		return nil, fmt.Errorf("files are not fetched from the network: download '%s' and give its path", path)
	}
	localPath := ExpandPath(strings.TrimPrefix(path, "file://"))
	if info, err := os.Stat(localPath); err == nil && info.IsDir() {
		return nil, fmt.Errorf("cannot open file '%s': it is a directory", path)
	}
	file, err := os.Open(localPath)
	if err != nil {
		entries, _ := os.ReadDir(filepath.Dir(localPath)) // only for the suggestion
		return nil, fmt.Errorf("cannot open file '%s': %w%s", path, UnwrapPathError(err),
			value.SuggestName(filepath.Base(localPath), value.Map(entries, fs.DirEntry.Name)))
	}
	return file, nil
}

// CreateFile opens path for writing. Unless appendMode is set, the old file is unchanged until Close replaces
// it.
func CreateFile(path string, appendMode bool) (io.WriteCloser, error) {
	path = ExpandPath(path)
	info, err := os.Stat(path)
	if appendMode || err == nil {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return nil, newWriteError(path, err)
		}
		if appendMode || !info.Mode().IsRegular() { // a device cannot be replaced
			return file, nil
		}
		file.Close() // it was opened only to check write permission
	}
	if resolvedPath, err := filepath.EvalSymlinks(path); err == nil {
		path = resolvedPath
	}
	return &atomicFileWriter{path: path}, nil
}

func newWriteError(path string, err error) error {
	return fmt.Errorf("cannot write file '%s': %w", path, UnwrapPathError(err))
}

type atomicFileWriter struct {
	memory.Buffer
	path string
}

func (r *atomicFileWriter) Close() error {
	if err := ReplaceFile(r.path, r.Bytes()); err != nil {
		return newWriteError(r.path, err)
	}
	return nil
}
