package scene

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/task"
)

const (
	steps = 2000
	rate  = 0.01
	// maxNoise is the greatest standard deviation of the noise that the networks learn to
	// undo, so that errors do not add up. It is set by the factor whose encodings lie
	// closest together: that of places, with 55 values.
	maxNoise = 0.7
	// leastRows is the least size of a batch. A factor with fewer values repeats them.
	leastRows = 64

	relateShare = 0.6  // the selectors' share of the training time, roughly
	largeSets   = 20   // objects in the sets that selectors are tested on
	driftSteps  = 1000 // transforms in the test of whether errors add up
)

// Train makes the model of a design. A seed gives the same weights on any number
// of threads. Progress is told of each share of the work, from several goroutines.
func Train(ctx context.Context, d Design, seed uint64, progress func(stage string, share float64)) (*Model, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	m := newModel(d)
	descend := func(stream int, params *nn.Params, loss func(*nn.Tape, *rand.Rand) *nn.Value) error {
		rng := rand.New(rand.NewPCG(seed, uint64(stream)))
		params.Init(rng)
		shard := func(t *nn.Tape, _ int) *nn.Value { return loss(t, rng) }
		defer progress("transforms", (1-relateShare)/float64(1+len(m.nets)))
		return sgd.Run{Params: []*nn.Params{params}, Steps: steps, Rate: rate, Loss: shard}.Do(ctx)
	}
	if err := descend(0, &m.space, m.spaceLoss); err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, n := range m.nets {
		group.Go(func() error { return descend(1+i, &n.params, m.netLoss(n)) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var told float64
	if err := m.relate.Train(ctx, seed, func(done float64) { progress("selectors", relateShare*(done-told)); told = done }); err != nil {
		return nil, err
	}
	return m, nil
}

// spaceLoss is that of an autoencoder for each factor. The noise pushes encodings apart.
func (m *Model) spaceLoss(t *nn.Tape, rng *rand.Rand) *nn.Value {
	loss := t.Input(1, 1)
	for f, decoder := range m.decoders {
		logits := t.Dense(t.Noisy(m.encodeFactor(t, f), rng, 2*maxNoise), decoder, nn.Linear)
		loss = t.Add(loss, t.CrossEntropy(logits, upTo(logits.Rows)))
	}
	return loss
}

// netLoss teaches a network to reach the encoding of the exact result.
func (m *Model) netLoss(n *net) func(*nn.Tape, *rand.Rand) *nn.Value {
	var from, to []int
	for len(from) < leastRows {
		for v, result := range n.target {
			from, to = append(from, v), append(to, int(result))
		}
	}
	return func(t *nn.Tape, rng *rand.Rand) *nn.Value {
		codes := t.Const(m.encodings()[n.factor])
		return t.SquaredError(n.apply(t, t.Noisy(t.Gather(codes, from), rng, maxNoise)), t.Gather(codes, to).Matrix)
	}
}

// Accuracies tests the networks that the world offers: on every value, along a long
// random program on raw latents, and on sets larger than any in training.
func (m *Model) Accuracies(seed uint64) ([]task.Accuracy, error) {
	var scores []task.Accuracy
	exact := m.exactTables()
	// Transforms that change a shape are numbered, and get their names only in a task.
	offered := func(family, name string) bool {
		return m.offers(name, family) || family == "become" && slices.ContainsFunc(m.Transforms, changesShape)
	}
	for _, family := range Families {
		a := task.Accuracy{Part: family, On: "every value"}
		for i, mv := range m.transforms {
			for f, table := range exact[i] {
				for v, want := range table {
					if mv.Family == family && offered(family, mv.Name) {
						a.Count(m.tables()[i][f][v] == want)
					}
				}
			}
		}
		if a.Total > 0 {
			scores = append(scores, a)
		}
	}

	drift, rng := task.Accuracy{Part: fmt.Sprint(driftSteps, " transforms in a row"), On: "every step"}, rand.New(rand.NewPCG(seed, 0))
	want := symbol{countFactor: MaxCount / 2, xFactor: uint8(place(0, MaxSide)), yFactor: uint8(place(0, MaxSide))}
	z := m.encode(want)
	for range driftSteps {
		i := rng.IntN(len(m.transforms))
		m.transformLatent(&z, i)
		want = want.after(&exact[i])
		drift.Count(m.decode(&z) == want)
	}
	scores = append(scores, drift)
	for _, a := range m.relate.Accuracies(seed, largeSets) {
		if !m.usesSetNetwork(a.Part) {
			continue
		}
		scores = append(scores, task.Accuracy{Part: a.Part, On: fmt.Sprint("sets of ", largeSets), Right: a.Right, Total: a.Total})
	}
	return scores, nil
}

// usesSetNetwork reports whether some primitive of the world uses the named network of package relate.
func (d *Design) usesSetNetwork(part string) bool {
	classes := []string{anonymous + "1"}
	for _, s := range d.Shapes {
		classes = append(classes, s.Name)
	}
	return slices.ContainsFunc(d.primitives(nil, classes), func(p primitive) bool {
		return p.selector == part || part == "nearest" && p.relation != "" || part == "toward" && p.relation == moveToward
	})
}
