package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/taskfile"
)

const (
	// maxOpened limits the tasks sent from one file. It allows for ARC's largest file, which has 1,000.
	maxOpened = 1_200
	// pictureSide is the longest side of a converted picture, in pixels. It equals maxSide in page/pictures.js.
	pictureSide = 1024
	// readingTime is allowed for decoding one page and finding what is on it. A large photograph takes some 2 s.
	readingTime = 30 * time.Second
)

// An openedTask is one task of a file, converted to plain JSON, or the reason that it cannot be read.
type openedTask struct {
	Name string `json:"name"`
	// ID is its key in Kaggle's files.
	ID    string          `json:"id"`
	World string          `json:"world,omitempty"`
	Task  json.RawMessage `json:"task,omitempty"`
	Sheet *openedSheet    `json:"sheet,omitempty"`
	Error string          `json:"error,omitempty"`
}

// An openedSheet has the paths or data URLs of a sheet and of any choices, and the right choice of each puzzle.
type openedSheet struct {
	Picture string   `json:"picture"`
	Choices []string `json:"choices,omitempty"`
	Key     []*int   `json:"key,omitempty"`
}

// fileName returns the name of the file that the page has sent. It is used only in messages, never as a path.
func (j job) fileName() string { return cmp.Or(j.URL.Query().Get("name"), "file") }

// openTasks sends the tasks in a task file of any format, or else Kaggle's solutions to tasks. It leaves the paths of
// pictures as they are written, for the page to find among the dropped files.
func openTasks(j job, send func(event)) error {
	count := 0
	for entry := range taskfile.ParseAll(j.fileName(), j.body) {
		if count++; count > maxOpened {
			return fmt.Errorf("%s: only its first %d tasks are shown (use likewise solve)", j.fileName(), maxOpened)
		}
		if entry.Err != nil && count == 1 {
			if solutions := solutionsIn(j); len(solutions) > 0 {
				send(event{Solutions: solutions})
				return nil
			}
		}
		o := openedTask{Name: entry.Name, ID: entry.ID(), World: entry.World}
		switch {
		case entry.Err != nil:
			o.Error = entry.Err.Error()
		case entry.Sheet != nil:
			o.Sheet = openSheet(entry)
		default:
			o.Task = taskfile.Marshal(entry.Task, entry.Truths)
		}
		send(event{Opened: &o})
	}
	return nil
}

func openSheet(entry taskfile.Entry) *openedSheet {
	source := func(b taskfile.StoredBoard) string { return cmp.Or(b.Path, b.URL) }
	s := &openedSheet{Picture: source(entry.Sheet.StoredBoard)}
	for _, choice := range entry.Sheet.Choices {
		s.Choices = append(s.Choices, source(choice))
	}
	for _, truth := range entry.Truths {
		s.Key = append(s.Key, truth.Choice)
	}
	return s
}

// solutionsIn returns the right grids of each task, if the job's file is one of Kaggle's solutions.
func solutionsIn(j job) map[string][]likewise.Grid {
	truths, err := taskfile.ParseSolutions(j.fileName(), j.body)
	if err != nil {
		return nil
	}
	solutions := map[string][]likewise.Grid{}
	for id, answers := range truths {
		if slices.ContainsFunc(answers, func(t taskfile.Truth) bool { return t.Output == nil || t.Output.Grid == nil }) {
			continue
		}
		for _, truth := range answers {
			solutions[id] = append(solutions[id], truth.Output.Grid)
		}
	}
	return solutions
}

// convertPicture turns a picture that a browser cannot show, such as a TIFF, into one that it can.
func convertPicture(j job, send func(event)) error {
	ctx, cancel := context.WithTimeout(j.Context(), readingTime)
	defer cancel()
	page, err := picture.Single(ctx, j.body)
	if err != nil {
		return fmt.Errorf("%s: %w", j.fileName(), err)
	}
	decoded, err := decodePage(ctx, page)
	if err != nil {
		return fmt.Errorf("%s: %w", j.fileName(), err)
	}
	send(event{Picture: dataURL(shrink(decoded, pictureSide))})
	return nil
}

// decodePage decodes a page, unless it has too many pixels.
func decodePage(ctx context.Context, page picture.Page) (image.Image, error) {
	if page.Pixels() > maxPixels {
		return nil, fmt.Errorf("%w: more than %d pixels (scale it down)", likewise.ErrTooLarge, maxPixels)
	}
	return page.Decode(ctx)
}
