package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/generate"
)

// maxCount keeps a file of tasks, which is built in memory, near 1 GB.
const maxCount = 1_000_000

// generateFlags are shared by the kinds of thing that can be generated.
type generateFlags struct {
	generate.Settings
	seed       uint64
	count      int
	out        string
	shiftsOnly bool
}

func newGenerate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make programs, boards, tasks or scenes from a seed",
		Example: `  likewise generate programs --max-length 4
  likewise generate tasks --count 500 --pictures --out tasks/`,
		Args: needs(0, 0, "programs, boards, tasks or scenes"),
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newGeneratePrograms(), newGenerateBoards(), newGenerateTasks(), newGenerateScenes())
	return cmd
}

func newGenerateFlags(cmd *cobra.Command, count int, counted string) *generateFlags {
	f := &generateFlags{Settings: generate.Settings{Shapes: board.Shapes, MinLength: 1, MaxLength: 1, Objects: 1}}
	cmd.Args = needs(0, 0, "flags only")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "the seed of all random choices")
	cmd.Flags().IntVarP(&f.count, "count", "n", count, "how many "+counted)
	cmd.Flags().StringVarP(&f.out, "out", "o", "", "write to `PATH`, not to standard output")
	return f
}

func (f *generateFlags) addGrammar(cmd *cobra.Command, longest int) {
	cmd.Flags().IntVar(&f.MinLength, "min-length", 1, "the shortest program")
	cmd.Flags().IntVar(&f.MaxLength, "max-length", longest, "the longest program")
	cmd.Flags().BoolVar(&f.shiftsOnly, "shifts-only", false, "use no transforms but the shifts")
}

func (f *generateFlags) addBoards(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.Objects, "objects", 3, "the most objects on a board")
}

func (f *generateFlags) prepare() error {
	if f.Grammar = board.NewGrammar(board.Transforms); f.shiftsOnly {
		f.Grammar = board.NewGrammar(board.Shifts)
	}
	return cmp.Or(
		within("count", f.count, 1, maxCount),
		within("objects", f.Objects, 1, board.Cells),
		within("max-length", f.MaxLength, 1, board.MaxLength),
		within("min-length", f.MinLength, 1, f.MaxLength),
	)
}

// folder returns that of task i, whose name sorts in order.
func (f *generateFlags) folder(i int) string {
	return filepath.Join(f.out, fmt.Sprintf("%0*d", len(fmt.Sprint(f.count-1)), i))
}

// output streams what write writes to stdout, or saves it all at once in the --out file.
func (f *generateFlags) output(cmd *cobra.Command, write func(io.Writer) error) error {
	if f.out == "" || f.out == "-" {
		return write(cmd.OutOrStdout())
	}
	if err := disk.CheckWritable(f.out); err != nil {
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
	f := newGenerateFlags(cmd, 1000, "of each length, where there are so many")
	f.addGrammar(cmd, 20)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := f.prepare(); err != nil {
			return err
		}
		return f.output(cmd, func(w io.Writer) (err error) {
			for length := f.MinLength; length <= f.MaxLength && err == nil; length++ {
				var lines bytes.Buffer
				for _, p := range f.Grammar.Programs(generate.Rand(f.seed, length), length, f.count) {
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
	f := newGenerateFlags(cmd, 10, "boards")
	f.addBoards(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := f.prepare(); err != nil {
			return err
		}
		return f.output(cmd, func(w io.Writer) (err error) {
			for i := 0; i < f.count && err == nil; i++ {
				objects := board.Random(generate.Rand(f.seed, i), f.Shapes, f.Objects)
				err = cmp.Or(json.NewEncoder(w).Encode(objects), cmd.Context().Err())
			}
			return err
		})
	}
	return cmd
}
