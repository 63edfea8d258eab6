package web

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/taskfile"
)

const (
	// maxOpened is more than the 1,000 tasks of ARC's largest file.
	maxOpened = 1_200
	// pictureSide is what the page itself scales pictures down to.
	pictureSide = 1024
)

// An opened is one task of a file, as plain JSON, or why it cannot be read.
type opened struct {
	Name  string          `json:"name"`
	Task  json.RawMessage `json:"task,omitempty"`
	Error string          `json:"error,omitempty"`
}

// fileName is what the page calls the file that it has sent. It is only ever shown.
func (j job) fileName() string { return cmp.Or(j.URL.Query().Get("name"), "file") }

// openTasks reads a task file in any of its forms. Paths stay as written, for the page to look up.
func openTasks(j job, send func(event)) error {
	count := 0
	for entry := range taskfile.ParseAll(j.fileName(), j.body) {
		if count++; count > maxOpened {
			return fmt.Errorf("%s: only its first %d tasks are shown (use likewise solve)", j.fileName(), maxOpened)
		}
		o := opened{Name: entry.Name}
		if entry.Err != nil {
			o.Error = entry.Err.Error()
		} else {
			o.Task = taskfile.Marshal(entry.Task, entry.Truths)
		}
		send(event{Opened: &o})
	}
	return nil
}

// convertPicture turns a picture that a browser cannot show, such as a TIFF, into one that it can.
func convertPicture(j job, send func(event)) error {
	pixels, err := picture.Pixels(j.body)
	if err == nil && pixels > maxPixels {
		err = fmt.Errorf("%w: more than %d pixels (scale it down)", likewise.ErrTooLarge, maxPixels)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", j.fileName(), err)
	}
	decoded, err := picture.Decode(j.body)
	if err != nil {
		return fmt.Errorf("%s: %w", j.fileName(), err)
	}
	send(event{Picture: dataURL(shrink(decoded, pictureSide))})
	return nil
}
