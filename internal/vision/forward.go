package vision

import (
	"context"
	"image"

	"github.com/likewise/likewise/internal/vision/glyph"
	"github.com/likewise/likewise/internal/vision/segment"
)

//go:fix inline
type Page = glyph.Page

//go:fix inline
type Glyph = glyph.Glyph

//go:fix inline
type Mark = glyph.Mark

//go:fix inline
type PictureError = segment.PictureError

//go:fix inline
const PatchSize = glyph.PatchSize

//go:fix inline
func Patch(dst []float32, ink *image.Alpha) { glyph.Patch(dst, ink) }

//go:fix inline
func Read(ctx context.Context, pictures ...image.Image) ([]*glyph.Page, error) {
	return glyph.Read(ctx, pictures...)
}
