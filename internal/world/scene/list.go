package scene

// A list of objects is drawn, and from then on treated as a picture would be.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/sprite"
)

const (
	// cellPixels is the side of a cell, and fill the share of it that an object spans.
	cellPixels = 96
	fill       = 0.5

	// maxLooks bounds the sprites that a task's lists call for, at some 100 KB and 5 ms each.
	maxLooks = 500
)

// A catalogue holds the sprites of named shapes: the world's own, or else clip art.
type catalogue struct {
	*Design
	sprites map[string]*sprite.Sprite
	looks   map[look]*sprite.Sprite
}

// A look is a named shape in one pose and size. Its colour is an index into the design's, or -1 for its own.
type look struct {
	name   string
	pose   sprite.Pose
	colour int
	extent float64
}

func (d *Design) newCatalogue() *catalogue {
	return &catalogue{d, map[string]*sprite.Sprite{}, map[look]*sprite.Sprite{}}
}

// has reports whether a shape is the world's own or a piece of clip art. Any other name gets an invented drawing.
func (s *catalogue) has(name string) bool {
	return slices.Contains(clipart.Names, name) || slices.ContainsFunc(s.Shapes, func(s Shape) bool { return s.Name == name })
}

// sprite returns the named shape, at an extent of 1.
func (s *catalogue) sprite(name string) *sprite.Sprite {
	if s.sprites[name] == nil {
		if i := slices.IndexFunc(s.Shapes, func(s Shape) bool { return s.Name == name }); i >= 0 {
			s.sprites[name] = sprite.New(s.Shapes[i].Picture, 1)
		} else {
			s.sprites[name] = sprite.New(clipart.Draw(name, nil), 1)
		}
	}
	return s.sprites[name]
}

// render caches its sprites, since drawing one takes milliseconds.
func (s *catalogue) render(l look) *sprite.Sprite {
	if s.looks[l] == nil {
		mark := sprite.Mark{Sprite: s.sprite(l.name).Resized(l.extent), Pose: l.pose}
		if l.colour >= 0 {
			mark.Colour = new(s.Colours[l.colour].NRGBA())
		}
		s.looks[l] = mark.Render()
	}
	return s.looks[l]
}

// recognise returns the name of the world's shape that is like sp, if any is.
func (s *catalogue) recognise(sp *sprite.Sprite) string {
	for _, shape := range s.Shapes {
		if sprite.Alike(s.sprite(shape.Name), sp) {
			return shape.Name
		}
	}
	return ""
}

// listGrid returns the smallest square grid, from 3×3 up, that holds every listed object.
func listGrid(boards []task.Board) image.Point {
	side := board.Size
	for _, b := range boards {
		for _, o := range b.Objects {
			side = min(max(side, o.X+1, o.Y+1), MaxSide)
		}
	}
	return image.Pt(side, side)
}

func (s *catalogue) readList(ctx context.Context, b task.Board, blank *sprite.Scene, grid image.Point) (view, error) {
	if b.BadTraits != nil {
		return view{}, b.BadTraits
	}
	if len(b.Objects) > sprite.MaxObjects {
		return view{}, fmt.Errorf("%s: %d objects, over a scene's limit of %d", b.Place, len(b.Objects), sprite.MaxObjects)
	}
	v := view{scene: blank}
	for i, o := range b.Objects {
		if err := ctx.Err(); err != nil {
			return view{}, err
		}
		t, err := s.observation(o, grid)
		if err != nil {
			return view{}, fmt.Errorf("%s[%d]: %w", b.Place, i, err)
		}
		if len(s.sprites)+len(s.looks) > maxLooks {
			return view{}, fmt.Errorf("%s[%d]: the task's lists have more than a scene's limit of %d different shapes and looks (use fewer)", b.Place, i, maxLooks)
		}
		if !slices.ContainsFunc(v.observations, func(u *observation) bool { return u.name == t.name && u.start == t.start }) {
			v.observations = append(v.observations, t)
		}
	}
	return v, nil
}

