package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/term"
)

const (
	// examples is how many a task has.
	examples = 3
	// maxWords bounds a term. The search seldom reaches a longer one.
	maxWords = 7
	// clauseTries is how often the rest of a clause is sampled for one primitive at the head of its shape. Without
	// that, primitives that need particular arguments would be rare.
	clauseTries = 12
)

// A sampler draws programs for some inputs.
type sampler struct {
	*rand.Rand
	background    uint8
	inputs        []grid.Grid
	segmentations []*term.Segmentation
	scenes        map[*term.Segmentation][]*term.Scene
}

func newSampler(r *rand.Rand) *sampler {
	style := newStyle(r)
	s := &sampler{Rand: r, background: style.background, segmentations: slices.Clone(term.Segmentations), scenes: map[*term.Segmentation][]*term.Scene{}}
	shared, pose := grid.AllColours&^(1<<s.background), grid.Pose(r.IntN(8))
	for range examples {
		g := pose.Of(style.input())
		s.inputs, shared = append(s.inputs, g), shared&g.Histogram().Palette()
	}
	for _, c := range style.colours {
		if shared>>c&1 != 0 {
			for _, by := range term.Segmentations {
				if by.Name == "groups8" || by.Name == "parts8" {
					s.segmentations = append(s.segmentations, by.Ignoring(c, 1.5))
				}
			}
		}
	}
	return s
}

func (s *sampler) scenesOf(by *term.Segmentation) []*term.Scene {
	if s.scenes[by] == nil {
		for _, g := range s.inputs {
			s.scenes[by] = append(s.scenes[by], term.NewScene(g, s.background, g.Bounds(), by))
		}
	}
	return s.scenes[by]
}

// weighted draws an item with a probability that is in proportion to its weight.
func weighted[T any](r *rand.Rand, items []T, weight func(T) float64) (chosen T) {
	total := 0.0
	for _, item := range items {
		w := weight(item)
		if total += w; r.Float64()*total < w {
			chosen = item
		}
	}
	return chosen
}

// segmentation draws one that finds objects in every input.
func (s *sampler) segmentation() *term.Segmentation {
	for {
		by := weighted(s.Rand, s.segmentations, func(by *term.Segmentation) float64 { return math.Exp(-by.Cost) })
		if !slices.ContainsFunc(s.scenesOf(by), func(sc *term.Scene) bool { return len(sc.Subjects) == 0 }) {
			return by
		}
	}
}

// choices lists the primitives of each type, each repeated in proportion to the probability that its declared cost gives it.
var choices = func() (byType [term.Types][]*term.Primitive) {
	const copiesOfFree = 300 // of a primitive that costs nothing
	all := slices.Clone(term.Standard)
	for n := range grid.Colours {
		all = append(all, term.Literal(term.NumberType, n), term.Literal(term.ColourType, n))
	}
	for _, p := range all {
		for of := range term.Types {
			if p.Cost != world.Impossible && p.Name != "it" && (of == p.Result || of == term.LabelType && of.Accepts(p.Result)) {
				byType[of] = append(byType[of], slices.Repeat([]*term.Primitive{p}, int(math.Ceil(copiesOfFree*math.Exp(-p.Cost))))...)
			}
		}
	}
	return byType
}()

var (
	subject    = &term.Term{Primitive: term.Standard.Named("it")}
	background = &term.Term{Primitive: term.Standard.Named("background")}
)

// term draws a term of a type, or nil if it would have more words than are left. As in the search, an object or shape
// is most often the subject, above all as a first argument.
func (s *sampler) term(of term.Type, first bool, left *int) *term.Term {
	if of <= term.ShapeType && s.Float64() < grid.If(first, 0.8, 0.25) {
		return s.apply(subject.Primitive, left)
	}
	if of == term.ShapeType {
		of = pick(s.Rand, term.ObjectType, term.ObjectType, term.ShapeType)
	}
	return s.apply(pick(s.Rand, choices[of]...), left)
}

func (s *sampler) apply(p *term.Primitive, left *int) *term.Term {
	if *left--; *left < 0 {
		return nil
	}
	t := &term.Term{Primitive: p}
	for i, of := range p.Args {
		arg := s.term(of, i == 0, left)
		if arg == nil {
			return nil
		}
		t.Args = append(t.Args, arg)
	}
	// What depends on no input is a constant, or of no use.
	varies := func(arg *term.Term) bool { return len(arg.Args) > 0 || arg.IsColumn() || arg.Result == term.ObjectType }
	if len(t.Args) > 0 && p.Result != term.ShapeType && p.Name != "layer" && !slices.ContainsFunc(t.Args, varies) {
		return nil
	}
	return t
}

// whole draws a term that is not too long.
func whole(draw func(left *int) *term.Term) *term.Term {
	for {
		if t := draw(new(maxWords)); t != nil {
			return t
		}
	}
}

// A step is a clause. If it moves its subjects, they are first erased.
type step struct {
	term.Clause
	moves bool
}

func (st step) clauses() []term.Clause {
	erase := term.Clause{Segmentation: st.Segmentation, Condition: st.Condition, Shape: subject, Colour: background}
	return grid.If(st.moves, []term.Clause{erase, st.Clause}, []term.Clause{st.Clause})
}

// terms returns the places of the step's terms, of which some may be nil.
func (st *step) terms() []**term.Term { return []**term.Term{&st.Condition, &st.Shape, &st.Colour} }

// draw returns an example's grid after a step.
func (s *sampler) draw(st step, example int, before grid.Grid) grid.Grid {
	after := piece.Piece{Grid: before.Clone()}
	for _, c := range st.clauses() {
		after.Put(c.Draw(s.scenesOf(c.Segmentation)[example]))
	}
	return after.Grid
}

