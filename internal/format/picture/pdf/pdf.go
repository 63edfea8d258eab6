// Package pdf draws the pages of PDF files with PDFium, the renderer of Chromium. PDFium runs as WebAssembly, with
// bounded memory and time, and with no access to files or the network.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/likewise/likewise/internal/geom"
)

// PointsPerInch defines the unit of a page's size.
const PointsPerInch = 72

// ErrLocked is the error for a file that cannot be opened without a password or a certificate.
var ErrLocked = errors.New("the PDF file is encrypted (open it with its password, and save or print a copy without one)")

// Sizes returns the size in points of each page as a viewer shows it, cropped and turned. It stops after limit pages.
func Sizes(ctx context.Context, data []byte, limit int) ([]geom.Vec, error) {
	// PDFium would show what is left of a file that is cut short, without a word about the rest.
	if bytes.LastIndex(data, []byte("%%EOF")) <= bytes.LastIndex(data, []byte("endobj")) {
		return nil, errors.New("it ends too soon")
	}
	var sizes []geom.Vec
	err := withDocument(ctx, data, func(lib pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		count, err := lib.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
		if err != nil {
			return err
		}
		for i := range min(count.PageCount, limit) {
			size, err := lib.FPDF_GetPageSizeByIndex(&requests.FPDF_GetPageSizeByIndex{Document: document, Index: i})
			if err != nil {
				return fmt.Errorf("page %d is missing", i+1)
			}
			sizes = append(sizes, geom.V(size.Width, size.Height))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sizes, nil
}

// Draw draws a page, counted from 0, with its annotations. The page is stretched to size, over the colour of paper.
func Draw(ctx context.Context, data []byte, page int, size image.Point, paper color.Color) (*image.NRGBA, error) {
	img := image.NewNRGBA(image.Rectangle{Max: size})
	err := withDocument(ctx, data, func(lib pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		created, err := lib.FPDFBitmap_Create(&requests.FPDFBitmap_Create{Width: size.X, Height: size.Y, Alpha: 1})
		if err != nil {
			return err
		}
		bitmap := created.Bitmap
		c := color.NRGBAModel.Convert(paper).(color.NRGBA)
		if _, err := lib.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{
			Bitmap: bitmap,
			Width:  size.X,
			Height: size.Y,
			Color:  uint64(c.A)<<24 | uint64(c.R)<<16 | uint64(c.G)<<8 | uint64(c.B),
		}); err != nil {
			return err
		}
		if _, err := lib.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{
			Bitmap: bitmap,
			Page:   requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: page}},
			SizeX:  size.X,
			SizeY:  size.Y,
			Flags:  enums.FPDF_RENDER_FLAG_ANNOT,
		}); err != nil {
			return err
		}
		drawn, err := lib.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})
		if err != nil {
			return err
		}
		for i := 0; i < len(img.Pix); i += 4 {
			from, to := drawn.Buffer[i:i+4], img.Pix[i:i+4]
			to[0], to[1], to[2], to[3] = from[2], from[1], from[0], from[3] // PDFium puts blue first
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return img, nil
}

func withDocument(ctx context.Context, data []byte, use func(pdfium.Pdfium, references.FPDF_DOCUMENT) error) error {
	return withInstance(ctx, func(lib pdfium.Pdfium) error {
		opened, err := lib.OpenDocument(&requests.OpenDocument{File: &data})
		switch {
		case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
			return ErrLocked
		case err != nil:
			return errors.New("its pages cannot be found")
		}
		return use(lib, opened.Document)
	})
}
