package likewise_test

import (
	"context"
	"fmt"
	"log"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/program"
)

func Example() {
	task, err := likewise.LoadTask("examples/before.png", "examples/after.png", "examples/query.png")
	if err != nil {
		log.Fatal(err)
	}
	result, err := likewise.Solve(context.Background(), task, nil)
	if err != nil {
		log.Fatal(err)
	}
	answer := result.Answers[0]
	fmt.Println(result.Status, "in", len(result.Program), "steps; determined:", answer.Determined)
	fmt.Println("bottom row:", answer.Objects[3:])
	fmt.Println("picture:", answer.Picture().Bounds().Size())
	// Output:
	// solved in 5 steps; determined: true
	// bottom row: [circle at (0, 2) circle at (1, 2) circle at (2, 2)]
	// picture: (300,300)
}

// One example seldom rules out every other program. Then the answer comes with a rival.
func ExampleSolve() {
	only := func(shape string, x, y int) likewise.Board {
		return likewise.Board{Objects: []likewise.Object{{Shape: shape, X: x, Y: y}}}
	}
	task := likewise.Task{
		Examples: []likewise.Example{{Input: only("circle", 0, 0), Output: only("circle", 1, 0)}},
		Queries:  []likewise.Query{{Input: only("square", 0, 0)}},
	}
	result, err := likewise.Solve(context.Background(), task, nil)
	if err != nil {
		log.Fatal(err)
	}
	answer := result.Answers[0]
	fmt.Println(result.Program, "gives", answer.Objects)
	if rival := answer.Rival; rival != nil {
		fmt.Println("a rival gives", rival.Objects)
		fmt.Println("to settle it, add an example of", rival.TellApart)
	}
	// Output:
	// shift-right out gives [square at (1, 0)]
	// a rival gives [circle at (1, 0)]
	// to settle it, add an example of [square at (0, 0)]
}

func ExampleApply() {
	p, err := program.Parse("out flip shift-down out")
	if err != nil {
		log.Fatal(err)
	}
	board := likewise.Board{Objects: []likewise.Object{{Shape: "triangle", X: 1, Y: 0}}}
	output, err := likewise.Apply(context.Background(), p, board, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(output.Objects)
	// Output: [triangle at (1, 0) delta at (1, 1)]
}

func ExampleEntries() {
	for entry := range likewise.Entries("examples/tasks.jsonl") {
		task, err := entry.Task()
		if err != nil {
			fmt.Println(err) // the other tasks are still read
			continue
		}
		result, err := likewise.Solve(context.Background(), task, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s, determined: %t\n", result.Task, result.Status, result.Answers[0].Determined)
	}
	// Output:
	// examples/tasks.jsonl:1: solved, determined: true
	// examples/tasks.jsonl:2: solved, determined: false
	// examples/tasks.jsonl:3: unsolved, determined: false
}

// A fish turns, and there are three boats to choose from. Each gets a score.
func ExampleChoice() {
	const dir = "examples/choice/"
	task, err := likewise.LoadTask(dir+"before.png", dir+"after.png", dir+"query.png")
	if err != nil {
		log.Fatal(err)
	}
	names, query := []string{"a.png", "b.png", "c.png"}, &task.Queries[0]
	for _, name := range names {
		choice, err := likewise.LoadBoard(dir + name)
		if err != nil {
			log.Fatal(err)
		}
		query.Choices = append(query.Choices, choice)
	}
	result, err := likewise.Solve(context.Background(), task, nil)
	if err != nil {
		log.Fatal(err)
	}
	answer := result.Answers[0]
	if answer.Choice == nil {
		log.Fatal("no program fits the example")
	}
	fmt.Println(names[*answer.Choice], "by", result.Program)
	for i, choice := range answer.Choices {
		fmt.Printf("%s scores %.1f\n", names[i], choice.Score)
	}
	// Output:
	// b.png by turn-90 out
	// a.png scores 0.0
	// b.png scores 1.0
	// c.png scores 0.0
}
