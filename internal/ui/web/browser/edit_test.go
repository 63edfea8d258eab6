package browser

import (
	"math"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// shiftCircle makes a task in which a circle moves right, and a square is asked about.
func (t *tab) shiftCircle() {
	t.Helper()
	t.click("#new-shapes")
	t.sees("#status", "Show an example")
	t.click("#before-0-0-0", "#after-0-1-0")
	t.choose("square")
	t.click("#query-0-0-1")
	t.sees("#answer-0", "square at (1, 1)")
}

func TestPlaceShapesAndSettleARival(tt *testing.T) {
	t := open(tt)
	t.shot("welcome")
	t.shiftCircle()
	t.sees("#status", "not determined")
	t.sees("#rivals", "square at (1, 0)")
	t.shot("rival")

	t.click("#settle-rival")
	t.sees("#examples", "Example 2")
	t.sees("#program", "shift-up")
	t.sees("#answer-0", "square at (1, 0)")

	t.click("#undo")
	t.sees("#answer-0", "square at (1, 1)")
	for examples := 2; !strings.Contains(t.words("#status"), "examples determine"); examples++ {
		if examples > 6 {
			t.Fatal("five more examples did not settle the answer")
		}
		t.click("#settle-answer")
		t.sees("#answer-0", "square at (1, 1)")
	}
}

func TestStepThroughAndEditAProgram(tt *testing.T) {
	t := open(tt)
	t.sees("#program", "out shift-right to-square out")
	t.sees("#step-count", "At the start")
	t.click("#step-on")
	t.sees("#machine", "Output, changed")
	t.click("#step-on")
	t.sees("#machine", "Memory, changed")
	t.holds(`new Set([...document.querySelectorAll("#machine img")].map(i => i.src)).size == 2`) // only memory has moved on
	t.choose("4: out")
	t.sees("#step-count", "4 of 4")

	t.focus("#program")
	t.press("a", chromedp.ModifierCtrl)
	t.press("shift-down out" + kb.Enter)
	t.sees("#status", "fits 0 of 2 examples")
	t.sees("#answer-0", "delta at (1, 1); k at (0, 2)")
	t.sees("#example-1-check", "misses")
	t.sees("#example-1-drawn", "triangle at (0, 2)")
	t.sees("#steps", "1: shift-down")
	t.shot("program")

	t.press(" leap" + kb.Enter)
	t.sees("#status", `step 3: unknown primitive "leap"`)
	t.click("#search")
	t.sees("#program", "out shift-right to-square out")
}

// ring returns the corners of a polygon in a cell of the 3×3 board, the first at the top.
func ring(corners, x, y int) [][2]float64 {
	var points [][2]float64
	for i := range corners + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		points = append(points, [2]float64{(float64(x) + 0.5 + 0.3*sin) / 3, (float64(y) + 0.5 - 0.3*cos) / 3})
	}
	return points
}

// sketchFallingCircle draws a task in which a circle moves down, and a triangle is asked about.
func (t *tab) sketchFallingCircle() {
	t.Helper()
	t.click("#new-sketch")
	t.stroke("#before-0-sheet", ring(14, 0, 0)...)
	t.stroke("#after-0-sheet", ring(14, 0, 1)...)
	t.stroke("#query-0-sheet", ring(3, 1, 1)...)
}

func TestSketch(tt *testing.T) {
	t := open(tt)
	t.sketchFallingCircle()
	t.sees("#answer-0", "triangle at (1, 2)")
	t.openReader()
	t.sees("#sightings", "circle at (0, 1)")
	t.sees("#query-0-boxes", "triangle")
	t.shot("sketch")

	t.choose("Eraser")
	t.stroke("#query-0-sheet", ring(3, 1, 1)...)
	t.sees("#answer-0", "nothing")
	t.press("z", chromedp.ModifierCtrl)
	t.sees("#answer-0", "triangle at (1, 2)")
}

