package compat

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	listTask = `{"train": [{"input": [{"shape": "k", "x": 0, "y": 0}], "output": [{"shape": "k", "x": 1, "y": 0}]}],
		"test": [{"input": [{"shape": "triangle", "x": 1, "y": 2}]}]}`
	// sceneTask has a rival in the scene world: it keeps the leftmost object, or else the topmost.
	sceneTask = `{"train": [{"input": [{"shape": "k", "x": 0, "y": 0}, {"shape": "k", "x": 1, "y": 1}], "output": [{"shape": "k", "x": 0, "y": 0}]}],
		"test": [{"input": [{"shape": "k", "x": 0, "y": 2}, {"shape": "k", "x": 2, "y": 0}]}]}`
	gridTask = `{"train": [{"input": [[1, 2]], "output": [[1, 2]]}], "test": [{"input": [[3, 4]]}]}`
)

// serve starts a server on loopback for the length of the test, and returns its address.
func serve(t *testing.T, args ...string) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), "likewise", append([]string{"serve"}, args...)...)
	stdout, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	address, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	return strings.TrimSpace(address)
}

// In the release, each plain serve took a free port on loopback, and printed it as its first line.
func TestPlainServesStartSideBySide(t *testing.T) {
	t.Parallel()
	// The release's help gave this address as the one to name, so a plain serve must leave it free.
	taken := []string{"http://127.0.0.1:8642"}
	for range 2 {
		address := serve(t)
		if !strings.HasPrefix(address, "http://127.0.0.1:") || slices.Contains(taken, address) {
			t.Fatalf("serve printed %q, want an address on loopback other than %q", address, taken)
		}
		taken = append(taken, address)
	}
}

// TestRoutes checks the status, the media type and the JSON fields of the replies that the manual describes.
func TestRoutes(t *testing.T) {
	t.Parallel()
	model, err := findInProject("paper.safetensors")
	must(t, err)
	address := serve(t, "--timeout", "5m", "--world", model)
	f := facts{}
	for _, r := range []struct{ method, url, label, body string }{
		{"GET", "/", "the studio", ""},
		{"POST", "/api/solve", "lists", listTask},
		{"POST", "/api/solve?world=auto&timeout=4m", "lists", listTask},
		{"POST", "/api/solve?world=paper", "lists", listTask},
		{"POST", "/api/solve?world=model", "lists", listTask},
		{"POST", "/api/solve?world=scene", "lists", sceneTask},
		{"POST", "/api/solve?world=grid", "grids", gridTask},
		{"POST", "/api/solve?world=other", "an unknown world", listTask},
		{"POST", "/api/solve", "not a task", "{}"},
		{"GET", "/api/solve", "the wrong method", ""},
		{"GET", "/api/other", "an unknown route", ""},
	} {
		request, err := http.NewRequestWithContext(t.Context(), r.method, address+r.url, strings.NewReader(r.body))
		must(t, err)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		body, err := io.ReadAll(response.Body)
		must(t, err)
		must(t, response.Body.Close())

		name := r.method + " " + r.url + " (" + r.label + ")"
		mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
		f[name] = response.Status + ", " + mediaType
		if mediaType != "application/json" {
			continue
		}
		fields, err := jsonFields(string(body))
		must(t, err)
		for field := range fields {
			f[name+" "+field] = ""
		}
	}
	must(t, f.check("routes"))
}
