package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/format/picture"
)

type solveCommand struct {
	solverFlags
	form           formFlags
	pictures       pictureFlags
	choices        []string
	submissionPath string

	submission *batch.Submission // nil unless one is wanted
	status     status            // the worst so far
}

func newSolve() *cobra.Command {
	var c solveCommand
	cmd := &cobra.Command{
		Use:   "solve BEFORE AFTER [BEFORE AFTER]... QUERY | SHEET | TASK... | FIGURE...",
		Short: "Find the program behind examples, and answer a query",
		Long: `Solve finds a short program that turns each picture before into its picture
after, and runs it on the query. A TASK is a .json, .jsonl, .yml or .npz file, a
folder of them, or - for standard input. Tasks run on all cores.

One picture or PDF is a SHEET: a worksheet, screenshot or photograph of whole
puzzles. Solve finds each, prints its answer, and with --out marks it on the page.
With --choice, the sheet shows the question alone. --sheet takes several sheets.

A task may also be a matrix, a series or an odd one out. To give one as pictures,
use --matrix, --series or --odd. Every answer comes with an explanation and a
confidence. Where no choice fits, solve says so and gives a guess.

The world is chosen from the input: paper for shapes on a 3×3 board, and scene
for objects of any appearance that move, turn, grow, change colour or multiply.
See likewise apply --primitives for their words. Given choices, solve scores
each and answers with the best.

ARC's grids of colours go to the grid world, whose operations are exact, not
learned. Each test gets up to two attempts, even if no program fits. A TASK may
be Kaggle's file of challenges. With --world grid, pictures are read as grids.
With --effort, the result is the same on any machine, unless --timeout comes first.

Exit status: 0 all solved, 1 some task without a program, 2 bad input or usage.`,
		Example: `  likewise solve examples/before.png examples/after.png examples/query.png --out answer.png
  likewise solve examples/photos/task.json --trace steps.png
  likewise solve examples/photos examples/scene --json --timeout 30s
  likewise solve examples/grid --effort 2 --timeout 0
  likewise solve examples/kaggle/demo_challenges.json --submission submission.json
  likewise generate puzzles --count 2 --out page.png --key key.json
  likewise solve page.png --out marked.png
  cd examples/choice
  likewise solve before.png after.png query.png --choice a.png --choice b.png --choice c.png`,
		ValidArgsFunction: files(pictureTypes, taskTypes),
		Args:              needs(1, math.MaxInt, "pictures (before, after, query), a sheet or task files"),
		RunE:              c.run,
	}
	c.form.declare(cmd)
	c.form.declareSheet(cmd)
	c.pictures.declare(cmd, "; a folder when there are several")
	jsonFlag(cmd, &c.json)
	cmd.Flags().StringArrayVar(&c.choices, "choice", nil, "a `BOARD` that may be the answer; give the flag once for each")
	completeFlag(cmd, "choice", files(pictureTypes, jsonTypes))
	flag(cmd, &c.submissionPath, "submission", outputPath("FILE", files(submissionTypes)), "keep two attempts at each test of grids in FILE, as Kaggle's JSON or CSV")
	splitFlag(cmd, &c.form.split)
	c.declareSearch(cmd)
	return cmd
}

// A job is a task, and where the pictures of its answers go.
type job struct {
	entry batch.Entry
	files []pictureFiles // for each query or page, if any are wanted
}

func (c *solveCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.form.checkChoices(c.choices); err != nil {
		return err
	}
	if err := c.prepare(cmd); err != nil {
		return err
	}
	warnOfOrder(cmd, args)
	inputs := []string{c.world, c.guide}
	for _, source := range c.choices {
		choice, files, err := batch.LoadBoard(inputOf(cmd), source)
		if err != nil {
			return err
		}
		c.Choices, inputs = append(c.Choices, choice), append(inputs, files...)
	}
	entries, err := c.form.entries(cmd, args)
	if err != nil {
		return err
	}
	if c.pictures.wanted() || c.submissionPath != "" {
		var jobs []job
		if jobs, err = c.jobs(cmd, entries, inputs); err != nil {
			return err
		}
		err = batch.RunAll(cmd.Context(), jobs, func(j job) func() error { return c.do(cmd, j) })
	} else {
		err = batch.Run(cmd.Context(), entries, func(e batch.Entry) func() error { return c.do(cmd, job{entry: e}) })
	}
	if errors.Is(err, context.Canceled) {
		printError(cmd.ErrOrStderr(), errors.New("interrupted; any further tasks were not tried"))
		c.status, err = max(c.status, incomplete), nil
	}
	if err := errors.Join(err, c.submission.Close()); err != nil {
		return err
	}
	return c.status
}

