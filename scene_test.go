package likewise_test

import (
	"image"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/dev/need"
)

func TestKiVA(t *testing.T) {
	var total int
	var wrong []string
	for e := range likewise.Entries(need.Data(t, "kiva")) {
		task, err := e.Task()
		if err != nil {
			t.Fatal(err)
		}
		truths, err := e.Truths()
		if err != nil {
			t.Fatal(err)
		}
		// Every other task is put in reverse, which must not matter.
		want := *truths[0].Choice
		if total++; total%2 == 0 {
			slices.Reverse(task.Queries[0].Choices)
			want = len(task.Queries[0].Choices) - 1 - want
		}
		if got := solve(t, task).Answers[0].Choice; got == nil || *got != want {
			wrong = append(wrong, e.Name())
		}
	}
	if total == 0 || len(wrong) > 1 {
		t.Errorf("of %d tasks, wrong: %v", total, wrong)
	}
}

func TestHandwritingStaysInThePaperWorld(t *testing.T) {
	for e := range likewise.Entries(need.Data(t, "pictures/redrawn")) {
		if res, _ := solveEntry(t, e); res.World != "paper" {
			t.Errorf("%s: the %s world found %v", e.Name(), res.World, res.Program)
		}
	}
}

func TestRowsCountPastThree(t *testing.T) {
	row := func(n int) likewise.Board {
		m := image.NewNRGBA(image.Rect(0, 0, 350, 350))
		draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
		for i := range n {
			draw.Draw(m, image.Rect(18, 88, 52, 122).Add(image.Pt(70*i, 0)), image.Black, image.Point{}, draw.Src)
		}
		return likewise.Board{Picture: m}
	}
	res := solve(t, likewise.Task{
		Examples: []likewise.Example{{Input: row(2), Output: row(3)}, {Input: row(1), Output: row(2)}},
		Queries:  []likewise.Query{{Input: row(3)}},
	})
	if got := res.Answers[0].Objects; len(got) != 1 || got[0].Count != 4 {
		t.Errorf("the %s world found %v, which gives %v", res.World, res.Program, got)
	}
}

func TestEverySearchSolvesScenes(t *testing.T) {
	one := func(shape string, x int, traits likewise.Traits) likewise.Board {
		return likewise.Board{Objects: []likewise.Object{{Shape: shape, X: x, Traits: traits}}}
	}
	task := likewise.Task{
		Examples: []likewise.Example{{Input: one("fish", 0, likewise.Traits{}), Output: one("fish", 1, likewise.Traits{Turn: 135})}},
		Queries:  []likewise.Query{{Input: one("key", 1, likewise.Traits{Turn: 45})}},
	}
	for name := range strings.FieldsSeq("cover bfs pruned beam") {
		res := solveWith(t, task, likewise.Options{Search: name})
		if want := one("key", 2, likewise.Traits{Turn: 180}).Objects; res.World != "scene" || !slices.Equal(res.Answers[0].Objects, want) {
			t.Errorf("%s: got %+v", name, res)
		}
	}
}
