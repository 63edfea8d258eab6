// Package picture reads and writes picture files. A file is read by its
// content, whatever its name, and comes back as a viewer would show it.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"github.com/bep/imagemeta"
	"github.com/hhrutter/tiff"
	"github.com/jsummers/gobmp"
	"golang.org/x/image/webp"

	"github.com/likewise/likewise/internal/format/disk"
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
	name        string
	magic       []string // what a file starts with; ? is any byte
	config      func(io.Reader) (image.Config, error)
	decode      func([]byte) (image.Image, error)
	orientation func([]byte) int // nil if the format has no such tag

	// pixelsPerByte is the most that the format can compress. A file that claims
	// more is damaged, and is refused before memory is allocated for it.
	pixelsPerByte int64
}

var formats = []format{
	// Deflate packs at most 1,032 bytes into one, and a byte holds 8 pixels.
	{"PNG", []string{"\x89PNG"}, png.DecodeConfig, fromBytes(png.Decode), orientationIn(imagemeta.PNG), 1032 * 8},
	// A block of 64 pixels takes at least a bit.
	{"JPEG", []string{"\xff\xd8\xff"}, jpeg.DecodeConfig, fromBytes(jpeg.Decode), orientationIn(imagemeta.JPEG), 64 * 8},
	{"GIF", []string{"GIF87a", "GIF89a"}, gif.DecodeConfig, decodeGIF, nil, blankDensity},
	{"WebP", []string{"RIFF????WEBP"}, webp.DecodeConfig, decodeWebP, webpOrientation, blankDensity},
	{"BMP", []string{"BM?????????????\x00\x00\x00"}, gobmp.DecodeConfig, fromBytes(gobmp.Decode), nil, blankDensity},
	{"TIFF", []string{"II*\x00", "MM\x00*"}, tiff.DecodeConfig, decodeTIFF, orientationIn(imagemeta.TIFF), blankDensity},
}

func fromBytes(decode func(io.Reader) (image.Image, error)) func([]byte) (image.Image, error) {
	return func(data []byte) (image.Image, error) { return decode(bytes.NewReader(data)) }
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

// Decode reads a PNG, JPEG, GIF, WebP, BMP or TIFF picture and turns it
// upright. Of an animation it gives the first frame. The bounds of the result
// start at (0, 0) and are not empty.
func Decode(data []byte) (_ image.Image, err error) {
	f, size, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	switch pixels := area(size); {
	case pixels == 0:
		return nil, f.explain(errors.New("it has no pixels"))
	case pixels > maxPixels:
		return nil, fmt.Errorf("%d×%d pixels is over the limit of %d megapixels (scale the picture down)",
			size.Width, size.Height, maxPixels/1_000_000)
	case pixels > max(smallPixels, f.pixelsPerByte*int64(len(data))):
		return nil, f.explain(fmt.Errorf("%d bytes cannot hold %d×%d pixels", len(data), size.Width, size.Height))
	}
	defer f.catchPanic(&err)
	stored, err := f.decode(data)
	if err != nil {
		return nil, f.explain(err)
	}
	if f.orientation == nil {
		return stored, nil
	}
	return orient(stored, f.orientation(data)), nil
}

// Pixels returns the number of pixels that a picture's header claims, without
// decoding them. Data that has no such header gets the error of [Decode].
func Pixels(data []byte) (int64, error) {
	_, size, err := readHeader(data)
	return area(size), err
}

func readHeader(data []byte) (f format, size image.Config, err error) {
	if f, err = formatOf(data); err != nil {
		return f, size, err
	}
	defer f.catchPanic(&err)
	if size, err = f.config(bytes.NewReader(data)); err != nil {
		return f, image.Config{}, f.explain(err)
	}
	return f, size, nil
}

// area returns the number of pixels. It cannot overflow, whatever a header claims.
func area(size image.Config) int64 {
	side := func(n int) int64 { return int64(min(max(n, 0), 1<<30)) }
	return side(size.Width) * side(size.Height)
}

// catchPanic, when deferred, turns a decoder's panic on a damaged file into an error.
func (f format) catchPanic(err *error) {
	if recover() != nil {
		*err = f.explain(errors.New("invalid data"))
	}
}

// explain gives a decoder's error a remedy. It goes by the message, because the
// decoders share no error types, and some do not wrap the cause.
func (f format) explain(err error) error {
	reason := strings.TrimPrefix(err.Error(), strings.ToLower(f.name)+": ")
	switch {
	case strings.Contains(reason, "unsupported"):
		return fmt.Errorf("this kind of %s cannot be read: %s (save it again as PNG)", f.name, reason)
	case strings.Contains(reason, "EOF"):
		reason = "it ends too soon"
	}
	return fmt.Errorf("the %s file is cut short or damaged: %s (copy or save it again)", f.name, reason)
}
