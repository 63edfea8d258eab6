package taskfile

// A sheet is a task that is one picture, or one document, of whole puzzles.

import (
	"cmp"

	"github.com/likewise/likewise/internal/format/jsonfile"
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
	picture, errPicture := d.sheetPicture(v, name)
	choices, errChoices := d.choices(v, name, ": ")
	truths := d.sheetTruths(v, name, cmp.Or(len(choices), task.MaxFigures))
	err := cmp.Or(errPicture, errChoices, new(StoredTask).Offer(name+": choices", choices))
	e := Entry{Name: name, Tests: len(truths), Files: d.takeFiles(), Err: err}
	if err == nil {
		e.Sheet, e.Truths = &StoredSheet{picture, choices}, truths
	}
	return e
}

func (d *decoder) sheetPicture(v jsonfile.Value, name string) (StoredBoard, error) {
	picture, err := v.Required(sheetKey, sheetForm)
	if err != nil {
		return StoredBoard{}, at(name, err)
	}
	place := name + ": " + sheetKey
	if picture.Kind() != '"' {
		return StoredBoard{}, at(place, picture.Expected(sheetForm))
	}
	return d.board(picture, place)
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

// Open decodes the sheet's choices, and gives access to its pages. maxPixels is as for [Open].
func (s StoredSheet) Open(maxPixels int64) (task.Sheet, error) {
	opened, err := Open(append([]StoredBoard{s.StoredBoard}, s.Choices...), maxPixels)
	if err != nil {
		return task.Sheet{}, err
	}
	sheet := task.NewSheet(s.Place, opened[0].Picture)
	if len(s.Choices) > 0 {
		sheet.Choices = opened[1:]
	}
	return sheet, nil
}
