package web

import (
	"context"
	"net/http"

	"github.com/likewise/likewise"
)

func (s *Server) apiSolve(w http.ResponseWriter, j job) error {
	task, opts, err := s.taskOf(j)
	if err != nil {
		return err
	}
	result, err := j.solve(task, opts)
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusOK, result)
	return nil
}

// taskOf returns a job's task, and the options that its URL gives.
func (s *Server) taskOf(j job) (likewise.Task, *likewise.Options, error) {
	world, err := s.worlds.find(j.URL.Query().Get("world"))
	if err != nil {
		return likewise.Task{}, nil, err
	}
	task, err := likewise.ParseTask("task", j.body, maxPixels)
	return task, &likewise.Options{World: world}, err
}

func (j job) solve(task likewise.Task, opts *likewise.Options) (likewise.Result, error) {
	ctx, cancel := context.WithTimeout(j.Context(), j.timeout)
	defer cancel()
	result, err := likewise.Solve(ctx, task, opts)
	if j.Context().Err() != nil {
		return likewise.Result{}, errStopping // or else the client has gone, and reads nothing
	}
	return result, err
}
