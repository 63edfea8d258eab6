package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/align"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/table"
)

type predictCommand struct {
	data        dataFlags
	format, out string
}

func newAlignPredict() *cobra.Command {
	var c predictCommand
	cmd := &cobra.Command{
		Use:   "predict MODEL DATA",
		Short: "Print a model's answer for each set, one a line",
		Long: `Predict answers the sets of DATA in the order in which they first appear.
Columns are matched to the model's features by name, and those that the model
ignores may be missing. Answers in DATA are ignored.

As CSV, each answer has its set's id, and a class the probability of each.

Answers on a graph's nodes or edges are one JSON list a line, or as CSV a row each.`,
		Example: `  likewise align fit examples/orders.csv --id order --answer dearest --budget 5s --out model.json
  likewise align predict model.json examples/new-orders.csv --id order
  likewise align predict model.json examples/new-orders.csv --out answers.csv`,
		ValidArgsFunction: inTurn(files(jsonTypes), files(dataTypes)),
		Args:              needs(2, 2, "a model, then a data file or - for standard input"),
		RunE:              c.run,
	}
	flag(cmd, &c.format, "format", oneOf("lines", "csv"), "how to write the answers (default lines, unless --out ends in .csv)")
	flag(cmd, &c.out, "out", outputPath("FILE", nil), "write to FILE, not to standard output")
	c.data.declare(cmd)
	return cmd
}

func (c *predictCommand) run(cmd *cobra.Command, args []string) error {
	if c.out != "" {
		if err := checkOutput(c.out, args[0], inputPath(args[1]), c.data.EdgesName); err != nil {
			return err
		}
	}
	model, err := untilDone(cmd.Context(), func() (*align.Model, error) { return align.Load(args[0]) })
	if err != nil {
		return err
	}
	data, name, err := c.data.read(cmd, args[1], model.Read)
	if err != nil {
		return err
	}
	printNotes(cmd, name, data.Notes...)
	write, asTable := writeAnswerLines, writeAnswerTable
	if model.AnswerKey() != "" {
		write, asTable = writeGraphLines, writeGraphTable
	}
	if c.format == "csv" || c.format == "" && strings.EqualFold(filepath.Ext(c.out), ".csv") {
		write = asTable
	}
	var text bytes.Buffer
	if err := write(cmd.Context(), &text, model, data); err != nil {
		return disk.Explain(name, err)
	}
	if c.out != "" {
		return disk.Write(c.out, text.Bytes())
	}
	_, err = text.WriteTo(cmd.OutOrStdout())
	return err
}

func writeAnswerLines(ctx context.Context, w io.Writer, model *align.Model, data *align.Data) error {
	answers, err := model.Predict(ctx, data.Sets)
	column := model.Answer()
	for _, answer := range answers {
		fmt.Fprintln(w, printable(column.Format(answer)))
	}
	return err
}

// writeAnswerTable writes a row for each set: its id, its answer, and the probability of each class.
func writeAnswerTable(ctx context.Context, w io.Writer, model *align.Model, data *align.Data) error {
	answers, err := model.Predict(ctx, data.Sets)
	if err != nil {
		return err
	}
	probabilities, err := model.Probabilities(ctx, data.Sets)
	if err != nil {
		return err
	}
	column := model.Answer()
	rows := [][]string{{cmp.Or(data.IDColumn, "set"), cmp.Or(column.Name, "answer")}}
	for _, class := range model.Classes() {
		rows[0] = append(rows[0], "probability of "+column.Format(class))
	}
	for i, answer := range answers {
		row := []string{data.IDs[i], column.Format(answer)}
		for k := range len(rows[0]) - len(row) {
			row = append(row, strconv.FormatFloat(probabilities[i][k], 'f', 6, 64))
		}
		rows = append(rows, row)
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = printable(table.Literal(cell))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
