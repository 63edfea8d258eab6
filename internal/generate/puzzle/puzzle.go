// Package puzzle makes figure puzzles with known answers: analogies, matrices, series and odd ones out.
//
// A puzzle starts from a design, such as one shape inside another. The design has traits, each with a few levels,
// and draws a figure for any choice of levels. Each form sets the levels of its panels by rules, and keeps the
// puzzle only if the rules can be seen and no other rule of this package gives another answer.
//
// [Settings.Puzzle] makes a puzzle of figures, and [Puzzle.Task] draws it in a [Style].
//
// The package shares no rules with the solver, so that it is an independent check of it.
package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

// A Puzzle is one question in figures, with its key. An analogy has one example.
type Puzzle struct {
	task.Parts[figure.Figure]
	// Choice is the index of the right choice.
	Choice int
	// Rules are the kinds of rule that it uses, in alphabetical order.
	Rules []Rule
	// Difficulty runs from 1 to [MaxDifficulty]. A simple rule adds 1 to it, and a harder one more.
	Difficulty int
	// Explanation is the rule, in plain words.
	Explanation string
	// Design names the kind of figure, such as "nested".
	Design string
}

// Answer returns the right choice.
func (p Puzzle) Answer() figure.Figure { return p.Choices[0][p.Choice] }

// The limits of [Settings].
const (
	MaxDifficulty = 3
	MinChoices    = 4
	MaxChoices    = 8
)

// Settings describe the puzzles wanted. A field that is left zero allows anything.
type Settings struct {
	Forms []task.Form
	// Rules keeps puzzles in which each rule is of one of these kinds. A rule of a matrix or series
	// has two kinds, such as [Step] and [Turn], and either will do.
	Rules      []Rule
	Difficulty int
	Choices    int
	Look
}

// A Look limits the figures of a puzzle.
type Look struct {
	// Clear keeps to differences that a person sees at a glance in a panel an inch wide: one grey, three sizes,
	// seven corners, and turns by eighths. Nothing then varies without a rule.
	Clear bool
	// Monochrome uses no colours.
	Monochrome bool
}

// Most random puzzles fail some check. A form, a difficulty and a design are kept for several tries, so that those
// which fail more often are not much rarer. The rarest kinds of rule need about a hundred designs.
const (
	rounds      = 12
	designTries = 100
	levelTries  = 25
)

// progressiveShare is the least share of matrices and series in which some law does more than repeat levels.
// Repeats suit every trait, so they would otherwise crowd out the rest.
const progressiveShare = 0.75

// ErrNoPuzzle means that the settings ask for what does not exist, such as a sum in an odd one out.
var ErrNoPuzzle = errors.New("no puzzle has that form, rule and difficulty together: allow more of one of them")

// forms has the function that makes each form. It reports false if this try gave no fair puzzle.
var forms = [...]func(*maker) (Puzzle, bool){
	task.Analogy: (*maker).analogy,
	task.Matrix:  (*maker).matrix,
	task.Series:  (*maker).series,
	task.Odd:     (*maker).odd,
}

// A maker holds what is fixed while one puzzle is tried.
type maker struct {
	*design
	allowed             []Rule // or nil for all
	difficulty, choices int
	// progressive asks for some law that does more than repeat levels.
	progressive bool
}

// Puzzle makes a random puzzle, which depends only on the settings and the state of rng.
func (s Settings) Puzzle(ctx context.Context, rng *rand.Rand) (Puzzle, error) {
	if err := s.check(); err != nil {
		return Puzzle{}, err
	}
	if len(s.Forms) == 0 {
		s.Forms = []task.Form{task.Analogy, task.Matrix, task.Series, task.Odd}
	}
	difficulties := span(cmp.Or(s.Difficulty, 1), cmp.Or(s.Difficulty, MaxDifficulty))
	for range rounds {
		for _, form := range shuffled(rng, s.Forms) {
			for _, difficulty := range shuffled(rng, difficulties) {
				m := maker{
					allowed:     s.Rules,
					difficulty:  difficulty,
					choices:     cmp.Or(s.Choices, pick(rng, usualChoices[form])),
					progressive: len(s.Rules) == 0 && chance(rng, progressiveShare),
				}
				if p, ok := m.try(ctx, rng, form, s.Look); ok || ctx.Err() != nil {
					return p, ctx.Err()
				}
			}
		}
	}
	return Puzzle{}, ErrNoPuzzle
}

// try looks for a fair puzzle of a form, in one random design after another.
func (m *maker) try(ctx context.Context, rng *rand.Rand, form task.Form, look Look) (Puzzle, bool) {
	for i := 0; i < designTries && ctx.Err() == nil; i++ {
		m.design = newDesign(rng, look)
		for range levelTries {
			if p, ok := forms[form](m); ok {
				p.Difficulty, p.Design = m.difficulty, m.name
				return p, true
			}
		}
	}
	return Puzzle{}, false
}

// usualChoices are the numbers of choices that printed tests offer in each form.
var usualChoices = [...][]int{
	task.Analogy: {4, 5, 5, 6},
	task.Matrix:  {4, 5, 6, 8},
	task.Series:  {4, 5, 5},
	task.Odd:     {4, 5, 5, 5, 6},
}

func (s Settings) check() error {
	if s.Difficulty < 0 || s.Difficulty > MaxDifficulty {
		return fmt.Errorf("the difficulty is %d, but runs from 1 to %d", s.Difficulty, MaxDifficulty)
	}
	if s.Choices != 0 && (s.Choices < MinChoices || s.Choices > MaxChoices) {
		return fmt.Errorf("a puzzle has %d to %d choices, not %d", MinChoices, MaxChoices, s.Choices)
	}
	for _, form := range s.Forms {
		if int(form) >= len(forms) {
			return fmt.Errorf("there is no form %d", form)
		}
	}
	for _, rule := range s.Rules {
		if rule.Doc() == "" {
			return fmt.Errorf("%q is not a kind of rule", rule)
		}
	}
	return nil
}

// allows reports whether a statement may be used where the difficulty has some points left.
func (m *maker) allows(s statement, points int) bool {
	wanted := func(r Rule) bool { return slices.Contains(m.allowed, r) }
	return s.points <= points && (len(m.allowed) == 0 || slices.ContainsFunc(s.rules, wanted))
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

func shuffled[T any](rng *rand.Rand, all []T) []T {
	all = slices.Clone(all)
	rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

func where[T any](all []T, keep func(T) bool) (kept []T) {
	for _, v := range all {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

func between(rng *rand.Rand, least, most float64) float64 { return least + (most-least)*rng.Float64() }

func chance(rng *rand.Rand, p float64) bool { return rng.Float64() < p }
