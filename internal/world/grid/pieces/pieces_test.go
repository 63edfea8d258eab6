package pieces

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/program"
)

func noise(r *rand.Rand, side int) grid.Grid {
	return gridtest.Sparse(r, 1+r.IntN(side), 1+r.IntN(side), 4, 1+r.IntN(2))
}

func run(words []string, input grid.Grid) (grid.Grid, error) {
	m := NewMachine(input)
	for _, word := range words {
		if known, err := m.Step(word); !known {
			return grid.Grid{}, fmt.Errorf("unknown word %q", word)
		} else if err != nil {
			return grid.Grid{}, err
		}
	}
	return m.Output(), nil
}

func TestPrimitives(t *testing.T) {
	for _, c := range []struct{ program, input, want string }{
		{"crop frame out", "000 012 000", "12"},
		{"background:5 crop frame out", "555 501 555", "01"},
		{"background:most invert out", "332", "223"},
		{"turn:90 frame out", "12 34 56", "531 642"},
		{"out holes paint:4 out", "1110 1010 1110", "1110 1410 1110"},
		{"split most:size out", "1011 0002", "0011 0000"},
		{"split:mixed most:size out", "1011 0002", "0011 0002"},
		{"split:panels superpose:all frame out", "10510 01501", "10 01"},
		{"halo:sides out", "000 010 000", "010 101 010"},
		{"halo out", "0001 0000 0000", "0010 0011 0000"},
		{"border out", "111 111 111", "111 101 111"},
		{"interior:sides out", "010 111 010", "000 010 000"},
		{"smear:down-right out", "010 200 000", "010 201 020"},
		{"keep:1 ray:right out", "10020", "11100"},
		{"connect:x out", "1001020", "0110000"},
		{"gravity:down out", "10 02 30", "00 10 32"},
		{"frame:w*2+1:h tile:mirrored out", "12", "12211"},
		{"frame:w*w:h*h nest out", "10 11", "1000 1100 1010 1111"},
		{"split frame:pieces:1 tally out", "102 000 300", "123"},
		{"squeeze frame out", "1122 1122 3333", "12 33"},
		{"keep:1 crop stamp out", "11100200", "00001110"},
		{"keep:1 crop approach out", "100020", "000100"},
		{"flip:x out then out keep:1 move:left out", "120", "011"},
		{"out keep:2 erase out", "121", "101"},
	} {
		got, err := run(strings.Fields(c.program), gridtest.Grid(c.input))
		if err != nil || !got.Equal(gridtest.Grid(c.want)) {
			t.Errorf("%s on %s = %v, %v; want %s", c.program, c.input, got, err, c.want)
		}
	}
}

func TestBadWordsAndSizes(t *testing.T) {
	for _, text := range []string{
		"frame:w", "frame:w:depth", "frame:w/0:h", "frame:0:1", "frame:999:1", "background:12", "keep:9 crop frame",
		strings.Repeat("scale:3 ", 9), "frame:128:128 tile " + strings.Repeat("out ", 2000),
	} {
		if _, err := run(strings.Fields(text), gridtest.Grid("12 34")); err == nil {
			t.Errorf("%s ran without an error", text)
		}
	}
}

func TestNamesAreDistinctWords(t *testing.T) {
	if len(opNamed) != len(ops) {
		t.Errorf("%d ops have %d names", len(ops), len(opNamed))
	}
	for _, o := range ops {
		if p, err := program.Parse(o.name); err != nil || p.String() != o.name || o.cost > maxOpCost {
			t.Errorf("%s, of cost %d, parses as %q, %v", o.name, o.cost, p, err)
		}
	}
}

// The graph shares cells among nodes, so an op that wrote to its argument would corrupt it.
func TestOpsLeaveTheirArgumentsAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		e := newEnv(noise(r, 9), grid.Role(r.IntN(2)))
		e.frame = image.Rect(0, 0, 1+r.IntN(12), 1+r.IntN(12)).Add(image.Pt(r.IntN(5)-2, r.IntN(5)-2))
		memory := e.only(e.input)
		for range r.IntN(4) {
			memory, _ = e.apply(ops[r.IntN(len(ops))], memory)
		}
		g := &graph{child: [][]piece{memory, {e.input}}}
		g.pack()
		before := slices.Clone(g.packed)
		for _, o := range ops {
			result, _ := e.apply(o, memory)
			if g.pack(); !slices.Equal(before, g.packed) {
				t.Fatalf("%s changed its argument", o.name)
			}
			if slices.ContainsFunc(result, func(p piece) bool { return p.w < 1 || len(p.cells) != p.w*p.h }) {
				t.Fatalf("%s made a malformed piece: %v", o.name, result)
			}
		}
	}
}

func TestSplitAgreesWithComponents(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for n := range 100 {
		g := noise(r, 9)
		e, steps, mixed := newEnv(g, black), [][]image.Point{grid.Sides, grid.Around}[n%2], n%4 < 2
		got, want := components(steps, mixed)(e, nil, e.input), g.Components(0, steps, mixed)
		if !slices.EqualFunc(got, want, func(p piece, r grid.Region) bool {
			return p.box() == r.Box && p.grid(e.background).Equal(r.CutOut(g, 0))
		}) {
			t.Fatalf("%v splits into %v, want %v", g, got, want)
		}
	}
}

