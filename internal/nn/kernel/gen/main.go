// Gen writes the assembly of package kernel: that for amd64 through avo, which
// reads the package's declarations, and that for arm64 as text. Run it with go
// generate in that package. It is a module of its own to keep avo out of the
// product's dependencies.
package main

import (
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const (
	floatSize = 4
	sliceSize = 24
)

func main() {
	if err := os.Chdir(".."); err != nil {
		log.Fatal(err)
	}
	build.Package(".")
	window, constants := maskWindow(), make(map[uint64]operand.Mem)
	for _, s := range []isa{avx2, avx512} {
		s.multiply(window)
		s.multiplySparse()
		writeElementwise(&x86{isa: s, constants: constants})
	}
	dot()
	sum()
	transpose()
	gatherMax()
	findNonzero()
	pack()
	build.Generate()

	n := newNEON()
	n.multiply()
	writeElementwise(n)
	n.dot()
	n.sum()
	n.transpose()
	if err := os.WriteFile("kernel_arm64.s", n.text, 0o600); err != nil {
		log.Fatal(err)
	}
}
