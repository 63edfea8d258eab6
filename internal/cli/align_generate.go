package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/setfile"
)

func newAlignGenerate() *cobra.Command {
	var size lab.Size
	var format string
	cmd := &cobra.Command{
		Use:   "generate TASK",
		Short: "Write examples of one of the lab's tasks",
		Long:  "Generate draws sets from a seed, and answers each by the task's exact algorithm.\n\nTasks:",
		Example: `  likewise align generate furthest-pair --count 4000 --objects 10 --out train.csv
  likewise align generate subset-sum --count 3`,
	}
	for _, t := range lab.Tasks() {
		cmd.Long += fmt.Sprintf("\n  %-16s %s", t.Name, t.Question)
	}
	f := newGenerateFlags(cmd, 1000, "sets")
	cmd.Args = needs(1, 1, "the name of a task")
	cmd.Flags().IntVar(&size.Objects, "objects", 0, "how many objects in a set (default the task's own)")
	cmd.Flags().IntVar(&size.Jumps, "jumps", 0, "how many jumps, in the task of that name")
	cmd.Flags().StringVar(&format, "format", "", "jsonl or csv (default jsonl, unless --out ends in .csv)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		write := setfile.WriteJSON
		switch format = strings.ToLower(format); {
		case format == "csv", format == "" && strings.EqualFold(filepath.Ext(f.out), ".csv"):
			write = setfile.WriteCSV
		case format != "" && format != "jsonl":
			return fmt.Errorf("--format is %q (use jsonl or csv)", format)
		}
		task, err := lab.Find(strings.ToLower(args[0]))
		if err != nil {
			return err
		}
		if err := within("count", f.count, 1, maxCount); err != nil {
			return err
		}
		samples, err := task.Generate(size, f.count, f.seed, lab.Train)
		if err != nil {
			return err
		}
		schema := setfile.Schema{Answer: setfile.Column{Categories: task.Classes}}
		for _, name := range task.Features {
			schema.Features = append(schema.Features, setfile.Column{Name: name})
		}
		sets := func(yield func(setfile.Set) bool) {
			for _, s := range samples {
				if cmd.Context().Err() != nil || !yield(setfile.Widen(s.Objects.Data, s.Objects.Cols, s.Answer)) {
					return
				}
			}
		}
		return f.output(cmd, func(w io.Writer) error {
			if err := write(w, schema, sets); err != nil {
				return err
			}
			return cmd.Context().Err()
		})
	}
	return cmd
}
