package edit

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A verb is a kind of edit. The search proposes its arguments as text, and builds the action from that
// text as a replay does, so a printed program does exactly what was found.
type verb struct {
	name, usage, doc string
	// cost is in nats, before those of the arguments and the selector.
	cost float64
	// trait is the one that the verb changes, or else one of the stages below.
	trait role.Trait
	// propose returns arguments with which the verb might turn one item into another.
	propose func(from, to *role.Item, at site) []string
	// build reads the arguments, and fills in the action's functions and phrase.
	build func(*action, *arguments)
}

// Stages, for verbs that change no single trait.
const (
	// rearranging verbs run first, each on the result of the last, and may change any trait.
	rearranging = role.Traits + iota
	// creating verbs say which items there are.
	creating
)

// verbs lists them all. It is filled in by init, as some verbs read it.
var verbs []*verb

func init() {
	verbs = slices.Concat(wholeVerbs, creatingVerbs, formVerbs, placeVerbs, styleVerbs, takeVerbs())
}

// A site is an item's place on a board, from which an action finds the items that it refers to.
type site struct {
	*board
	// index is that of the item, or of the one that it is a copy of. It is -1 for an added item.
	index int
}

// An action is a verb with its arguments.
type action struct {
	*verb
	word string
	cost float64
	// phrase says what it does, starting with a verb in the plural.
	phrase string
	// apply changes a copy of an item. It leaves the item as it is if what it refers to is not there.
	apply func(*role.Item, site)
	// rearrange takes the place of apply in a rearranging verb.
	rearrange func(*board, role.Set) *board
	// added is the item that the verb add adds, and copy the number of the copies that the verb copy makes.
	added *role.Item
	copy  int
	// reference is where a take verb takes its value from.
	reference *reference
}

// action builds the action that a word describes, or finds it among those already built.
func (p *Puzzle) action(word string) (*action, error) {
	if a, ok := p.actions[word]; ok {
		return a, nil
	}
	fields := strings.Split(word, ":")
	i := slices.IndexFunc(verbs, func(v *verb) bool { return v.name == fields[0] })
	if i < 0 {
		return nil, fmt.Errorf("%.40q is not an edit of figures (the manual's page on puzzles lists them)", fields[0])
	}
	a, args := &action{verb: verbs[i], word: word, cost: verbs[i].cost}, &arguments{Puzzle: p, fields: fields[1:]}
	a.build(a, args)
	if args.wrong || len(args.fields) > 0 {
		return nil, fmt.Errorf("%.60q has wrong arguments (write %s)", word, a.name+a.usage)
	}
	if p.actions == nil {
		p.actions = map[string]*action{}
	}
	p.actions[word] = a
	return a, nil
}

// arguments reads the fields of a word, one after another.
type arguments struct {
	*Puzzle
	fields []string
	wrong  bool
}

func (a *arguments) require(ok bool) { a.wrong = a.wrong || !ok }

func (a *arguments) text() (field string) {
	if a.require(len(a.fields) > 0); !a.wrong {
		field, a.fields = a.fields[0], a.fields[1:]
	}
	return field
}

// flag reports whether the next field is the given one, and takes it if so.
func (a *arguments) flag(name string) bool {
	return len(a.fields) > 0 && a.fields[0] == name && a.text() == name
}

// number reads a number from least to most.
func (a *arguments) number(least, most float64) float64 {
	v, err := strconv.ParseFloat(a.text(), 64)
	if a.require(err == nil && v >= least && v <= most); a.wrong {
		return most
	}
	return v
}

func (a *arguments) whole(least, most int) int {
	v := a.number(float64(least), float64(most))
	a.require(v == math.Trunc(v))
	return int(v)
}

// Limits on arguments, which keep a program from drawing far off its panel.
const farthest, mostScale = 2, 20

func (a *arguments) vector() geom.Vec {
	return geom.V(a.number(-farthest, farthest), a.number(-farthest, farthest))
}

func (a *arguments) scale() float64 { return a.number(1.0/mostScale, mostScale) }

// colour reads black, white, or six hexadecimal digits.
func (a *arguments) colour() color.NRGBA {
	switch text := a.text(); text {
	case "black":
		return figure.Black
	case "white":
		return figure.White
	default:
		rgb, err := hex.DecodeString(text)
		if a.require(err == nil && len(rgb) == 3); a.wrong {
			return figure.Black
		}
		return color.NRGBA{rgb[0], rgb[1], rgb[2], 0xff}
	}
}

