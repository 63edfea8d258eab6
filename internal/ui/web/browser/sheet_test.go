package browser

// These tests are of solving sheets, and of making them.

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/draw/worksheet"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

// layOut returns a worksheet with copies of one matrix, in which white shapes turn black. Its answer is (B).
func (t *tab) layOut(copies int) *worksheet.Document {
	t.Helper()
	shape := func(path geom.Path, fill color.NRGBA) figure.Figure {
		part := figure.NewPart(path)
		part.Size, part.Centre, part.Fill.Colour, part.Line = 0.3, geom.Vec{}, fill, figure.Line{Colour: figure.Black, Width: 0.015}
		return figure.Figure{part}
	}
	circle, pentagon, star := geom.Circle(), geom.Regular(5), geom.Star(5, 0.45)
	p := worksheet.Puzzle{Choice: 1}
	p.Layout = task.Layout{Form: task.Matrix, Rows: 2, Columns: 2, Missing: 3}
	p.Cells = []figure.Figure{shape(circle, figure.White), shape(circle, figure.Black), shape(pentagon, figure.White)}
	p.Choices = [][]figure.Figure{{shape(star, figure.White), shape(pentagon, figure.Black), shape(pentagon, figure.White), shape(circle, figure.White)}}
	document, err := worksheet.Sheet{Puzzles: slices.Repeat([]worksheet.Puzzle{p}, copies)}.Layout(worksheet.Puzzles)
	t.check(err)
	return document
}

// savePicture saves a picture to upload.
func (t *tab) savePicture(name string, img image.Image) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	t.check(picture.Save(path, img))
	return path
}

// panel returns the selector of the panel whose name has some text.
func panel(name string) string { return fmt.Sprintf(".panel[aria-label*=%q]", name) }

// openSheet drops a page of one matrix, whose answer is (B).
func (t *tab) openSheet() {
	t.Helper()
	t.drop("h1", t.savePicture("page.png", t.layOut(1).Picture(0, 100)))
	t.sees("#found-0 h3", "(B)")
}

func TestSolveASheetOfEachKind(tt *testing.T) {
	t := open(tt)
	t.paste(t.savePicture("page.png", t.layOut(1).Picture(0, 100)))
	t.sees("#found-0 h3", "(B)")
	t.sees("#found-0 .explanation", "black")
	t.sees("#found-0 .reasons", "(C)")
	t.sees("#found-0 .confidence ~ .program", "out")
	t.sees("#panels", "Puzzle 1, Choice (B), the answer")
	t.shot("sheet")

	t.holds(`document.querySelector("#sheet-camera").getAttribute("capture") == "environment"`)
	t.do(chromedp.SetUploadFiles(chromedp.CSS("#sheet-camera"), []string{t.savePicture("photo.jpg", t.layOut(2).Picture(0, 100))}))
	t.sees("#found-1 h3", "(B)")

	t.drop("h1", t.file("drawing.svg", string(t.layOut(1).SVG(0))))
	t.sees("#page-choice", "drawing.svg")
	t.sees("#found-0 h3", "(B)")

	document := t.layOut(5)
	pdf, err := document.PDF()
	t.check(err)
	t.drop("h1", t.file("class.pdf", string(pdf)))
	t.sees("#page-choice", fmt.Sprint("class.pdf, page ", document.Pages()))
	t.set("#page-choice", fmt.Sprint("class.pdf, page ", document.Pages()))
	t.sees("#panels", "Puzzle 5, Choice (B), the answer")

	t.click("#found-0-edit")
	t.sees("#status", "The answer is choice 2")
	t.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	t.sees("#sheet-answers", "(B)")
}

func TestASheetsTaskFileBringsItsKey(tt *testing.T) {
	t := open(tt)
	t.upload(t.savePicture("page.png", t.layOut(2).Picture(0, 100)), t.file("task.json", `{"sheet": "page.png", "choice": [1, 2]}`))
	t.sees("#found-0", "✓ Right")
	t.sees("#found-1", "✗ Wrong: the file's key says (C)")

	// The key stays with its panel when the choices before it change.
	t.click(panel("Puzzle 1, Choice (A)"), "#panel-delete")
	t.lacks("#panels", "Puzzle 1, Choice (A)")
	t.sees("#found-0", "✓ Right")
}

