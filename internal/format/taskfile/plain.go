package taskfile

import (
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/textfile"
)

// ReadText reads a text file of at most limit bytes, saved in any of the ways
// that a task file may be, and returns it as UTF-8 with lines ending in "\n".
func ReadText(path string, limit int64) (string, error) {
	data, err := disk.Read(path, limit)
	if err != nil {
		return "", err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return "", at(path, err)
	}
	return string(text), nil
}
