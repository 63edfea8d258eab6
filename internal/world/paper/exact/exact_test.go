package exact

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
)

func TestRun(t *testing.T) {
	input := []task.Object{{Shape: "triangle", X: 0, Y: 0}, {Shape: "triangle", X: 1, Y: 0}, {Shape: "b", X: 1, Y: 0}}
	for text, want := range map[string][]task.Object{
		"":                                 nil,
		"shift-left shift-up out":          {{Shape: "b", X: 0, Y: 0}, {Shape: "triangle", X: 0, Y: 0}},
		"flip out":                         {{Shape: "delta", X: 0, Y: 0}, {Shape: "b", X: 1, Y: 0}, {Shape: "delta", X: 1, Y: 0}},
		"to-circle shift-down out":         {{Shape: "circle", X: 0, Y: 1}, {Shape: "circle", X: 1, Y: 1}},
		"shift-right shift-right out flip": {{Shape: "b", X: 2, Y: 0}, {Shape: "triangle", X: 2, Y: 0}},
		"to-square shift-left out reset shift-left out": {{Shape: "b", X: 0, Y: 0}, {Shape: "square", X: 0, Y: 0}, {Shape: "triangle", X: 0, Y: 0}},
	} {
		if got := Run(strings.Fields(text), input); !slices.Equal(got, want) {
			t.Errorf("%q gives %v; want %v", text, got, want)
		}
	}
}

func TestGrammarCounts(t *testing.T) {
	all, shifts := NewGrammar(Transforms), NewGrammar(Shifts)
	for i, want := range [][2]float64{{1, 1}, {9, 4}, {74, 20}, {660, 100}} {
		if got := [2]float64{all.Count(i + 1), shifts.Count(i + 1)}; got != want {
			t.Errorf("length %d: %v programs; want %v", i+1, got, want)
		}
	}
	if n := len(all.Programs(rand.New(rand.NewPCG(1, 1)), 4, 1000)); n != 660 {
		t.Errorf("drew %d different programs of length 4; want all 660", n)
	}
}

func TestGrammarBansRedundancy(t *testing.T) {
	banned := regexp.MustCompile(`to-\w+ to-|out out|reset out|(^|[^t] |left |right |reset )reset`)
	g, rng := NewGrammar(Transforms), rand.New(rand.NewPCG(2, 2))
	for i := range 2 * MaxLength {
		length := 1 + i%MaxLength
		p := g.Program(rng, length)
		if len(p) != length || p[length-1] != "out" || banned.MatchString(p.String()) {
			t.Fatalf("length %d: drew %q", length, p)
		}
	}
}

func TestRandomBoardsAreNotCrowded(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		if b := board.Random(rng, board.Shapes, board.Cells); len(b) == 0 || board.Crowded(b) {
			t.Fatalf("drew %v", b)
		}
	}
	if !board.Crowded([]task.Object{{Shape: "b", X: 1, Y: 1}, {Shape: "d", X: 1, Y: 1}}) {
		t.Error("two shapes in one cell are not seen as crowded")
	}
}
