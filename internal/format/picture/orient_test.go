package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
)

// slowOrient follows the EXIF table, a pixel at a time.
func slowOrient(img image.Image, orientation int) image.Image {
	w, h := img.Bounds().Dx(), img.Bounds().Dy()
	out := image.NewRGBA(img.Bounds())
	if orientation >= 5 {
		out = image.NewRGBA(image.Rect(0, 0, h, w))
	}
	for y := range h {
		for x := range w {
			u, v := w-1-x, h-1-y
			to := [...]image.Point{1: {x, y}, {u, y}, {u, v}, {x, v}, {y, x}, {v, x}, {v, u}, {y, u}}[orientation]
			out.Set(to.X, to.Y, img.At(x, y))
		}
	}
	return out
}

func same(a, b image.Image) bool {
	r := a.Bounds()
	ok := r == b.Bounds()
	for i := 0; ok && i < r.Dx()*r.Dy(); i++ {
		ok = near(a.At(i%r.Dx(), i/r.Dx()), b.At(i%r.Dx(), i/r.Dx()), 1)
	}
	return ok
}

func TestOrient(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	fill := func(planes ...[]uint8) {
		for _, p := range planes {
			_, _ = random.Read(p)
		}
	}
	for _, r := range []image.Rectangle{image.Rect(0, 0, 1, 1), image.Rect(0, 0, 7, 5), image.Rect(0, 0, 12, 134)} {
		grey, nrgba, cmyk := image.NewGray(r), image.NewNRGBA(r), image.NewCMYK(r)
		fill(grey.Pix, nrgba.Pix, cmyk.Pix)
		images := []image.Image{grey, nrgba, cmyk}
		for ratio := range image.YCbCrSubsampleRatio410 + 1 {
			m := image.NewYCbCr(image.Rect(0, 0, 16, 144), ratio) // padded, as JPEG's are
			fill(m.Y, m.Cb, m.Cr)
			images = append(images, m.SubImage(r))
		}
		for i, img := range images {
			for o := 1; o <= 8; o++ {
				if !same(orient(img, o), slowOrient(img, o)) {
					t.Errorf("picture %d, %T of %v: orientation %d is wrong", i, img, r, o)
				}
			}
		}
	}
}

var exifHeader = []byte("Exif\x00\x00")

func exifTags(order binary.AppendByteOrder, orientation int) []byte {
	const tagOrientation = 274
	tags := []byte("MM\x00*\x00\x00\x00\x08")
	if order == binary.LittleEndian {
		tags = []byte("II*\x00\x08\x00\x00\x00")
	}
	tags = order.AppendUint16(order.AppendUint16(order.AppendUint16(tags, 1), tagOrientation), 3)
	return append(order.AppendUint16(order.AppendUint32(tags, 1), uint16(orientation)), make([]byte, 6)...)
}

func TestOrientationTags(t *testing.T) {
	files := fixtures(t, "good")
	for name, tag := range map[string]func(data, tags []byte) []byte{
		"progressive.jpg": func(data, tags []byte) []byte {
			otherApp1 := []byte("\xff\xe1\x00\x05xmp")
			return slices.Concat(data[:2], otherApp1, []byte{0xff, 0xe1, 0, byte(len(tags) + 8)}, exifHeader, tags, data[2:])
		},
		"plain.png": func(data, tags []byte) []byte {
			return slices.Concat(data[:pngHeader], pngChunk("eXIf", tags), data[pngHeader:])
		},
		"lossy.webp": func(data, tags []byte) []byte {
			return wrapWebP(slices.Concat(data[riffHeader:], newChunk("EXIF", slices.Concat(exifHeader, tags))))
		},
		"alpha-lossy.webp": func(data, tags []byte) []byte {
			return wrapWebP(slices.Concat(data[riffHeader:], newChunk("EXIF", tags)))
		},
	} {
		stored, _ := Decode(files[name])
		for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
			for o := range 10 {
				want := stored // 0 and 9 mean nothing
				if o >= 1 && o <= 8 {
					want = slowOrient(stored, o)
				}
				if got, err := Decode(tag(files[name], exifTags(order, o))); err != nil || !same(got, want) {
					t.Errorf("%s, %v: orientation %d is wrong (error %v)", name, order, o, err)
				}
			}
		}
		img, err := Decode(tag(files[name], bytes.Repeat([]byte{0xfe}, 20)))
		wantQuarters(t, name+" with damaged tags", img, err, color.RGBAModel.Convert(stored.At(42, 6)))
	}
}

func BenchmarkOrient(b *testing.B) {
	photo := image.NewYCbCr(image.Rect(0, 0, 4032, 3024), image.YCbCrSubsampleRatio420)
	for i, turn := range []func(image.Image, int) image.Image{orient, slowOrient} {
		b.Run(fmt.Sprint("12MP/", []string{"planes", "pixels"}[i]), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				turn(photo, 6)
			}
		})
	}
}
