package task

// An Accuracy counts the right answers of one part of a model, on some kind of input.
type Accuracy struct {
	Part, On     string
	Right, Total int
}

// Count adds one trial.
func (a *Accuracy) Count(right bool) {
	a.Total++
	if right {
		a.Right++
	}
}
