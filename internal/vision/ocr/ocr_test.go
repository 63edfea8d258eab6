package ocr

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomediumitalic"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"pgregory.net/rapid"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/vision/raster"
)

func planeOf(m *image.Gray) raster.Plane[uint8] {
	return raster.Plane[uint8]{W: m.Rect.Dx(), H: m.Rect.Dy(), Pix: m.Pix}
}

// typeset centres text in a picture that is two ems high, and square if the text is short. The em is in pixels.
func typeset(tb testing.TB, ttf []byte, em int, text string) raster.Plane[uint8] {
	tb.Helper()
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		tb.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(em), DPI: 72})
	if err != nil {
		tb.Fatal(err)
	}
	width := font.MeasureString(face, text).Ceil()
	m := image.NewGray(image.Rect(0, 0, max(2*em, width+em), 2*em))
	pen := font.Drawer{Dst: m, Src: image.White, Face: face, Dot: fixed.P((m.Rect.Dx()-width)/2, em*4/3)}
	pen.DrawString(text)
	return planeOf(m)
}

// paint draws a square picture, in which x and y run from -1 to 1.
func paint(side int, inked func(at geom.Vec) bool) raster.Plane[uint8] {
	p := raster.NewPlane[uint8](side, side)
	for i := range p.Pix {
		if inked(geom.PixelCentre(i%side, i/side).Times(2 / float64(side)).Sub(geom.V(1, 1))) {
			p.Pix[i] = 255
		}
	}
	return p
}

func quarterTurn(p raster.Plane[uint8]) raster.Plane[uint8] {
	turned := raster.NewPlane[uint8](p.H, p.W)
	for i, v := range p.Pix {
		turned.Row(i % p.W)[p.H-1-i/p.W] = v
	}
	return turned
}

func TestReadsPrint(t *testing.T) {
	texts := []string{
		"A", "b", "(c)", "(C)", "d)", "E.", "3", "(12)", "14.", "Q7", "iv", "iii", "[B]", "?", "#", ":", "::", "=",
		"is to", "as", "Question 25", "odd", "unlike", "Which shape comes next?",
	}
	for name, ttf := range map[string][]byte{"trained": goregular.TTF, "untrained": gomediumitalic.TTF} {
		for _, em := range []int{14, 30, 120} {
			for _, want := range texts {
				if r := Read(typeset(t, ttf, em, want)); r.Text() != want || r.Cost(want) > 1 {
					t.Errorf("%q in the %s font at %d px: read %q, and the truth costs %.2f", want, name, em, r.Text(), r.Cost(want))
				}
			}
		}
	}
}

func TestReadsEnclosedCharacters(t *testing.T) {
	const em = 24
	for name, enclosure := range map[string]func(geom.Vec) bool{
		"ring": func(v geom.Vec) bool { return math.Abs(v.Length()-0.75) < 0.04 },
		"box":  func(v geom.Vec) bool { return math.Abs(max(math.Abs(v.X), math.Abs(v.Y))-0.7) < 0.04 },
		"disc": func(v geom.Vec) bool { return v.Length() < 0.75 },
	} {
		for want := range strings.SplitSeq("ABDbe245?", "") {
			ink := paint(2*em, enclosure)
			for i, v := range typeset(t, goregular.TTF, em, want).Pix {
				ink.Pix[i] ^= v
			}
			if got := Read(ink).Text(); got != want {
				t.Errorf("%q in a %s: read %q", want, name, got)
			}
		}
	}
}

func TestPalePrintReadsTheSame(t *testing.T) {
	ink := typeset(t, goregular.TTF, 80, "?")
	for i := range ink.Pix {
		ink.Pix[i] /= 10
	}
	if cost := Read(ink).Cost("?"); cost > 0.1 {
		t.Errorf("a pale question mark costs %.2f", cost)
	}
}

func TestDrawingsAreNoText(t *testing.T) {
	outline := func(p geom.Path) func(geom.Vec) bool {
		return func(v geom.Vec) bool { return p.Distance(v.Times(1.1)) < 0.07 }
	}
	for name, inked := range map[string]func(geom.Vec) bool{
		"dot":      geom.Circle().Contains,
		"star":     geom.Star(5, 0.4).Contains,
		"triangle": outline(geom.Regular(3)),
		"hexagon":  outline(geom.Regular(6)),
		"arrow":    outline(geom.Polyline(geom.V(-1, 0), geom.V(1, 0), geom.V(0.5, 0.4), geom.V(1, 0), geom.V(0.5, -0.4))),
		"cross":    func(v geom.Vec) bool { return min(math.Abs(v.X), math.Abs(v.Y)) < 0.1 },
		"hatching": func(v geom.Vec) bool { return v.Length() < 1 && math.Sin(10*(v.X+v.Y)) > 0.3 },
	} {
		for _, side := range []int{20, 100} {
			if r := Read(paint(side, inked)); r.IsText() > 0.1 || r.Text() != "" {
				t.Errorf("a %s of %d px is print with probability %.2f, and reads %q", name, side, r.IsText(), r.Text())
			}
		}
	}
}

