package scene

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world"
)

// embeddedModel returns a copy that a test may damage.
func embeddedModel(t *testing.T) *Model {
	t.Helper()
	f, err := nn.Unmarshal(embedded)
	if err != nil {
		t.Fatal(err)
	}
	m, err := FromFile(f)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// art saves drawing a shape again. The tests run one at a time.
var art = map[string]*sprite.Sprite{}

func mark(shape string, extent, x, y float64) sprite.Mark {
	if art[shape] == nil {
		art[shape] = sprite.New(clipart.Draw(shape, nil), 1)
	}
	return sprite.Mark{Sprite: art[shape].Resized(extent), X: x, Y: y}
}

func turned(m sprite.Mark, steps int) sprite.Mark {
	m.Pose.Turn = steps
	return m
}

func pictured(marks ...sprite.Mark) task.Board {
	return task.Board{Picture: sprite.Blank(320, 320, 0, 0).Draw(marks)}
}

// taskOf takes an input and an output for each example, and then the query.
func taskOf(boards ...task.Board) (t task.Task) {
	for pair := range slices.Chunk(boards[:len(boards)-1], 2) {
		t.Inputs, t.Outputs = append(t.Inputs, pair[0]), append(t.Outputs, pair[1])
	}
	t.Queries = boards[len(boards)-1:]
	return t
}

func solved(t *testing.T, m *Model, given task.Task, o world.Options) task.Solution {
	t.Helper()
	s, err := solve.In(m, o).Solve(t.Context(), given)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// turnTheLargest returns such a task, and its answer.
func turnTheLargest() (task.Task, task.Board) {
	var boards []task.Board
	for _, marks := range [][]sprite.Mark{
		{mark("house", 0.3, 0.27, 0.31), mark("fish", 0.15, 0.74, 0.22), mark("flag", 0.15, 0.61, 0.78)},
		{mark("fish", 0.34, 0.72, 0.66), mark("house", 0.12, 0.18, 0.83), mark("boat", 0.13, 0.37, 0.16)},
		{mark("boat", 0.3, 0.52, 0.46), mark("flag", 0.15, 0.13, 0.12), mark("fish", 0.14, 0.86, 0.87), mark("house", 0.12, 0.16, 0.69)},
		{mark("ell", 0.33, 0.31, 0.7), mark("boat", 0.12, 0.8, 0.41)},
	} {
		boards = append(boards, pictured(marks...), pictured(append(marks[1:], turned(marks[0], 2))...))
	}
	return taskOf(boards[:len(boards)-1]...), boards[len(boards)-1]
}

func TestTurnTheLargestAndKeepTheRest(t *testing.T) {
	given, truth := turnTheLargest()
	s := solved(t, embeddedModel(t), given, world.Options{})
	if len(s.Program) != 6 || !strings.Contains(s.Program.String(), "keep-largest turn-90 out") {
		t.Fatalf("got %v", s.Program)
	}
	for board, want := range map[*task.Board]bool{&truth: true, &given.Queries[0]: false} {
		if got, err := s.Answers[0].Matches(t.Context(), *board); got != want || err != nil {
			t.Errorf("Matches is %v, %v; want %v", got, err, want)
		}
	}
}

func TestWipedNetworksSolveNothing(t *testing.T) {
	given, _ := turnTheLargest()
	for name, weights := range map[string]func(*Model) []*nn.Params{
		"selectors": func(m *Model) []*nn.Params { return m.relate.Params() },
		"transforms": func(m *Model) (all []*nn.Params) {
			for _, n := range m.nets {
				all = append(all, &n.params)
			}
			return all
		},
	} {
		m := embeddedModel(t)
		for _, p := range weights(m) {
			p.Restore(make([]float32, len(p.Snapshot(nil))))
		}
		if s := solved(t, m, given, world.Options{}); s.Found {
			t.Errorf("without its %s, the model found %v", name, s.Program)
		}
	}
}

func TestUnrelatedPicturesAreNotMemorised(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var boards []task.Board
	for range 7 {
		var marks []sprite.Mark
		for _, cell := range rng.Perm(9)[:2] {
			marks = append(marks, mark(clipart.Names[rng.IntN(6)], 0.2, (float64(cell%3)+0.5)/3, (float64(cell/3)+0.5)/3))
		}
		boards = append(boards, pictured(marks...))
	}
	if s := solved(t, embeddedModel(t), taskOf(boards...), world.Options{}); s.Found || s.Stop != search.Finished {
		t.Errorf("got %v, stopped by %v", s.Program, s.Stop)
	}
}

func TestFreeShiftsAreAsLongAsTheExamples(t *testing.T) {
	const by = 0.24
	s := solved(t, embeddedModel(t), taskOf(
		pictured(mark("key", 0.2, 0.21, 0.33)), pictured(turned(mark("key", 0.2, 0.21+by, 0.33), 2)),
		pictured(mark("tree", 0.2, 0.47, 0.72)), pictured(turned(mark("tree", 0.2, 0.47+by, 0.72), 2)),
		pictured(mark("boat", 0.2, 0.36, 0.58)),
	), world.Options{})
	if s.Program.String() != "shift-right shift-right turn-90 out" {
		t.Fatalf("got %v", s.Program)
	}
	scenes, err := sprite.Read(t.Context(), s.Answers[0].Picture())
	if err != nil || math.Abs(scenes[0].Objects[0].X-0.36-by) > 0.01 {
		t.Errorf("the answer is at %v; error %v", scenes[0].Objects[0].X, err)
	}
}

func TestCountsKeepTheirShift(t *testing.T) {
	row := func(shape string, n int, y float64) task.Board {
		var marks []sprite.Mark
		for i := range n {
			marks = append(marks, mark(shape, 0.13, 0.1+0.2*float64(i), y))
		}
		return task.Board{Picture: sprite.Blank(320, 320, 5, 5).Draw(marks)}
	}
	s := solved(t, embeddedModel(t), taskOf(row("fish", 1, 0.1), row("fish", 2, 0.3), row("star", 3, 0.5), row("star", 4, 0.7), row("key", 2, 0.3)), world.Options{})
	if s.Program.String() != "add-1 shift-down out" {
		t.Fatalf("got %v", s.Program)
	}
	if o := s.Answers[0].Objects[0]; o.String() != "shape-1 at (0, 2), 3 copies" {
		t.Errorf("got %v", o)
	}
}

// tinted mixes an object half and half with a colour, so that its own shows through.
func tinted(shape string, c color.NRGBA) task.Board {
	m := clipart.Draw(shape, nil)
	for p := range slices.Chunk(m.Pix, 4) {
		p[0], p[1], p[2] = p[0]/2+c.R/2, p[1]/2+c.G/2, p[2]/2+c.B/2
	}
	return pictured(sprite.Mark{Sprite: sprite.New(m, 0.5), X: 0.5, Y: 0.5})
}

func TestTintsAreChosenInAnyOrder(t *testing.T) {
	m := embeddedModel(t)
	tints := []color.NRGBA{{B: 255}, {R: 255}, {G: 128}, {R: 255, G: 255}, {R: 128, G: 128, B: 128}}
	last := 1
	if need.All() {
		last = len(tints) - 1
	}
	for right := 1; right <= last; right++ {
		given := taskOf(tinted("tree", tints[0]), tinted("tree", tints[right]), tinted("house", tints[0]))
		given.Choices = make([][]task.Board, 1)
		for _, c := range tints {
			given.Choices[0] = append(given.Choices[0], tinted("house", c))
		}
		forward := solved(t, m, given, world.Options{}).Answers[0]
		slices.Reverse(given.Choices[0])
		backward := solved(t, m, given, world.Options{}).Answers[0]
		a, b := forward.Choices[forward.Choice], backward.Choices[backward.Choice]
		if forward.Choice != right || backward.Choice != len(tints)-1-right || a.Cost != b.Cost {
			t.Errorf("tint %d: chose %d at %v, and in reverse %d at %v", right, forward.Choice, a.Cost, backward.Choice, b.Cost)
		}
	}
}

func TestDullColoursKeepTheirNames(t *testing.T) {
	d := DefaultDesign()
	for want, c := range map[string]color.NRGBA{
		"green": {90, 130, 85, 255}, "blue": {95, 105, 160, 255}, "red": {190, 95, 90, 255},
		"grey": {120, 124, 128, 255}, "black": {20, 14, 24, 255}, "brown": {105, 75, 50, 255},
	} {
		n := d.matchColour(c)
		if got := d.Colours[n.nearest].Name; got != want || want != "grey" && n.relative(d.colour("grey")) <= 1 {
			t.Errorf("%v is %s, and grey with doubt %.2f; want %s alone", c, got, n.relative(d.colour("grey")), want)
		}
	}
}

func TestNothingIsComparedOnceTimeIsUp(t *testing.T) {
	m := embeddedModel(t)
	given, _ := turnTheLargest()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	readings, err := m.Read(ctx, given, world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	seen := readings[0].(*alternatives).readings[0].comparisons
	compared := len(seen)
	cancel()
	s, err := readings[0].Search(ctx, search.Cover)
	if err != nil || s.Found || s.Stop != search.Deadline || len(seen) != compared {
		t.Errorf("got %+v, %v, after %d more comparisons", s.Result, err, len(seen)-compared)
	}
}

func TestGivenGrid(t *testing.T) {
	at := func(x float64) task.Board { return pictured(mark("fish", 0.12, (x+0.5)/7, 0.5)) }
	s := solved(t, embeddedModel(t), taskOf(at(1), at(2), at(4)), world.Options{Grid: image.Pt(7, 7)})
	if got := fmt.Sprint(s.Program, s.Answers[0].Objects); got != "shift-right out [shape-1 at (5, 3)]" {
		t.Errorf("got %s", got)
	}
}
