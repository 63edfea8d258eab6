package check

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

var white, black = figure.Fill{Colour: figure.White}, figure.Fill{Colour: figure.Black}

func part(path geom.Path, size float64, fill figure.Fill) figure.Part {
	p := figure.NewPart(path)
	p.Centre, p.Size, p.Fill, p.Line = geom.Vec{}, size, fill, figure.Line{Colour: figure.Black, Width: 0.014}
	return p
}

func draw(parts ...figure.Part) task.Board {
	canvas := lineart.NewCanvas(150)
	canvas.Draw(parts)
	return task.Board{Picture: canvas.Picture}
}

func polygon(sides int, size float64, fill figure.Fill) task.Board {
	return draw(part(geom.Regular(sides), size, fill))
}

// dots draws n dots, in rows of three.
func dots(n int) task.Board {
	var f figure.Figure
	for i := range n {
		f = append(f, part(geom.Circle(), 0.07, black))
		f[i].Centre = geom.V(float64(i%3-1), float64(i/3-1)).Times(0.26)
	}
	return draw(f...)
}

// pointer draws a symmetrical arrowhead, turned by an angle.
func pointer(degrees float64) task.Board {
	p := part(geom.Polygon(geom.V(0, -2), geom.V(1, 1), geom.V(0, 0.3), geom.V(-1, 1)), 0.38, black)
	p.Pose = geom.Rotation(degrees)
	return draw(p)
}

func analogy(a, b, c task.Board, choices ...task.Board) task.Task {
	return task.Task{Inputs: []task.Board{a}, Outputs: []task.Board{b}, Queries: []task.Board{c}, Choices: [][]task.Board{choices}}
}

func series(cells []task.Board, choices ...task.Board) task.Task {
	layout := task.Layout{Form: task.Series, Rows: 1, Columns: len(cells) + 1, Missing: len(cells)}
	return task.Task{Layout: layout, Cells: cells, Choices: [][]task.Board{choices}}
}

func odd(figures ...task.Board) task.Task {
	return task.Task{Layout: task.Layout{Form: task.Odd}, Choices: [][]task.Board{figures}}
}

const large, small = 0.4, 0.22

// blackening asks what a white pentagon becomes, if a white triangle becomes black.
func blackening(choices ...task.Board) task.Task {
	return analogy(polygon(3, large, white), polygon(3, large, black), polygon(5, large, white), choices...)
}

func mustCheck(t *testing.T, puzzle task.Task) Report {
	t.Helper()
	reports, err := Task(t.Context(), puzzle)
	if err != nil {
		t.Fatal(err)
	}
	return reports[0]
}

func TestVerdicts(t *testing.T) {
	right := polygon(5, large, black)
	wrong := []task.Board{polygon(5, large, white), polygon(3, large, black), polygon(3, large, white)}
	for name, c := range map[string]struct {
		puzzle task.Task
		key    int
		want   Verdict
		twins  [][]int
	}{
		"one answer":           {blackening(wrong[0], right, wrong[1], wrong[2]), 1, Sound, nil},
		"a wrong key":          {blackening(wrong[0], right, wrong[1], wrong[2]), 2, Disputed, nil},
		"no answer":            {blackening(wrong...), 1, Unanswerable, nil},
		"the answer twice":     {blackening(right, wrong[0], wrong[1], right), 0, Ambiguous, [][]int{{0, 3}}},
		"a wrong choice twice": {blackening(wrong[0], wrong[1], right, wrong[0]), 2, Repetitive, [][]int{{0, 3}}},
		"a turn that does not show": {
			analogy(pointer(0), pointer(90), polygon(3, large, white), polygon(4, large, black), draw(part(geom.Regular(4).Place(geom.Rotation(90), geom.Vec{}), large, black)), pointer(0)),
			0, Ambiguous, [][]int{{0, 1}},
		},
		"one odd figure": {odd(polygon(3, large, white), polygon(4, large, white), polygon(5, large, black), polygon(6, large, white), polygon(8, large, white)), 2, Sound, nil},
		"a steady count": {series([]task.Board{dots(1), dots(2), dots(3), dots(4)}, dots(4), dots(5), dots(6), dots(7)), 1, Sound, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := mustCheck(t, c.puzzle)
			if got := r.Verdict(&c.key); got != c.want || !reflect.DeepEqual(r.Twins, c.twins) {
				t.Errorf("got %s, want %s with twins %v: %+v", got, c.want, c.twins, r)
			}
		})
	}
}

