package search

import (
	"context"
	"iter"
	"slices"
)

const (
	// maxTreeBytes bounds a pruned or beam search. It holds 8 million nodes.
	maxTreeBytes = 128 << 20
	nodeBytes    = 16
	// Nodes are kept in blocks, so that growing copies nothing and leaves no garbage.
	blockNodes = 1 << 10
	// slack is what a slice that grows may really take, as a multiple of its
	// length: its spare room, and the old copies that await collection.
	slack = 3

	// checkNodes is the number of nodes expanded between checks of the limits:
	// some 10 µs of work on a small task.
	checkNodes = 32
)

// A node is a program, and the machine as that program leaves it on the examples.
type node struct {
	parent int32 // the program without its last primitive
	last   primitive
	memory state
	output int32
}

// A tree holds programs with their partial executions, so that a longer one
// costs one more primitive. Node 0 is the empty program. Nodes share the storage
// of equal memories and outputs, but stay distinct nodes.
type tree struct {
	Problem
	w        Domain
	memories index[ObjectID] // the examples' part alone
	outputs  index[uint64]   // the targets drawn
	matches  []int           // the size of each output
	blocks   []*[blockNodes]node
	count    int32
	expanded int

	from, to Memory
	drawn    Set
}

func newTree(w Domain) *tree {
	p := w.Problem()
	t := &tree{Problem: p, w: w, from: slices.Clone(p.Input), to: slices.Clone(p.Input), drawn: NewSet(p.Targets)}
	t.memories.reset(p.ExampleSlots)
	t.memories.add(p.Input[:p.ExampleSlots])
	t.outputs.reset(len(t.drawn))
	t.add(node{output: t.output(t.drawn)})
	return t
}

func (t *tree) node(id int32) node { return t.blocks[id/blockNodes][id%blockNodes] }

func (t *tree) add(n node) (id int32) {
	id = t.count
	if id%blockNodes == 0 {
		t.blocks = append(t.blocks, new([blockNodes]node))
	}
	t.blocks[id/blockNodes][id%blockNodes] = n
	t.count++
	return id
}

func (t *tree) output(drawn Set) int32 {
	id, added := t.outputs.add(drawn)
	if added {
		t.matches = append(t.matches, drawn.Len())
	}
	return id
}

func (t *tree) fits(n node) bool { return t.matches[n.output] == t.Targets }

// children yields the programs that are one primitive longer than a node. It
// leaves out one that draws a stray, as no primitive can take that back.
func (t *tree) children(id int32) iter.Seq[node] {
	return func(yield func(node) bool) {
		t.expanded++
		n := t.node(id)
		copy(t.from, t.memories.key(n.memory))
		for step := range t.out() {
			t.w.Apply(t.to, int(step), t.from)
			if t.SkipsIdleSteps && slices.Equal(t.to, t.from) {
				continue
			}
			if memory, _ := t.memories.add(t.to[:t.ExampleSlots]); !yield(node{id, step, memory, n.output}) {
				return
			}
		}
		copy(t.drawn, t.outputs.key(n.output))
		if t.w.Cover(t.drawn, t.from) == 0 {
			output := t.output(t.drawn)
			if (!t.SkipsIdleSteps || output != n.output) && !yield(node{id, t.out(), n.memory, output}) {
				return
			}
		}
		// A reset anywhere but after an out undoes steps that drew nothing.
		if !t.SkipsIdleSteps || n.last == t.out() {
			yield(node{id, t.reset(), 0, n.output})
		}
	}
}

// bound returns the limit that has been reached, or Finished if none has. The
// caller passes the bytes that it uses itself as extra.
func (t *tree) bound(ctx context.Context, extra int) Stop {
	grown := 4*(len(t.memories.keys)+len(t.memories.slots)+len(t.outputs.slots)) + 8*(len(t.outputs.keys)+len(t.matches))
	switch {
	case int(t.count)*nodeBytes+slack*(grown+extra) > maxTreeBytes:
		return Limit
	case t.expanded%checkNodes == checkNodes-1 && ctx.Err() != nil:
		return Deadline
	}
	return Finished
}

func (t *tree) stopped(why Stop) Result {
	return Result{Stop: why, States: t.memories.count, Nodes: t.expanded}
}

// found returns the result whose program is a node.
func (t *tree) found(id int32, shortest bool) Result {
	var steps []primitive
	for ; id != 0; id = t.node(id).parent {
		steps = append(steps, t.node(id).last)
	}
	slices.Reverse(steps)
	res := t.stopped(Finished)
	res.Found, res.Shortest, res.Program = true, shortest, t.program(steps)
	return res
}
