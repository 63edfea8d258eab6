package main

// A generator makes tasks that the solver nearly always gets right, from which no
// confidence could be learned. So tasks are also made harder, as real ones are:
// examples are left out, and some have a rule or an answer that is not on offer.

import (
	"context"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/scene"
)

// A source makes tasks of one kind.
type source struct {
	name  string
	count int
	// spoiled is the share of them that are given a part of another task.
	spoiled float64
	make    func(*rand.Rand) (question, error)
}

// Pictures are spoiled more often than lists, which are mostly made for the worlds that take them.
var sources = []source{
	{"lists", 1500, 0.05, paperTask(false, 0)},
	{"lists, with choices", 600, 0.15, paperTask(false, 4)},
	{"handwriting", 240, 0.1, paperTask(true, 0)},
	{"handwriting, with choices", 120, 0.15, paperTask(true, 4)},
	{"scenes", 120, 0.15, sceneTask(generate.Layouts, 0)},
	{"scenes, with choices", 60, 0.15, sceneTask(generate.Layouts[:3], 4)},
	{"one object, with choices", 240, 0.3, sceneTask([]string{"single"}, 3)},
}

// A question is a task with one query, and its true answer: a choice if it has choices, and otherwise an output.
type question struct {
	task.Task
	output task.Board
	choice int
	// objects are those of an output in handwriting. No comparison of pictures
	// can tell that two hands have drawn the same unseen shape.
	objects []task.Object
}

// samples solves the source's tasks, and returns a sample for each answer that a program gave.
func (s source) samples(ctx context.Context, seed uint64) (samples []sample, _ error) {
	// Figures have a confidence of their own. They would also take most of the wrong
	// answers away, which a user's model, solved without them, would still give.
	solver := solve.Solver{Worlds: []world.Entry{paper.BuiltIn, scene.BuiltIn}}
	var previous question
	for i := range s.count {
		rng := generate.Rand(seed, i)
		made, err := s.make(rng)
		if err != nil {
			return nil, err
		}
		q := made.withExamples(1 + rng.IntN(len(made.Inputs)))
		if i > 0 && rng.Float64() < s.spoiled {
			q = q.spoiled(rng, previous)
		}
		previous = made
		solution, err := solver.Solve(ctx, q.Task)
		if err != nil {
			return nil, err
		}
		if a := solution.Answers[0]; a.Evidence != nil {
			right, err := q.isRight(ctx, a)
			if err != nil {
				return nil, err
			}
			samples = append(samples, sample{evidence: a.Evidence, chosen: len(a.Choices) > 0, right: right, confidence: a.Confidence})
		}
	}
	return samples, nil
}

func (q question) isRight(ctx context.Context, a task.Answer) (bool, error) {
	if len(a.Choices) > 0 {
		return a.Choice == q.choice, nil
	}
	if q.objects != nil && slices.Equal(a.Objects, q.objects) {
		return true, nil
	}
	return a.Matches(ctx, q.output)
}

func (q question) withExamples(count int) question {
	q.Inputs, q.Outputs = q.Inputs[:count], q.Outputs[:count]
	return q
}

// spoiled gives q the choices of another task, or else one example whose output is another's.
// Any program that then fits is like one that fits a task whose real rule the world lacks.
// As in many tests, a copy of that output is then among the wrong choices.
func (q question) spoiled(rng *rand.Rand, other question) question {
	if len(q.ChoicesOf(0)) > 0 && rng.IntN(3) == 0 {
		q.Choices, q.choice = other.Choices, other.choice
		return q
	}
	q = q.withExamples(1)
	q.Outputs = other.Outputs[:1]
	if choices := slices.Clone(q.ChoicesOf(0)); len(choices) > 0 {
		choices[(q.choice+1)%len(choices)] = q.Outputs[0]
		q.Choices = [][]task.Board{choices}
	}
	return q
}