// observation checks a listed object, and draws it.
func (s *catalogue) observation(o task.Object, grid image.Point) (*observation, error) {
	t := &observation{listed: true, name: strings.ToLower(strings.TrimSpace(o.Shape)), aspect: float64(grid.X) / float64(grid.Y)}
	pose, err := poseOf(o.Traits)
	colour := s.colour(strings.ReplaceAll(strings.ToLower(o.Colour), "gray", "grey"))
	switch {
	case t.name == "":
		err = errors.New("the shape has no name")
	case !image.Pt(o.X, o.Y).In(image.Rectangle{Max: grid}):
		err = fmt.Errorf("(%d, %d) is outside the %d×%d board", o.X, o.Y, grid.X, grid.Y)
	case o.Count < 0 || o.Count > MaxCount:
		err = fmt.Errorf("count is %d, outside 1 to %d", o.Count, MaxCount)
	case o.Colour != "" && colour < 0:
		var names []string
		for _, c := range s.Colours {
			names = append(names, c.Name)
		}
		err = fmt.Errorf("unknown colour %.40q (use %s)", o.Colour, strings.Join(names, ", "))
	}
	if err != nil {
		return nil, err
	}
	t.start = symbol{
		colourFactor: uint8(1 + colour), countFactor: uint8(max(o.Count, 1)),
		xFactor: uint8(place(o.X, grid.X)), yFactor: uint8(place(o.Y, grid.Y)),
	}
	t.start.setPose(pose)
	t.sprite = s.sprite(t.name).Resized(fill / float64(min(grid.X, grid.Y)))
	t.look = t.sprite
	if pose != (sprite.Pose{}) || colour >= 0 {
		t.look = s.render(look{t.name, pose, colour, t.sprite.Extent})
	}
	t.colour = t.look.Colour
	t.copies = []sprite.Placed{{Sprite: t.look, X: (float64(o.X) + 0.5) / float64(grid.X), Y: (float64(o.Y) + 0.5) / float64(grid.Y)}}
	return t, nil
}

// degrees is the size of one step of a turn.
const degrees = 360 / sprite.Turns

func poseOf(t task.Traits) (sprite.Pose, error) {
	const slack = 0.05 // so that 1.41 is √2
	size, stretch := 2*math.Log2(cmp.Or(t.Scale, 1)), math.Log2(cmp.Or(t.Stretch, 1))
	whole := func(v, least, most float64) bool {
		return v > least-slack && v < most+slack && math.Abs(v-math.Round(v)) < slack
	}
	switch {
	case t.Turn%degrees != 0 || t.Axis%degrees != 0:
		return sprite.Pose{}, fmt.Errorf("turn is %d and axis %d, but both must be multiples of %d", t.Turn, t.Axis, degrees)
	case !whole(size, -sprite.MaxSize, sprite.MaxSize):
		return sprite.Pose{}, fmt.Errorf("scale is %v (use a power of √2 from 0.25 to 4)", t.Scale)
	case !whole(stretch, 0, sprite.MaxStretch):
		return sprite.Pose{}, fmt.Errorf("stretch is %v (use 1, 2 or 4)", t.Stretch)
	}
	p := sprite.Pose{Mirrored: t.Mirrored, Turn: (t.Turn/degrees%sprite.Turns + sprite.Turns) % sprite.Turns, Size: int(math.Round(size))}
	p.Stretch, p.Axis = stretchOf(stretchValue(int(math.Round(stretch)), t.Axis/degrees))
	return p, nil
}

// object returns o as the user sees it.
func (t *interpretation) object(o object) task.Object {
	p, form := o.pose(), t.shapeOf(o)
	x, y := o.cell()
	d := task.Object{Shape: cmp.Or(form.name, t.classes[form.class].name, t.className(form.class)), X: x, Y: y}
	d.Turn, d.Mirrored, d.Axis = p.Turn*degrees, p.Mirrored, p.Axis*degrees
	if c := o.symbol[colourFactor]; c > 0 {
		d.Colour = t.Colours[c-1].Name
	}
	if n := o.symbol[countFactor]; n > 1 {
		d.Count = int(n)
	}
	if p.Size != 0 {
		d.Scale = math.Round(1000*math.Exp2(float64(p.Size)/2)) / 1000
	}
	if p.Stretch != 0 {
		d.Stretch = math.Exp2(float64(p.Stretch))
	}
	return d
}
