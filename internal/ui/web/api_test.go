package web

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/likewise/likewise"
)

const (
	shiftTask = `{"train": [{"input": [{"shape": "circle", "x": 0, "y": 0}], "output": [{"shape": "circle", "x": 1, "y": 0}]}],
		"test": [{"input": [{"shape": "square", "x": 0, "y": 1}]}]}`
	gridTask = `{"train": [{"input": [[1, 0], [3, 1]], "output": [[0, 1], [1, 3]]}, {"input": [[2, 5, 0]], "output": [[0, 5, 2]]}],
		"test": [{"input": [[4, 6, 6]]}]}`
)

func start(tb testing.TB, c Config) (*Server, string) {
	tb.Helper()
	s, err := New(c)
	if err != nil {
		tb.Fatal(err)
	}
	server := httptest.NewServer(s)
	tb.Cleanup(server.Close)
	return s, server.URL
}

func readExample(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("../../../examples", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// taskOfPictures makes a task of a picture before, one after and a query.
func taskOfPictures(pictures ...[]byte) string {
	var urls []any
	for _, p := range pictures {
		urls = append(urls, "data:image/png;base64,"+base64.StdEncoding.EncodeToString(p))
	}
	return fmt.Sprintf(`{"train": [{"input": %q, "output": %q}], "test": [{"input": %q}]}`, urls...)
}

func pictureTask(tb testing.TB) string {
	tb.Helper()
	return taskOfPictures(readExample(tb, "before.png"), readExample(tb, "after.png"), readExample(tb, "query.png"))
}

// A reply is a result or a refusal.
type reply struct {
	likewise.Result
	Error  string
	status int
	header http.Header
}

func try(request *http.Request) (reply, error) {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	r := reply{status: response.StatusCode, header: response.Header}
	return r, json.NewDecoder(response.Body).Decode(&r)
}

func newRequest(tb testing.TB, method, url string, body io.Reader) *http.Request {
	tb.Helper()
	request, err := http.NewRequestWithContext(tb.Context(), method, url, body)
	if err != nil {
		tb.Fatal(err)
	}
	return request
}

func send(tb testing.TB, request *http.Request) reply {
	tb.Helper()
	r, err := try(request)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func post(tb testing.TB, url, body string) reply {
	tb.Helper()
	return send(tb, newRequest(tb, http.MethodPost, url, strings.NewReader(body)))
}

func (r reply) want(tb testing.TB, status int, message string) {
	tb.Helper()
	if r.status != status || !strings.Contains(r.Error, message) || (message == "") != (r.Error == "") {
		tb.Errorf("got %d %q, want %d %q", r.status, r.Error, status, message)
	}
}

func TestSolve(t *testing.T) {
	_, url := start(t, Config{})
	for _, c := range []struct{ query, task, world, answer string }{
		{"", shiftTask, "paper", "[square at (1, 1)] []"},
		{"", "\uFEFF" + shiftTask, "paper", "[square at (1, 1)] []"},
		{"?world=scene", shiftTask, "scene", "[square at (1, 1)] []"},
		{"?timeout=1h&effort=0.2", gridTask, "grid", "[] [[6 6 4]]"},
		{"", pictureTask(t), "paper", "[square at (1, 0) unseen at (0, 1) pi at (2, 1) circle at (0, 2) circle at (1, 2) circle at (2, 2)] []"},
	} {
		r := post(t, url+"/api/solve"+c.query, c.task)
		r.want(t, http.StatusOK, "")
		if r.Status != likewise.Solved || r.World != c.world {
			t.Fatalf("%s in %s, want solved in %s", r.Status, r.World, c.world)
		}
		if got := fmt.Sprint(r.Answers[0].Objects, r.Answers[0].Grid); got != c.answer {
			t.Errorf("the answer is %s, want %s", got, c.answer)
		}
	}
}

func TestSolveAMatrix(t *testing.T) {
	_, url := start(t, Config{})
	var pictures []any
	for _, name := range []string{"before", "after", "query", "a", "b", "c"} {
		pictures = append(pictures, "data:image/png;base64,"+base64.StdEncoding.EncodeToString(readExample(t, "choice/"+name+".png")))
	}
	r := post(t, url+"/api/solve", fmt.Sprintf(`{"matrix": [[%q, %q], [%q, null]], "choices": [%q, %q, %q]}`, pictures...))
	r.want(t, http.StatusOK, "")
	if a := r.Answers[0]; a.Choice == nil || *a.Choice != 1 || a.Confidence == 0 || a.Explanation == "" || a.Choices[0].Reason == "" {
		t.Errorf("got %+v, want choice 1 with its confidence and reasons", a)
	}
}

func TestModelIsTheDefaultWorld(t *testing.T) {
	model, err := likewise.LoadWorld("scene")
	if err != nil {
		t.Fatal(err)
	}
	_, url := start(t, Config{Model: model})
	for query, want := range map[string]string{"": "scene", "?world=model": "scene", "?world=auto": "paper"} {
		if got := post(t, url+"/api/solve"+query, shiftTask).World; got != want {
			t.Errorf("%q is solved in %q, want %s", query, got, want)
		}
	}
}

func TestBadRequests(t *testing.T) {
	_, url := start(t, Config{})
	huge := encodePNG(image.NewGray(image.Rect(0, 0, 4000, 4000)))
	for _, c := range []struct {
		path, body string
		status     int
		message    string
	}{
		{"/api/solve", "", 400, "empty"},
		{"/api/solve", `{"train": [`, 400, "task"},
		{"/api/solve", shiftTask + "\n" + shiftTask, 400, "more than one task"},
		{"/api/solve", strings.Replace(shiftTask, `"x": 1`, `"x": 3`, 1), 400, "train[0].output"},
		{"/api/solve", taskOfPictures([]byte("text"), nil, nil), 400, "train[0].input"},
		{"/api/solve", taskOfPictures(huge, huge, huge), 413, "pixels"},
		{"/api/solve", shiftTask + strings.Repeat(" ", maxBodyBytes), 413, "16 MiB"},
		{"/api/solve?timeout=5", shiftTask, 400, "such as 2s"},
		{"/api/solve?effort=0", gridTask, 400, `effort is "0" (use a number above 0`},
		{"/api/solve?effort=NaN", gridTask, 400, `effort is "NaN"`},
		{"/api/solve?world=paper", gridTask, 400, "not grids"},
		{"/api/other", shiftTask, 404, "/api/solve"},
		{"/", shiftTask, 405, "takes GET"},
	} {
		post(t, url+c.path, c.body).want(t, c.status, c.message)
	}
	send(t, newRequest(t, http.MethodGet, url+"/api/solve", nil)).want(t, 405, "takes POST")

	unsized := io.MultiReader(strings.NewReader(shiftTask), bytes.NewReader(make([]byte, maxBodyBytes)))
	send(t, newRequest(t, http.MethodPost, url+"/api/solve", unsized)).want(t, 413, "16 MiB")
}

func TestNoRequestReadsAFile(t *testing.T) {
	_, url := start(t, Config{})
	dir := t.TempDir()
	path := filepath.Join(dir, "before.png")
	task := fmt.Sprintf(`{"train": [{"input": %[1]q, "output": %[1]q}], "test": [{"input": %[1]q}]}`, path)
	absent := post(t, url+"/api/solve", task)
	if err := os.WriteFile(path, readExample(t, "before.png"), 0o600); err != nil {
		t.Fatal(err)
	}
	present := post(t, url+"/api/solve", task)
	if present.want(t, 400, "data:"); present.Error != absent.Error {
		t.Errorf("the reply tells whether a file exists: %q and %q", present.Error, absent.Error)
	}
	post(t, url+"/api/solve?world=../latent/paper.safetensors", shiftTask).want(t, 400, "use paper, scene, grid or auto")
	for _, path := range []string{"/server.go", "/%2e%2e/server.go", "/gallery/"} {
		send(t, newRequest(t, http.MethodGet, url+path, nil)).want(t, 404, "nothing is at")
	}
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	for _, c := range []struct {
		hosts        []string
		host, origin string
		refusal      string
	}{
		{nil, "127.0.0.1:80", "", ""},
		{nil, "LocalHost:9000", "", ""},
		{nil, "[::1]:9000", "http://[::1]:9000", ""},
		{nil, "other.example", "", "host"},
		{nil, "localhost.other.example", "http://localhost.other.example", "host"},
		{nil, "192.0.2.1", "", "host"},
		{nil, "", "", "host"},
		{nil, "localhost:9000", "http://other.example", "origin"},
		{nil, "localhost:9000", "http://localhost:9001", "origin"},
		{nil, "localhost:9000", "null", "origin"},
		{[]string{"desk"}, "desk:80", "", ""},
		{[]string{"desk"}, "192.0.2.1", "", ""},
		{[]string{"desk"}, "other.example", "", "host"},
	} {
		s, err := New(Config{Hosts: c.hosts})
		if err != nil {
			t.Fatal(err)
		}
		request, recorder := httptest.NewRequest(http.MethodPost, "/api/solve", strings.NewReader(shiftTask)), httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		s.ServeHTTP(recorder, request)
		if refused := recorder.Code == http.StatusForbidden; refused != (c.refusal != "") || !strings.Contains(recorder.Body.String(), c.refusal) {
			t.Errorf("%+v: got %d %s", c, recorder.Code, recorder.Body)
		}
	}
}
