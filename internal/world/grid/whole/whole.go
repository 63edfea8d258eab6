// Package whole has the rules that treat a grid as a whole. They tile, scale or split it, complete its pattern, or
// decide every cell from its surroundings. A rule is one word with its arguments. For example, this one puts the grid's
// mirror image to its right:
//
//	mosaic:2*1:same.mirror
//
// Each family of rules has a function that reads the arguments, and returns the rule. Its search first checks the sizes
// and colours of the examples, which rules the family out for most tasks at once. It then reads likely arguments off the
// examples and proposes words to a collector, which applies them and keeps the best. Only the family "local" needs a
// real search, which is in package local. A retired family has no search, but stored programs hold its words.
//
// Costs within the package are counted in parameters: an argument that is fitted to the examples, such as a colour,
// costs about 1. In the words of rules, "ink" is the foreground: any colour but the background.
package whole

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/local"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// A Family is a kind of rule. Its Name is what its words have before the first colon. In its Phrase, {1}, {2} and so on
// stand for the arguments.
type Family struct {
	world.Primitive
	Induce grid.Inducer // nil for a retired family
	read   func(*syntax.Reader) rule
}

// All lists every family: those that are searched, roughly the quickest first, and then the retired ones.
var All = []Family{
	searched("mosaic", "Lays out copies of the grid", "lay out {1} copies of the grid{2}", readMosaic, induceMosaic, 50),
	searched("fractal", "Replaces each cell with a copy of the grid or a block", "replace each cell of {1} with {2}, and each other cell with {3}",
		readFractal, induceFractal, 1),
	searched("enlarge", "Turns each cell into a block", "enlarge each cell to a block of {1}", readEnlarge, induceEnlarge, 5),
	searched("surround", "Adds a margin", "add a margin of {1}, {2}", readSurround, induceSurround, 1),
	searched("summarise", "Turns each panel into a cell", "turn each {1} into one cell of {2}", readSummarise, induceSummarise, 60),
	searched("omit", "Removes rows and columns", "remove the {1} that {2}", readOmit, induceOmit, 5),
	searched("overlay", "Stacks parts of the grid", "lay the {1} on one another, {2}", readOverlay, induceOverlay, 100),
	searched("combine", "Colours each place by what the parts of the grid have there",
		"lay the {1} on one another, and colour each place by {2}: {3}", readCombine, induceCombine, 120),
	searched("classify", "Answers with a stored picture for each value of a property", "answer with one of {1} pictures, chosen by the grid's {2}",
		readClassify, induceClassify, 150),
	searched("restore", "Fills holes in a pattern from its symmetries", "fill in {1} from the {2} of the pattern{3}", readRestore, induceRestore, 50),
	searched("continue", "Continues a repeating pattern", "continue the pattern {1}", readContinue, induceContinue, 10),
	searched("local", "Decides each cell from its surroundings", "{1}", readLocal, induceLocal, 10),

	retired("repaint", "Maps colours by their value or rank", readRepaint),
	retired("permute", "Reverses or shifts an order of the colours", readPermute),
	retired("rekey", "Maps colours by pairs that are drawn in the grid", readRekey),
	retired("rearrange", "Fills each panel with a pose of some panel", readRearrange),
	retired("shuffle", "Takes each cell of a small grid from a fixed place", readShuffle),
	retired("stencil", "Paints one region with the colours of the others", readStencil),
	retired("assemble", "Joins regions into one", readAssemble),
	retired("extract", "Crops to one region", readExtract),
	retired("count", "Draws a count as a bar", readCount),
	retired("rank", "Lists the colours of regions in the order of a property", readRank),
	retired("vote", "Gives each cell the commonest colour among its repeats", readVote),
	retired("symmetrise", "Adds the mirror images or turns of a figure", readSymmetrise),
}

// Families are those of [All] that are searched.
var Families = slices.DeleteFunc(slices.Clone(All), func(f Family) bool { return f.Induce == nil })

