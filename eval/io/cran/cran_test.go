package cran

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"chordal/eval/value"
)

func buildTarball(names ...string) []byte {
	var buffer bytes.Buffer
	gzipWriter := gzip.NewWriter(&buffer)
	archive := tar.NewWriter(gzipWriter)
	value.Check(archive.WriteHeader(&tar.Header{
		Name: "course/data/link.txt", Typeflag: tar.TypeSymlink, Linkname: "../../..",
	}))
	for _, name := range names {
		value.Check(archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(name))}))
		value.Must(archive.Write([]byte(name)))
	}
	value.Check(archive.Close())
	value.Check(gzipWriter.Close())
	return buffer.Bytes()
}

func listFiles(directory string) (paths []string) {
	value.Check(fs.WalkDir(os.DirFS(directory), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestInstallExtractsOnlyDataInsideRoot(t *testing.T) {
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"src/contrib/PACKAGES": {Data: []byte("Package: other\nVersion: 9\n\nPackage: course\nVersion: 1.2-3\n")},
		"src/contrib/course_1.2-3.tar.gz": {Data: buildTarball(
			"course/DESCRIPTION", "course/R/code.R", "course/data/a.txt", "course/inst/extdata/b.csv",
			"course/data/../../../data/out.txt", "other/data/c.txt",
		)},
	}))
	defer server.Close()
	parentDirectory := t.TempDir()
	value.Must(Install("course", newRepository(server), filepath.Join(parentDirectory, "root")))
	actual := listFiles(parentDirectory)
	if !slices.Equal(actual, []string{
		"root/course/DESCRIPTION", "root/course/data/a.txt", "root/course/extdata/b.csv",
	}) {
		t.Errorf("actual %v", actual)
	}
	if _, err := Install("Course", newRepository(server), parentDirectory); err == nil ||
		!strings.Contains(err.Error(), "did you mean 'course'") {
		t.Errorf("unexpected error value: %v", err)
	}
}

func newRepository(server *httptest.Server) Repository {
	return Repository{URL: server.URL, IdleTimeout: time.Minute, Log: io.Discard}
}

func TestIndexSelectsHighestVersionAndItsPath(t *testing.T) {
	for index, expected := range map[string]string{
		"Package: a\nVersion: 1.9\n\nPackage: a\nVersion: 1.10-1\nPath: new\n\nPackage: a\n" +
			"Version: 1.10\n": "new/a_1.10-1.tar.gz",
		"Package: a\nVersion: 2\n\nPackage: a\nVersion: 2\n" +
			"Path: old\n": "a_2.tar.gz",
		"Version: 1\r\nFile: b.tgz\r\nPackage: a\r\n\r\nPackage: b\r\nVersion: 3": "b.tgz",
	} {
		if actual, err := findTarballPath(strings.NewReader(index), "a"); actual != expected {
			t.Errorf("index %q: actual %q (%v), expected %q", index, actual, err, expected)
		}
	}
}

func TestStalledServerIsTimeoutError(t *testing.T) {
	for _, bodyPrefix := range []string{"", "Package: another\n"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if bodyPrefix != "" {
				value.Must(io.WriteString(w, bodyPrefix))
				value.Check(http.NewResponseController(w).Flush())
			}
			<-request.Context().Done()
		}))
		repository := newRepository(server)
		repository.IdleTimeout = 50 * time.Millisecond
		if _, err := Install("a", repository, t.TempDir()); err == nil ||
			!strings.Contains(err.Error(), "sent no data") {
			t.Errorf("after the prefix %q, the error is %v", bodyPrefix, err)
		}
		server.Close()
	}
}

func TestInstallAcceptsPackageWithOnlyNetworks(t *testing.T) {
	root, path := t.TempDir(), filepath.Join(t.TempDir(), "course_1.tar.gz")
	value.Check(os.WriteFile(path, buildTarball("course/inst/huginex/a.net"), 0o600))
	if _, err := Install(path, Repository{}, root); err != nil ||
		!slices.Equal(listFiles(root), []string{"course/huginex/a.net"}) {
		t.Errorf("after %v the directory contains %v", err, listFiles(root))
	}
}

func TestOnlyCompletePackageReplacesInstalledCopy(t *testing.T) {
	root, path := t.TempDir(), filepath.Join(t.TempDir(), "course_1.tar.gz")
	install := func(contents []byte) error {
		value.Check(os.WriteFile(path, contents, 0o600))
		_, err := Install(path, Repository{}, root)
		return err
	}
	newTarball := buildTarball("course/data/new.txt")
	value.Check(install(buildTarball("course/data/old.txt")))
	if err := install(newTarball[:len(newTarball)/2]); err == nil ||
		!slices.Equal(listFiles(root), []string{"course/data/old.txt"}) {
		t.Errorf("after %v the directory contains %v", err, listFiles(root))
	}
	if err := install(newTarball); err != nil || !slices.Equal(listFiles(root), []string{"course/data/new.txt"}) {
		t.Errorf("after %v the directory contains %v", err, listFiles(root))
	}
}
