package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/program"
)

type applyCommand struct {
	solverFlags
	pictures pictureFlags
}

func newApply() *cobra.Command {
	var c applyCommand
	cmd := &cobra.Command{
		Use:   "apply PROGRAM BOARD",
		Short: "Run a program on a board",
		Long: `Apply runs a program on a board. A BOARD is a picture, a JSON list of objects
or grid, a file that holds one, or - for standard input.

Without --world, the program and the board decide which world is used. Any
program that solve prints can be run. docs/grid-primitives.md lists the words
for grids of colours, and the others are below.`,
		Example: `  likewise apply "shift-right to-circle out" examples/query.png --out answer.png
  likewise apply "out flip shift-down out" '[{"shape": "triangle", "x": 1, "y": 0}]'
  likewise apply "keep-largest turn-90 out" examples/scene/query.png --out turned.png`,
		ValidArgsFunction: inTurn(completePrimitive, files(pictureTypes, jsonTypes)),
		Args:              needs(2, 2, "a program in quotes, and a board"),
		RunE:              c.run,
	}
	c.pictures.declare(cmd, "")
	jsonFlag(cmd, &c.json)
	c.declareWorld(cmd)
	listPrimitivesInHelp(cmd)
	return cmd
}

func (c *applyCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.prepare(); err != nil {
		return err
	}
	p, err := program.Parse(args[0])
	if err != nil {
		return fmt.Errorf("program: %w", err)
	}
	board, inputs, err := batch.LoadBoard(cmd.InOrStdin(), args[1])
	if err != nil {
		return err
	}
	files, err := c.pictures.plan([]string{board.Name}, append(inputs, c.world))
	if err != nil {
		return err
	}
	output, err := likewise.Apply(cmd.Context(), p, board, &c.Options)
	if err != nil {
		return err
	}
	if err := files[0].save(output); err != nil {
		return err
	}
	if len(p) == 0 || p[len(p)-1] != program.Out {
		fmt.Fprintln(cmd.ErrOrStderr(), "likewise: the program does not end in out, and only out draws anything")
	}
	if c.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
			likewise.Output
			pictureFiles
		}{output, files[0]})
	}
	if output.Grid != nil {
		printGrid(cmd.OutOrStdout(), "", output.Grid)
	} else {
		printObjects(cmd.OutOrStdout(), output.World(), "", output.Objects)
	}
	files[0].print(cmd.ErrOrStderr())
	return nil
}
