package panel_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	xdraw "golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/panel"
)

var (
	pen      = figure.Line{Colour: figure.Black, Width: 0.013}
	unfilled = figure.Fill{}
	white    = figure.Fill{Colour: figure.White}
	black    = figure.Fill{Colour: figure.Black}
)

func grey(v uint8) figure.Fill { return figure.Fill{Colour: color.NRGBA{v, v, v, 0xff}} }

func pattern(p figure.Pattern, angle float64) figure.Fill {
	return figure.Fill{Colour: figure.Black, Pattern: p, Angle: angle}
}

func part(path geom.Path, fill figure.Fill) figure.Part {
	p := figure.NewPart(path)
	p.Fill, p.Line = fill, pen
	return p
}

// polygon returns a regular one, or a circle if it has no sides.
func polygon(sides int, radius, angle float64, centre geom.Vec, fill figure.Fill) figure.Part {
	path := geom.Circle()
	if sides > 0 {
		path = geom.Regular(sides)
	}
	return part(path.Place(geom.Rotation(angle).Scaled(radius), centre), fill)
}

func line(x0, y0, x1, y1 float64) figure.Part {
	return part(geom.Polyline(geom.V(x0, y0), geom.V(x1, y1)), unfilled)
}

func lined(p figure.Part, width float64, dashed bool) figure.Part {
	p.Line.Width, p.Line.Dashed = width, dashed
	return p
}

func render(side int, figures ...figure.Figure) (pictures []image.Image) {
	for _, f := range figures {
		canvas := lineart.NewCanvas(side)
		canvas.Draw(f)
		pictures = append(pictures, canvas.Picture)
	}
	return pictures
}

// checkOutlines draws figures as one puzzle, and checks that each is read as it was drawn.
func checkOutlines(t *testing.T, side int, figures ...figure.Figure) []figure.Panel {
	t.Helper()
	panels := read(t, render(side, figures...)...)
	for i, p := range panels {
		got, missed := p.Figure(figure.Outlines)
		if d := difference(figures[i], got, p.Pixel()); d != "" || missed > 0.05 {
			t.Errorf("figure %d at %d pixels: %s (%.2f of the ink is missed)", i, side, d, missed)
		}
	}
	return panels
}

var origin geom.Vec

