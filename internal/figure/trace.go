package figure

import (
	"fmt"
	"image"
	"iter"

	"github.com/likewise/likewise/program"
)

const (
	// maxSteps keeps a trace under 20 megapixels.
	maxSteps = 200
	columns  = 8
	gutter   = 80 // for the names of the rows
)

// Trace draws the machine as it runs p: a column for the start and for each
// step, in which the part that the step wrote to is marked. Frames yields
// memory and output for each column.
func Trace(p program.Program, frames iter.Seq2[image.Image, image.Image]) (image.Image, error) {
	if len(p) > maxSteps {
		return nil, fmt.Errorf("a trace holds at most %d steps, and the program has %d", maxSteps, len(p))
	}
	const pitch, band = Tile + Gap, Gap + Line + 3*(Tile+Gap)
	sheet, err := NewSheet(gutter+min(len(p)+1, columns)*pitch, (len(p)/columns+1)*band)
	if err != nil {
		return nil, err
	}
	var input image.Image
	step := 0
	for memory, output := range frames {
		title, written := "start", ""
		if step == 0 {
			input = memory
		} else if title, written = fmt.Sprintf("%d. %s", step, p[step-1]), "memory"; p[step-1] == program.Out {
			written = "output"
		}
		at := image.Pt(gutter+step%columns*pitch, step/columns*band+Gap+Line)
		sheet.Label(title, at.Add(image.Pt(Tile/2, -Line/2)), Ink)
		for _, row := range []struct {
			name    string
			picture image.Image
		}{{"input", input}, {"memory", memory}, {"output", output}} {
			if step%columns == 0 {
				sheet.Label(row.name, image.Pt(gutter/2, at.Y+Tile/2), Ink)
			}
			sheet.Place(row.picture, at, row.name == written)
			at.Y += pitch
		}
		step++
	}
	return sheet.RGBA, nil
}
