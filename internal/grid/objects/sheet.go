package objects

import (
	"cmp"
	"context"
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// A task is the examples and queries, seen against one background.
type task struct {
	ground   background
	examples []grid.Pair
	scenes   []*scene // the examples' inputs, then the queries
	cells    []cell   // of all the examples, one after another
	changed  int
	strokes  int // kept so far
	work     int // see maxWork
	// Entries that did the same as a cheaper one in the examples, by that one. They may differ in a query.
	spareActions    map[*action][]*action
	spareConditions map[condition][]condition
}

// A cell is what an example asks of one place.
type cell struct {
	want            uint8
	ground, changed bool
}

// inks returns a bit for each ink that makes a stroke of some colour right here.
func (c cell) inks(drawn uint8) uint16 { return 1<<c.want | uint16(count(drawn == c.want))<<asDrawn }

func newTask(ground background, examples []grid.Pair, queries []grid.Grid) *task {
	t := &task{ground: ground, examples: examples, spareActions: map[*action][]*action{}, spareConditions: map[condition][]condition{}}
	for _, e := range examples {
		s := newScene(e.Input, ground)
		t.scenes = append(t.scenes, s)
		for i, want := range e.Output.Cells {
			t.cells = append(t.cells, cell{want, s.Cells[i] == s.ground, s.Cells[i] != want})
			t.changed += count(s.Cells[i] != want)
		}
	}
	for _, q := range queries {
		t.scenes = append(t.scenes, newScene(q, ground))
	}
	return t
}

// A sheet is all that is known of one segmentation. It numbers the examples' objects in one series.
type sheet struct {
	*task
	segmentation *segmentation
	views        []*view // by scene
	objects      []*object
	bases        []int32 // by object: where its example starts in cells
	trials       []trial
	inks         []inking
	sieves       []sieve
}

// A trial is what an action draws for each object.
type trial struct {
	action  *action
	strokes []stroke // their cells are the task's
	ends    []int32  // by object
	// stray holds the objects that draw on ground that stays as it is. No layer
	// above could mend that, so only their strokes on figures are kept.
	stray set
	reach int // strokes on changed cells
}

func (t *trial) of(object int) []stroke {
	if object == 0 {
		return t.strokes[:t.ends[0]]
	}
	return t.strokes[t.ends[object-1]:t.ends[object]]
}

// An inking is an ink's colour for each object.
type inking struct {
	ink     *ink
	colours []uint8
}

// A sieve is the objects that meet a condition.
type sieve struct {
	condition condition
	passed    set
	// doubt is added to the cost of a condition that no object of some query meets.
	doubt float64
}

const (
	// crowd is the mean number of objects in an example beyond which only the cheaper actions are tried.
	crowd = 40
	// An action must reach one in minReach of the changed cells.
	minReach = 100
	// maxStrokes bounds a task's memory, at 8 bytes each, and the time of a step of the search.
	maxStrokes = 2 << 20
)

// sheets tries the actions under each segmentation that cuts the task in a new way.
func (t *task) sheets(ctx context.Context) (all []*sheet) {
	seen := memo{}
	for _, by := range segmentations {
		if ctx.Err() != nil {
			break
		}
		s := &sheet{task: t, segmentation: by}
		var h uint64
		base := 0
		for i, sc := range t.scenes {
			v := sc.view(by)
			s.views = append(s.views, v)
			for _, o := range v.objects {
				h += mix(o.shape + hashCell(o.box.Min, uint8(i)))
				if i < len(t.examples) {
					s.objects, s.bases = append(s.objects, o), append(s.bases, int32(base))
				}
			}
			base += len(sc.Cells)
		}
		if len(s.objects) == 0 || !seen.fresh(h) {
			continue
		}
		if s.try(ctx, s.actions()); len(s.trials) > 0 {
			s.mixInks()
			all = append(all, s)
		}
	}
	return all
}

// signature hashes a value of each object, the queries' too. It is 0 if all the examples' values are.
func (s *sheet) signature(value func(*object) int) (h uint64) {
	for i, v := range s.views {
		if i == len(s.examples) && h == 0 {
			break
		}
		for _, o := range v.objects {
			if n := value(o); n != 0 {
				h += mix(mix(uint64(n)) + uint64(i)<<16 + uint64(o.id))
			}
		}
	}
	return h
}

// actions returns those worth trying, cheapest first.
func (s *sheet) actions() []*action {
	actions := slices.Clone(localActions)
	if !s.segmentation.plain {
		crowded := len(s.objects) > crowd*len(s.examples)
		actions = slices.Concat(actions, s.stamps(), templateActions)
		seen := memo{0: {}}
		for i, h := range headings {
			if (!crowded || h.cost <= 0.45) && seen.fresh(s.signature(func(o *object) int { return int(h.of(o)) })) {
				actions = append(actions, headingActions()[i]...)
			}
		}
		seen = memo{0: {}}
		for i, r := range relations {
			if !crowded && seen.fresh(s.signature(func(o *object) int {
				if p := r.of(o); p != nil {
					return 1 + o.index(p.cells[0]) + len(p.cells)<<16
				}
				return 0
			})) {
				actions = append(actions, relationActions()[i]...)
			}
		}
	}
	slices.SortStableFunc(actions, func(a, b *action) int { return cmp.Compare(a.cost, b.cost) })
	return actions
}

// try keeps a trial of each action that could mend a cell and draws something new.
func (s *sheet) try(ctx context.Context, actions []*action) {
	var p pen
	seen := map[uint64]*action{}
	ends, stray := make([]int32, len(s.objects)), newSet(len(s.objects))
	for _, a := range actions {
		p.strokes = p.strokes[:0]
		clear(stray)
		reach := 0
		for i, o := range s.objects {
			if i%32 == 0 && ctx.Err() != nil || s.strokes+len(p.strokes) > maxStrokes {
				return
			}
			from := len(p.strokes)
			p.object = o
			a.draw(&p)
			kept, strays, mends := s.screen(p.strokes[from:], s.bases[i], a.tints)
			p.strokes = p.strokes[:from+kept]
			if strays {
				stray.add(i)
			}
			reach += mends
			ends[i] = int32(len(p.strokes))
		}
		// No clause that mends so little could be part of a rule.
		if reach*minReach < s.changed {
			continue
		}
		h := (&trial{strokes: p.strokes, ends: ends, stray: stray}).hash()
		if first := seen[h]; first != nil {
			spare(s.spareActions, first, a)
			continue
		}
		seen[h] = a
		s.trials = append(s.trials, trial{a, slices.Clone(p.strokes), slices.Clone(ends), slices.Clone(stray), reach})
		s.strokes += len(p.strokes)
	}
}

// spare remembers the first few entries that do the same as another.
func spare[T comparable](spares map[T][]T, first, another T) {
	if len(spares[first]) < 6 && !slices.Contains(spares[first], another) {
		spares[first] = append(spares[first], another)
	}
}

// screen renumbers one object's strokes as the task's cells, and moves those worth keeping to the front.
func (s *sheet) screen(strokes []stroke, base int32, tints bool) (kept int, strays bool, mends int) {
	for _, st := range strokes {
		if c := s.cells[st.cell+base]; c.ground && !c.changed {
			if strays = true; !tints {
				return 0, true, 0
			}
			break
		}
	}
	for _, st := range strokes {
		st.cell += base
		if c := s.cells[st.cell]; !strays || !c.ground {
			strokes[kept] = st
			kept++
			mends += count(c.changed)
		}
	}
	return kept, strays, mends
}

func (t *trial) hash() uint64 {
	h := t.stray.hash()
	for i := range t.ends {
		for _, st := range t.of(i) {
			h += mix(uint64(i)<<40 | uint64(st.cell)<<8 | uint64(st.colour))
		}
	}
	return h
}

func (s *sheet) mixInks() {
	seen := memo{}
	for _, k := range inks {
		if seen.fresh(s.signature(func(o *object) int { return 1 + int(k.of(o)) })) {
			colours := make([]uint8, len(s.objects))
			for i, o := range s.objects {
				colours[i] = k.of(o)
			}
			s.inks = append(s.inks, inking{k, colours})
		}
	}
}

// maxArguments bounds the values of one property that conditions name.
const maxArguments = 10

// conditions returns sieves for the conditions that divide the objects, cheapest first.
// It works them out on first use, since many sheets never need a filter.
func (s *sheet) conditions() []sieve {
	if s.sieves != nil {
		return s.sieves
	}
	var all []condition
	for _, p := range properties {
		var values []int
		for _, v := range s.views[:len(s.examples)] {
			values = append(values, p.in(v)...)
		}
		slices.Sort(values)
		if values = slices.Compact(values); len(values) < 2 {
			continue
		}
		for _, t := range tests {
			arguments := []int{0}
			if t.hasArgument {
				arguments = values[:min(len(values), maxArguments)]
			}
			for _, n := range arguments {
				if t.scales&p.scale != 0 && n >= 0 {
					all = append(all, condition{p, t, n, false})
				}
			}
		}
	}
	var sieves []sieve
	for _, c := range all {
		yes, no := s.sift(c)
		sieves = append(sieves, yes, no)
	}
	slices.SortStableFunc(sieves, func(a, b sieve) int { return cmp.Compare(a.condition.cost()+a.doubt, b.condition.cost()+b.doubt) })
	// Of conditions that agree on the examples the cheapest two stay: one may be an entry of a table.
	s.sieves = []sieve{}
	alike := map[uint64][]condition{}
	for _, v := range sieves {
		if n := v.passed.shared(v.passed); n == 0 || n == len(s.objects) {
			continue
		}
		h := v.passed.hash()
		if alike[h] = append(alike[h], v.condition); len(alike[h]) <= 2 {
			s.sieves = append(s.sieves, v)
		}
		if first := alike[h][0]; first != v.condition {
			spare(s.spareConditions, first, v.condition)
		}
	}
	return s.sieves
}

// sift returns the sieves of a condition and of its negation.
func (s *sheet) sift(c condition) (yes, no sieve) {
	const unmet = 0.4
	yes = sieve{condition: c, passed: newSet(len(s.objects))}
	no = sieve{condition: c, passed: newSet(len(s.objects))}
	no.condition.negated = true
	first := 0
	for _, v := range s.views[:len(s.examples)] {
		c.mark(yes.passed, first, v)
		first += len(v.objects)
	}
	for i := range s.objects {
		if !yes.passed.has(i) {
			no.passed.add(i)
		}
	}
	for _, v := range s.views[len(s.examples):] {
		passed := newSet(len(v.objects))
		c.mark(passed, 0, v)
		if n := passed.shared(passed); n == 0 {
			yes.doubt = unmet
		} else if n == len(v.objects) {
			no.doubt = unmet
		}
	}
	return yes, no
}
