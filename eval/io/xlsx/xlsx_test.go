package xlsx

import (
	"archive/zip"
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"chordal/eval/value"
)

const sampleSheetXML = `<worksheet><sheetData><row r="2"><c r="B2" t="s"><v>0</v></c><c s="1"><v>1.5</v></c><c ` +
	`t="b"><v>1</v></c></row>` +
	`<row><c t="inlineStr"><is><t>x</t></is></c><c r="AA3" s="0"><v>2</v></c></row></sheetData></worksheet>`

func readSheetCells(sheetXML string) ([]Cell, error) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for name, text := range map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="xl/main%20book.xml"/>` +
			`</Relationships>`,
		"xl/main book.xml": `<workbook><workbookPr date1904="1"/><sheets><sheet name="one" ` +
			`id="a"/></sheets></workbook>`,
		"xl/_rels/main book.xml.rels": `<Relationships><Relationship Id="a" Target="/xl/one.xml"/>` +
			`<Relationship Type="x/styles" Target="styles.xml"/><Relationship Type="x/sharedStrings" ` +
			`Target="strings.xml"/></Relationships>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]0 ` +
			`&quot;days&quot;"/></numFmts>` +
			`<cellXfs><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
		"xl/strings.xml": `<sst><si><r><t>a_x0009_</t></r><r><t>b</t></r></si></sst>`,
		"xl/one.xml":     sheetXML,
	} {
		value.Must(value.Must(archive.CreateHeader(&zip.FileHeader{Name: name})).Write([]byte(text)))
	}
	value.Check(archive.Close())
	return value.Must(Open(bytes.NewReader(buffer.Bytes()), int64(buffer.Len()))).ReadCells(0)
}

func TestCellPositionsAndKinds(t *testing.T) {
	expected := []Cell{
		{1, 1, Text, 0, "a\tb"}, {1, 2, Date, (1.5 - 24107) * 86400, "1.5"}, {1, 3, Logical, 1, ""},
		{2, 0, Text, 0, "x"}, {2, 26, Number, 2, "2"},
	}
	actual := value.Must(readSheetCells(sampleSheetXML))
	if !slices.Equal(actual, expected) {
		t.Errorf("actual %v", actual)
	}
}

func TestStrictDatesAndTimes(t *testing.T) {
	const dayZero = -25568 * 86400
	for text, expected := range map[string]float64{
		"1970-01-02": 86400, "1970-01-01T00:00:05.500": 5.5, "1970-01-01T01:00:00+01:00": 0, "1970-01-01T00:01Z": 60,
		"13:30:00": dayZero + 48600, "13:29:59.99999999999": dayZero + 48600, "PT25H": dayZero + 90000,
	} {
		if actual, err := parseISODate(text); actual != expected || err != nil {
			t.Errorf("%s: actual %v (%v), expected %v", text, actual, err, expected)
		}
	}
}

func TestEscapesDecodeSurrogatePairs(t *testing.T) {
	actual := decodeEscapes("a_xD83D__xDE00__x005F_x0041_")
	if actual != "a😀_x0041_" {
		t.Errorf("actual %q", actual)
	}
}

func TestCorruptSheetReturnsValidCellsOrError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		corruptXML := []byte(sampleSheetXML)
		corruptXML[random.IntN(len(corruptXML))] = `-9Zsd"<`[random.IntN(7)]
		cells, _ := readSheetCells(string(corruptXML))
		if slices.ContainsFunc(cells, func(c Cell) bool {
			return c.Row < 0 || c.Row >= MaxRows || c.Column < 0 || c.Column >= MaxColumns
		}) {
			t.Fatalf("%s returned %v", corruptXML, cells)
		}
	}
}
