package main

import (
	"image"
	"image/color"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

// objects reads a board as the names in its nine cells, with a dot for an empty one.
func objects(cells string) (set []task.Object) {
	for cell, shape := range strings.Fields(strings.ReplaceAll(cells, "/", "")) {
		if shape != "." {
			set = append(set, board.At(shape, cell))
		}
	}
	return set
}

// taskOf runs a program on boards, of which the last is the query.
func taskOf(program string, boards ...string) generate.Task {
	t := generate.Task{Program: strings.Fields(program)}
	for _, cells := range boards {
		input := objects(cells)
		t.Examples = append(t.Examples, exact.Pair{Input: input, Output: exact.Run(t.Program, input)})
	}
	t.Examples, t.Query = t.Examples[:len(boards)-1], t.Examples[len(boards)-1]
	return t
}

// analogyFiles are the README's pictures, in the order that solve takes them.
var analogyFiles = []string{"before.png", "after.png", "query.png"}

// drawRuled draws a board neatly, on ruled paper. It knows two unseen shapes: stranger and newcomer.
func drawRuled(set []task.Object, rng *rand.Rand) image.Image {
	look := sketch.Look{
		Width: 300, Scale: 0.62, Jitter: 0.02, Rules: 1.5,
		Ink: color.RGBA{0x1c, 0x24, 0x38, 0xff}, RuleInk: color.RGBA{0xb8, 0xc2, 0xd4, 0xff},
	}
	forms := map[string]sketch.Drawing{
		"stranger": sketch.Scribble(generate.Rand(1, 0)),
		"newcomer": sketch.Scribble(generate.Rand(1, 1)),
	}
	for _, shape := range board.Shapes {
		forms[shape] = sketch.Plain(shape)
	}
	var placed []sketch.Placed
	for _, o := range set {
		placed = append(placed, sketch.Placed{Drawing: forms[o.Shape], X: o.X, Y: o.Y})
	}
	return look.Picture(placed, rng)
}

func writeAnalogy(dir string) error {
	t := taskOf("out shift-down shift-down to-circle out",
		"psi . k / . stranger . / . . .",
		". square . / newcomer . pi / . . .")
	for i, set := range [][]task.Object{t.Examples[0].Input, t.Examples[0].Output, t.Query.Input} {
		if err := picture.Save(filepath.Join(dir, analogyFiles[i]), drawRuled(set, generate.Rand(1, i))); err != nil {
			return err
		}
	}
	return nil
}

func writePhotos(dir string) error {
	t := taskOf("shift-right out reset to-square out",
		"k . . / . . . / . triangle .",
		". theta . / stranger . . / . . .",
		". . . / . w . / circle . .",
		"wanderer . . / . . . / . pi .")
	photo := slices.IndexFunc(sketch.Styles, func(s sketch.Style) bool { return s.Name == "photo" })
	return t.Save(dir, generate.NewArtist(generate.Rand(1, 0), sketch.Styles[photo], 0), ".jpg")
}

func writeLists(dir string) error {
	determined := taskOf("shift-right out", "k . . / . . . / . pi .", ". star . / . . . / circle . .")
	ambiguous := taskOf("shift-right to-circle out", "circle . . / . . . / . . .", "square . . / . . . / . . .")
	// No transform makes a letter.
	unsolvable := taskfile.Task{
		Inputs:  []taskfile.Board{taskfile.Listed(objects("circle"))},
		Outputs: []taskfile.Board{taskfile.Listed(objects("k"))},
		Queries: []taskfile.Board{taskfile.Listed(objects("square"))},
	}
	lines := slices.Concat(determined.JSON(), ambiguous.JSON(), taskfile.Marshal(unsolvable, nil), []byte("\n"))
	return disk.Write(filepath.Join(dir, "tasks.jsonl"), lines)
}
