// Package picture reads and writes picture files. A file is read by its
// content, whatever its name, and comes back as a viewer would show it.
package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"github.com/jsummers/gobmp"
	"golang.org/x/image/webp"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/format/picture/svg"
)

const (
	// maxPixels is above the largest phone photo, 16,320×12,240.
	maxPixels = 250_000_000

	// maxBytes holds a 108-megapixel photo uncompressed, at 4 bytes a pixel.
	maxBytes = 512 << 20

	// smallPixels is a size that is cheap to allocate: 16 MiB at 4 bytes a pixel.
	// A header that claims no more is not checked against the length of its file.
	smallPixels = 4 << 20

	// blankDensity is the pixelsPerByte of formats in which blank space takes almost
	// no room. A 130-megapixel picture then needs 1 KiB, less than any drawing takes.
	blankDensity = 1 << 17
)

// A format is a kind of file that Decode reads.
type format struct {
	name  string
	pages func(context.Context, []byte) ([]Page, error)
}

// formats lists those that are read. It is apart from the signatures, and a function, so that a program that only
// recognises pictures links no decoder.
func formats() []format {
	return []format{
		// Deflate packs at most 1,032 bytes into one, and a byte holds 8 pixels.
		{"PNG", raster{png.DecodeConfig, fromBytes(png.Decode), pngOrientation, 1032 * 8}.pages},
		// A block of 64 pixels takes at least a bit.
		{"JPEG", raster{jpegConfig, fromBytes(jpeg.Decode), jpegOrientation, 64 * 8}.pages},
		{"GIF", raster{gif.DecodeConfig, decodeGIF, nil, blankDensity}.pages},
		{"WebP", raster{webp.DecodeConfig, decodeWebP, webpOrientation, blankDensity}.pages},
		{"BMP", raster{gobmp.DecodeConfig, fromBytes(gobmp.Decode), nil, blankDensity}.pages},
		{"TIFF", tiffPages},
		{"HEIC", heicPages},
		{"Netpbm", netpbmPages},
		{"PDF", pdfPages},
		{"SVG", svgPages},
	}
}

// A raster is a format of one page, with a decoder like those of the standard library.
type raster struct {
	config        func(io.Reader) (image.Config, error)
	decode        func([]byte) (image.Image, error)
	orientation   func([]byte) int // nil if the format has no such tag
	pixelsPerByte int64            // the most that the format can compress
}

func (r raster) pages(_ context.Context, data []byte) ([]Page, error) {
	config, err := r.config(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size := image.Pt(config.Width, config.Height)
	return []Page{{size: size, decode: func(context.Context) (image.Image, error) {
		if err := checkDensity(size, data, r.pixelsPerByte); err != nil {
			return nil, err
		}
		stored, err := r.decode(data)
		if err != nil || r.orientation == nil {
			return stored, err
		}
		return orient(stored, r.orientation(data)), nil
	}}}, nil
}

func fromBytes(decode func(io.Reader) (image.Image, error)) func([]byte) (image.Image, error) {
	return func(data []byte) (image.Image, error) { return decode(bytes.NewReader(data)) }
}

// checkDensity refuses a file that claims more pixels than it can hold, before memory is allocated for them.
func checkDensity(size image.Point, data []byte, pixelsPerByte int64) error {
	if area(size) > max(smallPixels, pixelsPerByte*int64(len(data))) {
		return fmt.Errorf("%d bytes cannot hold %d×%d pixels", len(data), size.X, size.Y)
	}
	return nil
}

// Load is Decode for a file. Its errors start with the path.
func Load(path string) (image.Image, error) {
	data, err := disk.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	img, err := Decode(data)
	return img, disk.Explain(path, err)
}

// Decode reads a file as one picture, and turns it upright. The bounds of the result start at (0, 0) and are not empty.
func Decode(data []byte) (image.Image, error) {
	ctx := context.Background()
	page, err := Single(ctx, data)
	if err != nil {
		return nil, err
	}
	return page.Decode(ctx)
}

// Pixels returns the number of pixels that Decode would give, without decoding them.
func Pixels(data []byte) (int64, error) {
	page, err := Single(context.Background(), data)
	return page.Pixels(), err
}

// Single returns the page that stands for a file where one picture is wanted: the first frame of an animation, or the
// first page of a TIFF file. A PDF file must have only one.
func Single(ctx context.Context, data []byte) (Page, error) {
	f, pages, err := readPages(ctx, data)
	if err != nil {
		return Page{}, err
	}
	if f.name == "PDF" && len(pages) > 1 {
		return Page{}, errors.New("the PDF file has several pages, where one picture is needed (save the page as a file of its own)")
	}
	return pages[0], nil
}

// A refusal is an error about a sound file. It has its own remedy.
type refusal struct{ error }

// catchPanic, when deferred, turns a decoder's panic on a damaged file into an error.
func (f *format) catchPanic(err *error) {
	if recover() != nil {
		*err = f.damaged("invalid data")
	}
}

// explain gives a decoder's error a remedy. It goes by the message, because the
// decoders share no error types, and some do not wrap the cause.
func (f *format) explain(ctx context.Context, err error) error {
	reason := strings.TrimPrefix(err.Error(), strings.ToLower(f.name)+": ")
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.As(err, new(refusal)), errors.As(err, new(*svg.UnsupportedError)),
		errors.Is(err, pdf.ErrLocked), errors.Is(err, pdf.ErrTooSlow):
		return err
	case strings.Contains(reason, "unsupported"):
		return fmt.Errorf("this kind of %s cannot be read: %s (save it again as PNG)", f.name, reason)
	case strings.Contains(reason, "EOF"):
		reason = "it ends too soon"
	}
	return f.damaged(reason)
}

func (f *format) damaged(reason string) error {
	return fmt.Errorf("the %s file is cut short or damaged: %s (copy or save it again)", f.name, reason)
}
