package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func events(t *testing.T, url, body string) []event {
	t.Helper()
	response, err := http.DefaultClient.Do(newRequest(t, http.MethodPost, url, strings.NewReader(body)))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var all []event
	for d := json.NewDecoder(response.Body); d.More(); {
		var e event
		if err := d.Decode(&e); err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
	return all
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// changes names the sets that each frame has a picture of.
func changes(frames []frame) string {
	var text strings.Builder
	for _, f := range frames {
		text.WriteString(" " + f.Primitive + ":")
		for i, picture := range []string{f.Input, f.Memory, f.Output} {
			if picture != "" {
				text.WriteByte("imo"[i])
			}
		}
	}
	return strings.TrimSpace(text.String())
}

func TestStudioSettlesARival(t *testing.T) {
	_, url := start(t, Config{})
	got := events(t, url+"/studio/solve", shiftTask)
	a := got[0].Outcome.Answers[0]
	equal(t, "steps", changes(got[1].Steps.Frames), ":imo shift-right:m out:o")

	// With the example that agrees with the rival, the rival's answer wins.
	input, _ := json.Marshal(a.Settle.Input)
	output, _ := json.Marshal(a.Settle.Rival)
	settled := strings.Replace(shiftTask, `"train": [`, fmt.Sprintf(`"train": [{"input": %s, "output": %s}, `, input, output), 1)
	equal(t, "answer", fmt.Sprint(events(t, url+"/studio/solve", settled)[0].Outcome.Answers[0].Objects), fmt.Sprint(a.Rival.Objects))
}

func TestStudioShowsWhatWasRead(t *testing.T) {
	_, url := start(t, Config{})
	readings := events(t, url+"/studio/solve", pictureTask(t))[0].Outcome.Readings
	equal(t, "boards", len(readings), 3)
	equal(t, "objects in the query", len(readings[2]), 3)
	for _, s := range readings[2] {
		cell := image.Pt(int(3*(s.Box[0]+s.Box[2]/2)), int(3*(s.Box[1]+s.Box[3]/2)))
		equal(t, "cell of the box", cell, image.Pt(s.Object.X, s.Object.Y))
	}
}

func TestStudioGivesAGridsSecondAttemptAsItsRival(t *testing.T) {
	_, url := start(t, Config{})
	o := events(t, url+"/studio/solve", `{"train": [{"input": [[1, 2]], "output": [[2, 1]]}], "test": [{"input": [[1, 1, 2]]}]}`)[0].Outcome
	equal(t, "rival", fmt.Sprint(o.Answers[0].Rival.Grid), fmt.Sprint(o.Result.Answers[0].Attempts[1]))
}

func TestStudioRunsAProgram(t *testing.T) {
	_, url := start(t, Config{})
	run := func(task, program string) event {
		return events(t, url+"/studio/run", fmt.Sprintf(`{"program": %q, %s`, program, task[1:]))[0]
	}
	for _, c := range []struct {
		task, program, answer string
		fits                  bool
	}{
		{shiftTask, "shift-right to-circle out", "[circle at (1, 1)] []", true},
		{shiftTask, "out", "[square at (0, 1)] []", false},
		{shiftTask, "flip", "[] []", false},
		{gridTask, "flip:x out", "[] [[6 6 4]]", true},
	} {
		o := run(c.task, c.program).Outcome
		equal(t, c.program, fmt.Sprint(o.Answers[0].Objects, o.Answers[0].Grid), c.answer)
		equal(t, c.program+" fits", o.Checks[0].Fits, c.fits)
	}
	if got := run(shiftTask, "out leap").Error; !strings.Contains(got, `step 2: unknown primitive "leap"`) {
		t.Errorf("the error is %q", got)
	}
}

func TestStudioOpensFilesAsTheyAreSaved(t *testing.T) {
	_, url := start(t, Config{})
	const task = `{"train":[{"input":"sub/a.png","output":[{"shape":"key","x":0,"y":1,"colour":"red","turn":90,"mirrored":true,"scale":0.5}]}],"test":[{"input":"b.png","choices":["c.png"],"choice":0}]}`
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(task + "\r\n{}\r\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	got := events(t, url+"/studio/open?name=set.jsonl", string(wide))
	equal(t, "first task", string(got[0].Opened.Task), task)
	if bad := got[1].Opened; !strings.HasPrefix(bad.Error, "set.jsonl:2") {
		t.Errorf("the second task's error is %q", bad.Error)
	}

	got = events(t, url+"/studio/open?name=spec.yml", "type: image\nexamples:\n  - {input: a.png, output: b.png}\nquery: c.png\n")
	equal(t, "YAML", string(got[0].Opened.Task), `{"train":[{"input":"a.png","output":"b.png"}],"test":[{"input":"c.png"}]}`)
}

func TestStudioOpensEveryForm(t *testing.T) {
	_, url := start(t, Config{})
	const series = `{"series":["a.png",null,"c.png"],"choices":["d.png","e.png"],"choice":1}`
	got := events(t, url+"/studio/open?name=s.jsonl", `{"world": "scene", `+series[1:]+"\n"+`{"sheet": "page.pdf", "choice": [2, null]}`)
	equal(t, "series", string(got[0].Opened.Task), series)
	equal(t, "world", got[0].Opened.World, "scene")
	sheet, _ := json.Marshal(got[1].Opened.Sheet)
	equal(t, "sheet", string(sheet), `{"picture":"page.pdf","key":[2,null]}`)

	got = events(t, url+"/studio/open?name=solutions.json", `{"a": [[[1, 2]]], "b": [[[1], [10]]]}`)
	equal(t, "solutions", fmt.Sprint(got[0].Solutions), "map[a:[[[1 2]]]]")
}

func TestStudioChecksAnAnswerThatTheSolverDoesNotSee(t *testing.T) {
	_, url := start(t, Config{})
	const task = `{"train": [{"input": [{"shape": "k", "x": 0, "y": 0}], "output": [{"shape": "k", "x": 1, "y": 0}]}],
		"test": [{"input": [{"shape": "pi", "x": 0, "y": 1}], "output": [{"shape": "pi", "x": 1, "y": %d}]}]}`
	for y, want := range []bool{false, true} { // the first is a rival's answer
		a := events(t, url+"/studio/solve?check", fmt.Sprintf(task, y))[0].Outcome.Answers[0]
		equal(t, "answer", fmt.Sprint(a.Objects, *a.Right), fmt.Sprint("[pi at (1, 1)] ", want))
	}
}

func TestStudioRefusesBadSheetsAndOrders(t *testing.T) {
	_, url := start(t, Config{})
	for _, c := range []struct{ route, body, want string }{
		{"sheet?name=a.png&page=0", "no picture", "a.png: "},
		{"sheet?name=a.png&page=1", string(readExample(t, "query.png")), `a.png: page is "1" (use 0 to 0)`},
		{"cut?boxes=[[0,0,-1,9]]", "", "1 to 200 boxes"},
		{"cut?boxes=[[900,0,9,9]]", string(readExample(t, "query.png")), "[900 0 9 9] is not on the page"},
		{"worksheet", `{"count": 41}`, "1 to 40 puzzles"},
		{"worksheet", `{"count": 1, "forms": ["maze"]}`, `"maze"`},
		{"worksheet", `{"count": 1, "rules": ["magic"]}`, "magic"},
		{"worksheet", `{"count": 1, "paper": "a0"}`, "a0"},
	} {
		if got := events(t, url+"/studio/"+c.route, c.body); len(got) != 1 || !strings.Contains(got[0].Error, c.want) {
			t.Errorf("%s: got %+v, want an error with %q", c.route, got, c.want)
		}
	}
}

func get(t *testing.T, url string) []byte {
	t.Helper()
	response, err := http.DefaultClient.Do(newRequest(t, http.MethodGet, url, nil))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v", url, response.Status, err)
	}
	return body
}

func TestSetupHasEachWorldsShapesAndBoard(t *testing.T) {
	_, url := start(t, Config{})
	var setup struct{ Worlds worlds }
	equal(t, "error", json.Unmarshal(get(t, url+"/studio/setup"), &setup), nil)
	paper, scene := setup.Worlds[0], setup.Worlds[1]
	equal(t, "paper", fmt.Sprint(len(paper.Shapes), paper.Columns, paper.Rows), "20 3 3")
	equal(t, "scene", fmt.Sprint(slices.Contains(scene.Shapes, "boat"), scene.Columns, scene.Rows), "true 0 0")
}

func TestIconHasItsObjectsColour(t *testing.T) {
	_, root := start(t, Config{})
	icon, err := png.Decode(bytes.NewReader(get(t, root+"/studio/icon?world=scene&object="+url.QueryEscape(`{"shape": "square", "colour": "blue"}`))))
	if err != nil {
		t.Fatal(err)
	}
	if red, _, blue, _ := icon.At(icon.Bounds().Dx()/2, icon.Bounds().Dy()/2).RGBA(); blue < 2*red {
		t.Errorf("its middle has %d of red and %d of blue", red, blue)
	}
}

func TestPageStandsAlone(t *testing.T) {
	_, url := start(t, Config{})
	outside := regexp.MustCompile(`https?://|innerHTML|insertAdjacentHTML`)
	err := fs.WalkDir(page, "page", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name := strings.TrimPrefix(path, "page/")
		served := get(t, url+"/"+name)
		if example, ok := strings.CutPrefix(name, "gallery/"); ok {
			equal(t, name+" is as in examples/", bytes.Equal(served, readExample(t, example)), true)
		} else if name != "icon.svg" {
			equal(t, name, string(outside.Find(served)), "")
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEvenlySpacedAnalogyIsFound(t *testing.T) {
	_, url := start(t, Config{})
	page, err := os.ReadFile("../../solve/worksheet/testdata/even-analogy.png")
	if err != nil {
		t.Fatal(err)
	}
	var forms []string
	for _, p := range events(t, url+"/studio/sheet?page=0", string(page))[0].Page.Puzzles {
		forms = append(forms, fmt.Sprint(p.Form, " of ", len(p.Panels)))
	}
	equal(t, "puzzles", fmt.Sprint(forms), "[analogy of 8]")
}