// searched declares a family with a search. Besides the rules that it tries, that is charged some work for each cell of
// the examples.
func searched(name, doc, phrase string, read func(*syntax.Reader) rule, induce func(*collector), workPerCell int) Family {
	f := Family{Primitive: world.Primitive{Name: name, Family: "whole-grid rules", Doc: doc, Phrase: phrase}, read: read}
	f.Induce = func(m *grid.Meter, t grid.Task) []grid.Proposal {
		c := newCollector(f, m, t)
		if m.Done() || c.sameSize && c.distance == 0 {
			return nil
		}
		induce(c)
		m.Charge(1000 + workPerCell*c.cells)
		return c.best()
	}
	return f
}

func retired(name, doc string, read func(*syntax.Reader) transform) Family {
	p := world.Primitive{Name: name, Family: "retired whole-grid rules", Doc: doc, Phrase: strings.ToLower(doc)}
	return Family{Primitive: p, read: func(r *syntax.Reader) rule { return rule{transform: read(r)} }}
}

// A transform is what a rule does.
type transform func(grid.Grid) (grid.Grid, bool)

// Apply implements [grid.Rule].
func (t transform) Apply(g grid.Grid) (grid.Grid, bool) { return t(g) }

// A rule is what a word means.
type rule struct {
	transform
	cost       float64
	phrases    []string // for the arguments in its family's Phrase
	background string   // from [onPhrase]
	work       int      // for each cell, beyond what any rule takes
}

// parse reads a word. The family has no name if the word is not this package's.
func parse(word string) (Family, rule, error) {
	for _, f := range All {
		if arguments, ok := strings.CutPrefix(word, f.Name+":"); ok {
			r, err := syntax.Read(arguments, f.read)
			return f, r, err
		}
	}
	return Family{}, rule{}, nil
}

// Parse reads a rule. It returns nil and no error for a word that is not this package's. An error does not repeat the word.
func Parse(word string) (grid.Rule, error) {
	f, r, err := parse(word)
	return grid.If[grid.Rule](f.Name != "" && err == nil, r.transform, nil), err
}

// Phrase says in plain words what a rule does, as in "enlarge each cell to a block of 1×2". It is empty for a word that
// [Parse] does not read.
func Phrase(word string) string {
	f, r, err := parse(word)
	for i, phrase := range r.phrases {
		f.Phrase = strings.ReplaceAll(f.Phrase, fmt.Sprintf("{%d}", i+1), phrase)
	}
	return grid.If(err == nil, f.Phrase+r.background, "")
}

// A choice is one of the values that an argument may have.
type choice struct{ name, phrase string }

func (c choice) String() string { return c.name }

func rolePhrase(role grid.Role) string {
	if role < grid.Colours {
		return "colour " + syntax.Roles[role]
	}
	return []string{
		"the commonest colour", "the second commonest colour", "the rarest colour", "the top left colour", "the middle colour", "an unused colour",
		"whichever colour hides the pattern",
	}[role-grid.Colours]
}

// onPhrase ends the phrase of a rule that names its background.
func onPhrase(background grid.Role) string {
	return grid.If(background == grid.Commonest, "", ", with "+rolePhrase(background)+" as the background")
}

// times returns a cost taken n times. The conversion stops the compiler from fusing the product with a sum, which would
// round differently on some machines.
func times(n int, cost float64) float64 { return float64(float64(n) * cost) }

func readLocal(r *syntax.Reader) rule {
	list := local.Read(r)
	return rule{list.Apply, list.Cost(), []string{list.Phrase()}, onPhrase(list.Background), list.WorkPerCell()}
}

func induceLocal(c *collector) {
	for _, background := range grid.If(c.sameSize, c.backgrounds(), nil) {
		if !c.solved() {
			local.Learn(c.meter, c.Task, background, func(list *local.Rule) { c.try("%v", list) })
		}
	}
}
