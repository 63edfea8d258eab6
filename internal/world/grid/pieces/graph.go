package pieces

import (
	"context"
	"encoding/binary"
	"hash/maphash"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

// A graph holds the distinct memories that chains of ops reach from the inputs. A node has a memory for each example
// and query, so two chains share a node only if they agree on every grid of the task.
//
// The graph grows in order of level. A node's level is the cost of its chain, less any boosts that its ancestors got
// for looking promising.
type graph struct {
	envs     []*env // the examples, then the queries
	examples int
	// visit is called for each new node, and returns its boost: by how many levels to expand it early.
	visit func(id nodeID, memories [][]piece) int

	ops      [2][maxOpCost + 1][]uint16 // by whether memory has several pieces, then by cost
	nodes    []node
	roots    []program.Program
	seen     grid.HashSet
	queue    [maxLevel][]job // by the level of the nodes that the job will make
	store    *store
	rootSize int // the bytes of the first node, packed
	work     int // about the number of cells handled

	packed        []byte    // the child, as pack wrote it
	parent, child [][]piece // the node being expanded and the one being made: a memory for each env
}

const (
	maxOpCost = 5  // points
	maxLevel  = 24 // no job at this level or above is queued
	// The work charged for applying an op to one grid, and for each piece of the result, besides their cells.
	opWork, pieceWork = 40, 12
)

type nodeID int32

type node struct {
	parent nodeID // -1 for a root
	op     uint16 // an index of ops or, for a root, of roots
	cost   uint16
}

// A job is the task of applying all the ops of one cost to a node.
type job struct {
	id     nodeID
	opCost uint8
	many   uint8 // 1 if a memory of the node has several pieces
	packed []byte
}

var hashSeed = maphash.MakeSeed()

func newGraph(envs []*env, examples int, framed bool, store *store) *graph {
	g := &graph{
		envs: envs, examples: examples, store: store, seen: grid.HashSet{},
		parent: make([][]piece, len(envs)), child: make([][]piece, len(envs)),
	}
	var inputs [cellValues]int
	for _, e := range envs[:examples] {
		for c, n := range e.colours {
			inputs[c] += grid.OneIf(n > 0)
		}
	}
	for i, o := range ops {
		// Skip ops that name a colour which at most half of the inputs have: such a colour is probably incidental.
		if o.use&needFrame != 0 && !framed || o.colour != 0 && 2*inputs[o.colour] <= examples {
			continue
		}
		for many, use := range []use{onOne, onMany} {
			if o.use&use != 0 {
				g.ops[many][o.cost] = append(g.ops[many][o.cost], uint16(i))
			}
		}
	}
	return g
}

// addRoot adds a node whose memories are the given grids, which some words make of the inputs.
func (g *graph) addRoot(words program.Program, cost, level int, grids []grid.Grid) {
	for i, e := range g.envs {
		g.child[i] = []piece{pieceOf(grids[i], e.background)}
	}
	g.roots = append(g.roots, words)
	g.add(node{-1, uint16(len(g.roots) - 1), uint16(cost)}, level)
}

// grow runs jobs until the work done reaches a total, or none remain.
func (g *graph) grow(ctx context.Context, work int) {
	for g.work < work && g.store.nodes > 0 && ctx.Err() == nil {
		level := slices.IndexFunc(g.queue[:], func(jobs []job) bool { return len(jobs) > 0 })
		if level < 0 {
			return
		}
		j := g.queue[level][0]
		g.queue[level] = g.queue[level][1:]
		g.unpack(j.packed)
		for _, o := range g.ops[j.many][j.opCost] {
			if ctx.Err() == nil && g.apply(ops[o]) {
				g.add(node{j.id, o, g.nodes[j.id].cost + uint16(j.opCost)}, level)
			}
			g.work += len(j.packed) / 2
		}
	}
}

// apply makes the child by applying an op to the parent. It reports false if the op fails, or leaves nothing visible in
// more than half of the examples.
func (g *graph) apply(o *op) bool {
	empty := 0
	for i, e := range g.envs {
		e.release()
		memory, ok := e.apply(o, g.parent[i])
		g.work += opWork + e.spent + pieceWork*len(memory)
		if i < g.examples && !slices.ContainsFunc(memory, isVisible) {
			empty++
		}
		if !ok || 2*empty > g.examples {
			return false
		}
		g.child[i] = memory
	}
	return true
}

func isVisible(p piece) bool { return !isClear(p.cells, nil) }

// add records the child as a node and queues its jobs, unless the graph has an equal node.
func (g *graph) add(n node, level int) {
	many := g.pack()
	if !g.seen.Insert(maphash.Bytes(hashSeed, g.packed)) {
		return
	}
	id := nodeID(len(g.nodes))
	g.nodes, g.store.nodes = append(g.nodes, n), g.store.nodes-nodeSize
	boost := g.visit(id, g.child)
	if id == 0 {
		g.rootSize = len(g.packed)
	}
	// Small memories are quick to expand, so they get a boost.
	if 4*len(g.packed) < g.rootSize {
		boost++
	}

	packed := g.store.keep(g.packed, boost > 0)
	if packed == nil {
		return
	}
	for cost := 1; cost <= maxOpCost; cost++ {
		// Boosts bring a node forward to half of its cost at most.
		if at := max(level-boost, (int(n.cost)+1)/2) + cost; at < maxLevel {
			g.queue[at] = append(g.queue[at], job{id, uint8(cost), many, packed})
		}
	}
}

// pack serialises the child into g.packed, and returns 1 if any of its memories has several pieces.
func (g *graph) pack() (many uint8) {
	b := g.packed[:0]
	for _, memory := range g.child {
		b = binary.LittleEndian.AppendUint16(b, uint16(len(memory)))
		many |= uint8(grid.OneIf(len(memory) > 1))
		for _, p := range memory {
			b = binary.LittleEndian.AppendUint64(b, uint64(uint16(p.x))|uint64(uint16(p.y))<<16|uint64(p.w)<<32|uint64(p.h)<<48)
			b = append(b, p.cells...)
		}
	}
	g.packed = b
	return many
}

// unpack reads what pack wrote into the parent.
func (g *graph) unpack(b []byte) {
	for i := range g.parent {
		n := binary.LittleEndian.Uint16(b)
		b, g.parent[i] = b[2:], g.parent[i][:0]
		for range n {
			head := binary.LittleEndian.Uint64(b)
			p := piece{x: int(int16(head)), y: int(int16(head >> 16)), w: int(uint16(head >> 32)), h: int(head >> 48)}
			p.cells, b = b[8:8+p.w*p.h], b[8+p.w*p.h:]
			g.parent[i] = append(g.parent[i], p)
		}
	}
}

// chain returns the words that make a node from the input.
func (g *graph) chain(id nodeID) program.Program {
	n := g.nodes[id]
	if n.parent < 0 {
		return slices.Clone(g.roots[n.op])
	}
	return append(g.chain(n.parent), ops[n.op].name)
}
