package sheet

import (
	"image"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// alphabets are the sequences that label choices.
var alphabets = sync.OnceValue(func() [5][]string {
	const roman = "i ii iii iv v vi vii viii ix x xi xii"
	const letters = "abcdefghijklmnopqrstuvwxyz"
	return [...][]string{
		strings.Split(strings.ToUpper(letters), ""), strings.Split(letters, ""), strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12"),
		strings.Fields(roman), strings.Fields(strings.ToUpper(roman)),
	}
})

// brackets are what may stand before and after a label.
var brackets = [...][2]string{{"", ""}, {"(", ")"}, {"", ")"}, {"", "."}, {"[", "]"}, {"", ":"}}

// labelCosts say how badly a word reads, in nats.
type labelCosts struct {
	print  float64     // as print at all
	labels [][]float64 // as each of each alphabet
}

// hopeless is the probability of print below which a word is not tried as a label.
const hopeless = 0.01

// worstLabel is the cost, in nats, beyond which [labelScore] falls no further.
const worstLabel = 2 * (readLabelScore - wrongLabelScore)

func (w *word) findLabelCosts() *labelCosts {
	reading := w.read()
	costs := &labelCosts{print: -math.Log(max(reading.IsText(), hopeless))}
	for _, alphabet := range alphabets() {
		row := slices.Repeat([]float64{math.Inf(1)}, len(alphabet))
		for i, label := range alphabet {
			if reading.IsText() <= hopeless || reading.LeastCost(label) > worstLabel {
				continue
			}
			for _, b := range brackets {
				if text := b[0] + label + b[1]; reading.LeastCost(text) < row[i] {
					row[i] = min(row[i], reading.Cost(text))
				}
			}
		}
		costs.labels = append(costs.labels, row)
	}
	return costs
}

func (w *word) isShort() bool {
	const mostAspect = 3 // width over height, as of "(viii)"
	if inner := w.onButton(); inner != nil {
		return inner.isShort()
	}
	return w.box.Dy() >= leastPrint && w.box.Dy() <= mostPrint && width(w.box) <= mostAspect*height(w.box)
}

// hasNextLabel reports whether a word reads as a label, and another in its row or column as the one before or after.
func hasNextLabel(w *word, words []*word) bool {
	const (
		mostCost = 3 // nats
		furthest = 2 // places on in the sequence, as one between may be unreadable
	)
	if !w.isShort() || w.text() == "" {
		return false
	}
	for _, other := range words {
		tall := max(height(w.box), height(other.box))
		if other == w || !other.isShort() || min(height(w.box), height(other.box)) < 0.6*tall ||
			min(offset(horizontal, w.box, other.box), offset(vertical, w.box, other.box)) > tall/2 || gap(w.box, other.box) < 2*tall && w.onButton() == nil {
			continue
		}
		first, second := w, other
		if other.box.Min.X+other.box.Min.Y < w.box.Min.X+w.box.Min.Y {
			first, second = other, w
		}
		for a, alphabet := range alphabets() {
			for i, cost := range first.asLabel().labels[a][:len(alphabet)-1] {
				if cost < mostCost && slices.Min(second.asLabel().labels[a][i+1:min(i+1+furthest, len(alphabet))]) < mostCost {
					return true
				}
			}
		}
	}
	return false
}

// A position is where a label stands, seen from its panel.
type position int

const (
	below position = iota
	above
	leftOf
	rightOf
	// The others are inside the frame.
	topLeft
	topRight
	bottomLeft
	bottomRight
	topMiddle
	bottomMiddle
	leftMiddle
	positions
)

func (p position) isInside() bool { return p >= topLeft }

// tallestLabel is the greatest height of a label, as a share of the scale.
const tallestLabel = 0.45

// labelsOf returns, for each position, the word that is nearest to a group there.
func (v *view) labelsOf(g *group) (labels [positions]*word) {
	const (
		reach       = 0.6  // of the scale
		insideReach = 0.15 // of the frame, from its edge to the word
	)
	var distances [positions]float64
	offer := func(p position, w *word, distance, limit float64) {
		if distance > limit {
			return
		}
		// A box to tick may be nearer than the label.
		if w.line == nil || !w.line.inSequence {
			distance += v.scale / 3
		}
		if labels[p] == nil || distance < distances[p] {
			labels[p], distances[p] = w, distance
		}
	}
	// A small figure without a frame is further from its label.
	limit := reach*v.scale + (v.scale-geom.ShortSide(g.box))/2
	for _, w := range v.shortWords {
		if gap(w.box, g.box) > limit || holdsCentre(g.box, w.box) {
			continue
		}
		to := geom.Centre(w.box).Sub(geom.Centre(g.box))
		dx, dy := gapAlong(horizontal, w.box, g.box), gapAlong(vertical, w.box, g.box)
		if dy > -2 && dx < height(w.box) {
			offer(either(to.Y > 0, below, above), w, dy+max(dx, 0)+math.Abs(to.X)/4, limit)
		}
		if dx > -2 && dy < height(w.box) {
			offer(either(to.X < 0, leftOf, rightOf), w, dx+max(dy, 0), limit)
		}
	}
	if g.frame == nil {
		return labels
	}
	if g.frame.caption != nil {
		labels[above] = g.frame.caption
	}
	in := g.frame.inner
	for _, w := range g.frame.contents().words() {
		if !w.isShort() || height(w.box) > tallestLabel*height(in)*2/3 {
			continue
		}
		left, right := float64(w.box.Min.X-in.Min.X), float64(in.Max.X-w.box.Max.X)
		top, bottom, middle := float64(w.box.Min.Y-in.Min.Y), float64(in.Max.Y-w.box.Max.Y), offset(horizontal, w.box, in)
		for p, d := range [...]float64{max(top, left), max(top, right), max(bottom, left), max(bottom, right), max(top, 2*middle), max(bottom, 2*middle), max(left/2, 2*offset(vertical, w.box, in))} {
			offer(topLeft+position(p), w, d, insideReach*geom.ShortSide(in))
		}
	}
	return labels
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// A labelling gives the groups of a block their labels.
type labelling struct {
	position position
	// words has nil for a label that was not seen. Both lists are nil if the block has no labels.
	words []*word
	texts []string
	score float64
}

// label finds the position and the sequence that explain the words round a block best. The labels are read
// together, so that one that is smudged follows from the others.
func (b *block) label() (best labelling) {
	for p := range positions {
		words, far := make([]*word, len(b.groups)), 0.0
		for i, g := range b.groups {
			if words[i] = g.labels()[p]; words[i] != nil {
				far += farLabelScore * max(gap(words[i].box, g.box), 0) / b.view.scale
			}
		}
		if 2*count(words, func(w *word) bool { return w != nil && w.read().IsText() > hopeless }) <= len(words) {
			continue
		}
		for o, order := range b.orders() {
			for a, alphabet := range alphabets() {
				for start := 0; start+len(words) <= len(alphabet); start++ {
					score := far + either(start > 0, laterStartScore, 0) + either(o > 0, byColumnsScore, 0)
					for i, w := range words {
						score += labelScore(w, a, start+order[i], p)
					}
					if score <= best.score {
						continue
					}
					best = labelling{position: p, words: words, score: score}
					for _, rank := range order {
						best.texts = append(best.texts, alphabet[start+rank])
					}
				}
			}
		}
	}
	return best
}

// labelScore returns the evidence that a word is a given label. Inside a frame, a word is more often part of the figure.
func labelScore(w *word, alphabet, place int, p position) float64 {
	if w == nil {
		return missingLabelScore
	}
	cost := w.asLabel().labels[alphabet][place] + w.asLabel().print*either(p.isInside(), 1, 0.5)
	if w.line != nil && w.line.inSequence {
		return max(readLabelScore-cost/2, wrongLabelScore)
	}
	return max(readLabelScore-cost/2, missingLabelScore)
}

// repeatsLabel reports whether a group has the same label as one of the block's, and so belongs to another puzzle.
func (b *block) repeatsLabel(g *group) bool {
	l := b.labels()
	w := g.labels()[l.position]
	return w != nil && w.text() != "" && slices.ContainsFunc(l.words, func(own *word) bool { return own != nil && own != w && own.text() == w.text() })
}

// sharesLabels reports whether two blocks take the same word for their first label.
func (b *block) sharesLabels(other *block) bool {
	own, others := b.labels().words, other.labels().words
	return own != nil && others != nil && own[0] != nil && own[0] == others[0]
}

// orders returns the ways to count a block's groups: by rows and, if it has several, by columns.
func (b *block) orders() [][]int {
	byRows, byColumns := make([]int, len(b.groups)), make([]int, len(b.groups))
	rank := 0
	for column := range b.columns {
		for i := column; i < len(b.groups); i += b.columns {
			byRows[i], byColumns[i] = i, rank
			rank++
		}
	}
	if slices.Equal(byRows, byColumns) {
		return [][]int{byRows}
	}
	return [][]int{byRows, byColumns}
}

// insideLabel returns the box that labels take up in the frame of a block's ith group, if they stand inside.
// A label that touches its figure is not seen as a word, so it gets the place of the others.
func (b *block) insideLabel(i int) image.Rectangle {
	l := b.labels()
	if !l.position.isInside() {
		return image.Rectangle{}
	}
	if l.words[i] != nil {
		return l.words[i].box.Inset(-2)
	}
	var xs, ys []int
	var size image.Point
	for j, w := range l.words {
		if w != nil {
			at := w.box.Min.Sub(b.groups[j].box.Min)
			xs, ys, size = append(xs, at.X), append(ys, at.Y), w.box.Size()
		}
	}
	return image.Rectangle{Max: size}.Add(b.groups[i].box.Min).Add(image.Pt(raster.Quantile(xs, 0.5), raster.Quantile(ys, 0.5))).Inset(-1)
}
