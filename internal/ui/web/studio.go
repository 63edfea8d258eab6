package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/program"
)

// An outcome is everything that the page shows after an edit, except the program's steps.
type outcome struct {
	// Answers has nil for a query that got none.
	Answers []*answer `json:"answers"`

	// After a search: its result, and the objects that were seen on each board.
	Result   *likewise.Result `json:"result,omitempty"`
	Readings [][]sighting     `json:"readings,omitempty"`
	// Misfit is an example without which a task that no program fits is solved.
	Misfit *int `json:"misfit,omitempty"`

	// After running the user's program: whether it fits each example, and the choice that it gives for each
	// question, or -1.
	Checks []check `json:"checks,omitempty"`
	Picks  []int   `json:"picks,omitempty"`
}

// An answer is the output for one query. Rival is a different output, from another program that fits the examples.
type answer struct {
	drawnOutput
	Rival  *drawnOutput     `json:"rival,omitempty"`
	Settle *decidingExample `json:"settle,omitempty"`
	// Right says whether it shows the right answer, if the page gave one.
	Right *bool `json:"right,omitempty"`
}

// A decidingExample is an input on which the answer's program and its rival differ, with the output of each.
// Adding either pair to the task rules out the other program.
type decidingExample struct {
	Input  []likewise.Object `json:"input"`
	Answer []likewise.Object `json:"answer"`
	Rival  []likewise.Object `json:"rival"`
}

// A check is the output of the user's program for one example.
type check struct {
	drawnOutput
	Fits bool `json:"fits"`
}

// A sighting is a [likewise.Sighting] in the form that the page draws.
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

// boardsOf is taskOf for a task whose boards the page has. It takes a sheet apart itself.
func (s *Server) boardsOf(j job) (likewise.Task, *likewise.Options, error) {
	task, opts, err := s.taskOf(j)
	if err == nil && task.Sheet != nil {
		err = errors.New("this route takes no sheet (send it to /api/solve)")
	}
	return task, opts, err
}

// studioSolve solves a task, and sends the outcome and then the steps.
func (s *Server) studioSolve(j job, send func(event)) error {
	task, opts, err := s.boardsOf(j)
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
		if o.Answers[i], err = answerOf(ctx, task, result, i, opts); err != nil {
			return err
		}
	}
	o.Misfit = misfit(ctx, task, result, opts)
	return o.send(ctx, j, send)
}

// send sends the outcome, and then the steps of each answer that there is time for. The URL may ask for the answers
// to be checked against the task's own, and for no steps.
func (o *outcome) send(ctx context.Context, j job, send func(event)) error {
	if j.URL.Query().Has("check") {
		if err := o.check(ctx, j.body); err != nil {
			return err
		}
	}
	send(event{Outcome: o})
	for i, a := range o.Answers {
		if a != nil && ctx.Err() == nil && !j.URL.Query().Has("nosteps") {
			send(event{Steps: &steps{i, framesOf(ctx, a.output)}})
		}
	}
	return nil
}

// answerOf draws a query's answer, and its rival if it has one. It returns nil if there is no answer. For grids,
// the rival is the second attempt, if that fits the examples as well as the first does.
func answerOf(ctx context.Context, task likewise.Task, result likewise.Result, query int, opts *likewise.Options) (*answer, error) {
	found := result.Answers[query]
	if len(found.Attempts) > 0 {
		a := &answer{drawnOutput: drawOutput(found.Programs[0], found.Output)}
		if len(found.Attempts) > 1 && found.Fits[1] == found.Fits[0] {
			second := found.Attempts[1]
			a.Rival = &drawnOutput{Program: found.Programs[1], Picture: dataURL(second.Picture()), Grid: second}
		}
		return a, nil
	}
	if found.World() == "" { // there is no output
		return nil, nil
	}
	p := result.Program
	if choice := cmp.Or(found.Choice, found.Guess); choice != nil && found.Choices[*choice].Program != nil {
		p = found.Choices[*choice].Program
	}
	a := &answer{drawnOutput: drawOutput(p, found.Output)}
	rival := found.Rival
	if rival == nil {
		return a, nil
	}
	a.Rival = new(drawOutput(rival.Program, rival.Output))
	// The page can always use the query to tell the programs apart. In a scene, no other input is known to. And a list
	// cannot stand for a picture: its shapes would be drawn in another hand, and an unseen one as a scribble.
	if result.World != "paper" || len(rival.TellApart) == 0 || task.Queries[query].Input.Picture != nil {
		return a, nil
	}
	input := likewise.Board{Objects: rival.TellApart}
	ours, errOurs := likewise.Apply(ctx, p, input, opts)
	theirs, errTheirs := likewise.Apply(ctx, rival.Program, input, opts)
	a.Settle = &decidingExample{input.Objects, ours.Objects, theirs.Objects}
	return a, errors.Join(errOurs, errTheirs)
}

// readingsOf returns the objects seen on each board, in the order of a task file. It returns nil if no board is a
// picture.
func readingsOf(task likewise.Task, result likewise.Result) [][]sighting {
	var boards []likewise.Board
	for _, e := range task.Examples {
		boards = append(boards, e.Input, e.Output)
	}
	for _, q := range task.Queries {
		boards = append(append(boards, q.Input), q.Choices...)
	}
	for _, cell := range slices.Concat(slices.Concat(task.Matrix...), task.Series) {
		if cell != nil {
			boards = append(boards, *cell)
		}
	}
	boards = slices.Concat(boards, task.Choices, task.Odd)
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

// shares returns a box's left, top, width and height as shares of the whole picture.
func shares(box, whole image.Rectangle) [4]float64 {
	corner, width, height := box.Min.Sub(whole.Min), float64(whole.Dx()), float64(whole.Dy())
	return [4]float64{float64(corner.X) / width, float64(corner.Y) / height, float64(box.Dx()) / width, float64(box.Dy()) / height}
}

// studioRun runs the user's program, which is under the task's key "program", on the examples and queries.
func (s *Server) studioRun(j job, send func(event)) error {
	task, opts, err := s.boardsOf(j)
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
	o := &outcome{Picks: trial.Choices}
	for i, output := range slices.Concat(trial.Examples, trial.Answers) {
		switch {
		case ctx.Err() != nil:
			return errTooSlow
		case i < len(trial.Fits):
			o.Checks = append(o.Checks, check{drawOutput(p, output), trial.Fits[i]})
		default:
			o.Answers = append(o.Answers, &answer{drawnOutput: drawOutput(p, output)})
		}
	}
	return o.send(ctx, j, send)
}
