package glyph

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
)

func read(tb testing.TB, pictures ...image.Image) []*Page {
	tb.Helper()
	pages, err := Read(tb.Context(), pictures...)
	if err != nil {
		tb.Fatal(err)
	}
	return pages
}

func cellsOf(p *Page) (cells []int) {
	for _, g := range p.Glyphs {
		cells = append(cells, g.Y*board.Size+g.X)
	}
	return cells
}

func cellsDrawn(objects []sketch.Placed) (cells []int) {
	for _, o := range objects {
		cells = append(cells, o.Y*board.Size+o.X)
	}
	slices.Sort(cells)
	return cells
}

// shifted moves every glyph, wrapping round the board.
func shifted(p *Page, columns, rows int) (marks []Mark) {
	for _, g := range p.Glyphs {
		marks = append(marks, Mark{X: (g.X + columns) % board.Size, Y: (g.Y + rows) % board.Size, Glyph: g})
	}
	return marks
}

// likeness is the cosine between two glyphs' patches, seen coarsely.
func likeness(a, b *Glyph) float64 {
	const block, side = 4, PatchSize / 4
	var x, y [side * side]float64
	for i := range a.Patch {
		j := i/PatchSize/block*side + i%PatchSize/block
		x[j], y[j] = x[j]+float64(a.Patch[i]), y[j]+float64(b.Patch[i])
	}
	var xy, xx, yy float64
	for i := range x {
		xy, xx, yy = xy+x[i]*y[i], xx+x[i]*x[i], yy+y[i]*y[i]
	}
	return xy / math.Sqrt(xx*yy)
}

// In every scene the cells found are the cells drawn, drawing them back changes
// nothing, and an answer reads as its marks.
func TestScenes(t *testing.T) {
	for i, s := range scenes() {
		t.Run(s.name, func(t *testing.T) {
			if s.name == "large hairline" {
				need.Time(t)
			}
			t.Parallel()
			rng := rand.New(rand.NewPCG(1, uint64(i)))
			look := s.look(rng)
			var boards [][]sketch.Placed
			var pictures []image.Image
			for _, n := range []int{4, 0, 1, 6} {
				if s.full {
					n = board.Cells
				}
				boards = append(boards, randomBoard(rng, n))
				pictures = append(pictures, s.picture(look, boards[len(boards)-1], rng))
			}
			pages := read(t, pictures...)
			for j, p := range pages {
				if got, want := cellsOf(p), cellsDrawn(boards[j]); !slices.Equal(got, want) {
					t.Fatalf("picture %d: found cells %v, want %v", j, got, want)
				}
			}
			p := pages[0]
			if n := differences(p.Draw(shifted(p, 0, 0)), pictures[0]); n > 0 {
				t.Errorf("drawing the glyphs where they were changed %d pixels", n)
			}
			marks := shifted(p, 1, 2)
			answer := read(t, append(pictures, p.Draw(marks))...)[len(pictures)]
			if len(answer.Glyphs) != len(marks) {
				t.Fatalf("the answer has cells %v, want %d", cellsOf(answer), len(marks))
			}
			for _, m := range marks {
				j := slices.Index(cellsOf(answer), m.Y*board.Size+m.X)
				if j < 0 || likeness(answer.Glyphs[j], m.Glyph) < 0.8 {
					t.Errorf("the answer lacks the glyph that moved to (%d, %d)", m.X, m.Y)
				}
			}
		})
	}
}

func TestEmptyBoardsAlone(t *testing.T) {
	need.Time(t) // TestScenes reads an empty board among others
	for i, s := range scenes() {
		rng := rand.New(rand.NewPCG(2, uint64(i)))
		if got := cellsOf(read(t, s.picture(s.look(rng), nil, rng))[0]); len(got) > 0 {
			t.Errorf("%s: found cells %v", s.name, got)
		}
	}
}

// blocks draws black rectangles, given as x0, y0, x1, y1, on a board of 180 pixels.
func blocks(boxes ...[4]int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, 180, 180))
	fill(m, m.Rect, color.White)
	for _, b := range boxes {
		fill(m, image.Rect(b[0], b[1], b[2], b[3]), color.Black)
	}
	return m
}

