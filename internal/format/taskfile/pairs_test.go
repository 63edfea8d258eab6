package taskfile

import (
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/textfile"
)

func TestPairs(t *testing.T) {
	const train = `{"train": [{"input": [], "output": []}]`
	for rest, want := range map[string]int{ // zero for an error
		`}`: 1, `, "test": []}`: 1, `, "test": null}`: 1,
		`, "test": [{"input": []}, {"input": [], "output": []}]}`: 2,
		`, "test": [{"input": [], "output": 7}]}`:                 0,
		`, "test": [{"input": 7}]}`:                               0,
	} {
		for e := range Read(textfile.Input{Stdin: strings.NewReader(train + rest)}, "-") {
			if pairs, err := e.Pairs(); len(pairs) != want || (err != nil) != (want == 0) {
				t.Errorf("%s: got %d pairs and %v, want %d", rest, len(pairs), err, want)
			}
		}
	}
}
