package taskfile

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/likewise/likewise/internal/format/textfile"
)

func TestSubmissionReadsBack(t *testing.T) {
	t.Chdir(t.TempDir())
	grid := rapid.Custom(func(t *rapid.T) [][]int {
		width := rapid.IntRange(1, 3).Draw(t, "width")
		return rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 9), width, width), 1, 3).Draw(t, "rows")
	})
	attempts := rapid.Custom(func(t *rapid.T) Attempts { return Attempts{grid.Draw(t, "first"), grid.Draw(t, "second")} })
	rapid.Check(t, func(rt *rapid.T) {
		want := Submission(rapid.MapOfN(rapid.StringMatching(`[a-f0-9_,"é]{1,5}`), rapid.SliceOfN(attempts, 1, 3), 1, 4).Draw(rt, "submission"))
		for _, path := range []string{"s.json", "s.CSV"} {
			data, _ := want.Marshal(path)
			write(t, path, string(data))
			if got, faults, err := ReadSubmission(path, textfile.Default); err != nil || faults != nil || !reflect.DeepEqual(got, want) {
				rt.Fatalf("%s read back as %v, %v, %v", data, got, faults, err)
			}
		}
	})
}

func TestSubmissionsOfOtherSolvers(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ path, text, want string }{
		{"s.json", `{"a": {"attempt_1": [[1]], "attempt_2": null}}`, "map[a:[[[[1]] []]]] []"},
		{"s.json", `{"a": [[[[1]], [[2]]]], "b": [[[3]], [[4]]]}`, "map[a:[[[[1]] [[2]]]] b:[[[[3]] []] [[[4]] []]]] []"},
		{"s.json", `{"a": [{"attempt_1": [], "attempt_2": [[2]]}]}`, "map[a:[[[] [[2]]]]] [s.json: a[0].attempt_1: expected a grid"},
		{"s.json", `{"a": [{"attempt_1": [[1]], "attempt_3": [[2]]}]}`, "[s.json: only the first two attempts count, and 1 of"},
		{"s.json", `{"a": [{"attempt_1": [[1]]}], "a": []}`, `s.json: the id "a" appears twice`},
		{"s.json", `{"a": [{"attempt_1": [[2]], "attempt_0": [[1]]}]}`, "map[a:[[[[1]] [[2]]]]] [] "},
		{"s.json", `{"a": [{"attempt_0": [[1]], "attempt_2": [[2]]}]}`, "map[a:[[[[1]] []]]] [s.json: only the first two"},
		{"s.json", `{"a": [{"Attempt1": [[1]], "attempt 2": [[2]]}]}`, "map[a:[[[[1]] [[2]]]]] [] "},
		{"s.json", `{"a": [{"attempt_1": [[1]], "attempt1": [[2]]}]}`, `[s.json: a[0]: "attempt1" appears twice`},
		{"s.json", `{"a": [{"attempts": [[[1]], [[2]]]}]}`, "map[a:[[[[1]] [[2]]]]] [] "},
		{"s.json", `{"a": [{"attempt_2": {"answer": [[2]], "metadata": {}}}]}`, "map[a:[[[] [[2]]]]] [] "},
		{"s.json", challenge, "s.json: expected a submission"},
		{"s.csv", bom + ",Output_ID,output\r\n0,a_b_1,|12|34| |5| \r\n,,\r\n", "map[a_b:[[[] []] [[[1 2] [3 4]] [[5]]]]] []"},
		{"s.csv", "output_id,output\na_0,|1|23| |4|", `map[a:[[[] [[4]]]]] [s.csv: line 2: expected a grid such as |12|34|, found "|1|23|"]`},
		{"s.csv", "output_id,output\na_0,", "[s.csv: line 2: the row has no attempt]"},
		{"s.csv", "output_id,output\na,|1|", "s.csv: line 2: expected a task's id and a test's index"},
		{"s.csv", "output_id,output\na_0,|1|\na_0,|2|", `s.csv: line 3: "a_0" appears twice`},
		{"s.csv", "a_0,|1|", "s.csv: expected the header"},
	} {
		write(t, c.path, c.text)
		if got := fmt.Sprintln(ReadSubmission(c.path, textfile.Default)); !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %swant %s", c.text, got, c.want)
		}
	}
}

func TestSubmissionAsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "d/notes.txt", "")
	_, _, err := ReadSubmission("d", textfile.Default)
	wantError(t, err, "d: expected a submission")
	write(t, "d/a.json", `[{"attempt_1": {"answer": [[1]]}, "attempt_2": null}]`)
	write(t, "d/b.json", `[{"attempt_1":`)
	got, faults, err := ReadSubmission("d", textfile.Default)
	if want := (Submission{"a": {{{{1}}, nil}}}); !reflect.DeepEqual(got, want) || len(faults) != 1 || err != nil {
		t.Errorf("got %v, %v, %v; want %v and a fault in b.json", got, faults, err, want)
	}
}

func FuzzSubmission(f *testing.F) {
	f.Add(`{"a": [{"attempt_1": [[1]], "attempt_2": [[2, 3]]}], "b": [[[[1]]]]}`)
	f.Add("output_id,output\na_1,|12|34| |5|\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(*submissionReader, []byte, textfile.Encoding) error{(*submissionReader).readJSON, (*submissionReader).readCSV} {
			r := submissionReader{submission: Submission{}}
			_ = read(&r, []byte(text), textfile.Default)
			for _, tests := range r.submission {
				for _, attempts := range tests {
					for _, grid := range attempts {
						if !reflect.DeepEqual(unflatten(flatten(grid)), grid) {
							t.Fatalf("%v is no valid grid", grid)
						}
					}
				}
			}
		}
	})
}
