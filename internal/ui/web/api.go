package web

import (
	"context"
	"net/http"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/search"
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
	effort, err := effortOf(j.Request)
	if err != nil {
		return likewise.Task{}, nil, err
	}
	task, err := likewise.ParseTask("task", j.body, maxPixels)
	return task, &likewise.Options{World: world, Effort: effort}, err
}

// effortOf returns the effort that a request's URL asks for, or 0. However large it is, the job's time limit holds.
func effortOf(r *http.Request) (float64, error) {
	text := r.URL.Query().Get("effort")
	if text == "" {
		return 0, nil
	}
	effort, err := search.ParseEffort(text)
	if err != nil {
		return 0, refuse(http.StatusBadRequest, "effort is %.40q (%v)", text, err)
	}
	return effort, nil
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
