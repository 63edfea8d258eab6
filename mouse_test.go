package likewise_test

// These tests sketch as a person does with a mouse, and share no code with the
// drawings that the reader is trained on.

import (
	"flag"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/vector"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/glyph"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

var sketches = flag.Int("sketches", 12, "how many tasks to sketch with a mouse")

const (
	canvasSide = 300
	cellSide   = canvasSide / board.Size
)

// A mouse draws on a white canvas. Places are complex numbers, in pixels.
type mouse struct {
	*rand.Rand
	pen float64
}

func newMouse(seed int) mouse {
	rng := rand.New(rand.NewPCG(uint64(seed), 1))
	return mouse{rng, 3 + rng.Float64()}
}

func (m mouse) between(low, high float64) float64 { return low + (high-low)*m.Float64() }

func (m mouse) miss(by float64) complex128 { return complex(m.between(-by, by), m.between(-by, by)) }

func blankCanvas() *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, canvasSide, canvasSide))
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	return canvas
}

var corners = map[string][]complex128{
	"square":   {-1 - 1i, 1 - 1i, 1 + 1i, -1 + 1i},
	"triangle": {-1i, 1 + 1i, -1 + 1i},
	"delta":    {1i, -1 - 1i, 1 - 1i},
}

// strokes returns a shape that reaches about 1 from the origin. Its ends fall short of each other, or overshoot.
func (m mouse) strokes(shape string) (strokes [][]complex128) {
	if shape == "circle" {
		var ring []complex128
		start, sweep, spiral := m.Float64(), m.between(0.92, 1.12), m.between(-0.15, 0.15)
		for t := 0.0; t < sweep; t += 1.0 / 32 {
			sin, cos := math.Sincos(2 * math.Pi * (start + t))
			ring = append(ring, complex(cos*(1+spiral*t), sin*(1+spiral*t)))
		}
		return [][]complex128{ring}
	}
	var at []complex128
	n := len(corners[shape])
	first, lifts := m.IntN(n), m.IntN(3) == 0
	for i := range n + 1 {
		at = append(at, corners[shape][(first+i)%n]+m.miss(0.12))
	}
	for i := range n {
		from, to := 0.0, 1.0
		if lifts || i == n-1 {
			to = m.between(0.88, 1.12)
		}
		if lifts || i == 0 {
			from, strokes = m.between(-0.08, 0.05), append(strokes, nil)
		}
		last := &strokes[len(strokes)-1]
		for j := range 9 {
			*last = append(*last, at[i]+(at[i+1]-at[i])*complex(from+(to-from)*float64(j)/8, 0))
		}
	}
	return strokes
}

// sketch draws each object at a third of its cell to all of it, anywhere in the cell and now and then a little outside.
func (m mouse) sketch(objects []task.Object) *image.RGBA {
	canvas := blankCanvas()
	for _, o := range objects {
		strokes := m.strokes(o.Shape)
		var left, right, top, bottom float64
		for _, p := range slices.Concat(strokes...) {
			left, right, top, bottom = min(left, real(p)), max(right, real(p)), min(top, imag(p)), max(bottom, imag(p))
		}
		width := m.between(cellSide/3, cellSide)
		height := width * m.between(0.8, 1)
		if m.IntN(2) == 0 {
			width, height = height, width
		}
		x, y := m.place(o.X, width), m.place(o.Y, height)
		for _, stroke := range strokes {
			var tremor, last complex128
			for i, p := range stroke {
				tremor = 0.7*tremor + m.miss(1.3)
				p = complex(x+width*(real(p)-left)/(right-left), y+height*(imag(p)-top)/(bottom-top)) + tremor
				if i > 0 {
					m.drag(canvas, last, p)
				}
				last = p
			}
		}
	}
	return canvas
}

// place returns where a drawing of the given length starts, in column or row i.
func (m mouse) place(i int, length float64) float64 {
	outside := 0.0
	if m.IntN(4) == 0 {
		outside = 8
	}
	start := float64(i*cellSide) + m.between(-outside, cellSide-length+outside)
	return min(max(start, 0), canvasSide-length)
}

