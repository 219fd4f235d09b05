package fileio

import (
	"context"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"chordal/eval/io/compression"
	"chordal/lang"
)

// MaxBytes is the maximum decompressed size of a text file.
const MaxBytes = 1 << 31

// BytesEncoding is the encoding name that disables decoding.
const BytesEncoding = "bytes"

// An Input is text that is being read. A reader removes the consumed prefix from Text.
type Input struct {
	Name string
	Text string
}

// findEncoding returns the encoding called name, or nil for UTF-8, which needs no conversion.
func findEncoding(name string) (encoding.Encoding, error) {
	name = strings.ToLower(name)
	switch name {
	case "", "utf-8", "utf8", "native.enc", "unknown", BytesEncoding:
		return nil, nil
	case "utf-8-bom":
		return unicode.UTF8BOM, nil
	case "utf-16", "ucs-2":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), nil
	}
	textEncoding, err := htmlindex.Get(
		strings.NewReplacer("ucs-2", "utf-16", "latin-", "latin", "macroman", "macintosh").Replace(name))
	if err != nil {
		return nil, fmt.Errorf("the encoding '%s' is not known", name)
	}
	return textEncoding, nil
}

// ReadFile reads the text file at path, which may be compressed. The encoding is encodingName, or else that
// of the byte-order mark, or else UTF-8. All line endings are normalized to LF.
func ReadFile(ctx context.Context, path, encodingName string) (*Input, error) {
	textEncoding, err := findEncoding(encodingName)
	if err != nil {
		return nil, err
	}
	file, err := OpenFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoder := unicode.BOMOverride(transform.Nop)
	if textEncoding != nil {
		decoder = textEncoding.NewDecoder()
	} else if encodingName == BytesEncoding {
		decoder = nil
	}
	contents, err := compression.ReadAll(ctx, file, MaxBytes, decoder)
	if err != nil {
		return nil, fmt.Errorf("cannot read file '%s': %w", path, err)
	}
	if encodingName == BytesEncoding {
		return &Input{Name: path, Text: contents.String()}, nil
	}
	return &Input{Name: path, Text: lang.NormalizeNewlines(strings.TrimPrefix(contents.String(), "\ufeff"))}, nil
}

// LineNumber returns the 1-based number of the line that contains the byte offset position.
func (in *Input) LineNumber(position int) int { return strings.Count(in.Text[:position], "\n") + 1 }

// ValidateText returns an error unless the input is valid text. argumentFormat formats the caller's encoding
// argument for the message, as in "fileEncoding = %q".
func (in *Input) ValidateText(argumentFormat string) error {
	switch {
	case strings.HasPrefix(in.Text, "PK\x03\x04"), strings.HasPrefix(in.Text, "\xd0\xcf\x11\xe0"):
		return fmt.Errorf("'%s' is a workbook or an archive, not text; a workbook is read by read_excel", in.Name)
	case strings.HasPrefix(in.Text, "X\n\x00"),
		strings.HasPrefix(in.Text, "RDX") && strings.Contains(in.Text, "X\n\x00"):
		return fmt.Errorf("'%s' is in R's data format, not text: use readRDS or load", in.Name)
	}
	nulIndex := strings.IndexByte(in.Text, 0)
	if nulIndex >= 0 {
		return fmt.Errorf("line %d of '%s' contains a NUL byte; if the file is UTF-16, pass "+argumentFormat+
			", and otherwise skipNul = TRUE", in.LineNumber(nulIndex), in.Name, "UTF-16LE")
	}
	if utf8.ValidString(in.Text) {
		return nil
	}
	lineNumber := 0
	for line := range strings.Lines(in.Text) {
		lineNumber++
		if !utf8.ValidString(line) {
			break
		}
	}
	return fmt.Errorf("line %d of '%s' is not UTF-8; give the file's encoding, which from Windows is usually "+
		argumentFormat, lineNumber, in.Name, "windows-1252")
}

// EncodeText converts text from UTF-8 to the encoding encodingName.
func EncodeText(text []byte, encodingName string) ([]byte, error) {
	textEncoding, err := findEncoding(encodingName)
	if textEncoding == nil {
		return text, err
	}
	text, err = textEncoding.NewEncoder().Bytes(text)
	if err != nil {
		return nil, fmt.Errorf("the text has characters that %s cannot represent", encodingName)
	}
	return text, nil
}

func newEncodingWriter(w io.WriteCloser, encodingName string) (io.WriteCloser, error) {
	textEncoding, err := findEncoding(encodingName)
	if textEncoding == nil {
		return w, err
	}
	return struct {
		io.Writer
		io.Closer
	}{textEncoding.NewEncoder().Writer(w), w}, nil
}
