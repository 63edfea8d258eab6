package worksheet

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

// everyLayout returns a puzzle of each layout, with each number of choices.
func everyLayout() (all []Puzzle) {
	star := figure.NewPart(geom.Star(5, 0.5))
	star.Size, star.Line = 0.4, figure.Line{Colour: figure.Black, Width: 0.014}
	star.Fill = figure.Fill{Colour: color.NRGBA{160, 160, 160, 0xff}}
	stars := func(n int) []figure.Figure { return slices.Repeat([]figure.Figure{{star}}, n) }
	for choices := 4; choices <= 8; choices++ {
		for _, l := range []task.Layout{
			{Form: task.Matrix, Rows: 3, Columns: 3, Missing: 8},
			{Form: task.Analogy},
			{Form: task.Matrix, Rows: 2, Columns: 2},
			{Form: task.Series, Rows: 1, Columns: 6, Missing: 2},
			{Form: task.Odd},
		} {
			p := Puzzle{Choice: choices - 1, Explanation: strings.Repeat("The shape turns. ", 3*choices)}
			p.Layout, p.Cells, p.Choices = l, stars(max(0, l.Rows*l.Columns-1)), [][]figure.Figure{stars(choices)}
			if l.Form == task.Analogy {
				p.Inputs, p.Outputs, p.Queries = stars(1), stars(1), stars(1)
			}
			all = append(all, p)
		}
	}
	return all
}

