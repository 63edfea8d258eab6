package worksheet

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"github.com/likewise/likewise/internal/draw/lineart"
)

// PDF returns all the pages as one file, with vector figures and embedded fonts. Equal documents give equal bytes.
func (d *Document) PDF() ([]byte, error) {
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: fpdf.SizeType{Wd: d.size.X, Ht: d.size.Y}})
	pdf.SetCatalogSort(true)
	pdf.SetCreationDate(time.Unix(0, 0).UTC())
	pdf.SetModificationDate(time.Unix(0, 0).UTC())
	pdf.SetTitle(d.title, true)
	pdf.SetCreator("likewise", true)
	pdf.SetLineCapStyle("round")
	pdf.SetLineJoinStyle("round")
	for _, t := range []*typeface{regular, bold} {
		pdf.AddUTF8FontFromBytes(t.weight, "", slices.Clone(t.file)) // the library writes into what it is given
	}
	for i := range d.pages {
		pdf.AddPage()
		d.draw(pdfCanvas{pdf}, i)
	}
	var file bytes.Buffer
	if err := pdf.Output(&file); err != nil {
		return nil, fmt.Errorf("writing the PDF: %w", err)
	}
	return file.Bytes(), nil
}

type pdfCanvas struct{ pdf *fpdf.Fpdf }

func (c pdfCanvas) mark(m lineart.Mark) {
	setColour, operation := c.pdf.SetFillColor, "F"
	if m.Width > 0 {
		setColour, operation = c.pdf.SetDrawColor, "D"
		c.pdf.SetLineWidth(m.Width)
	}
	setColour(int(m.Colour.R), int(m.Colour.G), int(m.Colour.B))
	for _, path := range m.Paths {
		to := c.pdf.MoveTo
		for _, at := range path.Points {
			to(at.X, at.Y)
			to = c.pdf.LineTo
		}
		if path.Closed {
			c.pdf.ClosePath()
		}
	}
	c.pdf.DrawPath(operation)
}

func (c pdfCanvas) text(l label) {
	c.pdf.SetFont(l.weight, "", l.points)
	c.pdf.SetFillColor(0, 0, 0)
	at := l.origin()
	c.pdf.Text(at.X, at.Y, l.words)
}
