package browser

// These tests are of a task's right answer: giving it, keeping it, and being told whether the solver found it.

import (
	"strings"
	"testing"
)

const (
	mirrorExamples = `"train": [{"input": [[1, 2, 0]], "output": [[0, 2, 1]]}, {"input": [[3, 3, 4], [0, 5, 0]], "output": [[4, 3, 3], [0, 5, 0]]}]`
	shiftExample   = `"train": [{"input": [{"shape": "k", "x": 0, "y": 0}, {"shape": "pi", "x": 1, "y": 1}, {"shape": "b", "x": 0, "y": 2}],
		"output": [{"shape": "k", "x": 1, "y": 0}, {"shape": "pi", "x": 2, "y": 1}, {"shape": "b", "x": 1, "y": 2}]}]`
)

func (t *tab) downloadHas(text string) {
	t.Helper()
	if file := t.read(t.downloadTask()); !strings.Contains(file, text) {
		t.Errorf("the download is %.600s, want it to have %s", file, text)
	}
}

func TestPaintTheRightAnswer(tt *testing.T) {
	t := open(tt)
	t.upload(t.file("a.json", `{`+mirrorExamples+`, "test": [{"input": [[1, 0, 0]]}]}`))
	t.sees("#answer-0", "0 0 1")
	t.click("#query-0-truth")
	t.sees("#status", "✗ Wrong")
	t.stroke("#truth-0-cells", [2]float64{0.9, 0.5})
	t.sees("#status", "✓ Right")
	t.downloadHas(`"test":[{"input":[[1,0,0]],"output":[[0,0,1]]}]`)

	t.stroke("#query-0-cells", [2]float64{0.5, 0.5})
	t.sees("#answer-0", "✗ wrong")
	t.downloadHas(`"test":[{"input":[[1,1,0]],"output":[[0,0,1]]}]`)
	t.click("#truth-0-remove")
	t.sees("#answer-0", "0 1 1")
	t.click("#answer-0-accept")
	t.downloadHas(`"output":[[0,1,1]]`)
}

func TestTheRightChoiceSurvivesEdits(tt *testing.T) {
	t := open(tt)
	t.upload(t.file("a.json", `{`+shiftExample+`, "test": [{"input": [{"shape": "k", "x": 1, "y": 1}], "choice": 2,
		"choices": [[], [{"shape": "k", "x": 0, "y": 0}], [{"shape": "k", "x": 2, "y": 1}]]}]}`))
	t.sees("#status", "The answer is choice 3")
	t.sees("#status .reasons", "Choice 1 It lacks k")
	t.click("#choice-0-1-2-2", "#choice-0-0-remove", "#query-0-add", "#query-0-0-0", "#query-0-0-0")
	t.sees("#status", "✓ Right")
	t.downloadHas(`"choice":1`)

	t.click("#choice-0-0-right")
	t.sees("#status", "✗ Wrong: the right answer is choice 1")
	t.click("#choice-0-0-remove")
	t.sees("#notice", "was the right answer")
	t.lacks("#status", "right answer")
}

func TestKagglesSolutions(tt *testing.T) {
	for _, together := range []bool{true, false} {
		t := open(tt)
		challenges := t.file("challenges.json", `{"b": {`+mirrorExamples+`, "test": [{"input": [[6, 0]]}]}, "a": {`+mirrorExamples+`, "test": [{"input": [[7, 0]]}]}}`)
		solutions := t.file("solutions.json", `{"a": [[[0, 7]]], "b": [[[9]]]}`)
		if together {
			t.upload(solutions, challenges)
			t.pick("json:a")
		} else {
			t.upload(challenges)
			t.pick("json:a")
			t.upload(solutions)
			t.sees("#notice", "right answers to 2 tasks")
		}
		t.sees("#status", "✓ Right")
		t.click("#set-next")
		t.sees("#status", "✗ Wrong")
	}
}
