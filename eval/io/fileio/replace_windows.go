package fileio

import (
	"errors"
	"os"
	"path/filepath"
)

// ReplaceFile replaces the contents of path once the new contents are synced to
// disk. On error the file is unchanged. On Windows, renameio would write in place.
func ReplaceFile(path string, contents []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(contents)
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
