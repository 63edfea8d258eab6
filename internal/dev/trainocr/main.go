// Trainocr trains the network of internal/vision/ocr on generated print and drawings, and scores it on more of them.
// It is a module of its own so that nothing else depends on its fonts.
//
//	go generate ./internal/vision/ocr
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/vision/ocr"
)

// Each use of random numbers has a stream of its own.
const (
	weightStream = iota
	figureStream
	validationStream
	firstShardStream
)

const (
	seed              = 1
	shards, shardSize = 2, 32
	trainingPuzzles   = 500
	validationPuzzles = 40
	validationSamples = 1000 // of each kind
)

func main() {
	out := flag.String("out", "ocr.safetensors", "the `file` to write")
	steps := flag.Int("steps", 32000, "the number of training steps")
	rate := flag.Float64("rate", 0.006, "the peak learning rate")
	flag.Parse()
	log.SetFlags(0)
	if err := run(context.Background(), *out, *steps, float32(*rate)); err != nil {
		log.Fatal("trainocr: ", err)
	}
}

func run(ctx context.Context, out string, steps int, rate float32) error {
	src, err := newSource(ctx, newRandom(seed, figureStream), trainingPuzzles)
	if err != nil {
		return err
	}
	n, err := train(ctx, src, steps, rate)
	if err != nil {
		return err
	}
	file, err := n.Marshal()
	if err != nil {
		return err
	}
	if err := os.WriteFile(out, file, 0o666); err != nil {
		return err
	}
	r := newRandom(seed, validationStream)
	if src, err = newSource(ctx, r, validationPuzzles); err != nil {
		return err
	}
	validate(os.Stdout, n, src, r)
	return nil
}

func train(ctx context.Context, src *source, steps int, rate float32) (*ocr.Network, error) {
	n := ocr.NewNetwork()
	n.Params.Init(newRandom(seed, weightStream).Rand)
	var streams [shards]random
	for i := range streams {
		streams[i] = newRandom(seed, firstShardStream+uint64(i))
	}
	return n, sgd.Run{
		Params: []*nn.Params{&n.Params},
		Steps:  steps, Rate: rate, Clip: 5, Decay: 0.03,
		Prepare: func(step int) {
			if step%5000 == 0 {
				log.Printf("step %d of %d", step, steps)
			}
		},
		Shards: shards,
		Loss: func(t *nn.Tape, shard int) *nn.Value {
			samples := make([]ocr.Sample, shardSize)
			for i := range samples {
				samples[i] = src.sample(streams[shard])
			}
			return n.Loss(t, samples)
		},
	}.Do(ctx)
}

// validate prints, for each kind of sample, the share that is read exactly, the mean probability
// given to what is read, which should be the same, and the mean cost of the truth.
func validate(w io.Writer, n *ocr.Network, src *source, r random) {
	fmt.Fprintf(w, "%-18s %6s %8s %6s\n", "kind", "right", "expected", "nats")
	for _, k := range kinds {
		var right, expected, nats float64
		for range validationSamples {
			s := k.draw(src, r)
			reading := n.Read(s.Ink)
			cost := func(text string) float64 {
				if text == "" {
					return min(-math.Log1p(-reading.IsText()), ocr.MaxCost)
				}
				return reading.Cost(text)
			}
			text := reading.Text()
			if text == s.Text {
				right++
			}
			expected += math.Exp(-cost(text))
			nats += cost(s.Text)
		}
		const percent = 100.0 / validationSamples
		fmt.Fprintf(w, "%-18s %5.1f%% %7.1f%% %6.3f\n", k.name, right*percent, expected*percent, nats/validationSamples)
	}
}
