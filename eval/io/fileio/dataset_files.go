package fileio

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"chordal/eval/io/compression"
)

// UserDataDirectory returns the directory in which `chordal data` creates a subdirectory for each package.
func UserDataDirectory() (string, error) {
	root := os.Getenv("XDG_DATA_HOME")
	if root != "" {
		return filepath.Join(root, "chordal"), nil
	}
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		root, err := os.UserConfigDir()
		return filepath.Join(root, "chordal", "packages"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "chordal"), err
}

// A DatasetFile is a data set that is stored in a file.
type DatasetFile struct {
	Name, Path string
	Extension  string // in lower case, without any compression suffix
	Package    string // set if the file is in the user data directory
}

// ListDatasetFiles lists the data sets on disk in search order: ./data, the directories in CHORDAL_DATA, and the user
// data directory.
func ListDatasetFiles() (files []DatasetFile) {
	for _, directory := range append([]string{"data"}, filepath.SplitList(os.Getenv("CHORDAL_DATA"))...) {
		files = append(files, scanDatasetDirectory(ExpandPath(directory), "")...)
	}
	if root, err := UserDataDirectory(); err == nil {
		packages, _ := os.ReadDir(root) // it need not exist
		for _, p := range packages {
			files = append(files, scanDatasetDirectory(filepath.Join(root, p.Name(), "data"), p.Name())...)
		}
	}
	return files
}

func scanDatasetDirectory(directory, packageName string) (files []DatasetFile) {
	supportedExtensions := []string{"rdata", "rda", "rds", "tab", "txt", "csv"} // in order of precedence
	entries, _ := os.ReadDir(directory)
	for _, entry := range entries {
		name := entry.Name()
		if compression.MethodFromExtension(name) != compression.None {
			name = strings.TrimSuffix(name, filepath.Ext(name))
		}
		extension := filepath.Ext(name)
		fileType := strings.ToLower(strings.TrimPrefix(extension, "."))
		if slices.Contains(supportedExtensions, fileType) && !entry.IsDir() && name != extension {
			files = append(files, DatasetFile{
				Name: strings.TrimSuffix(name, extension), Path: filepath.Join(directory, entry.Name()),
				Extension: fileType, Package: packageName,
			})
		}
	}
	slices.SortStableFunc(files, func(a, b DatasetFile) int {
		return slices.Index(supportedExtensions, a.Extension) - slices.Index(supportedExtensions, b.Extension)
	})
	return files
}
