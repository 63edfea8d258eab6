package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/batch"
	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/report"
	"github.com/likewise/likewise/internal/sweep"
)

// keep evaluates through a sweep, and writes the totals and the gallery.
func (c *evalCommand) keep(cmd *cobra.Command, args []string, stream iter.Seq[likewise.Entry]) error {
	entries, err := batch.Collect(cmd.Context(), stream)
	if err != nil {
		return err
	}
	page, results := filepath.Join(c.dir, report.PageFile), filepath.Join(c.dir, report.ResultsFile)
	plan := &sweep.Plan{Dir: filepath.Join(c.dir, "runs")}
	var guard disk.Inputs
	for _, e := range entries {
		guard.Add(e.Files()...)
	}
	if err := cmp.Or(outsideOf(args, c.dir), guard.Check(page), guard.Check(results),
		disk.CheckWritable(page), disk.CheckWritable(results), disk.CheckWritable(filepath.Join(plan.Dir, "result"))); err != nil {
		return err
	}
	collect, err := c.Plan(plan, entries)
	if err != nil {
		return err
	}
	if plan.Len() > 0 {
		if err := c.do(cmd, plan); cmd.Context().Err() != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "the finished tasks are kept; run the same command to go on")
			return cmd.Context().Err()
		} else if err != nil {
			// A failed run is named by its settings, and those hold a whole task, perhaps a held-out one.
			return errors.New(regexp.MustCompile(`,"task":\{[^}]*\}`).ReplaceAllString(err.Error(), ""))
		}
	}

	gallery := report.Gallery{Title: "likewise on ARC grids", Settings: c.settings()}
	for _, tried := range collect() {
		score := c.Score(cmd.Context(), &tried)
		if c.add(cmd, score, tried.Err); !c.totals {
			gallery.Tasks = append(gallery.Tasks, exhibit(tried))
		}
	}
	e := c.evaluation()
	// With no sound task, as after a slip in a name, an earlier gallery stays.
	if plan.Len() > 0 {
		gallery.Totals = e.rows()
		data, err := json.MarshalIndent(keptEvaluation{"likewise-eval", 1, gallery.Settings, e}, "", " ")
		if err != nil {
			return err
		}
		if err := errors.Join(disk.Write(results, append(data, '\n')), gallery.Write(page)); err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "wrote", printable(page))
	}
	return c.finish(cmd, e)
}

type keptEvaluation struct {
	Format   string           `json:"format"`
	Version  int              `json:"version"`
	Settings []report.Setting `json:"settings"`
	*evaluation
}

func (c *evalCommand) settings() []report.Setting {
	limit := c.Timeout.String()
	if c.Timeout == 0 {
		limit = "none"
	}
	return []report.Setting{
		{Name: "Version", Value: version()},
		{Name: "Time limit for a task", Value: limit},
		{Name: "Parts left out", Value: cmp.Or(strings.Join(c.Options.Without, ", "), "none")},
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
