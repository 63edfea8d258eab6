package lab

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/nn/setnet"
)

// A Score compares predictions with answers.
type Score struct {
	Accuracy float64 `json:"accuracy"`        // from 0 to 1
	Error    float64 `json:"error,omitempty"` // the mean absolute error of numbers, or distance of objects' answers

	// ByHops, if the answer is the cost of a route, has the accuracy for each number of hops in that route.
	ByHops map[int]float64 `json:"byHops,omitempty"`
}

// A tally counts the answers that have been judged.
type tally struct{ all, right, errors float64 }

func (t tally) with(right bool, miss float64) tally {
	if right {
		t.right++
	}
	return tally{t.all + 1, t.right, t.errors + miss}
}

// score judges each sample's answer or, if its objects have answers, each of those.
func (p plan) score(ctx context.Context, model *setnet.Model, samples []setnet.Sample) (Score, error) {
	predictions, err := model.Predict(ctx, samples)
	if err != nil {
		return Score{}, err
	}
	total, byHops, length := tally{}, map[int]tally{}, max(len(p.task.Quantities), 1)
	for _, s := range samples {
		for answer := range slices.Chunk(s.Answers(nil), length) {
			right, miss := p.judge(predictions[:length], answer)
			total, predictions = total.with(right, miss), predictions[length:]
			if p.task.hops != nil {
				hops := p.task.hops(s.Objects)
				byHops[hops] = byHops[hops].with(right, miss)
			}
		}
	}
	score := Score{Accuracy: total.right / total.all, Error: total.errors / total.all}
	if p.task.hops != nil {
		score.ByHops = map[int]float64{}
		for hops, t := range byHops {
			score.ByHops[hops] = t.right / t.all
		}
	}
	return score, nil
}

// judge reports whether a prediction counts as an answer, and how far it is from it. Classes have no distance.
func (p plan) judge(prediction, answer []float64) (right bool, miss float64) {
	if p.task.Classes != nil {
		return prediction[0] == answer[0], 0
	}
	for i := range answer {
		miss = math.Hypot(miss, prediction[i]-answer[i])
	}
	if radius := cmp.Or(p.Epsilon, p.task.radius); radius > 0 {
		return miss <= radius, miss
	}
	return p.task.right(prediction[0], answer[0]), miss
}