func (m mouse) drag(canvas *image.RGBA, from, to complex128) {
	box := image.Rect(int(real(from)), int(imag(from)), int(real(to)), int(imag(to)))
	box = image.Rectangle{box.Min.Sub(image.Pt(4, 4)), box.Max.Add(image.Pt(4, 4))}.Intersect(canvas.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p := complex(float64(x)+0.5, float64(y)+0.5) - from
			if to != from {
				p -= (to - from) * complex(min(max(real(p/(to-from)), 0), 1), 0)
			}
			cover := min(max(m.pen/2+0.5-math.Hypot(real(p), imag(p)), 0), 1)
			v := min(canvas.RGBAAt(x, y).R, uint8(0xff-0xdd*cover))
			canvas.SetRGBA(x, y, color.RGBA{v, v, v, 0xff})
		}
	}
}

func TestSketchesAreRead(t *testing.T) {
	model, err := latent.Default()
	if err != nil {
		t.Fatal(err)
	}
	var cells, names task.Accuracy
	for seed := range *sketches {
		m := newMouse(seed)
		var boards [][]task.Object
		var pictures []image.Image
		for range 1 + seed%3 {
			objects := board.Random(m.Rand, board.Polygons, []int{2, 4, board.Cells}[seed/3%3])
			boards, pictures = append(boards, objects), append(pictures, m.sketch(objects))
		}
		boards, pictures = append(boards, nil), append(pictures, blankCanvas())
		pages, err := glyph.Read(t.Context(), pictures...)
		if err != nil {
			t.Fatal(err)
		}
		for i, p := range pages {
			var got []task.Object
			for _, s := range model.Read(p) {
				got = append(got, model.Object(s.Symbol))
			}
			cells.Count(slices.EqualFunc(board.Set(got), boards[i], func(a, b task.Object) bool { return board.Cell(a) == board.Cell(b) }))
			for _, o := range boards[i] {
				names.Count(slices.Contains(got, o))
			}
		}
	}
	t.Logf("%d of %d pictures have the right cells, and %d of %d drawings the right name", cells.Right, cells.Total, names.Right, names.Total)
	if 100*cells.Right < 99*cells.Total || 100*names.Right < 97*names.Total {
		t.Error("want 99% and 97%")
	}
}

// Every other task has lists among its sketches, and some have an example that is blank.
func TestSketchedTasksAreSolved(t *testing.T) {
	settings := generate.Settings{
		Grammar: exact.NewGrammar(exact.Transforms), MinLength: 2, MaxLength: 4, Examples: 2, Objects: 3,
		Shapes: board.Polygons, Determined: true, Drawable: true,
	}
	paper, err := likewise.LoadWorld("paper")
	if err != nil {
		t.Fatal(err)
	}
	right := 0
	for seed := range *sketches {
		m := newMouse(seed)
		truth, err := settings.Task(m.Rand)
		if err != nil {
			t.Fatal(err)
		}
		show := func(objects []task.Object) likewise.Board {
			if seed%2 == 1 && m.IntN(2) == 0 {
				return listed(objects)
			}
			return likewise.Board{Picture: m.sketch(objects)}
		}
		if seed%5 == 0 {
			truth.Examples = append(truth.Examples, exact.Pair{})
		}
		given := likewise.Task{Queries: []likewise.Query{{Input: show(truth.Query.Input)}}}
		for _, e := range truth.Examples {
			given.Examples = append(given.Examples, likewise.Example{Input: show(e.Input), Output: show(e.Output)})
		}
		// With no world named, the scene world has its turn too, which takes far longer.
		options := &likewise.Options{World: paper}
		if seed == 0 {
			options = nil
		}
		res, err := likewise.Solve(t.Context(), given, options)
		if err != nil {
			t.Fatalf("task %d: %v", seed, err)
		}
		var got []task.Object
		for _, o := range res.Answers[0].Objects {
			got = append(got, task.Object{Shape: o.Shape, X: o.X, Y: o.Y})
		}
		if slices.Equal(board.Set(got), truth.Query.Output) {
			right++
		} else {
			t.Logf("task %d, of %q: %s in the %s world, by %q, with %v for %v", seed, truth.Program, res.Status, res.World, res.Program, got, truth.Query.Output)
		}
	}
	if t.Logf("%d of %d right", right, *sketches); 10*right < 9**sketches {
		t.Error("want 90% right")
	}
}

