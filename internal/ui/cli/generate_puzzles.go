package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/task"
)

// puzzleForms are the values of --forms, in the order of [task.Form].
var puzzleForms = []string{"analogy", "matrix", "series", "odd"}

type generatePuzzlesCommand struct {
	*generateFlags
	settings puzzle.Settings
	forms    []string
	clean    bool
	keyFile  string
}

func newGeneratePuzzles() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "puzzles --out DIR",
		Short: "Make analogies, matrices, series and odd ones out, as folders of pictures",
		Long: `Each puzzle has choices, its right choice, and its rule in plain words. It is kept
only if every rule can be seen, and no other rule that the generator knows gives
another answer. The choices are balanced, so that the right one does not stand out.`,
		Example: `  likewise generate puzzles --count 20 --out puzzles/ --key key.json
  likewise generate puzzles --forms matrix --rules union,xor --out overlays/
  likewise generate puzzles --forms series,odd --difficulty 1 --clean --out easy/`,
	}
	c := generatePuzzlesCommand{generateFlags: newGenerateFlags(cmd, 10, "puzzles", outFolder), forms: slices.Clone(puzzleForms)}
	s := &c.settings
	flag(cmd, &c.keyFile, "key", outputPath("FILE", files([]string{"json"})), "also write the right choices to FILE, as a JSON list")
	listFlag(cmd, &c.forms, "forms", oneOf(puzzleForms...), "the forms of puzzle")
	listFlag(cmd, &s.Rules, "rules", oneOf(puzzle.Rules()...), "use only these kinds of rule")
	flag(cmd, &s.Difficulty, "difficulty", wholeNumber(1, puzzle.MaxDifficulty), "make every puzzle this hard, from 1 to 3")
	flag(cmd, &s.Choices, "choices", wholeNumber(puzzle.MinChoices, puzzle.MaxChoices), "offer N answers to choose from")
	cmd.Flags().BoolVar(&c.clean, "clean", false, "draw on white at one size, not in varied styles")
	cmd.RunE = c.run
	return cmd
}

func (c *generatePuzzlesCommand) check() error {
	if c.toStdout() {
		return errNoFolder
	}
	if slices.Contains([]string{".pdf", ".svg", ".png"}, strings.ToLower(filepath.Ext(c.out))) {
		return fmt.Errorf("--out is %q, but puzzles are written as folders of pictures, not as a sheet (name a folder)", c.out)
	}
	if c.keyFile == "" {
		return nil
	}
	if filepath.Clean(c.keyFile) == filepath.Clean(c.out) {
		return fmt.Errorf("--key and --out are both %q (give the key a file of its own)", c.keyFile)
	}
	return checkOutput(c.keyFile)
}

func (c *generatePuzzlesCommand) run(cmd *cobra.Command, _ []string) error {
	if err := c.check(); err != nil {
		return err
	}
	for _, name := range c.forms {
		c.settings.Forms = append(c.settings.Forms, task.Form(slices.Index(puzzleForms, name)))
	}
	key := make([]int, c.count)
	err := c.each(cmd.Context(), io.Discard, func(i int, rng *rand.Rand) ([]byte, error) {
		p, err := c.settings.Puzzle(cmd.Context(), rng)
		if err != nil {
			return nil, err
		}
		key[i] = p.Choice
		style := puzzle.Clean
		if !c.clean {
			style = puzzle.RandomStyle(rng)
		}
		return nil, p.Save(c.folder(i), style, rng)
	})
	if err != nil || c.keyFile == "" {
		return err
	}
	data, err := json.Marshal(key)
	if err != nil {
		return err
	}
	return disk.Write(c.keyFile, append(data, '\n'))
}
