// Package xlsx reads the values in an Excel workbook, following ECMA-376. Reading values requires only a
// small subset of that standard, and a general library would add milliseconds to the program's startup time.
package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"

	"chordal/graphs/base/memory"
)

// A Kind is the type of a cell. The kind of a column is the maximum kind of its cells.
type Kind uint8

// The kinds of cell. An error such as #N/A is Blank.
const (
	Blank Kind = iota
	Logical
	Date
	Number
	Text
)

// A Cell is one value, with its 0-based row and column.
type Cell struct {
	Row, Column int
	Kind        Kind
	Number      float64 // for a Date, seconds since 1970
	Text        string
}

// The maximum dimensions of a sheet, and the maximum decompressed size of one part of a workbook.
const (
	MaxRows      = 1 << 20
	MaxColumns   = 1 << 14
	maxPartBytes = 1 << 30
)

// A Workbook is an open file.
type Workbook struct {
	Sheets []string

	archive             *zip.Reader
	sheetParts          []string // of the sheets
	relationshipTargets map[string]string
	uses1904Dates       bool
}

// Open reads the sheet list and relationships of the workbook in r, which has size bytes.
func Open(r io.ReaderAt, size int64) (*Workbook, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return nil,
			errors.New(
				"it is not an .xlsx workbook; save an older .xls or a protected file as plain .xlsx, and read text " +
					"with read.csv")
	}
	w := &Workbook{archive: archive}
	workbookPart, err := w.findWorkbookPart()
	if err != nil {
		return nil, err
	}
	var workbookXML struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	w.relationshipTargets, err = w.readRelationships(workbookPart)
	if err := errors.Join(w.decodePart(workbookPart, &workbookXML), err); err != nil {
		return nil, err
	}
	for _, sheet := range workbookXML.Sheets {
		w.Sheets, w.sheetParts = append(w.Sheets, sheet.Name), append(w.sheetParts, w.relationshipTargets[sheet.ID])
	}
	w.uses1904Dates = workbookXML.Properties.From1904
	return w, nil
}

// decodePart unmarshals one XML part of the archive into destination. If part is "", it does nothing.
func (w *Workbook) decodePart(part string, destination any) error {
	if part == "" {
		return nil
	}
	i := w.findPart(part)
	if i < 0 {
		return fmt.Errorf("the workbook has no part %s", part)
	}
	size := w.archive.File[i].UncompressedSize64
	if size > maxPartBytes {
		return fmt.Errorf("the workbook's size exceeds the limit of %d MB", maxPartBytes>>20)
	}
	if err := memory.Check(8 * float64(size)); err != nil {
		return err
	}
	file, err := w.archive.File[i].Open()
	if err == nil {
		defer file.Close()
		err = xml.NewDecoder(file).Decode(destination)
	}
	if err != nil {
		return fmt.Errorf("the workbook is corrupt: %w", err)
	}
	return nil
}

type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

// String concatenates the runs, and decodes their escapes.
func (t richText) String() string { return decodeEscapes(t.Plain + strings.Join(t.Runs, "")) }

// decodeEscapes decodes the UTF-16 code units that text escapes as _xHHHH_.
func decodeEscapes(text string) string {
	var builder strings.Builder
	for text != "" {
		var codeUnits []uint16
		for len(text) >= 7 && text[:2] == "_x" && text[6] == '_' {
			code, err := strconv.ParseUint(text[2:6], 16, 16)
			if err != nil || code == 0 {
				break
			}
			codeUnits, text = append(codeUnits, uint16(code)), text[7:]
		}
		if codeUnits != nil {
			builder.WriteString(string(utf16.Decode(codeUnits)))
		} else {
			builder.WriteByte(text[0])
			text = text[1:]
		}
	}
	return builder.String()
}

type cellXML struct {
	Reference string   `xml:"r,attr"`
	Type      string   `xml:"t,attr"`
	Style     int      `xml:"s,attr"`
	Value     string   `xml:"v"`
	Inline    richText `xml:"is"`
}

// ReadCells returns the non-empty cells of the sheet at sheetIndex.
func (w *Workbook) ReadCells(sheetIndex int) (cells []Cell, err error) {
	var sharedStrings struct {
		Strings []richText `xml:"si"`
	}
	var sheetXML struct {
		Rows []struct {
			Number int       `xml:"r,attr"`
			Cells  []cellXML `xml:"c"`
		} `xml:"sheetData>row"`
	}
	if w.sheetParts[sheetIndex] == "" {
		return nil, fmt.Errorf("the workbook has no part for the sheet '%s'", w.Sheets[sheetIndex])
	}
	isDate, err := w.findDateStyles()
	err = errors.Join(err, w.decodePart(w.relationshipTargets["sharedStrings"], &sharedStrings),
		w.decodePart(w.sheetParts[sheetIndex], &sheetXML))
	if err != nil {
		return nil, err
	}
	row := -1
	for _, rowXML := range sheetXML.Rows {
		row = max(row+1, rowXML.Number-1)
		column := -1
		for _, s := range rowXML.Cells {
			_, referencedColumn := ParseCellReference(s.Reference)
			if referencedColumn >= 0 {
				column = referencedColumn
			} else {
				column++
			}
			cell, err := w.convertCell(s, sharedStrings.Strings, isDate[s.Style])
			if err != nil || row >= MaxRows || column >= MaxColumns {
				return nil, fmt.Errorf("the workbook is corrupt at cell %s", s.Reference)
			}
			cell.Row, cell.Column = row, column
			if cell.Kind != Blank || s.Type == "e" {
				cells = append(cells, cell)
			}
		}
	}
	return cells, nil
}

func (w *Workbook) convertCell(s cellXML, sharedStrings []richText, isDate bool) (Cell, error) {
	switch {
	case s.Type == "inlineStr":
		return Cell{Kind: Text, Text: s.Inline.String()}, nil
	case s.Type == "e" || s.Value == "":
		return Cell{}, nil
	case s.Type == "str":
		return Cell{Kind: Text, Text: decodeEscapes(s.Value)}, nil
	case s.Type == "d":
		seconds, err := parseISODate(strings.TrimSpace(s.Value))
		return Cell{Kind: Date, Number: seconds, Text: s.Value}, err
	case s.Type == "b":
		isTrue, err := strconv.ParseBool(strings.TrimSpace(s.Value))
		if isTrue {
			return Cell{Kind: Logical, Number: 1}, nil
		}
		return Cell{Kind: Logical}, err
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(s.Value), 64)
	switch {
	case s.Type == "s" && !(x >= 0 && x < float64(len(sharedStrings))):
		return Cell{}, errors.New("no such string")
	case s.Type == "s":
		return Cell{Kind: Text, Text: sharedStrings[int(x)].String()}, err
	case isDate:
		return Cell{Kind: Date, Number: w.ToUnixSeconds(x), Text: s.Value}, err
	}
	return Cell{Kind: Number, Number: x, Text: s.Value}, err
}

// ParseCellReference parses a cell reference, such as B3 or $B$3, into 0-based indexes. A missing row or column is
// -1.
func ParseCellReference(reference string) (row, column int) {
	reference = strings.ToUpper(strings.ReplaceAll(reference, "$", ""))
	for ; reference != "" && 'A' <= reference[0] && reference[0] <= 'Z' &&
		column <= MaxColumns; reference = reference[1:] {
		column = 26*column + int(reference[0]-'A') + 1
	}
	row, _ = strconv.Atoi(reference)
	return row - 1, column - 1
}
