package taskfile

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
)

// ReadBoard reads one board from a command's argument: a picture, a JSON
// file, "-" for JSON on stdin, or JSON itself.
func ReadBoard(stdin io.Reader, arg string) (Board, error) {
	switch {
	case arg == "-":
		return new(decoder).loneBoard(stdin, stdinName)
	case !picture.IsName(arg) && strings.IndexAny(strings.TrimSpace(arg), `[{"`) == 0 && !exists(arg):
		return new(decoder).loneBoard(strings.NewReader(arg), "board")
	}
	return ReadBoardFile(arg)
}

// ReadBoardFile reads one board from a picture or a JSON file.
func ReadBoardFile(path string) (Board, error) {
	if picture.IsName(path) {
		return Pictured(path), nil
	}
	data, err := disk.Read(path, maxTaskBytes)
	if err != nil {
		return Board{}, err
	}
	if picture.IsData(data) {
		return Pictured(path), nil
	}
	return newDecoder(path).loneBoard(bytes.NewReader(data), path)
}

func (d *decoder) loneBoard(r io.Reader, name string) (Board, error) {
	text, err := newText(r)
	if errors.Is(err, errPicture) {
		err = errors.New("is a picture, not JSON (give the picture's path instead)")
	}
	if err != nil {
		return Board{}, at(name, err)
	}
	data, err := disk.ReadAll(text, maxTaskBytes)
	if err != nil {
		return Board{}, at(name, err)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return Board{}, at(name, errEmpty)
	}
	if err := d.parse(data, position{1, 1}); err != nil {
		return Board{}, at(name, err)
	}
	// A result's answer is {"objects": [...]} or {"grid": [...]}, so that one can be fed back in.
	root := 0
	if d.kind(root) == '{' {
		root, _ = d.member(0, "objects")
		if root == absent {
			root, _ = d.member(0, "grid") // if absent too, the root is refused below
		}
	}
	return d.board(root, name)
}
