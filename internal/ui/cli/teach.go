package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/learn/teach"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

type teachCommand struct {
	world, out string
	seed       uint64
}

func newTeach() *cobra.Command {
	c := teachCommand{world: "paper"}
	cmd := &cobra.Command{
		Use:   "teach NAME EXAMPLES...",
		Short: "Learn a new primitive from a few examples",
		Long: `Teach learns a primitive of the paper world from pairs of boards, and writes a
model in which apply and every search can use it. It trains small networks of different
structure, and adds the one that does best on examples held back.

EXAMPLES are task files (their examples, and tests that have outputs), a folder
of those or of pictures named before-1.png, after-1.png and so on, or pictures
in the order before, after, before, after. Six to twenty pairs usually do.

The exit status is 1 if the examples contradict each other, are too few, or fit
no network. No model is then written.`,
		Example: `  likewise teach mirror examples/teach/mirror --out mirror.safetensors
  likewise apply "mirror out" examples/teach/query.png --world mirror.safetensors`,
		Args: needs(2, math.MaxInt, "a name for the primitive, and examples of it"),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return cobra.NoFileCompletions(cmd, args, typed)
			}
			return files(pictureTypes, taskTypes)(cmd, args, typed)
		},
		RunE: c.run,
	}
	flag(cmd, &c.out, "out", outModel, "write the new model to FILE (default NAME.safetensors)")
	flag(cmd, &c.world, "world", anyText("NAME", namesOrFiles(modelTypes, "paper")), "what to teach: paper, or a model file from train or teach")
	seedFlag(cmd, &c.seed, "the seed of all random choices")
	encodingFlag(cmd)
	return cmd
}

func (c *teachCommand) model() (*latent.Model, error) {
	switch c.world {
	case "paper":
		return latent.Default()
	case "scene", "grid":
		return nil, fmt.Errorf("the %s world cannot be taught (use paper, or a model of it)", c.world)
	}
	return latent.Load(c.world)
}

func (c *teachCommand) run(cmd *cobra.Command, args []string) error {
	start := time.Now()
	name := strings.ReplaceAll(strings.ToLower(args[0]), "_", "-") // the same normalisation as program.Parse applies
	c.out = cmp.Or(c.out, name+".safetensors")
	model, err := c.model()
	if err != nil {
		return err
	}
	if err := model.CanLearn(name); err != nil {
		return err
	}
	warnOfOrder(cmd, args[1:])
	examples, files, err := teach.Load(cmd.Context(), model, inputOf(cmd), args[1:]...)
	if err != nil {
		return err
	}
	if err := checkOutput(c.out, append(files, c.world)...); err != nil {
		return err
	}

	res, err := teach.Teach(cmd.Context(), model, name, examples, c.seed)
	if _, ok := errors.AsType[teach.Refusal](err); ok {
		printError(cmd.ErrOrStderr(), err)
		return incomplete
	} else if err != nil {
		return err
	}
	if err := saveModel(cmd, res.Model, c.out, start); err != nil {
		return err
	}
	return tabulate(cmd, func(w io.Writer) { printTaught(w, name, res) })
}

func printTaught(w io.Writer, name string, res *teach.Result) {
	best, n := res.Scores[0], res.Examples
	fmt.Fprintf(w, "%s aligns with: %s\naccuracy on held-back pairs: %.0f%% (%d of %d)\n",
		name, best.Network, 100*float64(best.HeldBack)/float64(n), best.HeldBack, n)
	if res.Already != nil {
		fmt.Fprintf(w, "note: existing primitives already do the same: %s\n", res.Already)
	}
	fmt.Fprintln(w, "\nnetwork\tfits\theld back")
	for _, s := range res.Scores {
		heldBack := "-"
		if s.Tested {
			heldBack = fmt.Sprint(s.HeldBack, " of ", n)
		}
		fmt.Fprintf(w, "%s\t%d of %d\t%s\n", s.Network, s.Fitted, n, heldBack)
	}
}
