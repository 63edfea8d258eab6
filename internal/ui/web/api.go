package web

import (
	"context"
	"net/http"

	"github.com/likewise/likewise"
)

// apiSolve answers POST /api/solve.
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

// taskOf returns the task in a job's body, and the options in its URL.
func (s *Server) taskOf(j job) (likewise.Task, *likewise.Options, error) {
	world, err := s.worlds.find(j.URL.Query().Get("world"))
	if err != nil {
		return likewise.Task{}, nil, err
	}
	task, err := likewise.ParseTask("task", j.body, maxPixels)
	return task, &likewise.Options{World: world}, err
}

// solve solves a task within the job's time limit.
func (j job) solve(task likewise.Task, opts *likewise.Options) (likewise.Result, error) {
	ctx, cancel := context.WithTimeout(j.Context(), j.timeout)
	defer cancel()
	result, err := likewise.Solve(ctx, task, opts)
	if j.Context().Err() != nil {
		return likewise.Result{}, errStopping // or the client has disconnected, in which case nobody reads the answer
	}
	return result, err
}
