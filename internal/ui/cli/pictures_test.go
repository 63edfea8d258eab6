package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestStems(t *testing.T) {
	for names, want := range map[string]string{
		"dir/query.png":                     "query-answer",
		"set/a/task.json set/b.jsonl:3":     "a-task-answer b-3-answer",
		"set1/t.json set2/t.json":           "set1-t-answer set2-t-answer",
		"t.json[0] t.json[1]":               "t-0-answer t-1-answer",
		"t.json T.yml t.json":               "t-answer T-answer-2 t-answer-3",
		"../up.json stdin:1":                "up-answer stdin-1-answer",
		strings.Repeat("語", 100) + "x.json": strings.Repeat("語", 49) + "x-answer",
	} {
		if got := stems(strings.Fields(names)); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s gives %s, want %s", names, got, want)
		}
	}
}
