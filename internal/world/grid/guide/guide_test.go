package guide

import (
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// examplesOf draws some clauses over three small inputs.
func examplesOf(t *testing.T, clauses string) (pairs []grid.Pair) {
	t.Helper()
	for i := range 3 {
		in := grid.New(9, 8+i)
		in.Fill(grid.Cell(in.Point(10+i)).Union(grid.Cell(in.Point(19+i))), uint8(1+i))
		in.Set(6, 4+i, 5)
		out := piece.Piece{Grid: in.Clone()}
		for word := range strings.FieldsSeq(clauses) {
			c, err := term.Standard.ParseClause("each:" + word)
			if err != nil {
				t.Fatal(err)
			}
			out.Put(c.Draw(term.NewScene(in, 0, in.Bounds(), c.Segmentation)))
		}
		pairs = append(pairs, grid.Pair{Input: in, Output: out.Grid})
	}
	return pairs
}

func observe(pairs []grid.Pair, background uint8) (c *Change, scenes []*term.Scene) {
	for _, e := range pairs {
		scenes = append(scenes, term.NewScene(e.Input, background, e.Input.Bounds(), term.Segmentations[0]))
	}
	return Observe(pairs, grid.Role(background)), scenes
}

func TestOddsFollowTheTask(t *testing.T) {
	for _, c := range []struct{ clauses, likely, unlikely string }{
		{"parts8/all/it/background parts8/all/slide.it.down/own", "slide", "trail"},
		{"parts8/all/trail.it.diagonal/own/behind", "diagonal", "background"},
		{"parts8/all/halo.it.around/7", "halo", "move"},
		{"parts8/most.size.it/it/7", "most", "halo"},
	} {
		odds := Default().Predict(observe(examplesOf(t, c.clauses), 0))
		if odds(c.likely) <= 0 || odds(c.unlikely) >= 0 {
			t.Errorf("%s: the log odds of %s are %d, and of %s %d", c.clauses, c.likely, odds(c.likely), c.unlikely, odds(c.unlikely))
		}
		if got := odds("a-later-primitive"); got != 0 {
			t.Errorf("a name without an output has log odds of %d", got)
		}
	}
}

func TestFeaturesIgnoreColoursAndOrientation(t *testing.T) {
	// Little enough changes for every changed cell to be looked at. The blank ones are sampled, in reading order.
	const blankFrom, blankTo = 3 * 2 * maxFacts, 4 * 2 * maxFacts
	featuresOf := func(pairs []grid.Pair, background uint8) []int32 {
		c, scenes := observe(pairs, background)
		all := c.Features(scenes)
		if len(all) != Features || c.Work == 0 {
			t.Fatalf("%d features, for a work of %d", len(all), c.Work)
		}
		return slices.Delete(all, blankFrom, blankTo)
	}
	pairs, rotated := examplesOf(t, "parts8/all/halo.it.straight/7 parts8/most.size.it/it/8"), grid.IdentityMap()
	for c := range uint8(grid.Colours) {
		rotated[c] = (c + 3) % grid.Colours
	}
	want := featuresOf(pairs, 0)
	for i, e := range pairs {
		pairs[i] = grid.Pair{Input: grid.Transpose.Of(e.Input).Mapped(rotated), Output: grid.Transpose.Of(e.Output).Mapped(rotated)}
	}
	if got := featuresOf(pairs, rotated[0]); !slices.Equal(got, want) {
		t.Errorf("transposed and recoloured, the features are\n%v, and not\n%v", got, want)
	}
}

func TestUnmarshalRefusesOtherFiles(t *testing.T) {
	file := func(format nn.Format, inputs int) []byte {
		var params nn.Params
		params.MLP("guide", inputs, Hidden, 1)
		data, err := format.Marshal([]string{"halo"}, &params)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	if _, err := Unmarshal(file(Format, Features)); err != nil {
		t.Fatal(err)
	}
	later := Format
	later.Version += "0"
	for name, data := range map[string][]byte{
		"of a later version": file(later, Features), "with other features": file(Format, Features+1), "cut short": embedded[:len(embedded)/2],
	} {
		if _, err := Unmarshal(data); err == nil {
			t.Errorf("a file %s was read", name)
		}
	}
}
