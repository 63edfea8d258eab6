//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"8642": "127.0.0.1:8642", ":0": "127.0.0.1:0", "[::1]:80": "[::1]:80", "localhost:80": "localhost:80",
		"": "", "localhost": "", "127.0.0.1:65536": "", "http://localhost:80": "",
	} {
		if got, err := parseAddress(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestServeKeepsItsPortOrSaysWhyNot(t *testing.T) {
	var said bytes.Buffer
	cmd := newServe()
	cmd.SetContext(t.Context())
	cmd.SetErr(&said)
	if got := cmd.Flag("addr").DefValue; strings.HasSuffix(got, ":0") {
		t.Errorf("the default address is %s, want a fixed port", got)
	}
	first, err := listenOn(cmd, "127.0.0.1:0")
	must(t, err)
	wanted := first.Addr().String()

	second, err := listenNear(cmd, wanted)
	must(t, err)
	must(t, second.Close())
	if text := said.String(); !strings.Contains(text, wanted+" is taken") || !strings.Contains(text, "uses "+second.Addr().String()) {
		t.Errorf("on a busy port it says %q", text)
	}

	must(t, first.Close())
	said.Reset()
	again, err := listenNear(cmd, wanted)
	must(t, err)
	must(t, again.Close())
	if again.Addr().String() != wanted || said.Len() > 0 {
		t.Errorf("it took %s and said %q, want %s in silence", again.Addr(), &said, wanted)
	}
}

func TestServeUntilInterrupted(t *testing.T) {
	server := exec.CommandContext(t.Context(), "likewise", "serve", "--addr", "0")
	stdout, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	port, ok := strings.CutPrefix(strings.TrimSpace(line), "http://127.0.0.1:")
	if !ok {
		t.Fatalf("it printed %q, want an address on loopback", line)
	}

	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://127.0.0.1:"+port+"/api/solve", bytes.NewReader(easyTask().JSON()))
	must(t, err)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	must(t, response.Body.Close())
	if response.StatusCode != http.StatusOK {
		t.Errorf("a task got %s", response.Status)
	}

	second := exec.CommandContext(t.Context(), "likewise", "serve", "--addr", port)
	if said, err := second.CombinedOutput(); second.ProcessState.ExitCode() != int(badInput) || !bytes.Contains(said, []byte("give another --addr")) {
		t.Errorf("on a busy port: got %v and %q, want status 2 and advice", err, said)
	}

	must(t, server.Process.Signal(os.Interrupt))
	must(t, server.Wait())
}
