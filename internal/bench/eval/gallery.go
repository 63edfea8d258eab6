package eval

import (
	"fmt"
	"strings"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/bench/report"
)

// exhibit lays out a case that has been scored.
func exhibit(c batch.Case) report.Exhibit {
	x := report.Exhibit{Name: report.Printable(c.Entry.Name()), Verdict: report.Hit}
	if c.Err != nil {
		x.Verdict, x.Notes = report.Fault, []string{report.Printable(c.Err.Error())}
		return x
	}
	task, _ := c.Entry.Task() // both were read without an error to be scored
	truths, _ := c.Entry.Truths()
	res := c.Result
	fit := "No program fits every example"
	if res.Status == likewise.Solved {
		fit = "A program fits every example"
	}
	x.Notes = []string{fmt.Sprintf("%s; the search took %v.", fit, report.Duration(res.Seconds))}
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
		if rank := batch.Rank(res.Answers[i], truths[i]); rank == batch.Unknown {
			x.Verdict = report.Unscored
		} else if rank == batch.Missed && x.Verdict == report.Hit {
			x.Verdict = report.Miss
		}
	}
	return x
}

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
	if a.Choice != nil {
		strip.Panels = append(strip.Panels, report.Compare(fmt.Sprint("choice ", *a.Choice), query.Choices[*a.Choice].Grid, want))
	}
	for rank, attempt := range a.Attempts {
		panel := report.Compare(fmt.Sprint("attempt ", rank+1), attempt, want)
		panel.Program = a.Programs[rank].String()
		strip.Panels = append(strip.Panels, panel)
	}
	return strip
}
