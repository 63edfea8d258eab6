package montage

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise/program"
)

func filled(r image.Rectangle, c color.Color) image.Image {
	img := image.NewRGBA(r)
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func red(level int) color.RGBA { return color.RGBA{uint8(level), 0, 0, 0xff} }

func swatch(level int) image.Image { return filled(image.Rect(0, 0, 9, 9), red(level)) }

// area bounds the pixels of one colour.
func area(img image.Image, c color.RGBA) (r image.Rectangle) {
	for y := img.Bounds().Min.Y; y < img.Bounds().Max.Y; y++ {
		for x := img.Bounds().Min.X; x < img.Bounds().Max.X; x++ {
			if img.(*image.RGBA).RGBAAt(x, y) == c {
				r = r.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return r
}

func TestPlace(t *testing.T) {
	for _, c := range []struct {
		name      string
		size      image.Point
		fill      color.Color
		wantSize  image.Point
		wantShown color.RGBA
	}{
		{"wide", image.Pt(600, 300), red(9), image.Pt(Tile, Tile/2), red(9)},
		{"tall", image.Pt(10, 30), red(9), image.Pt(Tile/3, Tile), red(9)},
		{"sliver", image.Pt(3000, 12), red(9), image.Pt(Tile, 1), red(9)},
		{"transparent", image.Pt(50, 50), color.Transparent, image.Pt(Tile, Tile), behind},
	} {
		sheet := NewSheet(Tile+2*Gap, Tile+2*Gap)
		sheet.Place(filled(image.Rectangle{Max: c.size}.Add(image.Pt(-5, 7)), c.fill), image.Pt(Gap, Gap), false)
		if got := area(sheet.RGBA, c.wantShown); got.Size() != c.wantSize || got.Inset(-1) != area(sheet.RGBA, faint) {
			t.Errorf("a %s picture covers %v, want %v in a frame", c.name, got, c.wantSize)
		}
	}
}

func TestTrace(t *testing.T) {
	p := program.Program(strings.Fields("flip out reset flip flip flip flip flip out"))
	img, err := Trace(p, func(yield func(memory, output image.Image) bool) {
		for step := 0; step <= len(p) && yield(swatch(10+step), swatch(100+step)); {
			step++
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	marked := func(r image.Rectangle) bool { return img.At(r.Min.X-2, r.Min.Y) == Accent }
	last := area(img, red(100))
	for i, primitive := range p {
		memory, output := area(img, red(11+i)), area(img, red(101+i))
		if memory.Size() != image.Pt(Tile, Tile) || output != memory.Add(image.Pt(0, Tile+Gap)) {
			t.Errorf("step %d: memory is at %v and the output at %v", i+1, memory, output)
		}
		if input := img.At(memory.Min.X, memory.Min.Y-Tile); input != red(10) {
			t.Errorf("step %d: the input is %v, not the first memory", i+1, input)
		}
		if wraps := (i+1)%columns == 0; wraps != (output.Min.Y > last.Max.Y) || wraps == (output.Min.X > last.Max.X) {
			t.Errorf("step %d at %v does not follow %v", i+1, output, last)
		}
		if out := primitive == program.Out; marked(output) != out || marked(memory) == out {
			t.Errorf("step %d, %s, marks the wrong part", i+1, primitive)
		}
		last = output
	}
}

func TestTraceRefusesALongProgram(t *testing.T) {
	if _, err := Trace(slices.Repeat([]string{"out"}, MaxSteps+1), nil); err == nil {
		t.Error("got no error")
	}
}

func TestAnalogy(t *testing.T) {
	img := Analogy(program.Program{"flip", "out"}, [4]image.Image{swatch(1), swatch(2), swatch(3), swatch(4)})
	var last image.Rectangle
	for level := 1; level <= 4; level++ {
		r := area(img, red(level))
		if r.Size() != image.Pt(Tile, Tile) || r.Min.X <= last.Max.X {
			t.Errorf("picture %d is at %v, after %v", level, r, last)
		}
		last = r
	}
	if area(img, Accent).Max.Y < last.Max.Y+Gap {
		t.Error("no program is written under the pictures")
	}
}
