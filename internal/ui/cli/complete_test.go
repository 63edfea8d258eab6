package cli

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// completions returns what a shell is told for a line whose words are parted by spaces, with _ for a space within one.
func completions(t *testing.T, line string) string {
	t.Helper()
	args := []string{cobra.ShellCompNoDescRequestCmd}
	for word := range strings.SplitSeq(line, " ") {
		args = append(args, strings.ReplaceAll(word, "_", " "))
	}
	var out strings.Builder
	root := newRoot(nil)
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(io.Discard)
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", " ")
}

func TestCompletions(t *testing.T) {
	var (
		words     = fmt.Sprint(":", cobra.ShellCompDirectiveNoFileComp)
		steps     = fmt.Sprint(":", cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveNoSpace)
		fileTypes = fmt.Sprint(":", cobra.ShellCompDirectiveFilterFileExt)
		folder    = fmt.Sprint(":", cobra.ShellCompDirectiveFilterDirs)
	)
	for line, want := range map[string]string{
		"wor":                             words,
		"reproduce ":                      "analogies alignment " + words,
		"reproduce analogies --only fi":   "figure-3 figure-7 figure-8 figure-9 figure-10 figure-11 figure-12 " + words,
		"reproduce alignment --out ":      folder,
		"reproduce alignment ":            words,
		"solve --world ":                  "paper scene grid " + words,
		"solve --world my":                "safetensors " + fileTypes,
		"solve --search b":                "bfs beam " + words,
		"solve --match p":                 "pixels " + words,
		"solve --guide ":                  "rules learned " + words,
		"solve --effort ":                 words,
		"solve --timeout ":                words,
		"solve --without objects,":        "objects,pieces objects,whole " + words,
		"eval ":                           "json jsonl ndjson yml yaml npz " + fileTypes,
		"generate tasks --style d":        "dark " + words,
		"train s":                         "scene " + words,
		"train h":                         "yml yaml " + fileTypes,
		"teach ":                          words,
		"apply fl":                        "flip " + steps,
		"apply out_turn-9":                "out turn-90 " + steps,
		"apply --world paper out,t":       "out,to-circle out,to-delta out,to-square out,to-triangle " + steps,
		"apply out board.json ":           words,
		"align generate sub":              "subset-sum " + words,
		"align complexity jumps g":        "gnn " + words,
		"align alignment subset-sum ":     "mlp exhaustive subsets " + words,
		"align predict ":                  "json " + fileTypes,
		"align fit x --network objects-s": "objects-sum " + words,
		"align bound ":                    words,
		"sweep --networks mlp,m":          "mlp,max-sets mlp,min-plus " + words,
	} {
		if got := completions(t, line); got != want {
			t.Errorf("likewise %s<Tab> offers %s, want %s", line, got, want)
		}
	}
}
