package experiment

// This file turns the scores of trials into lines, and lines into figures.

import (
	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
)

// A measure is one field of a score, and the axis that shows it.
type measure struct {
	axis report.Axis
	of   func(score) float64
}

var (
	hitRatio      = measure{report.Axis{Label: "Hit ratio", Share: true}, func(s score) float64 { return s.Hits }}
	accuracy      = measure{report.Axis{Label: "Query accuracy", Share: true}, func(s score) float64 { return s.Right }}
	chainAccuracy = measure{report.Axis{Label: "Share decoded rightly", Share: true}, func(s score) float64 { return s.Held }}
	nodes         = measure{report.Axis{Label: "Nodes expanded a task (log)", Log: true}, func(s score) float64 { return s.Nodes }}
	seconds       = measure{report.Axis{Label: "Seconds a task (log)", Log: true}, func(s score) float64 { return s.Seconds }}
)

// A line is the scores of one method at several values of x. They can be read once the runs are done.
type line struct {
	name string
	xs   []int
	// scores returns the score of each seed at xs[i].
	scores func(i int) []score
}

// overTests plans a line on which one model is trained, and then given a different test for each x.
func (pl *planner) overTests(kind *sweep.Kind[trial, []score], name string, m *modelSpec, xs []int, at func(x int) test) line {
	return testLine(name, xs, kind.Add(pl.plan, trial{m, mapSlice(xs, at)}, pl.seeds...))
}

// testLine returns a line whose score at xs[i] is that of test i. There is a run for each seed.
func testLine(name string, xs []int, runs [][]score) line {
	return line{name, xs, func(i int) []score { return mapSlice(runs, func(s []score) score { return s[i] }) }}
}

// overModels plans a line with a different model for each x. It shows the score of each model's test number n.
func (pl *planner) overModels(name string, xs []int, n int, at func(x int) trial) line {
	runs := mapSlice(xs, func(x int) [][]score { return trials.Add(pl.plan, at(x), pl.seeds...) })
	return line{name, xs, func(i int) []score { return mapSlice(runs[i], func(s []score) score { return s[n] }) }}
}

func (l line) points(m measure) []report.Point {
	points := make([]report.Point, len(l.xs))
	for i, x := range l.xs {
		points[i] = report.Mean(float64(x), mapSlice(l.scores(i), m.of)...)
	}
	return points
}

// plot draws one measure of some lines, followed by other series such as published values.
func plot(title string, x report.Axis, m measure, lines []line, others ...report.Series) report.Figure {
	series := mapSlice(lines, func(l line) report.Series { return report.Series{Name: l.name, Points: l.points(m)} })
	return plotSeries(title, x, m.axis, append(series, others...)...)
}

// plotSeries draws series as lines, or as bars if x has names.
func plotSeries(title string, x, y report.Axis, series ...report.Series) report.Figure {
	p := &report.Plot{Form: report.Lines, X: x, Y: y, Series: series}
	if len(x.Names) > 0 {
		p.Form = report.Bars
	}
	return report.Figure{Title: title, Plot: p}
}

// plotPair returns two plots: hit ratio, with any published values, and query accuracy.
func plotPair(title string, x report.Axis, lines []line, theirs ...report.Series) []report.Figure {
	return []report.Figure{
		plot(title+": hit ratio", x, hitRatio, lines, theirs...),
		plot(title+": query accuracy", x, accuracy, lines),
	}
}