func TestMakeAQuestionOfUnusedPanelsWithItsChoicesApart(tt *testing.T) {
	t := open(tt)
	question := image.NewRGBA(image.Rect(0, 0, 900, 260))
	draw.Draw(question, question.Rect, image.White, image.Point{}, draw.Src)
	for i, path := range t.example("choice/before.png", "choice/after.png", "choice/query.png") {
		figure, err := picture.Load(path)
		t.check(err)
		frame := image.Rect(30, 30, 230, 230).Add(image.Pt(215*i, 0))
		draw.Draw(question, frame, image.Black, image.Point{}, draw.Src)
		draw.BiLinear.Scale(question, frame.Inset(2), figure, figure.Bounds(), draw.Src, nil)
	}
	choices := t.renamed("choice-1.png=choice/a.png choice-2.png=choice/b.png choice-3.png=choice/c.png")
	t.drop("h1", append(choices, t.savePicture("question.png", question))...)
	t.sees("#sheet-status", "3 framed panels") // and no blank, which would show them to be a question
	t.click("#puzzle-add")
	t.sees("#found-0 h3", "Choice 2")
	t.click("#undo")
	t.sees("#sheet-status", "No puzzle was found")
}

func TestCorrectPanelsByMouse(tt *testing.T) {
	t := open(tt)
	t.openSheet()
	t.click(panel("(B)"))
	at := eval[[4]float64](t, `(({offsetLeft: x, offsetTop: y, offsetWidth: w, offsetHeight: h, offsetParent: {offsetWidth: W, offsetHeight: H}}) =>
		[(x - 0.06 * w) / W, (y + 0.04 * h) / H, (x + 1.03 * w) / W, (y + 1.07 * h) / H])(document.querySelector(%q))`, panel("(B)"))
	t.click("#panel-delete")
	solvedWithout := func(label string) {
		t.Helper()
		t.sees("#found-0", "% sure")
		t.lacks("#found-0 h3", label)
	}
	solvedWithout("(B)")

	// A box that is drawn roughly is cut along the frame.
	t.click(panel("(A)"))
	t.stroke("#page-stage", [2]float64{at[2], at[3]}, [2]float64{at[0], at[1]})
	t.sees("#found-0 h3", "Choice 2")
	t.lacks("#found-0 h3", "Not sure")
	t.set("#panel-label", "z")
	t.sees("#found-0 h3", "(z)")

	width := func() float64 { return eval[float64](t, `document.querySelector(%q).offsetWidth`, panel("(z)")) }
	before := width()
	t.stroke(panel("(z)"), [2]float64{1, 1}, [2]float64{0.5, 0.5})
	if after := width(); after > 0.6*before {
		t.Errorf("dragging a corner took the width from %v to %v", before, after)
	}
	t.stroke(panel("(z)"), [2]float64{0.5, 0.5}, [2]float64{0.5, 6})
	solvedWithout("(z)")
	t.click("#undo", "#undo")
	t.do(chromedp.Reload())
	t.sees("#found-0 h3", "(z)")

	t.click(panel("Figure 2"))
	t.set("#panel-role", "unused")
	t.sees("#found-0", "one figure missing")
	t.set("#panel-role", "figure")
	t.set("#found-0-form", "analogy")
	t.sees("#found-0 h3", "(z)")
}

func TestCorrectPanelsByKeyboardAndTouch(tt *testing.T) {
	t := open(tt)
	t.openSheet()
	box := func() [2]float64 {
		return eval[[2]float64](t, `(e => [e.offsetTop, e.offsetWidth])(document.querySelector(%q))`, panel("(B)"))
	}
	was := box()
	t.focus(panel("(A)"))
	t.press(kb.Tab + kb.ArrowDown)
	t.press(kb.ArrowRight, chromedp.ModifierShift)
	if now := box(); now[0] <= was[0] || now[1] <= was[1] {
		t.Errorf("the keys took the top and the width from %v to %v", was, now)
	}
	t.sees("#found-0 h3", "(B)")
	t.press(kb.Delete)
	t.lacks("#panels", "(B)")
	t.press("z", chromedp.ModifierCtrl)

	t.phone()
	t.click("#zoom-in", "#zoom-in")
	was = box()
	t.touch(panel("(A)"), [2]float64{0.5, 0.5})
	t.holds(fmt.Sprintf(`document.querySelector(%q).ariaPressed == "true"`, panel("(A)")))
	t.touch(panel("(B)"), [2]float64{0.5, 0.5})
	t.holds(fmt.Sprintf(`document.querySelector(%q).ariaPressed == "true"`, panel("(B)")))
	t.touch(panel("(B)"), [2]float64{0.5, 0.5}, [2]float64{0.5, 0.7}, [2]float64{0.5, 0.9})
	if now := box(); now[0] < was[0]+0.3*was[1] {
		t.Errorf("a finger took the top and the width from %v to %v", was, now)
	}
	t.holds("document.documentElement.scrollWidth <= innerWidth")
	t.shot("sheet-phone")
}

