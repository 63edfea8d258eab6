package picture

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math/bits"
	"strings"

	"github.com/hhrutter/tiff"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/geom"
)

// The kinds of compression in a TIFF file that come from fax machines.
const (
	faxRunLengths = 2
	faxGroup3     = 3
	faxGroup4     = 4
)

// The bits of tagGroup3Options.
const (
	twoDimensional = 1
	paddedRows     = 4
)

// maxFaxPixels is what PDFium's memory safely holds. A4 at 1,200 dpi is twice as much, and a fine fax a twentieth.
const maxFaxPixels = 70_000_000

func (d directory) isFax() bool {
	compression := d.number(tagCompression)
	return compression == faxRunLengths || compression == faxGroup3 || compression == faxGroup4
}

func (d directory) decodeFax(ctx context.Context) (img image.Image, err error) {
	if d.number(tagCompression) == faxGroup3 && d.number(tagGroup3Options)&(twoDimensional|paddedRows) != 0 {
		img, err = d.drawGroup3(ctx)
	} else {
		img, err = tiff.DecodeAt(bytes.NewReader(d.file), d.offset)
	}
	// Both decoders show the runs that a fax calls white as white. But they are runs of zeros, which the file may say
	// are black, as those from Pillow do.
	const blackIsZero = 1
	if grey, ok := img.(*image.Gray); ok && d.number(tagPhotometric) == blackIsZero {
		for i, v := range grey.Pix {
			grey.Pix[i] = ^v
		}
	}
	return img, err
}

// drawGroup3 reads the kinds of Group 3 that the TIFF decoder does not. PDF has the same coding, so PDFium does.
func (d directory) drawGroup3(ctx context.Context) (image.Image, error) {
	size := d.storedSize()
	offsets, lengths := d.numbers(tagStripOffsets), d.numbers(tagStripBytes)
	rows := min(cmp.Or(d.number(tagRowsPerStrip), size.Y), size.Y)
	if area(size) > maxFaxPixels || len(offsets) == 0 {
		return nil, fmt.Errorf("unsupported feature: Group 3 fax in tiles, or of more than %d megapixels", maxFaxPixels/1_000_000)
	}
	var w pdf.Writer
	var content strings.Builder
	for i, top, unread := 0, 0, len(d.file); top < size.Y; i, top = i+1, top+rows {
		if i >= min(len(offsets), len(lengths)) || lengths[i] > min(len(d.file)-offsets[i], unread) {
			return nil, io.ErrUnexpectedEOF
		}
		unread -= lengths[i]
		strip := bytes.Clone(d.file[offsets[i]:][:lengths[i]])
		const lowBitFirst = 2
		if d.number(tagFillOrder) == lowBitFirst {
			for j, b := range strip {
				strip[j] = bits.Reverse8(b)
			}
		}
		height := min(rows, size.Y-top)
		name := w.Resource("XObject", pdf.Stream(fmt.Sprintf(
			"/Subtype/Image/Width %d/Height %d/BitsPerComponent 1/ColorSpace/DeviceGray"+
				"/Filter/CCITTFaxDecode/DecodeParms<</Columns %[1]d/Rows %[2]d/K %d>>",
			size.X, height, d.number(tagGroup3Options)&twoDimensional), string(strip)))
		fmt.Fprintf(&content, "q %d 0 0 %d 0 %d cm %sDo Q\n", size.X, height, size.Y-top-height, name)
	}
	drawn, err := pdf.Draw(ctx, w.File(geom.VecOf(size), content.String()), 0, size, color.White)
	if err != nil {
		return nil, err
	}
	grey := image.NewGray(drawn.Rect)
	draw.Draw(grey, grey.Rect, drawn, image.Point{}, draw.Src)
	return grey, nil
}