// warnOfOrder warns if a picture named "after" comes before one named "before", as happens when the shell expands
// *.png. It is not an error, since a user may want the reverse of a change.
func warnOfOrder(cmd *cobra.Command, paths []string) {
	named := func(word string) func(string) bool {
		return func(path string) bool {
			return strings.HasPrefix(strings.ToLower(filepath.Base(path)), word) && picture.IsFile(path)
		}
	}
	if named("after")(paths[0]) && slices.ContainsFunc(paths, named("before")) {
		printError(cmd.ErrOrStderr(), fmt.Errorf("taking %s as a picture before the change (the order is before, after, whatever the names)", paths[0]))
	}
}

// jobs reads all the tasks, to give the files that are to be written distinct names, and to check that none would
// overwrite an input. It also prepares c.submission.
func (c *solveCommand) jobs(cmd *cobra.Command, stream iter.Seq[batch.Entry], inputs []string) ([]job, error) {
	entries, err := batch.Collect(cmd.Context(), stream)
	if err != nil {
		return nil, err
	}
	var names []string
	counts := make([]int, len(entries))
	for i, e := range entries {
		own := e.PictureNames()
		inputs, names, counts[i] = append(inputs, e.Files()...), append(names, own...), len(own)
	}
	c.pictures.numbered = len(entries) == 1 && entries[0].IsSheet()
	files, err := c.pictures.plan(names, inputs)
	if err != nil {
		return nil, err
	}
	jobs := make([]job, len(entries))
	for i, e := range entries {
		jobs[i], files = job{e, files[:counts[i]]}, files[counts[i]:]
	}
	if c.submissionPath != "" {
		if err := checkOutput(c.submissionPath, inputs...); err != nil {
			return nil, err
		}
		signal.Ignore(syscall.SIGPIPE) // which would end the process when a reader such as head has had enough
		c.submission, err = batch.NewSubmission(c.submissionPath, entries, warner(cmd))
	}
	return jobs, err
}

// resultLine is the line of JSON for a task's result, with the paths of its pictures.
type resultLine struct {
	likewise.Result
	Answers []savedAnswer `json:"answers"`
	Pages   []savedPage   `json:"pages,omitempty"`
}

type savedAnswer struct {
	likewise.Answer
	pictureFiles
}

type savedPage struct {
	likewise.Page
	pictureFiles
}

// errorLine is the line of JSON for a task that could not be read, or whose pictures could not be saved.
type errorLine struct {
	Task   string `json:"task"`
	Status string `json:"status"`
	Error  string `json:"error"`
}

// do solves a task and saves its pictures. It returns a function that prints the result, for batch.Run to call in order.
func (c *solveCommand) do(cmd *cobra.Command, j job) (report func() error) {
	res, err := c.Solve(cmd.Context(), j.entry)
	c.submission.Add(j.entry.ID(), res.Answers)
	var line resultLine
	if err == nil {
		line, err = savePictures(cmd.Context(), res, j.files)
	}

	var text bytes.Buffer
	switch {
	case err != nil && c.json:
		err = errors.Join(err, json.NewEncoder(&text).Encode(errorLine{j.entry.Name(), "error", err.Error()}))
	case err == nil && c.json:
		err = json.NewEncoder(&text).Encode(line)
	case err == nil && j.entry.IsSheet():
		printSheet(&text, line, c.Choices)
	case err == nil:
		printResult(&text, line, j.entry.IsAnalogy())
	}

	// Many reports may be waiting, and a result holds its task's pictures, so keep only what is needed.
	found := res.Status == likewise.Solved
	return func() error {
		if err != nil {
			printError(cmd.ErrOrStderr(), err)
			c.status = badInput
		} else if !found {
			c.status = max(c.status, incomplete)
		}
		_, err := text.WriteTo(cmd.OutOrStdout())
		if c.submission != nil { // it is finished whether or not anybody reads the results, and Main reports a write that failed
			return nil
		}
		return err
	}
}

// savePictures draws each answer, or each page of a sheet, if files are planned for them.
func savePictures(ctx context.Context, res likewise.Result, files []pictureFiles) (line resultLine, err error) {
	line = resultLine{res, make([]savedAnswer, len(res.Answers)), make([]savedPage, len(res.Pages))}
	for i, page := range res.Pages {
		line.Pages[i].Page = page
		if i < len(files) && page.Error == "" && err == nil {
			// After Ctrl-C, the pages that were solved are still drawn.
			line.Pages[i].pictureFiles, err = files[i], files[i].savePage(context.WithoutCancel(ctx), page)
		}
	}
	for i, a := range res.Answers {
		line.Answers[i].Answer = a
		switch {
		case a.Puzzle != nil:
			line.Answers[i].pictureFiles = line.Pages[a.Puzzle.Page].pictureFiles
		case files != nil && a.World() != "" && err == nil:
			line.Answers[i].pictureFiles, err = files[i], files[i].save(a.Output)
		}
	}
	return line, err
}
