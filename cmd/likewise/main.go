// Likewise solves visual analogies. Run likewise --help for its commands.
package main

import (
	"os"

	"github.com/likewise/likewise/internal/cli"
)

func main() { os.Exit(cli.Main()) }
