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

// A prop is a piece of clip art, with its centre and its size in cells.
type prop struct {
	shape      string
	x, y, size float64
	pose       sprite.Pose
	colour     *color.NRGBA
}

func put(shape string, x, y, size float64) prop { return prop{shape: shape, x: x, y: y, size: size} }

func (p prop) turned(degrees int) prop { p.pose.Turn = degrees * sprite.Turns / 360; return p }
func (p prop) mirrored() prop          { p.pose.Mirrored = true; return p }
func (p prop) in(c color.NRGBA) prop   { p.colour = &c; return p }

// A stage is a blank board, which is ruled unless it is one cell.
type stage struct{ columns, rows, cellPixels int }

func (s stage) draw(props ...prop) image.Image {
	var marks []sprite.Mark
	for _, p := range props {
		marks = append(marks, sprite.Mark{
			Sprite: sprite.New(clipart.Draw(p.shape, nil), p.size/float64(min(s.columns, s.rows))), Pose: p.pose, Colour: p.colour,
			X: (p.x + 0.5) / float64(s.columns), Y: (p.y + 0.5) / float64(s.rows),
		})
	}
	width, height := s.columns*s.cellPixels, s.rows*s.cellPixels
	if s.columns*s.rows == 1 {
		return sprite.Blank(width, height, 0, 0).Draw(marks)
	}
	return sprite.Blank(width, height, s.columns, s.rows).Draw(marks)
}

// save draws each board in the PNG file of its name.
func (s stage) save(dir string, boards map[string][]prop) (err error) {
	for name, props := range boards {
		err = cmp.Or(err, picture.Save(filepath.Join(dir, name+".png"), s.draw(props...)))
	}
	return err
}

// writeScenes draws the folders scene, choice and world in dir.
func writeScenes(dir string) error {
	return cmp.Or(writeLargest(filepath.Join(dir, "scene")), writeChoice(filepath.Join(dir, "choice")), writeHarbour(filepath.Join(dir, "world")))
}

// twoExamples is the task file for pictures with the usual names.
const twoExamples = `{
  "train": [
    {"input": "before-1.png", "output": "after-1.png"},
    {"input": "before-2.png", "output": "after-2.png"}
  ],
  "test": [{"input": "query.png", "output": "expected.png"}]
}
`

// writeLargest draws "turn the largest, keep the rest", with objects placed freely.
func writeLargest(dir string) error {
	boards := map[string][]prop{}
	for names, props := range map[[2]string][]prop{
		{"before-1", "after-1"}: {put("house", -0.2, 0.17, 0.42), put("fish", 0.23, -0.27, 0.25), put("star", 0.29, 0.3, 0.17), put("key", -0.29, -0.31, 0.21)},
		{"before-2", "after-2"}: {put("rocket", 0.03, -0.04, 0.44), put("heart", -0.33, -0.33, 0.18), put("tree", 0.34, 0.32, 0.23), put("ball", -0.31, 0.33, 0.15)},
		{"query", "expected"}:   {put("boat", 0.2, -0.19, 0.43), put("mushroom", -0.3, -0.13, 0.22), put("moon", -0.17, 0.3, 0.16), put("lamp", 0.26, 0.3, 0.25)},
	} {
		boards[names[0]], boards[names[1]] = props, append([]prop{props[0].turned(90)}, props[1:]...)
	}
	return cmp.Or(stage{1, 1, 360}.save(dir, boards), disk.Write(filepath.Join(dir, "task.json"), []byte(twoExamples)))
}

// writeChoice draws a question in the manner of KiVA: one example, and three choices.
func writeChoice(dir string) error {
	fish, boat := put("fish", 0, 0, 0.6), put("boat", 0, 0, 0.6)
	return stage{1, 1, 240}.save(dir, map[string][]prop{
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

// writeHarbour writes a world, and a task in it: boats turn about, and fish dive.
func writeHarbour(dir string) error {
	for name, art := range map[string]string{"boat": "boat", "buoy": "ring", "fish": "fish"} {
		if err := picture.Save(filepath.Join(dir, "shapes", name+".png"), clipart.Draw(art, nil)); err != nil {
			return err
		}
	}
	const size = 0.75
	boards := map[string][]prop{}
	for names, props := range map[[2]string][]prop{
		{"before-1", "after-1"}: {put("boat", 0, 0, size), put("fish", 2, 1, size), put("fish", 4, 2, size)},
		{"before-2", "after-2"}: {put("boat", 1, 2, size), put("boat", 4, 0, size), put("fish", 3, 1, size), put("boat", 0, 0, size)},
		{"query", "expected"}:   {put("fish", 0, 1, size), put("boat", 1, 0, size), put("fish", 2, 2, size), put("boat", 4, 1, size)},
	} {
		boards[names[0]] = props
		for _, p := range props {
			if p.shape == "boat" {
				p = p.mirrored()
			} else {
				p = p.in(navy)
				p.y++
			}
			boards[names[1]] = append(boards[names[1]], p)
		}
	}
	return cmp.Or(stage{5, 4, 80}.save(dir, boards),
		disk.Write(filepath.Join(dir, "task.json"), []byte(twoExamples)), disk.Write(filepath.Join(dir, "harbour.yml"), []byte(harbour)))
}
