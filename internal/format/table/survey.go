package table

// This file goes through a workbook's XML before package xlsxreader does. That one has
// no limits, ends a damaged sheet early without an error, and passes over merged cells.

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/thedatashed/xlsxreader"

	"github.com/likewise/likewise/internal/format/textfile"
)

const (
	// maxUnpacked bounds the XML that is read, in bytes. A cell takes about 30.
	maxUnpacked = 256 << 20
	// maxCells is as many as that holds. It also counts the blank cells that a file leaves out.
	maxCells = 8_000_000
	// maxToken bounds a tag or a text, in bytes. Excel allows a cell 32,767 characters.
	maxToken = 1 << 20
	// maxDepth bounds the nesting of tags, which in Excel's files is about 10.
	maxDepth = 64

	workbookPart = "xl/workbook.xml"
)

var errTooLarge = fmt.Errorf("is a workbook beyond the limit of %d MiB unpacked or %d million cells (%s)", maxUnpacked>>20, maxCells/1_000_000, saveAsCSV)

// A surveyor holds what is known of the whole workbook, and what is left of its limits.
type surveyor struct {
	bytesLeft uint64
	cellsLeft int

	from1904     bool // dates count from then, as on old Macs
	hiddenSheets map[string]bool
}

func (s *surveyor) spend(cells int) error {
	if s.cellsLeft -= cells; s.cellsLeft < 0 {
		return errTooLarge
	}
	return nil
}

