package paper

// A picture does not say whether two drawings are the same shape. So each
// claim about one has a doubt, in nats: the reader's surprise at it. A search
// may use the claims up to some tolerance, and the solver raises that
// tolerance only while no program fits.

import (
	"math"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task/board"
)

const (
	// sure is the doubt of even odds. Claims up to it are the plain reading.
	sure = math.Ln2
	// mostDoubt is the doubt of about 1 in 100. A claim past it is used only in
	// a task that is plainly drawn by several hands, and then up to lastDoubt,
	// where two drawings have nothing in common.
	mostDoubt = 4.6
	lastDoubt = 7.5
	// copyDoubt is the most that two copies of one drawing usually have.
	copyDoubt = 0.4
	// doubtStep is how fast the tolerance rises.
	doubtStep = (mostDoubt - sure) / 16

	// coarseSide is the side, in pixels, of a drawing whose copies lie twice as
	// far apart as those of a large one, only from where the pixels fall.
	coarseSide = 4

	never = math.MaxFloat32
)

// classDoubt is the doubt that t is of the given class.
func (t *thing) classDoubt(class int) float64 {
	switch {
	case class == t.symbol.Class():
		return 0
	case t.sight == nil:
		return never
	}
	// The likeliest class is free, so the others cost more than sure.
	return sure + math.Log(float64(t.sight.Odds[t.symbol.Class()]/t.sight.Odds[class]))
}

// doubt is the doubt that an object shows the same shape as target. The object
// is of the given class, and is source itself unless a transform made it.
func (w *domain) doubt(class int, source, target *thing) float64 {
	d, m := never, w.model
	if class != m.Unseen() {
		d = target.classDoubt(class)
	}
	switch {
	case w.whole() && target.sight != nil: // one latent for a board does not say which drawing went where
		return target.classDoubt(class)
	case source != nil && source.sight != nil && target.sight != nil:
		return min(d, sure*w.distance(source.sight, target.sight)/coarseness(source, target))
	case class != m.Unseen():
		return d
	case target.sight != nil || source != nil && source.sight != nil:
		return target.classDoubt(class) // a name cannot be compared with a drawing
	case source == nil && target.Shape == board.Unseen, source != nil && source.Shape == target.Shape:
		return 0
	}
	return never
}

// credible reports whether the claims that outs rely on past mostDoubt are no
// more than those that show other drawings to have been drawn again.
func (w *domain) credible(outs []search.Memory) bool {
	used := map[*match]bool{}
	for i := range w.examples {
		for _, m := range outs {
			for _, slot := range w.examples[i].slots {
				used[w.examples[i].match(m[slot])] = true
			}
		}
	}
	delete(used, nil)
	balance := 0
	for m := range used {
		if m.doubt > mostDoubt {
			balance--
		} else if m.doubt > copyDoubt {
			balance++
		}
	}
	return balance >= 0
}

// coarseness is how much further apart than usual two copies of a drawing may
// lie. Resampling moves a stroke by up to half a pixel, whatever the drawing's
// size, and distance grows as the square of that move's share of the side.
func coarseness(a, b *thing) float64 {
	if a.glyph() == nil || b.glyph() == nil {
		return 1
	}
	share := coarseSide / min(a.glyph().Side(), b.glyph().Side())
	return 1 + share*share
}
