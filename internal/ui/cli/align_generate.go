package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/lab"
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
	f := newGenerateFlags(cmd, 1000, "sets", outFile(dataTypes))
	cmd.Args, cmd.ValidArgsFunction = needs(1, 1, "the name of a task"), inTurn(offer(labTasks()...))
	flag(cmd, &format, "format", oneOf("jsonl", "csv"), "the format (default jsonl, unless --out ends in .csv)")
	flag(cmd, &size.Objects, "objects", positive, "the objects in a set (default: the task's own)")
	flag(cmd, &size.Jumps, "jumps", positive, "the jumps, in the task of that name (default 2)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		write := setfile.WriteJSON
		if format == "csv" || format == "" && strings.EqualFold(filepath.Ext(f.out), ".csv") {
			write = setfile.WriteCSV
		}
		task, err := lab.Find(strings.ToLower(args[0]))
		if err != nil {
			return err
		}
		samples, err := task.Generate(size, f.count, f.seed, lab.Train)
		if err != nil {
			return err
		}
		return f.output(cmd, func(w io.Writer) error {
			if err := write(w, task.Schema(), lab.Sets(cmd.Context(), samples)); err != nil {
				return err
			}
			return cmd.Context().Err()
		})
	}
	return cmd
}
