package scene

// A search meets the same objects on a board again and again, by different
// programs. So each different board is stored once, with what is known of it.

import (
	"encoding/binary"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/world/scene/relate"
)

// A boardMemory is the machine's memory on one example or query.
type boardMemory struct {
	id int32
	*origin
	objects []object // none of them gone

	next    map[*primitive]*boardMemory
	seen    []relate.Features // of the objects, once a selector has asked
	picks   map[question][]bool
	matches *matches
}

// An origin is the input that a board comes from.
type origin struct {
	targets []*observation
	first   int                     // the number of the first target, among those of all the examples
	boards  map[string]*boardMemory // by their objects
}

// A question is what the two primitives of a selector ask its network.
type question struct {
	selector string
	category int
}

// matches is what out would draw from a board.
type matches struct {
	targets []int // by their numbers
	strays  int
	cost    float64 // of the differences from the targets
}

// A memory has a board for each example.
type memory []*boardMemory

// appendKey appends bytes that tell m from any other memory.
func (m memory) appendKey(key []byte) []byte {
	for _, b := range m {
		key = binary.LittleEndian.AppendUint32(key, uint32(b.id))
	}
	return key
}

// input returns the board at which programs start on a view.
func (s *searcher) input(v view, targets []*observation) *boardMemory {
	objects := make([]object, len(v.observations))
	for i, seen := range v.observations {
		objects[i] = newObject(seen)
	}
	from := &origin{targets, s.targets, map[string]*boardMemory{}}
	s.targets += len(targets)
	return s.store(from, objects)
}

// store returns the one board that has the objects, but for those that are gone. It may change and keep the slice.
func (s *searcher) store(from *origin, objects []object) *boardMemory {
	objects = slices.DeleteFunc(objects, object.gone)
	s.work += 2 * (1 + len(objects))
	key := make([]byte, 0, 128)
	for _, o := range objects {
		key = binary.AppendUvarint(key, uint64(s.number(o.observation)))
		key = binary.AppendUvarint(key, uint64(s.number(o.shapeSource)))
		key = append(key, o.symbol[:]...)
	}
	b := from.boards[string(key)]
	if b == nil {
		b = &boardMemory{id: int32(len(s.stored)), origin: from, objects: objects}
		from.boards[string(key)], s.stored = b, append(s.stored, b)
	}
	return b
}

func (s *searcher) number(seen *observation) int {
	n, ok := s.numbers[seen]
	if !ok {
		n = len(s.numbers)
		s.numbers[seen] = n
	}
	return n
}

// after returns what a primitive makes of a board.
func (s *searcher) after(b *boardMemory, p *primitive) *boardMemory {
	if next := b.next[p]; next != nil {
		return next
	}
	if b.next == nil {
		b.next, b.picks = map[*primitive]*boardMemory{}, map[question][]bool{}
	}
	objects := slices.Clone(b.objects)
	switch {
	case p.selector != "":
		for i, picked := range s.picks(b, question{p.selector, p.category}) {
			if picked != p.keep {
				objects[i].symbol[countFactor] = 0
			}
		}
	case p.relation != "":
		s.work += networkWork * len(objects)
		fallthrough
	default:
		s.step(p, objects)
	}
	b.next[p] = s.store(b.origin, objects)
	return b.next[p]
}

// picks runs the network of a selector on a board.
func (s *searcher) picks(b *boardMemory, q question) []bool {
	for _, o := range b.objects[len(b.seen):] {
		b.seen = append(b.seen, s.features(o))
	}
	if b.picks[q] == nil {
		s.work += networkWork * len(b.objects)
		b.picks[q] = s.judge.Select(q.selector, q.category, b.seen)
	}
	return b.picks[q]
}

// changed returns what some changes make of a memory.
func (s *searcher) changed(m memory, changes []*change) memory {
	next := make(memory, len(m))
	for i, b := range m {
		objects := make([]object, len(b.objects))
		for j, o := range b.objects {
			for _, c := range changes {
				o = c.apply(o)
			}
			objects[j] = o
		}
		next[i] = s.store(b.origin, objects)
	}
	return next
}

// draw adds to drawn the targets that out would draw from a memory. It returns the
// number of strays, and the mean cost of the differences from those targets.
func (s *searcher) draw(drawn search.Set, m memory) (strays int, cost float64) {
	objects := 0
	for _, b := range m {
		if b.matches == nil {
			b.matches = s.matchBoard(b)
		}
		for _, target := range b.matches.targets {
			drawn.Add(target)
		}
		strays, cost, objects = strays+b.matches.strays, cost+b.matches.cost, objects+len(b.objects)
	}
	return strays, cost / float64(max(objects, 1))
}

func (s *searcher) matchBoard(b *boardMemory) *matches {
	m := new(matches)
	for _, o := range b.objects {
		s.work += len(b.targets)
		if target, cost := s.match(o, b.targets, s.tolerance); target < 0 {
			m.strays++
		} else {
			if slices.Contains(m.targets, b.first+target) {
				cost += mergeCost
			}
			m.targets, m.cost = append(m.targets, b.first+target), m.cost+cost
		}
	}
	return m
}
