package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/format/disk"
)

// A Folder keeps the result of each task of grids, the totals and a gallery.
type Folder struct {
	Dir string
	// Sources are the files and folders that the tasks come from.
	Sources []string
	// Version is that of likewise, for the record.
	Version string
	// Do does the plan's missing runs.
	Do func(*sweep.Plan) error
}

// Keep scores the tasks, and solves only those whose results the folder lacks.
// It returns the path of the gallery, which is not written if no task was sound.
func (v *Evaluator) Keep(ctx context.Context, stream iter.Seq[batch.Entry], f Folder) (e *Evaluation, page string, err error) {
	v.begin()
	entries, err := batch.Collect(ctx, stream)
	if err != nil {
		return nil, "", err
	}
	page, results := filepath.Join(f.Dir, report.PageFile), filepath.Join(f.Dir, report.ResultsFile)
	var guard disk.Inputs
	for _, entry := range entries {
		guard.Add(entry.Files()...)
	}
	err = cmp.Or(outsideOf(f.Sources, f.Dir), guard.Check(page), guard.Check(results), disk.CheckWritable(page), disk.CheckWritable(results))
	if err != nil {
		return nil, "", err
	}
	plan := &sweep.Plan{Dir: filepath.Join(f.Dir, "runs")}
	cases, err := v.Plan(plan, entries)
	if err != nil {
		return nil, "", err
	}
	if plan.Len() > 0 {
		if err := f.Do(plan); err != nil {
			return nil, "", cmp.Or(ctx.Err(), withoutTasks(err))
		}
	}

	gallery := report.Gallery{Title: "likewise on ARC grids", Settings: v.settings(f.Version)}
	for _, tried := range cases() {
		score := v.Score(ctx, &tried)
		v.add(score, tried.Err)
		if !v.Totals {
			gallery.Tasks = append(gallery.Tasks, exhibit(tried))
		}
	}
	e = v.evaluation()
	if plan.Len() == 0 {
		return e, "", nil // as after a slip in a name, so an earlier gallery stays
	}
	gallery.Totals = e.rows()
	data, err := json.MarshalIndent(keptEvaluation{"likewise-eval", 1, gallery.Settings, e}, "", " ")
	if err != nil {
		return nil, "", err
	}
	return e, page, errors.Join(disk.Write(results, append(data, '\n')), gallery.Write(page))
}

// withoutTasks shortens the error of failed runs. A run is named by its
// settings, and those hold a whole task, perhaps a held-out one.
func withoutTasks(err error) error {
	return errors.New(regexp.MustCompile(`,"task":\{[^}]*\}`).ReplaceAllString(err.Error(), ""))
}

type keptEvaluation struct {
	Format   string           `json:"format"`
	Version  int              `json:"version"`
	Settings []report.Setting `json:"settings"`
	*Evaluation
}

func (v *Evaluator) settings(version string) []report.Setting {
	limit := v.Timeout.String()
	if v.Timeout == 0 {
		limit = "none"
	}
	return []report.Setting{
		{Name: "Version", Value: version},
		{Name: "Time limit for a task", Value: limit},
		{Name: "Parts left out", Value: cmp.Or(strings.Join(v.Options.Without, ", "), "none")},
	}
}

// outsideOf refuses a folder of results within one of tasks, where the next run would take them for tasks.
func outsideOf(paths []string, dir string) error {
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
