package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/program"
)

// An outcome is all that the page shows of one edit, but for the steps.
type outcome struct {
	// Answers has nil for a query that got none.
	Answers []*answer `json:"answers"`

	// A search has a result, and what the reader saw on each board.
	Result   *likewise.Result `json:"result,omitempty"`
	Readings [][]sighting     `json:"readings,omitempty"`

	// The user's own program has a check for each example.
	Checks []check `json:"checks,omitempty"`
}

type answer struct {
	drawn
	Rival  *drawn  `json:"rival,omitempty"`
	Settle *settle `json:"settle,omitempty"`
}

// A settle is an example's input, with the output by the answer's program and by its rival.
type settle struct {
	Input  []likewise.Object `json:"input"`
	Answer []likewise.Object `json:"answer"`
	Rival  []likewise.Object `json:"rival"`
}

type check struct {
	drawn
	Fits bool `json:"fits"`
}

type sighting struct {
	Object likewise.Object `json:"object"`
	// Box is the left, top, width and height, as shares of the picture.
	Box        [4]float64 `json:"box"`
	Confidence float64    `json:"confidence"`
	Others     []guess    `json:"others,omitempty"`
}

type guess struct {
	Shape      string  `json:"shape"`
	Confidence float64 `json:"confidence"`
}

var errTooSlow = errors.New("drawing the answers takes too long (use likewise solve)")

func (s *Server) studioSolve(j job, send func(event)) error {
	task, opts, err := s.taskOf(j)
	if err != nil {
		return err
	}
	result, err := j.solve(task, opts)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(j.Context(), drawingTime)
	defer cancel()
	o := &outcome{Answers: make([]*answer, len(result.Answers)), Result: &result, Readings: readingsOf(task, result)}
	for i := range result.Answers {
		if ctx.Err() != nil {
			return errTooSlow
		}
		if o.Answers[i], err = answerOf(ctx, result, i, opts); err != nil {
			return err
		}
	}
	o.send(ctx, send)
	return nil
}

// send sends the outcome, and then the steps of each answer that there is time for.
func (o *outcome) send(ctx context.Context, send func(event)) {
	send(event{Outcome: o})
	for i, a := range o.Answers {
		if a != nil && ctx.Err() == nil {
			send(event{Steps: &steps{i, framesOf(ctx, a.output)}})
		}
	}
}

// answerOf draws a query's answer and its rival, which for grids is a second attempt that fits as well as the first.
func answerOf(ctx context.Context, result likewise.Result, query int, opts *likewise.Options) (*answer, error) {
	found := result.Answers[query]
	if len(found.Attempts) > 0 {
		a := &answer{drawn: drawnOf(found.Programs[0], found.Output)}
		if len(found.Attempts) > 1 && found.Fits[1] == found.Fits[0] {
			second := found.Attempts[1]
			a.Rival = &drawn{Program: found.Programs[1], Picture: dataURL(second.Picture()), Grid: second}
		}
		return a, nil
	}
	if result.Status != likewise.Solved {
		return nil, nil
	}
	p := result.Program
	if found.Choice != nil && found.Choices[*found.Choice].Program != nil {
		p = found.Choices[*found.Choice].Program
	}
	a := &answer{drawn: drawnOf(p, found.Output)}
	rival := found.Rival
	if rival == nil {
		return a, nil
	}
	a.Rival = new(drawnOf(rival.Program, rival.Output))
	// In a scene it is the query that tells the programs apart, and the page has that.
	if result.World != "paper" || len(rival.TellApart) == 0 {
		return a, nil
	}
	input := likewise.Board{Objects: rival.TellApart}
	ours, errOurs := likewise.Apply(ctx, p, input, opts)
	theirs, errTheirs := likewise.Apply(ctx, rival.Program, input, opts)
	a.Settle = &settle{input.Objects, ours.Objects, theirs.Objects}
	return a, errors.Join(errOurs, errTheirs)
}

func readingsOf(task likewise.Task, result likewise.Result) [][]sighting {
	var boards []likewise.Board
	for _, e := range task.Examples {
		boards = append(boards, e.Input, e.Output)
	}
	for _, q := range task.Queries {
		boards = append(append(boards, q.Input), q.Choices...)
	}
	if !slices.ContainsFunc(boards, func(b likewise.Board) bool { return b.Picture != nil }) {
		return nil
	}
	var readings [][]sighting
	for i, reading := range result.Readings() {
		sightings := []sighting{}
		for _, s := range reading.Sightings {
			seen := sighting{Object: s.Object, Box: shares(s.Bounds, boards[i].Picture.Bounds()), Confidence: s.Confidence}
			for _, other := range s.Others {
				seen.Others = append(seen.Others, guess(other))
			}
			sightings = append(sightings, seen)
		}
		readings = append(readings, sightings)
	}
	return readings
}

func shares(box, whole image.Rectangle) [4]float64 {
	corner, width, height := box.Min.Sub(whole.Min), float64(whole.Dx()), float64(whole.Dy())
	return [4]float64{float64(corner.X) / width, float64(corner.Y) / height, float64(box.Dx()) / width, float64(box.Dy()) / height}
}

// studioRun runs the text under a task's key "program" on its examples and queries.
func (s *Server) studioRun(j job, send func(event)) error {
	task, opts, err := s.taskOf(j)
	if err != nil {
		return err
	}
	var extra struct{ Program string }
	if err := json.Unmarshal(j.body, &extra); err != nil {
		return err
	}
	p, err := program.Parse(extra.Program)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(j.Context(), j.timeout)
	defer cancel()
	trial, err := likewise.Try(ctx, p, task, opts)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the program takes more than %v to run", j.timeout)
	} else if err != nil {
		return err
	}
	o := new(outcome)
	for i, output := range slices.Concat(trial.Examples, trial.Answers) {
		switch {
		case ctx.Err() != nil:
			return errTooSlow
		case i < len(trial.Fits):
			o.Checks = append(o.Checks, check{drawnOf(p, output), trial.Fits[i]})
		default:
			o.Answers = append(o.Answers, &answer{drawn: drawnOf(p, output)})
		}
	}
	o.send(ctx, send)
	return nil
}
