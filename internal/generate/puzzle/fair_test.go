package puzzle

import (
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

// counting returns a maker whose one trait is a number of dots from 1 to 9.
func counting() (*maker, *trait) {
	d := &design{rng: seeded(0)}
	return &maker{design: d}, d.number(Count, "dots", 1, 9)
}

func TestAnalogyWithRivalIsFound(t *testing.T) {
	m, _ := counting()
	for _, test := range []struct {
		a, b, c, d int
		want       bool
	}{
		{2, 4, 3, 5, true}, // doubling gives 6
		{3, 5, 4, 6, false},
	} {
		q := proportion{a: state{test.a}, b: state{test.b}, c: state{test.c}, d: state{test.d}}
		if got := q.hasRival(m.changes()); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestArguableAnswerIsNeverOffered(t *testing.T) {
	m, dots := counting()
	m.choices = 4
	m.draw = func(s state) (f figure.Figure) {
		for _, at := range dice(dots.in(s), 0.28) {
			f = append(f, dot(at, 0.1))
		}
		return f
	}
	// Three dots become six, so two become four, or arguably five.
	doubles := change{statement: statement{rules: []Rule{Copy}}, traits: m.traits}
	q := proportion{state{3}, state{6}, state{2}, state{4}, []change{doubles}}
	offered := 0
	for range 20 {
		var p Puzzle
		if !m.offer(&p, q.d, nil, q.arguable(), m.traits, nil) {
			continue
		}
		offered++
		if len(p.Answer()) != 4 || slices.ContainsFunc(p.Choices[0], func(f figure.Figure) bool { return len(f) == 5 }) {
			t.Fatalf("the answer has %d dots, or a choice has five", len(p.Answer()))
		}
	}
	if offered == 0 {
		t.Error("no choices were offered")
	}
}

func TestMatrixWithRivalIsFound(t *testing.T) {
	_, dots := counting()
	rows := newCourse("", 3, 3, func(i, j int) int { return 3*i + j })
	b := table{Layout: task.Layout{Missing: 8}, rivals: append(rows.steps(dots), rows.arithmetic(dots)...)}
	if b.determines(dots, []int{1, 2, 3, 1, 2, 3, 3, 4, 5}) {
		t.Error("missed that a sum gives 7 where a step gives 5")
	}
	if !b.determines(dots, []int{1, 2, 3, 2, 3, 4, 3, 4, 5}) {
		t.Error("found a rival to a plain step")
	}
}

func TestRowsOfASumEndDifferently(t *testing.T) {
	m, dots := counting()
	sum := newCourse("", 3, 3, func(i, j int) int { return 3*i + j }).arithmetic(dots)[0]
	for range 50 {
		n := m.sample(sum, 9)
		if n[0]+n[1] != n[2] || n[3]+n[4] != n[5] || n[6]+n[7] != n[8] || !distinct([]int{n[2], n[5], n[8]}) {
			t.Errorf("got %v", n)
		}
	}
}

func TestOnlyTheOddFigureStandsAlone(t *testing.T) {
	checked := 0
	for seed := range 200 {
		m := maker{design: newDesign(seeded(seed), Look{}), choices: 5}
		all := m.properties()
		if all == nil {
			continue
		}
		rule := pick(m.rng, all)
		common := rule.class(m.likely(rule))
		states := m.oddStates(rule, common, all)
		if states == nil {
			continue
		}
		checked++
		for i, s := range states {
			if (rule.class(s) == common) != (i > 0) {
				t.Errorf("seed %d: figure %d is on the wrong side of the rule", seed, i)
			}
			rest := slices.Delete(slices.Clone(states), i, i+1)
			for _, trait := range m.traits {
				if levels := slices.Compact(column(trait, rest)); i > 0 && len(levels) == 1 && levels[0] != trait.in(s) {
					t.Errorf("seed %d: %s sets figure %d apart", seed, trait.name, i)
				}
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d designs of 200 gave an odd one out", checked)
	}
}
