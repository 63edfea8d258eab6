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

// objects parses a 3×3 board from the shapes in its cells, row by row. A dot is an empty cell, and a slash ends a row.
func objects(cells string) (set []task.Object) {
	for cell, shape := range strings.Fields(strings.ReplaceAll(cells, "/", "")) {
		if shape != "." {
			set = append(set, board.At(shape, cell))
		}
	}
	return set
}

// taskOf makes a task by running a program on input boards. The last is the query, and the others give the examples.
func taskOf(program string, boards ...string) generate.GroundTruth {
	t := generate.GroundTruth{Program: strings.Fields(program)}
	for _, cells := range boards {
		input := objects(cells)
		t.Examples = append(t.Examples, exact.Pair{Input: input, Output: exact.Run(t.Program, input)})
	}
	t.Examples, t.Query = t.Examples[:len(boards)-1], t.Examples[len(boards)-1]
	return t
}

// analogyNames name the three pictures of an analogy, in the order that solve takes them.
var analogyNames = []string{"before", "after", "query"}

// drawRuled draws a board neatly, with lines between its cells. Besides the paper world's shapes, it can draw
// unseen-1 and unseen-2, which are random scribbles.
func drawRuled(set []task.Object, rng *rand.Rand) image.Image {
	look := sketch.Look{
		Width: 300, Scale: 0.62, Jitter: 0.02, LineWidth: 1.5,
		Ink: color.RGBA{0x1c, 0x24, 0x38, 0xff}, LineInk: color.RGBA{0xb8, 0xc2, 0xd4, 0xff},
	}
	drawings := map[string]sketch.Drawing{
		"unseen-1": sketch.Scribble(generate.Rand(1, 0)),
		"unseen-2": sketch.Scribble(generate.Rand(1, 1)),
	}
	for _, shape := range board.Shapes {
		drawings[shape] = sketch.Plain(shape)
	}
	var placed []sketch.Placed
	for _, o := range set {
		placed = append(placed, sketch.Placed{Drawing: drawings[o.Shape], X: o.X, Y: o.Y})
	}
	return look.Picture(placed, rng)
}

func writeAnalogy(dir string) error {
	t := taskOf("out shift-down shift-down to-circle out",
		"psi . k / . unseen-1 . / . . .",
		". square . / unseen-2 . pi / . . .")
	return saveAnalogy(dir, 1, t.Examples[0].Input, t.Examples[0].Output, t.Query.Input)
}

// saveAnalogy draws three boards in dir, under analogyNames. The seed varies the placing of their objects.
func saveAnalogy(dir string, seed uint64, boards ...[]task.Object) error {
	for i, path := range pngPaths(dir, analogyNames...) {
		if err := picture.Save(path, drawRuled(boards[i], generate.Rand(seed, i))); err != nil {
			return err
		}
	}
	return nil
}

// writePhotos draws a task as photographs. Shapes that the paper world lacks, such as stranger, are drawn as scribbles.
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
	unsolvable := taskfile.StoredTask{
		Inputs:  []taskfile.StoredBoard{taskfile.Listed(objects("circle"))},
		Outputs: []taskfile.StoredBoard{taskfile.Listed(objects("k"))},
		Queries: []taskfile.StoredBoard{taskfile.Listed(objects("square"))},
	}
	lines := slices.Concat(determined.JSON(), ambiguous.JSON(), taskfile.Marshal(unsolvable, nil), []byte("\n"))
	return disk.Write(filepath.Join(dir, "tasks.jsonl"), lines)
}