// paperTask makes tasks of the paper world. Their wrong choices are the answers of other programs.
func paperTask(pictured bool, choices int) func(*rand.Rand) (question, error) {
	settings := generate.Settings{
		Grammar: exact.NewGrammar(exact.Transforms), MinLength: 2, MaxLength: 6,
		Examples: 4, Objects: 3, Shapes: board.Shapes, Drawable: pictured,
	}
	return func(rng *rand.Rand) (q question, _ error) {
		settings, show := settings, func(objects []task.Object) task.Board { return task.Board{Objects: objects} }
		if pictured {
			artist := generate.NewArtist(rng, sketch.Styles[rng.IntN(len(sketch.Styles))], rng.Float32())
			settings.Shapes = generate.Palette(rng)
			show = func(objects []task.Object) task.Board { return task.Board{Picture: artist.Draw(objects)} }
		}
		truth, err := settings.Task(rng)
		if err != nil {
			return q, err
		}
		for _, pair := range truth.Examples {
			q.Inputs, q.Outputs = append(q.Inputs, show(pair.Input)), append(q.Outputs, show(pair.Output))
		}
		q.Queries, q.output = []task.Board{show(truth.Query.Input)}, show(truth.Query.Output)
		if pictured {
			q.objects = asRead(truth.Query.Output)
		}
		if choices == 0 {
			return q, nil
		}
		q.Choices, q.choice = make([][]task.Board, 1), rng.IntN(choices)
		for _, objects := range slices.Insert(wrongAnswers(rng, &settings, truth.Query, choices-1), q.choice, truth.Query.Output) {
			q.Choices[0] = append(q.Choices[0], show(objects))
		}
		return q, nil
	}
}

// asRead gives invented shapes the name that they have when read from a picture.
func asRead(objects []task.Object) []task.Object {
	objects = slices.Clone(objects)
	for i, o := range objects {
		if !slices.Contains(board.Shapes, o.Shape) {
			objects[i].Shape = board.Unseen
		}
	}
	return objects
}

func wrongAnswers(rng *rand.Rand, s *generate.Settings, query exact.Pair, count int) [][]task.Object {
	answers := [][]task.Object{query.Output}
	for len(answers) <= count {
		answer := exact.Run(s.Grammar.Program(rng, s.MinLength+rng.IntN(s.MaxLength-s.MinLength+1)), query.Input)
		isNew := !slices.ContainsFunc(answers, func(other []task.Object) bool { return slices.Equal(other, answer) })
		if isNew && (!s.Drawable || !board.Crowded(answer)) {
			answers = append(answers, answer)
		}
	}
	return answers[1:]
}

// sceneTask makes tasks of the scene world. They pass through files, so that some are JPEGs.
func sceneTask(layouts []string, choices int) func(*rand.Rand) (question, error) {
	settings := generate.SceneSettings{MinLength: 2, MaxLength: 4, Examples: 3, Objects: 4, Choices: choices, Layouts: layouts, Families: scene.Families}
	return func(rng *rand.Rand) (question, error) {
		made, err := settings.Scene(rng)
		if err != nil {
			return question{}, err
		}
		dir, err := os.MkdirTemp("", "calibrate")
		if err != nil {
			return question{}, err
		}
		defer os.RemoveAll(dir)
		if err := made.Save(dir); err != nil {
			return question{}, err
		}
		return open(slices.Collect(taskfile.Read(textfile.Input{}, dir))[0])
	}
}

func open(e taskfile.Entry) (q question, _ error) {
	if e.Err != nil {
		return q, e.Err
	}
	stored, truth := e.Task.All(), e.Truths[0]
	if truth.Choice != nil {
		q.choice = *truth.Choice
	} else {
		stored = append(stored, *truth.Output)
	}
	boards, err := taskfile.Open(stored, taskfile.MaxPixels)
	if err != nil {
		return q, err
	}
	q.Task, q.output = task.Split(e.Task, boards), boards[len(boards)-1]
	return q, nil
}
