package likewise

// The public types cannot change once released, and the internal ones must be free to.
// So they are separate, and this file and form.go convert between them.

import (
	"fmt"
	"math"

	"github.com/likewise/likewise/internal/task"
)

func (o Object) internal() task.Object {
	return task.Object{Shape: o.Shape, X: o.X, Y: o.Y, Traits: task.Traits(o.Traits)}
}

// internal returns the board as the worlds take it. One without a name is named
// by formatting place, such as "Examples[%d].Input".
func (b Board) internal(place string, indices ...any) task.Board {
	if b.Name == "" {
		b.Name = fmt.Sprintf(place, indices...)
	}
	objects := make([]task.Object, len(b.Objects))
	for i, o := range b.Objects {
		objects[i] = o.internal()
	}
	return task.Board{Place: b.Name, Objects: objects, Picture: b.Picture, Grid: b.Grid, BadTraits: b.badTraits}
}

// each returns f of each value, and nil for nil.
func each[From, To any](values []From, f func(From) To) []To {
	if values == nil {
		return nil
	}
	results := make([]To, len(values))
	for i, v := range values {
		results[i] = f(v)
	}
	return results
}

func exportObject(o task.Object) Object { return Object{o.Shape, o.X, o.Y, Traits(o.Traits)} }

// exportObjects never returns nil, as an empty board is [] in JSON.
func exportObjects(objects []task.Object) []Object {
	if len(objects) == 0 {
		return []Object{}
	}
	return each(objects, exportObject)
}

func exportBoard(b task.Board) Board {
	return Board{Objects: each(b.Objects, exportObject), Picture: b.Picture, Grid: b.Grid, Name: b.Place, badTraits: b.BadTraits}
}

func exportOutput(run *task.Output, world string) Output {
	if run == nil {
		return Output{}
	}
	if run.Grid != nil {
		return Output{Grid: run.Grid, run: run, world: world}
	}
	return Output{Objects: exportObjects(run.Objects), run: run, world: world}
}

func exportAnswer(a task.Answer, world string) Answer {
	answer := Answer{
		Output:      exportOutput(a.Output, world),
		Explanation: a.Explanation,
		Confidence:  math.Round(a.Confidence*1000) / 1000, // no calibration is finer
		Determined:  a.Determined,
	}
	if a.Rival != nil {
		answer.Rival = &Rival{a.Rival.Program, exportOutput(a.Rival, world), exportObjects(a.TellApart)}
	}
	if len(a.Choices) > 0 {
		if a.Guessed {
			answer.Guess = new(a.Choice)
		} else {
			answer.Choice = new(a.Choice)
		}
		answer.Choices = each(a.Choices, func(c task.Choice) Choice {
			return Choice{Score: c.Score, Program: c.Program, Reason: c.Reason}
		})
	}
	for _, attempt := range a.Attempts {
		answer.Attempts = append(answer.Attempts, attempt.Grid)
		answer.Programs = append(answer.Programs, attempt.Program)
		answer.Fits = append(answer.Fits, attempt.Fits)
	}
	return answer
}

func exportNearest(n *task.Nearest) *Nearest {
	nearest := &Nearest{n.Program, make([][]Cell, len(n.Wrong))}
	for i, points := range n.Wrong {
		nearest.Wrong[i] = make([]Cell, len(points))
		for j, p := range points {
			nearest.Wrong[i][j] = Cell(p)
		}
	}
	return nearest
}

func exportSighting(s task.Sighting) Sighting {
	sighting := Sighting{Object: exportObject(s.Object), Bounds: s.Bounds, Confidence: s.Confidence}
	for _, g := range s.Others {
		sighting.Others = append(sighting.Others, Guess(g))
	}
	return sighting
}
