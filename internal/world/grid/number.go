package grid

// OneIf returns 1 if b is true, and otherwise 0.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// CostIf returns a cost if b is true, and otherwise 0.
func CostIf(b bool, cost float64) float64 { return cost * float64(OneIf(b)) }

// Abs returns the absolute value of n.
func Abs(n int) int { return max(n, -n) }
