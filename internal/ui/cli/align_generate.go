package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/lab/graphtask"
)

func newAlignGenerate() *cobra.Command {
	var size lab.Size
	var format, edges string
	cmd := &cobra.Command{
		Use:   "generate TASK",
		Short: "Write examples of one of the lab's tasks",
		Long:  "Generate draws sets or graphs from a seed, and answers each by the task's exact algorithm.\n\nTasks:",
		Example: `  likewise align generate furthest-pair --count 4000 --objects 10 --out train.csv
  likewise align generate subset-sum --count 3
  likewise align generate hilly-roads --count 50 --out nodes.csv --edges edges.csv`,
	}
	for _, t := range lab.Tasks() {
		cmd.Long += fmt.Sprintf("\n  %-16s %s", t.Name, t.Question)
	}
	names := labTasks()
	cmd.Long += "\n\nTasks on graphs:"
	for _, t := range graphtask.All() {
		cmd.Long += fmt.Sprintf("\n  %-16s %s", t.Name, t.Question)
		names = append(names, t.Name)
	}
	f := newGenerateFlags(cmd, 1000, "sets or graphs", outFile(dataTypes))
	cmd.Args, cmd.ValidArgsFunction = needs(1, 1, "the name of a task"), inTurn(offer(names...))
	flag(cmd, &format, "format", oneOf("jsonl", "csv"), "the format (default jsonl, unless --out ends in .csv)")
	flag(cmd, &edges, "edges", outputPath("FILE", files(dataTypes)), "for graphs as CSV, write the edges to FILE, and the nodes to --out")
	flag(cmd, &size.Objects, "objects", positive, "the objects in a set, or nodes in a graph (default: the task's own)")
	flag(cmd, &size.Jumps, "jumps", positive, "the jumps, in the task of that name (default 2)")
	quantity := cmd.Flags().String("quantity", "", "for physics, the part of the next state to write: x, y, vx or vy (default vx)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		asTable := format == "csv" || format == "" && strings.EqualFold(filepath.Ext(f.out), ".csv")
		if task, ok := graphtask.Find(strings.ToLower(args[0])); ok {
			return generateGraphs(cmd, task, f, size.Objects, asTable, edges)
		}
		if edges != "" {
			return usageError(cmd, errors.New("--edges is for the tasks on graphs"))
		}
		write := setfile.WriteJSON
		if asTable {
			write = setfile.WriteCSV
		}
		task, err := lab.Find(strings.ToLower(args[0]))
		if err != nil {
			return fmt.Errorf("unknown task %q (choose from %s)", args[0], strings.Join(names, ", "))
		}
		samples, err := task.Generate(size, f.count, f.seed, lab.Train)
		if err != nil {
			return err
		}
		if task.Quantities != nil || *quantity != "" {
			return writeObjectAnswers(cmd, f, task, samples, *quantity, asTable)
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
