package browser

// These tests are of what the editor says of a result, and of its not saying more than it knows.

import (
	"fmt"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/learn/teach"
	"github.com/likewise/likewise/internal/ui/web"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

func TestTheExplanationComesFirst(tt *testing.T) {
	t := open(tt)
	t.sees("#status .explanation", "moves right and turns into a square")
	t.sees("#status .confidence", "% sure")
	t.holds(`document.querySelector(".confidence").getBoundingClientRect().bottom < document.querySelector("#program").getBoundingClientRect().top`)
}

func TestAChoiceThatNoProgramGivesHasNoTick(tt *testing.T) {
	t := open(tt)
	t.upload(t.file("a.json", `{`+shiftExample+`, "test": [{"input": [{"shape": "k", "x": 1, "y": 1}],
		"choices": [[{"shape": "pi", "x": 0, "y": 0}], [{"shape": "b", "x": 0, "y": 0}]]}]}`))
	t.sees("#status", "Not sure")
	t.sees(".choices", "a guess")
	t.lacks("#queries, #status", "✓")
	t.lacks(".choices", "%")
	t.click("#run")
	t.sees("#status", "It gives none of the choices")
	t.lacks("#queries", "✓")
}

// redrawnTask saves a task whose program fits only if some drawing is not taken for what it most looks like.
func redrawnTask(t *tab) string {
	t.Helper()
	for i := range 50 {
		rng, dir := generate.Rand(2, i), t.TempDir()
		settings := generate.Settings{
			Grammar: exact.NewGrammar(exact.Transforms), MinLength: 2, MaxLength: 3, Examples: 2, Objects: 3, Shapes: generate.Palette(rng), Drawable: true,
		}
		truth, err := settings.Task(rng)
		t.check(err)
		t.check(truth.Save(dir, generate.NewArtist(rng, sketch.Styles[0], 1), ".png"))
		if result := t.solve(dir); result.World == "paper" && len(result.Doubts) > 0 {
			return dir
		}
	}
	t.Fatal("no task is sloppy enough")
	return ""
}

// solve solves a task's file as the command line would.
func (t *tab) solve(path string) likewise.Result {
	t.Helper()
	task, err := likewise.LoadTask(path)
	t.check(err)
	result, err := likewise.Solve(t.Context(), task, nil)
	t.check(err)
	return result
}

func TestRunTheProgramThatWasFound(tt *testing.T) {
	t := open(tt)
	t.drop("h1", redrawnTask(t))
	t.sees("#status", "Doubt")
	t.click("#run")
	t.sees("#status", "Your program fits every example")

	t.click("#gallery-open")
	t.pick("Multiple choice")
	t.sees("#choice-0-1", "✓")
	t.click("#run")
	t.sees("#status", "It gives choice 2")
	t.sees("#choice-0-1", "✓")

	t.click("#gallery-open")
	t.pick("Arrows")
	t.sees("#status", "The answer is")
	t.click("#run")
	t.sees("#status", "It gives choice")
	t.sees("#status", "✓ Right")
}

// taught returns the paper world, once it has been taught to mirror.
func taught(t *testing.T) *likewise.World {
	t.Helper()
	embedded, err := latent.Default()
	if err != nil {
		t.Fatal(err)
	}
	pairs, _, err := teach.Load(t.Context(), embedded, textfile.Input{}, "../../../../examples/teach/mirror")
	if err != nil {
		t.Fatal(err)
	}
	result, err := teach.Teach(t.Context(), embedded, "mirror", pairs, 1)
	if err != nil {
		t.Fatal(err)
	}
	return worldOf(t, result.Model)
}

func TestATaughtWorldLeavesOtherPicturesWhole(tt *testing.T) {
	t := openWith(tt, web.Config{Model: taught(tt)})
	t.drop("h1", t.example("choice")...)
	t.sees("#status", "The answer is choice 2")
	t.sees("#world", "model")
	t.sees("#program", "turn-90")
	t.holds(`!document.querySelector("#task .guides")?.checkVisibility()`)
	t.drop("h1", t.example("teach/before.png", "teach/after.png", "teach/query.png")...)
	t.sees("#program", "mirror")
}

func TestUnfinishedExamples(tt *testing.T) {
	t := open(tt)
	t.click("#new-shapes", "#before-0-0-0")
	t.sees("#status", "Finish the example")
	t.click("#example-0-meant") // the rule may be that everything goes
	t.sees("#status", "Now fill in the query")
	t.click("#after-0-1-0", "#query-0-0-1", "#add-example", "#before-1-0-2", "#before-1-1-1")
	t.sees("#example-1", "Unfinished")
	t.sees("#status", "leaves out 1 unfinished example")
	t.sees("#answer-0", "circle at (1, 1)")
	if result := t.solve(t.downloadTask()); fmt.Sprint(result.Answers[0].Objects) != "[circle at (1, 1)]" {
		t.Errorf("the download's answer is %v", result.Answers[0].Objects)
	}

	t.click("#notice-close", "#after-1-1-2") // one of its two circles
	t.sees("#status", "Example 2 does not agree")
	t.sees("#example-1", "✗")
	t.lacks("#example-0", "✗")
	t.click("#after-1-2-1")
	t.sees("#answer-0", "circle at (1, 1)")

	// Examples keep their numbers when an earlier one is left out.
	t.click("#after-0-clear", "#add-example", "#before-2-0-0", "#after-2-0-2")
	t.sees("#status", "Example 3 does not agree")
	t.sees("#example-2", "✗")
}

func TestNeitherAnswer(tt *testing.T) {
	t := open(tt)
	t.shiftCircle()
	t.click("#settle-neither")
	t.sees("#before-1", "square at (0, 1)")
	t.holds(`document.activeElement.closest("#after-1")`)
	t.choose("circle")
	t.click("#after-1-1-1")
	t.sees("#answer-0", "circle at (1, 1)")
}

func TestASketchsRivalsAreInItsAuthorsHand(tt *testing.T) {
	t := open(tt)
	t.sketchFallingCircle()
	t.click("#query-0-clear")
	t.stroke("#query-0-sheet", [][2]float64{{0.4, 0.4}, {0.6, 0.42}, {0.42, 0.5}, {0.6, 0.6}, {0.5, 0.38}, {0.4, 0.6}, {0.62, 0.5}}...)
	t.sees("#rivals", "at (1, 2)")
	t.holds(`!document.querySelector("#rivals .list")`)
	t.click("#settle-rival")
	t.holds(`document.querySelector("#before-1-sheet")?.toDataURL() == document.querySelector("#query-0-sheet").toDataURL()`)
}

func TestEnlargeTheSteps(tt *testing.T) {
	t := open(tt)
	width := func() float64 { return eval[float64](t, `document.querySelector("#machine figure").offsetWidth`) }
	t.sees("#step-count", "At the start")
	small := width()
	t.click("#step-enlarge", "#step-on")
	t.sees("#step-dialog", "Output, changed")
	if large := width(); large < 3*small {
		t.Errorf("a step is %v pixels wide when enlarged, and %v when not", large, small)
	}
	t.shot("steps")
	t.press("\u001b")
	t.sees("#stepper", "1 of 4")
}
