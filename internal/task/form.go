package task

// A Form is a kind of question.
type Form uint8

// The forms.
const (
	Analogy Form = iota // what does the change that the examples show make of the query?
	Matrix              // which figure completes the rows and columns?
	Series              // which figure completes the one row?
	Odd                 // which figure is unlike the others?
)

func (f Form) String() string { return [...]string{"analogy", "matrix", "series", "odd one out"}[f] }

// A Layout says how a task's boards are arranged. The zero Layout is that of an analogy.
type Layout struct {
	Form Form
	// Rows and Columns give the size of a matrix, or of a series, which has one row.
	Rows, Columns int
	// Missing is the index of the missing cell, in reading order.
	Missing int
}
