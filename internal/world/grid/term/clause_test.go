package term_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/term"
)

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// leaves holds some short terms of each type.
var leaves = [term.Types][]string{
	term.ObjectType:     {"it", "it", "nearest.it", "grid", "frame"},
	term.ShapeType:      {"it", "it", "foreground", "stamp=4-4*-o-*4-4.it", "field=o-3.it"},
	term.TruthType:      {"exists.it", "odd.place"},
	term.VectorType:     {"offset.it.grid"},
	term.PosesType:      {"mirror", "turns"},
	term.KeyType:        {"outline.it"},
	term.ColourType:     {"0", "1", "colour.it"},
	term.NumberType:     {"0", "1", "2", "size.it", "32767"},
	term.DirectionsType: {"left", "down-right", "around"},
	term.LabelType:      {"colour.it", "size.it"},
}

// randomTerm writes a term of a type, with some levels of primitives above its leaves.
func randomTerm(r *rand.Rand, want term.Type, depth int) string {
	if depth == 0 {
		return pick(r, leaves[want])
	}
	p := pick(r, term.Standard)
	for !want.Accepts(p.Result) {
		p = pick(r, term.Standard)
	}
	words := []string{p.Name}
	for _, arg := range p.Args {
		words = append(words, randomTerm(r, arg, r.IntN(depth)))
	}
	return strings.Join(words, ".")
}

func randomClause(r *rand.Rand) string {
	by, shape := pick(r, term.Segmentations).Name, randomTerm(r, term.ShapeType, 1+r.IntN(3))
	if r.IntN(8) == 0 {
		return "crop:" + by + "/" + shape
	}
	condition := pick(r, []string{"all", randomTerm(r, term.TruthType, 3)})
	colour := pick(r, []string{"own", randomTerm(r, term.ColourType, 2)})
	return "each:" + by + "/" + condition + "/" + shape + "/" + colour + pick(r, []string{"", "/behind", "/on-figures"})
}

// checkClause checks that a clause prints as it was written, and draws a sound piece without changing what it reads.
func checkClause(t *testing.T, c term.Clause, input grid.Grid, frame image.Rectangle) {
	t.Helper()
	if again, err := term.Standard.ParseClause(c.String()); err != nil || again.String() != c.String() {
		t.Fatalf("%s does not read back: %v", c, err)
	}
	if phrase := fmt.Sprint(c.Phrase()); strings.ContainsAny(phrase, "{}") {
		t.Fatalf("%s is put as %q", c, phrase)
	}
	original := input.Clone()
	scene := term.NewScene(input, 0, frame, c.Segmentation)
	subjects := func() (h uint64) {
		for _, o := range scene.Subjects {
			h = grid.Combine(h, o.Hash())
		}
		return h
	}
	before, drawn := subjects(), c.Draw(scene)
	if !c.Crops && drawn.Box() != frame || slices.ContainsFunc(drawn.Cells, func(colour uint8) bool { return colour > piece.Clear }) {
		t.Fatalf("%s draws %v in %v", c, drawn, frame)
	}
	if !input.Equal(original) || subjects() != before || !c.Draw(scene).Equal(drawn.Grid) {
		t.Fatalf("%s changes the scene of %s", c, picture(original))
	}
}

func TestRandomClauses(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		word := randomClause(r)
		c, err := term.Standard.ParseClause(word)
		if err != nil || c.String() != word {
			t.Fatalf("%s does not print as it is written: %v", word, err)
		}
		input := gridtest.Sparse(r, 1+r.IntN(7), 1+r.IntN(7), 4, 1+r.IntN(3))
		other := image.Rect(0, 0, 1+r.IntN(9), 1+r.IntN(9)).Add(image.Pt(r.IntN(13)-6, r.IntN(13)-6))
		checkClause(t, c, input, pick(r, []image.Rectangle{input.Bounds(), other}))
	}
}

