package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/align"
	"github.com/likewise/likewise/internal/disk"
)

func newAlign() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "align",
		Short: "Learn a question about sets of objects from your own data",
		Example: `  likewise align generate max-difference --count 2000 --out train.csv
  likewise align fit train.csv --out model.json
  likewise align generate max-difference --count 5 --seed 2 | likewise align predict model.json -`,
		Args: needs(0, 0, "fit, predict, generate, complexity, alignment, bound, corollary or extrapolate"),
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newAlignFit(), newAlignPredict(), newAlignGenerate())
	cmd.AddCommand(theoryCommands()...)
	return cmd
}

// dataFlags settle what a data file leaves open.
type dataFlags struct {
	align.ReadOptions
	decimal string
}

func (f *dataFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.ID, "id", "", "the `COLUMN` that tells the sets apart (default set or id)")
	cmd.Flags().StringVar(&f.Answer, "answer", "", "the `COLUMN` of the answers (default answer)")
	cmd.Flags().StringSliceVar(&f.Ignore, "ignore", nil, "`COLUMNS` that are not features")
	cmd.Flags().StringVar(&f.decimal, "decimal", "", "the decimal `MARK`, point or comma, where the numbers do not show it")
}

// read reads a file, or standard input for "-", and returns the name to call it by.
func (f *dataFlags) read(cmd *cobra.Command, path string, read func(io.Reader, string, align.ReadOptions) (*align.Data, error)) (*align.Data, string, error) {
	mark, ok := map[string]byte{"": 0, "point": '.', ".": '.', "comma": ',', ",": ','}[strings.ToLower(f.decimal)]
	if f.Decimal = mark; !ok {
		return nil, "", fmt.Errorf("--decimal is %q (use point or comma)", f.decimal)
	}
	in, name := cmd.InOrStdin(), "stdin"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, "", disk.Explain(path, err)
		}
		defer file.Close()
		in, name = file, path
	}
	data, err := read(in, name, f.ReadOptions)
	if err != nil {
		return nil, "", err
	}
	for _, note := range data.Notes {
		fmt.Fprintln(cmd.ErrOrStderr(), printable(name+": "+note))
	}
	return data, name, nil
}

func newAlignPredict() *cobra.Command {
	var flags dataFlags
	cmd := &cobra.Command{
		Use:   "predict MODEL DATA",
		Short: "Print a model's answer for each set, one a line",
		Long: `Predict answers the sets of DATA in the order in which they first appear.
CSV columns are matched to the model's features by name. Answers in DATA are ignored.`,
		Example: `  likewise align predict model.json new.csv
  echo '{"objects": [[3, 14], [9, 2]]}' | likewise align predict model.json -`,
		Args: needs(2, 2, "a model, then a data file or - for standard input"),
	}
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		model, err := align.Load(args[0])
		if err != nil {
			return err
		}
		data, name, err := flags.read(cmd, args[1], model.Read)
		if err != nil {
			return err
		}
		answers, err := model.Predict(cmd.Context(), data.Sets)
		if err != nil {
			return disk.Explain(name, err)
		}
		out, column := bufio.NewWriter(cmd.OutOrStdout()), model.Answer()
		for _, answer := range answers {
			fmt.Fprintln(out, printable(column.Format(answer)))
		}
		return out.Flush()
	}
	return cmd
}
