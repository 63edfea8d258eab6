package web

import (
	"context"
	"net"
	"net/http"
	"slices"
	"sync"
)

// connections limits the number of open connections, each of which takes some memory outside any pool. To let a
// new one in, it closes the one that has gone longest without starting or ending a request, but never one whose
// job is queued or running.
type connections struct {
	limit int

	mu sync.Mutex
	// open starts with the connection that has been in its state longest.
	open    []net.Conn
	working map[net.Conn]bool
}

type connectionKey struct{}

// withConnection is for [http.Server.ConnContext].
func withConnection(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, conn)
}

// track is for [http.Server.ConnState].
func (c *connections) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.open = slices.DeleteFunc(c.open, func(other net.Conn) bool { return other == conn })
	if state == http.StateClosed {
		return
	}
	if c.open = append(c.open, conn); state != http.StateNew || len(c.open) <= c.limit {
		return
	}
	i := slices.IndexFunc(c.open, func(other net.Conn) bool { return !c.working[other] }) // conn itself, if no other
	_ = c.open[i].Close()                                                                 // it may have failed already
	c.open = slices.Delete(c.open, i, i+1)
}

// keep keeps a request's connection open until release is called.
func (c *connections) keep(r *http.Request) (release func()) {
	conn, _ := r.Context().Value(connectionKey{}).(net.Conn) // nil, unless the request came through Server.Serve
	c.mu.Lock()
	defer c.mu.Unlock()
	c.working[conn] = true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.working, conn)
	}
}
