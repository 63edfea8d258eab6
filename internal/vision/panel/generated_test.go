package panel_test

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/panel"
)

// A sample is the figures of one generated puzzle, and their pictures.
type sample struct {
	style    puzzle.Style
	figures  []figure.Figure
	pictures []image.Image
}

// generate returns a random puzzle in a random style, which may then be changed.
func generate(tb testing.TB, seed uint64, restyle func(*puzzle.Style, *rand.Rand)) (s sample) {
	tb.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	p, err := puzzle.Settings{}.Puzzle(tb.Context(), rng)
	if err != nil {
		tb.Fatal(err)
	}
	s.style = puzzle.RandomStyle(rng)
	s.style.Jitter, s.style.Ink = 0, figure.Black
	restyle(&s.style, rng)
	task.Map(p.Parts, func(f figure.Figure) bool {
		s.figures, s.pictures = append(s.figures, f), append(s.pictures, s.style.Draw(f, rng))
		return true
	})
	return s
}

func printed(s *puzzle.Style, _ *rand.Rand) { s.Blur, s.Noise, s.Quality = 0, 0, 0 }

func scanned(s *puzzle.Style, rng *rand.Rand) {
	s.Blur, s.Noise, s.Quality = 0.25*rng.Float64(), 0.025*rng.Float64(), 55+rng.IntN(40)
}

func read(tb testing.TB, pictures ...image.Image) []figure.Panel {
	tb.Helper()
	panels, err := panel.Read(tb.Context(), pictures...)
	if err != nil {
		tb.Fatal(err)
	}
	return panels
}

// apart returns the farthest that a point of one part is from the other.
func apart(a, b figure.Part) (most float64) {
	for range 2 {
		others := b.Paths()
		for _, path := range a.Paths() {
			for _, at := range slices.Concat(path.Sample(16), path.Points[:1]) {
				least := math.Inf(1)
				for _, other := range others {
					least = min(least, other.Distance(at))
				}
				most = max(most, least)
			}
		}
		a, b = b, a
	}
	return most
}

// difference says how a reading differs from the figure that was drawn, or returns "" if it does not.
func difference(drawn, got figure.Figure, pixel float64) string {
	if len(drawn) != len(got) {
		return fmt.Sprintf("parts: %d, want %d", len(got), len(drawn))
	}
	for _, want := range drawn {
		part := slices.MinFunc(got, func(a, b figure.Part) int { return cmp.Compare(apart(a, want), apart(b, want)) })
		switch corners := len(want.Shape.Corners()); {
		case apart(part, want) > 2*pixel+0.012:
			return fmt.Sprintf("outline: %.1f pixels off", apart(part, want)/pixel)
		case len(part.Shape.Corners()) != corners && want.Size > 8*pixel:
			return fmt.Sprintf("corners: %d, want %d", len(part.Shape.Corners()), corners)
		case part.Line.Dashed != want.Line.Dashed:
			return fmt.Sprintf("dashed: %v", part.Line.Dashed)
		case part.Fill.Distance(want.Fill) > 2:
			return fmt.Sprintf("fill: %v, want %v", part.Fill, want.Fill)
		}
	}
	return ""
}

// differences compares each figure of a sample with the best of its readings. The generator builds some figures
// from faces or strokes.
func (s sample) differences(tb testing.TB) (all []string) {
	tb.Helper()
	for i, p := range read(tb, s.pictures...) {
		// The panel is measured within its frame, or with its margin if it has none.
		scale := p.Pixel() * float64(s.style.Side) * (1 - 2*s.style.Margin)
		drawn := slices.Clone(s.figures[i])
		for j := range drawn {
			drawn[j].Size, drawn[j].Centre = drawn[j].Size*scale, drawn[j].Centre.Times(scale)
		}
		first := ""
		for _, r := range []figure.Reading{figure.Outlines, figure.Faces, figure.Strokes} {
			got, _ := p.Figure(r)
			d := difference(drawn, got, p.Pixel())
			if r == figure.Outlines || d == "" {
				first = d
			}
			if d == "" {
				break
			}
		}
		all = append(all, first)
	}
	return all
}

// The misses that are allowed for are mostly fair readings: a line that ends behind a shape is read to its edge,
// and a box round every figure is read as a frame.
func TestGeneratedFiguresAreReadAsDrawn(t *testing.T) {
	const puzzles, least = 24, 0.9
	for name, restyle := range map[string]func(*puzzle.Style, *rand.Rand){"printed": printed, "scanned": scanned} {
		t.Run(name, func(t *testing.T) {
			var wrong []string
			panels := 0
			for seed := range uint64(puzzles) {
				for i, d := range generate(t, seed, restyle).differences(t) {
					if panels++; d != "" {
						wrong = append(wrong, fmt.Sprintf("seed %d, panel %d: %s", seed, i, d))
					}
				}
			}
			t.Logf("%d of %d panels are read as they were drawn", panels-len(wrong), panels)
			if float64(len(wrong)) > (1-least)*float64(panels) {
				t.Errorf("too many differ:\n%s", strings.Join(wrong, "\n"))
			}
		})
	}
}

func BenchmarkRead(b *testing.B) {
	var samples []sample
	panels := 0
	for seed := range uint64(20) {
		samples = append(samples, generate(b, seed, func(*puzzle.Style, *rand.Rand) {}))
		panels += len(samples[seed].pictures)
	}
	for b.Loop() {
		for _, s := range samples {
			for _, p := range read(b, s.pictures...) {
				p.Figure(figure.Outlines)
			}
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*panels), "ms/panel")
}
