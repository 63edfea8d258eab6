package experiment

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/program"
)

// reportOn makes the whole report from runs that train nothing, and score the same in every test.
func reportOn(t *testing.T, quick bool, s score) *report.Report {
	t.Helper()
	study, err := analogies.Plan(Options{Dir: t.TempDir(), Quick: quick})
	if err != nil {
		t.Fatal(err)
	}
	scores := func(t trial) []score { return slices.Repeat([]score{s}, len(t.Tests)) }
	kinds := []sweep.Measurer{canned(trials, scores), canned(timings, scores), canned(analyses, func(t trial) analysis {
		return analysis{Scores: scores(t), Map: make([][2]float64, (len(board.Shapes)+1)*board.Cells), Error: 1 - s.Right}
	})}
	for _, r := range study.Missing() {
		if err := sweep.Execute(t.Context(), study.Dir, r, kinds...); err != nil {
			t.Fatal(err)
		}
	}
	r, err := finish(t.Context(), study)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// finish does a study's missing runs, and returns its report.
func finish(ctx context.Context, study *Study) (*report.Report, error) {
	if err := study.Do(ctx, nil); err != nil {
		return nil, err
	}
	return study.Report()
}

func canned[R any](k sweep.Kind[trial, R], result func(trial) R) *sweep.Kind[trial, R] {
	k.Measure = func(_ context.Context, t trial, _ uint64) (R, error) { return result(t), nil }
	return &k
}

func TestVerdictsFollowTheMeasurements(t *testing.T) {
	for _, quick := range []bool{true, false} {
		for _, section := range reportOn(t, quick, score{}).Sections {
			if len(section.Claims) == 0 || len(section.Figures) == 0 {
				t.Errorf("%s has no claim or no figure", section.ID)
			}
			for _, c := range section.Claims {
				if c.Held {
					t.Errorf("%q holds when every task fails", c.Text)
				}
			}
		}
	}
	for _, section := range reportOn(t, true, score{Hits: 1, Right: 1, Held: 1}).Sections {
		for _, c := range section.Claims {
			if !c.Published && !c.Held && section.ID != "figure-12" { // that figure's aim is about time, not accuracy
				t.Errorf("%q fails when every task is right", c.Text)
			}
		}
	}
}

func TestRules(t *testing.T) {
	at := func(x, y float64) report.Point { return report.Point{X: x, Y: y} }
	theirs := published("", []int{1, 2}, 1, 0.5).Points
	for i, c := range []struct {
		finding
		want bool
	}{
		{atLeast("", 0.9, at(0, 1), at(1, 0.9)), true},
		{atLeast("", 0.9, at(0, 0.8), at(1, 1)), false},
		{exceeds("", at(0, 0.8), at(0, 0.5), 0.1), true},
		{exceeds("", at(0, 0.55), at(0, 0.5), 0.1), false},
		{outgrows("", at(0, 11), at(0, 1), 10), true},
		{outgrows("", at(0, 9), at(0, 1), 10), false},
		{agrees("", []report.Point{at(2, 0.55), at(3, 0)}, theirs), true},
		{agrees("", []report.Point{at(1, 1), at(2, 0.9)}, theirs), false},
		{agrees("", []report.Point{at(3, 1)}, theirs), false},
	} {
		if c.held != c.want {
			t.Errorf("case %d is %v: %s", i, c.held, c.evidence)
		}
	}
}

// This takes real measurements, with the embedded model, by each kind of search and on pictures.
func TestSeedDecidesTheMeasurements(t *testing.T) {
	symbols, pictures := taskSet{Count: 3, Shortest: 2, Longest: 4}, taskSet{Count: 1, Shortest: 2, Longest: 3, Pictures: true}
	tests := []test{
		{Tasks: symbols},
		{Tasks: symbols, Search: "pruned", Depth: 4},
		{Tasks: symbols, Search: "beam", Width: 5, Depth: 6, Guide: "learned"},
		{Tasks: pictures, Match: "learned"},
	}
	suite := Suite{experiments: []experiment{{"small", "", func(pl *planner) func() report.Section {
		lines := []line{pl.overTests(&trials, ourLine, nil, []int{0, 1, 2, 3}, func(x int) test { return tests[x] })}
		return func() report.Section {
			if cover := lines[0].points(accuracy)[0]; cover.Y != 1 {
				t.Errorf("cover search has accuracy %v", cover)
			}
			return report.Section{Figures: []report.Figure{plot("Work", lengthAxis, nodes, lines)}}
		}
	}}}}
	sections := func(seed uint64) []report.Section {
		dir := t.TempDir()
		study, err := suite.Plan(Options{Dir: dir, Seed: seed})
		if err == nil {
			_, err = finish(t.Context(), study)
		}
		data, _ := os.ReadFile(filepath.Join(dir, report.ResultsFile))
		var r report.Report
		if err != nil || json.Unmarshal(data, &r) != nil {
			t.Fatal(err, data)
		}
		return r.Sections
	}
	if first := sections(1); !reflect.DeepEqual(first, sections(1)) || reflect.DeepEqual(first, sections(2)) {
		t.Error("a seed should give the same report again, and another seed another")
	}
}

func TestSkippedShapesAreThoseTrainedOn(t *testing.T) {
	for seed := range uint64(5) {
		order := shapeOrder(seed)
		if !slices.Equal(slices.Sorted(slices.Values(order[:4])), slices.Sorted(slices.Values(board.Polygons))) {
			t.Fatalf("%v does not start with the polygons", order)
		}
		for i := range 10 {
			truth, _, err := taskSet{Shortest: 1, Longest: longest, Skip: 10}.task(seed, i)
			if err != nil {
				t.Fatal(err)
			}
			for _, pair := range append(truth.Examples, truth.Query) {
				if slices.ContainsFunc(pair.Input, func(o task.Object) bool { return slices.Contains(order[:10], o.Shape) }) {
					t.Fatalf("%v holds one of %v", pair.Input, order[:10])
				}
			}
		}
	}
}

func TestPictureAnswersAreScoredOnTrueSymbols(t *testing.T) {
	at := board.At
	query := exact.Pair{Input: []task.Object{at("k", 0), at("circle", 3)}, Output: []task.Object{at("k", 1), at("circle", 4)}}
	right := program.Program{"shift-right", program.Out}
	for name, c := range map[string]struct {
		program program.Program
		answer  []task.Object
		want    bool
	}{
		"a letter misnamed":  {right, []task.Object{at("x", 1), at("circle", 4)}, true},
		"a polygon misnamed": {right, []task.Object{at("k", 1), at("square", 4)}, false},
		"a wrong cell":       {right, []task.Object{at("k", 2), at("circle", 4)}, false},
		"a wrong program":    {program.Program{program.Out}, query.Output, false},
	} {
		if got := (taskSet{Pictures: true}).right(board.Shapes, c.program, c.answer, query); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestExplainedVariance(t *testing.T) {
	// Cells 0 to 8 have a variance of 20/3, and two classes 4 apart have one of 4.
	distances := make([][]float64, 2*board.Cells)
	place := func(i int) []float32 { return []float32{float32(i % board.Cells), float32(4 * (i / board.Cells))} }
	for i := range distances {
		for j := range distances {
			distances[i] = append(distances[i], squaredDistance(place(i), place(j)))
		}
	}
	cell, class := explainedVariance(distances, latent.Symbol.Cell), explainedVariance(distances, latent.Symbol.Class)
	if math.Abs(cell-0.625) > 1e-9 || math.Abs(class-0.375) > 1e-9 {
		t.Errorf("got %v by cell and %v by class, want 0.625 and 0.375", cell, class)
	}
}

func TestAnalysis(t *testing.T) {
	m := &modelSpec{Space: latent.Image, Published: true, Shifts: true, Narrow: true, Effort: 0.002}
	p, err := analyse(t.Context(), trial{m, []test{{Tasks: taskSet{Count: 2, Chain: 2}}}}, 1)
	if err != nil {
		t.Fatal(err)
	}
	if len(p.Map) != 189 || len(p.Samples[1]) != len(sampleObjects) || len(p.Walk[1]) != len(walk)+1 || p.Scores[0].Seconds != 0 {
		t.Errorf("%d points, %d samples, %d steps and %v", len(p.Map), len(p.Samples[1]), len(p.Walk[1]), p.Scores)
	}
	if p.Error < 0.5 || bytes.Equal(p.Walk[0][0], p.Walk[1][0]) || bytes.Equal(p.Walk[0][0], p.Walk[0][1]) {
		t.Errorf("an untrained painter has error %v, or the true square does not move", p.Error)
	}
}
