package web

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// largeReply is more than the buffers of a connection on loopback hold.
var largeReply = bytes.Repeat([]byte("0123456789abcde\n"), 1<<20)

// serveWithLargeReplies starts a server that solves one task at a time, and returns its address. It has one more
// route, /large, which flushes largeReply and then writes "end".
func serveWithLargeReplies(t *testing.T, adjust func(*limits)) (*limits, string) {
	t.Helper()
	s, err := New(Config{Solves: 1, Timeout: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	s.limits.wait = time.Minute
	adjust(s.limits)
	mux := http.NewServeMux()
	mux.Handle("/", s.handler)
	mux.Handle("/large", s.limits.admit(func(w http.ResponseWriter, _ job) error {
		_, _ = w.Write(largeReply)
		_ = http.NewResponseController(w).Flush()
		_, _ = io.WriteString(w, "end")
		return nil
	}))
	s.handler = mux
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	stopped := make(chan error)
	go func() { stopped <- s.Serve(t.Context(), listener) }()
	t.Cleanup(func() { <-stopped })
	return s.limits, listener.Addr().String()
}

// beginPost sends the header of a request that declares a length, and the start of its body.
func beginPost(t *testing.T, address, path string, length int, start []byte) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	context.AfterFunc(t.Context(), func() { conn.Close() })
	fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", path, length)
	if _, err := conn.Write(start); err != nil {
		t.Fatal(err)
	}
	return conn
}

func responseOn(t *testing.T, conn net.Conn) *http.Response {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	return response
}

func (p *pool) heldBytes() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.held
}

func eventually(t *testing.T, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !ok(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited a minute for " + what)
		}
	}
}

// The stalled clients stay connected throughout. That they get their answers in the end shows that the ordinary
// requests did not wait for them to time out.
func TestStalledClientsHoldUpNoOther(t *testing.T) {
	const each = 10
	l, address := serveWithLargeReplies(t, func(l *limits) { l.replies.limit = 2 * len(largeReply) })
	var readers []*http.Response
	for range each {
		readers = append(readers, responseOn(t, beginPost(t, address, "/large", 0, nil)))
	}
	padded := []byte(shiftTask + strings.Repeat(" ", maxBodyBytes-len(shiftTask)))
	var idle, almost []net.Conn
	for range each {
		idle = append(idle, beginPost(t, address, "/api/solve", len(padded), nil))
	}
	for i := range each {
		almost = append(almost, beginPost(t, address, "/api/solve", len(padded), padded[:len(padded)-each-1]))
		for _, conn := range almost { // they trickle
			_, _ = conn.Write([]byte(" "))
		}
		eventually(t, "the body to arrive", func() bool {
			return l.bodies.heldBytes() == min(i+1, maxHeldBytes/maxBodyBytes)*(maxBodyBytes-chunkBytes)
		})
	}

	post(t, "http://"+address+"/api/solve", shiftTask).want(t, http.StatusOK, "")
	post(t, "http://"+address+"/api/solve", string(padded)).want(t, http.StatusOK, "")
	if held := l.replies.heldBytes(); held > l.replies.limit {
		t.Errorf("replies hold %d bytes, over the limit of %d", held, l.replies.limit)
	}

	if got, err := io.ReadAll(readers[0].Body); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("the reader that stalled first got %d bytes and %v, want its connection broken off", len(got), err)
	}
	if got, err := io.ReadAll(readers[each-1].Body); err != nil || string(got) != string(largeReply)+"end" {
		t.Errorf("the reader that stalled last got %d bytes and %v, want all of its reply", len(got), err)
	}
	for _, c := range []struct {
		name   string
		conn   net.Conn
		rest   []byte
		status int
	}{
		{"the sender that stalled first", almost[0], []byte(" "), http.StatusServiceUnavailable},
		{"the sender that stalled last", almost[each-1], bytes.Repeat([]byte(" "), each), http.StatusOK},
		{"an idle sender", idle[0], padded, http.StatusOK},
	} {
		_, _ = c.conn.Write(c.rest)
		equal(t, c.name, responseOn(t, c.conn).StatusCode, c.status)
	}
}

func TestANewConnectionReplacesTheOldestWithoutAJob(t *testing.T) {
	l, address := serveWithLargeReplies(t, func(l *limits) { l.connections.limit = 2 })
	l.running.TryAcquire(1)
	queued := beginPost(t, address, "/api/solve", len(shiftTask), []byte(shiftTask))
	eventually(t, "the job to be queued", func() bool {
		l.connections.mu.Lock()
		defer l.connections.mu.Unlock()
		return len(l.connections.working) == 1
	})
	stalled := beginPost(t, address, "/api/solve", len(shiftTask), nil)
	live := beginPost(t, address, "/api/solve", len(shiftTask), []byte(shiftTask))
	if got, _ := io.ReadAll(stalled); len(got) > 0 {
		t.Errorf("the stalled connection got %q, want it closed", got)
	}
	l.running.Release(1)
	equal(t, "the queued job", responseOn(t, queued).StatusCode, http.StatusOK)
	equal(t, "the new job", responseOn(t, live).StatusCode, http.StatusOK)
}

func TestSpoolsKeepTheirBytesWithinTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := &pool{limit: 4 * chunkBytes}
		spools := []*spool{{pool: p}, {pool: p}, {pool: p}}
		want := make([][]byte, len(spools))
		for step := range rapid.IntRange(1, 30).Draw(t, "steps") {
			i := rapid.IntRange(0, len(spools)-1).Draw(t, "spool")
			if size := rapid.IntRange(0, 3).Draw(t, "half chunks") * chunkBytes / 2; size > 0 {
				data := bytes.Repeat([]byte{byte(step)}, size)
				spools[i].queue(data)
				want[i] = append(want[i], data...)
			} else if chunk, ok := spools[i].next(); ok {
				if want[i], ok = bytes.CutPrefix(want[i], chunk); !ok {
					t.Fatal("a chunk came out of order")
				}
			}
			total, largest := 0, 0
			for j, s := range spools {
				got := s.bytes()
				if total, largest = total+len(got), max(largest, len(got)); !s.dropped && !bytes.Equal(got, want[j]) {
					t.Fatalf("spool %d holds %d bytes, want %d", j, len(got), len(want[j]))
				}
			}
			if total != p.held || total > max(p.limit, largest) {
				t.Fatalf("the spools hold %d bytes, and the pool counts %d of %d", total, p.held, p.limit)
			}
		}
	})
}
