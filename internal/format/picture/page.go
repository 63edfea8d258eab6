package picture

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/likewise/likewise/internal/format/disk"
)

// maxPages is above the length of any book of puzzles.
const maxPages = 1000

// A Page is one picture of a file. It holds no pixels, and is safe for concurrent use.
type Page struct {
	format *format
	size   image.Point // as stored, before it is turned upright
	decode func(context.Context) (image.Image, error)
}

// LoadPages is Pages for a file. Its errors start with the path.
func LoadPages(ctx context.Context, path string) ([]Page, error) {
	data, err := disk.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	pages, err := Pages(ctx, data)
	return pages, disk.Explain(path, err)
}

// Pages lists the pages of a file without decoding them. A PDF or TIFF file may have several, and any other picture
// is one page. The pages refer to data, which must not change.
func Pages(ctx context.Context, data []byte) ([]Page, error) {
	_, pages, err := readPages(ctx, data)
	if len(pages) > maxPages {
		return nil, fmt.Errorf("it has more than the limit of %d pages (split it)", maxPages)
	}
	return pages, err
}

// readPages returns at least one page, or an error. It stops at one more than maxPages.
func readPages(ctx context.Context, data []byte) (f *format, pages []Page, err error) {
	if f, err = formatOf(data); err != nil {
		return nil, nil, err
	}
	defer f.catchPanic(&err)
	if pages, err = f.pages(ctx, data); err == nil && len(pages) == 0 {
		err = errors.New("it has no pages")
	}
	if err != nil {
		return nil, nil, f.explain(ctx, err)
	}
	for i := range pages {
		pages[i].format = f
	}
	return f, pages, nil
}

// Pixels returns the number of pixels that Decode would give. It cannot overflow, whatever a header claims.
func (p Page) Pixels() int64 { return area(p.size) }

func area(size image.Point) int64 {
	side := func(n int) int64 { return int64(min(max(n, 0), 1<<30)) }
	return side(size.X) * side(size.Y)
}

// Decode decodes or draws the page, anew at each call. The bounds of the result start at (0, 0) and are not empty.
// Its errors name neither the file nor the page.
func (p Page) Decode(ctx context.Context) (img image.Image, err error) {
	switch pixels := p.Pixels(); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case pixels == 0:
		return nil, p.format.explain(ctx, errors.New("it has no pixels"))
	case pixels > maxPixels:
		return nil, fmt.Errorf("%d×%d pixels is over the limit of %d megapixels (scale the picture down)",
			p.size.X, p.size.Y, maxPixels/1_000_000)
	}
	defer p.format.catchPanic(&err)
	if img, err = p.decode(ctx); err != nil {
		return nil, p.format.explain(ctx, err)
	}
	return img, nil
}
