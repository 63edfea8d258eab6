package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

// maxCount limits --count. A file of tasks is built in memory, and this many take about 1 GB.
const maxCount = 1_000_000

func newGenerate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make programs, boards, tasks, scenes or puzzles from a seed",
		Example: `  likewise generate programs --max-length 4
  likewise generate tasks --count 5 --pictures --out tasks/`,
	}
	cmd.AddCommand(newGeneratePrograms(), newGenerateBoards(), newGenerateTasks(), newGenerateScenes(), newGeneratePuzzles())
	return needsSubcommand(cmd)
}

// generateFlags are the flags of every command that generates data.
type generateFlags struct {
	seed  uint64
	count int
	out   string
}

func newGenerateFlags(cmd *cobra.Command, count int, counted string, out kind[string]) *generateFlags {
	f := &generateFlags{count: count}
	cmd.Args = noArguments
	flag(cmd, &f.out, "out", out, "write to "+out.placeholder)
	flag(cmd, &f.count, "count", wholeNumber(1, maxCount), "how many "+counted)
	seedFlag(cmd, &f.seed, "the seed of all random choices")
	return f
}

// outFile is the kind of an output file that defaults to standard output.
func outFile(types []string) kind[string] {
	k := anyText("PATH", files(types))
	k.help = " (default: standard output)"
	return k
}

// lengthFlags bound the length of programs.
type lengthFlags struct{ shortest, longest int }

func (f *lengthFlags) declare(cmd *cobra.Command, length kind[int]) {
	flag(cmd, &f.shortest, "min-length", length, "the shortest program")
	flag(cmd, &f.longest, "max-length", length, "the longest program")
}

func (f *lengthFlags) check() error {
	if f.shortest > f.longest {
		return fmt.Errorf("--min-length is %d, above --max-length, which is %d", f.shortest, f.longest)
	}
	return nil
}

// grammarFlags choose programs of the paper world.
type grammarFlags struct {
	lengthFlags
	shiftsOnly bool
}

func newGrammarFlags(cmd *cobra.Command, longest int) *grammarFlags {
	f := &grammarFlags{lengthFlags: lengthFlags{1, longest}}
	f.declare(cmd, wholeNumber(1, exact.MaxLength))
	cmd.Flags().BoolVar(&f.shiftsOnly, "shifts-only", false, "use no transforms but the shifts")
	return f
}

func (f *grammarFlags) grammar() *exact.Grammar {
	if f.shiftsOnly {
		return exact.NewGrammar(exact.Shifts)
	}
	return exact.NewGrammar(exact.Transforms)
}

func objectsFlag(cmd *cobra.Command, dst *int) {
	*dst = 3
	flag(cmd, dst, "objects", wholeNumber(1, board.Cells), "the most objects on a board")
}

var errNoFolder = errors.New("pictures need a folder: add --out DIR")

func (f *generateFlags) toStdout() bool { return f.out == "" || f.out == "-" }

// each calls item for each of the --count items, on all cores, and writes the text that it returns to w in order.
func (f *generateFlags) each(ctx context.Context, w io.Writer, item func(i int, rng *rand.Rand) ([]byte, error)) error {
	return batch.Run(ctx, batch.Count(f.count), func(i int) func() error {
		text, err := item(i, generate.Rand(f.seed, i))
		return func() error {
			if err == nil {
				_, err = w.Write(text)
			}
			return err
		}
	})
}

// folder returns the folder for task i. The number is padded with zeros, so that the folders sort in order.
func (f *generateFlags) folder(i int) string {
	return filepath.Join(f.out, fmt.Sprintf("%0*d", len(fmt.Sprint(f.count-1)), i))
}

// output calls write with standard output, or with a buffer that is then saved atomically as the --out file. That
// file may not be one of the inputs.
func (f *generateFlags) output(cmd *cobra.Command, write func(io.Writer) error, inputs ...string) error {
	if f.toStdout() {
		return write(cmd.OutOrStdout())
	}
	if err := checkOutput(f.out, inputs...); err != nil {
		return err
	}
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	return disk.Write(f.out, data.Bytes())
}

func newGeneratePrograms() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "programs",
		Short: "Draw different programs from the paper's grammar, one a line",
		Example: `  likewise generate programs                 # as the paper's R20ALL
  likewise generate programs --shifts-only   # as its R20SHIFT`,
	}
	f, g := newGenerateFlags(cmd, 1000, "of each length, where there are so many", outFile(textTypes)), newGrammarFlags(cmd, 20)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := g.check(); err != nil {
			return err
		}
		grammar := g.grammar()
		return f.output(cmd, func(w io.Writer) (err error) {
			for length := g.shortest; length <= g.longest && err == nil; length++ {
				var lines bytes.Buffer
				for _, p := range grammar.Programs(generate.Rand(f.seed, length), length, f.count) {
					lines.WriteString(p.String() + "\n")
				}
				_, err = lines.WriteTo(w)
				err = cmp.Or(err, cmd.Context().Err())
			}
			return err
		})
	}
	return cmd
}

func newGenerateBoards() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "boards",
		Short:   "Draw random boards, one JSON list a line",
		Example: `  likewise generate boards --count 1 | likewise apply "shift-up out" -`,
	}
	var objects int
	f := newGenerateFlags(cmd, 10, "boards", outFile(taskTypes))
	objectsFlag(cmd, &objects)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return f.output(cmd, func(w io.Writer) error {
			return f.each(cmd.Context(), w, func(_ int, rng *rand.Rand) ([]byte, error) {
				line, err := json.Marshal(board.Random(rng, board.Shapes, objects))
				return append(line, '\n'), err
			})
		})
	}
	return cmd
}
