package taskfile

import (
	"errors"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
)

// ErrTask is wrapped by the error for a task that is given in place of a board.
var ErrTask = errors.New("holds a task, not a board")

// ReadBoard reads one board from a command's argument: a picture, a JSON
// file, "-" for JSON on stdin, or JSON itself.
func ReadBoard(in textfile.Input, arg string) (StoredBoard, error) {
	switch {
	case arg == "-":
		data, err := disk.ReadAll(in.Stdin, jsonfile.MaxBytes)
		if err != nil {
			return StoredBoard{}, at(stdinName, err)
		}
		return (&decoder{encoding: in.Encoding}).parseBoard(data, stdinName)
	case !picture.IsName(arg) && strings.IndexAny(strings.TrimSpace(arg), `[{"`) == 0 && !disk.Exists(arg):
		return new(decoder).parseBoard([]byte(arg), "board")
	}
	return ReadBoardFile(arg, in.Encoding)
}

// ReadBoardFile reads one board from a picture or a JSON file.
func ReadBoardFile(path string, e textfile.Encoding) (StoredBoard, error) {
	if picture.IsName(path) {
		return Pictured(path), nil
	}
	if hasExtension(path, npzExtensions) || hasExtension(path, yamlExtensions) {
		return StoredBoard{}, at(path, ErrTask)
	}
	data, err := disk.Read(path, jsonfile.MaxBytes)
	if err != nil {
		return StoredBoard{}, err
	}
	if picture.IsData(data) {
		return Pictured(path), nil
	}
	return newDecoder(path, e).parseBoard(data, path)
}

func (d *decoder) parseBoard(data []byte, name string) (StoredBoard, error) {
	v, err := parseJSON(data, d.encoding)
	if err != nil && hasExtension(name, linesExtensions) {
		err = ErrTask
	}
	if err != nil {
		return StoredBoard{}, at(name, err)
	}
	// An answer in a result is {"objects": [...]} or {"grid": [...]}. Accept that too, so that it can be fed back in.
	for _, key := range []string{"objects", "grid"} {
		if inner, _ := v.Member(key); inner.Exists() {
			return d.board(inner, name)
		}
	}
	if v.Has(taskKeys...) {
		return StoredBoard{}, at(name, ErrTask)
	}
	return d.board(v, name)
}

// parseJSON returns the only value in the content of a file.
func parseJSON(data []byte, e textfile.Encoding) (jsonfile.Value, error) {
	text, err := e.Decode(data)
	if errors.Is(err, textfile.ErrPicture) {
		err = errors.New("is a picture, not JSON (give the picture's path instead)")
	}
	if err != nil {
		return jsonfile.Value{}, err
	}
	return jsonfile.Parse(text)
}
