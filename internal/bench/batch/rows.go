package batch

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/likewise/likewise/internal/bench/report"
)

// percent formats a ratio, or returns none if its total is zero.
func percent(r Ratio, none string) string {
	if r.Of == 0 {
		return none
	}
	return fmt.Sprintf("%5.1f%%  (%d of %d)", 100*r.share(), r.Count, r.Of)
}

// firstFew joins the first few names, and counts the rest.
func firstFew(names []string, separator string) string {
	const named = 10
	if len(names) > named {
		return fmt.Sprintf("%s and %d more (--json names all)", strings.Join(names[:named], separator), len(names)-named)
	}
	return strings.Join(names, separator)
}

// A table has a label and a text in each row.
type table [][]string

func (t *table) add(label, text string) { *t = append(*t, []string{label, text}) }

// addNames adds a row with the first few names, if there are any.
func (t *table) addNames(label string, names []string) {
	if len(names) > 0 {
		t.add(label, firstFew(names, " "))
	}
}

func (t *table) print(w io.Writer) {
	for _, row := range *t {
		fmt.Fprintf(w, "%-20s%s\n", row[0], report.Printable(row[1]))
	}
}

// rows returns a row for each total.
func (e *Evaluation) rows() (rows table) {
	row := rows.add
	row("hit ratio", percent(e.Hits, "no tasks"))
	if onlyGrids := e.Grids != nil && e.Grids.Two.Tasks.Of+e.Grids.Unscored == e.Tasks; !onlyGrids {
		row("query accuracy", percent(e.Right, `unknown: no task gives its right "output" or "choice"`))
		row("  where determined", percent(e.RightIfDetermined, "none"))
		e.formRows(row)
		if e.Unscored > 0 && e.Right.Of > 0 {
			row("  not scored", fmt.Sprintf(`%d, for want of an "output" or a "choice"`, e.Unscored))
		}
	}
	if e.Grids != nil {
		gridRows(e.Grids, row)
	}
	e.Calibration.rows(row)
	row("time a task", fmt.Sprintf("median %v, 95th percentile %v, slowest %v",
		report.Duration(e.Seconds.Median), report.Duration(e.Seconds.P95), report.Duration(e.Seconds.Slowest)))
	row("time in all", report.Duration(e.Seconds.Wall).String())
	if e.Errors > 0 {
		row("errors", fmt.Sprint(e.Errors))
	}
	return rows
}

func (s *ARCScore) rows(row func(label, text string)) {
	if s.Two.Tasks.Of == 0 {
		return
	}
	mean := func(a Accuracies) string {
		return fmt.Sprintf("%5.1f%%  (%.6g of %d)", 100*a.Mean, math.Round(100*a.shares)/100, a.Tasks.Of)
	}
	row("every test right", percent(s.Two.Tasks, ""))
	row("  at first attempt", percent(s.First.Tasks, ""))
	row("share of tests", percent(s.Two.Tests, ""))
	row("  at first attempt", percent(s.First.Tests, ""))
	row("mean over tasks", mean(s.Two))
	row("  at first attempt", mean(s.First))
}

func (s *ARCScore) unscoredRow(row func(label, text string)) {
	if s.Unscored > 0 {
		row("not scored", fmt.Sprintf(`%d, for want of a test's "output" (or give --solutions)`, s.Unscored))
	}
}

func gridRows(g *GridScore, row func(label, text string)) {
	if g.rows(row); g.Two.Tasks.Of > 0 {
		for _, c := range g.Copies {
			row(string(c.Variation), percent(c.Tasks, "")+" with every test right")
			row("  changed", fmt.Sprintf("%s: %d gained, %d lost", percent(c.Changed, ""), c.Gained, c.Lost))
		}
	}
	g.unscoredRow(row)
	if g.EffortCutShort > 0 {
		row("effort cut short", fmt.Sprintf("%d, by the time limit or Ctrl-C, so another run may differ (--timeout 0 lifts the limit)", g.EffortCutShort))
	}
	row("data", fmt.Sprintf("sha256 %.16s", g.Hash))
	var groups []string
	for _, names := range g.Same {
		groups = append(groups, strings.Join(names, " = "))
	}
	row("duplicates", strings.TrimSpace(fmt.Sprint(g.Duplicates, "  ", firstFew(groups, ", "))))
}

// Print writes any listed answers and then the totals, and names the first few tasks that were wrong.
func (e *Evaluation) Print(w io.Writer) {
	for _, a := range e.Answers {
		a.print(w)
	}
	t := e.rows()
	t.addNames("wrong", e.Wrong)
	t.print(w)
}
