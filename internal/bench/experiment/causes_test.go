package experiment

// The experiments behind causes.go. Each changes one thing in a run of the full report, and prints what comes of it.
//
//	go test ./internal/bench/experiment -run '^$' -bench Causes -benchtime 1x

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/sgd"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// causeSeed is the first seed of a report's runs, by default.
const causeSeed = 2569511209

func printScores(b *testing.B, name string, m *latent.Model, tests ...test) {
	b.Helper()
	for i, s := range must(runTests(b.Context(), m, tests, causeSeed)) {
		t := tests[i]
		fmt.Printf("%s, shifts alone %v, beam of %d: hit ratio %.3f, query accuracy %.3f\n", name, t.Tasks.Shifts, t.Width, s.Hits, s.Right)
	}
}

func BenchmarkCauses(b *testing.B) {
	pl := new(planner)
	trained := func(m modelSpec) *latent.Model { return must(m.train(b.Context(), causeSeed)) }
	anyLength := pl.testOf(asPublished, pl.programs(1, longest))

	b.Run("long-programs", func(b *testing.B) {
		long := pl.testOf(asPublished, pl.programs(12, longest))
		long.Tasks.Count = 150
		wider := long
		wider.Width *= 5
		printScores(b, "paper's losses", trained(asPublished), long, wider)
		printScores(b, "no drift", must(latent.Default()), long, wider)
	})
	b.Run("squared-error", func(b *testing.B) {
		for _, width := range []int{32, 16, 8, 4} {
			fmt.Printf("latents of %d numbers: position explains %.2f\n", width, byCellAtWidth(b, width))
		}
	})
	b.Run("small-autoencoder", func(b *testing.B) {
		for _, m := range []modelSpec{{Effort: 1}, {Effort: 0.2}, {Effort: 1, Narrow: true}} {
			m.Space, m.Published, m.Shifts = latent.SmallImage, true, true
			fmt.Printf("effort %v, narrower %v: error %.3f\n", m.Effort, m.Narrow, must(analyse(b.Context(), trial{Model: &m}, causeSeed)).Error)
		}
	})
	b.Run("vectors", func(b *testing.B) {
		for _, length := range []int{2, 6} {
			chain := pl.chain(length)
			for steps, tasks := range byShortestProgram(b, chain) {
				fmt.Printf("chains of %d: %d need %d steps\n", length, len(tasks), steps)
			}
		}
	})
	b.Run("withheld-shapes", func(b *testing.B) {
		shifts := anyLength
		shifts.Tasks.Shifts = true
		for _, n := range []int{10, 19} {
			m := asPublished
			m.WithheldShapes = n
			printScores(b, fmt.Sprint(n, " withheld"), trained(m), anyLength, shifts)
		}
	})
	b.Run("withheld-positions", func(b *testing.B) {
		for _, cells := range [][]int{{0, 4, 5, 8}, {1, 3, 5, 7}, {0, 1, 3, 4}, {0, 1, 2, 4}} {
			d := latent.DefaultDesign()
			d.Reader = latent.NoReader
			m := must(latent.Train(b.Context(), latent.Recipe{Design: &d, Seed: causeSeed, Published: true, TransformCells: cells}))
			printScores(b, fmt.Sprint("shown cells ", cells), m, anyLength)
		}
		fmt.Println("the report's run shows", rand.New(rand.NewPCG(causeSeed, cellStream)).Perm(board.Cells)[5:])
	})
	b.Run("naive-search", func(b *testing.B) {
		for _, length := range []int{5, 7} {
			set := taskSet{Count: 200, Shortest: length, Longest: length}
			for steps, nodes := range byShortestProgram(b, test{Tasks: set, Search: "bfs", Depth: length}) {
				if len(nodes) > 0 {
					fmt.Printf("generated with %d steps: %d need %d, and a median of %d nodes\n", length, len(nodes), steps, nodes[len(nodes)/2])
				}
			}
		}
	})
}

// byShortestProgram solves each task's first example with the embedded model. For each length of the program found,
// it returns the nodes that those searches took, in order.
func byShortestProgram(b *testing.B, t test) (nodes [][]int) {
	b.Helper()
	solver := must(t.solver(must(latent.Default())))
	for i := range t.Tasks.Count {
		_, shown, err := t.Tasks.task(causeSeed, i)
		if err != nil {
			b.Fatal(err)
		}
		result := must(solver.Solve(b.Context(), task.Task{Inputs: shown.Inputs[:1], Outputs: shown.Outputs[:1]}))
		steps := len(result.Program)
		for len(nodes) <= steps {
			nodes = append(nodes, nil)
		}
		nodes[steps] = append(nodes[steps], result.Nodes)
		slices.Sort(nodes[steps])
	}
	return nodes
}

// byCellAtWidth trains a linear autoencoder of multi-hot vectors by squared error, as the squared space is trained.
// It returns the share of the latents' variance that position explains.
func byCellAtWidth(b *testing.B, width int) float64 {
	b.Helper()
	classes := len(board.Shapes) + 1
	hot := nn.NewMatrix(classes*board.Cells, classes+2*board.Size)
	for i := range hot.Rows {
		s, row := latent.Symbol(i), hot.Row(i)
		row[s.Class()], row[classes+s.Cell()%board.Size], row[classes+board.Size+s.Cell()/board.Size] = 1, 1, 1
	}
	var p nn.Params
	encoder, decoder := p.Dense("encoder", hot.Cols, width), p.Dense("decoder", width, hot.Cols)
	p.Init(rand.New(rand.NewPCG(causeSeed, 0)))
	encode := func(t *nn.Tape) *nn.Value { return t.Dense(t.Const(hot), encoder, nn.Linear) }
	run := sgd.Run{Params: []*nn.Params{&p}, Steps: 1500, Rate: 0.002, Loss: func(t *nn.Tape, _ int) *nn.Value {
		return t.SquaredError(t.Dense(encode(t), decoder, nn.Linear), hot)
	}}
	if err := run.Do(b.Context()); err != nil {
		b.Fatal(err)
	}
	return explainedVariance(squaredDistances(nn.Infer(encode)), latent.Symbol.Cell)
}
