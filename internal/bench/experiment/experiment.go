// Package experiment repeats a paper's experiments, and reports what came out.
//
// An experiment is a function in two halves. The first adds runs to a sweep.
// The second, which it returns, turns their results into a section of the report.
package experiment

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/lab/theory"
)

// seedCount is the number of times that each measurement is made.
const seedCount = 3

// A Suite is the experiments of one paper.
type Suite struct {
	// Name is the suite's name on the command line.
	Name, Title string

	text        []string
	experiments []experiment
}

// Suites lists every suite.
var Suites = []*Suite{&analogies, &alignment}

// Kinds returns every kind of run that a suite plans, for a process that is given runs to do.
func Kinds() []sweep.Measurer {
	return append([]sweep.Measurer{&trials, &timings, &portraits}, theory.Kinds...)
}

type experiment struct {
	id, title string
	plan      func(*planner) func() report.Section
}

// A planner is what an experiment plans its runs with.
type planner struct {
	plan  *sweep.Plan
	seeds []uint64
	quick bool
}

// sized chooses a setting by the size of the study.
func sized[T any](pl *planner, quick, full T) T {
	if pl.quick {
		return quick
	}
	return full
}

// inQuick returns a paragraph on what a quick run does differently, if this is one.
func (pl *planner) inQuick(text string) []string {
	return sized(pl, []string{"In this quick run, " + text}, nil)
}

// Options say how to run a suite.
type Options struct {
	// Dir takes the report, and the results of the runs in a folder of their own.
	Dir   string
	Seed  uint64
	Quick bool
	// Only names the experiments to run. Empty means all.
	Only []string
}

// A Study is a suite that has been planned.
type Study struct {
	sweep.Plan

	dir    string
	report report.Report
	finish []func() report.Section // for each section of the report
}

// IDs returns the names of the suite's experiments.
func (s *Suite) IDs() []string {
	return each(s.experiments, func(e experiment) string { return e.id })
}

// Plan plans the suite's runs, and checks that its results can be written.
func (s *Suite) Plan(o Options) (*Study, error) {
	for _, id := range o.Only {
		if !slices.Contains(s.IDs(), id) {
			return nil, fmt.Errorf("no experiment %q (use %s)", id, strings.Join(s.IDs(), ", "))
		}
	}
	study := &Study{Plan: sweep.Plan{Dir: filepath.Join(o.Dir, "runs")}, dir: o.Dir}
	for _, file := range []string{report.PageFile, report.ResultsFile, filepath.Join("runs", "result")} {
		if err := disk.CheckWritable(filepath.Join(o.Dir, file)); err != nil {
			return nil, err
		}
	}
	pl := &planner{plan: &study.Plan, quick: o.Quick}
	for rng := rand.New(rand.NewPCG(o.Seed, 0)); len(pl.seeds) < seedCount; {
		// Small enough to be exact in any reader of JSON.
		pl.seeds = append(pl.seeds, uint64(rng.Uint32()))
	}
	study.report = report.Report{Title: s.Title, Text: s.text, Settings: []report.Setting{
		{Name: "Size", Value: sized(pl, "quick: few points and brief training, so verdicts may differ from a full run's", "full")},
		{Name: "Seed", Value: fmt.Sprint(o.Seed)},
		{Name: "Seeds of the runs", Value: strings.Trim(fmt.Sprint(pl.seeds), "[]")},
		{Name: "Machine", Value: fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())},
	}}
	for _, e := range s.experiments {
		if len(o.Only) == 0 || slices.Contains(o.Only, e.id) {
			study.report.Sections = append(study.report.Sections, report.Section{ID: e.id, Title: e.title})
			study.finish = append(study.finish, e.plan(pl))
		}
	}
	return study, nil
}

// Run does the runs that are missing, and writes the report. Progress is as in [sweep.Plan.Do].
func (s *Study) Run(ctx context.Context, progress func(kind string, share float64)) (*report.Report, error) {
	if err := s.Do(ctx, progress); err != nil {
		return nil, err
	}
	for i, heading := range s.report.Sections {
		section := s.finish[i]()
		section.ID, section.Title = heading.ID, heading.Title
		s.report.Sections[i] = section
	}
	return &s.report, s.report.Write(s.dir)
}

// each returns what f makes of each item.
func each[T, R any](items []T, f func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
