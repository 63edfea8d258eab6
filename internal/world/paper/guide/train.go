package guide

// The network learns from walks through generated tasks, on which cover search
// gives the exact distance of every branch. It is taught both that distance,
// which compares branches across a beam, and which sibling is best, which the
// error in a distance would otherwise drown.

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/search"
)

const (
	defaultSteps = 4000
	rate         = 0.005
	shards       = 4
	// Each step, a shard walks through one new task, then draws shardLessons
	// from its last keptLessons, so that a batch mixes many tasks.
	shardLessons = 12
	keptLessons  = 2000
	// maxWalk keeps one long walk from crowding out the others.
	maxWalk = 30

	// sharpness turns distances into logits, and distanceWeight weighs their error against the choice's.
	sharpness      = 2
	distanceWeight = 0.5
)

// A Recipe says how to train a network.
type Recipe struct {
	Seed uint64
	// Steps is the number of updates. Zero means that of the embedded network.
	Steps int
	// Progress, if set, is told of each share of the work as it is done.
	Progress func(stage string, share float64)
}

// A Source draws a task that some program fits. All its tasks have the same
// transforms. It is called from several goroutines.
type Source func(*rand.Rand) (search.Domain, Task)

// A lesson is a search.Lesson in views.
type lesson struct {
	views     []view
	remaining []float32
	best      int
}

// A shard has its own random numbers and lessons, so threads cannot reorder anything.
type shard struct {
	rng     *rand.Rand
	lessons []lesson
}

// Train makes a network. A recipe gives the same weights on any number of threads.
func Train(ctx context.Context, r Recipe, source Source) (*Network, error) {
	n := newNetwork()
	n.params.Init(rand.New(rand.NewPCG(r.Seed, 1<<63)))
	var all [shards]shard
	for i := range all {
		all[i].rng = rand.New(rand.NewPCG(r.Seed, 1<<63+1+uint64(i)))
	}
	loss := func(t *nn.Tape, i int) *nn.Value {
		s := &all[i]
		s.walk(ctx, source)
		for len(s.lessons) < shardLessons {
			s.walk(context.WithoutCancel(ctx), source)
		}
		return s.loss(t, n)
	}
	trainer, steps := nn.NewTrainer(&n.params), cmp.Or(r.Steps, defaultSteps)
	for step := range steps {
		trainer.Step(nn.Cosine(rate, step, steps), shards, loss)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if r.Progress != nil {
			r.Progress("guide", 1/float64(steps))
		}
	}
	return n, nil
}

// walk adds the lessons of a new task.
func (s *shard) walk(ctx context.Context, source Source) {
	w, task := source(s.rng)
	v, length := newViewer(task), 0
	for l := range search.Lessons(ctx, w, s.rng) {
		seen := lesson{make([]view, len(l.Branches)), make([]float32, len(l.Branches)), l.Best(s.rng)}
		for i, b := range l.Branches {
			seen.views[i], seen.remaining[i] = v.view(b), float32(l.Remaining[i])
		}
		s.lessons = append(s.lessons, seen)
		length++
		if length == maxWalk {
			break
		}
	}
	s.lessons = s.lessons[max(0, len(s.lessons)-keptLessons):]
}

func (s *shard) loss(t *nn.Tape, n *Network) *nn.Value {
	choices := len(s.lessons[0].views)
	x, want := t.Input(shardLessons*choices, guises*features), t.Input(shardLessons*choices, 1)
	best := make([]int, shardLessons)
	for i := range best {
		l := &s.lessons[s.rng.IntN(len(s.lessons))]
		for j := range l.views {
			l.views[j].write(x.Row(i*choices + j))
		}
		copy(want.Data[i*choices:], l.remaining)
		best[i] = l.best
	}
	remaining := n.remaining(t, x)
	logits := t.Scale(t.Reshape(remaining, shardLessons, choices), -sharpness)
	return t.Add(t.CrossEntropy(logits, best), t.Scale(t.SquaredError(remaining, want.Matrix), distanceWeight))
}
