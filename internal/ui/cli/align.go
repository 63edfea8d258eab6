package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/align"
	"github.com/likewise/likewise/internal/format/disk"
)

func newAlign() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "align",
		Short: "Find which network can learn a question about sets or graphs, on your data or the lab's",
		Example: `  likewise align fit examples/orders.csv --id order --answer dearest --budget 5s --out model.json
  likewise align predict model.json examples/new-orders.csv --id order`,
	}
	addSection(cmd, "Data", newAlignFit(), newAlignPredict(), newAlignGenerate())
	addSection(cmd, "Theory", newComplexity(), newAlignment(), newBound(), newCorollary(), newExtrapolate())
	return needsSubcommand(cmd)
}

// dataFlags say how to read a data file, where the file itself does not show it.
type dataFlags struct{ align.ReadOptions }

func (f *dataFlags) declare(cmd *cobra.Command) {
	column := anyText("COLUMN", nil)
	flag(cmd, &f.ID, "id", column, "the name or number of the column that tells the sets apart (default set or id)")
	flag(cmd, &f.Answer, "answer", column, "the column of the answers (default answer)")
	cmd.Flags().StringSliceVar(&f.Ignore, "ignore", nil, "`COLUMN,...` are not features")
	flag(cmd, &f.Decimal, "decimal", kind[byte]{placeholder: "MARK", parse: parseDecimal, complete: offer("point", "comma")},
		"point or comma, where the numbers do not show which")
	flag(cmd, &f.Dates, "dates", oneOf("dmy", "mdy", "ymd"), "the order of day, month and year, where the dates do not show it")
	flag(cmd, &f.Header, "header", kind[int]{placeholder: "LINE", parse: parseHeader, complete: offer("none")},
		"the line of the columns' names, or none (default: found)")
	flag(cmd, &f.Separator, "separator", kind[byte]{placeholder: "MARK", parse: parseSeparator, complete: offer(slices.Sorted(maps.Keys(separators))...)},
		"what is between cells: one character, or tab or space (default: found)")
	flag(cmd, &f.Sheet, "sheet", anyText("NAME", nil), "the sheet of a .xlsx workbook (default: the only one with a table)")
	flag(cmd, &f.EdgesName, "edges", anyText("FILE", files(dataTypes)), "a table of edges; DATA is then the table of their nodes")
	encodingFlag(cmd)
}

func parseHeader(text string) (int, error) {
	if strings.EqualFold(text, "none") {
		return align.NoHeader, nil
	}
	line, err := positive.parse(text)
	if err != nil {
		return 0, errors.New("use the number of a line, from 1, or none")
	}
	return line, nil
}

var separators = map[string]byte{"comma": ',', "semicolon": ';', "tab": '\t', "bar": '|', "space": ' '}

func parseSeparator(text string) (byte, error) {
	text = strings.ReplaceAll(text, `\t`, "\t")
	if separator, ok := separators[strings.ToLower(text)]; ok {
		return separator, nil
	}
	if len(text) != 1 {
		return 0, errors.New("use one character, or tab or space")
	}
	return text[0], nil
}

func parseDecimal(text string) (byte, error) {
	switch strings.ToLower(text) {
	case "point", ".":
		return '.', nil
	case "comma", ",":
		return ',', nil
	}
	return 0, errors.New("use point or comma")
}

// read parses a file, or standard input for "-", with the given function. It also returns the file's name for
// messages.
func (f *dataFlags) read(cmd *cobra.Command, path string, read func(io.Reader, string, align.ReadOptions) (*align.Data, error)) (*align.Data, string, error) {
	in, name := inputOf(cmd), path
	if path == "-" {
		name = "stdin"
	}
	f.Encoding = in.Encoding.String()
	// A path may be a pipe too, and a large file takes seconds.
	data, err := untilDone(cmd.Context(), func() (*align.Data, error) {
		if f.EdgesName != "" {
			edges, err := os.Open(f.EdgesName)
			if err != nil {
				return nil, disk.Explain(f.EdgesName, err)
			}
			defer edges.Close()
			f.Edges = edges
		}
		if path == "-" {
			return read(in.Stdin, name, f.ReadOptions)
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, disk.Explain(path, err)
		}
		defer file.Close()
		return read(file, name, f.ReadOptions)
	})
	return data, name, err
}

// printNotes tells, on standard error, of how a file was read.
func printNotes(cmd *cobra.Command, name string, notes ...string) {
	for _, note := range notes {
		for line := range strings.SplitSeq(name+": "+note, "\n") {
			fmt.Fprintln(cmd.ErrOrStderr(), printable(line))
		}
	}
}

// inputPath returns a path at which to check that an input is not also the output. The shell may have redirected
// standard input from that file.
func inputPath(arg string) string {
	if arg == "-" {
		return "/dev/stdin"
	}
	return arg
}
