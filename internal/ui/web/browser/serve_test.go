package browser

import (
	"bufio"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/likewise/likewise/internal/dev/need"
)

// serve runs a plain likewise serve, and returns the address that it prints and a function that stops it.
func (t *tab) serve(binary string) (url string, stop func()) {
	t.Helper()
	server := exec.CommandContext(t.Context(), binary, "serve")
	stdout, err := server.StdoutPipe()
	t.check(err)
	t.check(server.Start())
	stop = func() { _, _ = server.Process.Kill(), server.Wait() } // both fail if it has stopped already
	t.Cleanup(stop)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	t.check(err)
	return strings.TrimSpace(line), stop
}

func TestWorkOutlastsAPlainServe(tt *testing.T) {
	need.Time(tt)
	t := newTab(tt)
	binary := filepath.Join(t.TempDir(), "likewise.exe") // Windows needs the suffix, and others ignore it
	if said, err := exec.CommandContext(t.Context(), "go", "-C", "../../../..", "build", "-o", binary, "./cmd/likewise").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	url, stop := t.serve(binary)
	t.visit(url)
	t.shiftCircle()
	t.sees("#steps", "shift-right") // the last that the page asks of this server
	t.do(chromedp.Navigate("about:blank"))
	stop()

	again, _ := t.serve(binary)
	if again != url {
		t.Fatalf("the server was at %s, and is now at %s", url, again)
	}
	t.do(chromedp.Navigate(again))
	t.sees("#answer-0", "square at (1, 1)")
}
