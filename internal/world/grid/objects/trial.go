package objects

import (
	"context"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A trial is what an action draws for each object.
type trial struct {
	action  *action
	strokes []stroke // their cells are the task's
	ends    []int32  // by object
	// stray holds the objects that draw on ground that stays as it is. No layer
	// above could mend that, so only their strokes on figures are kept.
	stray grid.Bits
	reach int // strokes on changed cells
}

func (t *trial) of(object int) []stroke {
	if object == 0 {
		return t.strokes[:t.ends[0]]
	}
	return t.strokes[t.ends[object-1]:t.ends[object]]
}

func (t *trial) hash() uint64 {
	h := t.stray.Hash(0)
	for i := range t.ends {
		for _, st := range t.of(i) {
			h += mix(uint64(i)<<40 | uint64(st.cell)<<8 | uint64(st.colour))
		}
	}
	return h
}

const (
	// An action must reach one in minReach of the changed cells.
	minReach = 100
	// maxStrokes bounds the strokes that a task keeps, at 8 bytes each.
	maxStrokes = 2 << 20
	// maxDrawn bounds those drawn for one sheet. Only textures and noise come near it.
	maxDrawn = 600_000
)

// A sketch is what was drawn for one object: a span of a sketcher's strokes.
type sketch struct {
	from, to     int32
	reach        int32
	strays, made bool
}

// A sketcher draws for a sheet's objects. Many headings send an object the same
// way, so it draws each verb only once for an object and a direction.
type sketcher struct {
	*sheet
	pen      pen
	drawn    int
	sketches []sketch // by verb, object and direction
	ways     map[*heading][]directions
	scratch  []stroke // for the trial in hand
}

// try keeps a trial of each action that could mend enough and draws something new.
// It reuses its buffers from sheet to sheet.
func (k *sketcher) try(ctx context.Context, s *sheet, actions []*action) {
	*k = sketcher{sheet: s, pen: pen{strokes: k.pen.strokes[:0]}, sketches: k.sketches[:0], ways: map[*heading][]directions{}, scratch: k.scratch}
	t := trial{strokes: k.scratch, ends: make([]int32, len(s.objects)), stray: grid.NewBits(len(s.objects))}
	defer func() { k.scratch = t.strokes }()
	seen := map[uint64]*action{}
	for _, a := range actions {
		if !k.fill(ctx, &t, a) {
			return
		}
		if t.reach*minReach < s.changed {
			continue
		}
		h := t.hash()
		if first := seen[h]; first != nil {
			spare(s.spareActions, first, a)
			continue
		}
		seen[h] = a
		s.trials = append(s.trials, trial{a, slices.Clone(t.strokes), slices.Clone(t.ends), slices.Clone(t.stray), t.reach})
		s.strokes += len(t.strokes)
	}
}

// fill makes t the trial of an action. It reports false when the time or the allowance is spent.
func (k *sketcher) fill(ctx context.Context, t *trial, a *action) bool {
	t.strokes, t.reach = t.strokes[:0], 0
	clear(t.stray)
	tints := a.tints && k.repaints
	var ways []directions
	if a.heading != nil {
		ways = k.directions(a.heading)
	}
	for i := range k.objects {
		k.drawn++
		if ctx.Err() != nil || k.drawn > maxDrawn || k.strokes+len(t.strokes) > maxStrokes {
			return false
		}
		var buffer [maxDirections]sketch
		sketches, mark := buffer[:0], len(k.pen.strokes)
		if a.heading == nil {
			sketches = append(sketches, k.sketch(i, tints, a.draw))
		} else {
			for rest := ways[i]; rest != 0; rest &= rest - 1 {
				sketches = append(sketches, k.recall(i, a.verb, bits.TrailingZeros8(uint8(rest)), tints))
			}
		}
		if slices.ContainsFunc(sketches, func(s sketch) bool { return s.strays }) {
			t.stray.Add(i)
		}
		if tints || !t.stray.Has(i) {
			for _, s := range sketches {
				t.strokes = append(t.strokes, k.pen.strokes[s.from:s.to]...)
				t.reach += int(s.reach)
			}
		}
		t.ends[i] = int32(len(t.strokes))
		if a.heading == nil {
			k.pen.strokes = k.pen.strokes[:mark]
		}
	}
	k.drawn += len(t.strokes) / 4
	return true
}

func (k *sketcher) directions(h *heading) []directions {
	if k.ways[h] == nil {
		ways := make([]directions, len(k.objects))
		for i, o := range k.objects {
			ways[i] = h.of(o)
		}
		k.ways[h] = ways
	}
	return k.ways[h]
}

func (k *sketcher) recall(object, verb, direction int, tints bool) sketch {
	if len(k.sketches) == 0 {
		k.sketches = append(k.sketches, make([]sketch, len(headingVerbs)*len(k.objects)*maxDirections)...)
	}
	s := &k.sketches[(verb*len(k.objects)+object)*maxDirections+direction]
	if !s.made {
		*s = k.sketch(object, tints, func(p *pen) { headingVerbs[verb].draw(p, grid.Around[direction]) })
	}
	return *s
}

// sketch draws for one object, and keeps the strokes that may be of use, numbered as the task's cells.
func (k *sketcher) sketch(object int, tints bool, draw func(*pen)) sketch {
	from, base := len(k.pen.strokes), k.bases[object]
	k.pen.object = k.objects[object]
	draw(&k.pen)
	drawn := k.pen.strokes[from:]
	k.drawn += len(drawn)
	k.pen.strokes = k.pen.strokes[:from]
	s := sketch{from: int32(from), made: true}
	s.strays = slices.ContainsFunc(drawn, func(st stroke) bool { return k.cells[base+st.cell].ground && !k.cells[base+st.cell].changed })
	if tints || !s.strays {
		for _, st := range drawn {
			st.cell += base
			if c := k.cells[st.cell]; !s.strays || !c.ground {
				k.pen.strokes = append(k.pen.strokes, st)
				s.reach += int32(count(c.changed))
			}
		}
	}
	s.to = int32(len(k.pen.strokes))
	return s
}

// spare remembers the first few entries that do the same as another.
func spare[T comparable](spares map[T][]T, first, another T) {
	if len(spares[first]) < 6 && !slices.Contains(spares[first], another) {
		spares[first] = append(spares[first], another)
	}
}
