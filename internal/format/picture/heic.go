package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"

	"github.com/gen2brain/heic"
)

const (
	// maxHEICPixels holds a phone's largest HEIC, of 50 megapixels. The decoder needs up to 20 bytes for each.
	maxHEICPixels = 64_000_000
	// minHEICSide is the least side, in pixels, of a picture whose rows the decoder does not garble.
	minHEICSide = 128
)

func heicPages(_ context.Context, data []byte) ([]Page, error) {
	config, err := heic.DecodeConfig(bytes.NewReader(data))
	size := image.Pt(config.Width, config.Height)
	switch {
	case err != nil:
		return nil, err
	case bytes.Contains(data, []byte("hevc:2015:auxid:1\x00")) || bytes.Contains(data, []byte("auxiliary:alpha\x00")):
		return nil, errors.New("unsupported feature: transparency") // which the decoder would drop
	case min(size.X, size.Y) < minHEICSide:
		return nil, fmt.Errorf("unsupported size: a side of less than %d pixels", minHEICSide)
	case area(size) > maxHEICPixels:
		return nil, fmt.Errorf("unsupported size: more than %d megapixels", maxHEICPixels/1_000_000)
	}
	return []Page{{size: size, decode: func(context.Context) (image.Image, error) { return decodeHEIC(data) }}}, nil
}

func decodeHEIC(data []byte) (image.Image, error) {
	decoded, err := heic.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// The pixels are in the decoder's memory, which a copy lets go. They have been freed there, and the allocator has
	// written over the first few, so those are taken from the next row.
	const overwritten = 32
	img := image.NewRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	copy(img.Pix[:4*overwritten], img.Pix[img.Stride:])
	return img, nil
}
