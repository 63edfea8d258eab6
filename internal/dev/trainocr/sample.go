package main

import (
	"context"
	"image"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/ocr"
)

// A source makes samples from fonts and figures.
type source struct {
	faces   []face
	figures []figure.Figure
}

func newSource(ctx context.Context, r random, puzzles int) (*source, error) {
	faces, err := loadFaces()
	if err != nil {
		return nil, err
	}
	s := &source{faces: faces}
	for range puzzles {
		p, err := puzzle.Settings{}.Puzzle(ctx, r.Rand)
		if err != nil {
			return nil, err
		}
		for _, f := range p.All() {
			if len(f) > 0 {
				s.figures = append(s.figures, f)
			}
		}
	}
	return s, nil
}

// A kind is one kind of sample. Its share of them all is the prior behind the network's probabilities.
type kind struct {
	name  string
	share float64
	draw  func(*source, random) ocr.Sample
}

var kinds = []kind{
	{"label", 0.32, upright(label)},
	{"enclosed label", 0.11, (*source).enclosedLabel},
	{"mark", 0.07, upright(mark)},
	{"word", 0.09, upright(word)},
	{"phrase", 0.025, upright(phrase)},
	{"turned print", 0.09, (*source).turned},
	{"geometry", 0.18, (*source).geometry},
	{"enclosed geometry", 0.03, (*source).enclosedGeometry},
	{"figure", 0.07, (*source).figure},
	{"dirt", 0.015, (*source).dirt},
}

func (s *source) sample(r random) ocr.Sample {
	x := r.Float64()
	for _, k := range kinds[1:] {
		if x -= k.share; x < 0 {
			return k.draw(s, r)
		}
	}
	return kinds[0].draw(s, r)
}

// The heights of capitals, in pixels. Larger print looks the same once it is scaled for the network.
const leastCapital, greatestCapital = 5.5, 30

// capture draws a shape a little crooked, with its unit as some pixels, and damages it.
func capture(r random, s shape, pixels float64, text string) ocr.Sample {
	size := s.size()
	tilt := r.NormFloat64() * min(2, 9*size.Y/size.X) // in degrees; a long line is less crooked
	m := s.place(geom.Rotation(tilt).Scaled(pixels), geom.Vec{}).rasterise(r)
	return ocr.Sample{Ink: scan(r, m, pixels), Text: text}
}

func (s *source) typeset(r random, text string) shape {
	// Most worksheets are set without serifs.
	return typeset(r, pick(r, pick(r, s.faces, s.faces, s.faces[:len(sansFiles)])...), text)
}

func upright(write func(random) string) func(*source, random) ocr.Sample {
	return func(s *source, r random) ocr.Sample {
		text := write(r)
		pixels := r.scale(leastCapital, greatestCapital)
		if text == "?" || text == ":" || text == "::" || text == "=" {
			pixels = r.scale(leastCapital, 2*greatestCapital) // these may be as large as a figure
		}
		return capture(r, s.typeset(r, text), pixels, text)
	}
}

func (s *source) enclosedLabel(r random) ocr.Sample {
	text := bareLabel(r)
	if len(text) > 2 || r.chance(0.05) {
		text = "?"
	}
	return capture(r, enclose(r, s.typeset(r, text)), r.scale(leastCapital, 20), text)
}

// turned returns print that is sideways or upside down.
func (s *source) turned(r random) ocr.Sample {
	for {
		text, quarters := pick(r, label, label, label, label, label, mark, word, word, word, word, phrase)(r), pick(r, 1, 2, 2, 3)
		if survivesTurn(text, quarters) {
			continue
		}
		line := s.typeset(r, text)
		if len(text) == 1 && r.chance(0.15) {
			line = enclose(r, line)
		}
		return capture(r, line.place(geom.Rotation(90*float64(quarters)), geom.Vec{}), r.scale(leastCapital, greatestCapital), "")
	}
}

// unitSized scales a drawing so that it is one unit high, unless it is very flat.
func unitSized(s shape) shape {
	size := s.size()
	return s.centred(1 / max(size.Y, size.X/4))
}

func (s *source) geometry(r random) ocr.Sample {
	return capture(r, unitSized(drawing(r)), r.scale(leastCapital, 48), "")
}

func (s *source) enclosedGeometry(r random) ocr.Sample {
	inner := element(r, r.scale(0.08, 0.3))
	return capture(r, enclose(r, inner.centred(r.between(0.7, 1.8)/inner.size().Length())), r.scale(leastCapital, 20), "")
}

// dirt returns a patch of texture, such as a smudge or the grain of a table.
func (s *source) dirt(r random) ocr.Sample {
	w, h := int(r.scale(2, 50)), int(r.scale(3, 24))
	m := image.NewGray(image.Rect(0, 0, w+2*border, h+2*border))
	density := r.between(0.3, 1)
	for y := range h {
		for x := range w {
			if r.chance(density) {
				m.Pix[m.PixOffset(border+x, border+y)] = uint8(r.count(60, 255))
			}
		}
	}
	return ocr.Sample{Ink: scan(r, m, greatestCapital/2)}
}

// figure returns a figure of a generated puzzle, or one of its parts.
func (s *source) figure(r random) ocr.Sample {
	f := pick(r, s.figures...)
	if r.chance(0.4) {
		f = figure.Figure{pick(r, f...)}
	}
	side := int(r.scale(28, 80))
	canvas := lineart.NewCanvas(side + 2*border)
	canvas.Unit = float64(side)
	canvas.Draw(f)
	m := image.NewGray(canvas.Picture.Rect)
	for i := range m.Pix {
		m.Pix[i] = 255 - canvas.Picture.Pix[4*i+1]
	}
	return ocr.Sample{Ink: scan(r, m, float64(side)/5)}
}
