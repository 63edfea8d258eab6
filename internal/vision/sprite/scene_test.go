package sprite

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/segment"
)

// A sheet is a way of drawing a board.
type sheet struct {
	style
	cell, margin  int // in pixels
	rule          int // its width, or 0
	ruleColour    color.Color
	open, dashed  bool // an open board has no outer rules
	page, chequer color.Color
	slope, noise  float64
}

var (
	lightGrey = color.Gray{0xd8}
	cream     = color.RGBA{250, 240, 215, 255}
	sheets    = []sheet{
		{style: plain, cell: 40},
		{style: style{"margin", cream, 0}, cell: 44, margin: 21},
		{style: glass, cell: 36},
		{style: style{"JPEG", color.White, 75}, cell: 48},
		{style: style{"ruled", color.White, 0}, cell: 40, rule: 1, ruleColour: lightGrey},
		{style: style{"faint", color.White, 0}, cell: 40, rule: 1, ruleColour: color.Gray{0xf4}, open: true},
		{style: style{"bold", cream, 0}, cell: 50, margin: 17, rule: 3, ruleColour: color.Black},
		{style: style{"dark", color.RGBA{12, 14, 24, 255}, 0}, cell: 40, margin: 8, rule: 2, ruleColour: color.Gray{0x50}, open: true},
		{style: style{"ruled glass", color.Transparent, 0}, cell: 40, rule: 1, ruleColour: color.Gray{0x80}},
		{style: style{"ruled JPEG", color.White, 75}, cell: 50, margin: 10, rule: 2, ruleColour: color.Gray{0x40}},
		{style: style{"faint JPEG", color.White, 85}, cell: 50, rule: 1, ruleColour: lightGrey},
		{style: style{"dashed", color.White, 0}, cell: 48, margin: 6, rule: 1, ruleColour: color.Gray{0x60}, dashed: true},
		{style: style{"on a page", color.White, 0}, cell: 44, margin: 14, rule: 1, ruleColour: lightGrey, page: color.Gray{0xb0}},
		{style: style{"shaded", color.White, 0}, cell: 44, slope: 40},
		{style: style{"shaded rules", cream, 0}, cell: 44, margin: 9, rule: 2, ruleColour: color.Gray{0x70}, slope: 30},
		{style: style{"chequered", color.White, 0}, cell: 44, chequer: color.Gray{0xe4}},
		{style: style{"grainy", color.Gray{0xf0}, 0}, cell: 48, noise: 4},
	}
)

func (s sheet) blank(columns, rows int) *image.RGBA {
	m := s.canvas(columns*s.cell+2*s.margin, rows*s.cell+2*s.margin)
	board := m.Rect.Inset(s.margin)
	if s.page != nil {
		fill(m, m.Rect, s.page)
		fill(m, board, s.ground)
	}
	for i := range columns * rows {
		if x, y := i%columns, i/columns; s.chequer != nil && (x+y)%2 == 1 {
			fill(m, image.Rect(x*s.cell, y*s.cell, (x+1)*s.cell, (y+1)*s.cell).Add(board.Min), s.chequer)
		}
	}
	for y := range m.Rect.Dy() {
		for x := range min(s.rule, 1) * m.Rect.Dx() {
			on := func(at, from, to int) bool {
				at += s.rule / 2
				if s.margin == 0 && at == to-1 && !s.open {
					return s.rule > 0
				}
				return at >= from && (at-from)%s.cell < s.rule && (!s.open || at >= from+s.cell && at < to)
			}
			across, down := on(y, board.Min.Y, board.Max.Y) && (!s.dashed || x%7 < 4), on(x, board.Min.X, board.Max.X) && (!s.dashed || y%7 < 4)
			if (across || down) && image.Pt(x, y).In(board.Inset(-(s.rule+1)/2)) {
				m.Set(x, y, s.ruleColour)
			}
		}
	}
	rng := rand.New(rand.NewPCG(0, 0))
	for i := range m.Pix {
		if i%4 < 3 && s.slope+s.noise > 0 {
			far := float64(i/m.Stride+i%m.Stride/4) / float64(m.Rect.Dx()+m.Rect.Dy())
			m.Pix[i] = uint8(raster.Clamp(float64(m.Pix[i])-s.slope*far+s.noise*rng.NormFloat64(), 0, 0xff))
		}
	}
	return m
}

