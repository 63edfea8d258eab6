package latent

import (
	"slices"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/nn"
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
func (d *Design) Symbol(o board.Object) Symbol { return NewSymbol(d.Class(o.Shape), o.Cell()) }

// Object returns the object that a symbol stands for.
func (d *Design) Object(s Symbol) board.Object { return board.At(d.Name(s.Class()), s.Cell()) }

// symbols returns every symbol, in order.
func (d *Design) symbols() []Symbol {
	all := make([]Symbol, d.classes()*board.Cells)
	for i := range all {
		all[i] = Symbol(i)
	}
	return all
}

// A multi-hot vector is three one-hot fields in a row: the class, x and y.
const fields = 3

func (d *Design) hotWidth() int { return d.classes() + 2*board.Size }

// field returns the columns of field f.
func (d *Design) field(f int) (from, to int) {
	ends := [...]int{0, d.classes(), d.classes() + board.Size, d.hotWidth()}
	return ends[f], ends[f+1]
}

func (s Symbol) fields() [fields]int {
	return [...]int{s.Class(), s.Cell() % board.Size, s.Cell() / board.Size}
}

// multiHot sets the three ones of s in dst.
func (d *Design) multiHot(dst []float32, s Symbol) {
	for f, value := range s.fields() {
		from, _ := d.field(f)
		dst[from+value] = 1
	}
}

// likeliest reads a symbol from a decoder's output.
func (d *Design) likeliest(logits []float32) Symbol {
	var values [fields]int
	for f := range values {
		from, to := d.field(f)
		values[f] = nn.Argmax(logits[from:to])
	}
	return NewSymbol(values[0], values[2]*board.Size+values[1])
}

// symbolLoss is the paper's equation 1: the negative log-likelihood of each field, summed.
func (d *Design) symbolLoss(t *nn.Tape, logits *nn.Value, want []Symbol) *nn.Value {
	loss := t.Input(1, 1)
	for f := range fields {
		labels := make([]int, len(want))
		for i, s := range want {
			labels[i] = s.fields()[f]
		}
		from, to := d.field(f)
		loss = t.Add(loss, t.CrossEntropy(t.Columns(logits, from, to), labels))
	}
	return loss
}
