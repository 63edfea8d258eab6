package batch

import (
	"fmt"
	"io"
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

// rows returns a label and a text for each total.
func (e *Evaluation) rows() (rows [][]string) {
	row := func(label, text string) { rows = append(rows, []string{label, text}) }
	row("hit ratio", percent(e.Hits, "no tasks"))
	if onlyGrids := e.Grids != nil && e.Grids.Two.Tasks.Of+e.Grids.Unscored == e.Tasks; !onlyGrids {
		row("query accuracy", percent(e.Right, `unknown: no test has an "output"`))
		row("  where determined", percent(e.RightIfDetermined, "none"))
		e.formRows(row)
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

func gridRows(g *GridScore, row func(label, text string)) {
	if g.Two.Tasks.Of > 0 {
		row("every test right", percent(g.Two.Tasks, ""))
		row("  at first attempt", percent(g.First.Tasks, ""))
		row("share of tests", percent(g.Two.Tests, ""))
		row("  at first attempt", percent(g.First.Tests, ""))
		for _, c := range g.Copies {
			row(string(c.Variation), percent(c.Tasks, "")+" with every test right")
			row("  changed", fmt.Sprintf("%s: %d gained, %d lost", percent(c.Changed, ""), c.Gained, c.Lost))
		}
	}
	if g.Unscored > 0 {
		row("not scored", fmt.Sprintf(`%d, for want of a test's "output" (or give --solutions)`, g.Unscored))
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
	rows := e.rows()
	if len(e.Wrong) > 0 {
		rows = append(rows, []string{"wrong", firstFew(e.Wrong, " ")})
	}
	for _, row := range rows {
		fmt.Fprintf(w, "%-20s%s\n", row[0], report.Printable(row[1]))
	}
}
