package glyph

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/jpeg"
	"math"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A scene is a kind of picture: a look, and what then befalls the picture.
type scene struct {
	name    string
	look    func(rng *rand.Rand) sketch.Look
	effects []effect
	full    bool // every cell holds a glyph
}

type effect func(m *image.RGBA, rng *rand.Rand) image.Image

func scenes() []scene {
	var all []scene
	for _, s := range sketch.Styles {
		all = append(all, scene{name: s.Name, look: s.Look})
	}
	add := func(name string, look sketch.Look, effects ...effect) {
		all = append(all, scene{name: name, look: func(*rand.Rand) sketch.Look { return look }, effects: effects})
	}
	crowd := func(name string, look sketch.Look, effects ...effect) {
		add(name, look, effects...)
		all[len(all)-1].full = true
	}
	type look = sketch.Look
	add("tiny", look{Width: 30, Pen: 0.12})
	add("large hairline", look{Width: 1100, Pen: 0.005})
	add("hue alone", look{Background: color.RGBA{200, 100, 100, 255}, Ink: color.RGBA{100, 150, 100, 255}})
	add("white on nothing", look{Background: color.Transparent, Ink: color.White, LineWidth: 1})
	add("pencil", look{Width: 300, Background: grey(230), Ink: grey(190), Pen: 0.03, Noise: 0.012, Light: 0.2})
	add("pencil in dark rules", look{Width: 300, Ink: grey(200), LineWidth: 2, LineInk: color.Black, Frame: true})
	add("heavy noise", look{Width: 240, Noise: 0.12})
	add("specks", look{Width: 240}, specks)
	add("jpeg", look{Width: 240, Ink: color.RGBA{200, 0, 0, 255}}, compress(15))
	add("ruled jpeg", look{Width: 250, LineWidth: 2, Frame: true, Margin: 0.07, Skew: 2}, compress(25))
	add("blurred", look{Width: 240}, blur)
	add("dithered", look{Width: 240, Background: grey(220), Light: 0.3}, dither)
	add("shadow", look{Width: 300, Background: grey(235), Noise: 0.01, Light: 0.3}, shadow)
	add("dense specks", look{Width: 192, Pen: 0.1}, salt)
	add("ruled shadow", look{Width: 300, Background: grey(235), Noise: 0.01, LineWidth: 1.5, Margin: 0.05, Skew: 4}, shadow, compress(75))
	add("skewed grid", look{Width: 240, LineWidth: 2, Frame: true, Margin: 0.1, Skew: 5})
	add("cropped grid", look{Width: 240, LineWidth: 2, Frame: true, Skew: 5})
	add("skewed", look{Skew: 5, Jitter: 0.05})
	add("thick rules", look{Width: 240, LineWidth: 9, Frame: true, Margin: 0.05, Scale: 0.6})
	add("faint rules", look{LineWidth: 1, LineInk: grey(225), Skew: 2})
	add("touching rules", look{Width: 240, LineWidth: 2, Frame: true, Margin: 0.04, Scale: 0.8, Jitter: 0.1})
	add("frame alone", look{Width: 240, Margin: 0.12}, rules(0.12, 0, 0, 0, 3))
	add("dashed", look{Width: 240}, rules(0, 6, 0, 1, 2))
	add("dotted", look{Width: 240, Margin: 0.08}, rules(0.08, 2, 0, 0, 1, 2, 3))
	add("wobbly", look{Width: 300, Margin: 0.08}, rules(0.08, 0, 4, 0, 1, 2, 3))
	add("bare margin", look{Width: 240, Margin: 0.15, Jitter: 0.04})
	add("broad margin", look{Width: 300, Margin: 0.24})
	add("uneven margin", look{}, mount(color.White, 70, 10, 5, 50))
	add("letterbox", look{Noise: 0.02}, mount(color.Black, 75, 0, 75, 0))
	add("table", look{Background: grey(240), Light: 0.2}, mount(color.RGBA{120, 80, 40, 255}, 60, 20, 30, 50), compress(60))
	add("ruled on a table", look{LineWidth: 2, Margin: 0.05}, mount(grey(60), 40, 40, 40, 40))
	add("off centre", look{Width: 240, Scale: 0.55, Jitter: 0.22})
	crowd("crowded", look{Width: 240, Scale: 0.94})
	crowd("crowded and small", look{Width: 60, Scale: 0.85, Pen: 0.09})
	crowd("bold", look{Width: 240, Scale: 0.85, Pen: 0.4, Light: 0.3})
	return all
}

func grey(v uint8) color.Color { return color.Gray{v} }

func (s scene) picture(look sketch.Look, objects []sketch.Placed, rng *rand.Rand) image.Image {
	m := look.Picture(objects, rng)
	for _, apply := range s.effects {
		m = apply(copyRGBA(m), rng)
	}
	return m
}

