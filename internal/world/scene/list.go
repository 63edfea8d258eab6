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

// shapes are the sprites of named shapes: the world's own, or else clip art.
type shapes struct {
	*Design
	sprites map[string]*sprite.Sprite
	looks   map[look]*sprite.Sprite
}

// A look is a named shape in a pose, and in a colour or -1 for its own.
type look struct {
	name   string
	pose   sprite.Pose
	colour int
	extent float64
}

func (d *Design) newShapes() *shapes {
	return &shapes{d, map[string]*sprite.Sprite{}, map[look]*sprite.Sprite{}}
}

// sprite returns the named shape, at an extent of 1.
func (s *shapes) sprite(name string) *sprite.Sprite {
	if s.sprites[name] == nil {
		if i := slices.IndexFunc(s.Shapes, func(s Shape) bool { return s.Name == name }); i >= 0 {
			s.sprites[name] = sprite.New(s.Shapes[i].Picture, 1)
		} else {
			s.sprites[name] = sprite.New(clipart.Draw(name, nil), 1)
		}
	}
	return s.sprites[name]
}

// render remembers its sprites, since drawing one takes milliseconds.
func (s *shapes) render(l look) *sprite.Sprite {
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
func (s *shapes) recognise(sp *sprite.Sprite) string {
	for _, shape := range s.Shapes {
		if sprite.Alike(s.sprite(shape.Name), sp) {
			return shape.Name
		}
	}
	return ""
}

// listGrid returns the least square grid, from the paper's up, that holds every listed object.
func listGrid(boards []task.Board) image.Point {
	side := board.Size
	for _, b := range boards {
		for _, o := range b.Objects {
			side = min(max(side, o.X+1, o.Y+1), MaxSide)
		}
	}
	return image.Pt(side, side)
}

func (s *shapes) readList(ctx context.Context, b task.Board, blank *sprite.Scene, grid image.Point) (view, error) {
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
		t, err := s.thing(o, grid)
		if err != nil {
			return view{}, fmt.Errorf("%s[%d]: %w", b.Place, i, err)
		}
		if len(s.sprites)+len(s.looks) > maxLooks {
			return view{}, fmt.Errorf("%s[%d]: the task's lists have more than a scene's limit of %d different shapes and looks (use fewer)", b.Place, i, maxLooks)
		}
		if !slices.ContainsFunc(v.things, func(u *thing) bool { return u.name == t.name && u.start == t.start }) {
			v.things = append(v.things, t)
		}
	}
	return v, nil
}

func (s *shapes) thing(o task.Object, grid image.Point) (*thing, error) {
	t := &thing{listed: true, name: strings.ToLower(strings.TrimSpace(o.Shape)), aspect: float64(grid.X) / float64(grid.Y)}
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

// object describes o.
func (t *interpretation) object(o object) task.Object {
	p, form := o.pose(), t.form(o)
	x, y := o.cell()
	d := task.Object{Shape: cmp.Or(form.name, t.kinds[form.kind].name, t.kindName(form.kind)), X: x, Y: y}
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
