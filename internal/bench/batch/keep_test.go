package batch

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/bench/sweep"
)

// A run's file is named after its settings, so those without an effort must be written as version 1 wrote them.
func TestRunOfVersion1IsStillUsed(t *testing.T) {
	const stored = `{"build":"b","timeout":10000000000,"without":["whole"],"task":{"train":[[[[1,2]],[[1,2]]]],"test":[[[[2,1]]]]}}`
	dir := t.TempDir()
	if err := sweep.Execute(t.Context(), dir, sweep.Run{Kind: "grid-task", Revision: 1, Settings: []byte(stored)}, GridRuns); err != nil {
		t.Fatal(err)
	}
	var settings gridSettings
	if err := json.Unmarshal([]byte(stored), &settings); err != nil {
		t.Fatal(err)
	}
	for effort, want := range map[float64]int{0: 0, 1: 1} {
		plan := &sweep.Plan{Dir: dir}
		settings.Effort = effort
		if GridRuns.Add(plan, settings, 0); len(plan.Missing()) != want {
			t.Errorf("with an effort of %v, %d runs are missing, want %d", effort, len(plan.Missing()), want)
		}
	}
}

func TestEffortCutShortCountsEachTaskOnce(t *testing.T) {
	v, right := Evaluator{Solver: &Solver{}, Vary: []Variation{Transpose}}, [2][]int{{1}, {2}}
	var scores []taskScore
	for cut := range slices.Chunk([]bool{false, false, true, false, false, true, true, true}, 2) {
		r := answered("0", right, right)
		r.results[0].EffortCutShort, r.results[1].EffortCutShort = cut[0], cut[1]
		scores = append(scores, v.score(t.Context(), r))
	}
	if got := totalGrids(scores, v.Vary).EffortCutShort; got != 3 {
		t.Errorf("got %d, want 3", got)
	}
}