func TestGlyphsKeepTheirParts(t *testing.T) {
	grid := [][4]int{{59, 0, 61, 180}, {119, 0, 121, 180}, {0, 59, 180, 61}, {0, 119, 180, 121}}
	var solids [][4]int
	for i := range board.Cells {
		solids = append(solids, [4]int{i%3*60 + 7, i/3*60 + 7, i%3*60 + 53, i/3*60 + 53})
	}
	for _, c := range []struct {
		name        string
		drawn, want [][4]int
	}{
		{"the dot of an i", [][4]int{{88, 82, 91, 110}, {88, 72, 91, 75}}, [][4]int{{88, 72, 91, 110}}},
		{"a dot in the cell above", [][4]int{{88, 64, 91, 100}, {88, 55, 91, 58}}, [][4]int{{88, 55, 91, 100}}},
		{"a speck apart", [][4]int{{88, 70, 91, 110}, {20, 20, 23, 23}}, [][4]int{{88, 70, 91, 110}}},
		{"three strokes", [][4]int{{70, 68, 110, 71}, {80, 89, 100, 92}, {70, 109, 110, 112}}, [][4]int{{70, 68, 110, 112}}},
		{"long strokes in a column", [][4]int{{29, 3, 32, 57}, {29, 63, 32, 117}, {29, 123, 32, 177}}, nil},
		{"a stroke from rule to rule", append([][4]int{{61, 89, 119, 92}}, grid...), [][4]int{{61, 89, 119, 92}}},
		{"a stroke over a rule", append([][4]int{{75, 89, 128, 92}}, grid...), [][4]int{{75, 89, 128, 92}}},
		{"a block against a rule", append([][4]int{{61, 70, 100, 110}}, grid...), [][4]int{{61, 70, 100, 110}}},
		{"blocks that touch", [][4]int{{10, 70, 60, 110}, {60, 80, 110, 100}}, nil},
		{"nine solid squares", solids, nil},
	} {
		if c.want == nil {
			c.want = c.drawn
		}
		var got [][4]int
		for _, g := range read(t, blocks(c.drawn...))[0].Glyphs {
			got = append(got, [4]int{g.ink.Box.Min.X, g.ink.Box.Min.Y, g.ink.Box.Max.X, g.ink.Box.Max.Y})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: boxes are %v, want %v", c.name, got, c.want)
		}
	}
}

func TestRulesSetPatchesUpright(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	square := []sketch.Placed{{Drawing: sketch.Plain("square"), X: 2, Y: 1}}
	want := read(t, sketch.Look{Width: 240}.Picture(square, rng))[0].Glyphs[0]
	for range 8 {
		p := read(t, sketch.Look{Width: 300, LineWidth: 2, Margin: 0.1, Skew: 5}.Picture(square, rng))[0]
		if got := likeness(p.Glyphs[0], want); got < 0.98 {
			t.Errorf("at a skew of %.3f, likeness is %.3f", p.grid.Skew(), got)
		}
	}
}

// Every type of picture, at any origin, gives the rows that At does, and so the
// same glyphs.
func TestImageTypes(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	objects := randomBoard(rng, 5)
	src := sketch.Look{Width: 96, Ink: color.RGBA{90, 0, 40, 255}}.Picture(objects, rng)
	r := src.Bounds().Add(image.Pt(-30, 18))
	var pictures []image.Image
	for _, m := range []draw.Image{
		image.NewRGBA(r), image.NewNRGBA(r), image.NewRGBA64(r), image.NewNRGBA64(r), image.NewGray(r), image.NewGray16(r),
		image.NewCMYK(r), image.NewPaletted(r, palette.Plan9), image.NewPaletted(r, color.Palette{color.Black, color.White}),
		image.NewRGBA(r.Inset(-9)).SubImage(r).(draw.Image),
	} {
		draw.Draw(m, r, src, image.Point{}, draw.Src)
		pictures = append(pictures, m)
	}
	photo := compress(90)(copyRGBA(src), rng).(*image.YCbCr)
	pictures = append(pictures, photo, &image.NYCbCrA{YCbCr: *photo, A: slices.Repeat([]byte{200}, 96*96), AStride: 96})
	for _, m := range pictures {
		p := read(t, m)[0]
		if got, want := cellsOf(p), cellsDrawn(objects); !slices.Equal(got, want) {
			t.Errorf("%T: found cells %v, want %v", m, got, want)
		}
		if n := differences(p.Draw(shifted(p, 0, 0)), m); n > 0 {
			t.Errorf("%T: %d pixels differ from At's", m, n)
		}
	}
}

func TestReadErrors(t *testing.T) {
	_, err := Read(t.Context(), blocks(), image.NewGray(image.Rect(0, 0, 400, 5)))
	if e, ok := errors.AsType[*segment.PictureError](err); !ok || e.Index != 1 {
		t.Errorf("a sliver gave %v, want a PictureError for index 1", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, blocks()); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled context gave %v", err)
	}
}

