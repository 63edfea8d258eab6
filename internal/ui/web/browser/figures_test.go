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
	t.do(chromedp.EmulateViewport(1320, 796))
	t.click("#gallery-open")
	t.pick("The largest turns")
	t.sees("#steps", "turn-90")
	t.choose("5: turn-90")
	t.sees("#machine", "Memory, changed")
	t.click("#show-boxes")
	t.holds(`document.querySelector("#result").scrollTo(0, 0) ?? true`)
	figure("studio.png")
	t.click("#show-boxes")

	t.do(chromedp.EmulateViewport(1140, 920))
	t.sketchFallingCircle()
	t.sees("#rivals", "triangle at (1, 2)")
	t.sees("#steps", "shift-down")
	figure("studio-sketch.png")
}
