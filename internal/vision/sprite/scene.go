package sprite

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/vision"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// MaxObjects is the most that one picture may show: two in each cell of a
	// 10×10 board.
	MaxObjects = 200

	// maxPieces bounds the work of grouping, which is quadratic.
	maxPieces = 10 * MaxObjects

	// minSide gives an object a pixel of ground all round.
	minSide = minObject + 2
)

var errCrowded = fmt.Errorf("it shows more than %d objects (use fewer, on a plain ground)", MaxObjects)

// A Placed is a sprite with the centre of its box on a board.
type Placed struct {
	*Sprite
	X, Y float64
}

// A Scene is a picture that has been read. It refers to the picture, which must
// not change afterwards. Its methods are safe for concurrent use.
type Scene struct {
	Objects []Placed // in reading order
	Aspect  float64  // the board's width over its height

	src           image.Image
	page          *page
	board         box // in working pixels
	columns, rows int // 0 unless it is ruled
	found         []found
	ignored       float64
}

// A found is an object and the pixels that it came from.
type found struct {
	Placed
	*piece
}

// Read finds the objects in the pictures of one task. The error is the
// context's, or a [*vision.PictureError].
func Read(ctx context.Context, pictures ...image.Image) ([]*Scene, error) {
	scenes, errs := make([]*Scene, len(pictures)), make([]error, len(pictures))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, m := range pictures {
		group.Go(func() error {
			scenes[i], errs[i] = read(ctx, m)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, err := range errs {
		if err != nil {
			return nil, &vision.PictureError{Index: i, Err: err}
		}
	}
	return scenes, nil
}

func read(ctx context.Context, m image.Image) (*Scene, error) {
	size := m.Bounds().Size()
	if min(size.X, size.Y) < minSide {
		return nil, fmt.Errorf("%d×%d pixels is too small to hold an object (use at least %d×%[3]d)", size.X, size.Y, minSide)
	}
	p, err := newPage(ctx, m)
	if err != nil {
		return nil, err
	}
	s := &Scene{src: m, page: p, board: box{max: vec{float64(size.X) / float64(p.block), float64(size.Y) / float64(p.block)}}}
	p.findPanels(true)
	p.findPeaks()
	if board, columns, rows, ok := p.findRules(); ok {
		s.board = board
		if columns*rows > 1 {
			s.columns, s.rows = columns, rows
		}
	}
	s.Aspect = s.board.size().x / s.board.size().y

	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.findEcho()
	pieces := p.findPieces()
	foreground := 0
	for _, c := range pieces {
		foreground += c.Area
	}
	if len(pieces) > maxPieces {
		pieces = p.dropSpecks(pieces)
	}
	if len(pieces) <= maxPieces {
		pieces = p.group(pieces, s.cell)
	}
	if len(pieces) > MaxObjects {
		return nil, errCrowded
	}
	for _, c := range pieces {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pixels, corner := p.cut(c)
		sprite := newSprite(pixels, 1/s.side(), p.doubt(c))
		centre := sprite.box.centre()
		at := s.locate(vec{centre.x + float64(corner.X), centre.y + float64(corner.Y)})
		// What lies off a ruled board is a caption.
		if min(at.x, at.y) >= 0 && max(at.x, at.y) <= 1 {
			s.found = append(s.found, found{Placed{sprite, at.x, at.y}, c})
		}
	}
	s.sort()
	ignored := foreground
	for _, f := range s.found {
		ignored -= f.piece.Area
	}
	s.ignored = float64(ignored) / float64(max(foreground, 1))
	p.pixels, p.ink = nil, nil
	return s, nil
}

// Ignored returns the share of the picture's foreground, from 0 to 1, that is in
// no object. Ruled lines, frames and noise are not foreground.
func (s *Scene) Ignored() float64 { return s.ignored }

// Bounds returns the box around Objects[i], in the picture's own pixels.
func (s *Scene) Bounds(i int) image.Rectangle {
	return raster.Enlarge(s.found[i].Box, s.src, s.page.block)
}

// side returns the board's shorter side, in working pixels.
func (s *Scene) side() float64 { return min(s.board.size().x, s.board.size().y) }

// locate returns the position on the board of a place in working pixels.
func (s *Scene) locate(at vec) vec {
	return vec{(at.x - s.board.min.x) / s.board.size().x, (at.y - s.board.min.y) / s.board.size().y}
}

// cell numbers the ruled cell that holds all of c, or returns -1.
func (s *Scene) cell(c *piece) int {
	from := s.locate(vec{float64(c.Box.Min.X) + 1, float64(c.Box.Min.Y) + 1})
	to := s.locate(vec{float64(c.Box.Max.X) - 1, float64(c.Box.Max.Y) - 1})
	number := func(at vec) int { return int(at.y*float64(s.rows))*s.columns + int(at.x*float64(s.columns)) }
	if s.columns == 0 || min(from.x, from.y) < 0 || max(to.x, to.y) >= 1 || number(from) != number(to) {
		return -1
	}
	return number(from)
}

// sort lists the objects in reading order. A row is the objects whose centres
// are above the foot of each earlier one in it.
func (s *Scene) sort() {
	slices.SortStableFunc(s.found, func(a, b found) int { return cmp.Compare(a.Y, b.Y) })
	for rest := s.found; len(rest) > 0; {
		n, foot := 1, rest[0].foot(s)
		for ; n < len(rest) && rest[n].Y < foot; n++ {
			foot = min(foot, rest[n].foot(s))
		}
		slices.SortStableFunc(rest[:n], func(a, b found) int { return cmp.Compare(a.X, b.X) })
		rest = rest[n:]
	}
	for _, f := range s.found {
		s.Objects = append(s.Objects, f.Placed)
	}
}

func (f found) foot(s *Scene) float64 { return s.locate(vec{0, float64(f.Box.Max.Y)}).y }

// Blank returns an empty white scene of the given size in pixels, which is
// faintly ruled if it has columns and rows.
func Blank(width, height, columns, rows int) *Scene {
	m := image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))
	draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
	w, h := m.Rect.Dx(), m.Rect.Dy()
	s := &Scene{Aspect: float64(w) / float64(h), src: m, page: &page{block: 1}, board: box{max: vec{float64(w), float64(h)}}}
	if columns <= 0 || rows <= 0 {
		return s
	}
	s.columns, s.rows = columns, rows
	grey := image.NewUniform(color.Gray{0xdc})
	for i := range columns + 1 {
		x := min(i*w/columns, w-1)
		draw.Draw(m, image.Rect(x, 0, x+1, h), grey, image.Point{}, draw.Src)
	}
	for i := range rows + 1 {
		y := min(i*h/rows, h-1)
		draw.Draw(m, image.Rect(0, y, w, y+1), grey, image.Point{}, draw.Src)
	}
	return s
}
