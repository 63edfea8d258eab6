package cli

import (
	"io"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/world/scene"
)

func newGenerateScenes() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scenes --out DIR",
		Short: "Make tasks of the scene world, as folders of pictures",
		Long: `Each task runs a random program on random boards of clip art. No objects overlap,
and no selector hangs on a near tie. A task is kept only if its answer stays the
same under every program that fits its examples and is made from its own by
leaving out steps, and then moving one step or changing one step or selector.`,
		Example: `  likewise generate scenes --count 5 --out scenes/
  likewise generate scenes --layouts single --examples 1 --choices 3 --max-length 3 \
    --families recolour,turn,mirror,resize,copies --out quiz/`,
	}
	s := generate.SceneSettings{Examples: 3, Objects: 5, Layouts: generate.Layouts[:3], Families: scene.Families}
	f, lengths := newGenerateFlags(cmd, 10, "tasks", outFolder), lengthFlags{2, 6}
	lengths.declare(cmd, wholeNumber(2, generate.MaxSceneLength))
	flag(cmd, &s.Examples, "examples", wholeNumber(1, 20), "the examples in a task")
	flag(cmd, &s.Objects, "objects", wholeNumber(1, generate.MaxSceneObjects), "the most objects on a board")
	flag(cmd, &s.Choices, "choices", wholeNumber(0, generate.MaxSceneChoices), "offer N answers to choose from")
	listFlag(cmd, &s.Layouts, "layouts", oneOf(generate.Layouts...), "how objects are placed")
	listFlag(cmd, &s.Families, "families", oneOf(scene.Families...), "the kinds of transform")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if f.toStdout() {
			return errNoFolder
		}
		if err := lengths.check(); err != nil {
			return err
		}
		s.MinLength, s.MaxLength = lengths.shortest, lengths.longest
		return f.each(cmd.Context(), io.Discard, func(i int, rng *rand.Rand) ([]byte, error) {
			task, err := s.Scene(rng)
			if err != nil {
				return nil, err
			}
			return nil, task.Save(f.folder(i))
		})
	}
	return cmd
}
