package batch

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise"
)

// A GridScore sums up tasks of grids by both of ARC's rules. A task that could
// not be read or solved for an error is a miss.
type GridScore struct {
	// Two allows both attempts, and First only the first.
	Two   Rules `json:"two_attempts"`
	First Rules `json:"first_attempt"`
	// Unscored counts the tasks that are left out because a test has no truth.
	Unscored int `json:"unscored"`
	// Hash is the SHA-256 of the grids and truths. Names, order and the files' layout play no part.
	Hash string `json:"hash"`
	// Duplicates counts the tasks that repeat an earlier one, and are scored again. Same names each group.
	Duplicates int         `json:"duplicates"`
	Same       [][]string  `json:"same,omitempty"`
	Copies     []CopyScore `json:"copies,omitempty"`
}

// Rules are the two ways to score: tasks with every test right, and tests.
type Rules struct {
	Tasks Ratio `json:"tasks"`
	Tests Ratio `json:"tests"`
}

// A CopyScore compares tasks with their copies, by every test right in two attempts.
type CopyScore struct {
	Variation Variation `json:"variation"`
	Tasks     Ratio     `json:"tasks"`
	// Changed is the tasks that were right just once: Gained in the copy, Lost in the original.
	Changed Ratio `json:"changed"`
	Gained  int   `json:"gained"`
	Lost    int   `json:"lost"`
}

// A mark is one task's part in a GridScore.
type mark struct {
	name       string
	faulty     bool
	task, data digest // without and with the truths
	ranks      []int
	copies     [][]int
}

// The ranks of a test's truth among the attempts, besides 1 and 2.
const (
	Missed  = 0
	Unknown = -1
)

// Rank says which attempt, counting from 1, is the truth. A choice is the only attempt.
func Rank(a likewise.Answer, truth likewise.Truth) int {
	switch {
	case truth.Choice != nil && a.Choice != nil && *a.Choice == *truth.Choice:
		return 1
	case truth.Choice != nil:
		return Missed
	case truth.Output != nil:
		return 1 + slices.IndexFunc(a.Attempts, truth.Output.Grid.Equal)
	}
	return Unknown
}

func (s *Solver) mark(c *Case, truths []likewise.Truth) (mark, error) {
	task, _ := gridsOf(c.Entry)
	m := mark{name: c.Entry.Name(), task: task.digest(), copies: make([][]int, len(c.Copies))}
	data := []string{fmt.Sprint(m.task)}
	for i, truth := range truths {
		if truth.Choice != nil {
			data = append(data, fmt.Sprint(task.Test[i], *truth.Choice))
		} else if b := truth.Output; b != nil && b.Grid == nil {
			return m, fmt.Errorf("%s: not a grid, but the task's other boards are", b.Name)
		} else if b != nil {
			data = append(data, fmt.Sprint(task.Test[i], b.Grid))
		}
		m.ranks = append(m.ranks, Rank(c.Result.Answers[i], truth))
		for j, res := range c.Copies {
			varied := truth
			if truth.Choice == nil && truth.Output != nil {
				varied.Output = &likewise.Board{Grid: s.Vary[j].change(task)(truth.Output.Grid)}
			}
			m.copies[j] = append(m.copies[j], Rank(res.Answers[i], varied))
		}
	}
	m.data = digestOf(data...)
	return m, nil
}

// note counts a task's tests with the given number of attempts.
func (r *Rules) note(ranks []int, attempts int) {
	for _, rank := range ranks {
		r.Tests.note(rank != Missed && rank <= attempts)
	}
	r.Tasks.note(!slices.Contains(ranks, Missed) && slices.Max(ranks) <= attempts)
}

// Grids returns the score of the tasks of grids, or nil if there were none.
func (s *Score) Grids(vary []Variation) *GridScore {
	if !slices.ContainsFunc(s.marks, func(m mark) bool { return !m.faulty }) {
		return nil
	}
	g := GridScore{Copies: make([]CopyScore, len(vary))}
	for i, v := range vary {
		g.Copies[i].Variation = v
	}
	var data []digest
	groups := map[digest]int{}
	for _, m := range s.marks {
		data = append(data, m.data)
		if group, seen := groups[m.task]; seen {
			g.Same[group], g.Duplicates = append(g.Same[group], m.name), g.Duplicates+1
		} else if !m.faulty {
			groups[m.task], g.Same = len(g.Same), append(g.Same, []string{m.name})
		}
		if slices.Contains(m.ranks, Unknown) {
			g.Unscored++
			continue
		}
		g.Two.note(m.ranks, 2)
		g.First.note(m.ranks, 1)
		for i := range g.Copies {
			g.Copies[i].note(!slices.Contains(m.ranks, Missed), !m.faulty && !slices.Contains(m.copies[i], Missed))
		}
	}
	g.Hash = fmt.Sprintf("%x", digestOf(data...))
	g.Same = slices.DeleteFunc(g.Same, func(names []string) bool { return len(names) == 1 })
	return &g
}

func (c *CopyScore) note(original, copied bool) {
	c.Tasks.note(copied)
	c.Changed.note(original != copied)
	if copied && !original {
		c.Gained++
	} else if original && !copied {
		c.Lost++
	}
}

// OnlyGrids reports whether no task was of another world.
func (s *Score) OnlyGrids() bool { return len(s.marks) == s.Hits.Of }
