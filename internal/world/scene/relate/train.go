package relate

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
)

const (
	trainingObjects = 6 // in the largest set
	batchSets       = 32
	trainingSteps   = 1500
	peakRate        = 0.03
)

// A lesson is some weights, and their loss on a batch.
type lesson struct {
	params *nn.Params
	scale  []float32 // a network's scale, if it has one
	loss   func(t *nn.Tape, b *batch) *nn.Value
}

// Train fits every network afresh to random sets that [Exact] labels. The weights
// depend on the seed alone. Unless it is nil, progress is told the share done.
func (n *Networks) Train(ctx context.Context, seed uint64, progress func(share float64)) error {
	lessons := []lesson{
		{&n.nearest.params, n.nearest.scale.Weights().Data, n.nearestLoss},
		{&n.toward.params, nil, n.towardLoss},
	}
	for _, name := range Selectors {
		lessons = append(lessons, n.selectors[name].lesson(name))
	}
	for i, l := range lessons {
		if err := l.learn(ctx, rand.New(rand.NewPCG(seed, uint64(i)))); err != nil {
			return err
		}
		if progress != nil {
			progress(float64(i+1) / float64(len(lessons)))
		}
	}
	return nil
}

// lesson teaches n to answer as the named selector does.
func (n *network) lesson(selector string) lesson {
	l := lesson{params: &n.params, loss: n.selectorLoss(selector)}
	if n.scale.Rows > 0 {
		l.scale = n.scale.Weights().Data
	}
	return l
}

// learn keeps the best of a few runs. A scale that starts with the wrong sign
// seldom crosses zero, for the embedding collapses first, so both signs get a turn.
func (l lesson) learn(ctx context.Context, rng *rand.Rand) error {
	scales := []float32{1, -1, 1, -1}
	if l.scale == nil {
		scales = scales[:1]
	}
	var best []float32
	least := float32(math.Inf(1))
	for _, scale := range scales {
		l.params.Init(rng)
		copy(l.scale, []float32{scale})
		loss, err := l.run(ctx, rng)
		if err != nil {
			return err
		}
		if best == nil || loss < least {
			best, least = l.params.Snapshot(best), loss
		}
	}
	l.params.Restore(best)
	return nil
}

// run trains the weights, and returns the total loss of the last tenth of its steps.
func (l lesson) run(ctx context.Context, rng *rand.Rand) (late float32, err error) {
	b := batch{training: true}
	trainer := nn.NewTrainer(l.params)
	trainer.Clip = 1
	loss := func(t *nn.Tape, _ int) *nn.Value { return l.loss(t, &b) }
	for step := range trainingSteps {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		b.reset()
		for range batchSets {
			objects := randomSet(rng, 2+rng.IntN(trainingObjects-1))
			b.add(objects, randomCategory(rng, objects))
		}
		if v := trainer.Step(nn.Cosine(peakRate, step, trainingSteps), 1, loss); step >= trainingSteps*9/10 {
			late += v
		}
	}
	return late, nil
}

// sets visits each set of b, with the row at which it starts.
func (b *batch) sets(yield func(from int, objects []Object) bool) {
	from := 0
	for _, to := range b.Ends {
		if !yield(from, b.objects[from:to]) {
			return
		}
		from = to
	}
}

func (n *network) selectorLoss(selector string) func(*nn.Tape, *batch) *nn.Value {
	return func(t *nn.Tape, b *batch) *nn.Value {
		target := t.Input(len(b.objects), 1)
		for from, objects := range b.sets {
			for i, kept := range (Exact{}).Select(selector, b.probes[from].Colour, objects) {
				if kept {
					target.Data[from+i] = 1
				}
			}
		}
		return t.BinaryCrossEntropy(n.keep(t, b), target.Matrix)
	}
}

func (n *Networks) nearestLoss(t *nn.Tape, b *batch) *nn.Value {
	scores := n.nearest.pairScores(t, b)
	target, owners := t.Input(scores.Rows, 1), make([]int, 0, scores.Rows)
	for from, objects := range b.sets {
		for i, o := range objects {
			least := toNearest(objects, i)
			for j, other := range objects {
				if j != i && distances.same(distance(o, other)-least) {
					target.Data[len(owners)] = 1
				}
				owners = append(owners, from+i)
			}
		}
	}
	return t.BinaryCrossEntropy(nearBest(t, scores, b.Fans, owners), target.Matrix)
}

func (n *Networks) towardLoss(t *nn.Tape, b *batch) *nn.Value {
	others, labels := make([]int, 0, len(b.objects)), make([]int, 0, 2*len(b.objects))
	for from, objects := range b.sets {
		for i, o := range objects {
			j := nearest(objects, i)
			d := offset(o, objects[j])
			others, labels = append(others, from+j), append(labels, step(d[0])+1, step(d[1])+1)
		}
	}
	return t.CrossEntropy(n.toward.logits(t, b.objects, others), labels)
}
