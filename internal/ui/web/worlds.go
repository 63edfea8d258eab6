package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/clipart"
	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/program"
)

const (
	modelID = "model" // the world of [Config.Model]
	autoID  = "auto"  // whichever suits the input
)

// A world is one that a request can name. None can name a file.
type world struct {
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	Primitives []string `json:"primitives"`
	Shapes     []string `json:"shapes"`
	Columns    int      `json:"columns"`
	Rows       int      `json:"rows"`

	loaded *likewise.World
}

type worlds []world

func loadWorlds(model *likewise.World) (worlds, error) {
	var all worlds
	add := func(id string, w *likewise.World) {
		shapes := w.Shapes()
		if len(shapes) == 0 {
			shapes = clipart.Names
		}
		columns, rows := w.Size()
		all = append(all, world{id, w.Name(), append([]string{}, w.Transforms()...), shapes, columns, rows, w})
	}
	for _, id := range builtin.Names() {
		w, err := likewise.LoadWorld(id)
		if err != nil {
			return nil, err
		}
		add(id, w)
	}
	if model != nil {
		add(modelID, model)
	}
	return all, nil
}

// find returns nil to leave the choice to the input. No id means the model, if there is one.
func (all worlds) find(id string) (*likewise.World, error) {
	var ids []string
	for _, w := range all {
		if w.ID == cmp.Or(id, modelID) {
			return w.loaded, nil
		}
		ids = append(ids, w.ID)
	}
	if id == "" || id == autoID {
		return nil, nil
	}
	return nil, fmt.Errorf("world is %.40q (use %s or %s)", id, strings.Join(ids, ", "), autoID)
}

// setup tells the page what there is to choose from.
func (s *Server) setup(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, struct {
		Worlds    worlds           `json:"worlds"`
		Worksheet worksheetOptions `json:"worksheet"`
	}{s.worlds, listWorksheetOptions()})
	return nil
}

// icon draws one object as a world draws it in an answer, so that the page needs no drawings of its own.
func (s *Server) icon(w http.ResponseWriter, r *http.Request) error {
	world, err := s.worlds.find(r.URL.Query().Get("world"))
	if err != nil {
		return err
	}
	var object likewise.Object
	if json.Unmarshal([]byte(r.URL.Query().Get("object")), &object) != nil {
		return errors.New(`object is not JSON such as {"shape": "circle"}`)
	}
	object.X, object.Y = 1, 1 // the middle of a 3×3 board
	opts := &likewise.Options{World: world}
	if world != nil && !slices.Contains(builtin.Names(), world.Name()) { // a model of scenes, whose own board may have any size
		opts.Columns, opts.Rows = board.Size, board.Size
	}
	output, err := likewise.Apply(r.Context(), program.Program{program.Out}, likewise.Board{Objects: []likewise.Object{object}}, opts)
	if err != nil {
		return err
	}
	whole := output.Picture()
	cell := image.NewRGBA(image.Rectangle{Max: whole.Bounds().Size().Div(board.Size)})
	draw.Draw(cell, cell.Rect, whole, whole.Bounds().Min.Add(cell.Rect.Max), draw.Src)
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "max-age=600")
	_, _ = w.Write(encodePNG(cell)) // fails only if the client has gone
	return nil
}
