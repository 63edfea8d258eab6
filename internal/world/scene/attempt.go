package scene

// Selectors and changes of shape can memorise any examples. So they are offered
// only when plainer programs fail, and must then earn their place.

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/program"
)

// A Method says how to solve. The zero Method is cover search, on the grid that the pictures show.
type Method struct {
	Find search.Searcher
	// Grid gives the columns and rows.
	Grid image.Point
	// Wary is for pictures that may be no scene at all: it allows no loose
	// likeness, and asks more evidence of a program. Plain also allows no change
	// to a new shape, which would explain any drawing that was drawn again.
	Wary, Plain bool
}

// An attempt is one search: of a reading, within a scope.
type attempt struct {
	*interpretation
	scope
}

// The scopes, from the plainest. The looser the likenesses, the fewer picks there may be.
var (
	closeScopes = []scope{
		{tolerance: 1}, {tolerance: 1, roam: true}, {tolerance: 1, picks: 1}, {tolerance: 1, picks: 2},
		{tolerance: 1, picks: 1, roam: true}, {tolerance: 1, picks: 2, roam: true, interleave: true},
	}
	looseScopes = []scope{
		{tolerance: 1.6}, {tolerance: 1.6, roam: true}, {tolerance: 1.6, picks: 1}, {tolerance: 1, picks: 3}, {tolerance: 1.6, picks: 2},
		{tolerance: 2.5}, {tolerance: 2.5, roam: true},
	}
)

// readings returns the likely ways to see a task, and the less likely, in which places are adrift.
func (m *Model) readings(seen memo, placed reading) (likely, unlikely []*interpretation) {
	newTask := func(r reading) *interpretation { return m.newTask(m.dynamics, seen, r, nil) }
	// One example cannot tell a shift from the sway of an object that turns off its centre.
	free := placed.grid.Columns == 0
	placed.adrift = free && len(placed.Inputs) == 1
	likely = []*interpretation{newTask(placed)}
	if free && !placed.adrift {
		adrift := *likely[0]
		adrift.adrift, unlikely = true, append(unlikely, &adrift)
	}
	if !objectsDiffer(placed) {
		return likely, unlikely
	}
	grouped := placed.group(seen, true)
	if !grouped.countsChange() {
		return likely, unlikely
	}
	var rows []*interpretation
	if !placed.adrift && grouped.inRows() {
		rows = append(rows, newTask(placed.group(seen, false)))
	}
	if grouped.tallies() {
		return slices.Concat(rows, []*interpretation{newTask(grouped)}, likely), unlikely
	}
	return append(likely, rows...), append(unlikely, newTask(grouped))
}

// attempts lists the searches to try, the plainest explanations first.
func (m *Model) attempts(seen memo, placed reading, method Method) (all []attempt) {
	add := func(scopes []scope, tasks []*interpretation) {
		for _, s := range scopes {
			for _, t := range tasks {
				if s.picks == 0 || slices.ContainsFunc(t.Inputs, func(v view) bool { return len(v.things) > 1 }) {
					all = append(all, attempt{t, s})
				}
			}
		}
	}
	if method.Plain && placed.showsNewShape(seen) {
		return nil
	}
	likely, unlikely := m.readings(seen, placed)
	if len(placed.Inputs) == 1 { // picks would explain nearly anything first
		add(closeScopes, append(likely, unlikely...))
	} else {
		add(closeScopes, likely)
		add(closeScopes[:3], unlikely)
	}
	if !method.Wary && !method.Plain {
		add(looseScopes, likely)
		add(looseScopes[:1], unlikely)
	}
	return all
}

// Tallies reports whether a task's pictures count copies in rows, set so closely
// that more than the paper world's three would fit across.
func Tallies(ctx context.Context, given task.Task) bool {
	const pitch = 0.26 // a quarter of the board, and a little
	d := DefaultDesign()
	r, err := d.read(ctx, given, image.Point{})
	if err != nil {
		return false
	}
	r = r.group(newMemo(ctx), true)
	return r.countsChange() && r.tallies() && slices.ContainsFunc(slices.Concat(r.Inputs, r.Outputs), func(v view) bool {
		copies := v.things[0].copies
		return len(copies) > 1 && copies[1].X-copies[0].X < pitch
	})
}

// showsNewShape reports whether some example's output has a shape that its input lacks.
func (r *reading) showsNewShape(seen memo) bool {
	for i, out := range r.Outputs {
		for _, target := range out.things {
			alike := func(th *thing) bool {
				return seen.liken(th.sprite, 0, target.look).form <= 1 || sprite.Alike(th.sprite, target.look)
			}
			if !slices.ContainsFunc(r.Inputs[i].things, alike) {
				return true
			}
		}
	}
	return false
}

func objectsDiffer(r reading) bool {
	return !slices.EqualFunc(r.Inputs, r.Outputs, func(in, out view) bool { return len(in.things) == len(out.things) })
}

// looseCost is how many steps a program must save to be worth a loose likeness.
const looseCost = 1.5

func (a attempt) handicap() float64 {
	if a.tolerance > 1 {
		return looseCost
	}
	return 0
}

func (f *finding) length() float64 { return float64(len(f.Program)) + f.handicap() }

// mayBetter reports whether an attempt is worth making once a program is found.
// One that draws in a single go is seldom there by chance, and nor is one as short as "change these, keep the rest".
func (a attempt) mayBetter(f *finding) bool {
	const frame = 6
	patched := slices.Index(f.Program, program.Out) < len(f.Program)-1
	return patched && (f.length() > frame+a.handicap() || a.grouped && !a.adrift && !f.grouped && a.picks == 0 && len(a.Inputs) > 1)
}

// credible reports whether the examples have objects enough to vouch for the program's
// rules: its different selectors, relations and changes of shape. One rule needs no vouching.
func (f *finding) credible(method Method) bool {
	const free, ruleCost = 5, 2
	rules, moves := map[string]bool{}, 0
	for _, name := range slices.Compact(slices.Clone(f.Program)) {
		i := slices.IndexFunc(f.primitives, func(p primitive) bool { return p.name == name })
		switch {
		case i < 0:
		case f.primitives[i].selector != "":
			_, selector, _ := strings.Cut(name, "-")
			rules[selector] = true
		case f.primitives[i].stage == setStage, f.primitives[i].stage == shapeStage:
			rules[name] = true
		default:
			moves++
		}
	}
	objects, share := 0, 2
	for i, in := range f.Inputs {
		objects += max(len(in.things), len(f.Outputs[i].things))
	}
	if method.Wary || method.Plain {
		share = 4
	}
	return len(rules) <= 1 || ruleCost*len(rules)+moves <= free+objects/share
}
