package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"strings"

	"github.com/gen2brain/heic"
)

const (
	// maxHEICPixels holds a phone's largest HEIC, of 50 megapixels. The decoder needs up to 20 bytes for each.
	maxHEICPixels = 64_000_000
	// minHEICSide is the least side, in pixels, of a picture whose rows the decoder does not garble.
	minHEICSide = 128
)

func heicPages(_ context.Context, data []byte) ([]Page, error) {
	size := largestExtent(data)
	switch {
	case area(size) == 0:
		return nil, io.ErrUnexpectedEOF
	case !bytes.Contains(data, []byte("hvcC")):
		return nil, errors.New("unsupported feature: a codec other than HEVC")
	case bytes.Contains(data, []byte("hevc:2015:auxid:1\x00")) || bytes.Contains(data, []byte("auxiliary:alpha\x00")):
		return nil, errors.New("unsupported feature: transparency") // which the decoder would drop
	case area(size) > maxHEICPixels:
		return nil, fmt.Errorf("unsupported size: more than %d megapixels", maxHEICPixels/1_000_000)
	}
	return []Page{{size: size, decode: func(context.Context) (image.Image, error) { return decodeHEIC(data) }}}, nil
}

// largestExtent returns the size of the largest picture in a file, which may also hold its tiles and a thumbnail.
// The decoder's DecodeConfig fails on a long header, and takes half a second to start.
func largestExtent(data []byte) (largest image.Point) {
	const box = "\x00\x00\x00\x14ispe\x00\x00\x00\x00" // its length, type and version; then come the width and height
	for {
		if _, data, _ = bytes.Cut(data, []byte(box)); len(data) < 8 {
			return largest
		}
		if size := image.Pt(int(binary.BigEndian.Uint32(data)), int(binary.BigEndian.Uint32(data[4:]))); area(size) > area(largest) {
			largest = size
		}
	}
}

func decodeHEIC(data []byte) (image.Image, error) {
	// The decoder accepts only one of the brands that such a file may start with.
	const brandAt = 8
	decoded, err := heic.Decode(io.MultiReader(
		bytes.NewReader(data[:brandAt]), strings.NewReader("heic"), bytes.NewReader(data[brandAt+len("heic"):])))
	if err != nil {
		return nil, err
	}
	if size := decoded.Bounds().Size(); min(size.X, size.Y) < minHEICSide {
		return nil, fmt.Errorf("unsupported size: a side of less than %d pixels", minHEICSide)
	}
	// The pixels are in the decoder's memory, which a copy lets go. They have been freed there, and the allocator has
	// written over the first few, so those are taken from the next row.
	const overwritten = 32
	img := image.NewRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	copy(img.Pix[:4*overwritten], img.Pix[img.Stride:])
	return img, nil
}