// randomBoard favours squares, whose sides are the most like rules.
func randomBoard(rng *rand.Rand, n int) []sketch.Placed {
	var objects []sketch.Placed
	for cell := range board.Cells {
		if rng.IntN(board.Cells-cell) >= n-len(objects) {
			continue
		}
		d := sketch.Plain("square")
		switch rng.IntN(4) {
		case 0:
			d = sketch.Scribble(rng)
		case 1, 2:
			d = sketch.Form(board.Shapes[rng.IntN(len(board.Shapes))], rng)
		}
		objects = append(objects, sketch.Placed{Drawing: d, X: cell % board.Size, Y: cell / board.Size})
	}
	return objects
}

func copyRGBA(m image.Image) *image.RGBA {
	dst := image.NewRGBA(m.Bounds())
	draw.Draw(dst, dst.Rect, m, dst.Rect.Min, draw.Src)
	return dst
}

func fill(m draw.Image, r image.Rectangle, c color.Color) {
	draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func specks(m *image.RGBA, rng *rand.Rand) image.Image {
	for range 150 {
		side := 1 + rng.IntN(2)
		fill(m, image.Rect(0, 0, side, side).Add(image.Pt(rng.IntN(m.Rect.Dx()), rng.IntN(m.Rect.Dy()))), color.Black)
	}
	return m
}

// salt blackens one pixel in fifty.
func salt(m *image.RGBA, rng *rand.Rand) image.Image {
	for range m.Rect.Dx() * m.Rect.Dy() / 50 {
		m.Set(rng.IntN(m.Rect.Dx()), rng.IntN(m.Rect.Dy()), color.Black)
	}
	return m
}

func compress(quality int) effect {
	return func(m *image.RGBA, _ *rand.Rand) image.Image {
		var file bytes.Buffer
		if err := jpeg.Encode(&file, m, &jpeg.Options{Quality: quality}); err != nil {
			panic(err)
		}
		out, err := jpeg.Decode(&file)
		if err != nil {
			panic(err)
		}
		return out
	}
}

// blur spreads each pixel with a deviation of 2.2.
func blur(m *image.RGBA, _ *rand.Rand) image.Image {
	pixels, _ := raster.Read(context.Background(), m, 1) // fails only if the context ends
	for range 10 {
		pixels = raster.Smooth(pixels)
	}
	for i, c := range pixels.Pix {
		raster.Set(m, i%pixels.W, i/pixels.W, c)
	}
	return m
}

func dither(m *image.RGBA, _ *rand.Rand) image.Image {
	var greys color.Palette
	for i := range 6 {
		greys = append(greys, palette.WebSafe[43*i])
	}
	dst := image.NewPaletted(m.Rect, greys)
	draw.FloydSteinberg.Draw(dst, m.Rect, m, image.Point{})
	return dst
}

// shadow takes 40% of the light from a soft-edged disc.
func shadow(m *image.RGBA, rng *rand.Rand) image.Image {
	side := float64(m.Rect.Dx())
	centre, radius := geom.V(rng.Float64(), rng.Float64()).Times(side), side*(0.15+0.3*rng.Float64())
	softness := side * (0.01 + 0.03*rng.Float64())
	for i := 0; i < len(m.Pix); i += 4 {
		d := geom.V(float64(i%m.Stride/4), float64(i/m.Stride)).Sub(centre).Length()
		light := 1 - 0.4/(1+math.Exp((d-radius)/softness))
		for c := range 3 {
			m.Pix[i+c] = uint8(float64(m.Pix[i+c]) * light)
		}
	}
	return m
}

// rules draws the given boundaries of cells, dashed and wobbling by so many pixels.
func rules(margin float64, dash int, wobble float64, which ...int) effect {
	return func(m *image.RGBA, rng *rand.Rand) image.Image {
		side := float64(m.Rect.Dx())
		for axis := range 2 {
			for _, i := range which {
				phase, period := 2*math.Pi*rng.Float64(), side*(0.08+0.1*rng.Float64())
				for s := int(margin * side); s < int((1-margin)*side); s++ {
					t := side*(margin+(1-2*margin)*float64(i)/board.Size) + wobble*math.Sin(phase+float64(s)/period)
					if dash == 0 || s/dash%2 == 0 {
						v := raster.View{Axis: axis}
						fill(m, image.Rectangle{v.Point(s, int(t)-1), v.Point(s+1, int(t)+1)}, color.Black)
					}
				}
			}
		}
		return m
	}
}

// mount surrounds a picture with a margin of another colour.
func mount(c color.Color, left, top, right, bottom int) effect {
	return func(m *image.RGBA, _ *rand.Rand) image.Image {
		dst := image.NewRGBA(image.Rect(0, 0, left+m.Rect.Dx()+right, top+m.Rect.Dy()+bottom))
		fill(dst, dst.Rect, c)
		draw.Draw(dst, m.Rect.Add(image.Pt(left, top)), m, image.Point{}, draw.Src)
		return dst
	}
}
