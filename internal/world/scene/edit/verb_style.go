package edit

import (
	"math"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// styleVerbs change fills, lines, and which parts are in front.
var styleVerbs = []*verb{
	{
		name: "fill", usage: ":FILL", cost: 2.9, trait: role.Fill,
		doc:     "Fills each shape. FILL is black, white or RRGGBB, perhaps after dotted:, hatched:DEGREES: or cross-hatched:DEGREES:",
		propose: func(_, to *role.Item, _ site) []string { return []string{fillText(to.Fill)} },
		build: func(a *action, args *arguments) {
			fill := args.fill()
			a.phrase, a.apply = "become "+fill.Name(), func(it *role.Item, _ site) { it.Fill = fill }
		},
	},
	{
		name: "exchange-fills", usage: ":FILL:FILL", cost: 3.3, trait: role.Fill,
		doc: "Gives shapes of either fill the other one",
		propose: func(from, to *role.Item, _ site) []string {
			return []string{fillText(from.Fill) + ":" + fillText(to.Fill)}
		},
		build: func(a *action, args *arguments) {
			first, second := args.fill(), args.fill()
			a.phrase = "change from " + first.Name() + " to " + second.Name() + ", or back"
			a.apply = func(it *role.Item, _ site) {
				if it.Fill.Distance(first) <= 1 {
					it.Fill = second
				} else if it.Fill.Distance(second) <= 1 {
					it.Fill = first
				}
			}
		},
	},
	{
		name: "darken", usage: ":N", cost: 3.8, trait: role.Fill,
		doc: "Makes each fill darker by N out of 255",
		propose: func(from, to *role.Item, _ site) []string {
			return []string{strconv.Itoa(int(figure.Lightness(from.Fill.Seen().Colour) - figure.Lightness(to.Fill.Seen().Colour)))}
		},
		build: func(a *action, args *arguments) {
			n := args.whole(-255, 255)
			if a.phrase = "become darker"; n < 0 {
				a.phrase = "become lighter"
			}
			a.apply = func(it *role.Item, _ site) {
				it.Fill = it.Fill.Seen()
				for _, v := range []*uint8{&it.Fill.Colour.R, &it.Fill.Colour.G, &it.Fill.Colour.B} {
					*v = uint8(min(max(int(*v)-n, 0), 0xff))
				}
			}
		},
	},
	{
		name: "turn-hatching", usage: ":DEGREES", cost: 1.6, trait: role.Fill,
		doc: "Turns the lines of each hatched fill",
		propose: func(from, to *role.Item, _ site) []string {
			return when(from.Fill.Pattern == figure.Hatched, angleText(math.Remainder(to.Fill.Angle-from.Fill.Angle, 180)))
		},
		build: func(a *action, args *arguments) {
			angle := args.angle(a)
			a.phrase = "have the hatching turned " + role.Turning(angle)
			a.apply = func(it *role.Item, _ site) { it.Fill.Angle = math.Mod(it.Fill.Angle+angle+360, 180) }
		},
	},
	{
		name: "line", usage: ":STYLE", cost: 2.8, trait: role.Line,
		doc: "Makes each line dashed or solid; or, with toggle, the other of the two",
		propose: func(from, to *role.Item, _ site) []string {
			return slices.Concat(when(to.Line.Dashed, "dashed"), when(!to.Line.Dashed, "solid"), when(from.Line.Dashed != to.Line.Dashed, "toggle"))
		},
		build: func(a *action, args *arguments) {
			style := args.text()
			args.require(style == "dashed" || style == "solid" || style == "toggle")
			if a.phrase = "become " + style; style == "toggle" {
				a.phrase, a.cost = "change from solid to dashed, or back", a.cost+0.4
			}
			a.apply = func(it *role.Item, _ site) {
				it.Line.Dashed = style == "dashed" || style == "toggle" && !it.Line.Dashed
			}
		},
	},
	{
		name: "pen", usage: ":WIDTH:COLOUR[:dashed]", cost: 3.4, trait: role.Line,
		doc: "Draws each line with another pen, whose width is a share of the panel",
		propose: func(_, to *role.Item, _ site) []string {
			text := strconv.FormatFloat(to.Line.Width, 'g', 2, 64) + ":" + colourText(to.Line.Colour)
			if to.Line.Dashed {
				text += ":dashed"
			}
			return []string{text}
		},
		build: func(a *action, args *arguments) {
			line := figure.Line{Width: args.number(0, 0.5), Colour: args.colour(), Dashed: args.flag("dashed")}
			a.phrase, a.apply = "get the kind of line that the example shows", func(it *role.Item, _ site) { it.Line = line }
		},
	},
	{
		name: "reverse-depth", cost: 2.5, trait: role.Depth,
		doc:     "Puts overlapping shapes in the opposite order, from front to back",
		propose: func(_, _ *role.Item, _ site) []string { return []string{""} },
		build: func(a *action, _ *arguments) {
			a.phrase = "change their order from front to back"
			a.apply = func(it *role.Item, _ site) { it.Behind, it.Before = it.Before, it.Behind }
		},
	},
}

var patternNames = []string{figure.Plain: "", figure.Hatched: "hatched", figure.CrossHatched: "cross-hatched", figure.Dotted: "dotted"}

func fillText(f figure.Fill) string {
	text := colourText(f.Seen().Colour)
	switch f.Pattern {
	case figure.Plain:
		return text
	case figure.Hatched, figure.CrossHatched:
		text = angleText(f.Angle) + ":" + text
	}
	return patternNames[f.Pattern] + ":" + text
}

func (a *arguments) fill() (f figure.Fill) {
	for pattern, name := range patternNames {
		if f.Pattern == figure.Plain && name != "" && a.flag(name) {
			f.Pattern = figure.Pattern(pattern)
		}
	}
	if f.Pattern == figure.Hatched || f.Pattern == figure.CrossHatched {
		f.Angle = math.Mod(a.number(-180, 180)+180, 180)
	}
	f.Colour = a.colour()
	return f
}
