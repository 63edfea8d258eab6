package experiment

// The runs that train one model and then examine its latent space. Figures 3 and 7 to 9 share these runs, as the
// networks on pictures are slow to train.

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/bench/experiment/tsne"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// perplexity is t-SNE's parameter for about how many neighbours each point keeps close. 30 is the usual default.
const perplexity = 30

// An analysis is the result of one such run. A symbol is one shape in one cell.
type analysis struct {
	Scores []score `json:"scores"`
	// Map has each symbol's position in a t-SNE plot of the latents.
	Map [][2]float64 `json:"map"`
	// ByCell and ByShape are the shares of the latents' variance that the cell and the shape explain.
	ByCell  float64 `json:"by_cell"`
	ByShape float64 `json:"by_shape"`

	// The remaining fields are set only if the model can decode a latent to a picture. Error is the squared error
	// of its pictures of all symbols, as a share of the error of blank pictures.
	Error float64 `json:"error,omitempty"`
	// Samples (Figure 8) and Walk (Figure 9) hold PNG files: at index 0 the true pictures, and at 1 the decoded
	// ones.
	Samples [2][][]byte `json:"sitters,omitzero"`
	Walk    [2][][]byte `json:"walk,omitzero"`
}

var (
	// sampleObjects are the objects whose reconstructions Figure 8 shows.
	sampleObjects = []task.Object{
		board.At("circle", 0), board.At("square", 4), board.At("triangle", 8), board.At("delta", 2),
		board.At("k", 3), board.At("s", 7), board.At("theta", 1), board.At("psi", 5),
	}
	// Figure 9 shifts one object along this path: the paper's two shifts to the left, and then round the board.
	walkStart = board.At("square", 5)
	walk      = []string{"left", "left", "up", "right", "right", "down", "down", "left"}
)

var analyses = sweep.Kind[trial, analysis]{Name: "portrait", Revision: 1, Cost: trial.cost, Measure: analyse}

func analyse(ctx context.Context, t trial, seed uint64) (p analysis, err error) {
	m, err := t.Model.train(ctx, seed)
	if err != nil {
		return p, err
	}
	encodings := nn.NewMatrix((m.Unseen()+1)*board.Cells, m.Width())
	for s := range encodings.Rows {
		copy(encodings.Row(s), m.Encoding(latent.Symbol(s)))
	}
	distances := squaredDistances(encodings)
	p.Map = tsne.Map(rand.New(rand.NewPCG(seed, mapStream)), distances, perplexity)
	p.ByCell, p.ByShape = explainedVariance(distances, latent.Symbol.Cell), explainedVariance(distances, latent.Symbol.Class)
	if m.ImageDecoder != latent.NoImageDecoder {
		p.paint(m, encodings)
	}
	p.Scores, err = runTests(ctx, m, t.Tests, seed)
	forgetTimes(p.Scores)
	return p, err
}

// squaredDistances returns the squared distance between each two rows.
func squaredDistances(m nn.Matrix) [][]float64 {
	distances := make([][]float64, m.Rows)
	for i := range distances {
		for j := range distances {
			distances[i] = append(distances[i], squaredDistance(m.Row(i), m.Row(j)))
		}
	}
	return distances
}

func squaredDistance(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]-b[i]) * float64(a[i]-b[i])
	}
	return sum
}

// explainedVariance returns the share of the points' variance that lies between groups, which must be of equal size. It
// works from squared distances, using that a variance is half the mean squared distance between pairs.
func explainedVariance(distances [][]float64, group func(latent.Symbol) int) float64 {
	var all, within, pairs float64
	for i, row := range distances {
		for j, d := range row {
			all += d
			if group(latent.Symbol(i)) == group(latent.Symbol(j)) {
				within, pairs = within+d, pairs+1
			}
		}
	}
	if all == 0 {
		return 0
	}
	return 1 - within/pairs/(all/float64(len(distances)*len(distances)))
}

// paint decodes latents to pictures, and fills in Error, Samples and Walk.
func (p *analysis) paint(m *latent.Model, encodings nn.Matrix) {
	painted, blank, ink := m.DecodeImages(encodings), make([]float32, latent.CanvasSize*latent.CanvasSize), 0.0
	for s := range painted.Rows {
		p.Error += squaredDistance(painted.Row(s), m.Canvas(latent.Symbol(s)))
		ink += squaredDistance(blank, m.Canvas(latent.Symbol(s)))
	}
	p.Error /= ink

	add := func(to *[2][][]byte, o task.Object, canvas []float32) {
		to[0], to[1] = append(to[0], canvasPNG(m.Canvas(m.Symbol(o)))), append(to[1], canvasPNG(canvas))
	}
	for _, o := range sampleObjects {
		add(&p.Samples, o, painted.Row(int(m.Symbol(o))))
	}
	o, z := walkStart, nn.Matrix{Rows: 1, Cols: m.Width(), Data: m.Encoding(m.Symbol(walkStart))}
	add(&p.Walk, o, m.DecodeImages(z).Data)
	for _, direction := range walk {
		shift := slices.Index(exact.Names(exact.Shifts), "shift-"+direction)
		o, z = exact.Shifts[shift].Apply(o), m.Transform(shift, z)
		add(&p.Walk, o, m.DecodeImages(z).Data)
	}
}

func canvasPNG(canvas []float32) []byte {
	img := image.NewGray(image.Rect(0, 0, latent.CanvasSize, latent.CanvasSize))
	for i, ink := range canvas {
		img.Pix[i] = uint8(math.Round(255 * float64(1-min(max(ink, 0), 1))))
	}
	var file bytes.Buffer
	_ = png.Encode(&file, img) // neither the picture nor the buffer can fail it
	return file.Bytes()
}