// scatter puts n objects in distinct cells, in reading order.
func (s sheet) scatter(rng *rand.Rand, columns, rows, n int) (items []item) {
	cells := rng.Perm(columns * rows)[:min(n, columns*rows)]
	slices.Sort(cells)
	for _, c := range cells {
		at := func(i int) float64 { return float64(s.margin) + (float64(i)+0.5)*float64(s.cell) }
		items = append(items, item{
			name: pick(rng, names), pose: Pose{Turn: 2 * rng.IntN(4)}, side: float64(s.cell) * pick(rng, []float64{0.45, 0.7, 0.85}),
			x: at(c % columns), y: at(c / columns),
		})
	}
	return items
}

// inPixels returns where o is in s's picture, and its extent there.
func inPixels(s *Scene, o Placed) (x, y, extent float64) {
	block := float64(s.picture.Block)
	at := s.board().ToPixels(geom.V(o.X, o.Y)).Times(block)
	return at.X, at.Y, o.Extent * s.side() * block
}

// ruledColumns returns 0 for a board that is not ruled.
func ruledColumns(s *Scene) int {
	if !s.isRuled() {
		return 0
	}
	return s.grid.Columns
}

// check compares a scene with the items that were drawn, to within slack pixels.
func check(s *Scene, items []item, slack float64) error {
	if len(s.Objects) != len(items) {
		return fmt.Errorf("found %d objects, want %d", len(s.Objects), len(items))
	}
	for i, it := range items {
		o := s.Objects[i]
		if x, y, _ := inPixels(s, o); math.Hypot(x-it.x, y-it.y) > slack {
			return fmt.Errorf("%+v was found at (%.1f, %.1f)", it, x, y)
		}
		model := models()[it.name].Resized(it.side / s.side() / float64(s.picture.Block))
		if fit, _ := find(Fits(model, o.Sprite), it.pose); fit.Form >= 1 || it.colour == nil && fit.Paint >= 1 {
			return fmt.Errorf("%+v fits by %.2f, %.2f", it, fit.Form, fit.Paint)
		}
	}
	return nil
}

func TestBoards(t *testing.T) {
	for _, s := range some(sheets, 4, 1) {
		t.Run(s.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(6, 0))
			for range 2 {
				columns := 2 + rng.IntN(maxCells-1)
				rows := pick(rng, []int{columns, columns, max(columns-2, 2)})
				var scenes []*Scene
				for range 3 {
					items := s.scatter(rng, columns, rows, 3+rng.IntN(6))
					pic := s.save(t, s.blank(columns, rows), items...)
					scene := mustRead(t, pic)[0]
					if err := check(scene, items, 3); err != nil {
						t.Errorf("%d×%d: %v", columns, rows, err)
					}
					scenes = append(scenes, scene)
				}
				l := FindLayout(scenes)
				margin := 0.0
				if s.rule == 0 {
					margin = float64(s.margin) / float64(columns*s.cell+2*s.margin)
				}
				if l.Columns != columns || l.Rows != rows || raster.Abs(l.MarginX-margin) > 0.01 {
					t.Errorf("%d×%d with margin %.3f reads as %+v", columns, rows, margin, l)
				}
			}
		})
	}
}

// Resampling blurs the rules, each in its own way, and makes edges ring.
func TestResizedBoards(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 0))
	for _, s := range some(sheets, 5, 4) {
		for _, zoom := range []float64{0.73, 1.6} {
			items := s.scatter(rng, 5, 5, 4)
			src := s.save(t, s.blank(5, 5), items...)
			side := int(zoom * float64(src.Bounds().Dx()))
			m := image.NewRGBA(image.Rect(0, 0, side, side))
			draw.CatmullRom.Scale(m, m.Rect, src, src.Bounds(), draw.Src, nil)
			if scene := mustRead(t, m)[0]; len(scene.Objects) != len(items) || ruledColumns(scene) != 5*min(s.rule, 1) {
				t.Errorf("%s at %g: %d objects in %d columns", s.name, zoom, len(scene.Objects), ruledColumns(scene))
			}
		}
	}
}

func TestFreePlacement(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 0))
	for range 8 {
		var items []item
		for len(items) < 5 {
			it := item{name: pick(rng, names), pose: Pose{Turn: rng.IntN(Turns)}, side: 22 + 30*rng.Float64(), x: 40 + 160*rng.Float64(), y: 40 + 160*rng.Float64()}
			if !slices.ContainsFunc(items, func(o item) bool { return math.Hypot(o.x-it.x, o.y-it.y) < 0.71*(o.side+it.side) }) {
				items = append(items, it)
			}
		}
		if scene := mustRead(t, plain.save(t, plain.canvas(240, 240), items...))[0]; len(scene.Objects) != len(items) {
			t.Errorf("found %d objects in %+v", len(scene.Objects), items)
		}
	}
}

