package arc

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

func TestNormalisers(t *testing.T) {
	for _, c := range []struct{ program, input, want string }{
		{"orient:tall move:down out", "100", "010"},
		{"orient:tall move:down out", "1 0 0", "0 1 0"},
		{"orient:2 keep:1 move:down out", "2010", "0100"},
		{"cast:count:keep=0 keep:1 out", "07744400", "00044400"},
		{"zoom:panels out connect:x out", "11500511 11500511 55555555 00500500", "11511511 11511511 55555555 00500500"},
		{"zoom:ink flip:x out", "01200", "02100"},
	} {
		if got, err := Run(term.Standard, strings.Fields(c.program), gridtest.Grid(c.input), nil); err != nil || !got.Equal(gridtest.Grid(c.want)) {
			t.Errorf("%s on %s = %v, %v; want %s", c.program, c.input, got, err, c.want)
		}
	}
}

func TestEveryNormaliserIsUndone(t *testing.T) {
	words := []string{"cast:count", "cast:order:keep=0.2"}
	for name := range orientations {
		words = append(words, "orient:"+name)
	}
	for name := range zooms {
		words = append(words, "zoom:"+name)
	}
	r := rand.New(rand.NewPCG(5, 5))
	for range 30 {
		input := gridtest.Noise(r, 1+r.IntN(5), 1+r.IntN(5), 1+r.IntN(5))
		for _, word := range words {
			if got, err := Run(term.Standard, program.Program{word, "out"}, input, nil); err != nil || !got.Equal(input) {
				t.Fatalf("%s out on %v = %v, %v", word, input, got, err)
			}
		}
	}
}

func TestRunVisitsTheStartAndEachStep(t *testing.T) {
	for _, text := range []string{"crop frame out", "orient:tall crop frame out"} {
		p, visits := strings.Fields(text), 0
		if _, err := Run(term.Standard, p, gridtest.Grid("010"), func(_, _ grid.Grid) { visits++ }); err != nil || visits != len(p)+1 {
			t.Errorf("%s: %d visits, %v", text, visits, err)
		}
	}
}

func TestRunNamesTheFaultyStep(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "draws nothing",
		"crop":                                 "draws nothing",
		"crop wobble out":                      `step 2: "wobble": unknown primitive`,
		"orient:sideways out":                  "step 1",
		"out zoom:ink":                         "first step",
		strings.Repeat("out ", maxSteps+1):     "over the limit of 1000",
		strings.Repeat("repaint:1=2 out ", 40): "too much work",
		"out each:parts/all/wobble/own out":    `step 2: "each:parts/all/wobble/own": "wobble" is no shape`,
		"crop:parts frame out":                 "write crop:SEGMENTATION/SHAPE",
		"out frame:0:0":                        "step 2",
	} {
		if _, err := Run(term.Standard, strings.Fields(text), gridtest.Grid("1"), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRun(f *testing.F) {
	f.Add("zoom:panels background:most split halo frame:w*2:cells out then tile out", uint64(1))
	f.Add("cast:order:keep=1 crop nest step:left pack:x out", uint64(2))
	f.Add("orient:ink out each:parts/most.size.it/shift.it.down.number/colour.nearest.it/behind out", uint64(3))
	f.Add("crop:groups8-but-1/grow.largest.it.1 frame out then enlarge:2*2 frame out", uint64(4))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		got, err := Run(term.Standard, strings.Fields(text), gridtest.Noise(r, 1+r.IntN(6), 1+r.IntN(6), 3), nil)
		if err == nil && (len(got.Cells) != got.W*got.H || max(got.W, got.H) > grid.MaxSide || slices.Max(got.Cells) >= grid.Colours) {
			t.Errorf("%s made %v", text, got)
		}
	})
}
