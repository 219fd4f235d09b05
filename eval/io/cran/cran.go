// Package cran extracts the data sets from R source packages. It runs none of their code, and writes only
// inside the directory that the caller specifies.
package cran

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"chordal/eval/io/compression"
)

// DefaultRepository is the URL of CRAN.
const DefaultRepository = "https://cloud.r-project.org"

// MaxBytes is the maximum unpacked size of a package.
const MaxBytes = 1 << 31

// A Package describes the files that Install extracted.
type Package struct {
	Name, Directory string
	Files           []string // excluding DESCRIPTION
}

// Install extracts the data of a source package into a subdirectory of root. source is the path of a tarball,
// or a package name to look up in repository. An existing copy is replaced only once the new one is complete.
func Install(source string, repository Repository, root string) (Package, error) {
	tarball, err := openTarball(source, repository)
	if err != nil {
		return Package{}, err
	}
	defer tarball.Close()
	if err := os.MkdirAll(root, 0o777); err != nil {
		return Package{}, err
	}
	stagingDirectory, err := os.MkdirTemp(root, ".staging")
	if err != nil {
		return Package{}, err
	}
	defer os.RemoveAll(stagingDirectory)
	p, err := unpackTarball(tarball, stagingDirectory)
	if err != nil {
		return p, fmt.Errorf("cannot extract data from '%s': %w", source, err)
	}
	p.Directory = filepath.Join(root, p.Name)
	backupDirectory := filepath.Join(stagingDirectory, ".old")
	if err := os.Rename(p.Directory, backupDirectory); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return p, err
	}
	if err := os.Rename(filepath.Join(stagingDirectory, p.Name), p.Directory); err != nil {
		return p, errors.Join(err, os.Rename(backupDirectory, p.Directory))
	}
	return p, nil
}

// isValidPackageName reports whether name is a valid R package name.
func isValidPackageName(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return name != "" && strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"0123456789.") == ""
}

func openTarball(source string, repository Repository) (io.ReadCloser, error) {
	if !isValidPackageName(source) || strings.HasSuffix(source, ".gz") || strings.HasSuffix(source, ".tgz") {
		return os.Open(source)
	}
	contribURL := strings.TrimRight(repository.URL, "/") + "/src/contrib/"
	index, err := repository.fetchURL(contribURL + "PACKAGES.gz")
	if _, isRefused := errors.AsType[*statusError](err); isRefused {
		index, err = repository.fetchURL(contribURL + "PACKAGES")
	}
	if err != nil {
		return nil, err
	}
	defer index.Close()
	tarballPath, err := findTarballPath(index, source)
	if err != nil {
		return nil, err
	}
	return repository.fetchURL(contribURL + tarballPath)
}

// getInstallPath returns the path under which the package file name is installed, or "" if it is skipped. DESCRIPTION
// is installed for its attribution and licence.
func getInstallPath(name string) string {
	switch {
	case name == "DESCRIPTION", path.Dir(name) == "data":
		return name
	case strings.HasPrefix(name, "inst/extdata/"), strings.HasPrefix(name, "inst/huginex/"): // gRain's networks
		return strings.TrimPrefix(name, "inst/")
	}
	return ""
}

func unpackTarball(tarball io.Reader, directory string) (p Package, err error) {
	contents, err := compression.NewReader(tarball)
	if err != nil {
		return p, err
	}
	root, err := os.OpenRoot(directory)
	if err != nil {
		return p, err
	}
	defer root.Close()
	for archive, totalBytes := tar.NewReader(contents), int64(0); ; {
		entry, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return p, fmt.Errorf("it is not a complete source package: %w", err)
		}
		totalBytes += entry.Size
		if totalBytes > MaxBytes || entry.Size > MaxBytes {
			return p, fmt.Errorf("its size exceeds the limit of %d MB", MaxBytes>>20)
		}
		name, relativePath, _ := strings.Cut(path.Clean(entry.Name), "/")
		installPath := getInstallPath(relativePath)
		if entry.Typeflag != tar.TypeReg || installPath == "" || !isValidPackageName(name) ||
			p.Name != "" && name != p.Name {
			continue
		}
		p.Name = name
		if installPath != "DESCRIPTION" {
			p.Files = append(p.Files, path.Base(installPath))
		}
		if err := extractFile(root, path.Join(name, installPath), archive); err != nil {
			return p, err
		}
	}
	if p.Files == nil {
		return p, errors.New("it has no data sets")
	}
	return p, nil
}

func extractFile(root *os.Root, name string, contents io.Reader) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := root.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	return errors.Join(err, file.Close())
}
