package experiment

// The scores of trials become lines, and lines become figures.

import (
	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
)

// A measure is one part of a score, and the axis that shows it.
type measure struct {
	axis report.Axis
	of   func(score) float64
}

var (
	hitRatio = measure{report.Axis{Label: "Hit ratio", Share: true}, func(s score) float64 { return s.Hits }}
	accuracy = measure{report.Axis{Label: "Query accuracy", Share: true}, func(s score) float64 { return s.Right }}
	held     = measure{report.Axis{Label: "Share decoded rightly", Share: true}, func(s score) float64 { return s.Held }}
	nodes    = measure{report.Axis{Label: "Nodes expanded a task (log)", Log: true}, func(s score) float64 { return s.Nodes }}
	seconds  = measure{report.Axis{Label: "Seconds a task (log)", Log: true}, func(s score) float64 { return s.Seconds }}
)

// A line is the scores of one method at several x. They can be read once the sweep is done.
type line struct {
	name string
	xs   []int
	// scores returns the score of each seed at xs[i].
	scores func(i int) []score
}

// overTests plans a line on which one model sits a test for each x.
func (pl *planner) overTests(kind *sweep.Kind[trial, []score], name string, m *model, xs []int, at func(x int) test) line {
	return testLine(name, xs, kind.Add(pl.plan, trial{m, each(xs, at)}, pl.seeds...))
}

// testLine takes the score at xs[i] from test i of each run.
func testLine(name string, xs []int, runs [][]score) line {
	return line{name, xs, func(i int) []score { return each(runs, func(s []score) score { return s[i] }) }}
}

// overModels plans a line with a model for each x, and shows test number n of those that it sits.
func (pl *planner) overModels(name string, xs []int, n int, at func(x int) trial) line {
	runs := each(xs, func(x int) [][]score { return trials.Add(pl.plan, at(x), pl.seeds...) })
	return line{name, xs, func(i int) []score { return each(runs[i], func(s []score) score { return s[n] }) }}
}

func (l line) points(m measure) []report.Point {
	points := make([]report.Point, len(l.xs))
	for i, x := range l.xs {
		points[i] = report.Mean(float64(x), each(l.scores(i), m.of)...)
	}
	return points
}

// plot draws a measure of some lines: as bars if x has names.
func plot(title string, x report.Axis, m measure, lines []line, others ...report.Series) report.Figure {
	p := &report.Plot{Form: report.Lines, X: x, Y: m.axis}
	if len(x.Names) > 0 {
		p.Form = report.Bars
	}
	for _, l := range lines {
		p.Series = append(p.Series, report.Series{Name: l.name, Points: l.points(m)})
	}
	p.Series = append(p.Series, others...)
	return report.Figure{Title: title, Plot: p}
}

// pair draws hit ratio, with any published values, and query accuracy beside it.
func pair(title string, x report.Axis, lines []line, theirs ...report.Series) []report.Figure {
	return []report.Figure{
		plot(title+": hit ratio", x, hitRatio, lines, theirs...),
		plot(title+": query accuracy", x, accuracy, lines),
	}
}
