// Command traingrid trains the network that guides the search for grid programs. It draws inputs, samples programs by
// their primitives' declared costs, runs them, and teaches the network to tell from the grids what each program uses.
//
//	go generate ./internal/world/grid/guide
package main

import (
	"context"
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/guide"
	"github.com/likewise/likewise/internal/world/grid/term"
)

func main() {
	log.SetFlags(0)
	tasks := flag.Int("tasks", 60_000, "how many tasks to generate")
	if flag.Parse(); flag.NArg() != 1 || *tasks < 1 {
		log.Fatal("usage: traingrid [-tasks N] FILE")
	}
	r := rand.New(rand.NewPCG(1, 0))
	data, err := train(context.Background(), r, generate(r, *tasks))
	if err == nil {
		err = os.WriteFile(flag.Arg(0), data, 0o644)
	}
	if err != nil {
		log.Fatal("traingrid: ", err)
	}
}

// A sample is a task as it looks under one segmentation.
type sample struct {
	features     []uint8
	segmentation string
	// uses names the primitives of the steps that work with this segmentation. It is empty if none does.
	uses []string
}

// generate returns the samples of some tasks. For each task it has the program's own segmentations, and a few others.
func generate(r *rand.Rand, tasks int) (samples []sample) {
	const tasksPerInputs, others = 4, 2
	for tasks > 0 {
		s := newSampler(r)
		for range tasksPerInputs {
			t := s.task()
			if len(t.steps) == 0 {
				continue
			}
			tasks--
			change := guide.Observe(t.pairs(), grid.Role(s.background))
			var seen []*term.Segmentation
			for i := range len(t.steps) + others {
				by := s.segmentation()
				if i < len(t.steps) {
					by = t.steps[i].Segmentation
				}
				if !slices.Contains(seen, by) {
					seen, samples = append(seen, by), append(samples, s.sample(t, change, by))
				}
			}
		}
	}
	return samples
}

func (s *sampler) sample(t task, change *guide.Change, by *term.Segmentation) sample {
	x := sample{segmentation: guide.NameOf(by)}
	for _, f := range change.Features(s.scenesOf(by)) {
		x.features = append(x.features, uint8(f))
	}
	var note func(*term.Term)
	note = func(t *term.Term) {
		if t != nil {
			x.uses = append(x.uses, t.Name)
			for _, arg := range t.Args {
				note(arg)
			}
		}
	}
	for i, st := range t.steps {
		if st.Segmentation = by; s.gives(st, t.grids[i], t.grids[i+1]) {
			for _, c := range st.clauses() {
				note(c.Condition)
				note(c.Shape)
				note(c.Colour)
			}
		}
	}
	return x
}

// A target says which outputs a sample teaches, and what they should be.
type target struct{ taught, used []float32 }

// outputs names the network's outputs: the primitives, and then the segmentations.
type outputs struct {
	names      []string
	places     map[string]int
	primitives int
}

func newOutputs(samples []sample) outputs {
	o := outputs{places: map[string]int{}}
	add := func(name string) {
		if _, ok := o.places[name]; !ok {
			o.places[name], o.names = len(o.names), append(o.names, name)
		}
	}
	for _, p := range term.Standard {
		if p.Cost != world.Impossible && p != subject.Primitive {
			add(p.Name)
		}
	}
	o.primitives = len(o.names)
	for _, x := range samples {
		add(x.segmentation)
	}
	return o
}

// set fills in a sample's target. It teaches its own segmentation and, if that is used, all the primitives.
func (o outputs) set(t target, x sample) {
	clear(t.taught)
	clear(t.used)
	t.taught[o.places[x.segmentation]] = 1
	if len(x.uses) > 0 {
		t.used[o.places[x.segmentation]] = 1
		for i := range o.primitives {
			t.taught[i] = 1
		}
	}
	for _, name := range x.uses {
		if i, ok := o.places[name]; ok {
			t.used[i] = 1
		}
	}
}

// baseOdds returns the log of the odds that each output is used, whatever the features.
func (o outputs) baseOdds(samples []sample) []float32 {
	n := len(o.names)
	t, sums, odds := target{make([]float32, n), make([]float32, n)}, target{make([]float32, n), make([]float32, n)}, make([]float32, n)
	for _, x := range samples {
		o.set(t, x)
		for i := range n {
			sums.taught[i], sums.used[i] = sums.taught[i]+t.taught[i], sums.used[i]+t.used[i]
		}
	}
	for i := range n {
		odds[i] = float32(math.Log(float64((sums.used[i] + 1) / (sums.taught[i] - sums.used[i] + 1))))
	}
	return odds
}

// train returns the file of a network whose outputs, added to the base odds, predict the samples.
func train(ctx context.Context, r *rand.Rand, samples []sample) ([]byte, error) {
	const batch, epochs, rate, decay = 128, 10, 0.004, 0.05
	o := newOutputs(samples)
	var params nn.Params
	layers, base := params.MLP("guide", guide.Features, guide.Hidden, len(o.names)), o.baseOdds(samples)
	params.Init(r)
	clear(layers[1].Weights().Data)
	loss := func(t *nn.Tape, next func() sample) *nn.Value {
		in, bases := t.Input(batch, guide.Features), t.Input(batch, len(base))
		taught, used := t.Input(batch, len(base)), t.Input(batch, len(base))
		for row := range batch {
			x := next()
			for i, f := range x.features {
				in.Row(row)[i] = float32(f) / guide.Unit
			}
			o.set(target{taught.Row(row), used.Row(row)}, x)
			copy(bases.Row(row), base)
		}
		return t.BinaryCrossEntropy(t.Mul(t.Add(t.MLP(in, layers), bases), taught), used.Matrix)
	}
	// One sample in twenty is held out, to report what the network has learned.
	held, taught := samples[:len(samples)/20+1], samples[len(samples)/20:]
	heldLoss := func() (mean float32) {
		batches, i := len(held)/batch+1, 0
		for range batches {
			mean += nn.Infer(func(t *nn.Tape) *nn.Value {
				return loss(t, func() sample { i++; return held[i%len(held)] })
			}).Data[0] / float32(batches)
		}
		return mean
	}
	before := heldLoss()
	run := sgd.Run{
		Params: []*nn.Params{&params}, Steps: epochs*len(taught)/batch + 1, Rate: rate, Decay: decay,
		Loss: func(t *nn.Tape, _ int) *nn.Value { return loss(t, func() sample { return pick(r, taught...) }) },
	}
	if err := run.Do(ctx); err != nil {
		return nil, err
	}
	log.Printf("%d samples; on those held out, the network saves %.2f nats each over the base rates", len(samples), before-heldLoss())
	return guide.Format.Marshal(o.names, &params)
}