// A scene's limit on work bounds the time only if what reads a large shape is charged for it.
func TestPrimitivesChargeForTheCellsThatTheyRead(t *testing.T) {
	input := grid.New(40, 40)
	input.Set(39, 39, 1)
	work := func(text string, of term.Type, frame image.Rectangle) int {
		parsed, err := term.Standard.Parse(text, of)
		if err != nil {
			t.Fatal(err)
		}
		scene := term.NewScene(input, 0, frame, term.WholeGrid)
		parsed.Args[0].Values(scene)
		start := scene.Work
		parsed.Args[0].Values(scene)
		argument := scene.Work - start
		parsed.Values(scene)
		return scene.Work - start - 2*argument
	}
	for _, c := range []struct {
		text   string
		of     term.Type
		passes int // over the grid, at least
	}{
		{"corner-count.it", term.NumberType, 1},
		{"symmetric.it", term.TruthType, 1},
		{"mirrored.it", term.TruthType, 1},
		{"majority.it", term.ColourType, 1},
		{"heavy-side.it", term.DirectionsType, 1},
		{"continue.it.right", term.ShapeType, 30},
		{"repeat-by.it.x-part.corner-offset.it.window.shrink.it", term.ShapeType, 30},
		{"turn.frame.all-poses", term.ShapeType, 7},
	} {
		if got := work(c.text, c.of, input.Bounds().Add(image.Pt(256, 0))); got < c.passes*len(input.Cells) {
			t.Errorf("%s is charged %d", c.text, got)
		}
	}
}

func TestTooLargeADrawingExhaustsItsScene(t *testing.T) {
	// This repeats a box of 256×128 cells at each of 255 columns.
	c, err := term.Standard.ParseClause("each:grid/all/repeat-by.box-with.it.frame.x-part.corner-offset.window.shrink.it.it/own")
	if err != nil {
		t.Fatal(err)
	}
	input := grid.New(grid.MaxSide, grid.MaxSide)
	scene := term.NewScene(input, 0, input.Bounds().Add(image.Pt(grid.MaxSide, 0)), c.Segmentation)
	if c.Draw(scene); !scene.Exhausted() {
		t.Errorf("the scene is not exhausted after %d of work", scene.Work)
	}
}

func TestPhrase(t *testing.T) {
	for word, want := range map[string]string{
		"each:parts8/most.size.it/box.it/2/behind": "for each shape of one colour where its size is the greatest, paint its filled box in colour 2, only on the background",
		"each:cells/is.2.colour.it/it/background":  "for each coloured cell where its colour is 2, erase it",
		"each:grid/all/turn.it.mirror/own":         "take the whole grid and draw it mirrored left to right",
		"each:grid/all/layer.1/2":                  "paint all the cells of colour 1 in colour 2",
		"crop:parts8/largest.it":                   "look at each shape of one colour, and crop to the box of the largest object",
		"crop:parts8/layer.3":                      "crop to the box of all the cells of colour 3",
		"crop:everything/canvas.size.it.1":         "take the foreground as a whole and set the width to its size and the height to 1",
	} {
		c, err := term.Standard.ParseClause(word)
		if err != nil {
			t.Fatal(err)
		}
		if subjects, action := c.Phrase(); subjects+action != want {
			t.Errorf("%s is put as %q, want %q", word, subjects+action, want)
		}
	}
}

func TestClauseErrors(t *testing.T) {
	for _, c := range []struct{ word, want string }{
		{"each:", "is not segmentation/condition/shape/colour"},
		{"crop:parts", "write crop:SEGMENTATION/SHAPE"},
		{"each:bits/all/it/own", `unknown segmentation "bits"`},
		{"each:parts/all/it/own/above", "neither behind nor on-figures"},
		{"each:parts/all/wobble/own", `"wobble" is no shape`},
		{"each:parts/all/it/10", `"10" is no colour`},
		{"each:parts/all/grow.it.32768/own", `"32768" is no number`},
		{"each:parts/all/stamp=1*22.it/own", `"stamp=1*22" is no shape`},
		{"each:parts/size.it/it/own", "is of type number, where the term needs type truth"},
		{"each:parts/all/slide.it/own", "needs one more directions"},
		{"each:parts/all/it.it/own", `"it" is left over`},
		{"crop:parts/" + strings.Repeat("box.", 64) + "it", "more than 64 words"},
	} {
		if _, err := term.Standard.ParseClause(c.word); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: got %v, want %q", c.word, err, c.want)
		}
	}
}

func FuzzParseClause(f *testing.F) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 10 {
		f.Add(randomClause(r))
	}
	f.Fuzz(func(t *testing.T, word string) {
		if c, err := term.Standard.ParseClause(word); err == nil {
			checkClause(t, c, gridtest.Grid("11.2 .1.. 3..3"), image.Rect(-1, 0, 5, 2))
		}
	})
}
