package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"

	"github.com/hhrutter/tiff"
	"golang.org/x/image/draw"
)

// The TIFF tags that are read here.
const (
	tagSubfileType     = 254
	tagWidth           = 256
	tagHeight          = 257
	tagCompression     = 259
	tagPhotometric     = 262
	tagOrientation     = 274
	tagSamplesPerPixel = 277
	tagXResolution     = 282
	tagYResolution     = 283
	tagPlanar          = 284
	tagSubDirectories  = 330
	tagDNGVersion      = 50706
)

// A directory describes one picture of a TIFF file.
type directory struct {
	offset int64
	tags   map[uint16]float64 // the value of each tag that is one number, and 0 for the others
}

func tiffPages(_ context.Context, data []byte) ([]Page, error) {
	var pages []Page
	order := tiffOrder(data)
	if len(data) < 8 {
		return nil, io.ErrUnexpectedEOF
	}
	seen := map[int64]bool{0: true}
	for offset := int64(order.Uint32(data[4:])); !seen[offset] && len(seen) <= 4*maxPages && len(pages) <= maxPages; {
		seen[offset] = true
		d, next, err := readDirectory(data, offset)
		if err != nil { // the pages before it can still be read
			return append(pages, Page{size: image.Pt(1, 1), decode: func(context.Context) (image.Image, error) { return nil, err }}), nil
		}
		if len(pages) == 0 && d.isCameraRaw(data) {
			return nil, notRead("Camera raw")
		}
		const thumbnailOrMask = 1 | 4
		if len(pages) == 0 || int(d.tags[tagSubfileType])&thumbnailOrMask == 0 {
			pages = append(pages, Page{size: d.size(), decode: func(context.Context) (image.Image, error) { return d.decode(data) }})
		}
		offset = next
	}
	return pages, nil
}

func tiffOrder(data []byte) binary.ByteOrder {
	if data[0] == 'M' {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// readDirectory also returns the offset of the next directory, which is 0 after the last.
func readDirectory(data []byte, offset int64) (d directory, next int64, err error) {
	const (
		entryBytes                = 12
		maxEntries                = 1 << 10 // ten times what any writer uses
		octet, short, long, ratio = 1, 3, 4, 5
	)
	order := tiffOrder(data)
	from := func(offset int64) []byte { return data[min(offset, int64(len(data))):] }
	entries := from(offset)
	if len(entries) < 2 || len(entries) < 2+entryBytes*int(order.Uint16(entries)) {
		return d, 0, io.ErrUnexpectedEOF
	}
	count, entries := int(order.Uint16(entries)), entries[2:]
	d = directory{offset, make(map[uint16]float64)}
	for i := range min(count, maxEntries) {
		entry := entries[i*entryBytes:]
		var value float64
		switch kind, field := order.Uint16(entry[2:]), entry[8:]; {
		case order.Uint32(entry[4:]) != 1:
		case kind == octet:
			value = float64(field[0])
		case kind == short:
			value = float64(order.Uint16(field))
		case kind == long:
			value = float64(order.Uint32(field))
		case kind == ratio:
			if terms := from(int64(order.Uint32(field))); len(terms) >= 8 {
				value = float64(order.Uint32(terms)) / float64(max(order.Uint32(terms[4:]), 1))
			}
		}
		d.tags[order.Uint16(entry)] = value
	}
	if rest := entries[count*entryBytes:]; len(rest) >= 4 {
		next = int64(order.Uint32(rest))
	}
	return d, next, nil
}

// isCameraRaw reports whether d starts a raw photograph. Most are TIFF files whose first picture is a small preview.
func (d directory) isCameraRaw(data []byte) bool {
	const colourFilterArray = 32803
	_, isDNG := d.tags[tagDNGVersion]
	_, hasMore := d.tags[tagSubDirectories]
	isPreview := int(d.tags[tagSubfileType])&1 != 0
	return isDNG || isPreview && hasMore || d.tags[tagPhotometric] == colourFilterArray || bytes.HasPrefix(data[8:], []byte("CR\x02"))
}

// size returns the size with square pixels. Those of a fax are twice as high as wide, or in its finest mode half.
func (d directory) size() image.Point {
	size := image.Pt(int(d.tags[tagWidth]), int(d.tags[tagHeight]))
	// Pixels within minStretch of square are left alone, and past maxStretch the tags are taken to be wrong.
	const minStretch, maxStretch = 1.25, 4.5
	switch tall := d.tags[tagXResolution] / d.tags[tagYResolution]; {
	case tall > minStretch && tall < maxStretch:
		size.Y = int(math.Round(float64(size.Y) * tall))
	case 1/tall > minStretch && 1/tall < maxStretch:
		size.X = int(math.Round(float64(size.X) / tall))
	}
	return size
}

func (d directory) decode(data []byte) (image.Image, error) {
	// These layouts the decoder would silently misread.
	const separatePlanes = 2
	switch samples := d.tags[tagSamplesPerPixel]; {
	case samples == 2:
		return nil, errors.New("unsupported feature: grey or palette with transparency")
	case samples > 4:
		return nil, errors.New("unsupported feature: more than four channels")
	case samples > 1 && d.tags[tagPlanar] == separatePlanes:
		return nil, errors.New("unsupported feature: separate colour planes")
	}
	stored, err := tiff.DecodeConfigAt(bytes.NewReader(data), d.offset)
	if err != nil {
		return nil, err
	}
	size := image.Pt(stored.Width, stored.Height)
	if area(size) > area(d.size()) {
		return nil, errors.New("it has two sizes")
	}
	if err := checkDensity(size, data, blankDensity); err != nil {
		return nil, err
	}
	img, err := tiff.DecodeAt(bytes.NewReader(data), d.offset)
	if err != nil {
		return nil, err
	}
	if size != d.size() {
		square := image.NewRGBA(image.Rectangle{Max: d.size()})
		draw.ApproxBiLinear.Scale(square, square.Rect, img, img.Bounds(), draw.Src, nil)
		img = square
	}
	return orient(img, int(d.tags[tagOrientation])), nil
}
