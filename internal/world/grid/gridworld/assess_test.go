package gridworld

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/arc"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

func TestExplain(t *testing.T) {
	const nothing = "No program that was tried fits"
	p, bad := program.Program{"flip:x", "out"}, []image.Point{{}}
	rule := arc.Explain(term.Standard, p)
	for _, c := range []struct {
		found bool
		wrong [][]image.Point
		want  string
	}{
		{true, [][]image.Point{nil, nil, nil}, rule},
		{false, [][]image.Point{nil, bad, nil}, "Example 2 disagrees with a rule that fits all the others. " + rule},
		{false, [][]image.Point{nil, nil, bad}, "Example 3 disagrees"},
		{false, [][]image.Point{bad, nil, bad}, nothing},
		{false, [][]image.Point{nil, bad}, nothing},
		{false, [][]image.Point{bad}, nothing},
	} {
		if got := explain(arc.Result{Found: c.found, Program: p, Wrong: c.wrong}); !strings.HasPrefix(got, c.want) {
			t.Errorf("with the wrong cells %v, got %q, want %q", c.wrong, got, c.want)
		}
	}
}

func TestConfidenceOfChoices(t *testing.T) {
	cell := func(colour uint8) grid.Grid { return grid.Grid{W: 1, H: 1, Cells: []uint8{colour}} }
	const raised = offeredOdds / (offeredOdds + 1) // from even odds
	for name, c := range map[string]struct {
		choices          []uint8 // the attempts are 1 and 2
		fits, guessed    bool
		confidence, want float64
	}{
		"the first attempt":  {[]uint8{7, 1, 2}, true, false, 0.5, raised},
		"the second attempt": {[]uint8{7, 2}, true, false, 0.5, raised},
		"offered twice":      {[]uint8{1, 1, 7}, true, true, 0.5, raised / 2},
		"not offered":        {[]uint8{7, 8}, true, true, 0.9, 0.5},
		"without a fit":      {[]uint8{7, 1}, false, true, 0.5, raised},
		"certain":            {[]uint8{7, 1}, true, false, 1, 1},
		"never below chance": {[]uint8{7, 8, 9, 1}, true, false, 0, 0.25},
	} {
		attempts := []arc.Attempt{
			{Grid: cell(1), Program: program.Program{"out"}, Fits: c.fits},
			{Grid: cell(2), Program: program.Program{"flip:x", "out"}, Fits: c.fits},
		}
		a := task.Answer{Confidence: c.confidence, Attempts: []task.Attempt{{Fits: c.fits}}}
		for _, colour := range c.choices {
			a.Choices = append(a.Choices, weigh(cell(colour), attempts))
		}
		if assessChoices(&a); a.Guessed != c.guessed || !(math.Abs(a.Confidence-c.want) < 1e-9) {
			t.Errorf("%s: got %v and guessed: %t, want %v and %t", name, a.Confidence, a.Guessed, c.want, c.guessed)
		}
	}
}
