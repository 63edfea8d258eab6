package objects

import (
	"context"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A drawing is what one action writes for all the objects of a table.
type drawing struct {
	action *action
	writes []write // indexed like the induction's cells
	ends   []int32 // by object: where its writes end
	// unfixable holds the objects that write on background which must stay as it is. The search does not expect a later
	// clause to hide that, so it keeps only their writes on the foreground, for use with on-figures.
	unfixable grid.Bits
	hits      int // the writes to cells that must change
}

func (t *drawing) of(object int) []write {
	if object == 0 {
		return t.writes[:t.ends[0]]
	}
	return t.writes[t.ends[object-1]:t.ends[object]]
}

func (t *drawing) hash() uint64 {
	h := t.unfixable.Hash(0)
	for i := range t.ends {
		for _, st := range t.of(i) {
			h += mix(uint64(i)<<40 | uint64(st.cell)<<8 | uint64(st.colour))
		}
	}
	return h
}

const (
	// An action is kept only if it writes to at least one in minHitShare of the cells that must change.
	minHitShare = 100
	// maxWrites bounds the writes that an induction keeps, at 8 bytes each.
	maxWrites = 2 << 20
	// maxDrawn bounds the writes that are computed for one table. Only textures and noise come near it.
	maxDrawn = 600_000
)

// A span is what was drawn for one object: a range of the renderer's writes.
type span struct {
	from, to        int32
	hits            int32 // as in drawing
	unfixable, made bool  // unfixable is as in drawing; made tells a cached span from an empty slot
}

// A renderer makes the drawings of a table. Many headings give an object the same direction, so it caches what each
// schema draws for each object and direction.
type renderer struct {
	*table
	painter painter
	drawn   int                       // see maxDrawn
	spans   []span                    // the cache: by schema, object and direction
	ways    map[*heading][]directions // cache: by object
	scratch []write                   // for the drawing being made
}

// drawAll adds to a table the drawing of each action that could fix enough cells, and differs from those before it. The
// renderer's buffers are reused from table to table.
func (k *renderer) drawAll(ctx context.Context, s *table, actions []*action) {
	*k = renderer{table: s, painter: painter{writes: k.painter.writes[:0]}, spans: k.spans[:0], ways: map[*heading][]directions{}, scratch: k.scratch}
	t := drawing{writes: k.scratch, ends: make([]int32, len(s.objects)), unfixable: grid.NewBits(len(s.objects))}
	defer func() { k.scratch = t.writes }()
	seen := map[uint64]*action{}
	for _, a := range actions {
		if !k.fill(ctx, &t, a) {
			return
		}
		if t.hits*minHitShare < s.changed {
			continue
		}
		h := t.hash()
		if first := seen[h]; first != nil {
			addEquivalent(s.sameActions, first, a)
			continue
		}
		seen[h] = a
		s.drawings = append(s.drawings, drawing{a, slices.Clone(t.writes), slices.Clone(t.ends), slices.Clone(t.unfixable), t.hits})
		s.writes += len(t.writes)
	}
}

// fill makes t the drawing of an action. It reports false if ctx ends, or a limit on writes is reached.
func (k *renderer) fill(ctx context.Context, t *drawing, a *action) bool {
	t.writes, t.hits = t.writes[:0], 0
	clear(t.unfixable)
	recolours := a.recolours && k.repaints
	var ways []directions
	if a.heading != nil {
		ways = k.directions(a.heading)
	}
	for i := range k.objects {
		k.drawn++
		if ctx.Err() != nil || k.drawn > maxDrawn || k.writes+len(t.writes) > maxWrites {
			return false
		}
		var buffer [maxDirections]span
		spans, mark := buffer[:0], len(k.painter.writes)
		if a.heading == nil {
			spans = append(spans, k.render(i, recolours, a.draw))
		} else {
			for rest := ways[i]; rest != 0; rest &= rest - 1 {
				spans = append(spans, k.cachedSpan(i, a.schema, bits.TrailingZeros8(uint8(rest)), recolours))
			}
		}
		if slices.ContainsFunc(spans, func(s span) bool { return s.unfixable }) {
			t.unfixable.Add(i)
		}
		if recolours || !t.unfixable.Has(i) {
			for _, s := range spans {
				t.writes = append(t.writes, k.painter.writes[s.from:s.to]...)
				t.hits += int(s.hits)
			}
		}
		t.ends[i] = int32(len(t.writes))
		if a.heading == nil {
			k.painter.writes = k.painter.writes[:mark]
		}
	}
	k.drawn += len(t.writes) / 4
	return true
}

func (k *renderer) directions(h *heading) []directions {
	if k.ways[h] == nil {
		ways := make([]directions, len(k.objects))
		for i, o := range k.objects {
			ways[i] = h.of(o)
		}
		k.ways[h] = ways
	}
	return k.ways[h]
}

// cachedSpan returns what a schema draws for an object in one direction.
func (k *renderer) cachedSpan(object, schema, direction int, recolours bool) span {
	if len(k.spans) == 0 {
		k.spans = append(k.spans, make([]span, len(headingSchemas)*len(k.objects)*maxDirections)...)
	}
	s := &k.spans[(schema*len(k.objects)+object)*maxDirections+direction]
	if !s.made {
		*s = k.render(object, recolours, func(p *painter) { headingSchemas[schema].draw(p, grid.Around[direction]) })
	}
	return *s
}

// render draws for one object. It keeps the writes that may be of use, and renumbers them as the induction's cells.
func (k *renderer) render(object int, recolours bool, draw func(*painter)) span {
	from, base := len(k.painter.writes), k.bases[object]
	k.painter.object = k.objects[object]
	draw(&k.painter)
	drawn := k.painter.writes[from:]
	k.drawn += len(drawn)
	k.painter.writes = k.painter.writes[:from]
	s := span{from: int32(from), made: true}
	s.unfixable = slices.ContainsFunc(drawn, func(st write) bool { return k.cells[base+st.cell].background && !k.cells[base+st.cell].changed })
	if recolours || !s.unfixable {
		for _, st := range drawn {
			st.cell += base
			if c := k.cells[st.cell]; !s.unfixable || !c.background {
				k.painter.writes = append(k.painter.writes, st)
				s.hits += int32(grid.OneIf(c.changed))
			}
		}
	}
	s.to = int32(len(k.painter.writes))
	return s
}

// addEquivalent records that another entry does the same as first, unless enough are known.
func addEquivalent[T comparable](known map[T][]T, first, another T) {
	const most = 6 // each is one more variation of a rule to check
	if len(known[first]) < most && !slices.Contains(known[first], another) {
		known[first] = append(known[first], another)
	}
}
