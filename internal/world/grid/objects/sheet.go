package objects

import (
	"cmp"
	"context"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A task is the examples and queries, seen against one background.
type task struct {
	ground   grid.Role
	examples []grid.Pair
	scenes   []*scene // the examples' inputs, then the queries
	cells    []cell   // of all the examples, one after another
	changed  int
	repaints bool // some cell of a figure takes another figure's colour
	strokes  int  // kept so far
	work     int  // see maxWork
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

func newTask(ground grid.Role, examples []grid.Pair, queries []grid.Grid) *task {
	t := &task{ground: ground, examples: examples, spareActions: map[*action][]*action{}, spareConditions: map[condition][]condition{}}
	for _, e := range examples {
		s := newScene(e.Input, ground)
		t.scenes = append(t.scenes, s)
		for i, want := range e.Output.Cells {
			t.cells = append(t.cells, cell{want, s.Cells[i] == s.ground, s.Cells[i] != want})
			t.repaints = t.repaints || s.Cells[i] != want && s.Cells[i] != s.ground && want != s.ground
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

// An inking is an ink's colour for each object.
type inking struct {
	ink     *ink
	colours []uint8
}

// A sieve is the objects that meet a condition.
type sieve struct {
	condition condition
	passed    grid.Bits
	// doubt is added to the cost of a condition that no object of some query meets.
	doubt float64
}

// crowd is the mean number of objects in an example beyond which only the cheaper actions are tried.
const crowd = 40

// sheets tries the actions under each segmentation that cuts the task in a new way.
func (t *task) sheets(ctx context.Context) (all []*sheet) {
	var k sketcher
	seen := grid.Memo{}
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
		if len(s.objects) == 0 || !seen.Fresh(h) {
			continue
		}
		k.try(ctx, s, s.actions(ctx))
		if len(s.trials) > 0 && ctx.Err() == nil {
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
func (s *sheet) actions(ctx context.Context) []*action {
	actions := slices.Clone(localActions)
	if !s.segmentation.plain {
		crowded := len(s.objects) > crowd*len(s.examples)
		actions = slices.Concat(actions, s.stamps(), templateActions)
		seen := grid.Memo{0: {}}
		for i, h := range headings {
			if ctx.Err() != nil {
				return nil
			}
			if (!crowded || h.cost <= 0.45) && seen.Fresh(s.signature(func(o *object) int { return int(h.of(o)) })) {
				actions = append(actions, headingActions()[i]...)
			}
		}
		seen = grid.Memo{0: {}}
		for i, r := range relations {
			if !crowded && seen.Fresh(s.signature(func(o *object) int {
				if p := r.of(o); p != nil {
					return 1 + o.index(p.cells[0]) + len(p.cells)<<16
				}
				return 0
			})) {
				actions = append(actions, relationActions()[i]...)
			}
		}
	}
	if len(s.objects) > 3*crowd*len(s.examples) {
		actions = slices.DeleteFunc(actions, func(a *action) bool { return a.cost > 0.8 && a.heading != nil })
	}
	slices.SortStableFunc(actions, func(a, b *action) int { return cmp.Compare(a.cost, b.cost) })
	return actions
}

func (s *sheet) mixInks() {
	seen := grid.Memo{}
	for _, k := range inks {
		if seen.Fresh(s.signature(func(o *object) int { return 1 + int(k.of(o)) })) {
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
// It works them out on first use, since many sheets never need a filter. There are none once ctx ends.
func (s *sheet) conditions(ctx context.Context) []sieve {
	if s.sieves != nil {
		return s.sieves
	}
	all := make([]condition, 0, 4*len(properties))
	var values []int
	for _, p := range properties {
		if ctx.Err() != nil {
			return nil
		}
		values = values[:0]
		for _, v := range s.views[:len(s.examples)] {
			values = append(values, p.in(v)...)
		}
		slices.Sort(values)
		values = slices.Compact(values)
		if len(values) < 2 {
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
	sieves := make([]sieve, 0, 2*len(all))
	for _, c := range all {
		if ctx.Err() != nil {
			return nil
		}
		yes, no := s.sift(c)
		sieves = append(sieves, yes, no)
	}
	slices.SortStableFunc(sieves, func(a, b sieve) int { return cmp.Compare(a.condition.cost()+a.doubt, b.condition.cost()+b.doubt) })
	// Of conditions that agree on the examples the cheapest two stay: one may be an entry of a table.
	s.sieves = []sieve{}
	alike := map[uint64][]condition{}
	for _, v := range sieves {
		if n := v.passed.Count(); n == 0 || n == len(s.objects) {
			continue
		}
		h := v.passed.Hash(0)
		alike[h] = append(alike[h], v.condition)
		if len(alike[h]) <= 2 {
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
	yes = sieve{condition: c, passed: grid.NewBits(len(s.objects))}
	no = sieve{condition: c, passed: grid.NewBits(len(s.objects))}
	no.condition.negated = true
	first := 0
	for _, v := range s.views[:len(s.examples)] {
		c.mark(yes.passed, first, v)
		first += len(v.objects)
	}
	for i := range s.objects {
		if !yes.passed.Has(i) {
			no.passed.Add(i)
		}
	}
	for _, v := range s.views[len(s.examples):] {
		passed := grid.NewBits(len(v.objects))
		c.mark(passed, 0, v)
		if n := passed.Count(); n == 0 {
			yes.doubt = unmet
		} else if n == len(v.objects) {
			no.doubt = unmet
		}
	}
	return yes, no
}
