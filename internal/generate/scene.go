package generate

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/program"
)

// Layouts names the ways to place a scene's objects: on a grid with ruled lines, on a grid without them, anywhere,
// or one object to a picture.
var Layouts = []string{"ruled", "grid", "free", "single"}

// Limits on SceneSettings. Beyond them, too few random tasks are acceptable.
const (
	MaxSceneLength  = 8
	MaxSceneObjects = 12
	MaxSceneChoices = 8
)

// SceneSettings describe the tasks wanted of the scene world.
type SceneSettings struct {
	MinLength, MaxLength int // at least 2: a transform and out
	Examples             int
	// Objects is the most objects on an input board. Choices is the number of answers to choose from, or 0 for
	// none.
	Objects, Choices int
	// Layouts and Families (of transforms) are each sampled uniformly.
	Layouts, Families []string
}

// An environment is what all the boards of one task have in common.
type environment struct {
	layout        string
	columns, rows int
	cell          int     // in pixels
	size, spacing float64 // in cells: the size of a typical object, and the distance between copies in a row
	background    background
	lossy         bool // whether the pictures are saved as JPEG

	cast     []*clipArt // those that input boards use
	colours  []int      // likewise, as indexes into palette
	families map[string][]rule
	rules    map[string]rule // by name
}

func (s *environment) onGrid() bool { return s.layout == "ruled" || s.layout == "grid" }

// A Scene is a generated task of the scene world, with its program and its true answer.
type Scene struct {
	Program program.Program
	*environment
	taskBoards[[]item]
	seed uint64 // for drawing
}

func pick[T any](rng *rand.Rand, all []T) T { return all[rng.IntN(len(all))] }

// Scene samples a program, and boards for it. It chooses the program's length once and retries at that length, as
// short programs would otherwise be accepted far more often than long ones.
func (s *SceneSettings) Scene(rng *rand.Rand) (*Scene, error) {
	const tries, sizes = 3000, 4 // programs to try, and sizes of object to try for each
	length, layout := s.MinLength+rng.IntN(s.MaxLength-s.MinLength+1), pick(rng, s.Layouts)
	for try := range tries {
		if try%(tries/10) == tries/10-1 {
			length = max(length-1, s.MinLength) // with few families, there may be no acceptable program this long
		}
		t := &Scene{environment: newEnvironment(rng, layout), seed: rng.Uint64()}
		t.Program = t.sampleProgram(rng, s.Families, length)
		for range sizes {
			if t.sampleBoards(rng, s) && t.determined() && t.sampleChoices(rng, s) {
				return t, nil
			}
		}
	}
	return nil, errors.New("such tasks seldom have a determined answer: ask for more examples or families, or for shorter programs or fewer choices")
}

func newEnvironment(rng *rand.Rand, layout string) *environment {
	const castSize, colours, leastCell, leastSide = 4, 4, 64, 400 // the last two are in pixels
	s := &environment{
		layout: layout, columns: scene.MaxSide, rows: scene.MaxSide, cell: leastSide / scene.MaxSide,
		background: pick(rng, backgrounds), rules: map[string]rule{},
	}
	if s.onGrid() {
		s.columns = 3 + rng.IntN(scene.MaxSide-2)
		if rng.IntN(3) > 0 {
			s.rows = s.columns
		} else {
			s.rows = 3 + rng.IntN(scene.MaxSide-2)
		}
		s.cell = max(leastCell, leastSide/max(s.columns, s.rows))
	}
	s.lossy = s.background.top.A > 0 && rng.IntN(4) == 0
	onlyFlat := rng.IntN(2) == 0
	for len(s.cast) <= castSize {
		if a := pick(rng, allClipArt()); !slices.Contains(s.cast, a) && (a.flat || !onlyFlat) {
			s.cast = append(s.cast, a)
		}
	}
	for len(s.colours) < colours {
		if c := rng.IntN(len(palette)); !slices.Contains(s.colours, c) && !slices.Contains(s.background.hides, palette[c].Name) {
			s.colours = append(s.colours, c)
		}
	}
	// The last shape is kept off the input boards. It is what objects turn into.
	model := s.newItem(rng, s.cast[castSize], 0.6)
	if !s.onGrid() {
		model.extent *= 2
	}
	s.cast = s.cast[:castSize]
	s.families = sceneRules(s.cast, model)
	for _, rules := range s.families {
		for _, r := range rules {
			s.rules[r.name] = r
		}
	}
	return s
}

// newItem returns one upright object. Clip art of a single colour gets one of the environment's colours.
func (s *environment) newItem(rng *rand.Rand, a *clipArt, extent float64) item {
	o := item{art: a, colour: ownColours, extent: extent, pose: upright, count: 1}
	if a.flat {
		o.colour = pick(rng, s.colours)
	}
	return o
}

// sampleProgram samples a program in one of three forms: transforms and then out; the same with another out, and perhaps
// a reset, in the middle; or one that transforms the objects that a selector picks and outputs the rest unchanged.
func (s *environment) sampleProgram(rng *rand.Rand, families []string, length int) (p program.Program) {
	const frame = 5 // the steps that the last form always has: keep, out, reset, drop, out
	step := func() string { return pick(rng, s.families[pick(rng, families)]).name }
	form := rng.IntN(3)
	if form == 0 && length > frame && slices.Contains(families, "select") {
		selectors := s.families["select"]
		i := rng.IntN(len(selectors))
		for p = append(p, selectors[i].name); len(p) <= length-frame; {
			p = append(p, step())
		}
		return append(p, program.Out, program.Reset, selectors[i^1].name, program.Out)
	}
	for range length - 1 {
		p = append(p, step())
	}
	if form == 1 && length > 2 {
		at := rng.IntN(length - 2)
		p[at] = program.Out
		if at > 0 && at+3 < length && rng.IntN(2) == 0 {
			p[at+1] = program.Reset
		}
	}
	return append(p, program.Out)
}

// changesCopies reports whether the program changes the number of copies of an object.
func (t *Scene) changesCopies() bool {
	return slices.ContainsFunc(t.families["copies"], func(r rule) bool { return slices.Contains(t.Program, r.name) })
}

// sampleChoices makes the choices, if any are wanted. Each wrong one is the output of the program with one step
// changed. It reports false if it finds too few that differ.
func (t *Scene) sampleChoices(rng *rand.Rand, s *SceneSettings) bool {
	t.choices = nil
	if s.Choices == 0 {
		return true
	}
	last := len(t.inputs) - 1
	t.choices = append(t.choices, t.outputs[last])
	for range taskTries * s.Choices {
		if len(t.choices) == s.Choices {
			t.choice = rng.IntN(s.Choices)
			t.choices[0], t.choices[t.choice] = t.choices[t.choice], t.choices[0]
			return true
		}
		p := slices.Clone(t.Program)
		p[rng.IntN(len(p)-1)] = pick(rng, t.families[pick(rng, s.Families)]).name
		wrong, sure := t.run(p, t.inputs[last])
		sameAsWrong := func(other []item) bool { return t.same(wrong, other) }
		if sure && len(wrong) > 0 && t.drawable(wrong) && !slices.ContainsFunc(t.choices, sameAsWrong) {
			t.choices = append(t.choices, wrong)
		}
	}
	return false
}
