package latent

// The reader is the paper's image encoder. Its CNN sees one object, cut out
// and scaled to a patch, and is told the object's cell. One head gives the
// latent. The other gives a "look", a direction that stays much the same when
// the object is drawn again, which is how unseen shapes are told apart.

import (
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/vision"
)

const (
	patchLen  = vision.PatchSize * vision.PatchSize
	lookWidth = 64
	// readBatch bounds the glyphs in one pass, and so the memory of a large task.
	readBatch = 64
)

type reader struct {
	params   nn.Params
	convs    []nn.Conv
	features nn.Dense
	latent   nn.MLP
	look     nn.Dense
}

func (r *reader) declare(d Design) {
	shape := nn.Shape{Height: vision.PatchSize, Width: vision.PatchSize, Channels: 1}
	for i, layer := range []struct{ size, stride int }{{5, 2}, {3, 2}, {3, 1}, {3, 2}} {
		conv := r.params.Conv(fmt.Sprint("reader.conv", i), shape, (i+1)*d.Channels, layer.size, layer.stride)
		r.convs, shape = append(r.convs, conv), conv.Out
	}
	r.features = r.params.Dense("reader.features", shape.Height*shape.Width*shape.Channels, d.Hidden)
	r.latent = r.params.MLP("reader.latent", d.Hidden+board.Cells, d.Hidden, Width)
	r.look = r.params.Dense("reader.look", d.Hidden, lookWidth)
}

// apply maps patches, and their cells as one-hot rows, to latents and looks.
func (r *reader) apply(t *nn.Tape, patches, cells *nn.Value) (latents, looks *nn.Value) {
	x := patches
	for _, conv := range r.convs {
		x = t.Conv(x, conv, nn.ReLU)
	}
	x = t.Normalize(t.Dense(x, r.features, nn.Linear))
	return t.Normalize(t.MLP(t.Concat(x, cells), r.latent)), t.Dense(x, r.look, nn.Linear)
}

// A Sight is what the reader makes of one glyph.
type Sight struct {
	Latent []float32
	// Symbol is the latent decoded, and Odds the probability of each class.
	Symbol Symbol
	Odds   []float32
	look   []float32
}

// Likeness runs from 1, for two copies of one drawing, down to about 0 for unrelated ones.
func (s *Sight) Likeness(other *Sight) float32 {
	var ab, aa, bb float32
	for i, a := range s.look {
		b := other.look[i]
		ab, aa, bb = ab+a*b, aa+a*a, bb+b*b
	}
	return ab / max(float32(math.Sqrt(float64(aa*bb))), math.SmallestNonzeroFloat32)
}

// See runs the reader on glyphs.
func (m *Model) See(glyphs []*vision.Glyph) []Sight {
	sights := make([]Sight, 0, len(glyphs))
	for batch := range slices.Chunk(glyphs, readBatch) {
		out := infer(func(t *nn.Tape) *nn.Value {
			patches, cells := t.Input(len(batch), patchLen), t.Input(len(batch), board.Cells)
			for i, g := range batch {
				copy(patches.Row(i), g.Patch[:])
				cells.Row(i)[g.Y*board.Size+g.X] = 1
			}
			latents, looks := m.reader.apply(t, patches, cells)
			return t.Concat(t.Concat(latents, looks), t.MLP(latents, m.decoder))
		})
		for i := range batch {
			row := out.Row(i)
			logits := row[Width+lookWidth:]
			s := Sight{Latent: row[:Width], look: row[Width:][:lookWidth], Symbol: m.likeliest(logits)}
			s.Odds = make([]float32, m.classes())
			nn.Softmax(s.Odds, logits[:m.classes()])
			sights = append(sights, s)
		}
	}
	return sights
}
