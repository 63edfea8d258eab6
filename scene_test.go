package likewise_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/outside"
)

func TestKiVA(t *testing.T) {
	var total int
	var wrong []string
	for e := range likewise.Entries(nil, outside.Path(t, "kiva")) {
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
	for e := range likewise.Entries(nil, outside.Path(t, "pictures/redrawn")) {
		if res, _ := solveEntry(t, e); res.World != "paper" {
			t.Errorf("%s: the %s world found %v", e.Name(), res.World, res.Program)
		}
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
