package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/report"
)

// printable is for all text that came from a user's files.
func printable(text string) string { return report.Printable(text) }

func complain(w io.Writer, err error) {
	prefix := "likewise: "
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(w, prefix+printable(strings.TrimSpace(line)))
		prefix = "  "
	}
}

// wrote tells of the file that some long work has made.
func wrote(cmd *cobra.Command, path string, start time.Time) {
	fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s after %v\n", printable(path), report.Duration(time.Since(start).Seconds()))
}

// tabulate prints text whose tabs make columns.
func tabulate(cmd *cobra.Command, text func(w io.Writer)) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	text(table)
	return table.Flush()
}

// show prints a result as JSON, or else tabulates its text.
func show[T any](cmd *cobra.Command, asJSON bool, result T, text func(w io.Writer)) error {
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
	}
	return tabulate(cmd, text)
}