func mustLayOut(t *testing.T, s Sheet, contents Contents) *Document {
	t.Helper()
	d, err := s.Layout(contents)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// A recorder keeps the words of a page, and the boxes of those and of its frames and rules.
type recorder struct {
	words []string
	boxes []geom.Box
}

func (r *recorder) mark(m lineart.Mark) {
	if m.Width == ruleWidth {
		r.boxes = append(r.boxes, geom.Bounds(m.Paths...))
	}
}

func (r *recorder) text(l label) {
	if r.words = append(r.words, l.words); l.words != "?" { // which is inside its frame
		const capitals = 0.75 // of the size
		at := l.origin()
		r.boxes = append(r.boxes, geom.Box{Min: at.Sub(geom.V(0, capitals*l.points*point)), Max: at.Add(geom.V(l.width(l.words), 0))})
	}
}

func TestNothingOverlapsOrLeavesTheMargins(t *testing.T) {
	const rounding = 1e-6
	for paper, size := range paperSizes {
		d := mustLayOut(t, Sheet{Title: strings.Repeat("Щ", maxTitle), Paper: paper, Puzzles: everyLayout()}, Puzzles|Key)
		for page := range d.Pages() {
			var r recorder
			d.draw(&r, page)
			boxes := r.boxes[:len(r.boxes)-1] // the last is the page's number
			for i, a := range boxes {
				if min(a.Min.X, a.Min.Y, size.X-a.Max.X, size.Y-a.Max.Y) < margin-rounding {
					t.Errorf("%s, page %d: %v is in the margin", paper, page, a)
				}
				for _, b := range boxes[:i] {
					if a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y {
						t.Errorf("%s, page %d: %v overlaps %v", paper, page, a, b)
					}
				}
			}
		}
	}
}

func TestKeyHasPagesOfItsOwn(t *testing.T) {
	s := Sheet{Puzzles: everyLayout()}
	questions, both := mustLayOut(t, s, Puzzles), mustLayOut(t, s, Puzzles|Key)
	var key []string
	for page := range both.Pages() {
		var r recorder
		both.draw(&r, page)
		if page >= questions.Pages() {
			key = append(key, r.words...)
		} else if text := strings.Join(r.words, " "); strings.Contains(text, "turns") || !strings.HasSuffix(text, fmt.Sprintf("Page %d of %d", page+1, questions.Pages())) {
			t.Errorf("page %d says %q", page, text)
		}
	}
	text := strings.Join(key, " ")
	if !strings.Contains(text, "25. H The shape turns.") || strings.Count(text, "turns.") != strings.Count(s.KeyText(), "turns.") {
		t.Errorf("the key says %q", text)
	}
}

const awkwardTitle = `<b>Ñandú & (Щука) \ "λ" *1*</b>`

func TestTitleStaysText(t *testing.T) {
	s := Sheet{Title: strings.Replace(awkwardTitle, "ú ", "u\u0301\n", 1), Puzzles: everyLayout()[:1]}
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(mustLayOut(t, s, Puzzles).SVG(0), &svg); err != nil || svg.Texts[0] != awkwardTitle {
		t.Errorf("the SVG says %q: %v", svg.Texts, err)
	}
	if want := `# \<b\>Ñandú \& (Щука) \\ "λ" \*1\*\</b\>: answers` + "\n\n1. **D** The"; !strings.HasPrefix(s.KeyMarkdown(), want) {
		t.Errorf("the Markdown is %q", s.KeyMarkdown())
	}
	if text := poppler(t, mustLayOut(t, s, Puzzles), "pdftotext", "-", "-"); !bytes.HasPrefix(text, []byte(awkwardTitle)) {
		t.Errorf("the PDF says %q", text)
	}
}

func TestBadSheets(t *testing.T) {
	for want, s := range map[string]Sheet{
		`the title has '算' (U+7B97), which the sheet's font lacks`: {Title: "3 算"},
		`the title has '\x00'`:         {Title: "a\x00"},
		"the title is not UTF-8":       {Title: "caf\xe9"},
		"the title has 121 characters": {Title: strings.Repeat("é", 121)},
		`the paper is "a5"`:            {Paper: "a5"},
	} {
		if _, err := s.Layout(Puzzles); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func mustPDF(t *testing.T, d *Document) []byte {
	t.Helper()
	file, err := d.PDF()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestPDFIsReproducible(t *testing.T) {
	s := Sheet{Title: awkwardTitle, Puzzles: everyLayout()[:5]}
	first := mustPDF(t, mustLayOut(t, s, Puzzles|Key))
	for range 5 {
		if !bytes.Equal(mustPDF(t, mustLayOut(t, s, Puzzles|Key)), first) {
			t.Fatal("the bytes differ")
		}
	}
	if bytes.Contains(first, []byte("/Subtype /Image")) || !bytes.Contains(first, []byte("(D:1970")) {
		t.Error("it has pixels, or the time at which it was made")
	}
}

// poppler runs one of its programs on the document, and returns what that prints.
func poppler(t *testing.T, d *Document, program string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), need.Program(t, program), args...)
	var complaints bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(mustPDF(t, d)), &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return out
}

func TestPictureLooksLikeThePDF(t *testing.T) {
	const dpi, square = 100, 20 // the ink is compared in squares of this many pixels
	d := mustLayOut(t, Sheet{Paper: Letter, Puzzles: everyLayout()[:2]}, Puzzles)
	rendered, err := picture.Decode(poppler(t, d, "pdftoppm", "-png", "-singlefile", "-r", fmt.Sprint(dpi)))
	if err != nil {
		t.Fatal(err)
	}
	drawn := d.Picture(0, dpi)
	if want := image.Rect(0, 0, 850, 1100); drawn.Bounds() != want || rendered.Bounds() != want {
		t.Fatalf("the picture is %v, and the PDF %v", drawn.Bounds(), rendered.Bounds())
	}
	gaps := map[image.Point]float64{}
	for y := range 1100 {
		for x := range 850 {
			a, _, _, _ := drawn.At(x, y).RGBA()
			b, _, _, _ := rendered.At(x, y).RGBA()
			gaps[image.Pt(x, y).Div(square)] += (float64(a) - float64(b)) / 0xffff / (square * square)
		}
	}
	for at, gap := range gaps {
		if math.Abs(gap) > 0.12 {
			t.Errorf("near %v, the ink differs by %.2f", at.Mul(square), gap)
		}
	}
}
