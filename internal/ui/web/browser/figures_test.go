package browser

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

var figures = flag.Bool("figures", false, "save the manual's screenshots in docs/images")

// TestFigures checks that the manual's screenshots can still be taken, and show what it says.
func TestFigures(tt *testing.T) {
	t := open(tt)
	figure := func(name string) {
		if *figures {
			t.save(filepath.Join("../../../../docs/images", name), chromedp.CaptureScreenshot())
		}
	}
	t.do(chromedp.EmulateViewport(1320, 870))
	t.click("#gallery-open")
	t.pick("The largest turns")
	t.sees("#status", "% sure")
	t.sees("#steps", "turn-90")
	t.choose("5: turn-90")
	t.sees("#machine", "Memory, changed")
	t.holds(`document.querySelector("#result").scrollTo(0, 0) ?? true`)
	figure("studio.png")

	t.do(chromedp.EmulateViewport(1140, 920))
	t.sketchFallingCircle()
	t.sees("#rivals", "triangle at (1, 2)")
	t.sees("#steps", "shift-down")
	figure("studio-sketch.png")

	t.do(chromedp.EmulateViewport(1360, 800))
	t.click("#gallery-open")
	t.pick("Arrows")
	t.sees("#status", "Why not the others")
	figure("studio-matrix.png")

	t.click("#to-worksheet")
	t.set("#order-paper", "a4")
	t.sees("#order-status", "6 puzzles on")
	figure("studio-worksheet.png")

	t.do(chromedp.EmulateViewport(1100, 860))
	t.click("#order-solve")
	t.sees("#found-1", "% sure")
	t.holds(`document.querySelector("#notice").hidden`)
	figure("studio-sheet.png")
}
