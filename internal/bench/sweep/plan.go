package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// A Plan is a set of runs to do, and the folder that keeps their results.
type Plan struct {
	// Dir is the folder of the result files. Plans may share one.
	Dir string
	// Slurm, unless nil, does the runs in place of this machine.
	Slurm *Slurm

	jobs   []*job
	byFile map[string]*job
	err    error // the first error from Add, which Do returns
}

// RunsDir returns the folder for the runs' results, within a command's output folder.
func RunsDir(out string) string { return filepath.Join(out, "runs") }

// A job is a run that has been added to a plan.
type job struct {
	Run
	kind    Measurer
	alone   bool
	seconds float64                       // a guess at its CPU time
	into    []func(json.RawMessage) error // each decodes the result into a slice that Add returned
}

// Add plans a run for each seed, and returns the slice that Plan.Do fills with
// their results. A run that is added twice is done once.
func (k *Kind[S, R]) Add(p *Plan, settings S, seeds ...uint64) []R {
	data, err := json.Marshal(settings)
	p.err = cmp.Or(p.err, err)
	if p.byFile == nil {
		p.byFile = map[string]*job{}
	}
	results := make([]R, len(seeds))
	for i, seed := range seeds {
		r := Run{k.Name, k.Revision, data, seed}
		j := p.byFile[r.file()]
		if j == nil {
			j = &job{Run: r, kind: k, alone: k.Alone, seconds: 1}
			if k.Cost != nil {
				j.seconds = k.Cost(settings)
			}
			p.jobs, p.byFile[r.file()] = append(p.jobs, j), j
		}
		j.into = append(j.into, func(result json.RawMessage) error { return json.Unmarshal(result, &results[i]) })
	}
	return results
}

// Len returns the number of different runs.
func (p *Plan) Len() int { return len(p.jobs) }

// Missing returns the runs whose result in p.Dir is absent or damaged.
func (p *Plan) Missing() []Run {
	var runs []Run
	for _, j := range p.missing() {
		runs = append(runs, j.Run)
	}
	return runs
}

func (p *Plan) missing() []*job {
	return slices.DeleteFunc(slices.Clone(p.jobs), func(j *job) bool { return hasResult(p.Dir, j.Run) })
}

// Do does the missing runs, and then reads every result from its
// file. A run that fails does not stop the others.
//
// As each run ends, progress, if not nil, is told its kind and its share of the
// missing work. It is called from several goroutines.
func (p *Plan) Do(ctx context.Context, progress func(kind string, share float64)) error {
	if p.err != nil {
		return p.err
	}
	jobs, total := p.missing(), 0.0
	for _, j := range jobs {
		total += j.seconds
	}
	// Starting the longest runs first makes the cores finish at about the same time.
	slices.SortStableFunc(jobs, func(a, b *job) int { return cmp.Compare(b.seconds, a.seconds) })
	do := doLocally
	if p.Slurm != nil {
		do = p.Slurm.do
	}
	failures, err := do(ctx, p.Dir, jobs, func(j *job) {
		if progress != nil {
			progress(j.Kind, j.seconds/total)
		}
	})
	if err != nil {
		return err
	}
	if len(failures) > 0 {
		const shown = 3
		return fmt.Errorf("%d of %d runs failed; the others are kept, and running again tries only these:\n%w",
			len(failures), p.Len(), errors.Join(failures[:min(len(failures), shown)]...))
	}
	return p.collect()
}

// doLocally does jobs on this machine's cores, calls done as each ends, and returns the errors of those that failed.
func doLocally(ctx context.Context, dir string, jobs []*job, done func(*job)) ([]error, error) {
	failures := make([]error, len(jobs))
	phase := func(alone bool, workers int) {
		var group errgroup.Group
		group.SetLimit(workers)
		for i, j := range jobs {
			group.Go(func() error {
				if j.alone == alone && ctx.Err() == nil {
					if failures[i] = Execute(ctx, dir, j.Run, j.kind); ctx.Err() == nil {
						done(j)
					}
				}
				return nil
			})
		}
		_ = group.Wait() // the errors are in failures
	}
	phase(false, runtime.GOMAXPROCS(0))
	phase(true, 1)
	return slices.DeleteFunc(failures, func(err error) bool { return err == nil }), ctx.Err()
}

// collect reads every result into the slices that Add returned.
func (p *Plan) collect() error {
	for _, j := range p.jobs {
		result, err := load(p.Dir, j.Run)
		if err != nil {
			return err
		}
		for _, into := range j.into {
			if err := into(result); err != nil {
				return fmt.Errorf("%s: %w; delete the file and run again", j.file(), err)
			}
		}
	}
	return nil
}
