package taskfile

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/grid"
)

// board reads the board at node n. A list is a grid if it starts with a list.
func (d *decoder) board(n int, place string) (b Board, err error) {
	b.Place = place
	switch {
	case d.kind(n) == '"' && isDataURL(d.str(n)):
		b.URL = string(bytes.TrimSpace(d.str(n)))
	case d.kind(n) == '"':
		if b.written, err = d.path(n); err != nil {
			return b, at(place, err)
		}
		b.Path = b.written
		if d.paths == pathsResolved {
			b.Path = d.resolve(b.written)
		}
		d.pictures = append(d.pictures, b.Path)
	case d.kind(n) != '[':
		err = at(place, d.expected(n, boardForm))
	case int(d.nodes[n].next) > n+1 && d.kind(n+1) == '[':
		b.Grid, err = d.grid(n, place)
	default:
		b.Objects, err = d.objects(n, place)
		if err == nil {
			b.BadTraits = d.traits(b.Objects, n, place)
		}
	}
	return b, err
}

func (d *decoder) path(n int) (string, error) {
	path := string(d.str(n))
	switch {
	case strings.TrimSpace(path) == "":
		return "", d.expected(n, boardForm)
	case d.paths == pathsRefused:
		return "", fmt.Errorf("%s names a picture, but this task must hold its own (give it as %s)", quote(path), urlForm)
	case strings.HasPrefix(path, "http://"), strings.HasPrefix(path, "https://"):
		return "", fmt.Errorf("%s is a URL (save the picture beside the task file, and give its name)", quote(path))
	case len(path) > maxPath:
		return "", fmt.Errorf("the path %s is longer than the limit of %d bytes", quote(path), maxPath)
	case strings.ContainsFunc(path, unicode.IsControl):
		return "", fmt.Errorf(`the path %s holds a control character (write / or \\ between folders)`, quote(path))
	}
	return path, nil
}

func (d *decoder) objects(list int, place string) ([]task.Object, error) {
	length := d.length(list)
	if length > maxObjects {
		return nil, fmt.Errorf("%s: the board has %d objects, over the limit of %d", place, length, maxObjects)
	}
	objects := make([]task.Object, length)
	for i, n := range d.elements(list) {
		if key, err := d.object(&objects[i], n); err != nil {
			return nil, at(index(place, i)+key, err)
		}
	}
	return objects, nil
}

// object reads the object at node n. With an error comes the rest of its
// place, such as ".x", so that no place is spelled out for a good object.
func (d *decoder) object(o *task.Object, n int) (string, error) {
	if d.kind(n) != '{' {
		return "", d.expected(n, "an object such as "+objectForm+" or a grid's row such as [0, 3]")
	}
	shape, errShape := d.required(n, "shape", objectForm)
	x, errX := d.required(n, "x", objectForm)
	y, errY := d.required(n, "y", objectForm)
	if err := cmp.Or(errShape, errX, errY); err != nil {
		return "", err
	}
	var err error
	if o.Shape, err = d.shape(shape); err != nil {
		return ".shape", err
	}
	if o.X, err = d.coordinate(x); err != nil {
		return ".x", err
	}
	o.Y, err = d.coordinate(y)
	return ".y", err
}

func (d *decoder) shape(n int) (string, error) {
	var name []byte
	if d.kind(n) == '"' {
		name = bytes.TrimSpace(d.str(n))
	}
	switch {
	case len(name) == 0, bytes.ContainsFunc(name, unicode.IsControl):
		return "", d.expected(n, `a name such as "circle"`)
	case len(name) > maxName:
		return "", fmt.Errorf("the name %s is longer than the limit of %d bytes", quote(string(name)), maxName)
	}
	return fold(string(name)), nil
}

func (d *decoder) coordinate(n int) (int, error) {
	v, ok := d.whole(n, maxCoordinate)
	if !ok {
		return 0, d.expected(n, "a whole number on the board, counting from 0")
	}
	return v, nil
}

func (d *decoder) grid(list int, place string) ([][]int, error) {
	height, width := d.length(list), d.length(list+1)
	switch {
	case width == 0:
		return nil, fmt.Errorf("%s[0]: the row is empty (a grid needs at least one cell)", place)
	case max(height, width) > grid.MaxSide:
		return nil, fmt.Errorf("%s: the grid is %d×%d, over the limit of %d cells a side", place, width, height, grid.MaxSide)
	}
	rows, cells := make([][]int, height), make([]int, width*height)
	for y, row := range d.elements(list) {
		if d.kind(row) != '[' {
			return nil, at(index(place, y), d.expected(row, "a row of colours"))
		}
		if length := d.length(row); length != width {
			return nil, fmt.Errorf("%s: the row's length is %d, but the first row's is %d (make them equal)", index(place, y), length, width)
		}
		rows[y] = cells[y*width:][:width:width]
		for x, n := range d.elements(row) {
			colour, ok := d.whole(n, grid.Colours-1)
			if !ok {
				return nil, at(index(index(place, y), x), d.expected(n, "a colour from 0 to 9"))
			}
			rows[y][x] = colour
		}
	}
	return rows, nil
}
