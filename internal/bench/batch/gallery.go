package batch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/report"
)

// galleryTask returns a task's entry in the gallery: its examples, the attempts at each test, and some notes.
func galleryTask(r taskResults, score taskScore) report.GalleryTask {
	x := report.GalleryTask{Name: report.Printable(score.name), Group: report.Hits}
	switch {
	case score.err != nil:
		x.Group, x.Notes = report.Errors, []string{report.Printable(score.err.Error())}
		return x
	case slices.Contains(score.ranks, unknown):
		x.Group = report.Unscored
	case slices.Contains(score.ranks, missed):
		x.Group = report.Misses
	}
	grids, _ := gridsOf(r.entry) // an error from either would be in the score
	truths, _ := gridTruths(r.entry)
	task, res := grids.task(unchanged.change(grids)), r.results[0]
	fit := "No program fits every example"
	if score.hit {
		fit = "A program fits every example"
	}
	x.Notes = []string{fmt.Sprintf("%s; the search took %v.", fit, report.Duration(res.Seconds))}
	if res.EffortCutShort {
		x.Notes = append(x.Notes, "The time limit cut the effort short, so another run may differ.")
	}
	for i, example := range task.Examples {
		x.Examples = append(x.Examples, report.Strip{Title: fmt.Sprintf("train[%d]", i), Panels: []report.Panel{
			{Title: "input", Grid: example.Input.Grid}, {Title: "output", Grid: example.Output.Grid},
		}})
	}
	if res.Nearest != nil {
		var counts []string
		for _, cells := range res.Nearest.Wrong {
			counts = append(counts, fmt.Sprint(len(cells)))
		}
		x.Notes = append(x.Notes, fmt.Sprintf("Nearest program: %v (wrong cells by example: %s)", res.Nearest.Program, strings.Join(counts, ", ")))
	}
	for i, query := range task.Queries {
		x.Tests = append(x.Tests, testStrip(i, query, res.Answers[i], truths[i]))
	}
	return x
}

// testStrip shows a test's input, its true answer if that is known, and the solver's attempts.
func testStrip(i int, query likewise.Query, a likewise.Answer, truth likewise.Truth) report.Strip {
	strip := report.Strip{Title: fmt.Sprintf("test[%d]", i), Panels: []report.Panel{{Title: "input", Grid: query.Input.Grid}}}
	var want likewise.Grid
	if truth.Choice != nil {
		want = query.Choices[*truth.Choice].Grid
	} else if truth.Output != nil {
		want = truth.Output.Grid
	}
	if want != nil {
		strip.Panels = append(strip.Panels, report.Panel{Title: "truth", Grid: want})
	}
	if choice := chosen(a); choice != nil {
		strip.Panels = append(strip.Panels, report.Compare(fmt.Sprint("choice ", *choice), query.Choices[*choice].Grid, want))
	}
	for rank, attempt := range a.Attempts {
		panel := report.Compare(fmt.Sprint("attempt ", rank+1), attempt, want)
		panel.Program = a.Programs[rank].String()
		strip.Panels = append(strip.Panels, panel)
	}
	return strip
}
