package likewise_test

// The cheapest explanation has to be the one that a person would give.

import (
	"image"
	"image/draw"
	"slices"
	"testing"

	"github.com/likewise/likewise"
)

// boxes draws rectangles on white. Each is outlined, unless it is too small to have an inside.
func boxes(rectangles ...image.Rectangle) likewise.Board {
	m := image.NewGray(image.Rect(0, 0, 300, 300))
	draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
	for _, r := range rectangles {
		draw.Draw(m, r, image.Black, image.Point{}, draw.Src)
		if r.Dx() > 20 {
			draw.Draw(m, r.Inset(3+r.Dx()/80), image.White, image.Point{}, draw.Src)
		}
	}
	return likewise.Board{Picture: m}
}

func centred(x, y, width, height int) image.Rectangle {
	return image.Rect(x-width/2, y-height/2, x+width/2, y+height/2)
}

func analogy(before, after, query likewise.Board, choices ...likewise.Board) likewise.Task {
	return likewise.Task{
		Examples: []likewise.Example{{Input: before, Output: after}},
		Queries:  []likewise.Query{{Input: query, Choices: choices}},
	}
}

func TestARuleBeatsACopyOfTheExample(t *testing.T) {
	t.Parallel()
	box := func(width, height int) likewise.Board { return boxes(centred(150, 150, width, height)) }
	res := solve(t, analogy(box(160, 160), box(80, 80), box(160, 80), box(80, 80), box(80, 40)))
	// The outline does not halve with the box. So as objects, the rule fits only loosely, and the copy exactly.
	// That leaves room for the reading as figures, in which the rule is exact.
	if res.Program.String() != "read:outlines scale:0.5 out" || *res.Answers[0].Choice != 1 || res.Doubts != nil {
		t.Errorf("got %v, choice %d and the doubts %q", res.Program, *res.Answers[0].Choice, res.Doubts)
	}
}

func TestInkThatIsIgnoredIsNotExplained(t *testing.T) {
	t.Parallel()
	square, mark := centred(150, 150, 60, 60), centred(50, 50, 8, 8)
	res := solve(t, analogy(boxes(square), boxes(square, mark), boxes(square.Add(image.Pt(100, 0)))))
	if res.Program.String() == "out" {
		t.Errorf("the %s world sees no difference between the pictures", res.World)
	}
}

func TestUnchangedHandwritingStaysInThePaperWorld(t *testing.T) {
	t.Parallel()
	res := solve(t, present(textTask("b00 k11", "b00 k11", "pi21"), tidy))
	if res.World != "paper" || res.Program.String() != "out" {
		t.Errorf("the %s world found %v", res.World, res.Program)
	}
}

func TestListsWithTraitsGoOnToTheSceneWorld(t *testing.T) {
	t.Parallel()
	pair := func(redX, blueX int) likewise.Board {
		return likewise.Board{Objects: []likewise.Object{
			{Shape: "star", X: redX, Traits: likewise.Traits{Colour: "red"}},
			{Shape: "star", X: blueX, Y: 2, Traits: likewise.Traits{Colour: "blue"}},
		}}
	}
	given := analogy(pair(0, 0), pair(1, 0), pair(1, 1))
	given.Examples = append(given.Examples, likewise.Example{Input: pair(1, 2), Output: pair(2, 2)})
	res := solve(t, given)
	if want := pair(2, 1).Objects; !slices.Equal(res.Answers[0].Objects, want) {
		t.Errorf("the %s world gives %v; want %v", res.World, res.Answers[0].Objects, want)
	}
}

// The paper world would fit these examples too, by overlooking which object has which colour.
func TestColoursThatPassBetweenListedObjectsAreSeen(t *testing.T) {
	t.Parallel()
	pair := func(x int, upper, lower string) likewise.Board {
		return likewise.Board{Objects: []likewise.Object{
			{Shape: "star", X: x, Traits: likewise.Traits{Colour: upper}},
			{Shape: "moon", X: x, Y: 2, Traits: likewise.Traits{Colour: lower}},
		}}
	}
	for _, c := range []struct{ first, second, want likewise.Board }{
		{pair(1, "blue", "red"), pair(2, "red", "green"), pair(1, "green", "yellow")}, // they exchange colours
		{pair(1, "red", "red"), pair(2, "red", "red"), pair(1, "red", "red")},
	} {
		given := analogy(pair(0, "red", "blue"), c.first, pair(0, "yellow", "green"))
		given.Examples = append(given.Examples, likewise.Example{Input: pair(1, "green", "red"), Output: c.second})
		if res := solve(t, given); !slices.Equal(res.Answers[0].Objects, c.want.Objects) {
			t.Errorf("%v in the %s world gives %v; want %v", res.Program, res.World, res.Answers[0].Objects, c.want.Objects)
		}
	}
}
