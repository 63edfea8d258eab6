package generate

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/picture"
	"github.com/likewise/likewise/internal/scene"
	"github.com/likewise/likewise/internal/taskfile"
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
		if s.columns = 3 + rng.IntN(scene.MaxSide-2); rng.IntN(3) > 0 {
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
		if p[at] = program.Out; at > 0 && at+3 < length && rng.IntN(2) == 0 {
			p[at+1] = program.Reset
		}
	}
	return append(p, program.Out)
}

// counts reports whether the program changes a count.
func (t *Scene) counts() bool {
	return slices.ContainsFunc(t.families["copies"], func(r rule) bool { return slices.Contains(t.Program, r.name) })
}

// fill draws a size for the objects, and boards that suit the program.
func (t *Scene) fill(rng *rand.Rand, s *SceneSettings) bool {
	switch t.size, t.pitch = 0.3+0.5*rng.Float64(), 1; {
	case t.layout == "single" && !t.counts():
		t.size *= 6
	case !t.onGrid():
		t.size, t.pitch = 2*t.size, 2
	}
	t.inputs, t.outputs = nil, nil
	for misses := 0; len(t.inputs) <= s.Examples; misses++ {
		input := t.board(rng, s.Objects)
		output, sure := t.run(t.Program, input)
		if sure && len(output) > 0 && t.drawable(output) && t.drawable(input) && !hidesOne(input) && !t.same(input, output) &&
			!slices.ContainsFunc(t.inputs, func(other []item) bool { return t.same(input, other) }) {
			t.inputs, t.outputs, misses = append(t.inputs, input), append(t.outputs, output), 0
		} else if misses > boardTries {
			return false
		}
	}
	return true
}

// hidesOne reports whether two objects lie exactly on each other. In an output they would be one.
func hidesOne(board []item) bool {
	for i, o := range board {
		if slices.ContainsFunc(board[:i], o.is) {
			return true
		}
	}
	return false
}

func (t *Scene) board(rng *rand.Rand, most int) []item {
	const mostCopies = 6
	if t.counts() {
		most = min(most, 2)
	}
	if t.layout == "single" {
		most = 1
	}
	board := make([]item, 1+rng.IntN(most))
	for i := range board {
		o := t.item(rng, pick(rng, t.cast), t.size*pick(rng, []float64{0.75, 1, 1, 1.3}))
		switch {
		case t.onGrid():
			o.x, o.y = float64(rng.IntN(t.columns))+0.5, float64(rng.IntN(t.rows))+0.5
		case t.layout == "free":
			o.x, o.y = 1+rng.Float64()*float64(t.columns-2), 1+rng.Float64()*float64(t.rows-2)
		case t.counts():
			o.x, o.y = t.pitch/2, t.pitch/2
		default:
			o.x, o.y = float64(t.columns)/2, float64(t.rows)/2
		}
		if t.counts() {
			o.count += rng.IntN(mostCopies)
		}
		board[i] = o
	}
	return board
}

// drawable reports whether each object can be made out, within its cell or the
// picture and clear of the others, and whether each row of copies can be told from the rest.
func (t *Scene) drawable(board []item) bool {
	const leastLength, leastWidth, mostOfCell, gap = 20, 12, 0.9, 0.35
	copies := t.spread(board)
	reach := make([]float64, len(copies))
	for i, o := range copies {
		_, half := o.box()
		reach[i] = max(half.x, half.y)
		margin := reach[i] + (1-mostOfCell)/2
		switch {
		case 2*reach[i]*float64(t.cell) < leastLength, 2*min(half.x, half.y)*float64(t.cell) < leastWidth, !o.plainlyPosed(),
			t.onGrid() && 2*reach[i] > mostOfCell, min(o.x, o.y, float64(t.columns)-o.x, float64(t.rows)-o.y) < margin,
			o.colour != ownColours && slices.Contains(t.ground.hides, palette[o.colour].Name):
			return false
		}
		for j, p := range copies[:i] {
			apart := max(math.Abs(o.x-p.x), math.Abs(o.y-p.y))
			if t.onGrid() && apart < 1 || !t.onGrid() && apart < reach[i]+reach[j]+gap*max(reach[i], reach[j], 1) {
				return false
			}
		}
	}
	for i, o := range board {
		if t.counts() && slices.ContainsFunc(board[:i], func(p item) bool { return p.art == o.art && p.colour == o.colour }) {
			return false
		}
	}
	return true
}

// plainlyPosed reports whether o is stretched along just one axis or diagonal,
// and within the limits of the world.
func (o item) plainlyPosed() bool {
	const most = 4.01 // times the length, or the proportions
	m, area := o.pose, math.Abs(determinant(o.pose))
	xx, xy, yy := m[0]*m[0]+m[1]*m[1], m[0]*m[2]+m[1]*m[3], m[2]*m[2]+m[3]*m[3]
	return (near(xy, 0) || near(xx, yy)) && (xx+yy)/area < most+1/most && max(area, 1/area) < most*most
}

// distract draws the wrong choices: each is what the program gives with one step changed.
func (t *Scene) distract(rng *rand.Rand, s *SceneSettings) bool {
	if t.choices = nil; s.Choices == 0 {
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

// Save writes the task's pictures to a folder, and then the task.json that names them.
func (t *Scene) Save(dir string) (err error) {
	data := t.marshal(func(name string, m *image.RGBA) { err = cmp.Or(err, picture.Save(filepath.Join(dir, name), m)) })
	if err != nil {
		return err
	}
	return disk.Write(filepath.Join(dir, "task.json"), data)
}

func (t *Scene) marshal(save func(name string, m *image.RGBA)) []byte {
	rng := Rand(t.seed, 0)
	store := func(name string, board []item) taskfile.Board {
		if t.lossy {
			name += ".jpg"
		} else {
			name += ".png"
		}
		save(name, t.draw(board, func() float64 { return rng.Float64() - 0.5 }))
		return taskfile.Board{Path: name}
	}
	var task taskfile.Task
	last := len(t.inputs) - 1
	for i := range last {
		task.Inputs = append(task.Inputs, store(fmt.Sprint("before-", i+1), t.inputs[i]))
		task.Outputs = append(task.Outputs, store(fmt.Sprint("after-", i+1), t.outputs[i]))
	}
	task.Queries, task.Choices = []taskfile.Board{store("query", t.inputs[last])}, make([][]taskfile.Board, 1)
	truth := taskfile.Truth{Choice: &t.choice}
	for i, board := range t.choices {
		task.Choices[0] = append(task.Choices[0], store(fmt.Sprint("choice-", i), board))
	}
	if t.choices == nil {
		truth = taskfile.Truth{Output: new(store("expected", t.outputs[last]))}
	}
	return withProgram(taskfile.Marshal(task, []taskfile.Truth{truth}), t.Program)
}