func TestSecondAnswerIsNamedWithItsRule(t *testing.T) {
	for name, c := range map[string]struct {
		puzzle task.Task
		// words has, for each choice that can be defended, something that its rule says.
		words map[int]string
	}{
		"double or add two": {
			analogy(dots(2), dots(4), dots(3), dots(4), dots(5), dots(6), dots(7)),
			map[int]string{1: "increase in number by two", 2: "multiplied by two"},
		},
		"turn or mirror": {
			analogy(pointer(90), pointer(270), pointer(45), pointer(45), pointer(135), pointer(225), pointer(315)),
			map[int]string{2: "half turn", 3: "mirrored"},
		},
		"odd in shading or in shape": {
			odd(polygon(4, large, white), polygon(4, large, black), polygon(4, large, white), polygon(3, large, white), polygon(4, large, white)),
			map[int]string{1: "black", 3: "sides"},
		},
		"a shading that the series leaves open": {
			series([]task.Board{polygon(3, large, white), polygon(4, large, black), polygon(5, large, figure.Fill{Colour: figure.Black, Pattern: figure.Hatched})},
				polygon(6, large, figure.Fill{Colour: figure.Black, Pattern: figure.Dotted}), polygon(3, large, white), polygon(6, large, figure.Fill{Colour: figure.Black, Pattern: figure.CrossHatched}), polygon(8, large, black)),
			map[int]string{0: "sides", 2: "sides"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := mustCheck(t, c.puzzle)
			defended := append([]Rival{{r.Answer, r.Explanation}}, r.Rivals...)
			wrong := func(d Rival) bool { return c.words[d.Choice] == "" || !strings.Contains(d.Rule, c.words[d.Choice]) }
			if r.Verdict(nil) != Ambiguous || len(defended) != len(c.words) || slices.ContainsFunc(defended, wrong) {
				t.Errorf("got %s with %+v, want %v", r.Verdict(nil), defended, c.words)
			}
		})
	}
}

func TestGiveaways(t *testing.T) {
	right := polygon(5, large, black)
	r := mustCheck(t, blackening(polygon(5, large, white), polygon(5, small, black), right, polygon(3, large, black)))
	if !r.GivesAway(nil) || !r.Standout.Typical || r.GivesAway(new(0)) {
		t.Errorf("each wrong choice is the answer with one change, but got %+v", r.Standout)
	}
	r = mustCheck(t, blackening(polygon(3, small, white), polygon(4, small, white), right, polygon(6, small, white)))
	if !r.GivesAway(nil) || r.Standout.Typical {
		t.Errorf("the answer alone is large and black, but got %+v", r.Standout)
	}
	r = mustCheck(t, blackening(polygon(5, large, white), polygon(3, large, white), right, polygon(3, large, black)))
	if r.Standout != nil {
		t.Errorf("the choices are balanced, but got %+v", r.Standout)
	}
}

func TestListsOfObjects(t *testing.T) {
	at := func(shape string, x int) task.Board { return task.Board{Objects: []task.Object{{Shape: shape, X: x}}} }
	r := mustCheck(t, analogy(at("square", 0), at("square", 1), at("circle", 1), at("circle", 0), at("circle", 2), at("circle", 0)))
	if r.Answer != 1 || r.Verdict(new(1)) != Repetitive {
		t.Errorf("got %s: %+v", r.Verdict(new(1)), r)
	}
}

func TestNoReport(t *testing.T) {
	if _, err := Task(t.Context(), blackening()); !errors.Is(err, ErrNoChoices) {
		t.Errorf("without choices: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Task(ctx, blackening(dots(1), dots(2))); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context has ended: %v", err)
	}
}

func TestFavouritePlace(t *testing.T) {
	var even, biased Tally
	for i := range 12 {
		even.Add(i%4, 4+i%2)
		biased.Add([]int{2, 2, 2, 0}[i%4], 4+i%2)
	}
	if place, times := even.Favourite(); times != 0 {
		t.Errorf("even places: got %d, %d times", place, times)
	}
	if place, times := biased.Favourite(); place != 2 || times != 9 {
		t.Errorf("biased places: got %d, %d times", place, times)
	}
}

// TestSchoolPuzzles checks each puzzle as it is, and with each flaw that can be put in without drawing.
func TestSchoolPuzzles(t *testing.T) {
	need.Time(t)
	debatable := []string{"008", "022", "062"}
	counts := map[string]map[Verdict]int{}
	count := func(kind string, v Verdict) {
		if counts[kind] == nil {
			counts[kind] = map[Verdict]int{}
		}
		counts[kind][v]++
	}
	for e := range taskfile.Read(textfile.Input{}, need.Data(t, "puzzles/school")) {
		boards, err := taskfile.Open(e.Task.All(), taskfile.MaxPixels)
		if err = errors.Join(e.Err, err); err != nil {
			t.Fatal(err)
		}
		puzzle, key := task.Split(e.Task, boards), *e.Truths[0].Choice
		r, choices := mustCheck(t, puzzle), puzzle.Choices[0]
		if slices.ContainsFunc(debatable, func(name string) bool { return strings.Contains(e.Name, name) }) {
			count("debatable", r.Verdict(&key))
			continue
		}
		count("as drawn", r.Verdict(&key))
		count("with a wrong key", r.Verdict(new((key+1)%len(choices))))
		if puzzle.Form != task.Odd {
			puzzle.Choices = [][]task.Board{slices.Delete(slices.Clone(choices), key, key+1)}
			count("without the answer", mustCheck(t, puzzle).Verdict(new(0)))
		}
	}
	t.Log(counts)
	if counts["debatable"][Ambiguous] < len(debatable) || counts["as drawn"][Sound] < 62 ||
		counts["with a wrong key"][Sound] > 2 || counts["without the answer"][Sound] > 10 {
		t.Error("too many verdicts are wrong")
	}
}
