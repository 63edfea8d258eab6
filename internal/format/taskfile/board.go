package taskfile

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
)

const (
	// maxObjects is the most objects that a board may list. It leaves room for the fullest
	// board of the paper world (20 shapes in each of 9 cells), and for one object in each of 30×30 cells.
	maxObjects = 1_000

	// maxCoordinate is the greatest x or y that is read. No world has a board
	// so large, and arithmetic on such numbers cannot overflow.
	maxCoordinate = 9_999

	// maxName is the longest name of a file, in bytes, as a shape may be named
	// after one. maxPath is the longest path on Linux.
	maxName = 255
	maxPath = 4096
)

// board reads a board in any of its forms. A list is a grid if it starts with a list.
func (d *decoder) board(v jsonfile.Value, place string) (b StoredBoard, err error) {
	b.Place = place
	switch {
	case v.Kind() == '"' && isDataURL(v.Text()):
		b.URL = string(bytes.TrimSpace(v.Text()))
	case v.Kind() == '"':
		if err := d.checkPath(v); err != nil {
			return b, at(place, err)
		}
		b.written = string(v.Text())
		b.Path = b.written
		if d.paths == pathsResolved {
			b.Path, _ = d.finder.Find(b.written) // Open reports a missing file
		}
		d.pictures = append(d.pictures, b.Path)
	case v.Kind() != '[':
		err = at(place, v.Expected(boardForm))
	case v.First().Kind() == '[':
		b.Grid, err = readGrid(v, place)
	default:
		err = readObjects(&b.Board, v)
	}
	return b, err
}

func (d *decoder) checkPath(v jsonfile.Value) error {
	path := string(v.Text())
	switch {
	case strings.TrimSpace(path) == "":
		return v.Expected(boardForm)
	case d.paths == pathsRefused:
		return fmt.Errorf("%s names a picture, but this task must hold its own (give it as %s)", textfile.Quote(path), urlForm)
	case strings.HasPrefix(path, "http://"), strings.HasPrefix(path, "https://"):
		return fmt.Errorf("%s is a URL (save the picture beside the task file, and give its name)", textfile.Quote(path))
	case len(path) > maxPath:
		return fmt.Errorf("the path %s is longer than the limit of %d bytes", textfile.Quote(path), maxPath)
	case strings.ContainsFunc(path, unicode.IsControl):
		return fmt.Errorf(`the path %s holds a control character (write / or \\ between folders)`, textfile.Quote(path))
	}
	return nil
}

// readObjects gives b the objects of a list. Only scenes have traits, and other
// worlds ignore those keys, so a bad trait goes in b.BadTraits and is no error here.
func readObjects(b *task.Board, list jsonfile.Value) error {
	length := list.Len()
	if length > maxObjects {
		return fmt.Errorf("%s: the board has %d objects, over the limit of %d", b.Place, length, maxObjects)
	}
	b.Objects = make([]task.Object, length)
	for i, v := range list.Elements() {
		if key, err := readObject(&b.Objects[i], v); err != nil {
			return at(index(b.Place, i)+key, err)
		}
		if v.Len() > 3 { // more keys than shape, x and y
			b.BadTraits = cmp.Or(b.BadTraits, readTraits(&b.Objects[i].Traits, v, index(b.Place, i)))
		}
	}
	return nil
}

// readObject reads a shape and its cell. With an error it returns the end of the
// error's place, such as ".x". The caller builds the rest only then, to save time.
func readObject(o *task.Object, v jsonfile.Value) (key string, err error) {
	if v.Kind() != '{' {
		return "", v.Expected("an object such as " + objectForm + " or a grid's row such as [0, 3]")
	}
	shape, errShape := v.Required("shape", objectForm)
	x, errX := v.Required("x", objectForm)
	y, errY := v.Required("y", objectForm)
	if err := cmp.Or(errShape, errX, errY); err != nil {
		return "", err
	}
	if o.Shape, err = readShape(shape); err != nil {
		return ".shape", err
	}
	const coordinateForm = "a whole number on the board, counting from 0"
	if o.X, err = readInt(x, 0, maxCoordinate, coordinateForm); err != nil {
		return ".x", err
	}
	o.Y, err = readInt(y, 0, maxCoordinate, coordinateForm)
	return ".y", err
}

