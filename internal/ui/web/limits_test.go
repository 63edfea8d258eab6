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

func TestBodiesShareABoundedMemory(t *testing.T) {
	s, url := start(t, Config{})
	if !s.limits.held.TryAcquire(maxHeldBytes - minHeldBytes) {
		t.Fatal("an idle server holds bodies")
	}
	post(t, url+"/api/solve", shiftTask+strings.Repeat(" ", minHeldBytes)).want(t, http.StatusServiceUnavailable, "busy")
	post(t, url+"/api/solve", shiftTask).want(t, http.StatusOK, "")
}

func TestAChunkedBodyTakesRoomAsItGrows(t *testing.T) {
	l := newLimits(Config{})
	for _, c := range []struct {
		size, held int64
		err        error
	}{
		{minHeldBytes, minHeldBytes, nil},
		{minHeldBytes + 1, maxBodyBytes, nil},
		{maxBodyBytes + 1, maxBodyBytes, errTooLarge},
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", bytes.NewReader(make([]byte, c.size)))
		request.ContentLength = -1
		body, held, err := l.read(request)
		if held != c.held || !errors.Is(err, c.err) || err == nil && int64(len(body)) != c.size {
			t.Errorf("%d bytes: read %d into room for %d (%v), want room for %d (%v)", c.size, len(body), held, err, c.held, c.err)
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
