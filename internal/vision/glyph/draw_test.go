package glyph

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/vision/raster"
)

// compare returns how many pixels differ at 8 bits, and the largest distance.
func compare(a, b image.Image) (n, worst int) {
	r := a.Bounds().Union(b.Bounds())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if d := raster.Distance(raster.ColourOf(a.At(x, y)), raster.ColourOf(b.At(x, y))); d > 0 {
				n, worst = n+1, max(worst, d)
			}
		}
	}
	return n, worst
}

func differences(a, b image.Image) int {
	n, _ := compare(a, b)
	return n
}

func at(shape string, x, y int) sketch.Placed {
	return sketch.Placed{Drawing: sketch.Plain(shape), X: x, Y: y}
}

func picture(look sketch.Look, objects ...sketch.Placed) image.Image {
	return look.Picture(objects, rand.New(rand.NewPCG(1, 1)))
}

func TestCleanMovesAreExact(t *testing.T) {
	for _, look := range []sketch.Look{
		{},
		{Width: 63},
		{Width: 603},
		{Width: 420, Height: 270, Background: color.RGBA{250, 240, 200, 255}, Ink: color.RGBA{20, 50, 200, 255}},
		{Background: color.Transparent, Ink: color.RGBA{200, 30, 30, 255}},
		{Width: 300, LineWidth: 2, Frame: true},
		{Width: 300, LineWidth: 3, Margin: 0.1},
		{Width: 300, Margin: 0.1},
	} {
		p := read(t, picture(look, at("g", 0, 0), at("circle", 1, 1), at("square", 2, 2)))[0]
		want := picture(look, at("g", 1, 2), at("circle", 2, 0), at("square", 0, 1))
		// Rounding in the drawing of strokes differs a little from cell to cell.
		if n, worst := compare(p.Draw(shifted(p, 1, 2)), want); worst > 1 {
			t.Errorf("%+v: %d pixels differ, by up to %d", look, n, worst)
		}
		if n := differences(p.Draw(nil), picture(look)); n > 0 {
			t.Errorf("%+v: erasing left %d pixels", look, n)
		}
	}
}

func TestErasingKeepsLightAndGrain(t *testing.T) {
	look := sketch.Look{Width: 300, Background: grey(220), Light: 0.4, Noise: 0.02}
	erased := copyRGBA(read(t, picture(look, at("x", 1, 1)))[0].Draw(nil))
	look.Noise = 0
	blank := copyRGBA(picture(look, sketch.Placed{})) // a blank drawing keeps the lamp in its place
	var total, squares float64
	const side = 60
	for i := range side * side {
		x, y := 120+i%side, 120+i/side
		d := float64(raster.At(erased, x, y).Channel(1) - raster.At(blank, x, y).Channel(1))
		total, squares = total+d, squares+d*d
	}
	if mean, grain := total/(side*side), math.Sqrt(squares/(side*side)); math.Abs(mean) > 1 || math.Abs(grain-0.02*255) > 1 {
		t.Errorf("erased paper is off by %.1f with a grain of %.1f, want 0 and 5.1", mean, grain)
	}
}

func TestErasingMendsRules(t *testing.T) {
	grid := [][4]int{{59, 0, 61, 180}, {119, 0, 121, 180}, {0, 59, 180, 61}, {0, 119, 180, 121}}
	p := read(t, blocks(append(grid, [4]int{75, 89, 128, 93}, [4]int{25, 20, 29, 59})...))[0]
	if n := differences(p.Draw(nil), blocks(grid...)); n > 0 {
		t.Errorf("%d pixels differ from the empty grid", n)
	}
}

func TestMarksShareACell(t *testing.T) {
	p := read(t, picture(sketch.Look{}, at("x", 0, 0), at("circle", 1, 1)))[0]
	got := p.Draw([]Mark{{X: 1, Y: 1, Glyph: p.Glyphs[0]}, {X: 1, Y: 1, Glyph: p.Glyphs[1]}})
	if _, worst := compare(got, picture(sketch.Look{}, at("x", 1, 1), at("circle", 1, 1))); worst > 0xff/4+1 {
		t.Errorf("a pixel is off by %d, more than where two soft edges meet", worst)
	}
}

