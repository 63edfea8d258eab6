package batch

// An evaluation that is kept in a folder is a sweep, with one run for each grid task and each changed copy.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
)

// A Folder is where an evaluation keeps the result of each grid task, the totals, and a gallery of the attempts.
type Folder struct {
	Dir string
	// Sources are the files and folders that the tasks come from. Dir must lie outside them.
	Sources []string
	// Version is the version of likewise, which the gallery shows.
	Version string
	// Do does a plan's missing runs, on this machine or on a cluster.
	Do func(*sweep.Plan) error
}

// Keep scores the tasks, but solves only those whose results the folder lacks. It returns the path of the gallery.
// If no task could be read, as after a mistyped name, it writes nothing and the path is empty.
func (v *Evaluator) Keep(ctx context.Context, stream iter.Seq[Entry], f Folder) (e *Evaluation, page string, err error) {
	start := time.Now()
	entries, err := Collect(ctx, stream)
	if err != nil {
		return nil, "", err
	}
	var inputs []string
	for _, entry := range entries {
		inputs = append(inputs, entry.Files()...)
	}
	build, err := executableHash()
	if err := cmp.Or(checkOutside(f.Sources, f.Dir), report.CheckFolder(f.Dir, inputs...), err); err != nil {
		return nil, "", err
	}
	plan := &sweep.Plan{Dir: sweep.RunsDir(f.Dir)}
	var planned []func() taskResults
	for _, entry := range entries {
		planned = append(planned, v.addRuns(plan, entry, build))
	}
	if plan.Len() > 0 {
		if err := f.Do(plan); err != nil {
			return nil, "", cmp.Or(ctx.Err(), withoutTasks(err))
		}
	}

	var scores []taskScore
	gallery := report.Gallery{Title: "likewise on ARC grids", Settings: v.settings(f.Version)}
	for _, results := range planned {
		r := results()
		score := v.score(ctx, r)
		v.reportError(score)
		scores = append(scores, score)
		if !v.TotalsOnly {
			gallery.Tasks = append(gallery.Tasks, galleryTask(r, score))
		}
	}
	e = v.total(scores, start)
	if plan.Len() == 0 {
		return e, "", nil
	}
	gallery.Totals = e.rows()
	return e, filepath.Join(f.Dir, report.PageFile), gallery.Write(f.Dir, keptEvaluation{"likewise-eval", 1, gallery.Settings, e})
}

// A keptEvaluation is the content of the folder's file of results.
type keptEvaluation struct {
	Format   string           `json:"format"`
	Version  int              `json:"version"`
	Settings []report.Setting `json:"settings"`
	*Evaluation
}

// gridSettings are the settings of one run. They hold the task's grids, so that a cluster's nodes do not need
// its file. They hold neither its name nor its true answers.
type gridSettings struct {
	// Build is a hash of the executable, so that results from other code are not reused.
	Build     string        `json:"build"`
	Timeout   time.Duration `json:"timeout"`
	Effort    float64       `json:"effort,omitempty"`
	Without   []string      `json:"without,omitempty"`
	Variation Variation     `json:"variation,omitempty"`
	Task      taskGrids     `json:"task"`
}

// GridRuns is the kind of run that [Evaluator.Keep] plans. A cluster's workers must be given it.
var GridRuns = &sweep.Kind[gridSettings, outcome]{
	Name: "grid-task", Revision: 1,
	Measure: func(ctx context.Context, settings gridSettings, _ uint64) (outcome, error) {
		s := Solver{Options: likewise.Options{Effort: settings.Effort, Without: settings.Without}, Timeout: settings.Timeout}
		return s.solveVariation(ctx, settings.Task, settings.Variation), nil
	},
}

// addRuns plans a run for a task and for each of its copies. The function that it returns gives their results
// once the plan is done. An entry that is not a grid task gets no runs, and an error as its result.
func (v *Evaluator) addRuns(p *sweep.Plan, e Entry, build string) func() taskResults {
	grids, ok := gridsOf(e)
	if !ok {
		_, err := e.Task()
		err = cmp.Or(err, errors.New(e.Name()+": not every board is a grid, and only results for grids are kept (leave out --out)"))
		return func() taskResults { return taskResults{entry: e, err: err} }
	}
	variations := append([]Variation{unchanged}, v.Vary...)
	var outcomes [][]outcome
	for _, variation := range variations {
		outcomes = append(outcomes, GridRuns.Add(p, gridSettings{build, v.Timeout, v.Options.Effort, v.Options.Without, variation, grids}, 0))
	}
	return func() taskResults {
		r := taskResults{entry: e}
		for i, variation := range variations {
			r.add(variation, outcomes[i][0])
		}
		return r
	}
}

func executableHash() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return fmt.Sprintf("%.8x", hash.Sum(nil)), err
}

// withoutTasks removes the grids from the error of failed runs. That error quotes each run's settings, which hold
// a whole task: too long to read, and perhaps from a test set that must stay unseen.
func withoutTasks(err error) error {
	return errors.New(regexp.MustCompile(`,"task":\{[^}]*\}`).ReplaceAllString(err.Error(), ""))
}

func (v *Evaluator) settings(version string) []report.Setting {
	limit, effort := "none", "no bound"
	if v.Timeout > 0 {
		limit = v.Timeout.String()
	}
	if v.Options.Effort > 0 {
		effort = strconv.FormatFloat(v.Options.Effort, 'f', -1, 64)
	}
	return []report.Setting{
		{Name: "Version", Value: version},
		{Name: "Time limit for a task", Value: limit},
		{Name: "Parts left out", Value: cmp.Or(strings.Join(v.Options.Without, ", "), "none")},
		{Name: "Effort for a task", Value: effort},
	}
}

// checkOutside returns an error if dir is within any of paths, where the next evaluation would read the results as
// tasks.
func checkOutside(paths []string, dir string) error {
	above, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	for below := ""; above != below; above, below = filepath.Dir(above), above {
		if here, err := os.Stat(above); err == nil && slices.ContainsFunc(paths, func(path string) bool {
			tasks, err := os.Stat(path)
			return err == nil && os.SameFile(here, tasks)
		}) {
			return fmt.Errorf("%s: the results would lie among the tasks, and be read as tasks next time (choose a folder outside them)", dir)
		}
	}
	return nil
}
