package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/program"
)

type applyCommand struct {
	solverFlags
	form     formFlags
	pictures pictureFlags
	list     bool
}

func newApply() *cobra.Command {
	var c applyCommand
	cmd := &cobra.Command{
		Use:   "apply PROGRAM BOARD | TASK | FIGURE...",
		Short: "Run a program on a board",
		Long: `Apply runs a program on a board. A BOARD is a picture, a JSON list of objects
or grid, a file that holds one, or - for standard input.

Given a file with one task, or a puzzle's figures with --matrix, --series or
--odd, it gives the program's answer to that, and names any choice that shows it.

Without --world, the program and the board decide which world is used. Any
program that solve prints can be run, and --primitives lists the words.`,
		Example: `  likewise apply "shift-right to-circle out" examples/query.png --out answer.png
  likewise apply "out flip shift-down out" '[{"shape": "triangle", "x": 1, "y": 0}]'
  likewise apply "keep-largest turn-90 out" examples/scene/query.png --out turned.png`,
		ValidArgsFunction: inTurn(completePrimitive, files(pictureTypes, jsonTypes)),
		Args:              c.checkArguments,
		RunE:              c.run,
	}
	c.form.declare(cmd)
	c.pictures.declare(cmd, "")
	jsonFlag(cmd, &c.json)
	c.declareWorld(cmd)
	cmd.Flags().BoolVar(&c.list, "primitives", false, "list the words of programs, and run nothing")
	return cmd
}

func (c *applyCommand) checkArguments(cmd *cobra.Command, args []string) error {
	switch {
	case c.list:
		return needs(0, 0, "no program or board with --primitives")(cmd, args)
	case c.form != (formFlags{}):
		return needs(2, math.MaxInt, "a program in quotes, and figures")(cmd, args)
	}
	return needs(2, 2, "a program in quotes, and a board")(cmd, args)
}

func (c *applyCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.prepare(cmd); err != nil {
		return err
	}
	if c.list {
		printPrimitives(cmd.OutOrStdout(), describeWorlds(cmd))
		return nil
	}
	p, err := program.Parse(args[0])
	if err != nil {
		return fmt.Errorf("program: %w", err)
	}
	names, inputs, apply, err := c.subject(cmd, args[1:])
	if err != nil {
		return err
	}
	files, err := c.pictures.plan(names, append(inputs, c.world))
	if err != nil {
		return err
	}
	outputs, err := apply(p)
	if err != nil {
		return adviseReading(p, err)
	}
	for i, output := range outputs {
		if err := files[i].save(output.Output); err != nil {
			return err
		}
		if err := c.print(cmd, output, files[i]); err != nil {
			return err
		}
	}
	return nil
}

// An application runs a program, and returns its outputs.
type application func(program.Program) ([]matchedOutput, error)

// A matchedOutput is an output, with the indexes of the choices that show it. They are nil if none were offered.
type matchedOutput struct {
	likewise.Output
	Matching []int `json:"matching,omitzero"`
}

// match compares an output with the choices. One that cannot be compared does not show it.
func match(ctx context.Context, output likewise.Output, choices []likewise.Board) matchedOutput {
	m := matchedOutput{Output: output}
	if len(choices) > 0 {
		m.Matching = []int{}
	}
	for i, choice := range choices {
		if same, err := output.Matches(ctx, choice); same && err == nil {
			m.Matching = append(m.Matching, i)
		}
	}
	return m
}

func choicesOf(task likewise.Task, question int) []likewise.Board {
	if len(task.Queries) > 0 {
		return task.Queries[question].Choices
	}
	return slices.Concat(task.Choices, task.Odd)
}

// subject reads the board or the task that the arguments give. It returns a name for each output, and the files that it read.
func (c *applyCommand) subject(cmd *cobra.Command, args []string) (names, inputs []string, _ application, _ error) {
	if c.form == (formFlags{}) {
		board, inputs, err := batch.LoadBoard(inputOf(cmd), args[0])
		if isTask := errors.Is(err, taskfile.ErrTask) && disk.Exists(args[0]); !isTask {
			return []string{board.Name}, inputs, c.onBoard(cmd, board), err
		}
	}
	entries, err := c.form.entries(cmd, args)
	if err != nil {
		return nil, nil, nil, err
	}
	all := slices.Collect(entries)
	if len(all) != 1 {
		return nil, nil, nil, fmt.Errorf("%s: holds %d tasks (apply takes one)", args[0], len(all))
	}
	task, err := all[0].Task()
	return slices.Repeat([]string{task.Name}, all[0].Queries()), all[0].Files(), c.onTask(cmd, task), err
}

func (c *applyCommand) onBoard(cmd *cobra.Command, board likewise.Board) application {
	return func(p program.Program) ([]matchedOutput, error) {
		output, err := likewise.Apply(cmd.Context(), p, board, &c.Options)
		if err == nil && (len(p) == 0 || p[len(p)-1] != program.Out) {
			fmt.Fprintln(cmd.ErrOrStderr(), "likewise: the program does not end in out, and only out draws anything")
		}
		return []matchedOutput{{Output: output}}, err
	}
}

func (c *applyCommand) onTask(cmd *cobra.Command, task likewise.Task) application {
	return func(p program.Program) ([]matchedOutput, error) {
		trial, err := likewise.Try(cmd.Context(), p, task, &c.Options)
		if slices.Contains(trial.Fits, false) {
			printError(cmd.ErrOrStderr(), fmt.Errorf("%s: the program does not fit all that the task shows", task.Name))
		}
		outputs := make([]matchedOutput, len(trial.Answers))
		for i, output := range trial.Answers {
			outputs[i] = match(cmd.Context(), output, choicesOf(task, i))
		}
		return outputs, err
	}
}

func (c *applyCommand) print(cmd *cobra.Command, output matchedOutput, files pictureFiles) error {
	if c.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
			matchedOutput
			pictureFiles
		}{output, files})
	}
	if output.Grid != nil {
		printGrid(cmd.OutOrStdout(), "", output.Grid)
	} else {
		printObjects(cmd.OutOrStdout(), output.World(), "", output.Objects)
	}
	if output.Matching != nil && len(output.Matching) == 0 {
		field(cmd.ErrOrStderr(), "matches", "no choice")
	}
	for _, choice := range output.Matching {
		field(cmd.ErrOrStderr(), "matches", fmt.Sprintf("choice %d, counting from 0", choice))
	}
	files.print(cmd.ErrOrStderr())
	return nil
}
