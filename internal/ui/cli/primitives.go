package cli

// A list of the words of programs, and their completion, from the worlds' own declarations.

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/world"
)

// describeWorlds describes the worlds that load, of those that --world allows.
func describeWorlds(cmd *cobra.Command) (infos []world.Info) {
	named := cmd.Flag("world").Value.String()
	entries := slices.DeleteFunc(slices.Clone(builtin.Worlds), func(e world.Entry) bool { return named != "" && e.Name != named })
	if len(entries) == 0 {
		entries = []world.Entry{{Load: func() (world.World, error) { return builtin.Load(named) }}}
	}
	for _, entry := range entries {
		if w, err := entry.Load(); err == nil {
			infos = append(infos, w.Info())
		}
	}
	return infos
}

// printPrimitives lists the words of programs in the given worlds, with what each does.
func printPrimitives(w io.Writer, worlds []world.Info) {
	fmt.Fprintln(w, "Every world:"+primitiveRows(world.Common))
	for _, info := range worlds {
		title := "The " + info.Name + " world"
		if info.Puzzles {
			title += "'s figures"
		}
		if len(info.Primitives) > 0 {
			fmt.Fprintf(w, "\n%s:%s\n", title, primitiveRows(info.Primitives))
		}
	}
	fmt.Fprintln(w, "\nThe words for grids of colours are in docs/grid-primitives.md.")
}

func primitiveRows(primitives []world.Primitive) string {
	var text strings.Builder
	for _, row := range world.Rows(primitives) {
		var names []string
		for _, p := range row {
			names = append(names, p.Name)
		}
		fmt.Fprint(&text, wrap(names, "  "), wrap(strings.Fields(row[0].Doc), "      "))
	}
	return text.String()
}

// wrap starts a new line, and sets words in indented lines that fit a terminal.
func wrap(words []string, indent string) string {
	const width = 79
	var text strings.Builder
	column := width
	for _, word := range words {
		if column+1+len(word) > width {
			fmt.Fprint(&text, "\n", indent, word)
			column = len(indent) + len(word)
		} else {
			fmt.Fprint(&text, " ", word)
			column += 1 + len(word)
		}
	}
	return text.String()
}

// completePrimitive completes the last step of a program, in the world that --world names.
func completePrimitive(cmd *cobra.Command, _ []string, typed string) (steps []cobra.Completion, _ cobra.ShellCompDirective) {
	primitives := slices.Clone(world.Common)
	for _, info := range describeWorlds(cmd) {
		primitives = append(primitives, info.Primitives...)
	}
	slices.SortStableFunc(primitives, func(a, b world.Primitive) int { return strings.Compare(a.Name, b.Name) })
	before := typed[:strings.LastIndexAny(typed, ` ,"'`)+1]
	for _, p := range slices.CompactFunc(primitives, func(a, b world.Primitive) bool { return a.Name == b.Name }) {
		if step := before + p.Name; strings.HasPrefix(step, typed) && !p.IsPattern() {
			steps = append(steps, cobra.CompletionWithDesc(step, p.Doc))
		}
	}
	return steps, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
