package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/batch"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/scene"
)

func newGenerateScenes() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scenes --out DIR",
		Short: "Make tasks of the scene world, as folders of pictures",
		Long: `Each task runs a random program on random boards of clip art. No objects overlap,
and no selector hangs on a near tie. A task is kept only if its answer stays the
same under every program that fits its examples and is made from its own by
leaving out steps, and then moving one step or changing one step or selector.`,
		Example: `  likewise generate scenes --count 100 --out scenes/
  likewise generate scenes --layouts single --examples 1 --choices 3 --max-length 3 \
    --families recolour,turn,mirror,resize,copies --out quiz/`,
	}
	var s generate.SceneSettings
	f, flags := newGenerateFlags(cmd, 10, "tasks"), cmd.Flags()
	flags.Lookup("out").Usage = "make a folder for each task under `DIR`"
	flags.IntVar(&s.MinLength, "min-length", 2, "the shortest program")
	flags.IntVar(&s.MaxLength, "max-length", 6, "the longest program")
	flags.IntVar(&s.Examples, "examples", 3, "the examples in a task")
	flags.IntVar(&s.Objects, "objects", 5, "the most objects on a board")
	flags.IntVar(&s.Choices, "choices", 0, "offer `N` answers to choose from")
	flags.StringSliceVar(&s.Layouts, "layouts", generate.Layouts[:3], "how objects are placed: "+strings.Join(generate.Layouts, ", "))
	flags.StringSliceVar(&s.Families, "families", scene.Families, "the kinds of transform")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if f.out == "" || f.out == "-" {
			return errors.New("pictures need a folder: add --out DIR")
		}
		if err := cmp.Or(
			within("count", f.count, 1, maxCount),
			within("max-length", s.MaxLength, 2, generate.MaxSceneLength),
			within("min-length", s.MinLength, 2, s.MaxLength),
			within("examples", s.Examples, 1, 20),
			within("objects", s.Objects, 1, generate.MaxSceneObjects),
			within("choices", s.Choices, 0, generate.MaxSceneChoices),
			among("layouts", s.Layouts, generate.Layouts),
			among("families", s.Families, scene.Families),
		); err != nil {
			return err
		}
		all, err := batch.Map(cmd.Context(), batch.Count(f.count), func(i int) error {
			task, err := s.Scene(generate.Rand(f.seed, i))
			if err != nil {
				return err
			}
			return task.Save(f.folder(i))
		}, func(err error) error { return err })
		if err == nil && !all {
			return context.Canceled
		}
		return err
	}
	return cmd
}

// among reports a flag's list that is empty, or has a word that is not known.
func among(flag string, words, known []string) error {
	if len(words) == 0 {
		words = []string{""}
	}
	for _, word := range words {
		if !slices.Contains(known, word) {
			return fmt.Errorf("--%s has %.40q (use %s)", flag, word, strings.Join(known, ", "))
		}
	}
	return nil
}