func TestLoneObjectsHaveNoGrid(t *testing.T) {
	for i, s := range styles {
		for _, name := range some(names, 2*len(styles), i) {
			it := item{name: name, side: 110, x: 62, y: 59}
			scenes := mustRead(t, s.save(t, s.canvas(120, 120), it))
			if err := check(scenes[0], []item{it}, 3); err != nil {
				t.Errorf("%s: %v", s.name, err)
			}
			if columns := FindLayout(scenes).Columns; columns != 0 {
				t.Errorf("%s: a lone %s has %d columns", s.name, name, columns)
			}
		}
	}
}

func TestCloseCopiesStayApart(t *testing.T) {
	for first, s := range styles {
		for _, name := range some([]string{"ring", "square", "star", "ell", "boat", "key", "lamp", "wug"}, len(styles), first) {
			var items []item
			w, h := float64(art()[name].Rect.Dx())*40/190+4, float64(art()[name].Rect.Dy())*40/190+4
			for i := range 11 {
				items = append(items, item{name: name, side: 40, x: 30 + float64(i%4)*w, y: 30 + float64(i/4)*h})
			}
			pic := s.save(t, s.canvas(200, 200), items...)
			if err := check(mustRead(t, pic)[0], items, 3); err != nil {
				t.Errorf("%s: %s: %v", s.name, name, err)
			}
		}
	}
}

func TestObjectsAcrossRules(t *testing.T) {
	for _, s := range some(sheets, 2, 0) {
		at := func(cells float64) float64 { return float64(s.margin) + cells*float64(s.cell) }
		items := []item{
			{name: "rocket", side: 1.6 * float64(s.cell), x: at(1.5), y: at(1.5)},
			{name: "square", colour: &colours[4], side: 1.4 * float64(s.cell), x: at(3.5), y: at(3.5)},
		}
		pic := s.save(t, s.blank(5, 5), items...)
		scene := mustRead(t, pic)[0]
		if err := check(scene, items, 3); err != nil {
			t.Errorf("%s: %v", s.name, err)
		}
	}
}

func TestWhiteTiles(t *testing.T) {
	for _, s := range []style{glass, {"black", color.Black, 0}, {"black JPEG", color.Black, 90}} {
		for _, n := range some([]int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}, 5, 0) {
			if n > 12 && s != glass {
				break
			}
			m := s.canvas(200, 200)
			var items []item
			for i := range n {
				fill(m, image.Rect(0, 0, 50, 50).Add(image.Pt(i%4*50, i/4*50)), color.White)
				items = append(items, item{name: "fish", side: 32, x: float64(i%4*50 + 25), y: float64(i/4*50 + 25)})
			}
			if err := check(mustRead(t, s.save(t, m, items...))[0], items, 3); err != nil {
				t.Errorf("%d tiles on %s: %v", n, s.name, err)
			}
		}
	}
}

func TestLargePicture(t *testing.T) {
	s := sheet{style: plain, cell: 433, margin: 30, rule: 3, ruleColour: lightGrey}
	items := s.scatter(rand.New(rand.NewPCG(8, 0)), 3, 2, 2)
	scene := mustRead(t, s.save(t, s.blank(3, 2), items...))[0]
	if err := check(scene, items, 4); err != nil || ruledColumns(scene) != 3 || scene.grid.Rows != 2 {
		t.Fatalf("%d×%d: %v", ruledColumns(scene), scene.grid.Rows, err)
	}
	if worst := difference(scene.Draw(nil), s.blank(3, 2)); worst > 0 {
		t.Errorf("erasing leaves a difference of %d", worst)
	}
}

