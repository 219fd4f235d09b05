package lang

import (
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the contents of r as a Source, decoded as UTF-8 unless a byte-order mark specifies another
// encoding. Invalid bytes are preserved: the scanner skips them in comments and rejects them elsewhere.
func Read(name string, r io.Reader) (*Source, error) {
	text, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	return &Source{Name: name, Text: NormalizeNewlines(string(text))}, err
}

// NormalizeNewlines replaces the CRLF and CR line endings in text with LF.
func NormalizeNewlines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// ReadFile is Read for a file.
func ReadFile(path string) (*Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(path, file)
}
