// Package experiment repeats the experiments of the two papers that likewise is based on, and reports the results.
//
// An experiment is a function in two halves. The first adds runs to a sweep. The second, which it returns, is
// called when the runs are done, and turns their results into a section of the report.
package experiment

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/bench/theory"
)

// seedCount is the number of times that each measurement is made, except at full size, where it is made once.
const seedCount = 3

// A Suite is the experiments of one paper.
type Suite struct {
	// Name is the suite's name on the command line.
	Name, Title string

	text        []string
	experiments []experiment
	fullSize    *Suite // takes its place under Options.FullSize
}

// HasFullSize reports whether the suite can be run with Options.FullSize.
func (s *Suite) HasFullSize() bool { return s.fullSize != nil }

// Suites lists every suite.
var Suites = []*Suite{&analogies, &alignment}

// Kinds returns every kind of run that a suite plans. A cluster's workers must be given them.
func Kinds() []sweep.Measurer {
	return append([]sweep.Measurer{&trials, &timings, &analyses, &graphTrials}, theory.Kinds...)
}

type experiment struct {
	id, title string
	plan      func(*planner) func() report.Section
}

// A planner holds what an experiment needs in order to add its runs.
type planner struct {
	plan            *sweep.Plan
	seeds           []uint64
	quick, fullSize bool
}

// quickOrFull returns the first value for a quick study, and the second for a full one.
func quickOrFull[T any](pl *planner, quick, full T) T {
	if pl.quick {
		return quick
	}
	return full
}

// quickNote returns a paragraph that says what a quick study does differently, or none for a full study.
func (pl *planner) quickNote(text string) []string {
	return quickOrFull(pl, []string{"In this quick run, " + text}, nil)
}

// Options say how to run a suite.
type Options struct {
	// Dir is the folder for the report and for the runs' results.
	Dir   string
	Seed  uint64
	Quick bool
	// FullSize asks for the paper's own sizes, in a suite that otherwise shrinks them.
	FullSize bool
	// Only names the experiments to run. Empty means all.
	Only []string
}

// A Study is a suite whose runs have been planned. Call its Do method, and then Report.
type Study struct {
	*sweep.Plan

	dir    string
	report report.Report
	finish []func() report.Section // for each section of the report
}

// IDs returns the names of the suite's experiments.
func (s *Suite) IDs() []string {
	return mapSlice(s.experiments, func(e experiment) string { return e.id })
}

// Plan plans the suite's runs, and checks that its results can be written.
func (s *Suite) Plan(o Options) (*Study, error) {
	size, seeds := "full", seedCount
	switch {
	case o.FullSize && (o.Quick || !s.HasFullSize()):
		return nil, errors.New("only the alignment paper has a run at full size, and that cannot also be quick")
	case o.FullSize:
		s, size, seeds = s.fullSize, "the paper's own sets", 1
	case o.Quick:
		size = "quick: few points and brief training, so verdicts may differ from a full run's"
	case s.HasFullSize():
		size = "default: smaller sets than the paper's"
	}
	for _, id := range o.Only {
		if !slices.Contains(s.IDs(), id) {
			return nil, fmt.Errorf("no experiment %q (use %s)", id, strings.Join(s.IDs(), ", "))
		}
	}
	if err := report.CheckFolder(o.Dir); err != nil {
		return nil, err
	}
	study := &Study{Plan: &sweep.Plan{Dir: sweep.RunsDir(o.Dir)}, dir: o.Dir}
	pl := &planner{plan: study.Plan, quick: o.Quick, fullSize: o.FullSize}
	for rng := rand.New(rand.NewPCG(o.Seed, 0)); len(pl.seeds) < seeds; {
		// 32 bits, since many readers of JSON would round a 64-bit number.
		pl.seeds = append(pl.seeds, uint64(rng.Uint32()))
	}
	study.report = report.Report{Title: s.Title, Text: s.text, Settings: []report.Setting{
		{Name: "Size", Value: size},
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

// Report makes the report from the results of the runs, and writes it.
func (s *Study) Report() (*report.Report, error) {
	for i, heading := range s.report.Sections {
		section := s.finish[i]()
		section.ID, section.Title = heading.ID, heading.Title
		s.report.Sections[i] = section
	}
	return &s.report, s.report.Write(s.dir)
}

// mapSlice returns what f makes of each item.
func mapSlice[T, R any](items []T, f func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
