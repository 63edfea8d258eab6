package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/latent"
)

type trainCommand struct {
	recipe latent.Recipe
	out    string

	shapes                             []string
	space, reader, decoder, transforms string
}

func newTrain() *cobra.Command {
	var c trainCommand
	cmd := &cobra.Command{
		Use:   "train [paper | scene | WORLD.yml]",
		Short: "Train a model on drawings that likewise generates",
		Long: `Train makes a world's networks. A seed gives the same weights on any number of
cores, and with the default flags, paper and scene rebuild the embedded models.

The paper world, the default, has an autoencoder of symbols, a network for each
transform, and a CNN that reads drawings. All flags but --out and --seed are for
it alone.

WORLD.yml describes a world of scenes of your own. Only the version is required,
and the model needs neither this file nor the pictures afterwards.

  version: 1
  name: harbour
  board: 5x4        # columns and rows, or free
  shapes: shapes    # a folder with a picture of each, such as boat.png
  colours: [red, green, navy: "#1f3a6e"]
  transforms: [shift, become, recolour, mirror-left-right]

The families of transforms are shift, become, recolour, turn, mirror, resize,
copies, select and relate. See likewise apply --help for their members.`,
		Example: `  likewise train harbour.yml --out harbour.safetensors
  likewise solve task.json --world harbour.safetensors
  likewise train --seed 7 --out my.safetensors
  likewise train --latent factored --transform-shapes circle,square,triangle,delta
  likewise train --decoder reconstruction --transforms vectors`,
		Args: needs(0, 1, "paper, scene, or the file of one world"),
		RunE: c.run,
	}
	cmd.Flags().StringVarP(&c.out, "out", "o", "model.safetensors", "write the model to `FILE`")
	cmd.Flags().Uint64Var(&c.recipe.Seed, "seed", 1, "the seed of all random choices")
	cmd.Flags().Float64Var(&c.recipe.Effort, "effort", 1, "train on pictures this many times as long")
	cmd.Flags().StringVar(&c.space, "latent", "symbolic", "the latent space: symbolic, squared, factored, image, small-image or whole")
	cmd.Flags().StringVar(&c.reader, "reader", "patch", "the image encoder: patch, picture, set or none (picture where the other flags need it)")
	cmd.Flags().StringVar(&c.decoder, "decoder", "symbols", "draw answers from symbols, or by a network trained by reconstruction or sandwich")
	cmd.Flags().StringVar(&c.transforms, "transforms", "independent", "independent networks, or one network and learned vectors")
	cmd.Flags().BoolVar(&c.recipe.Published, "published", false, "use the paper's losses as they stand, under which latents drift")
	cmd.Flags().StringSliceVar(&c.shapes, "shapes", nil, "name only these `SHAPES`, and call the rest unseen (default all)")
	cmd.Flags().StringSliceVar(&c.recipe.TransformShapes, "transform-shapes", nil, "show the transforms only these `SHAPES` (default all)")
	cmd.Flags().IntSliceVar(&c.recipe.TransformCells, "transform-cells", nil, "show the transforms only these `CELLS`, 0 to 8 in reading order (default all)")
	cmd.Flags().StringSliceVar(&c.recipe.ReaderShapes, "reader-shapes", nil, "show the image encoder only these `SHAPES` (default all)")
	cmd.AddCommand(newTrainGuide())
	return cmd
}

// paperTrainer checks the flags, and turns them into the recipe's design.
func (c *trainCommand) paperTrainer() (trainer, error) {
	// A design leaves the default kind of each part unnamed.
	unless := func(name, standard string) string {
		if name = strings.ToLower(name); name == standard {
			return ""
		}
		return name
	}
	d := latent.DefaultDesign()
	if c.shapes != nil {
		d.NameOnly(c.shapes)
	}
	d.Space = latent.Space(unless(c.space, "symbolic"))
	d.Reader = latent.Reader(unless(c.reader, "patch"))
	d.Painter = latent.Painter(unless(c.decoder, "symbols"))
	if d.Vectors = strings.EqualFold(c.transforms, "vectors"); !d.Vectors && !strings.EqualFold(c.transforms, "independent") {
		return nil, fmt.Errorf("--transforms is %q (use independent or vectors)", c.transforms)
	}
	c.recipe.Design = &d
	err := within("effort", c.recipe.Effort, 0.001, 1000)
	for _, cell := range c.recipe.TransformCells {
		err = cmp.Or(err, within("transform-cells", cell, 0, board.Cells-1))
	}
	return func(ctx context.Context, progress func(string, float64)) (trained, error) {
		c.recipe.Progress = progress
		return latent.Train(ctx, c.recipe)
	}, err
}

// trained is a model of either kind of world.
type trained interface {
	Marshal() ([]byte, error)
	Accuracies(seed uint64) ([]analogy.Accuracy, error)
}

// A trainer does the long work, once all that could be refused has been checked.
type trainer func(ctx context.Context, progress func(stage string, share float64)) (trained, error)

func (c *trainCommand) run(cmd *cobra.Command, args []string) (err error) {
	var train trainer
	if len(args) == 0 || strings.EqualFold(args[0], "paper") {
		train, err = c.paperTrainer()
	} else {
		train, err = c.sceneTrainer(cmd, args[0])
	}
	if err != nil {
		return err
	}
	if err := disk.CheckWritable(c.out); err != nil {
		return err
	}
	start, bar := time.Now(), newProgress(cmd.ErrOrStderr())
	model, err := train(cmd.Context(), bar.advance)
	if bar.finish(); err != nil {
		return err
	}
	data, err := model.Marshal()
	if err != nil {
		return err
	}
	if err := disk.Write(c.out, data); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s after %v\n", printable(c.out), duration(time.Since(start).Seconds()))

	scores, err := model.Accuracies(c.recipe.Seed)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "network\taccuracy\tright\ttested on")
	for _, s := range scores {
		fmt.Fprintf(table, "%s\t%7.1f%%\t%d of %d\t%s\n", s.Part, 100*float64(s.Right)/float64(s.Total), s.Right, s.Total, s.On)
	}
	return table.Flush()
}
