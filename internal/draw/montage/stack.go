package montage

import (
	"image"

	"golang.org/x/image/draw"
)

// A Section is a line of text, and perhaps a picture below it.
type Section struct {
	Title   string
	Picture image.Image
}

// Stack draws sections one below another.
func Stack(sections []Section) image.Image {
	size := image.Pt(gutter+columns*(Tile+Gap)/2, Gap) // wide enough for a title
	for _, section := range sections {
		size.Y += Line
		if section.Picture != nil {
			size = image.Pt(max(size.X, section.Picture.Bounds().Dx()), size.Y+section.Picture.Bounds().Dy())
		}
	}
	s, y := NewSheet(size.X, size.Y), Gap
	for _, section := range sections {
		s.Label(s.shorten(section.Title, size.X-2*Gap), image.Pt(size.X/2, y+Line/2), Accent)
		y += Line
		if p := section.Picture; p != nil {
			draw.Copy(s.RGBA, image.Pt(0, y), p, p.Bounds(), draw.Src, nil)
			y += p.Bounds().Dy()
		}
	}
	return s.RGBA
}
