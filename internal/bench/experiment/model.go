package experiment

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// A model says which networks a run trains.
type model struct {
	Space     latent.Space   `json:"space,omitempty"`
	Reader    latent.Reader  `json:"reader,omitempty"`
	Painter   latent.Painter `json:"painter,omitempty"`
	Vectors   bool           `json:"vectors,omitempty"`
	Published bool           `json:"published,omitempty"`
	Effort    float64        `json:"effort,omitempty"`
	// Narrow shrinks the networks on pictures, which learn more that way in a short time.
	Narrow bool `json:"narrow,omitempty"`
	// Shifts leaves out the other transforms.
	Shifts bool `json:"shifts,omitempty"`

	// Unnamed is the number of shapes, from the end of board.Shapes, that are not in the paper's M.
	Unnamed int `json:"unnamed,omitempty"`
	// WithheldShapes and WithheldCells count what the transforms are not shown (the paper's N).
	WithheldShapes int `json:"withheld_shapes,omitempty"`
	WithheldCells  int `json:"withheld_cells,omitempty"`
	// ReaderShapes counts what the reader is shown (the paper's R). Zero means all.
	// With our losses, it is always shown invented characters too.
	ReaderShapes int `json:"reader_shapes,omitempty"`
}

// The two methods, on symbols.
var (
	asPublished = model{Reader: latent.NoReader, Published: true}
	ourBest     = model{Reader: latent.NoReader, Space: latent.Factored}
)

// Names for the two methods' lines.
const (
	paperLine = "Paper's method"
	ourLine   = "Ours"
)

// A seed's streams for the choices here, far from those of training.
const (
	shapeStream = 1<<63 + iota
	cellStream
	mapStream
	taskStream // plus the task
)

// shapeOrder is the order in which a seed adds shapes to what a network is
// shown: the polygons, which the transforms make, and then the letters.
func shapeOrder(seed uint64) []string {
	shapes, rng := slices.Clone(board.Shapes), rand.New(rand.NewPCG(seed, shapeStream))
	for _, part := range [][]string{shapes[:len(board.Polygons)], shapes[len(board.Polygons):]} {
		rng.Shuffle(len(part), func(i, j int) { part[i], part[j] = part[j], part[i] })
	}
	return shapes
}

// train trains the networks. A nil model is the embedded one.
func (m *model) train(ctx context.Context, seed uint64) (*latent.Model, error) {
	if m == nil {
		return latent.Default()
	}
	d := latent.DefaultDesign()
	d.Space, d.Reader, d.Painter, d.Vectors = m.Space, m.Reader, m.Painter, m.Vectors
	if m.Narrow {
		d.Hidden, d.Channels = d.Hidden/2, d.Channels/4
	}
	d.Shapes = board.Shapes[:len(board.Shapes)-m.Unnamed]
	if m.Shifts {
		d.Transforms = exact.Names(exact.Shifts)
	}
	r := latent.Recipe{Design: &d, Seed: seed, Effort: m.Effort, Published: m.Published}
	if m.WithheldShapes > 0 {
		r.TransformShapes = shapeOrder(seed)[:len(board.Shapes)-m.WithheldShapes]
	}
	if m.WithheldCells > 0 {
		r.TransformCells = rand.New(rand.NewPCG(seed, cellStream)).Perm(board.Cells)[m.WithheldCells:]
	}
	if m.ReaderShapes > 0 {
		r.ReaderShapes = shapeOrder(seed)[:m.ReaderShapes]
		if !m.Published {
			r.ReaderShapes = append(r.ReaderShapes, board.Unseen)
		}
	}
	return latent.Train(ctx, r)
}

// cost is a guess at the CPU-seconds of training.
func (m *model) cost() float64 {
	const symbols, pictures = 2, 25
	if m == nil {
		return 0
	}
	return symbols + pictures*m.Effort
}
