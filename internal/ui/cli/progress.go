package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A progress shows a bar on a terminal. Anywhere else, such as in a log file, it prints a line for each tenth of
// the work.
type progress struct {
	mu    sync.Mutex
	w     io.Writer
	bar   *progressbar.ProgressBar // nil unless w is a terminal
	stage string
	done  float64
}

const barSteps = 1000

func newProgress(w io.Writer) *progress {
	p := &progress{w: w}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(w),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	return p
}

// advance records that another share of the whole work is done. It ignores errors in showing that.
func (p *progress) advance(stage string, share float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.done
	p.done += share
	if p.bar != nil {
		if stage != p.stage {
			p.bar.Describe(stage)
		}
		_ = p.bar.Set(min(int(p.done*barSteps), barSteps-1))
	} else if int(10*before) != int(10*p.done) || before == 0 {
		fmt.Fprintf(p.w, "%3.0f%%  %s\n", 100*p.done, stage)
	}
	p.stage = stage
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
