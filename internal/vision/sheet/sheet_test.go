package sheet

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/raster"
)

func find(tb testing.TB, m image.Image, opts Options) Page {
	tb.Helper()
	page, err := Find(tb.Context(), m, opts)
	if err != nil {
		tb.Fatal(err)
	}
	return page
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// atMost runs trials, each of which returns a fault or "", and fails if there are more faults than allowed.
func atMost(t *testing.T, allowed, trials int, trial func(rng *rand.Rand) string) {
	t.Helper()
	faults := 0
	for seed := range trials {
		if fault := trial(seeded(seed)); fault != "" {
			faults++
			t.Logf("seed %d: %s", seed, fault)
		}
	}
	if faults > allowed {
		t.Errorf("%d of %d failed, want at most %d", faults, trials, allowed)
	}
}

func TestRandomLayouts(t *testing.T) {
	t.Parallel()
	atMost(t, 3, 40, func(rng *rand.Rand) string {
		page, want, _ := randomPage(t, rng, 1, generated)
		got := find(t, page, Options{}).Puzzles
		if fault := misplaced(got, want); fault != "" {
			return fault
		}
		return misread(got, want)
	})
}

func TestPagesOfSeveralPuzzles(t *testing.T) {
	t.Parallel()
	atMost(t, 1, 6, func(rng *rand.Rand) string {
		page, want, _ := randomPage(t, rng, 4, generated)
		return misplaced(find(t, page, Options{}).Puzzles, want)
	})
}

func TestQuestionAlone(t *testing.T) {
	t.Parallel()
	question := func(tb testing.TB, rng *rand.Rand) task.Task {
		tb.Helper()
		for {
			if given := generated(tb, rng); given.Form != task.Odd {
				given.Choices = [][]task.Board{nil}
				return given
			}
		}
	}
	atMost(t, 1, 20, func(rng *rand.Rand) string {
		page, want, _ := randomPage(t, rng, 1, question)
		return misplaced(find(t, page, Options{QuestionOnly: true}).Puzzles, want)
	})
}

func TestTurnedPages(t *testing.T) {
	t.Parallel()
	turns := 0
	atMost(t, 1, 9, func(rng *rand.Rand) string {
		s := randomStyle(t, rng)
		s.label, s.labelAt, s.heading = "(%s)", "below", true
		page, want := s.page(t, rng, 1, generated)
		pixels, err := raster.Read(t.Context(), page, 1)
		if err != nil {
			t.Fatal(err)
		}
		turns = turns%3 + 1
		for range turns {
			pixels = turned(pixels)
		}
		back := analysis{pixels: raster.NewPlane[raster.Colour](page.Rect.Dx(), page.Rect.Dy()), turns: 4 - turns}
		want[0].Parts = task.Map(want[0].Parts, func(p Panel) Panel {
			return Panel{Box: image.Rectangle{Min: back.unturn(geom.VecOf(p.Box.Min)).Round(), Max: back.unturn(geom.VecOf(p.Box.Max)).Round()}.Canon()}
		})
		return misplaced(find(t, raster.Picture(pixels), Options{}).Puzzles, want)
	})
}

func TestPanelsLeaveOutFramesAndLabels(t *testing.T) {
	t.Parallel()
	arrows := func(tb testing.TB, rng *rand.Rand) task.Task {
		tb.Helper()
		m := image.NewRGBA(image.Rect(0, 0, 100, 100))
		over(bar(100, 100, color.White), arrow(50, 40, color.Black), 0.5, 0.5).draw(m, image.Point{})
		given := generated(tb, rng)
		for given.Form != task.Matrix {
			given = generated(tb, rng)
		}
		return task.Map(given, func(task.Board) task.Board { return task.Board{Picture: m} })
	}
	atMost(t, 0, 12, func(rng *rand.Rand) string {
		s := randomStyle(t, rng)
		s.question, s.choices, s.labelAt, s.label, s.paper, s.ink = "frames", "frames", "inside", "%s", color.Gray{255}, color.Gray{}
		page, want := s.page(t, rng, 1, arrows)
		got := find(t, page, Options{}).Puzzles
		if fault := misplaced(got, want); fault != "" {
			return fault
		}
		for _, p := range got[0].All() {
			pixels, _ := raster.Read(t.Context(), p.Picture, 1)
			if marks := (surface{pixels, usualInk}).whole().marks; len(marks) != 1 {
				return "a panel shows more than its figure"
			}
		}
		return ""
	})
}

func TestSaysWhatItFoundInPlaceOfAPuzzle(t *testing.T) {
	t.Parallel()
	s := randomStyle(t, seeded(1))
	s.ink, s.text = color.Gray{}, 20
	box := over(border(image.Pt(120, 120), 2, 0, 0, color.Black), arrow(60, 40, color.Black), 0.5, 0.5)
	for want, content := range map[string]piece{
		"nothing but blank paper":            space(300, 300),
		"2 framed panels and 1 line of text": stack(vertical, 30, 0, s.print("Name and date of birth"), stack(horizontal, 40, 0, box, box)),
		"1 line of text":                     stack(horizontal, 200, 0, s.print("Your name"), s.print("Your class")),
		"3 lines of text":                    stack(vertical, 20, 0, s.print("Dear parents,"), s.print("the test is on Monday."), s.print("Please bring a pencil.")),
	} {
		page := find(t, render(padded(content, 40), color.White), Options{})
		if len(page.Puzzles) > 0 || page.Summary != want {
			t.Errorf("found %d puzzles and %q, want none and %q", len(page.Puzzles), page.Summary, want)
		}
		if frames := strings.Count(want, "2 framed") * 2; len(page.Strays) != frames {
			t.Errorf("%s: %d strays, want %d", want, len(page.Strays), frames)
		}
	}
}

func TestPageOfTooManyPanels(t *testing.T) {
	t.Parallel()
	box := over(border(image.Pt(40, 40), 2, 0, 0, color.Black), arrow(20, 14, color.Black), 0.5, 0.5)
	row := stack(horizontal, 10, 0, slices.Repeat([]piece{box}, 16)...)
	page := find(t, render(padded(stack(vertical, 10, 0, slices.Repeat([]piece{row}, 16)...), 20), color.White), Options{})
	if want := "256 framed panels"; page.Summary != want {
		t.Errorf("found %q, want %q", page.Summary, want)
	}
}

func TestCancelling(t *testing.T) {
	page, _, _ := randomPage(t, seeded(1), 1, generated)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, page, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

// Each four bytes are a rectangle, which is filled, outlined or dashed.
func FuzzFind(f *testing.F) {
	f.Add(uint8(0), uint8(0), []byte{})
	f.Add(uint8(200), uint8(1), []byte{0, 0, 200, 1})
	f.Add(uint8(220), uint8(60), []byte{0, 0, 41, 40, 50, 0, 41, 40, 100, 0, 41, 40, 150, 0, 41, 40, 10, 10, 9, 9, 180, 20, 42, 41})
	f.Fuzz(func(t *testing.T, w, h uint8, rectangles []byte) {
		m := render(space(int(w)+1, int(h)+1), color.White)
		for r := rectangles; len(r) >= 4; r = r[4:] {
			size := image.Pt(int(r[2]), int(r[3]))
			border(size, [...]float64{256, 2, 1}[r[2]%3], 0, int(r[3]%2*8), color.Black).draw(m, image.Pt(int(r[0]), int(r[1])))
		}
		for _, p := range find(t, m, Options{QuestionOnly: w%2 == 1}).Puzzles {
			for _, panel := range p.All() {
				if !panel.Box.In(m.Rect) || panel.Picture.Bounds().Empty() {
					t.Errorf("a panel at %v, with a picture of %v", panel.Box, panel.Picture.Bounds())
				}
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	page, _, _ := randomPage(b, seeded(2), 5, generated)
	b.ReportAllocs()
	for b.Loop() {
		find(b, page, Options{})
	}
}
