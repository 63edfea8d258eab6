package search

import (
	"fmt"
	"strconv"
)

// maxEffort is twelve days of one core. No search lasts that long, so a larger number is a mistake.
const maxEffort = 1_000_000

var errEffort = fmt.Errorf("use a number above 0 and up to %d, where 1 is about a second of one core", maxEffort)

func isEffort(effort float64) bool { return effort > 0 && effort <= maxEffort }

// ParseEffort reads a bound on the work of a search, as a user wrote it. It refuses 0, which could mean no work or no bound.
// The error says only what to write instead.
func ParseEffort(text string) (float64, error) {
	effort, err := strconv.ParseFloat(text, 64)
	if err != nil || !isEffort(effort) {
		return 0, errEffort
	}
	return effort, nil
}

// CheckEffort reports an effort that is neither valid nor 0, which is no bound.
func CheckEffort(effort float64) error {
	if effort != 0 && !isEffort(effort) {
		return fmt.Errorf("the effort is %v (%w, or 0 for no bound)", effort, errEffort)
	}
	return nil
}
