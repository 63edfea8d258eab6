package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// defaultQuantity is the part of a body's next state that a file holds, unless --quantity names another.
const defaultQuantity = "vx"

// writeObjectAnswers writes samples whose objects have answers. A file has room for one number of each answer: the
// quantity of the given name.
func writeObjectAnswers(cmd *cobra.Command, f *generateFlags, task lab.Task, samples []setnet.Sample, quantity string, asTable bool) error {
	index := slices.Index(task.Quantities, cmp.Or(quantity, defaultQuantity))
	switch {
	case task.Quantities == nil:
		return usageError(cmd, fmt.Errorf("%s has one answer for a set, so it takes no --quantity", task.Name))
	case index < 0:
		return usageError(cmd, fmt.Errorf("--quantity is %q (choose from %s)", quantity, strings.Join(task.Quantities, ", ")))
	}
	write := graphfile.WriteJSON
	if asTable {
		write = graphfile.WriteNodes
	}
	return f.output(cmd, func(w io.Writer) error {
		return cmp.Or(write(w, task.GraphSchema(), lab.Graphs(cmd.Context(), samples, index)), cmd.Context().Err())
	})
}
