package align_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/likewise/likewise/align"
)

// From sets of parcels and the weight of each set's heaviest, a network learns
// to take a maximum, and that length does not matter.
func Example() {
	data := &align.Data{Features: []align.Column{{Name: "weight"}, {Name: "length"}}}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 700 {
		var set align.Set
		for range 1 + rng.IntN(4) {
			weight, length := float64(rng.IntN(25)), float64(rng.IntN(100))
			set.Objects = append(set.Objects, []float64{weight, length})
			set.Answer = max(set.Answer, weight)
		}
		data.Sets = append(data.Sets, set)
	}

	// Without a Network, Fit tries them all. This one is soon right on every
	// held-back set, which ends the fit long before its budget.
	ctx := context.Background()
	result, err := align.Fit(ctx, data, align.Options{Network: "objects-max", Budget: 5 * time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	answers, err := result.Model.Predict(ctx, []align.Set{{Objects: [][]float64{{3, 80}, {17, 20}, {9, 55}}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("answers:", answers)
	fmt.Println("idle:", result.Idle)
	// Output:
	// answers: [17]
	// idle: [length]
}

func ExampleRead() {
	const file = `set;weight;colour;answer
a;1,5;red;light
b;12;blue;heavy
a;0,25;blue;
`
	data, err := align.Read(strings.NewReader(file), "parcels.csv", align.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(data.Features[1].Name, data.Features[1].Categories)
	for _, set := range data.Sets {
		fmt.Println(set.Objects, data.Answer.Format(set.Answer))
	}
	// Output:
	// colour [blue red]
	// [[1.5 1] [0.25 0]] light
	// [[12 0]] heavy
}
