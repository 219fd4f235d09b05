package cran

import (
	"bufio"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"chordal/eval/io/compression"
)

// An indexRecord holds the fields of a repository's index that locate one version of a package.
type indexRecord struct{ name, version, directory, file string }

// findTarballPath returns the path, relative to index, of the highest version of the package called name. Blank lines
// separate the records of index.
func findTarballPath(index io.Reader, name string) (string, error) {
	records, err := compression.NewReader(index)
	if err != nil {
		return "", err
	}
	var record, newest indexRecord
	hint := ""
	endRecord := func() {
		if record.name == name && slices.Compare(parseVersion(record.version), parseVersion(newest.version)) > 0 {
			newest = record
		} else if strings.EqualFold(record.name, name) && record.name != name {
			hint = "; did you mean '" + record.name + "'?"
		}
		record = indexRecord{}
	}
	scanner := bufio.NewScanner(io.LimitReader(records, MaxBytes))
	for scanner.Scan() {
		field, text, _ := strings.Cut(scanner.Text(), ":")
		switch text = strings.TrimSpace(text); field {
		case "Package":
			record.name = text
		case "Version":
			record.version = text
		case "Path":
			record.directory = text
		case "File":
			record.file = text
		}
		if strings.TrimSpace(scanner.Text()) == "" {
			endRecord()
		}
	}
	if err := scanner.Err(); err != nil {
		return "", fmt.Errorf("cannot read the index: %w", err)
	}
	endRecord()
	if newest.name == "" {
		return "", fmt.Errorf("there is no package '%s'%s", name, hint)
	}
	if newest.file == "" {
		newest.file = name + "_" + newest.version + ".tar.gz"
	}
	return path.Join(newest.directory, newest.file), nil
}

// parseVersion returns the numeric components of version, such as 1.2-3. A component that is not a number is 0.
func parseVersion(version string) (components []int) {
	for text := range strings.FieldsFuncSeq(version, func(r rune) bool { return r == '.' || r == '-' }) {
		number, _ := strconv.Atoi(text)
		components = append(components, number)
	}
	return components
}
