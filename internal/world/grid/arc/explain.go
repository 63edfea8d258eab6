package arc

import (
	"fmt"

	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

// Explain says what a program does, in whole plain sentences.
func Explain(_ term.Vocabulary, p program.Program) string {
	return fmt.Sprintf("The rule is the program %q.", p)
}
