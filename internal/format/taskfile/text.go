package taskfile

import (
	"bufio"
	"errors"
	"io"

	"github.com/likewise/likewise/internal/format/textfile"
)

const bom = "\ufeff"

var errPicture = errors.New("is a picture, not a task file (give pictures by themselves, in the order before, after, query, or name them in a task file)")

// newText is [textfile.NewReader], with advice for someone who gave a picture.
func newText(r io.Reader) (*bufio.Reader, error) {
	text, err := textfile.NewReader(r)
	if errors.Is(err, textfile.ErrPicture) {
		err = errPicture
	}
	return text, err
}

// buffered returns what r holds, without waiting for more.
func buffered(r *bufio.Reader) []byte {
	b, _ := r.Peek(r.Buffered())
	return b
}
