package likewise_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

// pictureTask returns task i of a seed, and an artist whose style depends on i.
func pictureTask(tb testing.TB, seed uint64, i int, sloppiness float32) (generate.GroundTruth, *generate.Artist) {
	tb.Helper()
	rng := generate.Rand(seed, i)
	settings := generate.Settings{
		Grammar: exact.NewGrammar(exact.Transforms), MinLength: 1, MaxLength: 8, Examples: 3, Objects: 3,
		Shapes: generate.Palette(rng), Determined: true, Drawable: true,
	}
	task, err := settings.Task(rng)
	if err != nil {
		tb.Fatal(err)
	}
	return task, generate.NewArtist(rng, sketch.Styles[i%len(sketch.Styles)], sloppiness)
}

func drawnBy(artist *generate.Artist) func([]task.Object) likewise.Board {
	return func(objects []task.Object) likewise.Board { return likewise.Board{Picture: artist.Draw(objects)} }
}

// tidy draws plain forms, black on white.
func tidy(objects []task.Object) likewise.Board {
	var placed []sketch.Placed
	for _, o := range objects {
		placed = append(placed, sketch.Placed{Drawing: sketch.Plain(o.Shape), X: o.X, Y: o.Y})
	}
	return likewise.Board{Picture: sketch.Look{}.Picture(placed, rand.New(rand.NewPCG(0, 0)))}
}

// The truth here is symbolic, so the reader cannot mark its own work.
func TestSolveGeneratedPictures(t *testing.T) {
	t.Parallel()
	tasks := runs(10, 100)
	for _, c := range []struct {
		sloppiness float32
		percent    int
	}{{0, 98}, {0.7, 90}} {
		right := 0
		for i := range tasks {
			given, artist := pictureTask(t, 2, i, c.sloppiness)
			res := solve(t, present(given, drawnBy(artist)))
			if res.Status == likewise.Solved && res.World == "paper" && slices.Equal(exact.Run(res.Program, given.Query.Input), given.Query.Output) &&
				slices.EqualFunc(symbols(res.Answers[0].Objects), given.Query.Output, func(got, want task.Object) bool {
					return board.Cell(got) == board.Cell(want) && (got.Shape == want.Shape || !slices.Contains(board.Polygons, want.Shape))
				}) {
				right++
			}
		}
		if 100*right < c.percent*tasks {
			t.Errorf("sloppiness %v: %d of %d right; want %d%%", c.sloppiness, right, tasks, c.percent)
		}
	}
}

// inkMissed returns the share of the ink of a and b that is not in both.
func inkMissed(a, b image.Image) float64 {
	var differ, ink float64
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			p, _, _, _ := a.At(x, y).RGBA()
			q, _, _, _ := b.At(x, y).RGBA()
			differ, ink = differ+float64(max(p, q)-min(p, q)), ink+float64(0xffff-min(p, q))
		}
	}
	return differ / ink
}

func TestAnswerPicture(t *testing.T) {
	for name, c := range map[string]struct {
		boards []string
		want   string
		within float64
	}{
		"unseen shapes keep their pixels": {[]string{"cat00 b11", "cat10 b21", "dog02 eel10"}, "dog12 eel20", 0},
		"a conversion draws a new shape":  {[]string{"cat00 b11", "square00 square11", "dog02"}, "square02", 0.25},
	} {
		got, want := solve(t, present(textTask(c.boards...), tidy)).Answers[0].Picture(), tidy(text(c.want)).Picture
		if got.Bounds() != want.Bounds() || inkMissed(got, want) > c.within {
			t.Errorf("%s: %v with %.2f of the ink wrong", name, got.Bounds(), inkMissed(got, want))
		}
	}
}

func TestOneUnseenShapeIsNotAnother(t *testing.T) {
	paper, err := likewise.LoadWorld("paper")
	if err != nil {
		t.Fatal(err)
	}
	res, err := likewise.Solve(t.Context(), present(textTask("cat00", "dog10", "b00"), tidy), &likewise.Options{World: paper})
	if err != nil || res.Status != likewise.Unsolved || !strings.Contains(res.Unexplained.Message, "(1, 0) from that example's input (if that cell holds two") {
		t.Errorf("got %+v", res)
	}
}

