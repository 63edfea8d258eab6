package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise"
)

// endlessTask is of noise, which keeps the search busy for minutes.
func endlessTask() string {
	rng := rand.New(rand.NewPCG(1, 1))
	noise := func() [30][30]int {
		var g [30][30]int
		for i := range 30 * 30 {
			g[i/30][i%30] = rng.IntN(10)
		}
		return g
	}
	type pair map[string][30][30]int
	var train []pair
	for range 6 {
		train = append(train, pair{"input": noise(), "output": noise()})
	}
	text, _ := json.Marshal(map[string][]pair{"train": train, "test": {{"input": noise()}}})
	return string(text)
}

// occupy posts an endless task to a server that solves one at a time, and returns once that is under way.
func occupy(ctx context.Context, t *testing.T, s *Server, url string) <-chan reply {
	t.Helper()
	replied := make(chan reply, 1)
	request := newRequest(t, http.MethodPost, url+"/api/solve", strings.NewReader(endlessTask())).WithContext(ctx)
	go func() {
		r, _ := try(request)
		replied <- r
	}()
	for s.limits.running.TryAcquire(1) {
		s.limits.running.Release(1)
		select {
		case r := <-replied:
			t.Fatalf("the endless task ended: %+v", r)
		case <-time.After(time.Millisecond):
		}
	}
	return replied
}

func TestTimeIsLimited(t *testing.T) {
	_, url := start(t, Config{Timeout: 20 * time.Millisecond})
	r := post(t, url+"/api/solve?timeout=1h", endlessTask())
	if r.want(t, http.StatusOK, ""); r.Status != likewise.Timeout {
		t.Errorf("the status is %s, want timeout", r.Status)
	}
	r = post(t, url+"/api/solve?effort=1000000", endlessTask())
	if r.want(t, http.StatusOK, ""); r.Status != likewise.Timeout || !r.EffortCutShort {
		t.Errorf("the status is %s and cut short: %t, want an effort that the server's limit cut short", r.Status, r.EffortCutShort)
	}
}

func TestEffortIsLimited(t *testing.T) {
	_, url := start(t, Config{Timeout: time.Hour})
	r := post(t, url+"/api/solve?effort=0.001", endlessTask())
	if r.want(t, http.StatusOK, ""); r.Status != likewise.Unsolved || r.Stopped != "effort" {
		t.Errorf("got %s, stopped by %q, want unsolved by its effort", r.Status, r.Stopped)
	}
}

func TestBusyUntilTheClientLeaves(t *testing.T) {
	s, url := start(t, Config{Solves: 1, Timeout: time.Hour})
	s.limits.wait = 200 * time.Millisecond
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	occupy(ctx, t, s, url)

	r := post(t, url+"/api/solve", shiftTask)
	if r.want(t, http.StatusServiceUnavailable, "busy"); r.header.Get("Retry-After") == "" {
		t.Error("the refusal does not say when to try again")
	}
	leave()
	freed, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	if s.limits.running.Acquire(freed, 1) != nil {
		t.Fatal("the search went on without its client")
	}
	s.limits.running.Release(1)
	post(t, url+"/api/solve", shiftTask).want(t, http.StatusOK, "")
}

func TestBusyWhileWholeBodiesFillTheMemory(t *testing.T) {
	s, url := start(t, Config{})
	s.limits.bodies.limit = 2 * chunkBytes
	waiting := &spool{pool: s.limits.bodies}
	waiting.receive(make([]byte, chunkBytes), true)
	post(t, url+"/api/solve", shiftTask+strings.Repeat(" ", chunkBytes)).want(t, http.StatusServiceUnavailable, "busy")
	post(t, url+"/api/solve", shiftTask).want(t, http.StatusOK, "")
	equal(t, "bytes of the body that waits for a core", len(waiting.bytes()), chunkBytes)
}

func TestBusyWhileTheQueueIsFull(t *testing.T) {
	s, url := start(t, Config{})
	s.limits.jobs.TryAcquire(maxJobs)
	post(t, url+"/api/solve", shiftTask).want(t, http.StatusServiceUnavailable, "busy")
}

func TestABodyIsChargedForWhatArrives(t *testing.T) {
	for size, want := range map[int]error{0: nil, 1: nil, chunkBytes: nil, maxBodyBytes: nil, maxBodyBytes + 1: errTooLarge} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", bytes.NewReader(make([]byte, size)))
		request.ContentLength = -1
		body := &spool{pool: &pool{limit: maxHeldBytes}}
		err := readBody(request, body)
		if !errors.Is(err, want) || err == nil && (len(body.bytes()) != size || body.pool.held != size) {
			t.Errorf("%d bytes: read %d, charged %d (%v), want %v", size, len(body.bytes()), body.pool.held, err, want)
		}
	}
}

func TestShutdownIsNoFaultOfThePagesTask(t *testing.T) {
	err := stream(func(job, func(event)) error { return errStopping })(httptest.NewRecorder(), job{})
	equal(t, "error", err, errStopping)
}

func TestShutdownAnswersThoseUnderWay(t *testing.T) {
	s, err := New(Config{Solves: 1, Timeout: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopped := make(chan error)
	s.limits.grace = time.Minute
	go func() { stopped <- s.Serve(ctx, listener) }()
	replied := occupy(t.Context(), t, s, "http://"+listener.Addr().String())

	stop()
	(<-replied).want(t, http.StatusServiceUnavailable, "shutting down")
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}