func TestPaintAGrid(tt *testing.T) {
	t := open(tt)
	t.click("#new-grid")
	t.stroke("#before-0-cells", [2]float64{0.1, 0.1}, [2]float64{0.7, 0.1}, [2]float64{0.7, 0.5})
	t.click("#after-0-copy")
	t.stroke("#query-0-cells", [2]float64{0.1, 0.9}, [2]float64{0.5, 0.9})
	t.choose("2 red")
	t.choose("Fill")
	t.stroke("#after-0-cells", [2]float64{0.1, 0.1})
	t.sees("#answer-0", "0 0 0 0 0; 2 2 2 0 0")

	t.focus("#query-0-columns")
	t.press(kb.ArrowDown)
	t.sees("#answer-0", "4 by 5 grid")
	t.shot("paint")
}

func TestSettleAGridsRival(tt *testing.T) {
	t := open(tt)
	t.upload(t.file("open.json", `{"train": [{"input": [[1, 2]], "output": [[2, 1]]}], "test": [{"input": [[1, 1, 2]]}]}`))
	t.sees("#status", "not determined")
	t.sees("#rivals", "They differ in")
	rival := eval[string](t, `document.querySelector("#rivals .duo > :last-child canvas").ariaLabel`)
	t.click("#settle-rival")
	t.sees("#answer-0", rival)
}

func TestPlaceObjectsOfAScene(tt *testing.T) {
	t := open(tt)
	t.click("#new-scene")
	t.choose("key")
	t.click("#before-0-1-1")
	t.choose("boat")
	t.click("#query-0-0-0")
	t.choose("key")
	t.focus("#trait-turn")
	t.press(kb.ArrowDown + kb.ArrowDown)
	t.click("#after-0-1-1")
	t.sees("#answer-0", "red boat, turned 90° at (0, 0)")
	t.shot("objects")
}

func TestKeyboardAlone(tt *testing.T) {
	t := open(tt)
	tabTo := func(id string) {
		t.Helper()
		for range 80 {
			if t.press(kb.Tab); strings.HasPrefix(eval[string](t, "document.activeElement.id"), id) {
				return
			}
		}
		t.Fatalf("Tab does not reach %s", id)
	}
	tabTo("new-shapes")
	t.press(kb.Enter)
	tabTo("shape-")
	t.press(kb.ArrowRight + kb.ArrowRight)
	tabTo("before-0-")
	t.press(" ")
	tabTo("after-0-")
	t.press(kb.ArrowDown + " ")
	tabTo("query-0-0")
	t.press(kb.ArrowRight + " " + kb.ArrowRight + " " + kb.Delete)
	t.sees("#answer-0", "triangle at (1, 1)")
	t.holds(`document.activeElement.id == "query-0-2-0"`)
	t.sees("#steps", "shift-down")
	tabTo("step-0")
	t.press(kb.ArrowRight)
	t.sees("#step-count", "1 of 2")

	tabTo("new-grid")
	t.press(kb.Enter)
	tabTo("before-0-cells")
	t.press(kb.ArrowRight + "7")
	t.sees("#spoken", "7 orange at (1, 0)")

	tabTo("new-sketch")
	t.press(kb.Enter)
	tabTo("before-0-sheet")
	repeat := strings.Repeat
	t.press("qqq " + repeat(kb.ArrowRight, 6) + repeat(kb.ArrowDown, 6) + repeat(kb.ArrowLeft, 6) + repeat(kb.ArrowUp, 6) + " ")
	t.focus("#example-0-meant")
	t.press(kb.Enter)
	t.sees("#before-0-boxes", "square")
}

func TestReloadLosesNoWork(tt *testing.T) {
	t := open(tt)
	t.shiftCircle()
	t.focus("#program")
	t.press(kb.End + " flip")
	t.do(chromedp.Reload())
	t.sees("#answer-0", "square at (1, 1)")
	t.sees("#program", "shift-right out flip")
	t.click("#undo", "#undo")
	t.sees("#answer-0", "nothing")
}
