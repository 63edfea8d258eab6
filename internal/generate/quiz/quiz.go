// Package quiz makes sets of puzzles to hand to people.
//
// Package puzzle knows which of its own rules a puzzle allows. Here the solver, which shares none of them,
// also checks each puzzle from its pictures alone, as package check does for any author's.
package quiz

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/solve/check"
	"github.com/likewise/likewise/internal/task"
)

// Settings describe a set of puzzles.
type Settings struct {
	puzzle.Settings
	Count int
	Seed  uint64
	// Style is that of the pictures. If it is nil, each puzzle has a random one.
	Style *puzzle.Style
	// Unchecked keeps puzzles without asking the solver, even if they repeat or are not [puzzle.Look.Clear].
	// Only such a set can measure the solver.
	Unchecked bool
}

// An Item is a puzzle and its pictures.
type Item struct {
	puzzle.Puzzle
	Pictures task.Task
}

const (
	// mostTries bounds the puzzles that are made for one place in a set. If one in ten passes, one place in 40,000 fails.
	mostTries = 100
	// likeTries of them have the form and difficulty of the first, so that those which fail more often are not much rarer.
	likeTries = 8
	// For themeTries of them, the theme must differ from those of the last recentPuzzles, which fill a long worksheet.
	themeTries, recentPuzzles = 16, 30
	// ahead is how many puzzles, for each core, may wait for an earlier one.
	ahead = 8
)

// ErrTooFew means that puzzles of the kind wanted exist, but that the solver confirms too few different ones.
var ErrTooFew = errors.New("allow more forms, rules or difficulties")

// Each makes the puzzles on all cores, and calls keep with each in order, until it returns an error.
// A puzzle depends on neither the number of cores nor the count.
func (s Settings) Each(ctx context.Context, keep func(i int, item Item) error) error {
	s.Clear = s.Clear || !s.Unchecked
	group, ctx := errgroup.WithContext(ctx)
	cores := runtime.GOMAXPROCS(0)
	group.SetLimit(cores + 1)
	places := make(chan *place, ahead*cores)
	group.Go(func() error {
		var earlier []puzzle.Likeness
		for p := range places {
			// Only now are all the earlier puzzles known, so a repeat is replaced here.
			if <-p.done; p.err == nil && p.repeats(earlier) {
				p.fill(ctx, earlier)
			}
			if p.err != nil {
				return p.err
			}
			earlier = append(earlier[max(0, len(earlier)-MaxSheetCount):], p.likeness)
			if err := keep(p.index, p.item); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
	for i := 0; i < s.Count && ctx.Err() == nil; i++ {
		p := &place{Settings: s, index: i, rng: generate.Rand(s.Seed, i), done: make(chan struct{})}
		select {
		case places <- p:
			group.Go(func() error {
				defer close(p.done)
				p.fill(ctx, nil)
				return nil
			})
		case <-ctx.Done():
		}
	}
	close(places)
	return group.Wait()
}

// A place is the search for one puzzle of a set.
type place struct {
	Settings
	index, tries int
	rng          *rand.Rand
	// done is closed once item or err has first been set.
	done     chan struct{}
	item     Item
	likeness puzzle.Likeness
	err      error
}

// repeats reports whether the item is too like one of the earlier puzzles. Narrow settings
// have few themes, so a new one is insisted on only for some tries.
func (p *place) repeats(earlier []puzzle.Likeness) bool {
	recent := earlier[max(0, len(earlier)-recentPuzzles):]
	return !p.Unchecked && (slices.ContainsFunc(earlier, p.likeness.Repeats) ||
		p.tries < themeTries && slices.ContainsFunc(recent, p.likeness.SharesTheme))
}

// fill sets item to the next puzzle that passes the check, and repeats none of the earlier ones.
func (p *place) fill(ctx context.Context, earlier []puzzle.Likeness) {
	for ; p.tries < mostTries; p.tries++ {
		var made puzzle.Puzzle
		if made, p.err = p.next(ctx); p.err != nil {
			return
		}
		if p.item, p.likeness = (Item{Puzzle: made}), made.Likeness(); p.repeats(earlier) {
			continue
		}
		style := p.Style
		if style == nil {
			style = new(puzzle.RandomStyle(p.rng))
		}
		p.item.Pictures = made.Task(*style, p.rng)
		passed := p.Unchecked
		if !passed {
			passed, p.err = passes(ctx, p.item)
		}
		if passed || p.err != nil {
			return
		}
	}
	p.err = fmt.Errorf("none of %d tries at puzzle %d gave a new one with exactly one answer that the solver is sure of: %w", mostTries, p.index+1, ErrTooFew)
}

// next makes a puzzle that has not been checked.
func (p *place) next(ctx context.Context) (puzzle.Puzzle, error) {
	if last := p.item; last.Difficulty > 0 && p.tries < likeTries {
		like := p.Settings.Settings
		like.Forms, like.Difficulty = []task.Form{last.Form}, last.Difficulty
		if made, err := like.Puzzle(ctx, p.rng); !errors.Is(err, puzzle.ErrNoPuzzle) {
			return made, err
		}
	}
	return p.Puzzle(ctx, p.rng)
}

// passes reports whether exactly one choice fits, and it is the key. No choice may stand out, right or wrong:
// if only a wrong one could, then to stand out would be a sign of being wrong.
func passes(ctx context.Context, item Item) (bool, error) {
	reports, err := check.Figures(ctx, item.Pictures)
	if err != nil {
		return false, err
	}
	r := reports[0]
	return r.Verdict(&item.Choice) == check.Sound && r.Confidence >= check.Sure && r.Standout == nil, nil
}
