package montage

import (
	"fmt"
	"image"
	"iter"

	"github.com/likewise/likewise/program"
)

const (
	// MaxSteps keeps a trace under 20 megapixels.
	MaxSteps = 200
	columns  = 8  // steps before the trace wraps
	gutter   = 80 // pixels at the left, for the names of the rows
)

// Trace draws the machine's input, memory and output as it runs p: one column for the start, and one for each step.
// The part that a step wrote to is highlighted. Frames yields memory and the output for each column.
func Trace(p program.Program, frames iter.Seq2[image.Image, image.Image]) (image.Image, error) {
	return tracer{Tile, written, (*Sheet).Place}.draw(p, frames)
}

// The parts of the machine, by the names of their rows.
const (
	inputRow  = "input"
	memoryRow = "memory"
	outputRow = "output"
)

// written returns the row of the part that a step writes to.
func written(step string) string {
	if step == program.Out {
		return outputRow
	}
	return memoryRow
}

// A tracer holds the parts of drawing a trace that differ between worlds.
type tracer struct {
	tile   int // the side of the square for each picture, in pixels
	writes func(step string) (row string)
	place  func(s *Sheet, frame image.Image, corner image.Point, marked bool)
}

func (t tracer) draw(p program.Program, frames iter.Seq2[image.Image, image.Image]) (image.Image, error) {
	if len(p) > MaxSteps {
		return nil, fmt.Errorf("a trace holds at most %d steps, and the program has %d", MaxSteps, len(p))
	}
	pitch, band := t.tile+Gap, Gap+Line+3*(t.tile+Gap)
	sheet := NewSheet(gutter+min(len(p)+1, columns)*pitch, (len(p)/columns+1)*band)
	var input image.Image
	step := 0
	for memory, output := range frames {
		title, marked := "start", ""
		if step > 0 {
			title, marked = fmt.Sprintf("%d. %s", step, p[step-1]), t.writes(p[step-1])
		}
		if step == 0 || marked == inputRow { // memory starts as the input
			input = memory
		}
		at := image.Pt(gutter+step%columns*pitch, step/columns*band+Gap+Line)
		sheet.Label(sheet.shorten(title, pitch), at.Add(image.Pt(t.tile/2, -Line/2)), Ink)
		for _, row := range []struct {
			name    string
			picture image.Image
		}{{inputRow, input}, {memoryRow, memory}, {outputRow, output}} {
			if step%columns == 0 {
				sheet.Label(row.name, image.Pt(gutter/2, at.Y+t.tile/2), Ink)
			}
			t.place(sheet, row.picture, at, row.name == marked)
			at.Y += pitch
		}
		step++
	}
	return sheet.RGBA, nil
}
