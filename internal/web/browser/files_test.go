package browser

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/picture"
)

func TestUploadAndDownload(tt *testing.T) {
	t := open(tt)
	t.upload(t.example("query.png", "after.png", "before.png")...)
	t.sees("#program", "out shift-down shift-down to-circle out")
	t.sees("#sightings", "pi at (2, 1)")
	t.shot("pictures")

	answer, err := picture.Load(t.download("#answer-0-png", "answer.png"))
	t.check(err)
	if size := answer.Bounds().Size(); size != image.Pt(300, 300) {
		t.Errorf("the answer is %v, want the query's size", size)
	}
	saved := t.download("#download-task", "task.json")
	task, err := likewise.LoadTask(saved)
	t.check(err)
	result, err := likewise.Solve(tt.Context(), task, nil)
	t.check(err)
	if got := result.Program.String(); got != "out shift-down shift-down to-circle out" {
		t.Errorf("the downloaded task's program is %q", got)
	}

	t.click("#new-grid")
	t.upload(saved)
	t.sees("#program", "out shift-down shift-down to-circle out")
}

func TestDrop(tt *testing.T) {
	t := open(tt)
	t.drop("h1", t.example("scene")...)
	t.sees("#program", "keep-largest turn-90")
	t.sees("#answer-0", "The file's answer")

	// A browser cannot show a TIFF.
	query, err := picture.Load(t.example("query.png")[0])
	t.check(err)
	tiff := filepath.Join(t.TempDir(), "query.tif")
	t.check(picture.Save(tiff, query))
	t.shiftCircle()
	t.drop("#query-0", tiff)
	t.sees("#answer-0", "square at (2, 0)")

	t.drop("h1", t.example("tasks.jsonl")...)
	t.pick("tasks.jsonl:3")
	t.sees("#status", "No program fits")
	t.sees("#example-0", "No program explains")
}

func TestBadFilesLoseNothing(tt *testing.T) {
	t := open(tt)
	png, err := os.ReadFile(t.example("before.png")[0])
	t.check(err)
	for _, c := range []struct{ name, content, want string }{
		{"cut.json", `{"train": [{"input": [[1, 2]`, "cut.json"},
		{"colour.json", `{"train": [{"input": [[1]], "output": [[12]]}], "test": [{"input": [[1]]}]}`, "train[0].output[0][0]"},
		{"lonely.json", `{"train": [{"input": "a.png", "output": []}], "test": [{"input": []}]}`, `"a.png" is missing`},
		{"url.json", `{"train": [{"input": "data:image/png;base64,!!", "output": []}], "test": [{"input": []}]}`, "url.json"},
		{"empty.json", "", "empty.json"},
		{"one.png", string(png), "3, 5, 7"},
	} {
		t.upload(t.file(c.name, c.content))
		t.sees("#notice", c.want)
	}
	t.drop("#query-0", t.file("text.png", "no picture"))
	t.sees("#notice", "text.png")
	t.shot("bad-file")
	t.sees("#answer-0", "delta at (1, 0)")
	t.holds(`document.querySelector("#undo").ariaDisabled == "true"`)
}

func TestNamesStayText(tt *testing.T) {
	t := open(tt)
	const name = `<img src=x onerror=alert(1)>`
	t.upload(t.file(name+".json", fmt.Sprintf(`{"train": [{"input": [{"shape": %[1]q, "x": 0, "y": 0}], "output": [{"shape": %[1]q, "x": 1, "y": 0}]}],
		"test": [{"input": [{"shape": %[1]q, "x": 0, "y": 2}]}]}`, name)))
	t.sees("#task-name", name)
	t.sees("#answer-0", name+" at (1, 2)")
	t.holds(`!document.querySelector("img[onerror]")`)
}

func TestGallery(tt *testing.T) {
	t := open(tt)
	t.click("#gallery-open")
	t.holds(`document.querySelectorAll("#gallery-tasks .pair").length == 10`)
	t.shot("gallery")
	t.press("\u001b")
	for i, c := range []struct{ name, selector, want string }{
		{"Each shape stays", "#status", "The examples determine"},
		{"leaves the answer open", "#status", "not determined"},
		{"Handwriting", "#status", "The examples determine"},
		{"Skewed photos", "#status", "The examples determine"},
		{"No program fits", "#status", "No program fits"},
		{"The largest turns", "#program", "keep-largest turn-90"},
		{"Multiple choice", "#choice-0-1", "100% ✓"},
		{"The red ones turn", "#answer-0", "red boat, turned 90°"},
		{"Crop", "#answer-0", "5 by 10 grid: 0 0 1 0 0; 0 1 1 1 0"},
		{"enclosed", "#answer-0", "3 4 3 0 3 3 3 0; 3 3 3 0 3 0 0 0; 0 0 0 0 3 3 3 0; 0 3 3 3 3 0 0 0; 0 3 4 4 3"},
	} {
		t.click("#gallery-open")
		t.pick(c.name)
		t.sees(c.selector, c.want)
		t.shot(fmt.Sprint("gallery-", i))
	}
}

func TestNarrowAndDark(tt *testing.T) {
	t := open(tt)
	ground := func() string { return eval[string](t, "getComputedStyle(document.body).backgroundColor") }
	light := ground()
	if t.darken(); ground() == light {
		t.Errorf("the ground is %s in the dark too", light)
	}
	t.shot("dark")
	t.do(chromedp.EmulateViewport(340, 700))
	for i, name := range []string{"leaves the answer open", "Multiple choice", "The red ones turn", "Crop"} {
		t.click("#gallery-open")
		t.pick(name)
		t.sees("#steps", "out")
		t.holds("document.documentElement.scrollWidth <= innerWidth")
		t.shot(fmt.Sprint("narrow-", i))
	}
}
