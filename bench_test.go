package likewise_test

import (
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

// BenchmarkSolveLists solves tasks with programs of up to 20 steps.
func BenchmarkSolveLists(b *testing.B) {
	for name, examples := range map[string]int{"one-example": 1, "three-examples": 3} {
		b.Run(name, func(b *testing.B) {
			settings := generate.Settings{
				Grammar: exact.NewGrammar(exact.Transforms), MinLength: 1, MaxLength: 20,
				Examples: examples, Objects: 3, Shapes: board.Shapes,
			}
			tasks := make([]likewise.Task, 1000)
			for i := range tasks {
				task, err := settings.Task(generate.Rand(1, i))
				if err != nil {
					b.Fatal(err)
				}
				tasks[i] = present(task, listed)
			}
			solveAll(b, tasks)
		})
	}
}

// BenchmarkSolvePictures solves three-example tasks from decoded pictures, in every style.
func BenchmarkSolvePictures(b *testing.B) {
	tasks := make([]likewise.Task, 5*len(sketch.Styles))
	for i := range tasks {
		task, artist := pictureTask(b, 1, i, 0)
		tasks[i] = present(task, drawnBy(artist))
	}
	solveAll(b, tasks)
}

func solveAll(b *testing.B, tasks []likewise.Task) {
	b.Helper()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		solve(b, tasks[i%len(tasks)])
	}
}
