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
		Long: `Apply runs a program through the learned transforms. A BOARD is a picture, a
JSON list of objects or grid, a file that holds one, or - for standard input.

Every world has out (add memory to the output) and reset (put the input back in
memory). The paper world adds shift-left shift-right shift-up shift-down flip
to-circle to-square to-triangle to-delta. Scenes have these families:

  shift     shift-left shift-right shift-up shift-down
  become    become-SHAPE, or reshape-SHAPE to keep the size and colour
  recolour  to-COLOUR: red green blue yellow grey orange purple cyan pink brown
            black white
  turn      turn-45 turn-90 ... turn-315, clockwise
  mirror    mirror-left-right mirror-up-down
  resize    double halve double-width halve-width double-height halve-height
  copies    add-1 add-2 remove-1 remove-2 times-2 times-3 divide-2 divide-3
  select    keep-WHICH drop-WHICH: largest smallest leftmost rightmost topmost
            bottommost odd-colour odd-shape common-colour common-shape
            closest-pair furthest-pair, a COLOUR or a SHAPE
  relate    take-nearest-colour take-nearest-shape move-toward-nearest

On a grid of colours the operations are exact, not learned. Any program that
solve prints can be run; docs/grid-primitives.md lists their words.

Without --world, the program and the board decide which world is used.`,
		Example: `  likewise apply "shift-right to-circle out" examples/query.png --out answer.png
  likewise apply "out flip shift-down out" '[{"shape": "triangle", "x": 1, "y": 0}]'
  likewise apply "keep-largest turn-90 out" examples/scene/query.png --out turned.png`,
		ValidArgsFunction: inTurn(primitives, files(pictureTypes, jsonTypes)),
		Args:              needs(2, 2, "a program in quotes, and a board"),
		RunE:              c.run,
	}
	c.pictures.declare(cmd, "")
	jsonFlag(cmd, &c.json)
	c.declareWorld(cmd)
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
