package objects

import (
	"context"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A drawing lists the cells that one action would paint for each object of a table.
type drawing struct {
	action *action
	writes []write // those of the first object, then of the second; a write's cell is an index into induction.cells
	ends   []int32 // for each object, the index in writes just past its last
	// unfixable holds the objects for which the action paints a cell that is background in both the input and the
	// output. The search assumes that no other clause paints over such a mistake, so the action can apply to these
	// objects only if it is limited to the foreground ("on-figures"). Their writes on the background are dropped.
	unfixable grid.Bits
	hits      int // how many writes are to cells in which the output differs from the input
}

func (d *drawing) of(object int) []write {
	if object == 0 {
		return d.writes[:d.ends[0]]
	}
	return d.writes[d.ends[object-1]:d.ends[object]]
}

func (d *drawing) hash() uint64 {
	h := d.unfixable.Hash(0)
	for i := range d.ends {
		for _, w := range d.of(i) {
			h += mix(uint64(i)<<40 | uint64(w.cell)<<8 | uint64(w.colour))
		}
	}
	return h
}

const (
	// An action is kept only if it writes to at least one in maxCellsPerHit of the cells that must change.
	maxCellsPerHit = 100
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
func (r *renderer) drawAll(ctx context.Context, t *table, actions []*action) {
	*r = renderer{table: t, painter: painter{writes: r.painter.writes[:0]}, spans: r.spans[:0], ways: map[*heading][]directions{}, scratch: r.scratch}
	d := drawing{writes: r.scratch, ends: make([]int32, len(t.objects)), unfixable: grid.NewBits(len(t.objects))}
	defer func() { r.scratch = d.writes }()
	seen := map[uint64]*action{}
	for _, a := range actions {
		if !r.fill(ctx, &d, a) {
			return
		}
		if d.hits*maxCellsPerHit < t.changed {
			continue
		}
		h := d.hash()
		if first := seen[h]; first != nil {
			addEquivalent(t.sameActions, first, a)
			continue
		}
		seen[h] = a
		t.drawings = append(t.drawings, drawing{a, slices.Clone(d.writes), slices.Clone(d.ends), slices.Clone(d.unfixable), d.hits})
		t.writes += len(d.writes)
	}
}

// fill makes d the drawing of an action. It reports false if ctx ends, or a limit on writes is reached.
func (r *renderer) fill(ctx context.Context, d *drawing, a *action) bool {
	d.writes, d.hits = d.writes[:0], 0
	clear(d.unfixable)
	recolours := a.recolours && r.repaints
	var ways []directions
	if a.heading != nil {
		ways = r.directions(a.heading)
	}
	for i := range r.objects {
		r.drawn++
		if ctx.Err() != nil || r.drawn > maxDrawn || r.writes+len(d.writes) > maxWrites {
			return false
		}
		var buffer [maxDirections]span
		spans, mark := buffer[:0], len(r.painter.writes)
		if a.heading == nil {
			spans = append(spans, r.render(i, recolours, a.draw))
		} else {
			for rest := ways[i]; rest != 0; rest &= rest - 1 {
				spans = append(spans, r.cachedSpan(i, a.schema, bits.TrailingZeros8(uint8(rest)), recolours))
			}
		}
		if slices.ContainsFunc(spans, func(s span) bool { return s.unfixable }) {
			d.unfixable.Add(i)
		}
		if recolours || !d.unfixable.Has(i) {
			for _, s := range spans {
				d.writes = append(d.writes, r.painter.writes[s.from:s.to]...)
				d.hits += int(s.hits)
			}
		}
		d.ends[i] = int32(len(d.writes))
		if a.heading == nil {
			r.painter.writes = r.painter.writes[:mark]
		}
	}
	r.drawn += len(d.writes) / 4
	return true
}

func (r *renderer) directions(h *heading) []directions {
	if r.ways[h] == nil {
		ways := make([]directions, len(r.objects))
		for i, o := range r.objects {
			ways[i] = h.of(o)
		}
		r.ways[h] = ways
	}
	return r.ways[h]
}

// cachedSpan returns what a schema draws for an object in one direction.
func (r *renderer) cachedSpan(object, schema, direction int, recolours bool) span {
	if len(r.spans) == 0 {
		r.spans = append(r.spans, make([]span, len(headingSchemas)*len(r.objects)*maxDirections)...)
	}
	s := &r.spans[(schema*len(r.objects)+object)*maxDirections+direction]
	if !s.made {
		*s = r.render(object, recolours, func(p *painter) { headingSchemas[schema].draw(p, grid.Around[direction]) })
	}
	return *s
}

// render draws for one object. It keeps the writes that may be of use, and renumbers them as the induction's cells.
func (r *renderer) render(object int, recolours bool, draw func(*painter)) span {
	from, base := len(r.painter.writes), r.bases[object]
	r.painter.object = r.objects[object]
	draw(&r.painter)
	drawn := r.painter.writes[from:]
	r.drawn += len(drawn)
	r.painter.writes = r.painter.writes[:from]
	s := span{from: int32(from), made: true}
	s.unfixable = slices.ContainsFunc(drawn, func(w write) bool { return r.cells[base+w.cell].background && !r.cells[base+w.cell].changed })
	if recolours || !s.unfixable {
		for _, w := range drawn {
			w.cell += base
			if c := r.cells[w.cell]; !s.unfixable || !c.background {
				r.painter.writes = append(r.painter.writes, w)
				s.hits += int32(grid.OneIf(c.changed))
			}
		}
	}
	s.to = int32(len(r.painter.writes))
	return s
}

// addEquivalent records that another entry does the same as first, unless enough are known.
func addEquivalent[T comparable](known map[T][]T, first, another T) {
	const most = 6 // each is one more variation of a rule to check
	if len(known[first]) < most && !slices.Contains(known[first], another) {
		known[first] = append(known[first], another)
	}
}
