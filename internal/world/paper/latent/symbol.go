package latent

import (
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
)

// A Symbol is a class of shape in a cell. A model's classes are its shapes, then unseen.
type Symbol uint8

// NewSymbol returns the symbol of a class in a cell.
func NewSymbol(class, cell int) Symbol { return Symbol(class*board.Cells + cell) }

// Class returns the symbol's class.
func (s Symbol) Class() int { return int(s / board.Cells) }

// Cell returns the symbol's cell.
func (s Symbol) Cell() int { return int(s % board.Cells) }

// Unseen returns the class of all shapes that the model cannot name.
func (d *Design) Unseen() int { return len(d.Shapes) }

func (d *Design) classes() int { return len(d.Shapes) + 1 }

// Class returns the class of a shape.
func (d *Design) Class(shape string) int {
	if i := slices.Index(d.Shapes, shape); i >= 0 {
		return i
	}
	return d.Unseen()
}

// Name returns the name of a class.
func (d *Design) Name(class int) string {
	if class == d.Unseen() {
		return board.Unseen
	}
	return d.Shapes[class]
}

// Symbol returns the symbol of an object.
func (d *Design) Symbol(o task.Object) Symbol { return NewSymbol(d.Class(o.Shape), board.Cell(o)) }

// Object returns the object that a symbol stands for.
func (d *Design) Object(s Symbol) task.Object { return board.At(d.Name(s.Class()), s.Cell()) }

// Symbols returns every symbol, in order.
func (d *Design) Symbols() []Symbol {
	all := make([]Symbol, d.classes()*board.Cells)
	for i := range all {
		all[i] = Symbol(i)
	}
	return all
}

// oneEach puts each symbol on a board of its own.
func oneEach(symbols []Symbol) [][]Symbol { return slices.Collect(slices.Chunk(symbols, 1)) }
