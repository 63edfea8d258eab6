package cli

// Help and completion for the words of programs, from the worlds' own declarations.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/world"
)

// describeWorlds describes those of the named worlds that load.
func describeWorlds(names []string) (infos []world.Info) {
	for _, name := range names {
		if w, err := builtin.Load(name); err == nil {
			infos = append(infos, w.Info())
		}
	}
	return infos
}

// listPrimitivesInHelp adds the built-in worlds' primitives to a command's help.
// It waits until help is asked for, so that no other run loads every model.
func listPrimitivesInHelp(cmd *cobra.Command) {
	cmd.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		cmd.Long += primitivesHelp("Every world", world.Common)
		for _, info := range describeWorlds(builtin.Names()) {
			cmd.Long += primitivesHelp("The "+info.Name+" world", info.Primitives)
		}
		cmd.Parent().HelpFunc()(cmd, args)
	})
}

func primitivesHelp(title string, primitives []world.Primitive) string {
	if len(primitives) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprint(&text, "\n\n", title, ":")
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
	worlds := builtin.Names()
	if named := cmd.Flag("world").Value.String(); named != "" {
		worlds = []string{named}
	}
	primitives := slices.Clone(world.Common)
	for _, info := range describeWorlds(worlds) {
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
