package svg

import (
	"cmp"
	"strings"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/geom"
)

// withEffects draws an element, and applies its clip path, mask, opacity and blend mode to it as a whole.
func (c *converter) withEffects(s scope, draw func(scope) extent) (drawn extent) {
	clip := s.reference(s.own("clip-path"), "clipPath")
	var mask *element
	var state string
	if !s.clipping {
		if s.reference(s.own("filter"), "filter") != nil {
			s.refuse("a filter, such as a blur or a shadow,", exportIt)
		}
		mask, state = s.reference(s.own("mask"), "mask"), s.compositing()
	}
	if clip == nil && mask == nil && state == "" {
		return draw(s)
	}
	content := c.layer(func() { drawn = draw(s) })

	// The x and y of a use move what clips it, too.
	var shift geom.Vec
	if s.name == "use" {
		shift = s.point("x", "y")
	}
	box := drawn.transformed(translation(shift.Times(-1))).box()
	content = placed(content, translation(shift.Times(-1)))
	if clip != nil {
		content = c.clip(s.definition(clip), content, box)
	}
	if mask != nil {
		content = c.mask(s.definition(mask), content, box)
	}
	if state != "" {
		content = "q " + c.state(state) + c.form(isolated, content) + "Q\n"
	}
	c.write(placed(content, translation(shift)))
	return drawn
}

// compositing returns the entries of PDF's graphics state for an element's opacity and blend mode.
func (s scope) compositing() (entries string) {
	if opacity := s.opacity(s.own("opacity")); opacity < 1 {
		entries = "/ca " + pdf.Operands(opacity)
	}
	switch mode := s.own("mix-blend-mode"); mode {
	case "", "normal":
	case "multiply", "screen", "overlay", "darken", "lighten", "difference", "exclusion":
		entries += "/BM/" + strings.ToUpper(mode[:1]) + mode[1:]
	default:
		s.refuse("the blend mode "+quote(mode), exportIt)
	}
	return entries
}

// units returns the map from the units that an attribute chooses to user units. Box bounds the element that is drawn.
func units(choice string, box geom.Box) transform {
	if choice == "objectBoundingBox" {
		return unitTo(box)
	}
	return identity
}

// clip returns content, whose bounds are box, cut to the clip path s.
func (c *converter) clip(s scope, content string, box geom.Box) string {
	if !c.admit(s.element) {
		return ""
	}
	s.clipping = true
	t := s.ownTransform(nil).times(units(s.attr("clipPathUnits"), box))
	if outline, rule, ok := c.soleOutline(s); ok {
		content = clipped(content, outline.transformed(t), rule)
	} else { // PDF cannot clip to a union, but it can mask
		content = c.masked(content, "Alpha", c.layer(func() { c.transformed(s, t, c.children) }))
	}
	if next := s.reference(s.own("clip-path"), "clipPath"); next != nil {
		content = c.layer(func() { c.write(c.clip(s.definition(next), content, box)) })
	}
	return content
}

// soleOutline returns the outline and the rule of a clip path that is one plain shape.
func (c *converter) soleOutline(clip scope) (_ path, rule string, ok bool) {
	var shapes []*element
	for _, e := range clip.children {
		if c.drawerOf(e) != nil {
			shapes = append(shapes, e)
		}
	}
	if len(shapes) != 1 {
		return nil, "", false
	}
	s := c.newScope(shapes[0], clip)
	outline, ok := s.outline()
	return outline.transformed(s.ownTransform(outline.extent())), s.inherited("clip-rule"), ok && s.own("clip-path") == ""
}

// mask returns content, whose bounds are box, seen through the mask s.
func (c *converter) mask(s scope, content string, box geom.Box) string {
	region := s.region(cmp.Or(s.attr("maskUnits"), "objectBoundingBox"), box, "-10%", "120%")
	mask := c.layer(func() { c.transformed(s, units(s.attr("maskContentUnits"), box), c.children) })
	kind := "Luminosity"
	if s.own("mask-type") == "alpha" {
		kind = "Alpha"
	}
	return clipped(c.masked(content, kind, mask), rectangle(region), "")
}

// region returns the rectangle of a mask or a pattern in user units, given the defaults for its corner and its size.
func (s scope) region(choice string, box geom.Box, corner, size string) geom.Box {
	if choice == "objectBoundingBox" {
		s.viewport = geom.V(1, 1)
	}
	point := func(x, y, otherwise string) geom.Vec {
		return geom.V(s.length(cmp.Or(s.attr(x), otherwise), s.viewport.X), s.length(cmp.Or(s.attr(y), otherwise), s.viewport.Y))
	}
	region, t := boxAt(point("x", "y", corner), point("width", "height", size)), units(choice, box)
	return geom.Box{Min: t.apply(region.Min), Max: t.apply(region.Max)}
}