func TestKindsOfFigure(t *testing.T) {
	left, right := geom.V(-0.12, -0.05), geom.V(0.12, 0.06)
	for name, f := range map[string]figure.Figure{
		"empty":           {},
		"nested":          {polygon(0, 0.42, 0, origin, white), polygon(4, 0.3, 45, origin, grey(170)), polygon(3, 0.13, 0, origin, white)},
		"hole":            {polygon(4, 0.4, 45, origin, black), polygon(0, 0.12, 0, origin, white)},
		"crossing":        {polygon(0, 0.25, 0, left, unfilled), polygon(5, 0.27, 10, right, unfilled)},
		"hidden":          {polygon(4, 0.28, 45, left, white), polygon(0, 0.22, 0, right, grey(150))},
		"touching":        {polygon(0, 0.2, 0, geom.V(-0.205, 0), black), polygon(4, 0.2, 0, geom.V(0.205, 0), black)},
		"divided":         {polygon(0, 0.3, 0, origin, white), line(-0.3, 0, 0.3, 0)},
		"arrow":           {line(-0.35, 0, 0.22, 0), polygon(3, 0.09, 90, geom.V(0.26, 0), black)},
		"coloured":        {polygon(6, 0.3, 0, origin, figure.Fill{Colour: color.NRGBA{0xf0, 0xd0, 0x30, 0xff}})},
		"hatched":         {polygon(5, 0.35, 0, origin, pattern(figure.Hatched, 45))},
		"hatched square":  {polygon(4, 0.4, 45, origin, pattern(figure.Hatched, 0))},
		"cross-hatched":   {polygon(0, 0.35, 0, origin, pattern(figure.CrossHatched, 45))},
		"dotted":          {polygon(6, 0.35, 0, origin, pattern(figure.Dotted, 0))},
		"on hatching":     {polygon(0, 0.42, 0, origin, pattern(figure.Hatched, 120)), polygon(4, 0.17, 45, origin, white)},
		"dashed":          {lined(polygon(4, 0.35, 45, origin, white), pen.Width, true), polygon(0, 0.1, 0, origin, black)},
		"dashed and grey": {lined(polygon(0, 0.3, 0, origin, grey(170)), pen.Width, true)},
		"dashed across":   {polygon(0, 0.25, 0, origin, white), lined(line(-0.1, -0.42, 0.1, 0.42), pen.Width, true)},
		"thick":           {polygon(6, 0.42, 0, origin, white), lined(polygon(4, 0.22, 45, origin, white), 0.04, false)},
		"close dots":      {polygon(0, 0.035, 0, geom.V(0, -0.1), black), polygon(0, 0.035, 0, origin, black), polygon(0, 0.035, 0, geom.V(0, 0.1), black)},
		"lines to count":  {polygon(4, 0.4, 45, origin, white), line(-0.1, -0.283, -0.1, 0.283), line(0.1, -0.2, 0.1, 0.2), line(0, -0.2, 0, 0.2)},
		"small triangle":  {polygon(3, 0.08, 20, origin, grey(170))},
		"small star":      {part(geom.Star(5, 0.4).Place(geom.Identity.Scaled(0.11), origin), black)},
		"in a corner":     {polygon(4, 0.15, 45, geom.V(-0.38, -0.38), black)},
	} {
		t.Run(name, func(t *testing.T) {
			for _, side := range []int{90, 130, 200, 310, 900} {
				// The lines of a pattern must be a pixel wide.
				if patterned := len(f) > 0 && f[0].Fill.Pattern != figure.Plain; !patterned || lineart.Usual.Width*float64(side) >= 1 {
					checkOutlines(t, side, f)
				}
			}
		})
	}
}

func TestSmallShapesKeepTheirSidesSizesAndGreys(t *testing.T) {
	const side = 160
	rng := rand.New(rand.NewPCG(1, 2))
	figures := make([]figure.Figure, 16)
	for i := range figures {
		for j := range 9 {
			sides, radius := []int{0, 3, 4, 5, 6}[rng.IntN(5)], 0.055+0.08*rng.Float64()
			centre := geom.V(float64(j%3-1), float64(j/3-1)).Times(0.32)
			figures[i] = append(figures[i], polygon(sides, radius, 360*rng.Float64(), centre, grey(uint8(255-28*rng.IntN(10)))))
		}
	}
	for i, p := range checkOutlines(t, side, figures...) {
		got, _ := p.Figure(figure.Outlines)
		for _, want := range figures[i] {
			if !slices.ContainsFunc(got, func(p figure.Part) bool { return apart(p, want) < 0.7/side && p.Fill.Distance(want.Fill) < 0.5 }) {
				t.Errorf("figure %d: no part is within a pixel and six levels of grey of that at %.2f", i, want.Centre)
			}
		}
	}
}

func TestHiddenShapeIsBehind(t *testing.T) {
	small, large := polygon(0, 0.15, 0, geom.V(0.25, 0.1), white), polygon(4, 0.33, 45, origin, white)
	for i, p := range checkOutlines(t, 200, figure.Figure{small, large}, figure.Figure{large, small}) {
		if got, _ := p.Figure(figure.Outlines); len(got) != 2 || (got[0].Size < got[1].Size) != (i == 0) {
			t.Errorf("figure %d: the parts are not from back to front", i)
		}
	}
}

func TestShapesFromOtherPanelsUntangleAnOverlay(t *testing.T) {
	box := part(geom.Polygon(geom.V(-0.3, -0.35), geom.V(0.3, -0.35), geom.V(0.3, 0.35), geom.V(-0.3, 0.35)), unfilled)
	trapezium := part(geom.Polygon(geom.V(-0.08, -0.35), geom.V(0.08, -0.35), geom.V(0.2, 0.35), geom.V(-0.2, 0.35)), unfilled)
	checkOutlines(t, 200, figure.Figure{box}, figure.Figure{trapezium}, figure.Figure{box, trapezium})
}

