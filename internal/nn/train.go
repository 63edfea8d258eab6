package nn

import (
	"math"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// Adam's usual constants.
const (
	beta1   = 0.9
	beta2   = 0.999
	epsilon = 1e-8
)

// A Trainer fits weights with Adam, a step at a time; package sgd has the usual loop around it.
// Nothing else may use them during a step.
type Trainer struct {
	// Clip, unless zero, is the greatest norm of a step's whole gradient. A longer
	// one is scaled down to it.
	Clip float32

	// Decay is AdamW's weight decay: each step first takes the share rate×Decay
	// off all weights but biases.
	Decay float32

	slots map[*weight]int // where each weight starts in a gradient
	size  int             // length of a gradient
	steps int

	team   kernel.Team
	pass   pass
	update update
}

// NewTrainer returns a trainer of the weights declared so far in params. All
// other weights are frozen: gradients flow through their layers, but none is
// computed for them.
func NewTrainer(params ...*Params) *Trainer {
	tr := &Trainer{slots: make(map[*weight]int)}
	for _, p := range params {
		for _, w := range p.weights {
			if _, listed := tr.slots[w]; !listed {
				tr.slots[w] = tr.size
				tr.update.add(w, tr.size)
				tr.size += roundToLine(len(w.Data))
			}
		}
	}
	tr.update.m, tr.update.v = make([]float32, tr.size), make([]float32, tr.size)
	return tr
}

// Step makes one update at the given learning rate, and returns the mean loss
// before it. It calls loss once for each shard of the batch, with an empty tape,
// for a 1×1 value. Shards run at once on all cores, so each needs its own random
// numbers; a single one runs on the caller's goroutine. Their gradients are
// averaged in order, so the weights do not depend on the number of cores.
//
// After the first few, a step allocates nothing, provided that loss is not a
// closure made afresh for each.
func (tr *Trainer) Step(rate float32, shards int, loss func(t *Tape, shard int) *Value) float32 {
	if shards < 1 {
		panic("nn: a step needs at least one shard")
	}
	p, u := &tr.pass, &tr.update
	for len(p.grads) < shards {
		p.tapes = append(p.tapes, &Tape{slots: tr.slots, transposes: make(map[*weight]transpose)})
		p.grads = append(p.grads, make([]float32, tr.size))
		p.losses = append(p.losses, 0)
	}
	p.loss, p.shards, p.step = loss, shards, tr.steps
	tr.team.Run(shards, p)

	tr.steps++
	correction := math.Sqrt(1 - math.Pow(beta2, float64(tr.steps)))
	u.grads = p.grads[:shards]
	u.step = kernel.AdamStep{
		Scale:   1 / float32(shards),
		Beta1:   beta1,
		Beta2:   beta2,
		Rate:    rate * float32(correction/(1-math.Pow(beta1, float64(tr.steps)))),
		Epsilon: float32(epsilon * correction),
	}
	u.keep = 1 - rate*tr.Decay
	if tr.Clip > 0 {
		u.clip(tr.Clip)
	}
	if shards > 1 && shards*tr.size >= parallelUpdate {
		tr.team.Run(len(u.spans), u)
	} else {
		for i := range u.spans {
			u.Do(0, i)
		}
	}
	return kernel.Sum(p.losses[:shards]) / float32(shards)
}

// A pass is the job of finding each shard's loss and gradient.
type pass struct {
	loss   func(*Tape, int) *Value
	shards int
	step   int
	tapes  []*Tape     // by worker, so that an arena stays in its core's cache
	grads  [][]float32 // by shard
	losses []float32   // by shard
}

// Do runs one shard forward and backward.
func (p *pass) Do(worker, shard int) {
	t := p.tapes[worker]
	t.Reset()
	t.grads, t.sharing, t.step = p.grads[shard], p.shards > 1, p.step
	loss := p.loss(t, shard)
	clear(t.grads)
	t.backward(loss)
	p.losses[shard] = loss.Data[0]
}

const (
	// spanSize is how many weights are updated together: 16 KB of summed
	// gradient, which stays in the first-level cache.
	spanSize = 4096

	// parallelUpdate is the fewest floats of gradient, some 50 µs of work, that
	// are worth waking other cores for.
	parallelUpdate = 1 << 18
)

// An update is the job of summing the shards' gradients and moving the weights.
type update struct {
	spans []span
	m, v  []float32 // Adam's moments, laid out like a gradient
	grads [][]float32
	step  kernel.AdamStep
	keep  float32 // the share of a weight that decay leaves
}

type span struct {
	weights []float32
	at      int // where they start in a gradient
	decays  bool
}

func (u *update) add(w *weight, at int) {
	for i := 0; i < len(w.Data); i += spanSize {
		u.spans = append(u.spans, span{w.Data[i:min(i+spanSize, len(w.Data))], at + i, len(w.shape) > 1})
	}
}

// sum adds up part of every shard's gradient in that of the first, and returns it.
func (u *update) sum(from, to int) []float32 {
	sum := u.grads[0][from:to]
	for _, g := range u.grads[1:] {
		kernel.Add(sum, g[from:to])
	}
	return sum
}

// clip scales the step so that the norm of the gradient is at most limit.
func (u *update) clip(limit float32) {
	length := u.step.Scale * norm(u.sum(0, len(u.m)))
	u.grads = u.grads[:1]
	if length > limit {
		u.step.Scale *= limit / length
	}
}

// Do updates one span.
func (u *update) Do(_, part int) {
	s := u.spans[part]
	if s.decays && u.keep != 1 {
		kernel.Affine(s.weights, s.weights, u.keep, 0)
	}
	from, to := s.at, s.at+len(s.weights)
	kernel.Adam(s.weights, u.m[from:to], u.v[from:to], u.sum(from, to), u.step)
}

// Cosine returns the learning rate for a step, counted from 0, of a run of steps.
// It climbs to peak over the first 3% of the run, then falls to zero along a cosine.
func Cosine(peak float32, step, steps int) float32 {
	warmUp := steps * 3 / 100
	switch {
	case step >= steps:
		return 0
	case step < warmUp:
		return peak * float32(step+1) / float32(warmUp)
	}
	progress := float64(step-warmUp) / float64(steps-warmUp)
	return peak * float32(1+math.Cos(math.Pi*progress)) / 2
}