func TestNewShapesTakeThePagesHand(t *testing.T) {
	blue, red := color.RGBA{20, 50, 200, 255}, color.RGBA{220, 20, 20, 255}
	look := sketch.Look{Width: 300, Ink: blue, Pen: 0.1}
	twoColours := copyRGBA(picture(look, at("x", 0, 0)))
	fill(twoColours, image.Rect(120, 120, 180, 180), red)
	pages := read(t, picture(look, at("k", 0, 0)), picture(look),
		picture(sketch.Look{Width: 450, Background: color.Black, Ink: color.White, Pen: 0.1}, at("delta", 0, 2)),
		picture(sketch.Look{Width: 60}, at("delta", 0, 2)), twoColours)
	want := read(t, picture(look, at("delta", 2, 1)))[0].Glyphs[0]
	for _, c := range []struct {
		name string
		page *Page
		from *Glyph
	}{
		{"plain", pages[0], nil},
		{"on an empty page", pages[1], nil},
		{"from another look", pages[0], pages[2].Glyphs[0]},
		{"from a tiny page", pages[0], pages[3].Glyphs[0]},
	} {
		p := read(t, c.page.Draw([]Mark{{X: 2, Y: 1, Glyph: c.from, Shape: "delta"}}))[0]
		if len(p.Glyphs) != 1 {
			t.Fatalf("%s: found cells %v", c.name, cellsOf(p))
		}
		got := p.Glyphs[0]
		if !got.ink.Box.In(want.ink.Box.Inset(-6)) || !want.ink.Box.In(got.ink.Box.Inset(-6)) || likeness(got, want) < 0.95 ||
			got.cutout().colour != raster.ColourOf(blue) || math.Abs(got.cutout().pen()-want.cutout().pen()) > 1 {
			t.Errorf("%s: drew %v in %08x with a pen of %.1f, want %v in blue with %.1f",
				c.name, got.ink.Box, got.cutout().colour, got.cutout().pen(), want.ink.Box, want.cutout().pen())
		}
	}
	if got := pages[0].Draw([]Mark{{Glyph: pages[4].Glyphs[1]}}).At(50, 50); got != red {
		t.Errorf("a glyph that stands out in red was drawn in %v", got)
	}
}

func TestNewShapesAreSolidAmongSolidOnes(t *testing.T) {
	// Red and black are equally far from white, and red has the larger share.
	red := color.RGBA{255, 0, 0, 255}
	m := copyRGBA(picture(sketch.Look{Width: 300}))
	fill(m, image.Rect(15, 15, 85, 85), color.Black)
	fill(m, image.Rect(20, 20, 80, 80), red)
	drawn := read(t, m)[0].Draw([]Mark{{X: 1, Y: 1, Shape: "triangle"}})
	if inside, beside := drawn.At(150, 160), drawn.At(125, 125); inside != red || raster.ColourOf(beside) != 0xffffffff {
		t.Errorf("the triangle is %v inside and %v beside it", inside, beside)
	}
}

func TestDenseSpecksJoinNoGlyph(t *testing.T) {
	clean := picture(sketch.Look{Pen: 0.06, Scale: 0.5}, at("x", 1, 1))
	want := read(t, clean)[0].Glyphs[0].ink.Box.Inset(-4)
	joined := 0
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 0))
		m := copyRGBA(clean)
		for range len(m.Pix) / 4 / 35 {
			m.Set(rng.IntN(m.Rect.Dx()), rng.IntN(m.Rect.Dy()), color.Black)
		}
		if glyphs := read(t, m)[0].Glyphs; len(glyphs) != 1 || !glyphs[0].ink.Box.In(want) {
			joined++
		}
	}
	if joined > 2 {
		t.Errorf("specks joined the glyph in %d pictures of 20", joined)
	}
}
