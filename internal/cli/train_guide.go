package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/guide"
	"github.com/likewise/likewise/internal/latent"
	"github.com/likewise/likewise/internal/paper"
)

type trainGuideCommand struct {
	recipe guide.Recipe
	out    string
}

func newTrainGuide() *cobra.Command {
	var c trainGuideCommand
	cmd := &cobra.Command{
		Use:   "guide",
		Short: "Train a guide for beam search on tasks that likewise generates",
		Long: `Train guide makes a network that estimates how many steps a program still needs.
A seed gives the same weights on any number of cores. With the default flags it
rebuilds the embedded guide.`,
		Example: `  likewise train guide --seed 7 --out my-guide.safetensors
  likewise solve task.json --search beam --width 10 --guide my-guide.safetensors`,
		Args: needs(0, 0, "no arguments"),
		RunE: c.run,
	}
	cmd.Flags().StringVarP(&c.out, "out", "o", "guide.safetensors", "write the guide to `FILE`")
	cmd.Flags().Uint64Var(&c.recipe.Seed, "seed", 1, "the seed of all random choices")
	return cmd
}

func (c *trainGuideCommand) run(cmd *cobra.Command, _ []string) error {
	if err := disk.CheckWritable(c.out); err != nil {
		return err
	}
	model, err := latent.Default()
	if err != nil {
		return err
	}
	start, bar := time.Now(), newProgress(cmd.ErrOrStderr())
	c.recipe.Progress = bar.advance
	network, err := paper.TrainGuide(cmd.Context(), model, c.recipe)
	if bar.finish(); err != nil {
		return err
	}
	data, err := network.Marshal()
	if err != nil {
		return err
	}
	if err := disk.Write(c.out, data); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s after %v\n", printable(c.out), duration(time.Since(start).Seconds()))
	return nil
}
