package main

import (
	"cmp"
	"context"
	"errors"
	"image"
	"path/filepath"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/figure"
	"github.com/likewise/likewise/internal/format/picture"
)

// writeFigures solves the analogy in the folder examples, and draws it and its trace in dir.
func writeFigures(examples, dir string) error {
	var paths []string
	for _, name := range analogyFiles {
		paths = append(paths, filepath.Join(examples, name))
	}
	task, err := likewise.LoadTask(paths...)
	if err != nil {
		return err
	}
	res, err := likewise.Solve(context.Background(), task, nil)
	if err != nil {
		return err
	}
	answer, example := res.Answers[0], task.Examples[0]
	if !answer.Determined {
		return errors.New("the analogy's example does not determine an answer")
	}
	pictures := [4]image.Image{example.Input.Picture, example.Output.Picture, task.Queries[0].Input.Picture, answer.Picture()}
	analogy := figure.Analogy(res.Program, pictures)
	trace, err := answer.Trace()
	if err != nil {
		return err
	}
	return cmp.Or(picture.Save(filepath.Join(dir, "analogy.png"), analogy), picture.Save(filepath.Join(dir, "trace.png"), trace))
}
