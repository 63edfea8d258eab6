package browser

// These tests are of drawing on boards.

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

// pixel returns the colour at a point of a canvas, given in shares of its sides.
func (t *tab) pixel(selector string, x, y float64) [4]int {
	t.Helper()
	return eval[[4]int](t, `(c => [...c.getContext("2d").getImageData(%v * c.width, %v * c.height, 1, 1).data])(document.querySelector(%q))`, x, y, selector)
}

func TestNoBoardMovesWhenAResultArrives(tt *testing.T) {
	t := open(tt)
	const places = `JSON.stringify([...document.querySelectorAll("#task figure:not(.answer)")].map(e => e.getBoundingClientRect()).map(r => [r.x, r.y + scrollY]))`
	const wide, choices = `[[1, 2, 3, 4], [0, 0, 0, 0]]`, `"choices": [[{"shape": "k", "x": 2, "y": 1}], []]`
	for _, width := range []int64{1360, 390} {
		t.do(chromedp.EmulateViewport(width, 800))
		for i, c := range []struct{ task, want string }{
			{`"train": [{"input": [{"shape": "k", "x": 0, "y": 0}], "output": [{"shape": "b", "x": 0, "y": 0}]}], "test": [{"input": []}]`, "No program fits"},
			{shiftExample + `, "test": [{"input": [{"shape": "k", "x": 1, "y": 1}], ` + choices + `}, {"input": []}]`, "Found"},
			{`"train": [{"input": ` + wide + `, "output": [[1, 0], [2, 0], [3, 0], [4, 0]]}], "test": [{"input": ` + wide + `}, {"input": ` + wide + `}]`, "grid world"},
		} {
			// The task's name is shown with its boards, before any reply can come.
			name := fmt.Sprintf("%d-%d.json", width, i)
			eval[bool](t, `new MutationObserver((_, watcher) => { watcher.disconnect(); window.before = %s }).observe(document.querySelector("#task-name"), {childList: true}); true`, places)
			t.upload(t.file(name, "{"+c.task+"}"))
			t.sees("#task-name", name)
			t.sees("#status", c.want)
			unmoved := func(by string) {
				if before, now := eval[string](t, "before"), eval[string](t, places); before != now {
					t.Errorf("%s: %s moved the boards from %s to %s", name, by, before, now)
				}
			}
			unmoved("the result")
			t.focus("#program")
			t.press("a", chromedp.ModifierCtrl)
			t.press("out\r")
			t.sees("#status", "Your program")
			t.upload(t.file("bad.json", "{"))
			t.sees("#notice", "bad.json")
			unmoved("a program or a notice")
		}
	}
}

func TestTheEraserPaintsTheBackground(tt *testing.T) {
	t := open(tt)
	t.click("#new-sketch")
	t.stroke("#before-0-sheet", [2]float64{0.01, 0.01}, [2]float64{0.5, 0.5})
	t.stroke("#before-0-sheet", [2]float64{0.5, 0.008}, [2]float64{-0.1, 0.008})
	if got := t.pixel("#before-0-sheet", 0.008, 0.008); got[0] > 100 {
		t.Fatalf("the corner is %v, want ink", got)
	}
	t.choose("Eraser")
	t.stroke("#before-0-sheet", [2]float64{0.4, 0.4}, [2]float64{0.8, 0.8})
	for _, at := range []float64{0.45, 0.7} {
		if got := t.pixel("#before-0-sheet", at, at); got != [4]int{255, 255, 255, 255} {
			t.Errorf("the eraser left %v", got)
		}
	}
}

func TestColourCountsInANewSketch(tt *testing.T) {
	t := open(tt)
	t.click("#new-sketch")
	t.stroke("#before-0-sheet", ring(14, 1, 1)...)
	t.stroke("#query-0-sheet", ring(3, 0, 0)...)
	t.choose("Red pen")
	t.stroke("#after-0-sheet", ring(14, 1, 1)...)
	t.sees("#status .explanation", "red")
	t.sees("#answer-0", "red")
	t.set("#world", "paper")
	t.sees("#tools", "sees no colour")
}

func TestShrinkingAGridLosesNothing(tt *testing.T) {
	t := open(tt)
	t.upload(t.file("a.json", `{`+mirrorExamples+`, "test": [{"input": [[1, 2, 3], [4, 5, 6]]}]}`))
	t.sees("#task-name", "a.json")
	t.set("#query-0-columns", "2")
	t.set("#query-0-rows", "1")
	t.focus("#query-0-cells")
	t.press("9")
	t.click("#add-query") // which builds the editors anew
	t.set("#query-0-columns", "4")
	t.set("#query-0-rows", "2")
	t.downloadHas(`{"input":[[9,2,3,0],[4,5,6,0]]}`)
}

func TestADoubledObjectIsShownWhole(tt *testing.T) {
	t := open(tt)
	t.upload(t.file("a.json", `{"train": [{"input": [{"shape": "key", "x": 1, "y": 1}], "output": [{"shape": "key", "x": 1, "y": 1, "scale": 2}]}],
		"test": [{"input": [{"shape": "square", "x": 2, "y": 0, "colour": "blue", "turn": 45, "scale": 2}]}]}`))
	t.sees("#answer-0", "scaled ×4")
	// A square on its corner that is whole touches each side of its picture with no more than a tip.
	for _, selector := range []string{"#answer-0 img", "#query-0 img"} {
		sides := eval[[]float64](t, `(async image => {
			await image.decode();
			const [side, pen] = [image.naturalWidth, new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d", {willReadFrequently: true})];
			pen.drawImage(image, 0, 0);
			const blue = (...box) => pen.getImageData(...box).data.filter((value, i, all) => i %% 4 == 2 && value > 2 * all[i - 2]).length / side;
			return [blue(0, 1, side, 1), blue(side - 2, 0, 1, side), blue(0, 0, side, side) / side];
		})(document.querySelector(%q))`, selector)
		if max(sides[0], sides[1]) > 0.12 || sides[2] < 0.3 {
			t.Errorf("%s: its top, its right side and all of it are blue in the shares %v", selector, sides)
		}
	}
}
