package browser

// These tests are of matrices, series and odd ones out in the editor.

import (
	"encoding/json"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// stamp puts a shape in the middle of some boards.
func (t *tab) stamp(shape string, boards ...string) {
	t.Helper()
	t.choose("Stamp: " + shape)
	for _, board := range boards {
		t.click("#" + board + "-sheet")
	}
}

// act picks from a board's menu.
func (t *tab) act(board, key string) { t.Helper(); t.click("#"+board+"-menu", "#"+board+"-"+key) }

func TestBuildAMatrix(tt *testing.T) {
	t := open(tt)
	t.click("#new-matrix")
	t.sees("#status", "Draw 3 more figures")
	t.stamp("circle", "cell-0-0")
	t.stamp("triangle", "cell-1-0")
	t.set("#stamp-fill", "solid")
	t.stamp("circle", "cell-0-1")
	t.sees("#answer-0", "black triangle")

	t.click("#query-0-add", "#query-0-add")
	t.stamp("square", "choice-0-0")
	t.stamp("triangle", "choice-0-1")
	t.act("choice-0-2", "copy")
	t.act("choice-0-2", "clear")
	t.stamp("star", "choice-0-2")
	t.click("#choice-0-1-right")
	t.sees("#status", "The answer is choice 2")
	t.sees("#status .reasons", "Choice 3")
	t.shot("matrix")

	saved := t.downloadTask()
	if answer := t.solve(saved).Answers[0]; answer.Choice == nil || *answer.Choice != 1 {
		t.Errorf("the download's answer is %+v", answer)
	}
	t.click("#new-odd")
	t.upload(saved)
	t.sees("#status", "✓ Right")
}

func TestResizeAMatrixAndMoveItsGap(tt *testing.T) {
	t := open(tt)
	t.drop("h1", t.example("puzzle")...)
	t.sees("#status", "✓ Right")
	whole := t.read(t.downloadTask())

	t.set("#puzzle-columns", "2")
	t.set("#puzzle-rows", "4")
	t.act("cell-0-1", "missing")
	var file struct{ Matrix [][]*string }
	t.check(json.Unmarshal([]byte(t.read(t.downloadTask())), &file))
	if m := file.Matrix; len(m) != 4 || len(m[0]) != 2 || m[0][1] != nil || m[3][1] == nil {
		t.Errorf("the download is not of 4 rows and 2 columns, with its gap at the top right")
	}
	t.sees("#status", "Draw 2 more figures")

	t.set("#puzzle-rows", "3")
	t.set("#puzzle-columns", "3")
	t.act("cell-2-2", "missing")
	if t.read(t.downloadTask()) != whole {
		t.Error("the matrix is not as it was")
	}
}

func TestBuildASeriesByKeyboard(tt *testing.T) {
	t := open(tt)
	t.click("#new-series")
	t.choose("Stamp: arrow")
	for _, board := range []string{"#cell-0-0-sheet", "#cell-0-1-sheet", "#cell-0-2-sheet"} {
		t.focus(board)
		t.press(" ")
		t.focus("#stamp-turn")
		t.press(kb.ArrowDown + kb.ArrowDown)
	}
	t.sees("#status .explanation", "turn")
	t.click("#query-0-truth")
	t.press(" ") // on the new board
	t.sees("#status", "✓ Right")
	t.shot("series")
}

func TestBuildAnOddOneOutByTouch(tt *testing.T) {
	t := open(tt)
	t.phone()
	t.click("#new-odd", "#query-0-add")
	for board, shape := range map[string]string{"0": "square", "1": "square", "2": "square", "3": "star", "4": "square"} {
		t.choose("Stamp: " + shape)
		t.touch("#choice-0-"+board+"-sheet", [2]float64{0.5, 0.5})
	}
	t.sees("#status-brief", "figure 4")
	t.holds("document.documentElement.scrollWidth <= innerWidth")
	t.act("choice-0-0", "remove")
	t.sees("#status-brief", "figure 3")
	t.downloadHas(`{"odd":["data:image/png`)
}

func TestPicturesFillAPuzzle(tt *testing.T) {
	t := open(tt)
	t.click("#new-series")
	t.set("#puzzle-columns", "6")
	t.drop("#cell-0-0", t.example("series/cell-3.png", "series/cell-4.png", "series/cell-2.png", "series/cell-1.png")...)
	t.sees("#status", "Draw 1 more figure")
	t.focus("#cell-0-4-sheet")
	t.paste(t.example("series/cell-5.png")[0])
	t.sees("#status", "% sure")
}
