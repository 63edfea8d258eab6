package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/guide"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

func newTrainGuide() *cobra.Command {
	var recipe guide.Recipe
	out := "guide.safetensors"
	train := func(ctx context.Context, progress func(string, float64)) (*guide.Network, error) {
		model, err := latent.Default()
		if err != nil {
			return nil, err
		}
		recipe.Progress = progress
		return paper.TrainGuide(ctx, model, recipe)
	}
	cmd := &cobra.Command{
		Use:   "guide",
		Short: "Train a guide for beam search on tasks that likewise generates",
		Long: `Train guide makes a network that estimates how many steps a program still needs.
A seed gives the same weights on any number of cores. With the default flags it
rebuilds the embedded guide.`,
		Example: `  likewise train guide --seed 7 --out my-guide.safetensors
  likewise solve examples/photos --search beam --width 10 --guide my-guide.safetensors`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := trainAndSave(cmd, train, out)
			return err
		},
	}
	flag(cmd, &out, "out", outModel, "write the guide to FILE")
	seedFlag(cmd, &recipe.Seed, "the seed of all random choices")
	flag(cmd, &recipe.Steps, "steps", positive, "train for N steps (default: as many as the embedded guide had)")
	return cmd
}