func TestBlackCellsAreToldApart(t *testing.T) {
	const cell = 0.22
	rng := rand.New(rand.NewPCG(3, 4))
	figures := make([]figure.Figure, 8)
	for i := range figures {
		for j := range 9 {
			fill := []figure.Fill{white, white, black}[rng.IntN(3)]
			figures[i] = append(figures[i], polygon(4, cell*0.7071, 45, geom.V(float64(j%3-1), float64(j/3-1)).Times(cell), fill))
		}
	}
	for i, p := range read(t, render(200, figures...)...) {
		got, _ := p.Figure(figure.Faces)
		if d := difference(figures[i], got, p.Pixel()); d != "" {
			t.Errorf("figure %d: %s", i, d)
		}
	}
}

func TestStrokesRunFromCornerToCorner(t *testing.T) {
	const half = 0.3
	f := figure.Figure{polygon(4, half*1.4142, 45, origin, white), line(-half, -half, half, half)}
	want := figure.Figure{line(-half, -half, half, -half), line(half, -half, half, half), line(half, half, -half, half), line(-half, half, -half, -half), f[1]}
	p := read(t, render(200, f)...)[0]
	got, _ := p.Figure(figure.Strokes)
	if d := difference(want, got, p.Pixel()); d != "" {
		t.Error(d)
	}
}

func TestSurroundsChangeNothing(t *testing.T) {
	const side = 180
	f := figure.Figure{polygon(5, 0.3, 0, origin, grey(180)), polygon(0, 0.07, 0, geom.V(0.38, -0.38), black)}
	paint := func(m draw.Image, r image.Rectangle, tone uint8) {
		draw.Draw(m, r, image.NewUniform(color.Gray{tone}), image.Point{}, draw.Src)
	}
	inner := image.Rect(0, 0, side, side)
	for name, surround := range map[string]struct {
		margin       int
		under, above func(draw.Image)
	}{
		"frame":            {2, func(m draw.Image) { paint(m, m.Bounds(), 0) }, nil},
		"frame and margin": {12, func(m draw.Image) { paint(m, inner.Inset(-3), 0) }, nil},
		"shadow": {10, func(m draw.Image) {
			paint(m, inner.Add(image.Pt(5, 5)), 170)
			paint(m, inner.Inset(-1), 60)
		}, nil},
		"table":  {14, func(m draw.Image) { paint(m, m.Bounds(), 110) }, nil},
		"sliver": {0, nil, func(m draw.Image) { paint(m, image.Rect(0, 0, 2, side), 0) }},
	} {
		t.Run(name, func(t *testing.T) {
			m := image.NewRGBA(inner.Inset(-surround.margin))
			paint(m, m.Rect, 0xff)
			if surround.under != nil {
				surround.under(m)
			}
			draw.Draw(m, inner, render(side, f)[0], image.Point{}, draw.Src)
			if surround.above != nil {
				surround.above(m)
			}
			p := read(t, m, m, m)[0]
			got, _ := p.Figure(figure.Outlines)
			if d := difference(f, got, p.Pixel()); d != "" {
				t.Error(d)
			}
		})
	}
}

func TestDrawnFigureReadsTheSame(t *testing.T) {
	before := figure.Figure{polygon(4, 0.3, 45, origin, pattern(figure.Hatched, 45))}
	after := figure.Figure{polygon(0, 0.3, 0, geom.V(0.1, 0), pattern(figure.Hatched, 135))}
	p := read(t, read(t, render(200, before)...)[0].Draw(after))[0]
	got, _ := p.Figure(figure.Outlines)
	if d := difference(after, got, p.Pixel()); d != "" {
		t.Error(d)
	}
}

