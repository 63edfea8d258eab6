package main

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"path/filepath"

	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/vision/sprite"
)

// A clip is a piece of clip art on a board. Its place and size are in cells, and (0, 0) is the centre of the top left cell.
type clip struct {
	shape      string
	x, y, size float64
	pose       sprite.Pose
	colour     *color.NRGBA
}

func put(shape string, x, y, size float64) clip { return clip{shape: shape, x: x, y: y, size: size} }

func (c clip) turned(degrees int) clip          { c.pose.Turn = degrees * sprite.Turns / 360; return c }
func (c clip) mirrored() clip                   { c.pose.Mirrored = true; return c }
func (c clip) coloured(colour color.NRGBA) clip { c.colour = &colour; return c }

// A canvas is a blank board. It has lines between its cells, so one of a single cell is for objects that are placed freely.
type canvas struct{ columns, rows, cellPixels int }

func (c canvas) draw(clips ...clip) image.Image {
	var marks []sprite.Mark
	for _, p := range clips {
		marks = append(marks, sprite.Mark{
			Sprite: sprite.New(clipart.Draw(p.shape, nil), p.size/float64(min(c.columns, c.rows))), Pose: p.pose, Colour: p.colour,
			X: (p.x + 0.5) / float64(c.columns), Y: (p.y + 0.5) / float64(c.rows),
		})
	}
	width, height := c.columns*c.cellPixels, c.rows*c.cellPixels
	if c.columns*c.rows == 1 {
		return sprite.Blank(width, height, 0, 0).Draw(marks)
	}
	return sprite.Blank(width, height, c.columns, c.rows).Draw(marks)
}

// save draws each board in the PNG file of its name.
func (c canvas) save(dir string, boards map[string][]clip) (err error) {
	for name, clips := range boards {
		err = cmp.Or(err, picture.Save(filepath.Join(dir, name+".png"), c.draw(clips...)))
	}
	return err
}

// writeScenes draws the folders scene, choice and world in dir.
func writeScenes(dir string) error {
	return cmp.Or(writeLargest(filepath.Join(dir, "scene")), writeChoice(filepath.Join(dir, "choice")), writeHarbour(filepath.Join(dir, "world")))
}

// twoExamples is the task file that saveTask writes.
const twoExamples = `{
  "train": [
    {"input": "before-1.png", "output": "after-1.png"},
    {"input": "before-2.png", "output": "after-2.png"}
  ],
  "test": [{"input": "query.png", "output": "expected.png"}]
}
`

// saveTask writes a task of two examples and a query, in which change gives each output from its input.
func (c canvas) saveTask(dir string, first, second, query []clip, change func([]clip) []clip) error {
	boards := map[string][]clip{
		"before-1": first, "after-1": change(first),
		"before-2": second, "after-2": change(second),
		"query": query, "expected": change(query),
	}
	return cmp.Or(c.save(dir, boards), disk.Write(filepath.Join(dir, "task.json"), []byte(twoExamples)))
}

// writeLargest draws "turn the largest, keep the rest", with objects placed freely. The largest is listed first.
func writeLargest(dir string) error {
	return canvas{columns: 1, rows: 1, cellPixels: 360}.saveTask(dir,
		[]clip{put("house", -0.2, 0.17, 0.42), put("fish", 0.23, -0.27, 0.25), put("star", 0.29, 0.3, 0.17), put("key", -0.29, -0.31, 0.21)},
		[]clip{put("rocket", 0.03, -0.04, 0.44), put("heart", -0.33, -0.33, 0.18), put("tree", 0.34, 0.32, 0.23), put("ball", -0.31, 0.33, 0.15)},
		[]clip{put("boat", 0.2, -0.19, 0.43), put("mushroom", -0.3, -0.13, 0.22), put("moon", -0.17, 0.3, 0.16), put("lamp", 0.26, 0.3, 0.25)},
		func(input []clip) []clip { return append([]clip{input[0].turned(90)}, input[1:]...) })
}

// writeChoice draws a multiple-choice task like those of the KiVA benchmark: one example, and three choices.
func writeChoice(dir string) error {
	fish, boat := put("fish", 0, 0, 0.6), put("boat", 0, 0, 0.6)
	return canvas{columns: 1, rows: 1, cellPixels: 240}.save(dir, map[string][]clip{
		"before": {fish}, "after": {fish.turned(90)}, "query": {boat},
		"a": {boat.turned(270)}, "b": {boat.turned(90)}, "c": {boat.turned(180)},
	})
}

var navy = color.NRGBA{0x1f, 0x3a, 0x6e, 0xff}

var harbour = fmt.Sprintf(`version: 1
name: harbour
board: 5x4
shapes: shapes    # boat.png, buoy.png and fish.png
colours:
  - red
  - green
  - navy: "#%02x%02x%02x"    # without the quotes, YAML would see a comment
transforms: [shift, become, recolour, select, mirror-left-right]
`, navy.R, navy.G, navy.B)

// writeHarbour writes a world file with its shapes, and a task in it: boats are mirrored, and fish turn navy and move down.
func writeHarbour(dir string) error {
	for name, art := range map[string]string{"boat": "boat", "buoy": "ring", "fish": "fish"} {
		if err := picture.Save(filepath.Join(dir, "shapes", name+".png"), clipart.Draw(art, nil)); err != nil {
			return err
		}
	}
	if err := disk.Write(filepath.Join(dir, "harbour.yml"), []byte(harbour)); err != nil {
		return err
	}
	change := func(input []clip) (output []clip) {
		for _, c := range input {
			if c.shape == "boat" {
				c = c.mirrored()
			} else {
				c = c.coloured(navy)
				c.y++
			}
			output = append(output, c)
		}
		return output
	}
	const size = 0.75
	return canvas{columns: 5, rows: 4, cellPixels: 80}.saveTask(dir,
		[]clip{put("boat", 0, 0, size), put("fish", 2, 1, size), put("fish", 4, 2, size)},
		[]clip{put("boat", 1, 2, size), put("boat", 4, 0, size), put("fish", 3, 1, size), put("boat", 0, 0, size)},
		[]clip{put("fish", 0, 1, size), put("boat", 1, 0, size), put("fish", 2, 2, size), put("boat", 4, 1, size)},
		change)
}
