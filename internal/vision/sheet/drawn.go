package sheet

import (
	"context"
	"image"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// slack is how far an edge that is drawn by hand may be from the one that is meant, as a share of the box's longer side.
const slack = 0.15

// Cut returns the figure in each of some boxes that a person drew on a flat page, as [Find] would have cut it out:
// without its frame or, if it has none, centred and without its neighbours. So a box need not be exact.
// The boxes are counted from the page's top left corner, and must lie on it. The error is the context's.
func Cut(ctx context.Context, flat image.Image, boxes []image.Rectangle) ([]image.Image, error) {
	pixels, err := raster.Read(ctx, flat, 1)
	if err != nil {
		return nil, err
	}
	page, tables := surface{pixels, usualInk}.whole(), map[image.Rectangle]*table{}
	figures := make([]image.Image, len(boxes))
	for i, box := range boxes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v := &view{scale: (1 + 2*slack) * geom.LongSide(box), tables: tables}
		v.add(page)
		v.addRepeats()
		if g := v.frameAt(box); g != nil {
			figures[i] = g.frame.crop(v.labelIn(g)).cut(pixels, g.frame.inner)
		} else if c, ok := v.figureIn(box); ok {
			figures[i] = c.cut(pixels, box.Add(c.centre.Sub(geom.Centre(box)).Round()))
		} else {
			figures[i] = crop{shown: box}.cut(pixels, box)
		}
	}
	return figures, nil
}

// frameAt returns the frame whose edges are nearest to those of a box, or nil if none is within the slack.
func (v *view) frameAt(box image.Rectangle) (nearest *group) {
	least := slack * geom.LongSide(box)
	for _, g := range v.frames {
		from, to := g.box.Min.Sub(box.Min), g.box.Max.Sub(box.Max)
		off := float64(max(raster.Abs(from.X), raster.Abs(from.Y), raster.Abs(to.X), raster.Abs(to.Y)))
		// A rectangle with nothing in it is itself the figure, unless it has the size of the box.
		if off <= least && (len(g.frame.contents().marks) > 0 || sameSize(box, g.box, slack/2)) {
			nearest, least = g, off
		}
	}
	return nearest
}

// labelIn returns the box of the label that is inside a frame, or an empty one. A part of a figure may look like a
// letter, so another frame must have the next label, or the one before, in the same position.
func (v *view) labelIn(g *group) image.Rectangle {
	for at, label := range g.labels() {
		if label == nil || !position(at).isInside() {
			continue
		}
		for _, other := range v.frames {
			if next := other.labels()[at]; next != nil && hasNextLabel(label, []*word{next}) {
				return label.box.Inset(-blur)
			}
		}
	}
	return image.Rectangle{}
}

// figureIn returns the crop of the marks that are in a box, and reports whether they make a figure in its middle.
func (v *view) figureIn(box image.Rectangle) (c crop, ok bool) {
	reach := slack * geom.LongSide(box)
	for _, g := range v.groups {
		for _, m := range g.marks {
			if holdsCentre(box, m.Box) && m.Box.In(box.Inset(-int(reach))) {
				c.figure, c.paper = c.figure.Union(m.Box), g.region.paper
			}
		}
	}
	c.centre, c.shown = geom.Centre(c.figure), c.figure.Inset(-blur)
	return c, !c.figure.Empty() && c.centre.Distance(geom.Centre(box)) <= reach
}
