package generate

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/program"
)

// Layouts names the ways to place a scene's objects: on a ruled grid, on one
// without rules, anywhere, or one to a picture.
var Layouts = []string{"ruled", "grid", "free", "single"}

// Limits on scene settings, past which too few random tasks are fit to keep.
const (
	MaxSceneLength  = 8
	MaxSceneObjects = 12
	MaxSceneChoices = 8
)

// SceneSettings describe the tasks wanted of the scene world.
type SceneSettings struct {
	MinLength, MaxLength int // at least 2: a transform and out
	Examples             int
	// Objects is the most on an input board. Choices may be 0.
	Objects, Choices int
	// Layouts and Families are drawn from evenly.
	Layouts, Families []string
}

// A setting is what the boards of one task have in common.
type setting struct {
	layout        string
	columns, rows int
	cell          int     // in pixels
	size, pitch   float64 // of a typical object, and of a row of copies, in cells
	ground        ground
	lossy         bool

	cast     []*art
	colours  []int
	families map[string][]rule
	rules    map[string]rule
}

func (s *setting) onGrid() bool { return s.layout == "ruled" || s.layout == "grid" }

// A Scene is a task of the scene world.
type Scene struct {
	Program program.Program
	*setting
	// The query comes last.
	inputs, outputs [][]item
	choices         [][]item
	choice          int
	seed            uint64
}

func pick[T any](rng *rand.Rand, all []T) T { return all[rng.IntN(len(all))] }

// Scene draws a program, and a task for it. It keeps to one length, so that long programs are as common as short ones.
func (s *SceneSettings) Scene(rng *rand.Rand) (*Scene, error) {
	const tries, sizes = 3000, 4
	length, layout := s.MinLength+rng.IntN(s.MaxLength-s.MinLength+1), pick(rng, s.Layouts)
	for try := range tries {
		if try%(tries/10) == tries/10-1 {
			length = max(length-1, s.MinLength) // few families may make no long program
		}
		t := &Scene{setting: newSetting(rng, layout), seed: rng.Uint64()}
		t.Program = t.program(rng, s.Families, length)
		for range sizes {
			if t.fill(rng, s) && t.determined() && t.distract(rng, s) {
				return t, nil
			}
		}
	}
	return nil, errors.New("such tasks seldom have a determined answer: ask for more examples or families, or for shorter programs or fewer choices")
}

func newSetting(rng *rand.Rand, layout string) *setting {
	const castSize, colours, leastCell, leastSide = 4, 4, 64, 400
	s := &setting{layout: layout, columns: scene.MaxSide, rows: scene.MaxSide, cell: leastSide / scene.MaxSide, ground: pick(rng, grounds), rules: map[string]rule{}}
	if s.onGrid() {
		s.columns = 3 + rng.IntN(scene.MaxSide-2)
		if rng.IntN(3) > 0 {
			s.rows = s.columns
		} else {
			s.rows = 3 + rng.IntN(scene.MaxSide-2)
		}
		s.cell = max(leastCell, leastSide/max(s.columns, s.rows))
	}
	s.lossy = s.ground.top.A > 0 && rng.IntN(4) == 0
	onlyFlat := rng.IntN(2) == 0
	for len(s.cast) <= castSize {
		if a := pick(rng, gallery()); !slices.Contains(s.cast, a) && (a.flat || !onlyFlat) {
			s.cast = append(s.cast, a)
		}
	}
	for len(s.colours) < colours {
		if c := rng.IntN(len(palette)); !slices.Contains(s.colours, c) && !slices.Contains(s.ground.hides, palette[c].Name) {
			s.colours = append(s.colours, c)
		}
	}
	model := s.item(rng, s.cast[castSize], 0.6)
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

func (s *setting) item(rng *rand.Rand, a *art, extent float64) item {
	o := item{art: a, colour: ownColours, extent: extent, pose: upright, count: 1}
	if a.flat {
		o.colour = pick(rng, s.colours)
	}
	return o
}

// program draws transforms and then out; or several such; or "change these, and keep the rest".
func (s *setting) program(rng *rand.Rand, families []string, length int) (p program.Program) {
	const frame = 5 // keep, out, reset, drop, out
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

// counts reports whether the program changes a count.
func (t *Scene) counts() bool {
	return slices.ContainsFunc(t.families["copies"], func(r rule) bool { return slices.Contains(t.Program, r.name) })
}

// distract draws the wrong choices: each is what the program gives with one step changed.
func (t *Scene) distract(rng *rand.Rand, s *SceneSettings) bool {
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
		if sure && len(wrong) > 0 && t.drawable(wrong) && !slices.ContainsFunc(t.choices, func(b []item) bool { return t.same(wrong, b) }) {
			t.choices = append(t.choices, wrong)
		}
	}
	return false
}
