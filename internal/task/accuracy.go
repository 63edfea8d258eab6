package task

// An Accuracy is the score of one part of a model.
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
