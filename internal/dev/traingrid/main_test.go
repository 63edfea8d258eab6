package main

import (
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/arc"
	"github.com/likewise/likewise/internal/world/grid/guide"
	"github.com/likewise/likewise/internal/world/grid/machine"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

func TestSampledProgramsReplay(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for tasks := 0; tasks < 100; {
		s := newSampler(r)
		task := s.task()
		if len(task.steps) == 0 {
			continue
		}
		tasks++
		p := append(machine.BackgroundWords(grid.Role(s.background)), program.Out)
		for _, st := range task.steps {
			for _, c := range st.clauses() {
				p = append(p, c.String(), program.Out)
			}
		}
		for _, e := range task.pairs() {
			if got, err := arc.Run(term.Standard, p, e.Input, nil); err != nil || !got.Equal(e.Output) {
				t.Fatalf("%s does not give its task's output (error: %v)", p, err)
			}
		}
		if grid.All(task.pairs(), grid.Grid.Equal) {
			t.Errorf("%s changes nothing", p)
		}
	}
}

func TestIdlePartsAreRejected(t *testing.T) {
	in := grid.New(7, 7)
	in.Set(1, 1, 3)
	in.Set(5, 4, 4)
	s := &sampler{inputs: []grid.Grid{in}, scenes: map[*term.Segmentation][]*term.Scene{}}
	for text, want := range map[string]bool{
		"all/halo.it.around/5":                  false,
		"is.colour.it.3/halo.it.around/own":     false,
		"solid.it/halo.it.around/5":             true,
		"all/halo.box.it.around/5":              true,
		"all/halo.it.around/colour.it":          true,
		"not.not.is.colour.it.3/halo.it.down/5": true,
	} {
		c, err := term.Standard.ParseClause("each:parts/" + text)
		if err != nil {
			t.Fatal(err)
		}
		st := step{Clause: c}
		if got := s.reducible(st, s.inputs, []grid.Grid{s.draw(st, 0, in)}); got != want {
			t.Errorf("%s: reducible is %t", text, got)
		}
	}
}

func TestTrainingLearnsWhatGoesWithATask(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	data, err := train(t.Context(), r, generate(r, 400))
	if err != nil {
		t.Fatal(err)
	}
	network, err := guide.Unmarshal(data)
	if err != nil {
		t.Fatal(err)
	}
	// A task that moves its subjects erases them, in the background's colour.
	var sums, counts [2]int
	for counts[1] < 20 {
		s := newSampler(r)
		if task := s.task(); len(task.steps) == 1 {
			st := task.steps[0]
			odds := network.Predict(guide.Observe(task.pairs(), grid.Role(s.background)), s.scenesOf(st.Segmentation))
			sums[grid.OneIf(st.moves)] += odds("background")
			counts[grid.OneIf(st.moves)]++
		}
	}
	if others, moves := sums[0]/counts[0], sums[1]/counts[1]; moves < others+10 {
		t.Errorf("the mean log odds of the background's colour are %d for moves, and %d for other tasks", moves, others)
	}
}
