package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/format/disk"
)

// printable escapes control characters. Any text from a user's files must pass through it before it is printed.
func printable(text string) string { return report.Printable(text) }

// printError prints an error or a warning, with the program's name before it and later lines indented.
func printError(w io.Writer, err error) {
	prefix := "likewise: "
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(w, prefix+printable(strings.TrimSpace(line)))
		prefix = "  "
	}
}

// warner returns a function that prints an error on the command's standard error.
func warner(cmd *cobra.Command) func(error) {
	return func(err error) { printError(cmd.ErrOrStderr(), err) }
}

// checkOutput returns an error if path cannot be written, or is one of the command's input files.
// Commands call it before their long work, so that the work is not wasted.
func checkOutput(path string, inputs ...string) error {
	var read disk.Inputs
	read.Add(inputs...)
	return cmp.Or(read.Check(path), disk.CheckWritable(path))
}

// printWrote tells the user which file a command has written, and how long it took.
func printWrote(cmd *cobra.Command, path string, start time.Time) {
	fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s after %v\n", printable(path), report.Duration(time.Since(start).Seconds()))
}

// tabulate prints text whose tabs make columns.
func tabulate(cmd *cobra.Command, text func(w io.Writer)) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	text(table)
	return table.Flush()
}

// show prints a result as JSON if asJSON is set, and otherwise prints the table that text writes.
func show[T any](cmd *cobra.Command, asJSON bool, result T, text func(w io.Writer)) error {
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
	}
	return tabulate(cmd, text)
}
