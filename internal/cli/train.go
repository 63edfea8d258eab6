package cli

import (
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/latent"
)

type trainCommand struct {
	recipe latent.Recipe
	out    string
}

func newTrain() *cobra.Command {
	var c trainCommand
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Train a model on drawings that likewise generates",
		Long: `Train makes the paper world's networks: an autoencoder of symbols, a network for
each transform, and a CNN that reads drawings. A seed gives the same weights on
any number of cores. With the default flags it rebuilds the embedded model.`,
		Example: `  likewise train --seed 7 --out my.safetensors
  likewise solve task.json --world my.safetensors`,
		Args: needs(0, 0, "no arguments"),
		RunE: c.run,
	}
	cmd.Flags().StringVarP(&c.out, "out", "o", "model.safetensors", "write the model to `FILE`")
	cmd.Flags().Uint64Var(&c.recipe.Seed, "seed", 1, "the seed of all random choices")
	cmd.Flags().Float64Var(&c.recipe.Effort, "effort", 1, "train the reader this many times as long")
	return cmd
}

func (c *trainCommand) run(cmd *cobra.Command, _ []string) error {
	if err := within("effort", c.recipe.Effort, 0.001, 1000); err != nil {
		return err
	}
	if err := disk.CheckWritable(c.out); err != nil {
		return err
	}
	start, bar := time.Now(), newProgress(cmd.ErrOrStderr())
	c.recipe.Progress = bar.advance
	model, err := latent.Train(cmd.Context(), c.recipe)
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
