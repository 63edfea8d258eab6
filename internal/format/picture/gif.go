package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"slices"
)

func decodeGIF(data []byte) (image.Image, error) {
	screen, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	frame, err := gif.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return onCanvas(frame, frame.Bounds().Min, screen), nil
}

// onCanvas places a frame of an animation. What the frame leaves uncovered is
// transparent, as in a browser.
func onCanvas(frame image.Image, at image.Point, size image.Config) image.Image {
	whole := image.Rect(0, 0, size.Width, size.Height)
	if frame.Bounds() == whole {
		return frame
	}
	canvas := image.NewRGBA(whole)
	draw.Draw(canvas, image.Rectangle{at, at.Add(frame.Bounds().Size())}, frame, frame.Bounds().Min, draw.Src)
	return canvas
}

// encodeGIF keeps the picture's commonest colours. The encoder's own fixed
// palette would speckle a plain background.
func encodeGIF(w io.Writer, img image.Image) error {
	src := toNRGBA(img)

	// A bin holds the colours that agree in 5 bits of each channel, and the
	// last bin holds all that are more transparent than not.
	const transparent = 1 << 15
	binOf := func(p []uint8) int {
		if p[3] < 128 {
			return transparent
		}
		return int(p[0]>>3)<<10 | int(p[1]>>3)<<5 | int(p[2]>>3)
	}
	type bin struct {
		n, r, g, b int64
		mean       color.RGBA
		index      uint8
	}
	bins := make([]bin, transparent+1)
	var used []*bin
	for p := range slices.Chunk(src.Pix, 4) {
		b := &bins[binOf(p)]
		if b.n == 0 {
			used = append(used, b)
		}
		b.n, b.r, b.g, b.b = b.n+1, b.r+int64(p[0]), b.g+int64(p[1]), b.b+int64(p[2])
	}
	slices.SortStableFunc(used, func(a, b *bin) int { return cmp.Compare(b.n, a.n) })

	var palette color.Palette
	for _, b := range used {
		if b != &bins[transparent] {
			b.mean = color.RGBA{uint8(b.r / b.n), uint8(b.g / b.n), uint8(b.b / b.n), 255}
		}
		if len(palette) < 255 || b == &bins[transparent] {
			palette = append(palette, b.mean)
		}
		b.index = uint8(palette.Index(b.mean))
	}
	dst := image.NewPaletted(src.Rect, palette)
	for i := range dst.Pix {
		dst.Pix[i] = bins[binOf(src.Pix[4*i:])].index
	}
	return gif.Encode(w, dst, nil)
}
