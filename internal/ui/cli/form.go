package cli

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/task"
)

// formFlags are --matrix, --series and --odd, which say that the arguments are the figures of one puzzle.
type formFlags struct {
	matrix      matrixSize
	series, odd bool
	// sheets is --sheet, which apply lacks. It says that each argument is a task by itself.
	sheets bool
	// split is --split, which only solve has.
	split string
}

// A matrixSize is the value of --matrix.
type matrixSize struct{ rows, columns int }

func parseMatrixSize(text string) (matrixSize, error) {
	pair, err := parseGridSize(text)
	size := matrixSize{rows: pair.columns, columns: pair.rows} // by custom, a matrix has its rows first
	if err != nil || size.rows > task.MaxFigures/size.columns {
		return size, fmt.Errorf("use rows and columns, such as 3x3, with at most %d figures", task.MaxFigures)
	}
	return size, nil
}

func (m matrixSize) String() string {
	if m.rows == 0 {
		return ""
	}
	return fmt.Sprintf("%dx%d", m.rows, m.columns)
}

func (f *formFlags) declare(cmd *cobra.Command) {
	size := kind[matrixSize]{placeholder: "ROWSxCOLUMNS", parse: parseMatrixSize, complete: offer("2x2", "3x3")}
	flag(cmd, &f.matrix, "matrix", size, "the pictures are a matrix of this size, row by row; _ is the missing one (default: the last)")
	cmd.Flags().BoolVar(&f.series, "series", false, "the pictures are a series; _ is the missing one (default: the next)")
	cmd.Flags().BoolVar(&f.odd, "odd", false, "one of the pictures is the odd one out")
}

func (f *formFlags) declareSheet(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.sheets, "sheet", false, "each picture is a sheet of whole puzzles, as one picture alone is")
}

// layout returns the layout that the flags give, which is an analogy's if there are none.
func (f *formFlags) layout() (task.Layout, error) {
	switch isMatrix := f.matrix.rows > 0; {
	case isMatrix && f.series, isMatrix && f.odd, f.series && f.odd:
		return task.Layout{}, errors.New("give only one of --matrix, --series and --odd")
	case f.sheets && (isMatrix || f.series || f.odd):
		return task.Layout{}, errors.New("--sheet finds the form of each puzzle, so give no --matrix, --series or --odd")
	case isMatrix:
		return task.Layout{Form: task.Matrix, Rows: f.matrix.rows, Columns: f.matrix.columns}, nil
	case f.series:
		return task.Layout{Form: task.Series}, nil
	case f.odd:
		return task.Layout{Form: task.Odd}, nil
	}
	return task.Layout{}, nil
}

// checkChoices reports values of --choice that cannot be meant.
func (f *formFlags) checkChoices(choices []string) error {
	if len(choices) == 1 { // in "--choice a.png b.png", b.png would be taken for an example
		return errors.New("only one --choice (give the flag once for each, as in --choice a.png --choice b.png)")
	}
	if f.odd && len(choices) > 0 {
		return errors.New("--odd takes no --choice, as its pictures are the choices")
	}
	return nil
}

// entries yields the one puzzle whose figures are the arguments or, without any of the flags, the tasks that they name.
func (f *formFlags) entries(cmd *cobra.Command, args []string) (iter.Seq[batch.Entry], error) {
	layout, err := f.layout()
	if err != nil {
		return nil, usageError(cmd, err)
	}
	if f.sheets {
		var sheets []batch.Entry
		for _, path := range args {
			sheets = append(sheets, batch.Sheet(path))
		}
		return slices.Values(sheets), nil
	}
	if layout.Form == task.Analogy {
		return batch.Entries(taskfile.Source{Input: inputOf(cmd), Split: f.split, OnSkip: warner(cmd)}, args...), nil
	}
	return slices.Values([]batch.Entry{batch.Puzzle(layout, args, inputOf(cmd).Encoding)}), nil
}

func splitFlag(cmd *cobra.Command, dst *string) {
	flag(cmd, dst, "split", anyText("NAME", cobra.NoFileCompletions), "take only the tasks of this split, in a file that bundles several")
}