func TestTurnedPrintIsNoText(t *testing.T) {
	for _, text := range []string{"A", "(4)", "12.", "?", "Answer", "Which shape comes next?"} {
		ink := typeset(t, goregular.TTF, 20, text)
		for quarters := 1; quarters < 4; quarters++ {
			ink = quarterTurn(ink)
			if r := Read(ink); r.IsText() > 0.5 {
				t.Errorf("%q after %d quarter turns is print with probability %.2f", text, quarters, r.IsText())
			}
		}
	}
}

func TestBlankPaper(t *testing.T) {
	for _, r := range []Reading{{}, Read(raster.Plane[uint8]{}), Read(raster.NewPlane[uint8](9, 9))} {
		if r.Text() != "" || r.IsText() != 0 || r.Cost("") != MaxCost || r.Cost("A") != MaxCost {
			t.Errorf("read %q, as print with probability %v; A costs %v", r.Text(), r.IsText(), r.Cost("A"))
		}
	}
}

func TestImpossibleTextCostsMost(t *testing.T) {
	r := Read(typeset(t, goregular.TTF, 20, "e"))
	for _, text := range []string{"é", strings.Repeat("e", 100)} {
		if cost := r.Cost(text); cost != MaxCost {
			t.Errorf("%q costs %v", text, cost)
		}
	}
}

func TestProbabilitiesOfAnyCrop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.SampledFrom([]int{1, 2, 7, 30, 3000}).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")
		ink, pattern := raster.NewPlane[uint8](w, h), rapid.SliceOfN(rapid.Byte(), 1, 50).Draw(t, "pattern")
		for i := range ink.Pix {
			ink.Pix[i] = pattern[i%len(pattern)]
		}
		if rapid.Bool().Draw(t, "turned") {
			ink = quarterTurn(ink)
		}
		r, total := Read(ink), 0.0
		for _, c := range Alphabet {
			total += math.Exp(-r.Cost(string(c)))
			if text := "(" + string(c); r.LeastCost(text) > r.Cost(text)+1e-3 {
				t.Fatalf("%q costs %v, less than the bound of %v", text, r.Cost(text), r.LeastCost(text))
			}
		}
		if p := r.IsText(); !(total <= p+1e-5 && p >= 0 && p <= 1) {
			t.Fatalf("single characters have probability %v, and all print %v", total, p)
		}
	})
}

// Training joins lines into one picture, which must not change what the network sees of each.
func TestJoinedLinesDoNotMix(t *testing.T) {
	n, rng := shipped(), rand.New(rand.NewPCG(1, 0))
	var lines []nn.Matrix
	var alone []float32
	describe := func(lines ...nn.Matrix) []float32 {
		x, _ := n.describe(new(nn.Tape), lines)
		return x.Data
	}
	for _, width := range []int{20, 3, 44, 8} { // all but one fill their frames
		ink := raster.NewPlane[uint8](width, inkHeight)
		for i := range ink.Pix {
			ink.Pix[i] = uint8(rng.Uint32())
		}
		lines = append(lines, normalise(ink))
		alone = append(alone, describe(normalise(ink))...)
	}
	if !slices.EqualFunc(describe(lines...), alone, func(a, b float32) bool { return raster.Abs(a-b) < 1e-4 }) {
		t.Error("the features of lines depend on their neighbours")
	}
}

func TestConcurrentReads(t *testing.T) {
	var readers sync.WaitGroup
	for _, want := range []string{"A", "(b)", "17.", "odd"} {
		ink := typeset(t, goregular.TTF, 20, want)
		readers.Go(func() {
			for range 20 {
				if got := Read(ink).Text(); got != want {
					t.Errorf("read %q, want %q", got, want)
				}
			}
		})
	}
	readers.Wait()
}

func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]string{"label": "(c)", "line": "Which shape comes next?"} {
		b.Run(name, func(b *testing.B) {
			ink := typeset(b, goregular.TTF, 20, text)
			for b.Loop() {
				Read(ink)
			}
		})
	}
}