func TestRefusals(t *testing.T) {
	good, crowd := plain.canvas(20, 20), plain.canvas(200, 200)
	for i := range MaxObjects + 1 {
		fill(crowd, image.Rect(2, 2, 8, 8).Add(image.Pt(i%20*10, i/20*10)), color.Black)
	}
	for _, bad := range []image.Image{crowd, plain.canvas(300, 2), plain.canvas(0, 0)} {
		_, err := Read(t.Context(), good, bad)
		if e, ok := errors.AsType[*segment.PictureError](err); !ok || e.Index != 1 {
			t.Errorf("a picture of %v gives %v", bad.Bounds().Size(), err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, good); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
	if _, err := findBoard(ctx, crowd); !errors.Is(err, context.Canceled) {
		t.Errorf("a picture that was already begun is read on: %v", err)
	}
	if New(good, 1) != nil || New(glass.canvas(9, 9), 1) != nil {
		t.Error("a blank picture has a sprite")
	}
}

// FuzzRead scribbles rectangles, which make rules, panels and specks by chance.
func FuzzRead(f *testing.F) {
	rng := rand.New(rand.NewPCG(9, 0))
	for range 60 {
		data := make([]byte, 8*rng.IntN(12))
		for i := range data {
			data[i] = pick(rng, []byte{0, 1, 2, 20, 40, 255, 255, byte(rng.Uint32())})
		}
		f.Add(uint8(rng.IntN(64)), uint8(rng.IntN(64)), data)
	}
	f.Fuzz(func(t *testing.T, w, h uint8, data []byte) {
		m := image.NewNRGBA(image.Rect(0, 0, int(w), int(h)).Add(image.Pt(3, -2)))
		for ; len(data) >= 8; data = data[8:] {
			corner := image.Pt(int(data[0]), int(data[1])).Add(m.Rect.Min)
			fill(m, image.Rect(0, 0, int(data[2]), int(data[3])).Add(corner), color.NRGBA{data[4], data[5], data[6], data[7]})
		}
		scenes, err := Read(t.Context(), m)
		if err != nil {
			return
		}
		FindLayout(scenes)
		var marks []Mark
		for _, o := range scenes[0].Objects {
			if !(o.Extent > 0 && o.Area > 0 && o.Flat >= 0) || len(Fits(o.Sprite, o.Sprite)) == 0 {
				t.Errorf("found %+v", *o.Sprite)
			}
			marks = append(marks, Mark{Sprite: o.Sprite, Pose: Pose{Turn: 1}, X: o.Y, Y: o.X})
		}
		if got := scenes[0].Draw(marks).Bounds(); got != m.Rect {
			t.Errorf("drew %v on %v", got, m.Rect)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, s := range []sheet{sheets[0], sheets[9]} {
		m := s.save(b, s.blank(8, 8), s.scatter(rand.New(rand.NewPCG(1, 0)), 8, 8, 10)...)
		b.Run(s.name, func(b *testing.B) {
			for b.Loop() {
				mustRead(b, m)
			}
		})
	}
}

// A plain area that touches the border is an object, unless it reaches right across the picture.
func TestShapesOnTheBorder(t *testing.T) {
	for _, c := range []struct {
		name  string
		boxes []image.Rectangle
		want  []image.Rectangle
	}{
		{"a square in a corner", []image.Rectangle{image.Rect(0, 0, 100, 100)}, []image.Rectangle{image.Rect(0, 0, 100, 100)}},
		{"an L in a corner", []image.Rectangle{image.Rect(0, 70, 40, 200), image.Rect(0, 150, 130, 200)}, []image.Rectangle{image.Rect(0, 70, 130, 200)}},
		{"a band", []image.Rectangle{image.Rect(0, 150, 200, 200)}, nil},
		{"a sliver of a frame", []image.Rectangle{image.Rect(198, 8, 200, 190), image.Rect(50, 50, 90, 90)}, []image.Rectangle{image.Rect(50, 50, 90, 90)}},
	} {
		m := plain.canvas(200, 200)
		for _, box := range c.boxes {
			fill(m, box, color.Black)
		}
		scene := mustRead(t, m)[0]
		var got []image.Rectangle
		for i := range scene.Objects {
			got = append(got, scene.Bounds(i))
		}
		if !slices.Equal(got, c.want) || scene.Ignored() != 0 {
			t.Errorf("%s: found %v and ignored %g, want %v and 0", c.name, got, scene.Ignored(), c.want)
		}
	}
}

func TestCaptionsAreIgnored(t *testing.T) {
	s := sheet{style: plain, cell: 60, margin: 30, rule: 1, ruleColour: lightGrey}
	m := s.blank(3, 3)
	fill(m, image.Rect(40, 40, 70, 70), color.Black)
	fill(m, image.Rect(100, 5, 130, 15), color.Black)
	if scene := mustRead(t, m)[0]; len(scene.Objects) != 1 || scene.Ignored() != 0.25 {
		t.Errorf("found %d objects and ignored %g, want 1 and 0.25", len(scene.Objects), scene.Ignored())
	}
}
