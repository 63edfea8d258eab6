package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/internal/world/scene/worldfile"
)

// sceneTrainer prepares to train the embedded scene world, or the one in a file.
func (c *trainCommand) sceneTrainer(cmd *cobra.Command, world string) (_ trainer[trained], err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Name != "out" && f.Name != "seed" {
			err = fmt.Errorf("--%s is for the paper world (a world of scenes takes only --out and --seed)", f.Name)
		}
	})
	design := scene.DefaultDesign()
	if err == nil && !strings.EqualFold(world, design.Name) {
		design, err = c.loadWorld(cmd.Context(), world)
	}
	return func(ctx context.Context, progress func(string, float64)) (trained, error) {
		return scene.Train(ctx, design, c.recipe.Seed, progress)
	}, err
}

func (c *trainCommand) loadWorld(ctx context.Context, path string) (scene.Design, error) {
	if _, err := os.Stat(path); err != nil && filepath.Ext(path) == "" {
		return scene.Design{}, fmt.Errorf("%w (a world is paper, scene or a YAML file)", disk.Explain(path, err))
	}
	design, files, err := worldfile.Load(ctx, path)
	if err != nil {
		return design, err
	}
	var inputs disk.Inputs
	inputs.Add(files...)
	return design, inputs.Check(c.out)
}
