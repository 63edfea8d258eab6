package likewise_test

import (
	"image"
	"slices"
	"testing"

	"github.com/likewise/likewise"
)

func load(tb testing.TB, paths ...string) likewise.Task {
	tb.Helper()
	task, err := likewise.LoadTask(paths...)
	if err != nil {
		tb.Fatal(err)
	}
	return task
}

func TestReadingsFollowTheTask(t *testing.T) {
	t.Parallel()
	for _, after := range []string{"circle10 triangle21", "k22"} { // solved, and not
		boards := []string{"circle00 triangle11", after, "square02", "square12", "delta20"}
		task := present(textTask(boards[:3]...), tidy)
		task.Queries[0].Choices = []likewise.Board{listed(text(boards[3])), tidy(text(boards[4]))}
		readings := solveWith(t, task, likewise.Options{World: world(t, "paper")}).Readings()
		if len(readings) != len(boards) {
			t.Fatalf("%d readings", len(readings))
		}
		boards[3] = "" // a list
		for i, r := range readings {
			var objects []likewise.Object
			for _, s := range r.Sightings {
				objects = append(objects, s.Object)
				cell := image.Rect(0, 0, 64, 64).Add(image.Pt(s.Object.X, s.Object.Y).Mul(64))
				if !s.Bounds.In(cell) || s.Bounds.Dx() < 20 || s.Confidence < 0.5 || s.Confidence > 1 {
					t.Errorf("board %d: %+v", i, s)
				}
			}
			if !slices.Equal(symbols(objects), text(boards[i])) {
				t.Errorf("board %d: read %v; want %s", i, objects, boards[i])
			}
		}
	}
}

func world(tb testing.TB, name string) *likewise.World {
	tb.Helper()
	w, err := likewise.LoadWorld(name)
	if err != nil {
		tb.Fatal(err)
	}
	return w
}

func TestReadingsOfAScene(t *testing.T) {
	t.Parallel()
	const dir = "examples/choice/"
	task := load(t, dir+"before.png", dir+"after.png", dir+"query.png")
	task.Queries[0].Choices = []likewise.Board{load(t, dir+"a.png", dir+"a.png", dir+"b.png").Queries[0].Input}
	var seen []likewise.Sighting
	for _, r := range solve(t, task).Readings() {
		seen = append(seen, r.Sightings...)
	}
	if len(seen) != 4 || seen[0].Object.Shape != seen[1].Object.Shape || seen[2].Object.Shape != seen[3].Object.Shape || seen[0].Object.Shape == seen[2].Object.Shape {
		t.Fatalf("saw %+v; want two fish and two boats", seen)
	}
	for _, s := range seen {
		if s.Confidence <= 0.5 || s.Confidence > 1 || s.Bounds.Empty() || !s.Bounds.In(task.Queries[0].Input.Picture.Bounds().Inset(1)) {
			t.Errorf("saw %+v", s)
		}
	}
	if turned := seen[1].Bounds.Dy() - seen[0].Bounds.Dx(); turned < -3 || turned > 3 {
		t.Errorf("the fish is in %v, and in %v once turned", seen[0].Bounds, seen[1].Bounds)
	}
}

func TestSteps(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		program []string
		board   likewise.Board
	}{
		"paper": {[]string{"shift-right", "out"}, tidy(text("b00"))},
		"scene": {[]string{"turn-90", "out"}, listed(text("fish00"))},
		"grid":  {[]string{"frame", "out"}, likewise.Board{Grid: likewise.Grid{{1, 2}}}},
	} {
		out, err := likewise.Apply(t.Context(), c.program, c.board, nil)
		if err != nil {
			t.Fatal(err)
		}
		steps := slices.Collect(out.Steps())
		if len(steps) != 3 || steps[0].Primitive != "" || steps[1].Primitive != c.program[0] || steps[2].Primitive != "out" {
			t.Fatalf("%s: %d steps", name, len(steps))
		}
		if inkMissed(steps[2].Output, out.Picture()) > 0 || inkMissed(steps[0].Output, out.Picture()) == 0 {
			t.Errorf("%s: the output does not go from blank to the answer", name)
		}
		for range out.Steps() {
			break // panics if the steps go on
		}
	}
	for range (likewise.Output{}).Steps() {
		t.Error("a blank output has a step")
	}
}
