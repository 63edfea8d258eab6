package relate

import (
	"context"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
	"github.com/likewise/likewise/internal/nn/sgd"
)

const (
	trainingObjects = 6 // in the largest set
	batchSets       = 32
	trainingSteps   = 1500
	peakRate        = 0.03
)

// Train fits every network afresh to random sets that [Exact] labels. The weights
// depend on the seed alone. Unless it is nil, progress is told the share done.
func (n *Networks) Train(ctx context.Context, seed uint64, progress func(share float64)) error {
	for i, net := range n.all {
		if err := net.train(ctx, rand.New(rand.NewPCG(seed, uint64(i)))); err != nil {
			return err
		}
		if progress != nil {
			progress(float64(i+1) / float64(len(n.all)))
		}
	}
	return nil
}

// train fits the network. A scale that starts with the wrong sign seldom crosses
// zero, since the embedding collapses first. So each sign is tried twice, and the best run is kept.
func (n *network) train(ctx context.Context, rng *rand.Rand) error {
	scales := []float32{1, -1, 1, -1}
	if n.scale.Rows == 0 {
		scales = scales[:1]
	}
	return sgd.BestOf(&n.params, len(scales), func(attempt int) (finalLoss float32, err error) {
		n.params.Init(rng)
		if n.scale.Rows > 0 {
			n.scale.Weights().Data[0] = scales[attempt]
		}
		var b setnet.Batch
		var nearEnd bool // runs are compared by their total loss over the last tenth of the steps
		err = sgd.Run{
			Params: []*nn.Params{&n.params},
			Steps:  trainingSteps,
			Rate:   peakRate,
			Clip:   1,
			Prepare: func(step int) {
				nearEnd = step >= trainingSteps*9/10
				n.reset(&b)
				for range batchSets {
					objects := randomSet(rng, 2+rng.IntN(trainingObjects-1))
					n.addExample(&b, objects, randomCategory(rng, objects))
				}
			},
			Loss: func(t *nn.Tape, _ int) *nn.Value {
				loss := n.loss(t, &b)
				if nearEnd {
					finalLoss += loss.Data[0]
				}
				return loss
			},
		}.Do(ctx)
		return finalLoss, err
	})
}

// addExample appends a set to b, with the exact answers for it.
func (n *network) addExample(b *setnet.Batch, objects []Features, category int) {
	first := b.Objects.Rows
	n.add(b, objects, category)
	switch n.structure {
	case nearestOther:
		for i, o := range objects {
			least := toNearest(objects, i)
			for j, other := range objects {
				b.AddFlag(j != i && distances.same(distance(o, other)-least))
			}
		}
	case direction:
		for i, j := range (Exact{}).Nearest(objects) {
			b.Pairs.Add(first+i, first+j)
			for _, d := range offset(objects[i], objects[j]) {
				b.Answers = append(b.Answers, float64(step(d)+1))
			}
		}
	default:
		for _, kept := range n.exactly(objects, category) {
			b.AddFlag(kept)
		}
	}
}

func (n *network) loss(t *nn.Tape, b *setnet.Batch) *nn.Value {
	y := n.Forward(t, b)
	switch n.structure {
	case direction:
		return b.ClassLoss(t, y)
	case nearestOther:
		y = setnet.TiesWithBest(t, y, b.Pairs.Ends, b.Pairs.From, tolerance)
	}
	return b.BinaryLoss(t, y)
}
