package montage

import (
	"image"

	"github.com/likewise/likewise/program"
)

// Analogy draws the pictures before, after, query and answer in a row, above the program that links them.
func Analogy(p program.Program, pictures [4]image.Image) image.Image {
	const margin, link = 2 * Gap, 5 * Gap
	sheet := NewSheet(2*margin+4*Tile+3*link, 2*(Gap+Line)+Gap+Tile)
	for i, title := range []string{"before", "after", "query", "answer"} {
		at := image.Pt(margin+i*(Tile+link), Gap+Line)
		sheet.Label(title, at.Add(image.Pt(Tile/2, -Line/2)), Ink)
		sheet.Label([]string{"", "is to", "as", "is to"}[i], at.Add(image.Pt(-link/2, Tile/2)), Ink)
		sheet.Place(pictures[i], at, title == "answer")
	}
	sheet.Label("program found:  "+p.String(), image.Pt(sheet.Rect.Dx()/2, sheet.Rect.Dy()-Gap-Line/2), Accent)
	return sheet.RGBA
}
