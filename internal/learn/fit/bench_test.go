package fit

import (
	"flag"
	"testing"
	"time"
)

var budget = flag.Duration("budget", 40*time.Second, "how long BenchmarkQuestions gives each fit")

// BenchmarkQuestions fits each question to 4,000 sets, and reports the share
// of 2,000 fresh ones that the model answers exactly.
func BenchmarkQuestions(b *testing.B) {
	design, unseen := halves()
	for i, half := range [][]question{design, unseen} {
		for _, q := range half {
			b.Run([]string{"design/", "unseen/"}[i]+q.name, func(b *testing.B) {
				var right float64
				for b.Loop() {
					r, err := Select(b.Context(), q.draw(4000, 1), Settings{Budget: *budget, Seed: 1})
					if err != nil {
						b.Fatal(err)
					}
					right = accuracy(b, r.Model, q.draw(2000, 2).Sets)
					b.Log(r.Model.Network, r.Uses)
				}
				b.ReportMetric(100*right, "%right")
			})
		}
	}
}