func readShape(v jsonfile.Value) (string, error) {
	name := string(bytes.TrimSpace(v.Text()))
	switch {
	case v.Kind() != '"', name == "", strings.ContainsFunc(name, unicode.IsControl):
		return "", v.Expected(`a name such as "circle"`)
	case strings.ContainsRune(name, unicode.ReplacementChar):
		return "", fmt.Errorf("the name %s has a character that could not be decoded (%s)", textfile.Quote(name), textfile.Remedy)
	case len(name) > maxName:
		return "", fmt.Errorf("the name %s is longer than the limit of %d bytes", textfile.Quote(name), maxName)
	}
	return disk.Fold(name), nil
}

// readTraits reads all the traits that an object has, and returns the first error.
func readTraits(t *task.Traits, object jsonfile.Value, place string) (first error) {
	for _, key := range []string{"colour", "color", "count", "turn", "axis", "scale", "stretch", "mirrored"} {
		v, err := object.Optional(key)
		if v.Exists() {
			err = readTrait(t, key, v)
		}
		first = cmp.Or(first, at(place+"."+key, err))
	}
	return first
}

func readTrait(t *task.Traits, key string, v jsonfile.Value) (err error) {
	const (
		limit     = math.MaxInt16 // far past any real count or angle
		angleForm = "degrees, such as 90"
	)
	switch text := string(bytes.TrimSpace(v.Text())); key {
	case "colour", "color":
		if v.Kind() == '{' || v.Kind() == '[' {
			return v.Expected(`a name such as "red"`)
		}
		t.Colour = text
	case "count":
		t.Count, err = readInt(v, 1, limit, "a whole number from 1")
	case "turn":
		t.Turn, err = readInt(v, -limit, limit, angleForm)
	case "axis":
		t.Axis, err = readInt(v, -limit, limit, angleForm)
	case "scale":
		t.Scale, err = readFactor(v)
	case "stretch":
		t.Stretch, err = readFactor(v)
	case "mirrored":
		if t.Mirrored, err = strconv.ParseBool(text); err != nil {
			return v.Expected("true or false")
		}
	}
	return err
}

func readGrid(list jsonfile.Value, place string) ([][]int, error) {
	height, width := list.Len(), list.First().Len()
	switch {
	case width == 0:
		return nil, fmt.Errorf("%s[0]: the row is empty (a grid needs at least one cell)", place)
	case max(height, width) > task.MaxGridSide:
		return nil, fmt.Errorf("%s: the grid is %d×%d, over the limit of %d cells a side", place, width, height, task.MaxGridSide)
	}
	rows, cells := make([][]int, height), make([]int, width*height)
	for y, row := range list.Elements() {
		if row.Kind() != '[' {
			return nil, at(index(place, y), row.Expected("a row of colours"))
		}
		if length := row.Len(); length != width {
			return nil, fmt.Errorf("%s: the row's length is %d, but the first row's is %d (make them equal)", index(place, y), length, width)
		}
		rows[y] = cells[y*width:][:width:width]
		for x, cell := range row.Elements() {
			colour, err := readInt(cell, 0, task.GridColours-1, "a colour from 0 to 9")
			if err != nil {
				return nil, at(index(index(place, y), x), err)
			}
			rows[y][x] = colour
		}
	}
	return rows, nil
}

// readInt reads a whole number from least to most. The error says that form was expected.
func readInt(v jsonfile.Value, least, most int, form string) (int, error) {
	n := readNumber(v)
	if n != math.Trunc(n) || n < float64(least) || n > float64(most) {
		return 0, v.Expected(form)
	}
	return int(n), nil
}

func readFactor(v jsonfile.Value) (float64, error) {
	if n := readNumber(v); n > 0 && !math.IsInf(n, 0) {
		return n, nil
	}
	return 0, v.Expected("a factor, such as 2")
}

// readNumber reads a number, which may be in quotes. It returns NaN for anything else.
func readNumber(v jsonfile.Value) float64 {
	text := v.Text()
	if len(text) == 1 && v.Kind() == '0' { // nearly every number in a task is one digit
		return float64(text[0] - '0')
	}
	n, err := strconv.ParseFloat(string(bytes.TrimSpace(text)), 64)
	if err != nil {
		return math.NaN()
	}
	return n
}
