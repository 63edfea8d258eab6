package puzzle

import (
	"image/color"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
)

// A named value has the words by which an explanation calls it.
type named[T any] struct {
	name  string
	value T
}

// choose adds a nominal trait, and returns it with the function that gives a state's value.
func choose[T any](d *design, t trait, values []named[T]) (*trait, func(state) T) {
	var names []string
	for _, v := range values {
		names = append(names, v.name)
	}
	added := d.nominal(t, names)
	return added, func(s state) T { return values[added.in(s)].value }
}

func plain(r, g, b uint8) figure.Fill { return figure.Fill{Colour: color.NRGBA{r, g, b, 0xff}} }

func patterned(p figure.Pattern, angle float64) figure.Fill {
	return figure.Fill{Colour: figure.Black, Pattern: p, Angle: angle}
}

type namedFill = named[figure.Fill]

var (
	white = namedFill{"white", figure.Fill{Colour: figure.White}}
	black = namedFill{"black", figure.Fill{Colour: figure.Black}}
	grey  = namedFill{"grey", plain(160, 160, 160)}

	greys   = []namedFill{white, {"light grey", plain(195, 195, 195)}, {"dark grey", plain(115, 115, 115)}, black}
	colours = []namedFill{
		{"red", plain(225, 60, 55)},
		{"blue", plain(65, 120, 225)},
		{"yellow", plain(250, 215, 60)},
		{"green", plain(70, 175, 90)},
	}
)

// plainFills returns fills that look the same on a part that is small, or that turns.
func (d *design) plainFills() []namedFill {
	three := []namedFill{white, grey, black}
	if d.Clear { // two greys are hard to tell apart, unless they are side by side
		return d.pickFills([][]namedFill{three, three, three}, 3)
	}
	return d.pickFills([][]namedFill{three, three, greys}, 3)
}

// anyFills returns fills for a large part, which may include patterns.
func (d *design) anyFills() []namedFill {
	if chance(d.rng, 0.5) {
		return d.plainFills()
	}
	patterns := []namedFill{
		{"striped", patterned(figure.Hatched, pick(d.rng, []float64{0, 45, 90, 135}))},
		{"criss-crossed", patterned(figure.CrossHatched, pick(d.rng, []float64{0, 45}))},
		{"dotted", patterned(figure.Dotted, 0)},
		grey,
	}
	return append(shuffled(d.rng, patterns)[:2], white, black)
}

// lightFills returns fills against which a black line or mark shows well.
func (d *design) lightFills() []namedFill {
	return d.pickFills([][]namedFill{{white, grey}, {white, grey}}, 2)
}

// pickFills returns one of the lists of greys or, unless the design is monochrome, perhaps n colours and white.
func (d *design) pickFills(lists [][]namedFill, n int) []namedFill {
	if !d.Monochrome {
		lists = append(lists, append(shuffled(d.rng, colours)[:n], white))
	}
	return pick(d.rng, lists)
}

// fill adds the trait of a part's fill. Parts whose domain is the same must have the same fills.
func (d *design) fill(subject, domain string, fills []namedFill) func(state) figure.Fill {
	_, of := choose(d, trait{rule: Fill, subject: subject, name: "the shading of " + subject, domain: domain}, fills)
	return of
}

// shading is the domain of fills that parts share.
const shading = "shading"

// thin is the usual line. It is a pixel wide on the smallest panels with the finest pen.
var thin = figure.Line{Colour: figure.Black, Width: 0.014}

var lines = []named[figure.Line]{
	{"thin", thin},
	{"thick", figure.Line{Colour: figure.Black, Width: 2.8 * thin.Width}},
	{"dashed", figure.Line{Colour: figure.Black, Width: thin.Width, Dashed: true}},
}

// line adds the trait of the style of a part's line.
func (d *design) line(subject string) func(state) figure.Line {
	t := trait{rule: Line, subject: "the line of " + subject, name: "the line of " + subject, domain: "styles"}
	_, of := choose(d, t, lines)
	return of
}

// shape adds the trait of a part's outline. Parts whose domain is the same must have the same outlines.
func (d *design) shape(subject, domain string, outlines []outline) func(state) figure.Part {
	var values []named[figure.Part]
	for _, o := range outlines {
		values = append(values, named[figure.Part]{o.name, figure.NewPart(o.path)})
	}
	t, of := choose(d, trait{rule: Shape, subject: subject, name: "the outline of " + subject, domain: domain}, values)
	// The curved outlines are too few and too alike to be the common class.
	curved := func(level int) bool { return outlines[level].curved() }
	t.addTest(Shape, 2, curved, subject+" has only straight sides", "")
	t.addTest(Shape, 2, func(level int) bool { return concave(outlines[level].path) }, "", "")
	return of
}

// outlines is the domain of shapes that parts share.
const outlines = "outlines"

// reference adds the trait of the outline of a part that has a pose. It asks for n shapes only when it first
// draws one, since they are slow to invent and most designs are dropped before that.
func (d *design) reference(subject string, source func(n int) []figure.Part) func(state) figure.Part {
	const n = 3
	shapes := sync.OnceValue(func() []figure.Part { return source(n) })
	t := trait{rule: Shape, subject: subject, name: "the outline of " + subject, levels: span(0, n-1), reference: true}
	t.features = []feature{{Shape, 2, itself, func(int) string { return subject + " has the same outline" }}}
	added := d.add(t)
	return func(s state) figure.Part { return shapes()[added.in(s)] }
}

// mostClearCorners is the most that can be counted without losing one's place.
const mostClearCorners = 7

// polygon adds the trait of how many sides a regular polygon has.
func (d *design) polygon(most int) func(state) figure.Part {
	sides := d.number(Sides, "sides", 3, d.atMost(mostClearCorners, most))
	return func(s state) figure.Part { return figure.NewPart(upright(sides.in(s))) }
}

// star adds the trait of how many points a star has.
func (d *design) star() func(state) figure.Part {
	points, inner := d.number(Sides, "points", 3, d.atMost(mostClearCorners, 8)), between(d.rng, 0.3, 0.4)
	return func(s state) figure.Part { return figure.NewPart(geom.Star(points.in(s), inner)) }
}
