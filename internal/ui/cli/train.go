package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

type trainCommand struct {
	recipe latent.Recipe
	out    string

	shapes     []string
	space      latent.Space
	reader     latent.Reader
	decoder    latent.Painter
	transforms string
}

func newTrain() *cobra.Command {
	c := trainCommand{
		recipe: latent.Recipe{Effort: 1}, out: "model.safetensors",
		space: "symbolic", decoder: "symbols", transforms: "independent",
	}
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
		Example: `  likewise train examples/world/harbour.yml --out harbour.safetensors
  likewise solve examples/world/task.json --world harbour.safetensors
  likewise train --seed 7 --latent factored --transform-shapes circle,square,triangle,delta`,
		Args:              needs(0, 1, "paper, scene, or the file of one world"),
		ValidArgsFunction: inTurn(namesOrFiles([]string{"yml", "yaml"}, "paper", "scene")),
		RunE:              c.run,
	}
	r, shown := &c.recipe, oneOf(slices.Concat(board.Shapes, []string{board.Unseen})...)
	shown.help = "" // the shapes are listed once
	flag(cmd, &c.out, "out", outModel, "write the model to FILE")
	seedFlag(cmd, &r.Seed, "the seed of all random choices")
	flag(cmd, &r.Effort, "effort", number(0.001, 1000), "train on pictures X times as long")
	flag(cmd, &c.space, "latent", oneOf("symbolic", latent.Squared, latent.Factored, latent.Image, latent.SmallImage, latent.Whole), "the latent space")
	flag(cmd, &c.reader, "reader", oneOf("patch", latent.PictureReader, latent.SetReader, latent.NoReader),
		"the image encoder (default patch, or picture where the other flags need it)")
	flag(cmd, &c.decoder, "decoder", oneOf("symbols", latent.Reconstruction, latent.Sandwich), "draw answers from symbols, or by a network so trained")
	flag(cmd, &c.transforms, "transforms", oneOf("independent", "vectors"), "a network for each, or one network and learned vectors")
	cmd.Flags().BoolVar(&r.Published, "published", false, "use the paper's losses as they stand, under which latents drift")
	listFlag(cmd, &c.shapes, "shapes", oneOf(board.Shapes...), "name only these, and call the rest unseen (default all)")
	listFlag(cmd, &r.TransformShapes, "transform-shapes", shown, "show the transforms only these shapes (default all)")
	listFlag(cmd, &r.TransformCells, "transform-cells", whole(0, board.Cells-1), "show the transforms only these cells, 0 to 8 in reading order (default all)")
	listFlag(cmd, &r.ReaderShapes, "reader-shapes", shown, "show the image encoder only these shapes (default all)")
	cmd.AddCommand(newTrainGuide())
	return cmd
}

// unless leaves the default kind of a part unnamed, as a design does.
func unless[T ~string](name, standard T) T {
	if name == standard {
		return ""
	}
	return name
}

func (c *trainCommand) trainPaper(ctx context.Context, progress func(string, float64)) (trained, error) {
	d := latent.DefaultDesign()
	if c.shapes != nil {
		d.NameOnly(c.shapes)
	}
	d.Space, d.Reader, d.Painter = unless(c.space, "symbolic"), unless(c.reader, "patch"), unless(c.decoder, "symbols")
	d.Vectors = c.transforms == "vectors"
	c.recipe.Design, c.recipe.Progress = &d, progress
	return latent.Train(ctx, c.recipe)
}

// A saved is a network that has a file.
type saved interface{ Marshal() ([]byte, error) }

// trained is a model of either kind of world.
type trained interface {
	saved
	Accuracies(seed uint64) ([]task.Accuracy, error)
}

// A trainer does the long work, once all that could be refused has been checked.
type trainer[M saved] func(ctx context.Context, progress func(stage string, share float64)) (M, error)

// into trains with a display of the progress, and saves the model.
func (train trainer[M]) into(cmd *cobra.Command, path string) (model M, err error) {
	if err := disk.CheckWritable(path); err != nil {
		return model, err
	}
	start, bar := time.Now(), newProgress(cmd.ErrOrStderr())
	model, err = train(cmd.Context(), bar.advance)
	bar.finish()
	if err != nil {
		return model, err
	}
	return model, saveModel(cmd, model, path, start)
}

func saveModel(cmd *cobra.Command, model saved, path string, start time.Time) error {
	data, err := model.Marshal()
	if err != nil {
		return err
	}
	if err := disk.Write(path, data); err != nil {
		return err
	}
	wrote(cmd, path, start)
	return nil
}

func (c *trainCommand) run(cmd *cobra.Command, args []string) (err error) {
	train := trainer[trained](c.trainPaper)
	if len(args) == 1 && !strings.EqualFold(args[0], "paper") {
		if train, err = c.sceneTrainer(cmd, args[0]); err != nil {
			return err
		}
	}
	model, err := train.into(cmd, c.out)
	if err != nil {
		return err
	}
	scores, err := model.Accuracies(c.recipe.Seed)
	if err != nil {
		return err
	}
	return tabulate(cmd, func(w io.Writer) {
		fmt.Fprintln(w, "network\taccuracy\tright\ttested on")
		for _, s := range scores {
			fmt.Fprintf(w, "%s\t%7.1f%%\t%d of %d\t%s\n", s.Part, 100*float64(s.Right)/float64(s.Total), s.Right, s.Total, s.On)
		}
	})
}
