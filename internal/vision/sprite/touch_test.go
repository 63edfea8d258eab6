package sprite

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/geom"
)

// at returns the item in another place.
func (it item) at(x, y float64) item {
	it.x, it.y = x, y
	return it
}

// A rule returns the boards before and after, for two items that are 70 pixels wide.
type rule func(a, b item) (before, after []item)

var touchingRules = map[string]rule{
	"exchange": func(a, b item) (before, after []item) {
		return []item{a.at(90, 120), b.at(150, 120)}, []item{b.at(90, 120), a.at(150, 120)}
	},
	"put on": func(a, b item) (before, after []item) {
		return []item{a.at(50, 170), b.at(180, 170)}, []item{b.at(180, 170), a.at(180, 112)}
	},
	"take away": func(a, b item) (before, after []item) {
		return []item{a.at(90, 120), b.at(150, 120)}, []item{a.at(90, 120)}
	},
	"add to a row": func(a, _ item) (before, after []item) {
		row := []item{a.at(55, 120), a.at(120, 120), a.at(185, 120)}
		return row[:1], row
	},
}

// boards returns those of two examples and a query, and the answer, with objects that fill much of their boxes.
func (r rule) boards(rng *rand.Rand) (all [][]item) {
	solid := []string{"circle", "house", "tree", "heart", "fish"}
	for i := range 3 {
		order := rng.Perm(len(solid))
		before, after := r(item{name: solid[order[0]], colour: &colours[2*i], side: 70}, item{name: solid[order[1]], colour: &colours[2*i+1], side: 70})
		all = append(all, before, after)
	}
	return all
}

func picturesOf(b backdrop, boards [][]item) (pictures []image.Image) {
	for _, items := range boards {
		pictures = append(pictures, b.with(items...))
	}
	return pictures
}

func TestTouchingObjectsAreParted(t *testing.T) {
	for name, r := range touchingRules {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(3) {
				boards := r.boards(rand.New(rand.NewPCG(seed, 0)))[:5]
				for i, scene := range mustRead(t, picturesOf([]backdrop{paper, paper, meadow}[seed], boards)...) {
					checkItems(t, scene, image.Point{}, boards[i])
				}
			}
		})
	}
}

func TestAHiddenPartIsDrawnOnceItShows(t *testing.T) {
	behind := item{name: "circle", colour: &colours[0], side: 80, x: 90, y: 120}
	boards := [][]item{
		{{name: "square", colour: &colours[1], side: 70, x: 90, y: 120}, {name: "circle", colour: &colours[3], side: 70, x: 150, y: 120}},
		{{name: "square", colour: &colours[1], side: 70, x: 90, y: 120}},
		{behind, {name: "circle", colour: &colours[2], side: 80, x: 150, y: 120}},
	}
	query := mustRead(t, picturesOf(paper, boards)...)[2]
	left := query.Objects[0]
	drawn := query.Draw([]Mark{{Sprite: left.Sprite, X: left.X, Y: left.Y}})
	if n := countUnlike(drawn, paper.with(behind)); n > 150 { // it hid 750
		t.Errorf("with the object in front taken away, %d pixels are wrong", n)
	}
}

// Each of these has a narrow place, or several parts.
func TestWholeObjectsStayWhole(t *testing.T) {
	for i, name := range some(names, 3, 0) {
		pose := [...]Pose{{Turn: 1}, {Mirrored: true}, {Size: 1}, {Turn: 4}}[i%4]
		first, second := item{name: name, side: 100, x: 120, y: 120}, item{name: names[(7*i+5)%len(names)], side: 100, x: 120, y: 120}
		changed := first
		changed.pose = pose
		for n, scene := range mustRead(t, picturesOf(paper, [][]item{{first}, {changed}, {second}})...) {
			if len(scene.Objects) != 1 {
				t.Errorf("%s in %+v, then %s: picture %d has %d objects", name, pose, second.name, n, len(scene.Objects))
			}
		}
	}
}

func TestCopiesAreOneObjectWhereOthersAreAlone(t *testing.T) {
	paw := item{name: "circle", side: 50}
	pair, lone := []item{paw.at(95, 95), paw.at(145, 145)}, []item{{name: "square", side: 100, x: 120, y: 120}}
	if n := len(mustRead(t, picturesOf(paper, [][]item{lone, lone, pair})...)[2].Objects); n != 1 {
		t.Errorf("among lone objects, the pair is %d objects", n)
	}
	if n := len(mustRead(t, picturesOf(paper, [][]item{lone, pair, pair})...)[2].Objects); n != 2 {
		t.Errorf("among other pairs, the pair is %d objects", n)
	}
}

// All the objects are in the middle, so no picture shows all the scenery behind any of them.
func TestCopiesOnSceneryFit(t *testing.T) {
	for i, pose := range []Pose{{Turn: 2}, {Mirrored: true}, {Size: 1}, {Turn: 1}} {
		middle := geom.V(boardSide, boardSide).Times(0.5)
		first := item{name: names[len(names)-1-i], colour: &colours[0], side: 110}.at(middle.X, middle.Y)
		changed, query := first, item{name: "rocket", colour: &colours[2], side: 110}.at(middle.X, middle.Y)
		changed.pose = pose
		scenes := mustRead(t, picturesOf(sceneries["texture"], [][]item{{first}, {changed}, {query}})...)
		if len(scenes[0].Objects) != 1 || len(scenes[1].Objects) != 1 {
			t.Fatalf("%s in %+v: found %d and %d objects", first.name, pose, len(scenes[0].Objects), len(scenes[1].Objects))
		}
		fits := Fits(scenes[0].Objects[0].Sprite, scenes[1].Objects[0].Sprite)
		if !slices.ContainsFunc(fits, func(f Fit) bool { return f.Pose == pose && f.Form < 0.5 }) {
			t.Errorf("%s in %+v fits as %+v", first.name, pose, fits)
		}
	}
}
