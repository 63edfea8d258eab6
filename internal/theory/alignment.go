package theory

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/setnet"
	"github.com/likewise/likewise/internal/sweep"
)

// An Alignment is the M of Definition 3.4: the number of modules, times the greatest of their sample complexities.
type Alignment struct {
	Decomposition
	// Searches and Complexities have an entry for each of the modules.
	Searches     []Search `json:"searches"`
	Complexities []Spread `json:"complexities"`
	M            Spread   `json:"m"`
}

// ByModule lists the modules with their sample complexities.
func (a Alignment) ByModule() string {
	parts := make([]string, len(a.Modules))
	for i, m := range a.Modules {
		parts[i] = fmt.Sprintf("%s: %v", m.Name, a.Complexities[i])
	}
	return strings.Join(parts, "; ")
}

// Align plans a search like s for each module of each decomposition. Once the plan is done, result gives their alignments.
func Align(p *sweep.Plan, decompositions []Decomposition, s Search, seeds []uint64) (result func() []Alignment, err error) {
	planned, found := make([]Alignment, len(decompositions)), make([][][]Complexity, len(decompositions))
	for i, d := range decompositions {
		planned[i].Decomposition, s.Trial.Task, s.Trial.Network = d, d.Task, d.Network
		for _, m := range d.Modules {
			if s.Module = m.Name; m.exact == nil {
				s.Module = ""
			}
			resolved, err := s.Resolve()
			if err != nil {
				return nil, err
			}
			planned[i].Searches, found[i] = append(planned[i].Searches, resolved), append(found[i], Searches.Add(p, resolved, seeds...))
		}
	}
	return func() []Alignment {
		alignments := make([]Alignment, len(planned))
		for i, a := range planned {
			alignments[i] = a.with(found[i])
		}
		return alignments
	}, nil
}

// with completes a from the complexities, by module and then by seed.
func (a Alignment) with(found [][]Complexity) Alignment {
	hardest := slices.Clone(found[0])
	for _, module := range found {
		a.Complexities = append(a.Complexities, NewSpread(module))
		for seed, c := range module {
			if c.Compare(hardest[seed]) > 0 {
				hardest[seed] = c
			}
		}
	}
	for seed, c := range hardest {
		hardest[seed] = Complexity{Samples: len(found) * c.Samples, Reached: c.Reached}
	}
	a.M = NewSpread(hardest)
	return a
}

// A lesson is the samples of one module's step.
type lesson struct {
	lab.Trial
	seed                    uint64
	classes                 int
	train, validation, test []example
}

type example struct {
	in  []float32
	out []float64
}

func newLesson(t lab.Trial, module string, seed uint64) (*lesson, error) {
	d, err := Decompose(t.Task, t.Network)
	if err != nil {
		return nil, err
	}
	m := slices.IndexFunc(d.Modules, func(m Module) bool { return m.Name == module && m.exact != nil })
	if m < 0 {
		return nil, fmt.Errorf("%s on %s has no module %q", t.Network, t.Task, module)
	}
	l := &lesson{Trial: t, seed: seed, classes: d.Modules[m].classes}
	if l.train, err = l.record(d, m, t.Samples, lab.Train); err != nil {
		return nil, err
	}
	if l.validation, err = l.record(d, m, t.TestSamples, lab.Validation); err != nil {
		return nil, err
	}
	l.test, err = l.record(d, m, t.TestSamples, lab.Test)
	return l, err
}

// record runs the algorithm on fresh universes, and keeps one of each run's calls
// of a module, chosen evenly. So the examples are independent, and are distributed as in use.
func (l *lesson) record(d Decomposition, module, count int, stream lab.Stream) ([]example, error) {
	task, err := lab.Find(l.Task)
	if err != nil {
		return nil, err
	}
	universes, err := task.Generate(lab.Size{Objects: l.Objects, Jumps: l.Jumps}, count, l.seed, stream)
	if err != nil {
		return nil, err
	}
	rng, examples := rand.New(rand.NewPCG(l.seed, ^uint64(stream))), make([]example, count)
	for i, u := range universes {
		calls := 0
		d.run(u.Objects, func(m int, in ...float32) []float64 {
			out := d.Modules[m].exact(in, u.Objects.Rows)
			if m == module {
				if calls++; rng.IntN(calls) == 0 {
					examples[i] = example{slices.Clone(in), out}
				}
			}
			return out
		})
	}
	return examples, nil
}

// probe trains an MLP for each component of the step's value.
func (l *lesson) probe(ctx context.Context, samples int) (Probe, error) {
	fresh := slices.Concat(l.validation, l.test)
	squares := make([]float64, len(fresh))
	for component := range l.train[0].out {
		model, err := l.fit(ctx, asSamples(l.train[:samples], component))
		if err != nil {
			return Probe{}, err
		}
		predictions, err := model.Predict(ctx, asSamples(fresh, component))
		if err != nil {
			return Probe{}, err
		}
		for i, y := range predictions {
			squares[i] += (y - fresh[i].out[component]) * (y - fresh[i].out[component])
		}
	}
	share := func(squares []float64) float64 {
		right := 0
		for _, square := range squares {
			if square == 0 || l.classes == 0 && square <= l.Epsilon*l.Epsilon {
				right++
			}
		}
		return float64(right) / float64(len(squares))
	}
	return Probe{samples, share(squares[:len(l.validation)]), share(squares[len(l.validation):])}, nil
}

func (l *lesson) fit(ctx context.Context, train []setnet.Sample) (*setnet.Model, error) {
	model, err := setnet.New(setnet.Design{Network: setnet.MLP, Classes: l.classes, Width: l.Width, Depth: l.Depth}, train, l.seed)
	if err != nil {
		return nil, err
	}
	training, err := setnet.NewTraining(model, train, nil, setnet.Options{Steps: l.Steps, Batch: l.Batch, Rate: l.Rate}, l.seed)
	if err != nil {
		return nil, err
	}
	return model, training.Train(ctx, l.Steps)
}

// asSamples makes each input a set of one object.
func asSamples(examples []example, component int) []setnet.Sample {
	samples := make([]setnet.Sample, len(examples))
	for i, e := range examples {
		samples[i] = setnet.Sample{Objects: nn.Matrix{Rows: 1, Cols: len(e.in), Data: e.in}, Answer: e.out[component]}
	}
	return samples
}
