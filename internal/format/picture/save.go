package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hhrutter/tiff"
	"github.com/jsummers/gobmp"

	"github.com/likewise/likewise/internal/format/disk"
)

// Save writes a picture atomically, in the format that the extension names.
// JPEG and BMP have no transparency, so they get a background that contrasts with the drawing.
func Save(path string, img image.Image) error {
	if err := CheckName(path); err != nil {
		return err
	}
	if img.Bounds().Empty() {
		return fmt.Errorf("%s: the picture has no pixels", path)
	}
	var buf bytes.Buffer
	if err := encoder(path)(&buf, img); err != nil {
		return fmt.Errorf("%s: %w (save it as .png)", path, err)
	}
	return disk.Write(path, buf.Bytes())
}

// CheckName returns an error unless Save knows the extension of path.
func CheckName(path string) error {
	if encoder(path) == nil {
		return fmt.Errorf("%s: not a format that can be written (end the name in .png, .jpg, .gif, .bmp or .tif)", path)
	}
	return nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func encoder(path string) func(io.Writer, image.Image) error {
	switch extension(path) {
	case ".png":
		return EncodePNG
	case ".jpg", ".jpeg", ".jpe", ".jfif":
		return func(w io.Writer, img image.Image) error {
			return jpeg.Encode(w, flatten(img), &jpeg.Options{Quality: 92})
		}
	case ".gif":
		return encodeGIF
	case ".bmp":
		return func(w io.Writer, img image.Image) error { return gobmp.Encode(w, flatten(img)) }
	case ".tif", ".tiff":
		return func(w io.Writer, img image.Image) error {
			return tiff.Encode(w, toNRGBA(img), &tiff.Options{Compression: tiff.Deflate})
		}
	}
	return nil
}

// flatten removes transparency. It draws a picture on white, or on black if its visible pixels are light on average.
func flatten(img image.Image) image.Image {
	if m, ok := img.(interface{ Opaque() bool }); ok && m.Opaque() {
		return img
	}
	src := toNRGBA(img)
	var light, cover int64
	for p := range slices.Chunk(src.Pix, 4) {
		luma := (299*int64(p[0]) + 587*int64(p[1]) + 114*int64(p[2])) / 1000
		light, cover = light+luma*int64(p[3]), cover+int64(p[3])
	}
	background := image.White
	if light > 128*cover {
		background = image.Black
	}
	dst := image.NewRGBA(src.Rect)
	draw.Draw(dst, dst.Rect, background, image.Point{}, draw.Src)
	draw.Draw(dst, dst.Rect, src, image.Point{}, draw.Over)
	return dst
}

// toNRGBA returns the picture with its corner at (0, 0) and no gaps in Pix.
func toNRGBA(img image.Image) *image.NRGBA {
	r := image.Rectangle{Max: img.Bounds().Size()}
	if m, ok := img.(*image.NRGBA); ok && m.Rect == r && len(m.Pix) == 4*r.Dx()*r.Dy() {
		return m
	}
	m := image.NewNRGBA(r)
	draw.Draw(m, r, img, img.Bounds().Min, draw.Src)
	return m
}