// clutter returns a picture that is no figure: blocks of random tones, or a tangle of random shapes.
func clutter(rng *rand.Rand, width, height int) image.Image {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	if rng.IntN(2) == 0 {
		block, levels := 1+rng.IntN(9), 2+rng.IntN(4)
		for y := 0; y < height; y += block {
			for x := 0; x < width; x += block {
				tone := color.Gray{uint8(255 * rng.IntN(levels) / (levels - 1))}
				draw.Draw(m, image.Rect(x, y, x+block, y+block), image.NewUniform(tone), image.Point{}, draw.Src)
			}
		}
		return m
	}
	draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
	canvas := lineart.Canvas{Picture: m, Centre: geom.Centre(m.Rect), Unit: geom.ShortSide(m.Rect), Style: lineart.Usual}
	fills := []figure.Fill{unfilled, unfilled, unfilled, black, grey(128), pattern(figure.Hatched, 30), pattern(figure.Dotted, 0)}
	for range rng.IntN(40) {
		p := polygon(3+rng.IntN(12), 0.3*rng.Float64(), 360*rng.Float64(), geom.V(rng.Float64()-0.5, rng.Float64()-0.5), fills[rng.IntN(len(fills))])
		canvas.Draw(figure.Figure{lined(p, 0.03*rng.Float64(), rng.IntN(5) == 0)})
	}
	return m
}

func TestAnyPictureGivesFiniteParts(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 5))
		longest := []int{4, 30, 200}[seed%3]
		pictures := []image.Image{clutter(rng, 1+rng.IntN(longest), 1+rng.IntN(longest)), clutter(rng, longest, longest)}
		for _, p := range read(t, pictures...) {
			p.Ink()
			for _, r := range []figure.Reading{figure.Outlines, figure.Faces, figure.Strokes} {
				f, missed := p.Figure(r)
				if !(missed >= 0 && missed <= 1) || slices.ContainsFunc(f, func(p figure.Part) bool { return !(p.Size+p.Centre.Length() < 1000) }) {
					t.Errorf("seed %d: the %v miss %v of the ink, or are not finite", seed, r, missed)
				}
			}
		}
	}
}

func TestPictureWithoutPixelsIsRefused(t *testing.T) {
	if _, err := panel.Read(t.Context(), render(50, nil)[0], image.NewGray(image.Rectangle{})); err == nil {
		t.Error("no error")
	}
}

func BenchmarkClutter(b *testing.B) {
	for seed := range uint64(8) {
		picture := clutter(rand.New(rand.NewPCG(seed, 6)), 400, 400)
		b.Run(fmt.Sprint(seed), func(b *testing.B) {
			for b.Loop() {
				read(b, picture)[0].Figure(figure.Outlines)
			}
		})
	}
}

// Blur pales a thin line, and leaves a solid black. Both are still of one pen and one size.
func TestBlurredLinesAreLikeTheEdgesOfSolids(t *testing.T) {
	const side, small = 150, 60
	pictures := render(side,
		figure.Figure{polygon(5, 0.3, 0, geom.Vec{}, white)},
		figure.Figure{polygon(5, 0.3, 0, geom.Vec{}, black)},
	)
	for i, m := range pictures {
		reduced, blurred := image.NewRGBA(image.Rect(0, 0, small, small)), image.NewRGBA(m.Bounds())
		xdraw.BiLinear.Scale(reduced, reduced.Rect, m, m.Bounds(), draw.Src, nil)
		xdraw.CatmullRom.Scale(blurred, blurred.Rect, reduced, reduced.Rect, draw.Src, nil)
		pictures[i] = blurred
	}
	panels := read(t, pictures...)
	outline, _ := panels[0].Figure(figure.Outlines)
	solid, _ := panels[1].Figure(figure.Outlines)
	if len(outline) != 1 || len(solid) != 1 {
		t.Fatalf("got %d and %d parts, want one each", len(outline), len(solid))
	}
	if a, b := outline[0], solid[0]; a.Line.Distance(b.Line) > 1 || math.Abs(a.Size-b.Size) > 1.0/side {
		t.Errorf("the outline has size %.3f and line %v, and the solid %.3f and %v", a.Size, a.Line, b.Size, b.Line)
	}
}
