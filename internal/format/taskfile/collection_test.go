package taskfile

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// survey lists what a source makes of some paths: each task's name and id, each error, and each thing that is passed over.
func survey(s Source, paths ...string) string {
	var list []string
	s.OnSkip = func(err error) { list = append(list, "-"+strings.Split(err.Error(), ": ")[0]) }
	s.OnMismatch = func(err error) { list = append(list, "<"+err.Error()+">") }
	for e := range s.Entries(paths...) {
		switch {
		case e.NotTask:
			list = append(list, e.Name+"?")
		case e.Err != nil:
			list = append(list, e.Name+"!")
		default:
			list = append(list, fmt.Sprintf("%s=%s", e.Name, e.ID()))
		}
	}
	return filepath.ToSlash(strings.Join(list, " "))
}

func TestCollections(t *testing.T) {
	t.Chdir(t.TempDir())
	// T stands for a task, and K for its keys.
	expand := strings.NewReplacer("T", challenge, "K", challenge[1:len(challenge)-1])
	for text, want := range map[string]string{
		`{"train": {"a": T}, "eval": {"b": T}}`:                    "f.json:train/a=a f.json:eval/b=b",
		`{"train": [{"id": "a", K}], "test": [T]}`:                 "f.json:train[0]=a f.json:test[0]=f.json:test[0]",
		`{"version": 2, "data": {"test": {"a": T}}}`:               "-f.json:version f.json:data/test/a=a",
		`{"tasks": [{"task_id": 7, K}, {"name": "b", K}]}`:         "f.json:tasks[0]=7 f.json:tasks[1]=b",
		`{"train": T, "test": T}`:                                  "f.json:train=train f.json:test=test",
		`{"a": {"id": "b", K}}`:                                    "f.json:a=a",
		`{"id": "a", "task": T}` + "\n" + `{"ID": "b", K}`:         "f.json:1=a f.json:2=b",
		`{"train": [{"id": "a", "task": T}]}`:                      "f.json:train[0]=a",
		`{"name": "a title", K}`:                                   "f.json=f",
		`{"id": "a", K, "original": T}`:                            "f.json=a",
		`{"a": T, "b": {"train": [{"input": [[1]]}]}}`:             "f.json:a=a f.json:b!",
		`{"count": 1}` + "\nT":                                     "f.json:1? f.json:2=f.json:2",
		`{"shots": [{"input": [[1]], "output": [[2]]}]}`:           "f.json!",
		"train:\n  a: T\n":                                         "f.json:train/a=a",
		`{"train": {"a": T}, "test": {"b": {"train": 1}, "c": T}}`: "f.json:train/a=a f.json:test/b? f.json:test/c=c",
	} {
		write(t, "f.json", expand.Replace(text))
		if got := survey(Source{}, "f.json"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestSplit(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "f.json", `{"train": `+twoTasks+`, "eval": [`+challenge+`]}`)
	for split, want := range map[string]string{"train": "f.json:train/b=b f.json:train/a=a", "eval": "f.json:eval[0]=f.json:eval[0]", "a": "a?"} {
		if got := survey(Source{Split: split}, "f.json"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", split, got, want)
		}
	}
}

func TestBarePairs(t *testing.T) {
	t.Chdir(t.TempDir())
	const a, b, open = `{"input":[[1]],"output":[[2]]}`, `{"input":[[3]],"output":[[4]]}`, `{"input":[[5]]}`
	for text, want := range map[string]string{
		"[" + a + "," + a + "," + b + "]":           `{"train":[` + a + `,` + a + `],"test":[` + b + `]}`,
		a + "\n" + b + "\n":                         `{"train":[` + a + `],"test":[` + b + `]}`,
		"[" + a + "," + b + "," + open + "]":        `{"train":[` + a + `,` + b + `],"test":[` + open + `]}`,
		`[{"split":"Test",` + b[1:] + "," + a + "]": `{"train":[` + a + `],"test":[` + b + `]}`,
		"[" + a + "]":                               "f.json: expected a task",
		"[" + a + "," + b:                           "f.json: line 1: the list",
		a + "\n{oops\n" + b:                         "f.json:2: line 2",
		"[" + a + `,{"input":[[11]]}]`:              "f.json[1].input[0][0]: expected a colour",
	} {
		if e := readOne(t, "f.json", text); e.Err != nil {
			wantError(t, e.Err, want)
		} else if got := string(Marshal(e.Task, e.Truths)); got != want || e.ID() != "f" {
			t.Errorf("%s:\n got %s as %s\nwant %s", text, got, e.ID(), want)
		}
	}
}

func TestBarePairsOfSeveralTasks(t *testing.T) {
	t.Chdir(t.TempDir())
	var text strings.Builder
	for i, id := range "aabbb" {
		fmt.Fprintf(&text, `{"id": %d, "task_id": "%c", "input": [[1]], "output": [[2]]}`+"\n", i, id)
	}
	write(t, "f.jsonl", text.String())
	if got, want := survey(Source{}, "f.jsonl"), "f.jsonl:1=a f.jsonl:3=b"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCheckID(t *testing.T) {
	t.Chdir(t.TempDir())
	expand := strings.NewReplacer("T", challenge, "K", challenge[1:len(challenge)-1])
	for text, want := range map[string]string{
		`T`:                     "<nil>",
		`{"a": T}`:              "<nil>",
		`{"a": {"id": "a", K}}`: "<nil>",
		`[{"id": "a", K}]`:      "<nil>",
		`[{"uid": "a", K}]`:     `f.json[0] has no id`,
		`{"0": {"id": "a", K}}`: `f.json:0 gives the id "a", but the submission calls it by its key, "0"`,
	} {
		if got := fmt.Sprint(readOne(t, "f.json", expand.Replace(text)).CheckID()); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestFolderWithoutTasksIsNoMiss(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "d/notes.txt", "")
	if got := survey(Source{}, "d"); got != "d?" {
		t.Errorf("got %s, want an error that is no task", got)
	}
}

func TestFolderPassesOverWhatIsNoTask(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "d/t.json", challenge)
	for _, text := range []string{
		`{"t": {"difficulty": [0.2]}}`, `["t"]`, `{"train": 400, "test": 100}`, `{"train": ["t"], "test": ["u"]}`,
		`{"input": "tasks", "output": "results"}`, `{"a": 1}` + "\n" + `{"a": 2}`, `[{"id": "t", "size": 3}]`, "name: a set\n",
	} {
		write(t, "d/info.json", text)
		if got, want := survey(Source{}, "d"), "-d/info.json d/t.json=t"; got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
	for _, text := range []string{`{"train": [{"in": 1}]}`, `{"trian": [{"input": [[1]]}]}`, `{"train": []}`, `{"train": [`, ``} {
		write(t, "d/info.json", text)
		if got, want := survey(Source{}, "d"), "d/info.json! d/t.json=t"; got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestMismatchedSolutions(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "challenges.json", `{"a": {"train": [{"input": [[1]], "output": [[2]]}], "test": [{"input": [[3]], "output": [[4]]}]}}`)
	for text, want := range map[string]string{
		`{"a": [[[4]]]}`:               "challenges.json:a=a",
		`{"a": [[4]]}`:                 "challenges.json:a=a",
		`{"a": [{"output": [[5]]}]}`:   "<challenges.json:a: test[0].output: differs from its solution in solutions.json, which is the one that counts> challenges.json:a=a",
		`{"a": [[[4]]], "b": [[[4]]]}`: `challenges.json:a=a <solutions.json: 1 of its 2 solutions are not scored, as no task has their id: "b">`,
	} {
		write(t, "solutions.json", text)
		if got := survey(Source{}, "challenges.json"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}
