package batch

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
)

// answered returns results for a task whose two tests have the truths [[1]] and [[2]].
func answered(id string, results ...[2][]int) taskResults {
	text := `{"train": [{"input": [[` + id + `]], "output": [[0]]}], "test": [{"input": [[1]], "output": [[1]]}, {"input": [[2]], "output": [[2]]}]}`
	c := taskResults{entry: slices.Collect(Entries(taskfile.Source{Input: textfile.Input{Stdin: strings.NewReader(text)}}, "-"))[0]}
	for _, tests := range results {
		res := likewise.Result{World: "grid", Answers: make([]likewise.Answer, len(tests))}
		for i, colours := range tests {
			for _, colour := range colours {
				res.Answers[i].Attempts = append(res.Answers[i].Attempts, likewise.Grid{{colour}})
			}
		}
		c.results = append(c.results, res)
	}
	return c
}

func TestGridScore(t *testing.T) {
	first, second, half, none := [2][]int{{1}, {2, 5}}, [2][]int{{1}, {5, 2}}, [2][]int{{5, 1}, {5}}, [2][]int{{5}, {5, 6}}
	s := Evaluator{Solver: &Solver{}, Vary: []Variation{Transpose}}
	cases := []taskResults{
		answered("0", first, second), answered("1", second, half), answered("2", half, first), answered("2", none, none),
		answered("10", first, first), // no such colour
	}
	sum := func() *GridScore {
		var scores []taskScore
		for _, c := range cases {
			scores = append(scores, s.score(t.Context(), c))
		}
		return totalGrids(scores, s.Vary)
	}
	cases[4].err = s.solveWithCopies(t.Context(), cases[4].entry).err
	got := sum()
	want := &GridScore{
		ARCScore: ARCScore{Two: Accuracies{Ratio{2, 5}, Ratio{5, 10}, 0.5, 2.5}, First: Accuracies{Ratio{1, 5}, Ratio{3, 10}, 0.3, 1.5}},
		Hash:     got.Hash, Duplicates: 1, Same: [][]string{{"stdin:1", "stdin:1"}},
		Copies: []CopyScore{{Transpose, Ratio{2, 5}, Ratio{2, 5}, 1, 1}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf(" got %+v\nwant %+v", got, want)
	}
	if slices.Reverse(cases); sum().Hash != got.Hash {
		t.Error("the hash depends on the order of the tasks")
	}
	if cases[1] = answered("3", none, none); sum().Hash == got.Hash {
		t.Error("the hash does not depend on a task's grids")
	}
}

func TestVariations(t *testing.T) {
	all := likewise.Grid{slices.Collect(Count(10))}
	for colour := range 10 {
		task := taskGrids{Train: [][]likewise.Grid{{{{colour}}, all}}}
		for v, kept := range map[Variation]int{Recolour: 0, RecolourInk: 1} {
			got := v.change(task)(all)
			if !slices.Equal(slices.Sorted(slices.Values(got[0])), all[0]) || !got.Equal(v.change(task)(all)) {
				t.Errorf("%s gives %v, want the same permutation each time", v, got)
			}
			for from, to := range got[0] {
				if (from == to) != (from < kept) {
					t.Errorf("%s takes %d to %d", v, from, to)
				}
			}
		}
	}
	if got := Transpose.change(taskGrids{})(likewise.Grid{{1, 2, 3}, {4, 5, 6}}); !got.Equal(likewise.Grid{{1, 4}, {2, 5}, {3, 6}}) {
		t.Errorf("transposed to %v", got)
	}
}

func TestDuplicatesInAnyOrder(t *testing.T) {
	a, b := likewise.Grid{{1}}, likewise.Grid{{2}}
	of := func(examples ...[]likewise.Grid) digest { return taskGrids{Train: examples}.digest() }
	ab, ba := []likewise.Grid{a, b}, []likewise.Grid{b, a}
	if of(ab, ba) != of(ba, ab) || of(ab) == of(ba) {
		t.Error("a digest must ignore the order of examples, and not that of input and output")
	}
}
