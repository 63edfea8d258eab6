package web

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/task"
)

const (
	// maxOpened limits the tasks sent from one file. It allows for ARC's largest file, which has 1,000.
	maxOpened = 1_200
	// pictureSide is the longest side of a converted picture, in pixels. It equals maxSide in page/read.js.
	pictureSide = 1024
)

// An openedTask is one task of a file, converted to plain JSON, or the reason that it cannot be read.
type openedTask struct {
	Name  string          `json:"name"`
	Task  json.RawMessage `json:"task,omitempty"`
	Error string          `json:"error,omitempty"`
}

// fileName returns the name of the file that the page has sent. It is used only in messages, never as a path.
func (j job) fileName() string { return cmp.Or(j.URL.Query().Get("name"), "file") }

// openTasks sends the tasks in a task file of any format. It leaves the paths of pictures as they are written, for
// the page to find among the dropped files.
func openTasks(j job, send func(event)) error {
	count := 0
	for entry := range taskfile.ParseAll(j.fileName(), j.body) {
		if count++; count > maxOpened {
			return fmt.Errorf("%s: only its first %d tasks are shown (use likewise solve)", j.fileName(), maxOpened)
		}
		o := openedTask{Name: entry.Name}
		switch form := entry.Task.Form; {
		case entry.Err != nil:
			o.Error = entry.Err.Error()
		case entry.Sheet != nil:
			o.Error = entry.Name + ": the page does not edit sheets (use likewise solve)"
		case form != task.Analogy:
			o.Error = fmt.Sprintf("%s: the page edits only analogies, and this task's form is %s (use likewise solve)", entry.Name, form)
		default:
			o.Task = taskfile.Marshal(entry.Task, entry.Truths)
		}
		send(event{Opened: &o})
	}
	return nil
}

// convertPicture turns a picture that a browser cannot show, such as a TIFF, into one that it can.
func convertPicture(j job, send func(event)) error {
	page, err := picture.Single(j.Context(), j.body)
	if err == nil && page.Pixels() > maxPixels {
		err = fmt.Errorf("%w: more than %d pixels (scale it down)", likewise.ErrTooLarge, maxPixels)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", j.fileName(), err)
	}
	decoded, err := page.Decode(j.Context())
	if err != nil {
		return fmt.Errorf("%s: %w", j.fileName(), err)
	}
	send(event{Picture: dataURL(shrink(decoded, pictureSide))})
	return nil
}
