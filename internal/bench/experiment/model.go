package experiment

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// A modelSpec says which networks of the paper world a run trains, and on what. It is stored as part of the run's
// settings.
type modelSpec struct {
	Space     latent.Space        `json:"space,omitempty"`
	Reader    latent.Reader       `json:"reader,omitempty"`
	Painter   latent.ImageDecoder `json:"painter,omitempty"`
	Vectors   bool                `json:"vectors,omitempty"`
	Published bool                `json:"published,omitempty"`
	Effort    float64             `json:"effort,omitempty"`
	// Narrow makes the networks on pictures smaller, so that they learn more in a quick study's short training.
	Narrow bool `json:"narrow,omitempty"`
	// Shifts trains only the four shifts, and no other transform.
	Shifts bool `json:"shifts,omitempty"`

	// Unnamed is the number of shapes, from the end of board.Shapes, that have no symbol (are not in the paper's
	// set M).
	Unnamed int `json:"unnamed,omitempty"`
	// WithheldShapes and WithheldCells count the shapes and cells that the transforms are not trained on (are not
	// in the paper's set N).
	WithheldShapes int `json:"withheld_shapes,omitempty"`
	WithheldCells  int `json:"withheld_cells,omitempty"`
	// ReaderShapes counts the shapes that the image encoder is trained on (the paper's set R). Zero means all.
	// Unless Published is set, it is also trained on invented characters.
	ReaderShapes int `json:"reader_shapes,omitempty"`
}

// The paper's method and ours, for boards that are lists of objects and so need no image encoder.
var (
	asPublished = modelSpec{Reader: latent.NoReader, Published: true}
	ourBest     = modelSpec{Reader: latent.NoReader, Space: latent.Factored}
)

// Names for the two methods' lines.
const (
	paperLine = "Paper's method"
	ourLine   = "Ours"
)

// Each kind of random choice has its own stream of the seed's generator. The numbers are large so as not to
// collide with the streams that training uses.
const (
	shapeStream = 1<<63 + iota
	cellStream
	mapStream
	taskStream // plus the task's index
)

// shapeOrder returns the shapes in a random order, with the polygons first. A network that is trained on n shapes
// gets the first n. Polygons come first because the transforms turn objects into them.
func shapeOrder(seed uint64) []string {
	shapes, rng := slices.Clone(board.Shapes), rand.New(rand.NewPCG(seed, shapeStream))
	for _, part := range [][]string{shapes[:len(board.Polygons)], shapes[len(board.Polygons):]} {
		rng.Shuffle(len(part), func(i, j int) { part[i], part[j] = part[j], part[i] })
	}
	return shapes
}

// train trains the networks. A nil model is the embedded one.
func (m *modelSpec) train(ctx context.Context, seed uint64) (*latent.Model, error) {
	if m == nil {
		return latent.Default()
	}
	d := latent.DefaultDesign()
	d.Space, d.Reader, d.ImageDecoder, d.Vectors = m.Space, m.Reader, m.Painter, m.Vectors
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

// cost is a guess at the CPU-seconds that training takes.
func (m *modelSpec) cost() float64 {
	const symbols, pictures = 2, 25
	if m == nil {
		return 0
	}
	return symbols + pictures*m.Effort
}
