// Package sweep does many independent runs, on this machine or on a Slurm cluster, and keeps each result in a file
// of its own. So a run that is killed or fails does not affect the others, and a sweep that is started again does
// only what is missing.
//
// A caller adds runs to a Plan through their Kind, and then calls Plan.Do. A Run is plain data: any process that
// knows its kind can give it to Execute.
package sweep

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
)

// A Run is one measurement to make: a [Kind], by name and revision, with its settings and a seed.
type Run struct {
	Kind     string          `json:"kind"`
	Revision int             `json:"revision"`
	Settings json.RawMessage `json:"settings"`
	Seed     uint64          `json:"seed"`
}

func (r Run) String() string { return fmt.Sprintf("%s %s, seed %d", r.Kind, r.Settings, r.Seed) }

// A Kind is a measurement that turns settings S and a seed into a result R.
// Both are stored as JSON, and S must hold all else that the result depends on.
type Kind[S, R any] struct {
	// Name begins the names of the result files.
	Name string
	// Revision must rise when Measure changes, so that older results are not used.
	Revision int
	// Alone makes each run wait until no other run of the sweep is on the machine. It is for runs that measure
	// time.
	Alone bool
	// Cost is a guess at a run's CPU-seconds, by which runs are ordered and
	// progress is shown. Nil means 1.
	Cost    func(S) float64
	Measure func(ctx context.Context, settings S, seed uint64) (R, error)
}

// A Measurer is a *Kind with any type parameters, so that different kinds can be in one list.
type Measurer interface {
	makes(Run) bool
	measure(context.Context, Run) (json.RawMessage, error)
}

func (k *Kind[S, R]) makes(r Run) bool { return r.Kind == k.Name && r.Revision == k.Revision }

func (k *Kind[S, R]) measure(ctx context.Context, r Run) (_ json.RawMessage, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	var settings S
	decoder := json.NewDecoder(bytes.NewReader(r.Settings))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&settings); err != nil {
		return nil, fmt.Errorf("settings: %w", err)
	}
	result, err := k.Measure(ctx, settings, r.Seed)
	if err != nil {
		return nil, err
	}
	// Measure may return a partial result without an error when ctx ends. That must not be kept.
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// Execute does a run of one of the given kinds, and keeps its result in dir.
func Execute(ctx context.Context, dir string, r Run, kinds ...Measurer) error {
	i := slices.IndexFunc(kinds, func(k Measurer) bool { return k.makes(r) })
	if i < 0 {
		return fmt.Errorf("no run of kind %q, revision %d: use the likewise that planned it", r.Kind, r.Revision)
	}
	result, err := kinds[i].measure(ctx, r)
	if err != nil {
		return fmt.Errorf("%v: %w", r, err)
	}
	return save(dir, r, result)
}
