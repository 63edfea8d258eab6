package world

import "math"

// A Cost is a description length: how many nats it takes to write down a task's
// outputs, given its inputs. A nat is the natural logarithm's unit of
// information, so an explanation that costs one nat less is e times as likely.
// The solver picks the world, the reading, the program and the choice that cost least.
type Cost struct {
	// Rule pays for the program's steps, and for the slight differences that
	// any two pictures of one object have.
	Rule float64
	// Exceptions pays for what the rule leaves unexplained: ink that the reading
	// ignores, unlikely matches, changes that the program does not make, and
	// pictures that it copies from a single example. Another reading might avoid
	// these, so the solver goes on searching only while they are large.
	Exceptions float64
}

// Total returns the whole description length.
func (c Cost) Total() float64 { return c.Rule + c.Exceptions }

// Plus returns the sum of two costs.
func (c Cost) Plus(d Cost) Cost { return Cost{c.Rule + d.Rule, c.Exceptions + d.Exceptions} }

// The costs that all worlds share, in nats.
const (
	// StepCost is the cost of choosing one of about eleven things: the primitives
	// of the paper world, or the families of the scene world's. It is ln 11.
	StepCost = 2.4
	// PictureCost is the cost of one object's appearance, where nothing in the
	// input predicts it. It is above that of a program of four steps, so that
	// "turn it, then halve it" is preferred to "replace it with this picture".
	PictureCost = 16
	// BoardCost is the cost of an output board that no program explains: about
	// six objects' pictures. It is the same in every world, so that no world
	// gains by finding fewer objects.
	BoardCost = 100
	// NoChangeCost is paid by a program that changes nothing. People seldom set
	// such a task, so a world that sees no change may have overlooked one. It
	// is enough to prefer another world's program of one transform.
	NoChangeCost = 10
)

// Impossible is the cost of what a world cannot describe at all.
var Impossible = math.Inf(1)

// IgnoredInkCost is the cost of a reading that leaves a share, from 0 to 1, of
// one picture's foreground out of its objects. Half of the foreground costs
// about as much as an object.
func IgnoredInkCost(share float64) float64 {
	const noise = 0.1 // specks and JPEG artefacts make up a few hundredths, and are free
	return 2.5 * PictureCost * max(0, share-noise)
}
