package main

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/montage"
	"github.com/likewise/likewise/internal/format/picture"
)

// writeFigures solves the analogy in the folder examples, and draws it and its trace in dir.
func writeFigures(examples, dir string) error {
	res, err := drawAnalogy(examples, nil, filepath.Join(dir, "analogy.png"))
	if err != nil {
		return err
	}
	trace, err := res.Answers[0].Trace()
	if err != nil {
		return err
	}
	return picture.Save(filepath.Join(dir, "trace.png"), trace)
}

// drawAnalogy solves the analogy in dir, whose example must determine the answer, and draws it at the path out.
func drawAnalogy(dir string, world *likewise.World, out string) (likewise.Result, error) {
	task, err := likewise.LoadTask(pngPaths(dir, analogyNames...)...)
	if err != nil {
		return likewise.Result{}, err
	}
	res, err := likewise.Solve(context.Background(), task, &likewise.Options{World: world})
	if err != nil {
		return res, err
	}
	answer, example := res.Answers[0], task.Examples[0]
	if !answer.Determined {
		return res, fmt.Errorf("%s: the example does not determine an answer", dir)
	}
	pictures := [4]image.Image{example.Input.Picture, example.Output.Picture, task.Queries[0].Input.Picture, answer.Picture()}
	return res, picture.Save(out, montage.Analogy(res.Program, pictures))
}

func pngPaths(dir string, names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name+".png"))
	}
	return paths
}

// worldOf passes a trained model through a file, which is the only way to give one to the library.
func worldOf(model interface{ Marshal() ([]byte, error) }) (*likewise.World, error) {
	data, err := model.Marshal()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "likewise")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "model.safetensors")
	if err := os.WriteFile(file, data, 0o600); err != nil {
		return nil, err
	}
	return likewise.LoadWorld(file)
}
