package synth

import (
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/guide"
)

func TestGuideReachesAProgramSoonerAtTheSameCost(t *testing.T) {
	task := taskOf(t, rand.New(rand.NewPCG(1, 2)), 10, "out each:parts8/all/ray.it.outward.it/own/behind out")
	firstFit := func(l Language) (fit grid.Proposal, work int64) {
		for work = millisecond; work < 300*millisecond; work = work * 5 / 4 {
			for _, p := range l.Induce(meterOf(t.Context(), work), task) {
				if solves(t, p.Program, task.Examples) {
					return p, work
				}
			}
		}
		t.Fatal("nothing fits")
		return fit, work
	}
	guided := standard
	guided.Guide = guide.Default()
	want, without := firstFit(standard)
	got, with := firstFit(guided)
	if with >= without || got.Cost != want.Cost {
		t.Errorf("with the guide, %v takes a work of %d; without it, %v takes %d", got, with, want, without)
	}
}
