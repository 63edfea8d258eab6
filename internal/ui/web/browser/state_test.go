package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestAHalfTypedProgramIsAnEdit(tt *testing.T) {
	t := open(tt)
	text := func(want string) {
		t.Helper()
		t.holds(fmt.Sprintf(`document.querySelector("#program").value == %q`, want))
	}
	const found = "out shift-right to-square out"
	t.focus("#program")
	t.press(kb.End + " fli")
	t.click("#undo")
	text(found)
	t.click("#redo", "#new-grid", "#undo")
	text(found + " fli")
	t.sees("#search", "Discard changes")
	t.click("#search")
	text(found)

	t.focus("#program")
	t.press("a", chromedp.ModifierCtrl)
	t.press(kb.Backspace)
	t.click("#query-0-0-0")
	t.sees("#answer-0", "circle at (0, 0)")
	text("")
}

func TestAnOutcomeStaysWithItsTask(tt *testing.T) {
	t := open(tt)
	t.shiftCircle()
	t.sees("#spoken", "Answer: square at (1, 1)")
	// Within one script, no reply can come between the clicks.
	if n := eval[int](t, `for (const _ of [1, 2]) document.querySelector("#settle-rival").click();
		document.querySelectorAll("#examples article").length`); n != 2 {
		t.Errorf("a double click left %d examples, want 2", n)
	}
	t.click("#new-shapes", "#before-0-0-0", "#after-0-0-0", "#before-0-1-1", "#after-0-1-1", "#add-example", "#query-0-2-2")
	t.sees("#answer-0", "square at (2, 2)")
	t.click("#gallery-open")
	if got := eval[string](t, `document.querySelector("#gallery-tasks > :nth-child(4)").click();
		new Promise(done => new MutationObserver(() => done(document.querySelector("#answer-0 .slot").innerText + document.querySelector("#program").value))
			.observe(document.querySelector("#task-name"), {childList: true}))`); got != "?" {
		t.Errorf("another task starts with %q, want no answer and no program", got)
	}
}

func TestAStrokeWaitsForItsPicture(tt *testing.T) {
	t := open(tt)
	t.click("#new-sketch")
	t.stroke("#after-0-sheet", ring(3, 0, 1)...)
	t.stroke("#before-0-sheet", ring(3, 0, 0)...) // which leaves the pen at the top of the cell
	t.sees("#before-0-boxes", "triangle")
	t.click("#before-0-clear")
	t.sees("#status", "Finish the example")
	// The square is drawn before the triangle can have loaded again.
	eval[bool](t, `document.querySelector("#undo").click();
		Array(10).fill("C").concat(" ", ["Right", "Down", "Left", "Up"].flatMap(way => Array(6).fill("Arrow" + way)), " ").every(key =>
			!document.querySelector("#before-0-sheet").dispatchEvent(new KeyboardEvent("keydown", {key, cancelable: true})))`)
	t.holds(`document.querySelectorAll("#before-0-boxes .box").length == 2`)
}

func TestAPinchDrawsNothing(tt *testing.T) {
	t := open(tt)
	call(t, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	touch := func(selector string, end input.DispatchTouchEventType) {
		x, y := t.at(selector, 0.1, 0.1)
		call(t, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}})
		call(t, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: end, TouchPoints: []*input.TouchPoint{}})
	}
	t.click("#new-grid")
	touch("#query-0-cells", "touchCancel") // as the browser does when it takes the fingers for itself
	touch("#before-0-cells", "touchEnd")
	t.click("#after-0-copy")
	t.sees("#answer-0", "grid: 0 0 0 0 0; 0")
}

func TestACopyOfATabKeepsItsOwnWork(tt *testing.T) {
	t := open(tt)
	t.shiftCircle()
	first := eval[string](t, "sessionStorage.tab")
	t.do(chromedp.Navigate(t.url + "/?copy")) // as in a copy, the session stays
	t.sees("#answer-0", "square at (1, 1)")
	t.click("#query-0-clear")
	t.sees("#answer-0", "nothing")
	eval[string](t, "sessionStorage.tab = %q", first)
	t.do(chromedp.Reload())
	t.sees("#answer-0", "square at (1, 1)")
}

func TestTryAgainWhenTheServerIsBack(tt *testing.T) {
	t := open(tt)
	t.sees("#steps", "out")
	t.holds("[...document.images].every(image => image.complete)")
	t.down.Store(true)
	t.click("#query-0-clear")
	t.sees("#status", "Is likewise serve still running?")
	t.down.Store(false)
	t.click("#retry")
	t.sees("#answer-0", "nothing")
}

func TestASearchGoesOnAfterItsFirstLimit(tt *testing.T) {
	t := open(tt)
	t.sees("#status", "The examples determine")
	t.slow.Store(true)
	t.upload(t.example("grid/task.json")...)
	t.sees("#status", "Still searching")
	t.shot("searching")
	t.slow.Store(false)
	t.click("#undo")
	t.sees("#status", "The examples determine")
}
