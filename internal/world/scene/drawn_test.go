package scene

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
)

// outlined draws a T as a drawing program would: its outline is as wide at any size.
func outlined(fill color.NRGBA, unit int) task.Board {
	m := image.NewNRGBA(image.Rect(0, 0, 200, 200))
	draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
	for layer, paint := range []color.Color{color.Black, fill} {
		for _, bar := range []image.Rectangle{image.Rect(-3*unit, -3*unit, 3*unit, -unit), image.Rect(-unit, -3*unit, unit, 3*unit)} {
			draw.Draw(m, bar.Add(image.Pt(100, 100)).Inset(2*layer-1), image.NewUniform(paint), image.Point{}, draw.Src)
		}
	}
	return task.Board{Picture: m}
}

func TestOutlinedShapes(t *testing.T) {
	gold, red, black := color.NRGBA{255, 215, 0, 255}, color.NRGBA{255, 0, 0, 255}, color.NRGBA{A: 255}
	for _, c := range []struct {
		after task.Board
		want  string
	}{
		{outlined(black, 8), "to-black out"},
		{outlined(color.NRGBA{70, 70, 70, 255}, 8), "to-black out"}, // grey fits too, but less well
		{outlined(color.NRGBA{192, 192, 192, 255}, 8), "to-grey out"},
		{outlined(gold, 4), "halve out"},
	} {
		s := solved(t, embeddedModel(t), taskOf(outlined(gold, 8), c.after, outlined(red, 8)), world.Options{})
		if s.Program.String() != c.want || s.Doubts != nil {
			t.Errorf("got %v, with doubts %q; want %s", s.Program, s.Doubts, c.want)
		}
	}
}

func TestBlackIsReadAsBlack(t *testing.T) {
	d := DefaultDesign()
	black := d.colour("black")
	for _, name := range clipart.Names {
		m := mark(name, 0.3, 0.5, 0.5)
		m.Colour = new(d.Colours[black].NRGBA())
		if got, _ := d.nearestColour(m.Render().Colour); got != black {
			t.Errorf("a black %s is %s", name, d.Colours[got].Name)
		}
	}
}

func TestBecomeKeepsListedTraits(t *testing.T) {
	one := func(shape string, traits task.Traits) task.Board {
		return task.Board{Objects: []task.Object{{Shape: shape, Traits: traits}}}
	}
	want := one("key", task.Traits{Colour: "red", Turn: 90})
	a := solved(t, embeddedModel(t), taskOf(one("fish", task.Traits{}), want, one("boat", task.Traits{})), world.Options{}).Answers[0]
	if !slices.Equal(a.Objects, want.Objects) || a.Rival != nil && slices.Equal(a.Rival.Objects, a.Objects) {
		t.Errorf("got %v, and the rival %+v", a.Objects, a.Rival)
	}
}

func TestSearchesSkipDeclinedSteps(t *testing.T) {
	const depth, ample = 6, 5000
	given, _ := turnTheLargest()
	s := solved(t, embeddedModel(t), given, world.Options{Search: search.Options{Name: "pruned", Depth: depth}})
	if !s.Found || s.Nodes > ample {
		t.Errorf("got %v after %d nodes", s.Program, s.Nodes)
	}
}

func TestAccuraciesAreOfWhatIsOffered(t *testing.T) {
	need.Time(t)
	m := embeddedModel(t)
	m.Transforms = []string{"shift", "turn-90", "keep-largest"}
	scores, err := m.Accuracies(1)
	var parts []string
	for _, a := range scores {
		parts = append(parts, a.Part)
	}
	if got, want := fmt.Sprint(parts), "[shift turn 1000 transforms in a row largest]"; got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestListsHaveFewLooks(t *testing.T) {
	d := DefaultDesign()
	shapes := d.newCatalogue()
	for i := range maxLooks - 1 {
		shapes.looks[look{colour: i}] = nil
	}
	_, err := shapes.readList(t.Context(), flagAndHeart, nil, image.Pt(4, 4))
	if err == nil || !strings.HasPrefix(err.Error(), "[1]: the task's lists have more than") {
		t.Errorf("got %v; want the second shape refused", err)
	}
}
