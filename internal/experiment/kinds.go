package experiment

import (
	"github.com/likewise/likewise/internal/sweep"
	"github.com/likewise/likewise/internal/theory"
)

// Kinds returns every kind of run that a suite plans, for a process that is given runs to do.
func Kinds() []sweep.Measurer {
	return append([]sweep.Measurer{&trials, &timings, &portraits}, theory.Kinds...)
}