func colourText(c color.NRGBA) string {
	const near = 9 // out of 255
	switch {
	case max(c.R, c.G, c.B) <= near:
		return "black"
	case min(c.R, c.G, c.B) >= 0xff-near:
		return "white"
	}
	return hex.EncodeToString([]byte{c.R, c.G, c.B})
}

// decimal rounds to hundredths.
func decimal(v float64) string { return strconv.FormatFloat(math.Round(100*v)/100+0, 'f', -1, 64) }

func vectorText(v geom.Vec) string {
	const slight = 0.012
	tidy := func(x float64) string {
		if math.Abs(x) < slight {
			return "0"
		}
		return decimal(x)
	}
	return tidy(v.X) + ":" + tidy(v.Y)
}

// scaleText rounds a ratio to a simple fraction, if it is near one.
func scaleText(ratio float64) string {
	const near = 0.03
	for _, simple := range []float64{1, 2, 3, 1.5, 1.25, 4.0 / 3} {
		for _, v := range []float64{simple, 1 / simple} {
			if math.Abs(ratio/v-1) < near {
				return decimal(v)
			}
		}
	}
	return decimal(ratio)
}

// roundAngles are the steps to which angles are rounded, and what an angle costs if it is a multiple of each.
var roundAngles = []struct{ step, cost float64 }{{90, 0.6}, {45, 1.2}, {30, 1.7}, {72, 2}, {15, 2.4}, {1, 3.5}}

// angleText rounds an angle to the roundest one within a few degrees, from -180 to 180.
func angleText(degrees float64) string {
	const near = 3.5
	for _, round := range roundAngles {
		if off := math.Remainder(degrees, round.step); math.Abs(off) < near {
			degrees -= off
			break
		}
	}
	if degrees = math.Round(math.Remainder(degrees, 360)); degrees == -180 {
		degrees = 180
	}
	return strconv.Itoa(int(degrees))
}

// angle reads an angle, and charges for it.
func (a *arguments) angle(of *action) float64 {
	degrees := a.number(-360, 360)
	i := slices.IndexFunc(roundAngles, func(round struct{ step, cost float64 }) bool { return math.Mod(degrees, round.step) == 0 })
	if i < 0 {
		i = len(roundAngles) - 1
	}
	of.cost += roundAngles[i].cost + math.Abs(degrees)/1000 // of two that do the same, the smaller wins
	return degrees
}

// An isometry is a turn or reflection, on the page or relative to the way that a figure lies.
type isometry struct {
	geom.Matrix
	own bool
}

// ownCost is added for a change that is relative to the way that the figure lies.
const ownCost = 0.8

func (m isometry) on(b *board) geom.Matrix {
	if m.own {
		return b.frame.Times(m.Matrix).Times(b.frame.Inverse())
	}
	return m.Matrix
}

// own reads the flag that makes an action relative to the way that the figure lies.
func (a *arguments) own(of *action) bool {
	own := a.flag("own")
	if own {
		of.cost += ownCost
	}
	return own
}

// rotation reads an angle, and returns the turn with a phrase for it.
func (a *arguments) rotation(of *action) (isometry, string) {
	angle := a.angle(of)
	return isometry{geom.Rotation(angle), a.own(of)}, role.Turning(angle)
}

// reflection reads the angle of a mirror line, and returns the reflection with a phrase for it.
func (a *arguments) reflection(of *action) (isometry, string) {
	angle := 90.0
	switch {
	case a.flag("left-right"):
		of.cost += roundAngles[0].cost - 0.1
	case a.flag("up-down"):
		of.cost, angle = of.cost+roundAngles[0].cost+0.05, 0
	default:
		angle = a.angle(of)
	}
	return isometry{geom.Reflection(angle), a.own(of)}, role.Mirroring(angle)
}

// isometryTexts returns the arguments that describe a turn or a reflection, on the page and in the figure's own frame.
func isometryTexts(m geom.Matrix, b *board) []string {
	text := func(m geom.Matrix) string {
		angle := angleText(m.Angle())
		switch {
		case m.Determinant() > 0:
		case angle == "90":
			return "left-right"
		case angle == "0" || angle == "180":
			return "up-down"
		}
		return angle
	}
	texts := []string{text(m)}
	if b.hasTurnedFigures {
		texts = append(texts, text(b.frame.Inverse().Times(m).Times(b.frame))+":own")
	}
	return texts
}
