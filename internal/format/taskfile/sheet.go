package taskfile

// A sheet is a task that is one picture, or one document, of whole puzzles.

import (
	"cmp"
	"context"
	"image"

	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/task"
)

const (
	sheetKey  = "sheet"
	sheetForm = `a picture's path, such as "page.png"`
)

// A StoredSheet is a sheet that has not been opened.
type StoredSheet struct {
	StoredBoard
	// Choices, if there are any, are those of the question that the sheet shows alone.
	Choices []StoredBoard
}

// ReadSheet returns the entry of a picture or a document that is named as a task by itself.
func ReadSheet(path string) Entry {
	return Entry{Name: path, Files: []string{path}, Sheet: &StoredSheet{StoredBoard: Pictured(path)}}
}

// sheet reads a task that has a sheet and no other form.
func (d *decoder) sheet(v jsonfile.Value, name string) Entry {
	file, errPicture := d.sheetPicture(v, name)
	choices, errChoices := d.choices(v, name, ": ")
	truths := d.sheetTruths(v, name, cmp.Or(len(choices), task.MaxFigures))
	err := cmp.Or(errPicture, errChoices, new(StoredTask).Offer(name+": choices", choices))
	e := Entry{Name: name, Tests: len(truths), Files: d.takeFiles(), Err: err}
	if err == nil {
		e.Sheet, e.Truths = &StoredSheet{file, choices}, truths
	}
	return e
}

func (d *decoder) sheetPicture(v jsonfile.Value, name string) (StoredBoard, error) {
	path, err := v.Required(sheetKey, sheetForm)
	if err != nil {
		return StoredBoard{}, at(name, err)
	}
	place := name + ": " + sheetKey
	if path.Kind() != '"' {
		return StoredBoard{}, at(place, path.Expected(sheetForm))
	}
	return d.board(path, place)
}

// sheetTruths reads the right answer to each puzzle, given the most choices that one can have.
// In a list of choices, null stands for one that is not known.
func (d *decoder) sheetTruths(v jsonfile.Value, name string, choices int) (truths []Truth) {
	list, _ := v.Member("choice")
	if list.Kind() != '[' {
		if truth := d.truth(v, name, ": ", choices); truth != (Truth{}) {
			return []Truth{truth}
		}
		return nil
	}
	place := name + ": choice"
	if err := checkList(list, "index from 0"); err != nil {
		return []Truth{{Err: at(place, err)}}
	}
	for i, choice := range list.Elements() {
		var truth Truth
		if choice.Kind() != 'n' {
			truth = trueChoice(choice, index(place, i), choices)
		}
		truths = append(truths, truth)
	}
	return truths
}

// Open decodes the sheet's choices, and lists its pages without decoding them. As they are
// decoded one at a time, maxPixels limits the largest page and the choices together.
func (s StoredSheet) Open(maxPixels int64) (task.Sheet, error) {
	pages, err := s.pages()
	if err != nil {
		return task.Sheet{}, err
	}
	var largest int64
	for _, page := range pages {
		largest = max(largest, page.Pixels())
	}
	if largest > maxPixels {
		return task.Sheet{}, tooLarge(s.Place, maxPixels)
	}
	sheet := task.Sheet{Place: s.Place, Pages: len(pages)}
	sheet.Page = func(ctx context.Context, page int) (image.Image, error) { return pages[page].Decode(ctx) }
	if len(s.Choices) > 0 {
		sheet.Choices, err = open(s.Choices, largest, maxPixels)
	}
	return sheet, err
}

// Pages returns the number of the sheet's pages, or zero if it cannot be opened.
func (s StoredSheet) Pages() int {
	pages, _ := s.pages()
	return len(pages)
}

func (s StoredSheet) pages() ([]picture.Page, error) {
	ctx := context.Background()
	if s.URL == "" {
		return load(s.StoredBoard, func(path string) ([]picture.Page, error) { return picture.LoadPages(ctx, path) })
	}
	data, err := readDataURL(s.URL)
	if err != nil {
		return nil, at(s.Place, err)
	}
	pages, err := picture.Pages(ctx, data)
	return pages, at(s.Place, err)
}