func TestMarkPanelsWhereNoneWasFound(tt *testing.T) {
	t := open(tt)
	// No layout has figures strewn like these.
	corners := []image.Point{{40, 30}, {420, 210}, {130, 420}, {620, 580}}
	strewn := image.NewGray(image.Rect(0, 0, 800, 760))
	draw.Draw(strewn, strewn.Rect, image.White, image.Point{}, draw.Src)
	for i, corner := range corners {
		square := image.Rect(25, 25, 95, 95).Add(corner)
		if draw.Draw(strewn, square, image.Black, image.Point{}, draw.Src); i != 2 {
			draw.Draw(strewn, square.Inset(3), image.White, image.Point{}, draw.Src)
		}
	}
	t.do(chromedp.EmulateViewport(1360, 1200))
	t.drop("h1", t.savePicture("strewn.png", strewn))
	t.sees("#sheet-status", "No puzzle was found")
	for _, corner := range corners {
		from := geom.V(float64(corner.X)/800, float64(corner.Y)/760)
		t.stroke("#page-stage", [2]float64{from.X, from.Y}, [2]float64{from.X + 0.15, from.Y + 0.158})
	}
	t.sees("#found-0", "An analogy has 3, 5 or 7 figures")
	t.set("#found-0-form", "odd")
	t.sees("#panels", "Figure 3, the answer")
	t.click("#panel-add")
	t.sees("#panels", "Figure 5")
	t.click("#found-0-remove", "#page-close")
	t.sees("#sheet-empty", "Drop or paste")
}

func TestMakeAndPrintAWorksheet(tt *testing.T) {
	t := open(tt)
	t.do(chromedp.Navigate(t.url + "/#/worksheet"))
	t.set("#order-count", "0")
	t.sees("#order-status", "✗ Puzzles")
	t.set("#order-title", "Class <5B>")
	t.set("#order-difficulty", "1")
	t.set("#order-paper", "letter")
	t.click("#form-analogy", "#form-series", "#form-odd", "#rules-open", "#rule-fill")
	t.set("#order-count", "3")
	t.sees("#order-status", "3 puzzles on")
	t.shot("worksheet")
	pages := eval[[]string](t, `[...document.querySelectorAll("#preview img")].map(({src}) => atob(src.split(",")[1]))`)
	if !strings.Contains(pages[0], "Class &lt;5B&gt;") || !strings.Contains(pages[0], `width="215.9mm"`) {
		t.Errorf("the preview starts %.300s", pages[0])
	}

	count := func(pdf []byte) int {
		found, err := picture.Pages(t.Context(), pdf)
		t.check(err)
		return len(found)
	}
	printed, err := chromedp.Call(t.ctx, page.PrintToPDF, page.PrintToPDFParams{PreferCSSPageSize: new(true)})
	t.check(err)
	puzzles, key := t.read(t.download("#order-pdf", "class-5b.pdf")), t.read(t.download("#order-key", "class-5b-key.pdf"))
	if got := fmt.Sprint(count(printed.Data), count([]byte(puzzles)), count([]byte(key))); got != fmt.Sprint(len(pages), len(pages), 1) {
		t.Errorf("the printout, the PDF and the key have %s pages, and the preview %d", got, len(pages))
	}
	t.choose("Key")
	t.sees("#preview", "Page 1 of the key")

	t.click("#order-solve")
	t.sees("#found-0-form", "matrix")
	t.sees("#found-0", "% sure")
}
