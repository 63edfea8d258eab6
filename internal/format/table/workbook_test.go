package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

func zipOf(t *testing.T, parts map[string]string) []byte {
	t.Helper()
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for name, text := range parts {
		part, err := w.Create(name)
		if err == nil {
			_, err = io.WriteString(part, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// partsOf returns a workbook with a sheet for each body, named s1, s2 and so on. Its style 1 is a date.
func partsOf(bodies ...string) map[string]string {
	parts := map[string]string{
		"xl/styles.xml":        `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
		"xl/sharedStrings.xml": `<sst count="2"><si><t>a</t></si><si><t>b</t></si></sst>`,
	}
	var sheets, links string
	for i, body := range bodies {
		sheets += fmt.Sprintf(`<sheet name="s%d" r:id="r%[1]d"/>`, i+1)
		links += fmt.Sprintf(`<Relationship Id="r%d" Target="s%[1]d.xml"/>`, i+1)
		parts[fmt.Sprintf("xl/s%d.xml", i+1)] = "<worksheet>" + body + "</worksheet>"
	}
	parts[workbookPart] = `<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets>` + sheets + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>"
	return parts
}

// twoRows is the header a, b, over a row of 1 and a cell.
func twoRows(cell string) string {
	return `<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row><row r="2"><c r="A2"><v>1</v></c><c r="B2"` + cell + `</c></row>`
}

// XlsxWriter wrote this one. It counts dates from 1904, and has a sheet of notes, a merged
// title and id, text in two styles, formats that round, formulas, and a blank row.
func TestSavedWorkbook(t *testing.T) {
	data, err := os.ReadFile("testdata/orders.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	check(t, "orders.xlsx", show(ParseWorkbook(data, Options{})), "¦set¦when¦price¦item¦ok¦answer"+
		" 4:¦a¦2001-01-01 01:10:00¦1.2340¦tea¦false¦7 5:¦a¦2020-02-29¦0.3¦tea¦true¦7 7:¦b¦12:30:00¦1234567¦tea¦true¦8 8:¦Total¦¦1234568.534")
}

func TestSheets(t *testing.T) {
	for body, want := range map[string]string{
		twoRows(` s="1"><v>46023.5</v>`):                                  "a¦b 2:1¦2026-01-01 12:00:00",
		twoRows(` t="e"><f>1/0</f><v>#DIV/0!</v>`):                        "a¦b 2:1¦#DIV/0!",
		twoRows(` t="inlineStr"><is><t> x </t></is>`):                     "a¦b 2:1¦x",
		twoRows(`><f>1+1</f><v/>`):                                        "line 2: cell B2 has a formula without its value",
		twoRows(` t="inlineStr"><is><r><t>x</t></r><r><t>y</t></r></is>`): "line 2: cell B2 has text in several styles",
		twoRows(` t="s"><v>-1</v>`):                                       "line 2: cell B2 is damaged",
		twoRows(` t="s"><v>2</v>`):                                        "line 2: a cell cannot be read",
		twoRows(`><v>2</v>`) + `<row r="3"><c r="A3"><v>3`:                "is a workbook that cannot be read",
		twoRows(`><v>2</v></c><c r="A2"><v>3</v>`):                        "is a workbook that cannot be read: the cells of row 2",
		twoRows(`><v>2</v>`) + `<row r="2"/>`:                             "is a workbook that cannot be read: its rows",
		strings.Repeat("<a>", 100):                                        "is a workbook that cannot be read: its XML is too long or too deep",
		strings.Repeat(" ", 2*maxToken):                                   "is a workbook that cannot be read: its XML is too long or too deep",
		"":                                                                "has no table",
	} {
		check(t, body, show(ParseWorkbook(zipOf(t, partsOf(body)), Options{})), want)
	}
}

func TestWorkbooks(t *testing.T) {
	edited := func(name, old, replacement string) []byte {
		parts := partsOf(twoRows("><v>2</v>"), twoRows("><v>3</v>"))
		parts[name] = strings.Replace(parts[name], old, replacement, 1)
		return zipOf(t, parts)
	}
	var sparse strings.Builder
	for row := range 1000 {
		fmt.Fprintf(&sparse, `<row r="%d"><c r="XFD%[1]d"><v>1</v></c></row>`, row+1)
	}
	var bomb bytes.Buffer
	w := zip.NewWriter(&bomb)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: workbookPart, Method: zip.Deflate, UncompressedSize64: 1 << 40}); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for i, c := range []struct {
		data        []byte
		sheet, want string
	}{
		{edited(workbookPart, "", ""), "", "has tables on several sheets: s1, s2 (name one with --sheet)"},
		{edited(workbookPart, "", ""), "S2", "a¦b 2:1¦3"},
		{edited(workbookPart, "", ""), "s3", `has no sheet "s3" (it has s1, s2)`},
		{edited(workbookPart, `name="s1"`, `name="s1" state="hidden"`), "", "a¦b 2:1¦3"},
		{edited("xl/sharedStrings.xml", "</t>", "</t><rPh><t>c</t></rPh>"), "s1", "is a workbook with phonetic guides"},
		{edited("xl/sharedStrings.xml", `"2"`, `"99999999999"`), "s1", "is a workbook beyond the limit"},
		{zipOf(t, partsOf(sparse.String())), "", "is a workbook beyond the limit"},
		{bomb.Bytes(), "", "is a workbook beyond the limit"},
		{[]byte("\xd0\xcf\x11\xe0\xa1\xb1"), "", "is a workbook in the old .xls format"},
		{zipOf(t, map[string]string{"content.xml": ""}), "", "is a workbook in the .ods format"},
		{zipOf(t, map[string]string{"sets.csv": ""}), "", "is an archive"},
	} {
		check(t, fmt.Sprint("workbook ", i), show(ParseWorkbook(c.data, Options{Sheet: c.sheet})), c.want)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(twoRows(` s="1"><f>1</f><v>2.5</v>`) + `<row r="4"><c r="B4" t="b"><v>1</v></c></row><mergeCell ref="A2:A4"/>`)
	f.Add(twoRows(` t="inlineStr"><is><t>x</t></is>`))
	f.Fuzz(func(t *testing.T, body string) {
		if table, err := ParseWorkbook(zipOf(t, partsOf(body)), Options{}); err == nil {
			checkRows(t, table)
		}
	})
}
