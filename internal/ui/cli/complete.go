package cli

// What a shell offers on Tab. Whatever declares nothing here offers nothing, not even file names.

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// The extensions of each kind of file.
var (
	writtenTypes    = []string{"png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff"}
	pictureTypes    = append([]string{"webp", "heic", "pdf", "svg", "pbm", "pgm", "ppm", "pnm", "pam"}, writtenTypes...)
	taskTypes       = []string{"json", "jsonl", "ndjson", "yml", "yaml", "npz"}
	dataTypes       = []string{"csv", "tsv", "xlsx", "jsonl", "ndjson", "json", "txt"}
	submissionTypes = []string{"json", "csv"}
	jsonTypes       = []string{"json"}
	textTypes       = []string{"txt"}
	modelTypes      = []string{"safetensors"}
)

var folders = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)

// files offers folders, and files of the given types.
func files(types ...[]string) cobra.CompletionFunc {
	return cobra.FixedCompletions(slices.Concat(types...), cobra.ShellCompDirectiveFilterFileExt)
}

// offer offers the words that begin with what has been typed.
func offer(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, typed) }),
			cobra.ShellCompDirectiveNoFileComp
	}
}

// namesOrFiles offers files once no name fits, as a shell cannot be asked for both.
func namesOrFiles(types []string, names ...string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if words, directive := offer(names...)(cmd, args, typed); len(words) > 0 {
			return words, directive
		}
		return files(types)(cmd, args, typed)
	}
}

// lastOfList completes the item after the last comma, with those that the list lacks.
func lastOfList(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		before := typed[:strings.LastIndex(typed, ",")+1]
		items, directive := complete(cmd, args, typed[len(before):])
		var lists []string
		for _, item := range items {
			if !slices.Contains(strings.Split(before, ","), item) {
				lists = append(lists, before+item)
			}
		}
		return lists, directive
	}
}

// inTurn completes each argument in its own way, and offers nothing after the last.
func inTurn(each ...cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(each) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return each[len(args)](cmd, args, typed)
	}
}

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(name, complete); err != nil {
		panic(err) // the flag is missing, or was declared twice
	}
}
