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
	"slices"
	"strings"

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

	// smallPixels is a size that is cheap to allocate, 16 MiB at 4 bytes a
	// pixel, and so is believed however short the file.
	smallPixels = 4 << 20
)

// A format is a kind of file that Decode reads.
type format struct {
	name   string
	magic  []string // what a file starts with; ? is any byte
	config func(io.Reader) (image.Config, error)
	decode func([]byte) (image.Image, error)
	exif   func([]byte) []byte // finds the tags, if the format has any

	// density is the most pixels that one byte of a real file stands for.
	density int64
}

// unbounded is the density of formats in which blank space costs almost
// nothing. It asks 1 KiB of a 130-megapixel picture, less than any drawing takes.
const unbounded = 1 << 17

var formats = []format{
	// Deflate packs at most 1,032 bytes into one, and a byte holds 8 pixels.
	{"PNG", []string{"\x89PNG"}, png.DecodeConfig, fromBytes(png.Decode), pngExif, 1032 * 8},
	// A block of 64 pixels takes at least a bit.
	{"JPEG", []string{"\xff\xd8\xff"}, jpeg.DecodeConfig, fromBytes(jpeg.Decode), jpegExif, 64 * 8},
	{"GIF", []string{"GIF87a", "GIF89a"}, gif.DecodeConfig, decodeGIF, nil, unbounded},
	{"WebP", []string{"RIFF????WEBP"}, webp.DecodeConfig, decodeWebP, webpExif, unbounded},
	{"BMP", []string{"BM?????????????\x00\x00\x00"}, gobmp.DecodeConfig, fromBytes(gobmp.Decode), nil, unbounded},
	{"TIFF", []string{"II*\x00", "MM\x00*"}, tiff.DecodeConfig, decodeTIFF, tiffExif, unbounded},
}

// foreign lists formats that Decode only recognises, to say what to do.
var foreign = []struct {
	name  string
	magic []string
}{
	{"AVIF", []string{"????ftypavi"}},
	{"HEIC", []string{"????ftyphe", "????ftypmif1", "????ftypmsf1"}},
	{"PDF", []string{"%PDF"}},
	{"JPEG XL", []string{"\xff\x0a", "\x00\x00\x00\x0cJXL "}},
	{"JPEG 2000", []string{"\x00\x00\x00\x0cjP  "}},
	{"Photoshop", []string{"8BPS"}},
	{"BigTIFF", []string{"II+\x00", "MM\x00+"}},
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
func Decode(data []byte) (image.Image, error) {
	f, err := formatOf(data)
	if err != nil {
		return nil, err
	}
	return f.read(data)
}

// Pixels returns the number of pixels that a picture's header claims, without
// decoding them. Data that has no such header gets the error of [Decode].
func Pixels(data []byte) (pixels int64, err error) {
	f, err := formatOf(data)
	if err != nil {
		return 0, err
	}
	defer f.survive(&err)
	size, err := f.config(bytes.NewReader(data))
	if err != nil {
		return 0, f.explain(err)
	}
	return area(size), nil
}

// area cannot overflow, whatever a header claims.
func area(size image.Config) int64 {
	side := func(n int) int64 { return int64(min(max(n, 0), 1<<30)) }
	return side(size.Width) * side(size.Height)
}

func formatOf(data []byte) (format, error) {
	switch {
	case len(data) == 0:
		return format{}, errors.New("the file is empty")
	case len(data) > maxBytes:
		return format{}, fmt.Errorf("larger than the limit of %d MiB", maxBytes>>20)
	}
	for _, f := range formats {
		if hasMagic(data, f.magic) {
			return f, nil
		}
	}
	if name := foreignName(data); name != "" {
		return format{}, fmt.Errorf("%s files cannot be read (convert it to PNG or JPEG)", name)
	}
	return format{}, errors.New("not a picture (expected PNG, JPEG, GIF, WebP, BMP or TIFF)")
}

// IsData reports whether head, the start of a file, is that of a picture,
// even of one that Decode would ask to have converted.
func IsData(head []byte) bool {
	return slices.ContainsFunc(formats, func(f format) bool { return hasMagic(head, f.magic) }) || foreignName(head) != ""
}

func foreignName(data []byte) string {
	for _, f := range foreign {
		if hasMagic(data, f.magic) {
			return f.name
		}
	}
	head := bytes.TrimLeft(data[:min(len(data), 1024)], "\ufeff \t\r\n")
	if bytes.HasPrefix(head, []byte("<")) && bytes.Contains(head, []byte("<svg")) {
		return "SVG"
	}
	return ""
}

func hasMagic(data []byte, patterns []string) bool {
	for _, magic := range patterns {
		ok := len(data) >= len(magic)
		for i := 0; ok && i < len(magic); i++ {
			ok = magic[i] == '?' || magic[i] == data[i]
		}
		if ok {
			return true
		}
	}
	return false
}

func (f format) read(data []byte) (_ image.Image, err error) {
	defer f.survive(&err)
	size, err := f.config(bytes.NewReader(data))
	if err != nil {
		return nil, f.explain(err)
	}
	pixels := area(size)
	switch {
	case pixels == 0:
		return nil, f.explain(errors.New("it has no pixels"))
	case pixels > maxPixels:
		return nil, fmt.Errorf("%d×%d pixels is over the limit of %d megapixels (scale the picture down)",
			size.Width, size.Height, maxPixels/1_000_000)
	case pixels > max(smallPixels, f.density*int64(len(data))):
		return nil, f.explain(fmt.Errorf("%d bytes cannot hold %d×%d pixels", len(data), size.Width, size.Height))
	}
	stored, err := f.decode(data)
	if err != nil {
		return nil, f.explain(err)
	}
	if f.exif == nil {
		return stored, nil
	}
	return orient(stored, tiffTag(f.exif(data), tagOrientation)), nil
}

// survive, when deferred, turns a decoder's panic into an error.
func (f format) survive(err *error) {
	if recover() != nil {
		*err = f.explain(errors.New("invalid data"))
	}
}

// explain gives a decoder's error a remedy. It goes by the text because the
// decoders share no error types, and some flatten their causes.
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
