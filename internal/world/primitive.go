package world

import (
	"slices"
	"strings"

	"github.com/likewise/likewise/program"
)

// A Primitive is a word of programs. The command line's list, completion in a shell and the
// manual's tables are all generated from these declarations.
type Primitive struct {
	// Name is the word. One that ends in [AnyShape] is a pattern, which stands for a word for each shape.
	Name string
	// Family names a group of related primitives.
	Family string
	// Doc says what the primitive does, in a phrase with no full stop.
	// Primitives with the same Doc share a row of a table.
	Doc string
	// Phrase says what happens to one object, as in "moves left", for [Explain]. That of
	// a selector names what is left in memory, as in "the largest object". It may hold [AnyShape].
	Phrase string
	// Cost is that of one use in a program, in nats.
	Cost float64
}

// AnyShape stands for the name of a shape, as in "become-SHAPE".
const AnyShape = "SHAPE"

// IsPattern reports whether p stands for a word for each shape.
func (p Primitive) IsPattern() bool { return strings.HasSuffix(p.Name, AnyShape) }

// Common lists the primitives that every world has.
var Common = []Primitive{
	{Name: program.Out, Family: "machine", Doc: "Adds memory to the output", Cost: StepCost},
	{Name: program.Reset, Family: "machine", Doc: "Puts the input back in memory", Cost: StepCost},
}

// Names returns the words among primitives, without the patterns.
func Names(primitives []Primitive) (names []string) {
	for _, p := range primitives {
		if !p.IsPattern() {
			names = append(names, p.Name)
		}
	}
	return names
}

// ProgramCost sums the costs of a program's steps. One that is not among
// primitives, such as out, costs [StepCost].
func ProgramCost(p program.Program, primitives []Primitive) (cost float64) {
	for _, name := range p {
		if i := slices.IndexFunc(primitives, func(p Primitive) bool { return p.Name == name }); i >= 0 {
			cost += primitives[i].Cost
		} else {
			cost += StepCost
		}
	}
	return cost
}

// Rows groups primitives for a table: those with the same Doc share a row, and
// the rows of a family stand together.
func Rows(primitives []Primitive) (rows [][]Primitive) {
	for _, p := range primitives {
		if i := slices.IndexFunc(rows, func(row []Primitive) bool { return row[0].Doc == p.Doc }); i >= 0 {
			rows[i] = append(rows[i], p)
			continue
		}
		at := len(rows)
		for i, row := range rows {
			if row[0].Family == p.Family {
				at = i + 1
			}
		}
		rows = slices.Insert(rows, at, []Primitive{p})
	}
	return rows
}
