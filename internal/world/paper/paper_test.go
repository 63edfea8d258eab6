package paper

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func listed(objects []task.Object) task.Board {
	return task.Board{Objects: objects}
}

func tidy(objects []task.Object) task.Board {
	var placed []sketch.Placed
	for _, o := range objects {
		placed = append(placed, sketch.Placed{Drawing: sketch.Plain(o.Shape), X: o.X, Y: o.Y})
	}
	return task.Board{Picture: sketch.Look{}.Picture(placed, rand.New(rand.NewPCG(0, 0)))}
}

// score returns how many of some tasks of the given shapes a model answers rightly.
func score(t *testing.T, tasks int, m *latent.Model, o world.Options, shapes []string, show func([]task.Object) task.Board) (right int) {
	t.Helper()
	settings := generate.Settings{
		Grammar: exact.NewGrammar(exact.Transforms[:len(m.Transforms)]), MinLength: 2, MaxLength: 4,
		Examples: 3, Objects: 2, Shapes: shapes, Determined: true, Drawable: true,
	}
	for i := range tasks {
		truth := must(settings.Task(generate.Rand(1, i)))
		given := task.Task{Queries: []task.Board{show(truth.Query.Input)}}
		for _, e := range truth.Examples {
			given.Inputs, given.Outputs = append(given.Inputs, show(e.Input)), append(given.Outputs, show(e.Output))
		}
		s := must(solve.In(New(m), o).Solve(t.Context(), given))
		if s.Found && slices.Equal(exact.Run(s.Program, truth.Query.Input), truth.Query.Output) &&
			slices.EqualFunc(s.Answers[0].Objects, truth.Query.Output, func(got task.Object, want task.Object) bool {
				return got == want || got.Shape == board.Unseen && board.Cell(got) == board.Cell(want)
			}) {
			right++
		}
	}
	return right
}

// The networks do the work: with their weights shuffled, nothing stands in for them.
func TestScrambledWeightsFail(t *testing.T) {
	m := must(latent.Default())
	if right := score(t, 20, m, world.Options{}, board.Shapes, listed); right != 20 {
		t.Fatalf("%d of 20 right with the true weights", right)
	}
	data := bytes.Replace(must(m.Marshal()), []byte(`"checksum"`), []byte(`"ignoring"`), 1) // or it would not load
	weights := data[8+binary.LittleEndian.Uint64(data):]
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(weights)/4, func(i, j int) {
		*(*[4]byte)(weights[4*i:]), *(*[4]byte)(weights[4*j:]) = [4]byte(weights[4*j:]), [4]byte(weights[4*i:])
	})
	if right := score(t, 20, must(latent.Unmarshal(data)), world.Options{}, board.Shapes, listed); right != 0 {
		t.Errorf("%d of 20 right with scrambled weights", right)
	}
}

func TestEveryMatcherTellsUnseenShapesApart(t *testing.T) {
	m := must(latent.Default())
	tasks := 3
	if need.All() {
		tasks = 20
	}
	for _, name := range Matchers {
		if right := score(t, tasks, m, world.Options{Match: name}, []string{"cat", "dog", "circle"}, tidy); right != tasks {
			t.Errorf("%s: %d of %d right", name, right, tasks)
		}
	}
	swap := task.Task{Inputs: []task.Board{tidy([]task.Object{board.At("cat", 0)})}, Outputs: []task.Board{tidy([]task.Object{board.At("dog", 1)})}}
	for _, name := range []string{"learned", "pixels", "homography"} { // squared distance is too blunt for this
		if s := must(solve.In(New(m), world.Options{Match: name}).Solve(t.Context(), swap)); s.Found {
			t.Errorf("%s: %q turns one shape into another", name, s.Program)
		}
	}
}

// small trains a model of the polygons and the shifts.
func small(t *testing.T, r latent.Recipe, change func(*latent.Design)) *latent.Model {
	t.Helper()
	d := latent.DefaultDesign()
	d.Shapes, d.Transforms, d.Reader, d.Hidden, d.Channels = board.Polygons, exact.Names(exact.Shifts), latent.NoReader, 64, 4
	change(&d)
	r.Design = &d
	return must(latent.Train(t.Context(), r))
}

func TestOneLatentForAWholeBoard(t *testing.T) {
	effort, least := 0.03, 1 // enough to show that the parts fit together
	if need.All() {
		effort, least = 0.2, 18
	}
	m := small(t, latent.Recipe{Effort: effort}, func(d *latent.Design) { d.Space = latent.Whole })
	if right := score(t, 20, m, world.Options{}, board.Polygons, listed); right < least {
		t.Errorf("%d of 20 right", right)
	}
}

// A program that fits by the table need not fit on raw latents, and is then refused.
func TestDriftingModelNeedsRawSearch(t *testing.T) {
	m := small(t, latent.Recipe{Published: true}, func(*latent.Design) {})
	pruned := search.Options{Name: "pruned", Depth: 7, Bare: true}
	found := map[string]int{}
	for _, shape := range board.Polygons {
		for _, corners := range [][2]int{{0, 8}, {8, 0}, {2, 6}, {6, 2}} {
			from, to := listed([]task.Object{board.At(shape, corners[0])}), listed([]task.Object{board.At(shape, corners[1])})
			given := task.Task{Inputs: []task.Board{from}, Outputs: []task.Board{to}, Queries: []task.Board{from}}
			for name, o := range map[string]search.Options{"table": {}, "raw": pruned} {
				if s := must(solve.In(New(m), world.Options{Search: o}).Solve(t.Context(), given)); s.Found {
					if found[name]++; !slices.Equal(s.Answers[0].Objects, to.Objects) {
						t.Errorf("%s: %q gives %v; want %v", name, s.Program, s.Answers[0].Objects, to.Objects)
					}
				}
			}
		}
	}
	if found["raw"] <= found["table"] {
		t.Errorf("found %v of 16; want more on raw latents", found)
	}
}

func TestPainterDrawsTheAnswer(t *testing.T) {
	effort := 0.002
	if need.All() {
		effort = 0.12
	}
	m := small(t, latent.Recipe{Effort: effort}, func(d *latent.Design) { d.Reader, d.ImageDecoder = latent.PictureReader, latent.Reconstruction })
	trial, err := solve.In(New(m), world.Options{}).Apply(t.Context(), []string{"shift-right", "shift-down", "out"}, listed([]task.Object{board.At("square", 0)}))
	if err != nil {
		t.Fatal(err)
	}
	picture, drawing := trial.Outputs[0].Picture(), trial.Outputs[0].Drawing.(*output)
	if composed := drawing.compose(drawing.outs); picture.Bounds() != composed.Bounds() || picture.At(96, 96) == composed.At(96, 96) {
		t.Errorf("got %v; want a painting in the size of %v", picture.Bounds(), composed.Bounds())
	}
	if !need.All() { // so little training cannot place the ink
		return
	}
	var ink [board.Cells]int
	for side, i := picture.Bounds().Dx(), 0; i < side*side; i++ {
		p := image.Pt(i%side, i/side)
		grey, _, _, _ := picture.At(p.X, p.Y).RGBA()
		ink[p.Y*board.Size/side*board.Size+p.X*board.Size/side] += int(0xffff - grey)
	}
	if darkest := slices.Index(ink[:], slices.Max(ink[:])); darkest != 4 {
		t.Errorf("most ink is in cell %d; want the middle", darkest)
	}
}
