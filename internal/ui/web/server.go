// Package web serves the studio, a page on which puzzles are drawn, read from sheets and printed, and the HTTP
// API. It solves through the library's public API, keeps no state, and reads no file on a request's behalf.
//
// Routes under /api are stable, for other programs to use. Those under /studio belong to the page, and change with
// it.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/likewise/likewise"
)

//go:embed page
var page embed.FS

// DefaultTimeout is the time that a task gets unless [Config.Timeout] is set. The command line has the same
// default.
const DefaultTimeout = 10 * time.Second

// Config is how a server is set up. The zero value works.
type Config struct {
	// Model, if set, is offered as the world "model", and is used by requests that name no world.
	Model *likewise.World
	// Timeout is the most time that a task gets.
	Timeout time.Duration
	// Solves is the number of tasks that are solved at once. The default is one a core, from 2 to 8.
	Solves int
	// Hosts are the names by which clients may call the server, besides localhost and loopback addresses. If there
	// are any, the server is meant to be reached over a network, and every IP address is accepted too.
	Hosts []string
}

// A Server is the studio and the API.
type Server struct {
	worlds  worlds
	limits  *limits
	handler http.Handler
}

// New returns a server with its worlds loaded.
func New(c Config) (*Server, error) {
	worlds, err := loadWorlds(c.Model)
	if err != nil {
		return nil, err
	}
	files, err := fs.Sub(page, "page")
	if err != nil {
		return nil, err
	}
	s := &Server{worlds: worlds, limits: newLimits(c)}
	mux := http.NewServeMux()
	route := func(method, pattern string, handle handler) {
		mux.Handle(pattern, allowOnly(method, handle))
	}
	route(http.MethodPost, "/api/solve", s.limits.admit(s.apiSolve))
	route(http.MethodPost, "/studio/solve", s.limits.admit(stream(s.studioSolve)))
	route(http.MethodPost, "/studio/run", s.limits.admit(stream(s.studioRun)))
	route(http.MethodPost, "/studio/open", s.limits.admit(stream(openTasks)))
	route(http.MethodPost, "/studio/picture", s.limits.admit(stream(convertPicture)))
	route(http.MethodPost, "/studio/sheet", s.limits.admit(stream(findPuzzles)))
	route(http.MethodPost, "/studio/cut", s.limits.admit(stream(cutFigures)))
	route(http.MethodPost, "/studio/worksheet", s.limits.admit(stream(makeWorksheet)))
	route(http.MethodGet, "/studio/setup", s.setup)
	route(http.MethodGet, "/studio/icon", s.icon)
	mux.Handle("/", serveFiles(files))
	s.handler = guard(c.Hosts, mux)
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Serve answers requests until ctx ends. Then it stops the searches under way,
// tells their clients so, and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ConnContext:       withConnection,
		ConnState:         s.limits.connections.track,
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: transferTime / 3,
		ReadTimeout:       transferTime,
		WriteTimeout:      transferTime + s.limits.wait + s.limits.timeout + drawingTime + transferTime,
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), s.limits.grace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close() // some connections remain: those that a browser opened in advance, or that are still sending
}

// serveFiles serves embedded files, and no listing of a folder.
func serveFiles(files fs.FS) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		name := r.URL.Path[1:]
		if name == "" {
			name = "index.html"
		}
		if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
			return refuse(http.StatusNotFound, "nothing is at %.80q (the page is at /, and the API at /api/solve)", r.URL.Path)
		}
		return allowOnly(http.MethodGet, func(w http.ResponseWriter, r *http.Request) error {
			if path.Ext(name) == ".js" { // the Windows registry may list .js as plain text, which browsers refuse to run
				w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
			}
			http.ServeFileFS(w, r, files, name)
			return nil
		})(w, r)
	}
}
