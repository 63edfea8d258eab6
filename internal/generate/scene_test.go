package generate

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/program"
)

var (
	sceneCount = flag.Int("scenes", 0, "how many generated scenes to solve; by default 2, or 20 in a run that leaves nothing out")
	sceneSeed  = flag.Uint64("seed", 1, "their seed")
)

var anonymous = regexp.MustCompile(`shape-\d+`)

// agrees reports whether a solver's program, run exactly on the symbols, gives
// every output. A shape without a name may stand for any that the task shows.
func (t *Scene) agrees(p program.Program) bool {
	text := p.String()
	name := anonymous.FindString(text)
	if name == "" {
		return p.Check(slices.Collect(maps.Keys(t.rules))) == nil && t.fits(p) && t.answers(p)
	}
	alias := strings.Replace(name, "shape", "kind", 1)
	p = strings.Fields(strings.ReplaceAll(text+" ", name+" ", alias+" "))
	return slices.ContainsFunc(slices.Concat(slices.Concat(t.inputs...), slices.Concat(t.outputs...)), func(o item) bool {
		for _, r := range append(selectors(alias, "shape", o.art.number), become(alias, o), reshape(alias, o)) {
			t.rules[r.name] = r
		}
		return t.agrees(p)
	})
}

// solveScene reports whether the solver's answer looks like the truth, and whether its program gives it in symbols.
func solveScene(t *testing.T, task *Scene) (looks, agrees bool) {
	t.Helper()
	dir := t.TempDir()
	must(t, task.Save(dir))
	e := slices.Collect(likewise.Entries(filepath.Join(dir, "task.json")))[0]
	given, err := e.Task()
	must(t, err)
	truths, err := e.Truths()
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // only so that a run of thousands ends
	defer cancel()
	res, err := likewise.Solve(ctx, given, nil)
	must(t, err)
	if answer := res.Answers[0]; task.choices != nil {
		looks = answer.Choice != nil && *answer.Choice == task.choice
	} else {
		looks, err = answer.Matches(t.Context(), *truths[0].Output)
		must(t, err)
	}
	if agrees = task.agrees(res.Program); !looks || !agrees || res.Seconds > 2 {
		t.Logf("%s %s %d×%d %q: %s found %.150q in %.1f s (looks right: %v, agrees: %v)",
			t.Name(), task.layout, task.columns, task.rows, task.Program.String(), res.World, res.Program.String(), res.Seconds, looks, agrees)
	}
	return looks, agrees
}

func solveScenes(t *testing.T, s SceneSettings) (looks, both task.Accuracy) {
	t.Helper()
	var agrees task.Accuracy
	count := 2
	if need.All() {
		count = 20
	}
	for i := range cmp.Or(*sceneCount, count) {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			given, err := s.Scene(Rand(*sceneSeed, i))
			must(t, err)
			right, agreed := solveScene(t, given)
			looks.Count(right)
			agrees.Count(agreed)
			both.Count(right && agreed)
		})
	}
	t.Logf("of %d, %d look right, %d agree in symbols, and %d do both", looks.Total, looks.Right, agrees.Right, both.Right)
	return looks, both
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestScenesAreSolved(t *testing.T) {
	_, both := solveScenes(t, SceneSettings{MinLength: 2, MaxLength: 6, Examples: 3, Objects: 5, Layouts: Layouts[:3], Families: scene.Families})
	if 100*both.Right < 90*both.Total {
		t.Error("want 90% right")
	}
}

func TestSingleObjectsAreChosen(t *testing.T) {
	families := []string{"recolour", "turn", "mirror", "resize", "copies"}
	looks, _ := solveScenes(t, SceneSettings{MinLength: 2, MaxLength: 3, Examples: 1, Objects: 1, Choices: 3, Layouts: []string{"single"}, Families: families})
	if 100*looks.Right < 95*looks.Total {
		t.Error("want 95% right")
	}
}

func TestScenesDependOnTheirSeedAlone(t *testing.T) {
	s := SceneSettings{MinLength: 2, MaxLength: 3, Examples: 2, Objects: 2, Choices: 3, Layouts: Layouts, Families: scene.Families}
	digest := func(seed uint64) string {
		task, err := s.Scene(Rand(seed, 0))
		must(t, err)
		sum, rng := crc32.NewIEEE(), Rand(task.seed, 0)
		data := task.marshal(task.Program, func(name string, board []item) taskfile.StoredBoard {
			sum.Write(task.draw(board, rng).Pix)
			return taskfile.StoredBoard{Path: name}
		})
		return fmt.Sprint(string(data), sum.Sum32())
	}
	if first := digest(1); first != digest(1) || first == digest(2) {
		t.Error("the same seed must give the same task, and another seed another")
	}
}

func TestOpenScenesAreRefused(t *testing.T) {
	for examples, want := range map[[2]int]bool{{2, 2}: false, {2, 3}: true} { // 2 → 4 may be add-2
		task := &Scene{Program: program.Program{"times-2", program.Out}, environment: newEnvironment(Rand(1, 0), "single")}
		task.spacing = 1
		for _, count := range []int{examples[0], examples[1], 4} {
			input := []item{{art: task.cast[0], extent: 0.5, pose: upright, count: count}}
			output, _ := task.run(task.Program, input)
			task.inputs, task.outputs = append(task.inputs, input), append(task.outputs, output)
		}
		if got := task.determined(); got != want {
			t.Errorf("examples of %v copies: determined is %v", examples, got)
		}
	}
}
