package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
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
JSON list of objects, a file that holds one, or - for standard input.

The primitives are shift-left shift-right shift-up shift-down flip to-circle
to-square to-triangle to-delta, out (add memory to the output) and reset (put
the input back in memory).`,
		Example: `  likewise apply "shift-right to-circle out" query.png --out answer.png
  likewise apply "out flip shift-down out" '[{"shape": "triangle", "x": 1, "y": 0}]'`,
		Args: needs(2, 2, "a program in quotes, and a board"),
		RunE: c.run,
	}
	c.addWorld(cmd)
	c.pictures.add(cmd, "")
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
	board, inputs, err := likewise.LoadBoard(cmd.InOrStdin(), args[1])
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
	printObjects(cmd.OutOrStdout(), output.World().Name(), "", output.Objects)
	files[0].print(cmd.ErrOrStderr())
	return nil
}
