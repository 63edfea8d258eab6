package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/batch"
)

type solveCommand struct {
	solverFlags
	pictures pictureFlags
	choices  []string
}

func newSolve() *cobra.Command {
	var c solveCommand
	cmd := &cobra.Command{
		Use:   "solve BEFORE AFTER [BEFORE AFTER]... QUERY | TASK...",
		Short: "Find the program behind examples, and answer a query",
		Long: `Solve finds a short program that turns each picture before into its picture
after, and runs it on the query. A TASK is a .json, .jsonl or spec.yml file, a
folder of them, or - for standard input. Tasks run on all cores.

The world is chosen from the input: paper for shapes on a 3×3 board, and scene
for objects of any appearance that move, turn, grow, change colour or multiply.
See likewise apply --help for their primitives. Given choices, solve scores each
and answers with the best.

Exit status: 0 all solved, 1 some task without a program, 2 bad input or usage.`,
		Example: `  likewise solve before.png after.png query.png --out answer.png
  likewise solve before.png after.png query.png --choice a.png --choice b.png
  likewise solve task.json --trace steps.png
  likewise solve task.json --world scene --grid 5x4
  likewise solve tasks.jsonl --json --timeout 1s`,
		Args: needs(1, math.MaxInt, "pictures (before, after, query) or task files"),
		RunE: c.run,
	}
	c.addSearch(cmd)
	cmd.Flags().StringArrayVar(&c.choices, "choice", nil, "a `BOARD` that may be the answer; give the flag once for each")
	c.pictures.add(cmd, "; a folder when there are several")
	return cmd
}

// A job is a task, and where the pictures of its answers go.
type job struct {
	entry likewise.Entry
	files []pictureFiles // for each query, if any are wanted
}

// An outcome is what a job leaves to be printed.
type outcome struct {
	text   []byte
	status status
	err    error
}

func (c *solveCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.prepare(); err != nil {
		return err
	}
	inputs := []string{c.world, c.guide}
	for _, source := range c.choices {
		choice, files, err := likewise.LoadBoard(cmd.InOrStdin(), source)
		if err != nil {
			return err
		}
		c.Choices, inputs = append(c.Choices, choice), append(inputs, files...)
	}
	ctx, worst := cmd.Context(), success
	jobs, err := c.jobs(ctx, likewise.Entries(cmd.InOrStdin(), args...), inputs)
	if err != nil {
		return err
	}
	all, err := batch.Map(ctx, jobs, func(j job) outcome { return c.do(ctx, j) }, func(o outcome) error {
		if worst = max(worst, o.status); o.err != nil {
			complain(cmd.ErrOrStderr(), o.err)
		}
		_, err := cmd.OutOrStdout().Write(o.text)
		return err
	})
	if err != nil {
		return err
	}
	if !all {
		complain(cmd.ErrOrStderr(), errors.New("interrupted; any further tasks were not tried"))
		worst = max(worst, incomplete)
	}
	return worst
}

// jobs streams the tasks, unless pictures are wanted. Then it must see them all
// first, to name the files and to know that none is a later task's input.
func (c *solveCommand) jobs(ctx context.Context, entries iter.Seq[likewise.Entry], inputs []string) (iter.Seq[job], error) {
	if !c.pictures.wanted() {
		return func(yield func(job) bool) {
			entries(func(e likewise.Entry) bool { return yield(job{entry: e}) })
		}, nil
	}
	var jobs []job
	var names []string
	// Unlike a loop, Map can be interrupted while the entries wait on a terminal.
	all, _ := batch.Map(ctx, entries, func(e likewise.Entry) likewise.Entry { return e }, func(e likewise.Entry) error {
		jobs, inputs = append(jobs, job{entry: e}), append(inputs, e.Files()...)
		names = append(names, e.Name())
		for q := 1; q < e.Queries(); q++ {
			names = append(names, e.Name())
		}
		return nil
	})
	if !all {
		return nil, ctx.Err()
	}
	files, err := c.pictures.plan(names, inputs)
	if err != nil {
		return nil, err
	}
	for i := range jobs {
		n := max(1, jobs[i].entry.Queries())
		jobs[i].files, files = files[:n], files[n:]
	}
	return slices.Values(jobs), nil
}

// solved is a result's line of JSON.
type solved struct {
	likewise.Result
	Answers []savedAnswer `json:"answers"`
}

type savedAnswer struct {
	likewise.Answer
	pictureFiles
}

// failed is the line of a task that could not be read, or whose pictures could not be saved.
type failed struct {
	Task   string `json:"task"`
	Status string `json:"status"`
	Error  string `json:"error"`
}

func (c *solveCommand) do(ctx context.Context, j job) outcome {
	res, err := c.Solve(ctx, j.entry)
	line := solved{res, make([]savedAnswer, len(res.Answers))}
	for i, a := range res.Answers {
		line.Answers[i].Answer = a
		if j.files != nil && res.Status == likewise.Solved && err == nil {
			line.Answers[i].pictureFiles, err = j.files[i], j.files[i].save(a.Output)
		}
	}

	var text bytes.Buffer
	o := outcome{err: err}
	switch {
	case err != nil && c.json:
		o.err = errors.Join(err, json.NewEncoder(&text).Encode(failed{j.entry.Name(), "error", err.Error()}))
	case err == nil && c.json:
		o.err = json.NewEncoder(&text).Encode(line)
	case err == nil:
		printResult(&text, line)
	}
	if o.text = text.Bytes(); o.err != nil {
		o.status = badInput
	} else if res.Status != likewise.Solved {
		o.status = incomplete
	}
	return o
}