// A sticker is a flat shape, put down anywhere.
type sticker struct {
	shape  string
	colour color.RGBA
	centre complex128
	radius float64
}

var (
	red      = color.RGBA{0xdc, 0x32, 0x2f, 0xff}
	stickers = []color.RGBA{red, {0x2d, 0x5a, 0xd7, 0xff}, {0x32, 0xa0, 0x46, 0xff}, {0xf0, 0xcd, 0x28, 0xff}}
)

// stickers returns three of different colours, smallest first.
func (m mouse) stickers() (all []sticker) {
	colours := m.Perm(len(stickers))
	for len(all) < 3 {
		s := sticker{shape: board.Polygons[m.IntN(3)], colour: stickers[colours[len(all)]], radius: m.between(12, 14) * math.Pow(1.7, float64(len(all)))}
		s.centre = complex(canvasSide/2, canvasSide/2) + m.miss(canvasSide/2-s.radius)
		if !slices.ContainsFunc(all, func(other sticker) bool { return cmplx.Abs(s.centre-other.centre) < 1.5*(s.radius+other.radius) }) {
			all = append(all, s)
		}
	}
	return all
}

func stick(all []sticker) likewise.Board {
	canvas := blankCanvas()
	for _, s := range all {
		outline := corners[s.shape]
		for i := 0; s.shape == "circle" && i < 64; i++ {
			outline = append(outline, cmplx.Rect(1, 2*math.Pi*float64(i)/64))
		}
		pen := vector.NewRasterizer(canvasSide, canvasSide)
		for i, p := range outline {
			p = s.centre + p*complex(s.radius, 0)
			if i == 0 {
				pen.MoveTo(float32(real(p)), float32(imag(p)))
			}
			pen.LineTo(float32(real(p)), float32(imag(p)))
		}
		pen.ClosePath()
		pen.Draw(canvas, canvas.Rect, image.NewUniform(s.colour), image.Point{})
	}
	return likewise.Board{Picture: canvas}
}

func TestStickerTasksAreSolved(t *testing.T) {
	rules := []func([]sticker) []sticker{
		func(all []sticker) []sticker { return all[len(all)-1:] },
		func(all []sticker) []sticker { return all[1:] },
		func(all []sticker) []sticker {
			all = slices.Clone(all)
			for i := range all {
				all[i].colour = red
			}
			return all
		},
	}
	for seed := range max(*sketches/10, len(rules)) {
		m, rule := newMouse(seed), rules[seed%len(rules)]
		query := m.stickers()
		task := likewise.Task{Queries: []likewise.Query{{Input: stick(query)}}}
		for range 3 {
			input := m.stickers()
			task.Examples = append(task.Examples, likewise.Example{Input: stick(input), Output: stick(rule(input))})
		}
		if seed%2 == 1 {
			task.Examples = append(task.Examples, likewise.Example{Input: stick(nil), Output: stick(nil)})
		}
		res, err := likewise.Solve(t.Context(), task, nil)
		if err != nil {
			t.Fatalf("task %d: %v", seed, err)
		}
		if right, err := res.Answers[0].Matches(t.Context(), stick(rule(query))); !right {
			t.Errorf("task %d: %s in the %s world, by %q, with the wrong answer: %v", seed, res.Status, res.World, res.Program, err)
		}
	}
}
