package svg

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"

	"github.com/likewise/likewise/internal/geom"
)

const (
	// maxOutput bounds the PDF that is made, in bytes. It holds maxImagePixels and a million curves.
	maxOutput = 256 << 20
	// maxLayers bounds the nesting of transparent groups, masks and patterns. Each takes up to three of PDF's forms,
	// and PDFium leaves out what is more than 40 forms deep.
	maxLayers = 12
)

// A converter walks a document and writes its PDF. After the first error it does nothing more.
type converter struct {
	writer
	ctx    context.Context
	doc    *document
	decode Decoder
	err    error

	drawn, characters, depth, layers int // counted against the limits
	imagePixels                      int64
	images                           map[*element]embedded
	fonts                            map[*byte]*sfnt.Font // by the start of their files
	fontBuffer                       sfnt.Buffer
}

func newConverter(ctx context.Context, doc *document, decode Decoder) *converter {
	return &converter{
		ctx:    ctx,
		doc:    doc,
		decode: decode,
		images: make(map[*element]embedded),
		fonts:  make(map[*byte]*sfnt.Font),
	}
}

func (c *converter) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *converter) stopped() bool {
	if c.ctx.Err() != nil {
		c.fail(context.Cause(c.ctx))
	}
	return c.err != nil
}

// admit counts one more thing that is drawn for e, and reports whether the conversion goes on.
func (c *converter) admit(e *element) bool {
	switch c.drawn++; {
	case c.drawn > maxElements:
		c.fail(e.tooMany())
	case c.depth > maxDepth || c.layers > maxLayers:
		c.fail(e.tooDeep())
	case len(c.content)+c.Size() > maxOutput:
		c.fail(e.unsupported("so much detail", exportIt))
	}
	return !c.stopped()
}

// layer returns what draw writes, which is to go into forms.
func (c *converter) layer(draw func()) string {
	c.layers++
	defer func() { c.layers-- }()
	return c.capture(draw)
}

func (c *converter) children(s scope) (drawn extent) {
	for _, child := range s.children {
		drawn = drawn.with(c.element(child, s)...)
	}
	return drawn
}

// element draws e, and returns its extent in the units of outer.
func (c *converter) element(e *element, outer scope) extent {
	draw := c.drawerOf(e)
	if draw == nil || !c.admit(e) {
		return nil
	}
	c.depth++
	defer func() { c.depth-- }()
	s := c.newScope(e, outer)
	if s.own("display") == "none" || !conditionsHold(e) {
		return nil
	}
	s.scale *= s.ownTransform(nil).scale()
	start := len(c.content)
	drawn := c.withEffects(s, draw)
	t := s.ownTransform(drawn)
	c.write(placed(c.cut(start), t))
	return drawn.transformed(t)
}

// drawerOf returns the function that draws an element, or nil for one that is not drawn where it stands.
func (c *converter) drawerOf(e *element) func(scope) extent {
	switch e.name {
	case "g", "a":
		return c.children
	case "switch":
		return c.firstAlternative
	case "use":
		return c.use
	case "svg":
		return func(s scope) extent { return c.viewport(s, boxAt(s.point("x", "y"), viewportSize(s, s))) }
	case "text":
		return c.text
	case "image":
		return c.image
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		return func(s scope) extent {
			p, _ := s.outline()
			drawn := p.extent()
			c.shape(s, p, drawn.box())
			return drawn
		}
	case "foreignObject", "flowRoot":
		return func(s scope) extent {
			if s.name == "flowRoot" && strings.TrimSpace(s.allText()) != "" {
				s.refuse("flowed text", convertText)
			} else if s.name == "foreignObject" && hasContent(s.element) {
				s.refuse("HTML in a foreignObject", exportIt)
			}
			return nil
		}
	}
	return nil
}

// hasContent reports whether some HTML is more than empty boxes.
func hasContent(e *element) bool {
	isBox := e.name == "" || e.name == "foreignObject" || strings.HasSuffix(e.name, ":div") || strings.HasSuffix(e.name, ":span")
	return !isBox || strings.TrimSpace(e.text) != "" || slices.ContainsFunc(e.children, hasContent)
}

// conditionsHold reports whether an element is meant for a viewer that has no extensions, and is set to English.
func conditionsHold(e *element) bool {
	isEnglish := func(tag string) bool { return tag == "en" || strings.HasPrefix(tag, "en-") }
	languages := strings.FieldsFunc(e.attr("systemLanguage"), isSeparator)
	return e.attr("requiredExtensions") == "" && (len(languages) == 0 || slices.ContainsFunc(languages, isEnglish))
}

// firstAlternative draws a switch. It passes over HTML if there is something else, as in the labels of draw.io.
func (c *converter) firstAlternative(s scope) extent {
	var chosen *element
	for _, e := range s.children {
		if (chosen == nil || chosen.name == "foreignObject") && c.drawerOf(e) != nil && conditionsHold(e) {
			chosen = e
		}
	}
	if chosen == nil {
		return nil
	}
	return c.element(chosen, s)
}

func (c *converter) use(use scope) extent {
	e := use.target(use.attr("href"))
	if e == nil {
		return nil
	}
	inside := use
	inside.context = &use
	if e.name != "symbol" && e.name != "svg" {
		return c.transformed(inside, translation(use.point("x", "y")), func(s scope) extent { return c.element(e, s) })
	}
	return c.transformed(c.newScope(e, inside), translation(use.point("x", "y")), func(s scope) extent {
		return c.withEffects(s, func(s scope) extent { return c.viewport(s, boxAt(s.point("x", "y"), viewportSize(use, s))) })
	})
}

// viewportSize returns the size that use gives to a nested drawing, or else its own.
func viewportSize(use, s scope) geom.Vec {
	side := func(name string, whole float64) float64 {
		return s.length(cmp.Or(use.attr(name), s.attr(name), "100%"), whole)
	}
	return geom.V(side("width", s.viewport.X), side("height", s.viewport.Y))
}

// viewport draws the children of s with their view box fitted to a box, and cut off at its edge.
func (c *converter) viewport(s scope, box geom.Box) extent {
	start := len(c.content)
	t := s.enter(box)
	drawn := c.transformed(s, t, c.children)
	if overflow := s.own("overflow"); overflow != "visible" && overflow != "auto" {
		c.write(clipped(c.cut(start), rectangle(box), ""))
	}
	return drawn
}

// enter makes a box the viewport of s, and returns the map from the units inside to those of the box.
func (s *scope) enter(box geom.Box) transform {
	viewBox, ok := s.viewBox()
	if !ok {
		s.viewport = box.Size()
		return translation(box.Min)
	}
	s.viewport = viewBox.Size()
	return s.fit(viewBox, box)
}

func (c *converter) transformed(s scope, t transform, draw func(scope) extent) extent {
	start := len(c.content)
	s.scale *= t.scale()
	drawn := draw(s)
	c.write(placed(c.cut(start), t))
	return drawn.transformed(t)
}
