package machine

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

func run(text string, input grid.Grid) (*Machine, error) {
	m := New(term.Standard, input)
	for word := range strings.FieldsSeq(text) {
		if err := m.Step(word); err != nil {
			return m, err
		}
	}
	return m, nil
}

func TestPrograms(t *testing.T) {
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
		{"crop frame:w+2:h out", "0120000", "0120"},
		{"crop frame:4:h out", "0012000", "0012"},
		{"keep:2 crop repaint:2=3 out", "102", "003"},
		{"out each:parts/most.size.it/it/2 out", "1033", "1022"},
		{"keep:1 each:parts/all/it/own out", "102", "102"},
		{"background:5 frame:w+2:h each:parts/all/trail.it.right/own out", "515", "55511"},
		{"crop:parts/largest.it frame out", "1000 0033 0034", "33 34"},
		{"crop:parts/largest.it out", "00", "00"},
	} {
		if m, err := run(c.program, gridtest.Grid(c.input)); err != nil || !m.Output().Equal(gridtest.Grid(c.want)) {
			t.Errorf("%s on %s = %v, %v; want %s", c.program, c.input, m.Output(), err, c.want)
		}
	}
}

func TestReleasedWordsReplay(t *testing.T) {
	data, err := os.ReadFile("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	var inputs []grid.Grid
	for line := range strings.Lines(string(data)) {
		switch first, text, _ := strings.Cut(strings.TrimSpace(line), " "); first {
		case "#":
		case "grid":
			inputs = append(inputs, gridtest.Grid(text))
		default:
			if got, err := checksum(text, inputs); err != nil || got != first {
				t.Errorf("%s has the checksum %s, %v; want %s", text, got, err, first)
			}
		}
	}
}

// checksum sums up the memory and output that a program leaves on some inputs.
func checksum(text string, inputs []grid.Grid) (string, error) {
	var results []byte
	for _, input := range inputs {
		m, err := run(text, input)
		if err != nil {
			return "", err
		}
		for _, g := range []grid.Grid{m.Memory(), m.Output()} {
			results = append(append(results, uint8(g.W)), g.Cells...)
		}
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(results)), nil
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ program, want string }{
		{"wobble", "unknown primitive"},
		{"each", "unknown primitive"},
		{"frame:w", "write a frame as in"},
		{"frame:w:depth", "write a frame as in"},
		{"frame:w/0:h", "write a frame as in"},
		{"frame:0:1", "from 1 to 128"},
		{"frame:999:1", "from 1 to 128"},
		{"keep:9 crop frame", "from 1 to 128"},
		{"background:12", "a background is a colour"},
		{"each:parts/all/wobble/own", `"wobble" is no shape`},
		{"objects:parts/all/wobble/own", `unknown action "wobble"`},
		{"tiles:parts/all/body/1", "does not apply"},
		{strings.Repeat("scale:3 ", 9), "too large"},
		{"frame:30:30 tile split", "too large"},
		{"frame:100:1 tile scale:2 repaint:1=2", "too large"},
		{"frame:128:128 tile " + strings.Repeat("first ", 3000), "too much work"},
		{strings.Repeat("repaint:1=2 ", 32), "too much work"},
		{strings.Repeat("each:parts/all/it/own ", 256), "too much work"},
	} {
		if _, err := run(c.program, gridtest.Grid("12 34")); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: got %v, want %q", c.program, err, c.want)
		}
	}
}

func TestBackgroundWords(t *testing.T) {
	for role, want := range map[grid.Role]uint8{0: 0, 7: 7, grid.Commonest: 3} {
		if m, err := run(BackgroundWords(role).String(), gridtest.Grid("0337")); err != nil || m.Output().At(0, 0) != want {
			t.Errorf("%s leaves %v, %v; want the background %d", BackgroundWords(role), m.Output(), err, want)
		}
	}
}

func TestSuperposeCountsHundredsOfPieces(t *testing.T) {
	if m, err := run("frame:1:1 split:frames superpose:all out", grid.Filled(16, 16, 3)); err != nil || !m.Output().Equal(gridtest.Grid("3")) {
		t.Errorf("got %v, %v", m.Output(), err)
	}
}

func TestOpsAreValidWords(t *testing.T) {
	for word := range ops {
		if p, err := program.Parse(word); err != nil || len(p) != 1 || p[0] != word {
			t.Errorf("%s parses as %q, %v", word, p, err)
		}
	}
}

// Pieces share their cells, so an op that wrote to one would change others, or the input.
func TestOpsLeaveTheirArgumentsAlone(t *testing.T) {
	r, words := rand.New(rand.NewPCG(1, 1)), slices.Sorted(maps.Keys(ops))
	for range 30 {
		text := fmt.Sprintf("frame:w+%d:%d %s", r.IntN(4), 1+r.IntN(9), []string{"", "split", "split:rows step:left"}[r.IntN(3)])
		start, err := run(text, gridtest.Sparse(r, 1+r.IntN(7), 1+r.IntN(7), 4, 1+r.IntN(2)))
		if err != nil {
			t.Fatal(err)
		}
		hash := func() (h uint64) {
			for _, p := range slices.Concat(start.memory, []piece.Piece{start.foreground, start.output, {Grid: start.input}}) {
				h = grid.Combine(h, p.Hash())
			}
			return h
		}
		before := hash()
		for _, word := range words {
			m := *start
			m.memory = slices.Clone(m.memory)
			if err := m.Step(word); err != nil || hash() != before {
				t.Fatalf("%s after %s failed, or changed its argument: %v", word, text, err)
			}
			if slices.ContainsFunc(m.memory, func(p piece.Piece) bool { return p.W < 1 || len(p.Cells) != p.W*p.H }) {
				t.Fatalf("%s after %s made a malformed piece: %v", word, text, m.memory)
			}
		}
	}
}

func FuzzFrame(f *testing.F) {
	for _, seed := range []string{"w*2+1:3", "cells/2:h*colours", "h-2:pieces"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sides string) {
		m := New(term.Standard, gridtest.Grid("12. 3.. ..4"))
		err := m.Step("frame:" + sides)
		if size := m.Output().Size(); size != m.frame.Size() || min(size.X, size.Y) < 1 || max(size.X, size.Y) > grid.MaxSide {
			t.Errorf("%s gives the frame %v and an output of %v, %v", sides, m.frame, size, err)
		}
	})
}
