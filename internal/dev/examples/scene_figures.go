package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/montage"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/internal/world/scene/worldfile"
)

// writeSceneFigures solves the scenes in the folder examples, and draws them in dir.
func writeSceneFigures(examples, dir string) error {
	ctx := context.Background()
	world, err := trainWorld(ctx, filepath.Join(examples, "world", "harbour.yml"))
	if err != nil {
		return err
	}
	return cmp.Or(
		drawSolved(ctx, filepath.Join(examples, "scene"), nil, filepath.Join(dir, "scene.png")),
		drawSolved(ctx, filepath.Join(examples, "world"), world, filepath.Join(dir, "world.png")),
		drawChoice(ctx, filepath.Join(examples, "choice"), filepath.Join(dir, "choice.png")))
}

// trainWorld trains a model for the world file at path, as likewise train does.
func trainWorld(ctx context.Context, path string) (*likewise.World, error) {
	design, _, err := worldfile.Load(ctx, path, textfile.Default)
	if err != nil {
		return nil, err
	}
	model, err := scene.Train(ctx, design, 1, func(string, float64) {})
	if err != nil {
		return nil, err
	}
	return worldOf(model)
}

// drawSolved draws the task in dir with its answer, which must be the expected one.
func drawSolved(ctx context.Context, dir string, world *likewise.World, out string) error {
	task, err := likewise.LoadTask(filepath.Join(dir, "task.json"))
	if err != nil {
		return err
	}
	expected, err := picture.Load(filepath.Join(dir, "expected.png"))
	if err != nil {
		return err
	}
	res, err := likewise.Solve(ctx, task, &likewise.Options{World: world})
	if err != nil {
		return err
	}
	if right, err := res.Answers[0].Matches(ctx, likewise.Board{Picture: expected}); !right {
		return cmp.Or(err, fmt.Errorf("%s: the program found, %q, does not give the expected answer", dir, res.Program))
	}
	var tiles []tile
	for i, e := range task.Examples {
		tiles = append(tiles,
			tile{title: fmt.Sprint("before ", i+1), picture: e.Input.Picture, startsGroup: true},
			tile{title: fmt.Sprint("after ", i+1), picture: e.Output.Picture})
	}
	tiles = append(tiles,
		tile{title: "query", picture: task.Queries[0].Input.Picture, startsGroup: true},
		tile{title: "answer", picture: res.Answers[0].Picture(), highlighted: true})
	return drawRow(tiles, res, out)
}

// drawChoice draws the multiple-choice task in dir, with the score of each choice.
func drawChoice(ctx context.Context, dir, out string) error {
	task, err := likewise.LoadTask(pngPaths(dir, analogyNames...)...)
	if err != nil {
		return err
	}
	names, example, query := []string{"a", "b", "c"}, task.Examples[0], &task.Queries[0]
	for _, path := range pngPaths(dir, names...) {
		img, err := picture.Load(path)
		if err != nil {
			return err
		}
		query.Choices = append(query.Choices, likewise.Board{Picture: img})
	}
	res, err := likewise.Solve(ctx, task, nil)
	if err != nil {
		return err
	}
	answer := res.Answers[0]
	if answer.Choice == nil || names[*answer.Choice] != "b" {
		return fmt.Errorf("%s: the program found, %q, does not choose b", dir, res.Program)
	}
	tiles := []tile{
		{title: "before", picture: example.Input.Picture, startsGroup: true},
		{title: "after", picture: example.Output.Picture},
		{title: "query", picture: query.Input.Picture, startsGroup: true},
	}
	for i, c := range answer.Choices {
		tiles = append(tiles, tile{
			title:       fmt.Sprintf("%s: score %.2f", names[i], c.Score),
			picture:     query.Choices[i].Picture,
			startsGroup: i == 0,
			highlighted: i == *answer.Choice,
		})
	}
	return drawRow(tiles, res, out)
}

// A tile is one titled picture in a row of them.
type tile struct {
	title       string
	picture     image.Image
	startsGroup bool // it has a wider gap before it
	highlighted bool // it is framed as the answer
}

// drawRow draws tiles above the program that was found.
func drawRow(tiles []tile, res likewise.Result, out string) error {
	const gap = montage.Gap
	lefts, x := make([]int, len(tiles)), 0
	for i, t := range tiles {
		if t.startsGroup {
			x += 2 * gap
		}
		lefts[i], x = x, x+montage.Tile+gap
	}
	sheet := montage.NewSheet(x+gap, 2*(gap+montage.Line)+gap+montage.Tile)
	for i, t := range tiles {
		sheet.Label(t.title, image.Pt(lefts[i]+montage.Tile/2, gap+montage.Line/2), montage.Ink)
		sheet.Place(t.picture, image.Pt(lefts[i], gap+montage.Line), t.highlighted)
	}
	sheet.Label("program found:  "+res.Program.String(), image.Pt(sheet.Rect.Dx()/2, sheet.Rect.Dy()-gap-montage.Line/2), montage.Accent)
	return picture.Save(out, sheet.RGBA)
}
