package picture

import (
	"bytes"
	"context"
	"errors"
	"image"
	"math"

	"github.com/hhrutter/tiff"
	"golang.org/x/image/draw"
)

// The bits of tagSubfileType.
const (
	thumbnail        = 1
	transparencyMask = 4
)

// maxDirectories allows each page a thumbnail and a mask.
const maxDirectories = 3 * (maxPages + 1)

func tiffPages(_ context.Context, data []byte) ([]Page, error) {
	d, err := firstDirectory(data)
	if err != nil {
		return nil, err
	}
	if d.isCameraRaw() {
		return nil, notRead("Camera raw")
	}
	var pages []Page
	for seen := make(map[int64]bool); ; {
		if len(pages) == 0 || d.number(tagSubfileType)&(thumbnail|transparencyMask) == 0 {
			pages = append(pages, Page{size: d.size(), decode: d.decode})
		}
		if seen[d.offset] = true; d.next == 0 || seen[d.next] || len(seen) == maxDirectories {
			return pages, nil
		}
		if d, err = readDirectory(data, d.next); err != nil { // only this page fails
			return append(pages, failingPage(err)), nil
		}
	}
}

func failingPage(err error) Page {
	return Page{size: image.Pt(1, 1), decode: func(context.Context) (image.Image, error) { return nil, err }}
}

// isCameraRaw reports whether d starts a raw photograph. Most are TIFF files whose first picture is a small preview.
func (d directory) isCameraRaw() bool {
	const colourFilterArray = 32803
	return d.entry(tagDNGVersion) != nil ||
		d.number(tagSubfileType)&thumbnail != 0 && d.entry(tagSubDirectories) != nil ||
		d.number(tagPhotometric) == colourFilterArray ||
		bytes.HasPrefix(d.file[tiffHeader:], []byte("CR\x02"))
}

func (d directory) storedSize() image.Point { return image.Pt(d.number(tagWidth), d.number(tagHeight)) }

// size returns the size with square pixels. Those of a fax may be twice as high as wide, or half.
func (d directory) size() image.Point {
	// Pixels within minStretch of square are left alone, and past maxStretch the tags are taken to be wrong.
	const minStretch, maxStretch = 1.25, 4.5
	size := d.storedSize()
	switch tall := d.ratio(tagXResolution) / d.ratio(tagYResolution); {
	case tall > minStretch && tall < maxStretch:
		size.Y = int(math.Round(float64(size.Y) * tall))
	case 1/tall > minStretch && 1/tall < maxStretch:
		size.X = int(math.Round(float64(size.X) / tall))
	}
	return size
}

func (d directory) decode(ctx context.Context) (image.Image, error) {
	img, err := d.decodeStored(ctx)
	if err != nil {
		return nil, err
	}
	if size := d.size(); size != d.storedSize() {
		square := image.NewRGBA(image.Rectangle{Max: size})
		draw.ApproxBiLinear.Scale(square, square.Rect, img, img.Bounds(), draw.Src, nil)
		img = square
	}
	return orient(img, d.number(tagOrientation)), nil
}

func (d directory) decodeStored(ctx context.Context) (image.Image, error) {
	// These layouts the decoder would silently misread.
	const separatePlanes = 2
	switch samples := d.number(tagSamplesPerPixel); {
	case samples == 2:
		return nil, errors.New("unsupported feature: grey or palette with transparency")
	case samples > 4:
		return nil, errors.New("unsupported feature: more than four channels")
	case samples > 1 && d.number(tagPlanar) == separatePlanes:
		return nil, errors.New("unsupported feature: separate colour planes")
	}
	config, err := tiff.DecodeConfigAt(bytes.NewReader(d.file), d.offset)
	if err != nil {
		return nil, err
	}
	if image.Pt(config.Width, config.Height) != d.storedSize() { // and only the latter was checked against the limits
		return nil, errors.New("it has two sizes")
	}
	if err := checkDensity(d.storedSize(), d.file, blankDensity); err != nil {
		return nil, err
	}
	if d.isFax() {
		return d.decodeFax(ctx)
	}
	return tiff.DecodeAt(bytes.NewReader(d.file), d.offset)
}
