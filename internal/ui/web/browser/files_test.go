package browser

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/ui/web"
	"github.com/likewise/likewise/internal/world/scene"
)

func TestUploadAndDownload(tt *testing.T) {
	t := open(tt)
	t.upload(t.example("query.png", "after.png", "before.png")...)
	t.sees("#program", "out shift-down shift-down to-circle out")
	t.openReader()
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
	t.sees("#answer-0", "✓ right")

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
		{"cut.png", string(png[:200]), "cut.png: the PNG file is cut short"},
	} {
		t.upload(t.file(c.name, c.content))
		t.sees("#notice", c.want)
	}
	t.upload(t.file("1.png", string(png)), t.file("2.png", string(png)))
	t.sees("#notice", "3, 5, 7")
	t.drop("#query-0", t.file("text.png", "no picture"))
	t.sees("#notice", "text.png")
	t.shot("bad-file")
	t.sees("#answer-0", "delta at (1, 0)")
	t.holds(`document.querySelector("#undo").ariaDisabled == "true"`)
	t.click("#new-grid")
	t.holds(`document.querySelector("#notice").hidden`)
}

func TestOffersAreSmallAndTheirFaultsLegible(tt *testing.T) {
	t := open(tt)
	t.upload(t.example("grid/task.json")[0], t.file("bad.json", "{}"))
	t.sees("#gallery-tasks", "✗ bad.json")
	t.holds(`document.querySelector("#gallery-tasks canvas")?.width <= 200`)
	t.holds(`getComputedStyle(document.querySelector("#gallery-tasks [aria-disabled]")).opacity == "1"`)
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
	const height = `document.querySelector("#gallery-tasks").offsetHeight`
	bare := eval[int](t, `document.querySelector("#gallery-open").click(); `+height)
	t.at("#gallery-tasks > :last-child", 0, 0)
	t.holds(`document.querySelectorAll("#gallery-tasks .preview > *").length == 13`)
	if filled := eval[int](t, height); filled != bare {
		t.Errorf("the previews moved the cards, from %d pixels in all to %d", bare, filled)
	}
	t.shot("gallery")
	t.press("\u001b")
	for i, c := range []struct{ name, selector, want string }{
		{"Arrows", "#status", "✓ Right"},
		{"Complete the series", "#status", "✓ Right"},
		{"Which does not belong", "#status .reasons", "Figures "}, // which share a reason
		{"Each shape stays", "#status", "The examples determine"},
		{"leaves the answer open", "#status", "not determined"},
		{"Handwriting", "#status", "The examples determine"},
		{"Skewed photos", "#status", "The examples determine"},
		{"No program fits", "#status", "No program fits"},
		{"The largest turns", "#program", "keep-largest turn-90"},
		{"Multiple choice", "#choice-0-1", "100% ✓"},
		{"The red ones turn", "#answer-0", "green tree at (2, 0); yellow house at (0, 1); red boat, turned 90°"},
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
	for i, name := range []string{"leaves the answer open", "Multiple choice", "The red ones turn", "Arrows", "Complete the series", "Crop"} {
		t.click("#gallery-open")
		t.pick(name)
		t.sees("#status", "% sure")
		t.holds("document.documentElement.scrollWidth <= innerWidth")
		t.holds(`(e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 1)(document.querySelector("#status-brief"))`)
		t.shot(fmt.Sprint("narrow-", i))
	}
	// The colours and undo are within reach of the last board.
	t.at("#query-0-cells", 0, 0)
	t.holds(`scrollY > 0 && ["#tools", "#undo"].every(id => document.querySelector(id).getBoundingClientRect().top >= 0)`)
}

// pond returns the scene world's networks as a model with a board and a shape of its own.
func pond(t *testing.T) *likewise.World {
	t.Helper()
	embedded, err := scene.Default()
	if err != nil {
		t.Fatal(err)
	}
	m := *embedded
	m.Name, m.Columns, m.Rows = "pond", 5, 4
	m.Shapes = []scene.Shape{{Name: "carp", Picture: clipart.Draw("fish", nil)}}
	return worldOf(t, &m)
}

// worldOf loads a model from a file, as serve --world does.
func worldOf(t *testing.T, model interface{ Marshal() ([]byte, error) }) *likewise.World {
	t.Helper()
	data, err := model.Marshal()
	path := filepath.Join(t.TempDir(), "model.safetensors")
	if err := cmp.Or(err, os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	world, err := likewise.LoadWorld(path)
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func TestAModelBringsItsBoardAndShapes(tt *testing.T) {
	t := openWith(tt, web.Config{Model: pond(tt)})
	t.click("#new-scene")
	t.choose("carp")
	t.click("#before-0-0-0", "#after-0-1-0", "#query-0-3-3")
	t.sees("#answer-0", "red carp at (4, 3)")
	t.holds(`document.querySelector("#answer-0 .row:last-child .cell:last-child").innerText == "red"`)
	t.shot("model")

	t.upload(t.file("plain.json", `{"train": [{"input": [{"shape": "carp", "x": 0, "y": 0}], "output": []}], "test": [{"input": []}]}`))
	t.sees("#task-name", "plain.json")
	t.sees("#status", "pond world")
	t.click("#gallery-open")
	t.pick("Handwriting")
	t.sees("#status", "paper world")
}

func TestPicturesBesideATasksFolder(tt *testing.T) {
	t := open(tt)
	root := t.TempDir()
	for name, example := range map[string]string{"a/1.png": "before.png", "b/1.png": "after.png", "c/1.png": "query.png"} {
		loaded, err := picture.Load(t.example(example)[0])
		t.check(err)
		t.check(os.Mkdir(filepath.Join(root, name[:1]), 0o750))
		t.check(picture.Save(filepath.Join(root, name), loaded))
	}
	const task = `{"train": [{"input": "1.png", "output": "../b/1.png"}], "test": [{"input": "../c/1.png"}]}`
	t.check(os.WriteFile(filepath.Join(root, "a", "task.json"), []byte(task), 0o600))
	t.drop("h1", root)
	t.sees("#program", "out shift-down shift-down to-circle out")
}