func TestSearchSettlesDoubtAndSaysSo(t *testing.T) {
	for i := range 50 {
		task, artist := pictureTask(t, 3, i, 1)
		if res := solve(t, present(task, drawnBy(artist))); len(res.Doubts) > 0 && res.World == "paper" && fits(res.Program, task) {
			// The reading that was used is reported, though the reader preferred another.
			for _, r := range res.Readings() {
				if slices.ContainsFunc(r.Sightings, func(s likewise.Sighting) bool { return len(s.Others) > 0 && s.Others[0].Confidence > s.Confidence }) {
					return
				}
			}
		}
	}
	t.Error("no sloppy task was solved with a doubt")
}

func TestPicturesMixWithLists(t *testing.T) {
	task := present(textTask("triangle00 cat11", "delta10 cat21", "triangle01"), tidy)
	task.Examples[0].Output = listed(text("delta10 cat21"))
	if res := solve(t, task); !slices.Equal(symbols(res.Answers[0].Objects), text("delta11")) {
		t.Errorf("got %+v", res)
	}
}

func TestMatches(t *testing.T) {
	for name, show := range map[string]func([]task.Object) likewise.Board{"lists": listed, "pictures": tidy} {
		out, err := likewise.Apply(t.Context(), []string{"shift-right", "out"}, show(text("cat00 circle11")), nil)
		if err != nil {
			t.Fatal(err)
		}
		for truth, want := range map[string]bool{
			"cat10 circle21": true, "cat10": false, "cat10 circle21 b22": false,
			"cat00 circle21": false, "dog10 circle21": false, "cat10 square21": false,
		} {
			if got, err := out.Matches(t.Context(), show(text(truth))); err != nil || got != want {
				t.Errorf("%s: matching %q gives %v, %v", name, truth, got, err)
			}
		}
	}
}

// At 64 pixels a cell is no whole number of them, so each copy of a drawing falls on them differently.
func TestSmallCopiesMatch(t *testing.T) {
	small := func(shape string, x, y int) likewise.Board {
		large := sketch.Look{Scale: 0.45, Pen: 0.1}.Picture([]sketch.Placed{{Drawing: sketch.Plain(shape), X: x, Y: y}}, rand.New(rand.NewPCG(0, 0)))
		m := image.NewRGBA(image.Rect(0, 0, 64, 64))
		draw.CatmullRom.Scale(m, m.Rect, large, large.Bounds(), draw.Src, nil)
		return likewise.Board{Picture: m}
	}
	for shape := range strings.FieldsSeq("ant bee cat dog eel fox gnu hen ibis jay kid lark mole newt owl pig quail rat seal toad") {
		out, err := likewise.Apply(t.Context(), []string{"shift-right", "shift-down", "out"}, small(shape, 0, 0), nil)
		if err != nil {
			t.Fatal(err)
		}
		for truth, want := range map[string]bool{shape: true, "yak": false} {
			if got, err := out.Matches(t.Context(), small(truth, 1, 1)); err != nil || got != want {
				t.Errorf("matching %s with %s gives %v, %v", shape, truth, got, err)
			}
		}
	}
}

func TestConvertedShapesTakeColourAsInTheExamples(t *testing.T) {
	red, green, blue := color.RGBA{200, 0, 0, 255}, color.RGBA{0, 150, 0, 255}, color.RGBA{0, 0, 200, 255}
	// pair draws a shape in the first cell and the last, each in its own ink.
	pair := func(shape string, inks ...color.Color) likewise.Board {
		m := image.NewRGBA(image.Rect(0, 0, 192, 192))
		draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
		for i, ink := range inks {
			mask := image.NewAlpha(m.Rect)
			sketch.Plain(shape).Ink(mask, image.Rect(10, 10, 54, 54).Add(image.Pt(128*i, 128*i)), 4)
			draw.DrawMask(m, m.Rect, image.NewUniform(ink), image.Point{}, mask, image.Point{}, draw.Over)
		}
		return likewise.Board{Picture: m}
	}
	for name, c := range map[string]struct{ after, want [2]color.Color }{
		"kept":    {[2]color.Color{red, blue}, [2]color.Color{green, red}},
		"changed": {[2]color.Color{blue, blue}, [2]color.Color{blue, blue}},
	} {
		task := likewise.Task{
			Examples: []likewise.Example{{Input: pair("circle", red, blue), Output: pair("square", c.after[:]...)}},
			Queries:  []likewise.Query{{Input: pair("circle", green, red)}},
		}
		m := solve(t, task).Answers[0].Picture()
		if got := [2]color.Color{m.At(12, 32), m.At(140, 160)}; got != c.want {
			t.Errorf("%s: drew in %v, want %v", name, got, c.want)
		}
	}
}
