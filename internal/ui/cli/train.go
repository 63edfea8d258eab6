package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/internal/world/scene/worldfile"
)

type trainCommand struct {
	recipe latent.Recipe
	out    string

	shapes     []string
	space      latent.Space
	reader     latent.Reader
	decoder    latent.ImageDecoder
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
transform, and a CNN that reads drawings. All flags but --out, --seed and
--encoding are for it alone.

WORLD.yml describes a world of scenes of your own. Only the version is required,
and the model needs neither this file nor the pictures afterwards.

  version: 1
  name: harbour
  board: 5x4        # columns and rows, or free
  shapes: shapes    # a folder with a picture of each, such as boat.png
  colours: [red, green, navy: "#1f3a6e"]
  transforms: [shift, become, recolour, mirror-left-right]

The families of transforms are shift, become, recolour, turn, mirror, resize,
copies, select and relate. See likewise apply --primitives for their members.`,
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
	encodingFlag(cmd)
	listFlag(cmd, &c.shapes, "shapes", oneOf(board.Shapes...), "name only these, and call the rest unseen (default all)")
	listFlag(cmd, &r.TransformShapes, "transform-shapes", shown, "show the transforms only these shapes (default all)")
	listFlag(cmd, &r.TransformCells, "transform-cells", wholeNumber(0, board.Cells-1), "show the transforms only these cells, 0 to 8 in reading order (default all)")
	listFlag(cmd, &r.ReaderShapes, "reader-shapes", shown, "show the image encoder only these shapes (default all)")
	cmd.AddCommand(newTrainGuide())
	return cmd
}

// unlessDefault returns name, or "" if it is the default. A latent.Design names only the parts that differ from the
// default.
func unlessDefault[T ~string](name, standard T) T {
	if name == standard {
		return ""
	}
	return name
}

func (c *trainCommand) trainPaper(ctx context.Context, progress func(string, float64)) (worldModel, error) {
	d := latent.DefaultDesign()
	if c.shapes != nil {
		d.NameOnly(c.shapes)
	}
	d.Space, d.Reader, d.ImageDecoder = unlessDefault(c.space, "symbolic"), unlessDefault(c.reader, "patch"), unlessDefault(c.decoder, "symbols")
	d.Vectors = c.transforms == "vectors"
	c.recipe.Design, c.recipe.Progress = &d, progress
	return latent.Train(ctx, c.recipe)
}

// A network is a trained model or guide, which can be saved in a file.
type network interface{ Marshal() ([]byte, error) }

// A worldModel is the networks of the paper world or of a scene world.
type worldModel interface {
	network
	Accuracies(seed uint64) ([]task.Accuracy, error)
}

// A trainer trains a network, and reports each share of the work that it finishes.
type trainer[N network] = func(ctx context.Context, progress func(stage string, share float64)) (N, error)

// trainAndSave runs a trainer with a progress bar, and saves the network at path, which may not be one of the inputs.
func trainAndSave[N network](cmd *cobra.Command, train trainer[N], path string, inputs ...string) (model N, err error) {
	if err := checkOutput(path, inputs...); err != nil {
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

func saveModel(cmd *cobra.Command, model network, path string, start time.Time) error {
	data, err := model.Marshal()
	if err != nil {
		return err
	}
	if err := disk.Write(path, data); err != nil {
		return err
	}
	printWrote(cmd, path, start)
	return nil
}

func (c *trainCommand) run(cmd *cobra.Command, args []string) (err error) {
	train, inputs := c.trainPaper, []string(nil)
	if len(args) == 1 && !strings.EqualFold(args[0], "paper") {
		if train, inputs, err = sceneTrainer(cmd, args[0], c.recipe.Seed); err != nil {
			return err
		}
	}
	model, err := trainAndSave(cmd, train, c.out, inputs...)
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

// sceneTrainer returns a trainer for the embedded scene world or for the one in a YAML file, and the files that it read.
func sceneTrainer(cmd *cobra.Command, world string, seed uint64) (_ trainer[worldModel], inputs []string, err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Name != "out" && f.Name != "seed" && f.Name != "encoding" {
			err = fmt.Errorf("--%s is for the paper world (a world of scenes takes only --out, --seed and --encoding)", f.Name)
		}
	})
	design := scene.DefaultDesign()
	if err == nil && !strings.EqualFold(world, design.Name) {
		if _, err := os.Stat(world); err != nil && filepath.Ext(world) == "" {
			return nil, nil, fmt.Errorf("%w (a world is paper, scene or a YAML file)", disk.Explain(world, err))
		}
		design, inputs, err = worldfile.Load(cmd.Context(), world, inputOf(cmd).Encoding)
	}
	return func(ctx context.Context, progress func(string, float64)) (worldModel, error) {
		return scene.Train(ctx, design, seed, progress)
	}, inputs, err
}
