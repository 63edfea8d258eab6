package sgd

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/likewise/likewise/internal/nn"
)

// toward returns a run that moves a single weight, which it also returns, to target.
func toward(target float32) (Run, *float32) {
	params := new(nn.Params)
	table := params.Table("x", 1, 1)
	loss := func(t *nn.Tape, _ int) *nn.Value {
		return t.SquaredError(t.Lookup(table, []int{0}), nn.Matrix{Rows: 1, Cols: 1, Data: []float32{target}})
	}
	return Run{Params: []*nn.Params{params}, Steps: 300, Rate: 0.1, Loss: loss}, &table.Weights().Data[0]
}

func TestRunConverges(t *testing.T) {
	run, x := toward(2)
	prepared := 0
	run.Prepare = func(int) { prepared++ }
	if err := run.Do(t.Context()); err != nil || math.Abs(float64(*x-2)) > 0.01 || prepared != run.Steps {
		t.Errorf("got %v after %d steps, and the error %v", *x, prepared, err)
	}
}

func TestRunStopsEarly(t *testing.T) {
	run, x := toward(2)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := run.Do(ctx); !errors.Is(err, context.Canceled) || *x != 0 {
		t.Errorf("cancelled: got %v, and the error %v", *x, err)
	}
	run, _ = toward(math.MaxFloat32)
	if err := run.Do(t.Context()); !errors.Is(err, ErrDiverged) {
		t.Errorf("got the error %v, want %v", err, ErrDiverged)
	}
}

func TestBestOfKeepsTheLowestLoss(t *testing.T) {
	run, x := toward(0)
	losses := []float32{3, 1, 1, 2}
	err := BestOf(run.Params[0], len(losses), func(attempt int) (float32, error) {
		*x = float32(attempt)
		return losses[attempt], nil
	})
	if err != nil || *x != 1 {
		t.Errorf("kept attempt %v, with the error %v", *x, err)
	}
}
