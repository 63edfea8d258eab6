package browser

// These tests are of telling what files hold, and of picking among their tasks.

import (
	"fmt"
	"strings"
	"testing"
)

// renamed returns copies of examples, given as NEW=OLD.
func (t *tab) renamed(pairs string) (paths []string) {
	t.Helper()
	for pair := range strings.FieldsSeq(pairs) {
		name, old, _ := strings.Cut(pair, "=")
		paths = append(paths, t.file(name, t.read(t.example(old)[0])))
	}
	return paths
}

func TestPicturesGetTheirRolesFromTheirNames(tt *testing.T) {
	t := open(tt)
	for _, names := range []string{
		"before.png=before.png after.png=after.png question.png=query.png",
		"Input.PNG=before.png Output.PNG=after.png other.png=query.png",
		"a_in.png=before.png a_out.png=after.png test_input.png=query.png",
		"x.png=before.png y.png=after.png question.png=query.png",
	} {
		t.click("#new-grid")
		t.upload(t.renamed(names)...)
		t.sees("#program", "out shift-down shift-down to-circle out")
	}

	t.upload(t.renamed("before-1.png=scene/before-1.png before-02.png=scene/before-2.png after_2.png=scene/after-2.png query.png=scene/query.png expected.png=scene/expected.png")...)
	t.sees("#notice", "before-1.png has no picture after the change")
	t.sees("#example-0", "Unfinished")
	t.sees("#status", "The largest")
	t.sees("#truth-0", "Right answer")

	t.upload(t.renamed("p.png=choice/before.png q.png=choice/after.png r.png=choice/query.png choice1.png=choice/a.png choice2.png=choice/b.png")...)
	t.sees("#notice", "p.png before, q.png after, and r.png as the query")
	t.sees("#status", "The answer is choice 2")

	t.upload(t.renamed("before.png=before.png after.png=after.png")...)
	t.sees("#notice", "No picture is named query")
	t.sees("#status", "Now fill in the query")
}

func TestADownloadKeepsItsWorld(tt *testing.T) {
	t := open(tt)
	t.click("#new-scene")
	t.set("#trait-colour", "its own")
	t.choose("boat")
	t.click("#before-0-0-0", "#after-0-1-0", "#query-0-1-1")
	t.sees("#answer-0", "boat at (2, 1)")
	saved := t.downloadTask()
	if world := t.solve(saved).World; world != "scene" {
		t.Errorf("the download is solved in the %s world", world)
	}
	t.click("#new-shapes")
	t.upload(saved)
	t.sees("#status", "in the scene world")
	t.holds(`document.querySelector("#query-0 img").src.includes("world=scene")`)

	t.upload(t.file("pond.json", strings.Replace(t.read(saved), `"scene"`, `"pond"`, 1)))
	t.sees("#notice", `the world "pond", which this server lacks`)
}

func TestThePickerHasOrderSearchProgressAndAWayBack(tt *testing.T) {
	t := open(tt)
	var files []string
	for _, name := range []string{"task10", "task2", "other1"} {
		files = append(files, t.file(name+".json", `{`+mirrorExamples+`, "test": [{"input": [[1, 0]], "output": [[0, 1]]}]}`))
	}
	listed := func(want string) {
		t.Helper()
		t.holds(fmt.Sprintf(`[...document.querySelectorAll("#gallery-tasks strong")].map(e => e.innerText.slice(0, -5)).join(" ") == %q`, want))
	}
	t.upload(files...)
	listed("other1 task2 task10")
	t.focus("#gallery-search")
	t.press("TASK")
	listed("task2 task10")

	t.pick("task2")
	t.sees("#status", "✓ Right")
	t.click("#set-next")
	t.sees("#task-name", "task10")
	t.stroke("#query-0-cells", [2]float64{0.9, 0.5})
	t.sees("#status", "✗ Wrong")
	t.click("#set-previous")
	t.sees("#task-name", "task2")
	t.sees("#set-all", "Task 1 of 2")
	t.click("#set-all")
	t.sees("#gallery-progress", "2 of 3 tried · 1 right · 1 wrong")
	t.set("#gallery-order", "todo")
	listed("task10 task2")
	t.shot("picker")
	t.pick("task10")
	t.sees("#answer-0", "1 1") // as it was edited
}