func TestSuperposeCountsHundredsOfPieces(t *testing.T) {
	got, err := run(strings.Fields("frame:1:1 split:frames superpose:all out"), grid.Filled(16, 16, 3))
	if err != nil || !got.Equal(gridtest.Grid("3")) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestMachineKeepsOnlyItsLastStep(t *testing.T) {
	m := NewMachine(gridtest.Grid("12 34"))
	for range 1000 {
		if _, err := m.Step("flip:x"); err != nil {
			t.Fatal(err)
		}
	}
	if n := len(m.env.cells.block); n > 100 {
		t.Errorf("the machine holds %d cells", n)
	}
}

func TestSearchKeepsToItsMemoryLimit(t *testing.T) {
	const maxBytes = 1 << 19
	examples, _ := taskOf(t, "split mirror:turn halo smear:up out", 0)
	s := NewSearch(examples, nil, maxBytes)
	s.Deepen(t.Context(), 1e12)
	if s.Nodes()*nodeSize > maxBytes {
		t.Errorf("%d nodes in %d bytes", s.Nodes(), maxBytes)
	}
}

func TestEightCellsAtATime(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		a, b := make([]cell, wordCells), make([]cell, wordCells)
		for i := range a {
			a[i], b[i] = cell(r.IntN(2)*r.IntN(cellValues)), cell(r.IntN(2)*r.IntN(cellValues))
		}
		shown, differ := grid.Bits{0}, grid.Bits{0}
		compare(shown, differ, a, b)
		n := r.IntN(wordCells)
		drawn, masked, size := slices.Clone(b), make([]cell, n), 0
		drawCells(drawn, a[:n])
		maskCells(masked, b, a[:n], false)
		for i := range n {
			size += grid.OneIf(a[i] != 0)
			if int(shown[0]>>i&1) != grid.OneIf(a[i] != 0) || int(differ[0]>>i&1) != grid.OneIf(a[i] != b[i]) ||
				drawn[i] != over(a[i], b[i]) || masked[i] != b[i]*cell(grid.OneIf(a[i] == 0)) {
				t.Fatalf("cell %d of %v and %v", i, a, b)
			}
		}
		if got := (piece{cells: a[:n]}).size(); got != size {
			t.Fatalf("size of %v = %d, want %d", a[:n], got, size)
		}
	}
}

func FuzzFrameRule(f *testing.F) {
	for _, seed := range []string{"w*2+1:3", "cells/2:h*colours", "h-2:pieces"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sides string) {
		first, err := parseFrameRule("frame:" + sides)
		if err != nil {
			return
		}
		if again, err := parseFrameRule(first.String()); err != nil || again != first {
			t.Errorf("%s prints as %s, which parses as %s, %v", sides, first, again, err)
		}
	})
}

const testBytes = 64 << 20

func taskOf(tb testing.TB, text string, background uint8) (examples []grid.Pair, query grid.Pair) {
	tb.Helper()
	r := rand.New(rand.NewPCG(3, 3))
	for range 5 {
		input := gridtest.Boxes(r, background)
		output, err := run(strings.Fields(fmt.Sprintf("background:%d %s", background, text)), input)
		if err != nil {
			tb.Fatal(err)
		}
		examples = append(examples, grid.Pair{Input: input, Output: output})
	}
	return examples[1:], examples[0]
}

func TestSearchRecoversPrograms(t *testing.T) {
	for n, text := range []string{
		"out holes paint:4 out",
		"keep:3 crop frame flip:x out",
		"frame:w*2:h tile:mirrored out",
		"keep:3 smear:down paint:8 out reset out",
		"out keep:2 halo paint:5 out reset keep:3 move:left paint:6 out",
	} {
		for _, background := range []uint8{0, 7} {
			if !need.All() && n%2 != int(background%2) {
				continue
			}
			examples, query := taskOf(t, text, background)
			s := NewSearch(examples, []grid.Grid{query.Input}, testBytes)
			for work := int(2e6); work < 4e7 && len(s.Fits()) == 0; work *= 2 {
				s.Deepen(t.Context(), work)
			}
			if len(s.Fits()) == 0 {
				t.Errorf("on %d, nothing fits %s", background, text)
			}
			for i, c := range s.Fits() {
				pairs := examples
				if i == 0 {
					pairs = append([]grid.Pair{query}, examples...)
				}
				for _, e := range pairs {
					if got, err := run(c.Program, e.Input); err != nil || !got.Equal(e.Output) {
						t.Errorf("on %d, %s does not do what %s does (%v)", background, c.Program, text, err)
					}
				}
			}
		}
	}
}

func TestSearchStopsWithItsContext(t *testing.T) {
	examples, _ := taskOf(t, "flip:x out", 0)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := NewSearch(examples, nil, testBytes)
	if s.Deepen(ctx, 1e12); s.Nodes() > 1 {
		t.Errorf("visited %d nodes after the context ended", s.Nodes())
	}
}

func BenchmarkDeepen(b *testing.B) {
	examples, query := taskOf(b, "split mirror:turn halo smear:up out", 0)
	nodes := 0
	for b.Loop() {
		s := NewSearch(examples, []grid.Grid{query.Input}, testBytes)
		s.Deepen(b.Context(), 1e8)
		nodes += s.Nodes()
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