// gives reports whether a step turns some grids into others.
func (s *sampler) gives(st step, before, after []grid.Grid) bool {
	for i := range before {
		if !s.draw(st, i, before[i]).Equal(after[i]) {
			return false
		}
	}
	return true
}

// step draws a step and the grids after it. Those are nil if it finds no step that is of use.
func (s *sampler) step(by *term.Segmentation, before []grid.Grid) (step, []grid.Grid) {
	head := pick(s.Rand, choices[grid.If(oneIn(s.Rand, 12), term.ObjectType, term.ShapeType)]...)
	if oneIn(s.Rand, 6) {
		head = subject.Primitive
	}
	moving := head.Family == term.Motions || head.IsColumn() && head.Result == term.ShapeType
	conditional := oneIn(s.Rand, 3) || head == subject.Primitive && oneIn(s.Rand, 2)
	coloured, moves := head.Result == term.ObjectType || oneIn(s.Rand, grid.If(moving, 6, 2)), moving && oneIn(s.Rand, 2)
	tidy := !oneIn(s.Rand, 3)
	for range clauseTries {
		st := step{term.Clause{Segmentation: by, Clip: pick(s.Rand, term.Anywhere, term.Anywhere, term.OnBackground)}, moves}
		st.Shape = whole(func(left *int) *term.Term { return s.apply(head, left) })
		if coloured {
			st.Colour = whole(func(left *int) *term.Term { return s.term(term.ColourType, false, left) })
		}
		for try := 0; conditional && try < clauseTries && !s.selects(st.Clause); try++ {
			st.Condition = whole(func(left *int) *term.Term { return s.term(term.TruthType, false, left) })
		}
		if conditional && !s.selects(st.Clause) {
			st.Condition = nil
		}
		if after := s.change(st, before); after != nil && (!tidy || !s.overpaints(before, after)) && !s.reducible(st, before, after) {
			return st, after
		}
	}
	return step{}, nil
}

// selects reports whether a clause has a condition that some subject of each example meets, and not all subjects do.
func (s *sampler) selects(c term.Clause) (some bool) {
	for _, sc := range grid.If(c.Condition != nil, s.scenesOf(c.Segmentation), nil) {
		values := c.Condition.Values(sc)
		if !slices.Contains(values, 1) {
			return false
		}
		some = some || slices.Contains(values, 0)
	}
	return some
}

// change returns the grids after a step. They are nil if it leaves one as it was, changes most of one, paints one in a
// single colour, or loses most of what it moves.
func (s *sampler) change(st step, before []grid.Grid) (after []grid.Grid) {
	for i, g := range before {
		next := s.draw(st, i, g)
		changed, counts := grid.Differences(g, next), next.Histogram()
		if changed == 0 || 3*changed > 2*len(g.Cells) || counts.Colours() < 2 || st.moves && 4*(counts[s.background]-g.Histogram()[s.background]) > changed {
			return nil
		}
		after = append(after, next)
	}
	return after
}

// overpaints reports whether a step both draws on the background and recolours the foreground. People's tasks seldom do.
func (s *sampler) overpaints(before, after []grid.Grid) bool {
	var adds, recolours bool
	for i, g := range before {
		for j, from := range g.Cells {
			if to := after[i].Cells[j]; to != from && to != s.background {
				adds, recolours = adds || from == s.background, recolours || from != s.background
			}
		}
	}
	return adds && recolours
}

// reducible reports whether a step has a part that does nothing, so that a shorter one gives the same grids.
func (s *sampler) reducible(st step, before, after []grid.Grid) bool {
	for i, of := range []term.Type{term.TruthType, term.ShapeType, term.ColourType} {
		place := st.terms()[i]
		t := *place
		if t == nil {
			continue
		}
		for _, *place = range append(shortenings(t, of), grid.If(of == term.ShapeType, nil, []*term.Term{nil})...) {
			if s.gives(st, before, after) {
				return true
			}
		}
		*place = t
	}
	return false
}

// shortenings returns the terms in which one part of a term is replaced by one of its arguments, or by the subject.
func shortenings(t *term.Term, of term.Type) (all []*term.Term) {
	if of <= term.ShapeType && t.Primitive != subject.Primitive {
		all = append(all, subject)
	}
	for i, arg := range t.Args {
		for _, part := range append(slices.Clip(arg.Args), arg) {
			if of.Accepts(part.Result) && part.Primitive != subject.Primitive {
				all = append(all, part)
			}
		}
		for _, shorter := range shortenings(arg, t.Primitive.Args[i]) {
			all = append(all, &term.Term{Primitive: t.Primitive, Args: slices.Replace(slices.Clone(t.Args), i, i+1, shorter)})
		}
	}
	return all
}

// A task is a program, and the grids before and after each of its steps.
type task struct {
	steps []step
	grids [][]grid.Grid
}

// task draws a task of one to three steps. It may have none, if the inputs allow few programs.
func (s *sampler) task() task {
	t, by := task{grids: [][]grid.Grid{s.inputs}}, s.segmentation()
	for range pick(s.Rand, 1, 1, 2, 2, 3) {
		st, after := s.step(by, t.grids[len(t.steps)])
		// A step must not hide the earlier ones, nor undo them.
		if after != nil && (len(t.steps) == 0 || !s.gives(st, s.inputs, after) && !after[0].Equal(s.inputs[0])) {
			t.steps, t.grids = append(t.steps, st), append(t.grids, after)
		}
		if oneIn(s.Rand, 3) {
			by = s.segmentation()
		}
	}
	return t
}

func (t task) pairs() (pairs []grid.Pair) {
	for i, g := range t.grids[0] {
		pairs = append(pairs, grid.Pair{Input: g, Output: t.grids[len(t.steps)][i]})
	}
	return pairs
}
