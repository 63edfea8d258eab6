package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/likewise/likewise/internal/draw/figure"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/learn/teach"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// mirrorLessons are the inputs from which mirroring is taught.
var mirrorLessons = []string{
	"circle . . / . k . / . . .",
	". . square / . . . / triangle . .",
	". . . / k . . / . circle square",
	". triangle . / . . k / . . .",
	"square . . / . . circle / . . .",
	". . k / . square . / circle . .",
}

// mirrorAnalogy is an example and a query of "out mirror shift-down out", in
// shapes that the lessons lack.
var mirrorAnalogy = []string{
	"psi . stranger / . . . / . . .",
	"psi . stranger / stranger . psi / . . .",
	"newcomer pi . / . . . / . . .",
}

func mirrored(objects []task.Object) []task.Object {
	objects = slices.Clone(objects)
	for i := range objects {
		objects[i].X = board.Size - 1 - objects[i].X
	}
	return objects
}

func lessonFile(dir string, lesson, side int) string {
	return filepath.Join(dir, "mirror", fmt.Sprintf("%s-%d.png", []string{"before", "after"}[side], lesson+1))
}

func writeTeaching(dir string) error {
	for i, cells := range mirrorLessons {
		for side, set := range [][]task.Object{objects(cells), mirrored(objects(cells))} {
			if err := picture.Save(lessonFile(dir, i, side), drawRuled(set, generate.Rand(2, 2*i+side))); err != nil {
				return err
			}
		}
	}
	for i, cells := range mirrorAnalogy {
		if err := picture.Save(filepath.Join(dir, analogyFiles[i]), drawRuled(objects(cells), generate.Rand(3, i))); err != nil {
			return err
		}
	}
	return nil
}

// writeTeachingFigures draws the lessons in the folder examples, and the analogy as a model taught from them solves it.
func writeTeachingFigures(examples, dir string) error {
	const step = figure.Tile + figure.Gap
	sheet := figure.NewSheet(figure.Tile/2+figure.Gap+len(mirrorLessons)*step, figure.Gap+2*step)
	for side, title := range []string{"before", "after"} {
		sheet.Label(title, image.Pt((figure.Tile/2+figure.Gap)/2, figure.Gap+side*step+figure.Tile/2), figure.Ink)
		for i := range mirrorLessons {
			img, err := picture.Load(lessonFile(examples, i, side))
			if err != nil {
				return err
			}
			sheet.Place(img, image.Pt(figure.Tile/2+figure.Gap+i*step, figure.Gap+side*step), false)
		}
	}
	solved, err := solveWithMirror(context.Background(), examples)
	if err != nil {
		return err
	}
	return cmp.Or(picture.Save(filepath.Join(dir, "teach-examples.png"), sheet), picture.Save(filepath.Join(dir, "teach-analogy.png"), solved))
}

func solveWithMirror(ctx context.Context, dir string) (image.Image, error) {
	model, err := latent.Default()
	if err != nil {
		return nil, err
	}
	lessons, _, err := teach.Load(ctx, model, nil, filepath.Join(dir, "mirror"))
	if err != nil {
		return nil, err
	}
	taught, err := teach.Teach(ctx, model, "mirror", lessons, 1)
	if err != nil {
		return nil, err
	}
	var pictures [4]image.Image
	boards := make([]task.Board, len(analogyFiles))
	for i, name := range analogyFiles {
		if pictures[i], err = picture.Load(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
		boards[i] = task.Board{Place: name, Picture: pictures[i]}
	}
	s, err := paper.Solve(ctx, taught.Model, task.Task{Inputs: boards[:1], Outputs: boards[1:2], Queries: boards[2:]}, paper.Method{})
	if err != nil {
		return nil, err
	}
	if !slices.Contains(s.Program, "mirror") || !s.Answers[0].Determined {
		return nil, fmt.Errorf("the program found, %q, does not mirror, or its answer is open", s.Program)
	}
	pictures[3] = s.Answers[0].Picture()
	return figure.Analogy(s.Program, pictures), nil
}
