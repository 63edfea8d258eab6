package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/thedatashed/xlsxreader"

	"github.com/likewise/likewise/internal/format/textfile"
)

const saveAsCSV = "save the sheet as CSV"

// IsWorkbook reports whether data is a zip or a compound file, as spreadsheets are.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || isCompound(data)
}

func isCompound(data []byte) bool { return bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) }

// A workbook is an open .xlsx file.
//
// Its cells come from package xlsxreader, which unlike the larger libraries adds
// nothing to the start of every command. survey.go finds what that leaves out.
type workbook struct {
	*xlsxreader.XlsxFileCloser
	surveyor
}

// ParseWorkbook reads the table in a .xlsx file: on the sheet that o names, or else
// on the only visible one that has any. A cell has its value, whatever its format
// shows, and a date is written as 2006-01-02 15:04:05.
func ParseWorkbook(data []byte, o Options) (*Table, error) {
	w, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	name, found, err := w.choose(o.Sheet)
	if err != nil {
		return nil, err
	}
	rows, err := w.rows(name, found)
	if err != nil {
		return nil, err
	}
	t := &Table{Form: "sheet " + textfile.Quote(name), Mark: '.'}
	if o.Sheet == "" && len(w.Sheets) > 1 {
		t.Notef("reading only the %s (--sheet names another)", t.Form)
	}
	if found.hidden > 0 {
		t.Notef("reading hidden rows too: %d in all", found.hidden)
	}
	if err := t.fill(rows, o); err != nil {
		return nil, err
	}
	if err := t.checkEnds(); err != nil {
		return nil, err
	}
	return t, nil
}

func openWorkbook(data []byte) (*workbook, error) {
	if isCompound(data) {
		return nil, errors.New("is a workbook in the old .xls format, or has a password, and is not read (save it as .xlsx without one, or as CSV)")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == name })
	}
	switch {
	case has("content.xml"):
		return nil, errors.New("is a workbook in the .ods format, which is not read (save it as .xlsx or CSV)")
	case has("xl/workbook.bin"):
		return nil, errors.New("is a workbook in the .xlsb format, which is not read (save it as .xlsx or CSV)")
	case !has(workbookPart):
		return nil, errors.New("is an archive, not a .xlsx workbook (unpack it, or save the table as .xlsx or CSV)")
	}
	w := &workbook{surveyor: surveyor{bytesLeft: maxUnpacked, cellsLeft: maxCells}}
	if err := w.surveyShared(archive); err != nil {
		return nil, err
	}
	file, err := xlsxreader.NewReaderZip(archive)
	if err != nil {
		return nil, damaged(err)
	}
	w.XlsxFileCloser = &xlsxreader.XlsxFileCloser{XlsxFile: *file} // only this type gives the part of a sheet
	return w, nil
}

func damaged(err error) error {
	return fmt.Errorf("is a workbook that cannot be read: %.200s (save it again, or %s)", err.Error(), saveAsCSV)
}

// choose returns the sheet to read, and its survey.
func (w *workbook) choose(wanted string) (name string, found *sheetSurvey, err error) {
	if wanted != "" {
		i := Find(w.Sheets, wanted)
		if i < 0 {
			return "", nil, fmt.Errorf("has no sheet %q (it has %.200s)", wanted, strings.Join(w.Sheets, ", "))
		}
		found, err = w.surveySheet(w.GetSheetFileForSheetName(w.Sheets[i]))
		return w.Sheets[i], found, err
	}
	var tables []string
	for _, sheet := range w.Sheets {
		if w.hiddenSheets[sheet] {
			continue
		}
		s, err := w.surveySheet(w.GetSheetFileForSheetName(sheet))
		if err != nil {
			return "", nil, err
		}
		if s.wideRows > 1 {
			tables, name, found = append(tables, sheet), sheet, s
		}
	}
	switch len(tables) {
	case 0:
		return "", nil, errors.New("has no table on any visible sheet")
	case 1:
		return name, found, nil
	}
	return "", nil, fmt.Errorf("has tables on several sheets: %.200s (name one with --sheet)", strings.Join(tables, ", "))
}

// rows returns the rows of a sheet.
func (w *workbook) rows(sheet string, found *sheetSurvey) (rows []Row, err error) {
	if found.unreadable != nil {
		return nil, found.unreadable
	}
	for row := range w.ReadRows(sheet) { // to the end even after an error, or the reader's goroutine would stay
		if err == nil && row.Error != nil {
			err = textfile.Errorf(row.Index, "a cell cannot be read: %.200s (%s)", row.Error, saveAsCSV)
		}
		cells := make([]string, 0, len(row.Cells))
		for _, c := range row.Cells {
			i := c.ColumnIndex() // the survey saw that these rise, and are in range
			cells = append(append(cells, make([]string, i-len(cells))...), w.text(c, found))
		}
		if r, ok := newRow(cells, row.Index); ok && err == nil {
			rows = append(rows, r)
		}
	}
	if err != nil {
		return nil, err
	}
	err = w.fillMerged(rows, found.merged)
	width := 0
	for _, r := range rows {
		width = max(width, len(r.Cells))
	}
	for i := range rows {
		rows[i].Width = width // as a spreadsheet would save it
	}
	return rows, err
}

func (w *workbook) text(c xlsxreader.Cell, found *sheetSurvey) string {
	switch c.Type {
	case xlsxreader.TypeBoolean:
		return strconv.FormatBool(c.Value == "1" || c.Value == "true")
	case xlsxreader.TypeDateTime:
		if days, ok := found.styled[address{c.Row, c.ColumnIndex()}]; ok {
			return formatDate(days, w.from1904)
		}
	case xlsxreader.TypeNumerical:
		if v, err := strconv.ParseFloat(c.Value, 64); err == nil {
			return formatNumber(v)
		}
	case xlsxreader.TypeString:
	}
	return clean(c.Value)
}

// formatNumber writes v with the 15 digits that a spreadsheet keeps, and so that its point cannot be taken to group thousands.
func formatNumber(v float64) string {
	if v != math.Trunc(v) {
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64) // what was just formatted parses
	}
	text := strconv.FormatFloat(v, 'f', -1, 64)
	if n, _ := plainNumeral(text); n.comma && strings.Contains(text, ".") {
		text += "0"
	}
	return text
}

// formatDate writes a spreadsheet's count of days, to the nearest second.
func formatDate(days float64, from1904 bool) string {
	const day = 24 * 60 * 60 // seconds
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	seconds, layout := int64(math.Round(days*day)), time.DateTime
	switch {
	case seconds < day:
		layout = time.TimeOnly
	case seconds%day == 0:
		layout = time.DateOnly
	}
	return time.Unix(epoch.Unix()+seconds, 0).UTC().Format(layout)
}

// fillMerged gives each row that a merged cell covers its value, in the first of its columns.
func (w *workbook) fillMerged(rows []Row, merged []area) error {
	for _, m := range merged {
		top, ok := slices.BinarySearchFunc(rows, m.from.row, func(r Row, line int) int { return r.Line - line })
		if !ok || rows[top].Cell(m.from.column) == "" {
			continue
		}
		for i := top + 1; i < len(rows) && rows[i].Line <= m.to.row; i++ {
			r := &rows[i]
			missing := max(m.from.column+1-len(r.Cells), 0)
			if err := w.spend(1 + missing); err != nil {
				return err
			}
			r.Cells = append(r.Cells, make([]string, missing)...)
			r.Cells[m.from.column] = rows[top].Cells[m.from.column]
		}
	}
	return nil
}
