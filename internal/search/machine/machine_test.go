package machine_test

import (
	"fmt"

	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/program"
)

func ExampleMachine() {
	double := func(_ string, memory []int) []int {
		var doubled []int
		for _, n := range memory {
			doubled = append(doubled, 2*n)
		}
		return doubled
	}
	p, _ := program.Parse("double double out reset double out")
	fmt.Println(machine.New([]int{1, 10}, double).Run(p...))
	// Output: [4 40 2 20]
}
