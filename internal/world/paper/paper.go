// Package paper is the analogy paper's world: shapes on a 3×3 board, moved and
// converted by the networks of a latent.Model. It reads a task's boards, hands
// the task to a search, checks what comes back on raw latents, and draws the
// answers.
//
// solve.go runs those stages. A search sees world.go, or drift.go; doubt.go and
// settle.go deal with drawings that could be read in more than one way.
package paper

import (
	"context"
	"fmt"
	"image"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/vision"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// maxObjects bounds the listed objects of a task. Cover search matches each with
// every memory before it looks at the clock, which then takes under a second.
const maxObjects = 50_000

// A view is a board as the model has read it.
type view struct {
	things []thing
	// named holds the tag of each named unseen shape, once a world has placed the view.
	named map[string]int
	// Both are nil for a list.
	picture image.Image
	page    *vision.Page
}

// A thing is an object of a board. Only those in pictures have a sight.
type thing struct {
	task.Object
	symbol latent.Symbol
	sight  *latent.Sight
}

// read reads boards.
func read(ctx context.Context, m *latent.Model, boards []task.Board) ([]view, error) {
	views := make([]view, len(boards))
	listed := 0
	for i, b := range boards {
		listed += len(b.Objects)
		var err error
		switch {
		case listed > maxObjects:
			err = fmt.Errorf("%s: the task has more than %d objects in all (use fewer examples)", b.Place, maxObjects)
		case b.Picture == nil:
			views[i], err = readList(m, b)
		case m.Reader == latent.NoReader:
			err = fmt.Errorf("%s: a picture, but the model was trained without a reader", b.Place)
		}
		if err != nil {
			return nil, err
		}
	}

	pages, err := world.ReadPictures(ctx, boards, vision.Read)
	if err != nil {
		return nil, err
	}
	for i, page := range pages {
		if page == nil {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v := &views[i]
		v.picture, v.page = boards[i].Picture, page
		for _, s := range m.Read(page) {
			v.things = append(v.things, thing{m.Object(s.Symbol), s.Symbol, &s})
		}
		if len(v.things) == 0 && len(page.Glyphs) > 0 { // which the empty program would "solve"
			return nil, fmt.Errorf("%s: the model's reader finds no object in this ink (train it with more effort)", boards[i].Place)
		}
	}
	return views, nil
}

func readList(m *latent.Model, b task.Board) (view, error) {
	objects := make([]task.Object, len(b.Objects))
	for i, o := range b.Objects {
		var err error
		if objects[i], err = board.Clean(o); err != nil {
			return view{}, fmt.Errorf("%s[%d]: %w", b.Place, i, err)
		}
	}
	objects = board.Set(objects)
	things := make([]thing, len(objects))
	for i, o := range objects {
		things[i] = thing{Object: o, symbol: m.Symbol(o)}
	}
	return view{things: things}, nil
}
