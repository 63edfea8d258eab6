package montage

import (
	"fmt"
	"image"
	"iter"
	"regexp"

	"golang.org/x/image/font"

	"github.com/likewise/likewise/program"
)

const (
	// MaxSteps keeps a trace under 20 megapixels.
	MaxSteps = 200
	columns  = 8  // steps before the trace wraps
	gutter   = 80 // pixels at the left, for the names of the rows
	// A step's title may take maxTitleLines lines of titleLine pixels. That holds most clauses of the grid world.
	maxTitleLines, titleLine = 6, 18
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

// titlePart matches a part of a title after which a line may end.
var titlePart = regexp.MustCompile(`[^:/.+]+[:/.+]*|[:/.+]+`)

// wrapTitle breaks a title into lines of at most a width in pixels. A part is never broken, and the last line has all
// that is left, so a line may still need shortening.
func wrapTitle(face font.Face, title string, width int) (lines []string) {
	for _, part := range titlePart.FindAllString(title, -1) {
		if last := len(lines) - 1; last >= 0 && (len(lines) == maxTitleLines || font.MeasureString(face, lines[last]+part).Ceil() <= width) {
			lines[last] += part
		} else {
			lines = append(lines, part)
		}
	}
	return lines
}

func (t tracer) draw(p program.Program, frames iter.Seq2[image.Image, image.Image]) (image.Image, error) {
	if len(p) > MaxSteps {
		return nil, fmt.Errorf("a trace holds at most %d steps, and the program has %d", MaxSteps, len(p))
	}
	pitch, face := t.tile+Gap, newFace(fontSize)
	titles, heading := [][]string{{"start"}}, Line
	for i, step := range p {
		lines := wrapTitle(face, fmt.Sprintf("%d. %s", i+1, step), t.tile)
		titles, heading = append(titles, lines), max(heading, Line+(len(lines)-1)*titleLine)
	}
	band := Gap + heading + 3*pitch
	sheet := NewSheet(gutter+min(len(p)+1, columns)*pitch, (len(p)/columns+1)*band)
	var input image.Image
	step := 0
	for memory, output := range frames {
		marked := ""
		if step > 0 {
			marked = t.writes(p[step-1])
		}
		if step == 0 || marked == inputRow { // memory starts as the input
			input = memory
		}
		at := image.Pt(gutter+step%columns*pitch, step/columns*band+Gap+heading)
		for i, line := range titles[step] {
			sheet.Label(sheet.shorten(line, pitch), at.Add(image.Pt(t.tile/2, -Line/2-(len(titles[step])-1-i)*titleLine)), Ink)
		}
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
