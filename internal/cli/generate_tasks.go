package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/batch"
	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/sketch"
	"github.com/likewise/likewise/program"
)

type generateTasksCommand struct {
	*generateFlags
	programsFile string
	ambiguous    bool
	style        string
	sloppiness   float64

	programs []program.Program
	styles   []sketch.Style
}

func newGenerateTasks() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tasks",
		Short: "Make tasks with known answers, as JSON Lines or as folders of pictures",
		Long: `Each task runs a random program on random boards. Unless --ambiguous is given,
its examples determine its answer, so a right solver scores 100%.`,
		Example: `  likewise generate tasks --count 1000 --out tasks.jsonl
  likewise generate tasks --count 20 --pictures --style dark --out tasks/
  likewise generate tasks --programs programs.txt --examples 1 --ambiguous`,
	}
	c := generateTasksCommand{generateFlags: newGenerateFlags(cmd, 10, "tasks")}
	c.addGrammar(cmd, 8)
	c.addBoards(cmd)
	flags := cmd.Flags()
	flags.IntVar(&c.Examples, "examples", 3, "the examples in a task")
	flags.StringVar(&c.programsFile, "programs", "", "make one task for each line of `FILE`, not for random programs")
	flags.BoolVar(&c.ambiguous, "ambiguous", false, "keep tasks whose examples leave the answer open")
	flags.BoolVar(&c.Drawable, "pictures", false, "draw the boards, in a folder for each task under --out")
	flags.StringVar(&c.style, "style", "", "draw only in the style `NAME`: "+strings.Join(styleNames(), ", "))
	flags.Float64Var(&c.sloppiness, "sloppiness", 0, "draw each object in another hand, from 0 (copies) to 1 (strangers)")
	cmd.RunE = c.run
	return cmd
}

func styleNames() []string {
	var names []string
	for _, s := range sketch.Styles {
		names = append(names, s.Name)
	}
	return names
}

func (c *generateTasksCommand) check() (err error) {
	c.Determined, c.styles = !c.ambiguous, sketch.Styles
	c.Drawable = c.Drawable || c.style != "" || c.sloppiness != 0
	if c.Drawable && (c.out == "" || c.out == "-") {
		return errors.New("pictures need a folder: add --out DIR")
	}
	if i := slices.Index(styleNames(), c.style); i >= 0 {
		c.styles = c.styles[i : i+1]
	} else if c.style != "" {
		return fmt.Errorf("unknown style %q (use %s)", c.style, strings.Join(styleNames(), ", "))
	}
	if c.programsFile != "" {
		var inputs disk.Inputs
		inputs.Add(c.programsFile)
		if c.programs, err = generate.ReadPrograms(c.programsFile); err != nil {
			return err
		}
		c.count, err = len(c.programs), inputs.Check(c.out)
	}
	return cmp.Or(err, c.prepare(), within("examples", c.Examples, 1, 100), within("sloppiness", c.sloppiness, 0, 1))
}

func (c *generateTasksCommand) run(cmd *cobra.Command, _ []string) error {
	if err := c.check(); err != nil {
		return err
	}
	if c.Drawable {
		return c.write(cmd.Context(), io.Discard)
	}
	return c.output(cmd, func(w io.Writer) error { return c.write(cmd.Context(), w) })
}

// write makes the tasks on all cores. Those in pictures go to their folders, and the others to w.
func (c *generateTasksCommand) write(ctx context.Context, w io.Writer) error {
	type made struct {
		line []byte
		err  error
	}
	all, err := batch.Map(ctx, batch.Count(c.count), func(i int) made {
		rng := generate.Rand(c.seed, i)
		task, err := c.task(rng, i)
		if err != nil || !c.Drawable {
			return made{task.JSON(), err}
		}
		return made{nil, task.Save(c.folder(i), generate.NewArtist(rng, c.styles[i%len(c.styles)], float32(c.sloppiness)), ".png")}
	}, func(m made) (err error) {
		if m.err == nil {
			_, err = w.Write(m.line)
		}
		return cmp.Or(m.err, err)
	})
	if err == nil && !all {
		return context.Canceled
	}
	return err
}

func (c *generateTasksCommand) task(rng *rand.Rand, i int) (generate.Task, error) {
	settings := c.Settings
	if c.Drawable {
		settings.Shapes = generate.Palette(rng)
	}
	if c.programs != nil {
		return settings.TaskFor(rng, c.programs[i])
	}
	return settings.Task(rng)
}