// Pictures of anything at all give a board, which can be drawn on.
func FuzzRead(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(seed, uint8(seed*seed), uint8(seed*37), uint8(seed*11))
	}
	f.Add(uint64(0), uint8(80), uint8(0), uint8(204)) // a board whose cells are too small for a shape
	f.Fuzz(func(t *testing.T, seed uint64, w, h, n uint8) {
		rng := rand.New(rand.NewPCG(seed, 7))
		m := image.NewRGBA(image.Rect(0, 0, minSide+int(w), minSide+int(h)))
		for range n {
			size := image.Pt(1+rng.IntN(1<<rng.IntN(11)), 1+rng.IntN(1<<rng.IntN(11)))
			at := image.Pt(rng.IntN(m.Rect.Dx()), rng.IntN(m.Rect.Dy())).Sub(size.Div(2))
			fill(m, image.Rectangle{at, at.Add(size)}, palette.Plan9[rng.IntN(256)])
		}
		pages := read(t, m, blocks([4]int{70, 70, 110, 110}))
		p := pages[0]
		if cells := cellsOf(p); !slices.IsSorted(cells) {
			t.Errorf("cells are %v", cells)
		}
		marks := append(shifted(p, 1, 1), Mark{Shape: "circle"}, Mark{Glyph: pages[1].Glyphs[0]})
		if got := p.Draw(marks).Bounds(); got != m.Rect {
			t.Errorf("the answer's bounds are %v, want %v", got, m.Rect)
		}
		pages[1].Draw(shifted(p, 0, 0))
	})
}

// Outside pictures have no margin, so the truth is which ninths are inked.
func TestOutsidePictures(t *testing.T) {
	tasks, err := filepath.Glob(filepath.Join(need.Data(t, "pictures"), "*", "*", "task.json"))
	if err != nil || len(tasks) == 0 {
		t.Fatalf("no tasks: %v", err)
	}
	for _, path := range tasks {
		var task struct {
			Train, Test []struct{ Input, Output string }
		}
		data, err := os.ReadFile(path)
		if err = errors.Join(err, json.Unmarshal(data, &task)); err != nil {
			t.Fatal(err)
		}
		var names []string
		var pictures []image.Image
		for _, pair := range append(task.Train, task.Test...) {
			names = append(names, filepath.Join(filepath.Dir(path), pair.Input), filepath.Join(filepath.Dir(path), pair.Output))
		}
		for _, name := range names {
			pictures = append(pictures, decode(t, name))
		}
		for i, p := range read(t, pictures...) {
			if got, want := cellsOf(p), inkedNinths(pictures[i]); !slices.Equal(got, want) {
				t.Errorf("%s: found cells %v, want %v", names[i], got, want)
			}
		}
	}
}

func decode(t *testing.T, name string) image.Image {
	t.Helper()
	f, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	m, _, err := image.Decode(f)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// inkedNinths lists the cells that have strong contrast in their middles.
func inkedNinths(m image.Image) (cells []int) {
	w, h := m.Bounds().Dx()/board.Size, m.Bounds().Dy()/board.Size
	pixels := copyRGBA(m)
	for cell := range board.Cells {
		box := image.Rect(w/5, h/5, w-w/5, h-h/5).Add(image.Pt(cell%board.Size*w, cell/board.Size*h))
		for i := range box.Dx() * box.Dy() {
			if raster.Distance(raster.At(pixels, box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx()), raster.At(pixels, box.Min.X, box.Min.Y)) > 80 {
				cells = append(cells, cell)
				break
			}
		}
	}
	return cells
}

func TestIgnored(t *testing.T) {
	square := [4]int{70, 70, 100, 100}
	for _, c := range []struct {
		name  string
		drawn [][4]int
		cells []int
		want  float64
	}{
		{"a glyph", [][4]int{square}, []int{4}, 0},
		{"a glyph and a dot far from it", [][4]int{square, {20, 20, 26, 26}}, []int{4}, 36.0 / 936},
		{"a glyph and a sliver of a frame", [][4]int{square, {178, 8, 180, 170}}, []int{4}, 0},
		{"a square as large as a sheet", [][4]int{{40, 40, 140, 140}}, nil, 1},
	} {
		if p := read(t, blocks(c.drawn...))[0]; !slices.Equal(cellsOf(p), c.cells) || p.Ignored() != c.want {
			t.Errorf("%s: found cells %v and ignored %g, want %v and %g", c.name, cellsOf(p), p.Ignored(), c.cells, c.want)
		}
	}
}
