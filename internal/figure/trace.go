package figure

import (
	"fmt"
	"image"
	"iter"

	"github.com/likewise/likewise/program"
)

const (
	// MaxSteps keeps a trace under 20 megapixels.
	MaxSteps = 200
	columns  = 8
	gutter   = 80 // for the names of the rows
)

// Trace draws the machine as it runs p: a column for the start and for each
// step, in which the part that the step wrote to is marked. Frames yields
// memory and output for each column.
func Trace(p program.Program, frames iter.Seq2[image.Image, image.Image]) (image.Image, error) {
	return trace(p, frames, Tile, (*Sheet).Place)
}

func trace(p program.Program, frames iter.Seq2[image.Image, image.Image], tile int, place func(*Sheet, image.Image, image.Point, bool)) (image.Image, error) {
	if len(p) > MaxSteps {
		return nil, fmt.Errorf("a trace holds at most %d steps, and the program has %d", MaxSteps, len(p))
	}
	pitch, band := tile+Gap, Gap+Line+3*(tile+Gap)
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
		sheet.Label(sheet.shorten(title, pitch), at.Add(image.Pt(tile/2, -Line/2)), Ink)
		for _, row := range []struct {
			name    string
			picture image.Image
		}{{"input", input}, {"memory", memory}, {"output", output}} {
			if step%columns == 0 {
				sheet.Label(row.name, image.Pt(gutter/2, at.Y+tile/2), Ink)
			}
			place(sheet, row.picture, at, row.name == written)
			at.Y += pitch
		}
		step++
	}
	return sheet.RGBA, nil
}
