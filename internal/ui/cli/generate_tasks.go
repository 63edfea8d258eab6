package cli

import (
	"cmp"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/program"
)

type generateTasksCommand struct {
	*generateFlags
	grammar      *grammarFlags
	settings     generate.Settings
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
  likewise generate tasks --count 5 --pictures --style dark --out tasks/
  likewise generate programs --max-length 2 --out programs.txt
  likewise generate tasks --programs programs.txt --examples 1 --ambiguous`,
	}
	c := generateTasksCommand{
		generateFlags: newGenerateFlags(cmd, 10, "tasks", outFile(taskTypes)),
		grammar:       newGrammarFlags(cmd, 8),
		settings:      generate.Settings{Shapes: board.Shapes, Examples: 3},
	}
	flag(cmd, &c.programsFile, "programs", anyText("FILE", files(textTypes)), "make one task for each line of FILE, not for random programs")
	encodingFlag(cmd)
	flag(cmd, &c.settings.Examples, "examples", wholeNumber(1, 100), "the examples in a task")
	objectsFlag(cmd, &c.settings.Objects)
	cmd.Flags().BoolVar(&c.ambiguous, "ambiguous", false, "keep tasks whose examples leave the answer open")
	cmd.Flags().BoolVar(&c.settings.Drawable, "pictures", false, "draw the boards, in a folder for each task under --out")
	flag(cmd, &c.style, "style", oneOf(styleNames()...), "draw in only one style")
	flag(cmd, &c.sloppiness, "sloppiness", number(0, 1), "draw each object in another hand, from 0 (copies) to 1 (strangers)")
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

// prepare completes the settings, and reads the programs.
func (c *generateTasksCommand) prepare(cmd *cobra.Command) (err error) {
	s := &c.settings
	s.Grammar, s.MinLength, s.MaxLength = c.grammar.grammar(), c.grammar.shortest, c.grammar.longest
	s.Determined = !c.ambiguous
	s.Drawable = s.Drawable || c.style != "" || c.sloppiness != 0
	if s.Drawable && c.toStdout() {
		return errNoFolder
	}
	c.styles = sketch.Styles
	if i := slices.Index(styleNames(), c.style); i >= 0 {
		c.styles = c.styles[i : i+1]
	}
	if c.programsFile == "" {
		return nil
	}
	c.programs, err = untilDone(cmd.Context(), func() ([]program.Program, error) {
		return generate.ReadPrograms(c.programsFile, inputOf(cmd).Encoding)
	})
	c.count = len(c.programs)
	return err
}

func (c *generateTasksCommand) run(cmd *cobra.Command, _ []string) error {
	if err := cmp.Or(c.grammar.check(), c.prepare(cmd)); err != nil {
		return err
	}
	if c.settings.Drawable {
		return c.each(cmd.Context(), io.Discard, c.draw)
	}
	return c.output(cmd, func(w io.Writer) error { return c.each(cmd.Context(), w, c.line) }, c.programsFile)
}

// line returns task i as a line of JSON.
func (c *generateTasksCommand) line(i int, rng *rand.Rand) ([]byte, error) {
	task, err := c.task(c.settings, i, rng)
	return task.JSON(), err
}

// draw saves task i as a folder of pictures.
func (c *generateTasksCommand) draw(i int, rng *rand.Rand) ([]byte, error) {
	settings := c.settings
	settings.Shapes = generate.Palette(rng)
	task, err := c.task(settings, i, rng)
	if err != nil {
		return nil, err
	}
	artist := generate.NewArtist(rng, c.styles[i%len(c.styles)], float32(c.sloppiness))
	return nil, task.Save(c.folder(i), artist, ".png")
}

func (c *generateTasksCommand) task(settings generate.Settings, i int, rng *rand.Rand) (generate.GroundTruth, error) {
	if c.programs != nil {
		return settings.TaskFor(rng, c.programs[i])
	}
	return settings.Task(rng)
}
