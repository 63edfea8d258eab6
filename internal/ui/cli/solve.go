package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/format/picture"
)

type solveCommand struct {
	solverFlags
	pictures   pictureFlags
	choices    []string
	submission string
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

ARC's grids of colours go to the grid world, whose operations are exact, not
learned. Each test gets up to two attempts, even if no program fits. A TASK may
be Kaggle's file of challenges.

Exit status: 0 all solved, 1 some task without a program, 2 bad input or usage.`,
		Example: `  likewise solve examples/before.png examples/after.png examples/query.png --out answer.png
  likewise solve examples/photos/task.json --trace steps.png
  likewise solve examples/photos examples/scene --json --timeout 30s
  likewise solve examples/kaggle/demo_challenges.json --submission submission.json
  cd examples/choice
  likewise solve before.png after.png query.png --choice a.png --choice b.png --choice c.png`,
		ValidArgsFunction: files(pictureTypes, taskTypes),
		Args:              needs(1, math.MaxInt, "pictures (before, after, query) or task files"),
		RunE:              c.run,
	}
	c.pictures.declare(cmd, "; a folder when there are several")
	jsonFlag(cmd, &c.json)
	cmd.Flags().StringArrayVar(&c.choices, "choice", nil, "a `BOARD` that may be the answer; give the flag once for each")
	completeFlag(cmd, "choice", files(pictureTypes, jsonTypes))
	flag(cmd, &c.submission, "submission", written("FILE", files(jsonTypes)), "write two attempts at each test of grids to FILE, in Kaggle's layout")
	c.declareSearch(cmd)
	return cmd
}

// A job is a task, and where the pictures of its answers go.
type job struct {
	entry batch.Entry
	files []pictureFiles // for each query, if any are wanted
}

// An outcome is what a job leaves to be printed.
type outcome struct {
	text   []byte
	status status
	err    error

	id      string
	answers []likewise.Answer // if a submission is wanted
}

func (c *solveCommand) run(cmd *cobra.Command, args []string) error {
	if len(c.choices) == 1 { // those after the first would pass for examples
		return errors.New("only one --choice (give the flag once for each, as in --choice a.png --choice b.png)")
	}
	if err := c.prepare(); err != nil {
		return err
	}
	noteOrder(cmd, args)
	inputs := []string{c.world, c.guide}
	for _, source := range c.choices {
		choice, files, err := batch.LoadBoard(cmd.InOrStdin(), source)
		if err != nil {
			return err
		}
		c.Choices, inputs = append(c.Choices, choice), append(inputs, files...)
	}
	ctx, worst := cmd.Context(), success
	jobs, submission, err := c.jobs(ctx, batch.Entries(cmd.InOrStdin(), args...), inputs)
	if err != nil {
		return err
	}
	all, err := batch.Map(ctx, jobs, func(j job) outcome { return c.do(ctx, j) }, func(o outcome) error {
		worst = max(worst, o.status)
		if o.err != nil {
			complain(cmd.ErrOrStderr(), o.err)
		}
		submission.Add(o.id, o.answers)
		_, err := cmd.OutOrStdout().Write(o.text)
		return err
	})
	if err := errors.Join(err, submission.Save()); err != nil {
		return err
	}
	if !all {
		complain(cmd.ErrOrStderr(), errors.New("interrupted; any further tasks were not tried"))
		worst = max(worst, incomplete)
	}
	return worst
}

// noteOrder warns of pictures that seem to be in the order of *.png, in which after
// sorts first. It is no error, as someone may want a change undone.
func noteOrder(cmd *cobra.Command, paths []string) {
	named := func(word string) func(string) bool {
		return func(path string) bool {
			return strings.HasPrefix(strings.ToLower(filepath.Base(path)), word) && picture.IsFile(path)
		}
	}
	if named("after")(paths[0]) && slices.ContainsFunc(paths, named("before")) {
		complain(cmd.ErrOrStderr(), fmt.Errorf("taking %s as a picture before the change (the order is before, after, whatever the names)", paths[0]))
	}
}

// jobs streams the tasks, unless files are to be written. Then it must see them
// all first, to name the files and to know that none is a later task's input.
func (c *solveCommand) jobs(ctx context.Context, stream iter.Seq[batch.Entry], inputs []string) (iter.Seq[job], *batch.Submission, error) {
	if !c.pictures.wanted() && c.submission == "" {
		return func(yield func(job) bool) {
			stream(func(e batch.Entry) bool { return yield(job{entry: e}) })
		}, nil, nil
	}
	entries, err := batch.Collect(ctx, stream)
	if err != nil {
		return nil, nil, err
	}
	var names []string
	for _, e := range entries {
		inputs = append(inputs, e.Files()...)
		names = append(names, slices.Repeat([]string{e.Name()}, max(1, e.Queries()))...)
	}
	files, err := c.pictures.plan(names, inputs)
	if err != nil {
		return nil, nil, err
	}
	jobs := make([]job, len(entries))
	for i, e := range entries {
		n := max(1, e.Queries())
		jobs[i], files = job{e, files[:n]}, files[n:]
	}
	if c.submission == "" {
		return slices.Values(jobs), nil, nil
	}
	submission, err := batch.NewSubmission(c.submission, entries, inputs)
	return slices.Values(jobs), submission, err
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
		if j.files != nil && a.World() != "" && err == nil {
			line.Answers[i].pictureFiles, err = j.files[i], j.files[i].save(a.Output)
		}
	}

	var text bytes.Buffer
	o := outcome{err: err}
	if c.submission != "" {
		o.id, o.answers = j.entry.ID(), res.Answers
	}
	switch {
	case err != nil && c.json:
		o.err = errors.Join(err, json.NewEncoder(&text).Encode(failed{j.entry.Name(), "error", err.Error()}))
	case err == nil && c.json:
		o.err = json.NewEncoder(&text).Encode(line)
	case err == nil:
		printResult(&text, line)
	}
	o.text = text.Bytes()
	if o.err != nil {
		o.status = badInput
	} else if res.Status != likewise.Solved {
		o.status = incomplete
	}
	return o
}