// walk calls visit with each token of a part, which must be well formed.
func (s *surveyor) walk(part *zip.File, visit func(xml.Token) error) error {
	if part.UncompressedSize64 > s.bytesLeft { // package zip fails if a part is longer than it says
		return errTooLarge
	}
	s.bytesLeft -= part.UncompressedSize64
	r, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer r.Close()
	limited := &io.LimitedReader{R: r}
	for decoder, depth := xml.NewDecoder(limited), 0; ; {
		limited.N = maxToken
		token, err := decoder.Token()
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		switch {
		case limited.N == 0, depth > maxDepth:
			return damaged(errors.New("its XML is too long or too deep in one place"))
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damaged(err)
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func isTrue(value string) bool { return value == "1" || value == "true" }

// surveyShared goes through the parts that are read when a workbook is opened.
func (s *surveyor) surveyShared(archive *zip.Reader) error {
	s.hiddenSheets = make(map[string]bool)
	shared := []string{workbookPart, "xl/_rels/workbook.xml.rels", "xl/styles.xml", "xl/sharedstrings.xml"}
	for _, part := range archive.File {
		if !slices.Contains(shared, strings.ToLower(part.Name)) {
			continue
		}
		root, elements := true, 0
		err := s.walk(part, func(token xml.Token) error {
			e, ok := token.(xml.StartElement)
			if !ok {
				return nil
			}
			if elements++; elements > maxCells {
				return errTooLarge
			}
			for _, a := range e.Attr {
				// Room for so many strings is allocated at once.
				if n, _ := strconv.Atoi(a.Value); root && a.Name.Local == "count" && (n < 0 || n > maxCells) {
					return errTooLarge
				}
			}
			root = false
			switch e.Name.Local {
			case "workbookPr":
				s.from1904 = s.from1904 || isTrue(attribute(e, "date1904"))
			case "sheet":
				s.hiddenSheets[attribute(e, "name")] = cmp.Or(attribute(e, "state"), "visible") != "visible"
			case "rPh": // xlsxreader would give the guide in place of the text
				return fmt.Errorf("is a workbook with phonetic guides, which is not read (%s)", saveAsCSV)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// An address is a cell's row, from 1, and column, from 0.
type address struct{ row, column int }

// An area is a rectangle of cells, with both corners.
type area struct{ from, to address }

// parseAddress reads a reference such as "AB12".
func parseAddress(ref string) (a address, ok bool) {
	digits := strings.TrimLeft(ref, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := ref[:len(ref)-len(digits)]
	row, err := strconv.Atoi(digits)
	a = address{row, xlsxreader.Cell{Column: letters}.ColumnIndex()}
	return a, err == nil && row > 0 && len(letters) <= 3 && a.column >= 0 && a.column < maxWritten
}

// A sheetSurvey is what xlsxreader does not tell of a sheet.
type sheetSurvey struct {
	wideRows   int // with several values
	hidden     int // rows
	merged     []area
	styled     map[address]float64 // the numbers that have a format, and so may be dates
	unreadable error               // about the first cell that would be misread

	// The row and the cell that the walk is in.
	at      address
	values  int // in the row so far
	cell    cellSurvey
	inValue bool
}

type cellSurvey struct {
	ref, kind       string
	styled, formula bool
	value           string
	texts           int // the runs of an inline string
}

// surveySheet goes through a sheet. Its error is for the whole workbook.
func (s *surveyor) surveySheet(part *zip.File) (*sheetSurvey, error) {
	found := &sheetSurvey{styled: make(map[address]float64)}
	return found, s.walk(part, func(token xml.Token) error {
		switch e := token.(type) {
		case xml.StartElement:
			cells, err := found.start(e)
			return cmp.Or(err, s.spend(cells))
		case xml.CharData:
			if found.inValue && found.cell.value == "" {
				found.cell.value = string(e)
			}
		case xml.EndElement:
			found.inValue = false
			if e.Name.Local == "c" {
				found.endCell()
			}
		}
		return nil
	})
}

// start takes note of a tag, and returns how many cells it adds to the sheet.
func (f *sheetSurvey) start(e xml.StartElement) (cells int, err error) {
	switch e.Name.Local {
	case "row":
		row, _ := strconv.Atoi(attribute(e, "r"))
		if row <= f.at.row {
			return 0, damaged(errors.New("its rows are not numbered in order"))
		}
		f.at, f.values = address{row, -1}, 0
		if isTrue(attribute(e, "hidden")) {
			f.hidden++
		}
	case "c":
		f.cell = cellSurvey{ref: attribute(e, "r"), kind: attribute(e, "t"), styled: cmp.Or(attribute(e, "s"), "0") != "0"}
		at, ok := parseAddress(f.cell.ref)
		if !ok || at.row != f.at.row || at.column <= f.at.column {
			return 0, damaged(fmt.Errorf("the cells of row %d are not named in order", f.at.row))
		}
		cells, f.at = at.column-f.at.column, at
	case "f":
		f.cell.formula = true
	case "v":
		f.inValue, f.cell.value = true, ""
	case "t":
		f.cell.texts++
	case "mergeCell":
		from, to, _ := strings.Cut(attribute(e, "ref"), ":")
		a, okFrom := parseAddress(from)
		if b, okTo := parseAddress(to); okFrom && okTo {
			f.merged, cells = append(f.merged, area{a, b}), 1
		}
	}
	return cells, nil
}

func (f *sheetSurvey) endCell() {
	c := f.cell
	if c.value != "" || c.texts > 0 || c.formula {
		if f.values++; f.values == 2 {
			f.wideRows++
		}
	}
	problem := ""
	switch {
	case c.formula && c.value == "" && c.kind != "str":
		problem = "has a formula without its value (open the workbook in a spreadsheet, and save it)"
	case c.texts > 1:
		problem = "has text in several styles, in a form that is not read (" + saveAsCSV + ")"
	case c.kind == "s" && strings.HasPrefix(c.value, "-"):
		problem = "is damaged (" + saveAsCSV + ")"
	case c.styled && (c.kind == "" || c.kind == "n"):
		if v, err := strconv.ParseFloat(c.value, 64); err == nil {
			f.styled[f.at] = v
		}
	}
	if problem != "" && f.unreadable == nil {
		f.unreadable = textfile.Errorf(f.at.row, "cell %s %s", c.ref, problem)
	}
}
