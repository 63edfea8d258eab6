package main

import (
	"context"
	"image"
	"image/draw"
	"path/filepath"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/photo"
	"github.com/likewise/likewise/internal/draw/worksheet"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/generate/quiz"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/raster"
)

const sheetName = "worksheet.jpg"

// writeSheet writes a simulated photograph of the top of a page, with two generated puzzles.
func writeSheet(dir string) error {
	var sheet worksheet.Sheet
	for i, form := range []task.Form{task.Matrix, task.Odd} {
		settings := quiz.Settings{Settings: puzzle.Settings{Forms: []task.Form{form}, Difficulty: 2, Choices: 6}, Count: 1, Seed: uint64(4 + i)}
		one, err := settings.Sheet(context.Background(), "", "", nil)
		if err != nil {
			return err
		}
		sheet.Puzzles = append(sheet.Puzzles, one.Puzzles...)
	}
	document, err := sheet.Layout(worksheet.Puzzles)
	if err != nil {
		return err
	}
	page := document.Picture(0, 200)
	top := image.NewRGBA(image.Rect(0, 0, page.Bounds().Dx(), page.Bounds().Dy()*7/10))
	draw.Draw(top, top.Rect, page, image.Point{}, draw.Src)
	shot := photo.Shot{
		Pixels: 1_500_000, Fill: 0.93, Roll: -2.5, Yaw: 5, Pitch: 7, Focal: 0.9,
		Tint: photo.RGB{0.04, 0.05, 0.09}, Ink: photo.RGB{0.08, 0.08, 0.08}, Table: photo.RGB{0.45, 0.3, 0.18}, Grain: 0.2,
		Falloff: 0.15, Vignette: 0.1, Blur: 0.6, Noise: 1.5,
	}
	photograph, _ := shot.Take(top, generate.Rand(1, 0))
	return picture.Save(filepath.Join(dir, sheetName), photograph)
}

// writeSheetFigure solves the sheet in the folder examples, and draws it with its answers marked in dir.
func writeSheetFigure(examples, dir string) error {
	ctx := context.Background()
	sheet, err := likewise.LoadTask(filepath.Join(examples, sheetName))
	if err != nil {
		return err
	}
	res, err := likewise.Solve(ctx, sheet, nil)
	if err != nil {
		return err
	}
	marked, err := res.Pages[0].Picture(ctx)
	if err != nil {
		return err
	}
	return picture.Save(filepath.Join(dir, sheetName), raster.Reduce(marked, 2))
}
