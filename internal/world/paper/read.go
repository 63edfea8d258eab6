package paper

import (
	"context"
	"fmt"
	"image"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision/glyph"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// maxObjects bounds the listed objects of a task. Cover search compares each with
// every memory before it checks its deadline, and this keeps that under a second.
const maxObjects = 50_000

// A view is a board as the model has read it.
type view struct {
	observations []observation
	// named gives the tag of each unseen shape that a list names. assignSlots fills it in.
	named map[string]int
	// Both are nil for a list.
	picture image.Image
	page    *glyph.Page
}

// An observation is an object as it was read from a board. Its detection is what the
// reader network made of the drawing, and is nil for an object in a list.
type observation struct {
	task.Object
	symbol    latent.Symbol
	detection *latent.Detection
	traits    task.Traits // that a list gives it, which no program of this world sees
}

// read turns boards into objects. Pictures go through the reader network.
func read(ctx context.Context, m *latent.Model, boards []task.Board) ([]view, error) {
	views := make([]view, len(boards))
	listed := 0
	for i, b := range boards {
		listed += len(b.Objects)
		if listed > maxObjects {
			return nil, fmt.Errorf("%s: the task has more than %d objects in all (use fewer examples)", b.Place, maxObjects)
		}
		if b.Picture == nil {
			var err error
			if views[i], err = readList(m, b); err != nil {
				return nil, err
			}
		}
	}

	pages, detections, err := m.ReadBoards(ctx, boards)
	for i, page := range pages {
		v := &views[i]
		v.picture, v.page = boards[i].Picture, page
		for _, d := range detections[i] {
			v.observations = append(v.observations, observation{Object: m.Object(d.Symbol), symbol: d.Symbol, detection: &d})
		}
	}
	return views, err
}

func readList(m *latent.Model, b task.Board) (view, error) {
	objects, traits := make([]task.Object, len(b.Objects)), map[task.Object]task.Traits{}
	for i, o := range b.Objects {
		var err error
		if objects[i], err = board.Clean(o); err != nil {
			return view{}, fmt.Errorf("%s[%d]: %w", b.Place, i, err)
		}
		if o.Traits != (task.Traits{}) {
			traits[objects[i]] = o.Traits
		}
	}
	objects = board.Set(objects)
	observations := make([]observation, len(objects))
	for i, o := range objects {
		observations[i] = observation{Object: o, symbol: m.Symbol(o), traits: traits[o]}
	}
	return view{observations: observations}, nil
}
