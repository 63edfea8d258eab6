// Likewise solves visual analogies. Run likewise --help for its commands.
package main

import (
	"os"
	"runtime"
	"time"

	"github.com/likewise/likewise/internal/ui/cli"
)

func main() {
	// This untouched ballast puts off the first collection until a small task is
	// over. A long run lets it go, as a small heap stays in the cache.
	ballast := make([]byte, 16<<20)
	time.AfterFunc(100*time.Millisecond, func() { runtime.KeepAlive(ballast) })
	os.Exit(cli.Main())
}
