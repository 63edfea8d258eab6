package scene

import (
	"fmt"
	"os"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/relate"
)

// exactModel replaces the networks that transform, select and relate with the functions that they imitate.
func exactModel(t *testing.T) *Model {
	t.Helper()
	m := embeddedModel(t)
	tables := m.exactTables()
	m.tables, m.judge = func() [][factors][]uint8 { return tables }, relate.Exact{}
	m.transformLatent = func(z *latent, transform int) { *z = m.encode(m.decode(z).after(&tables[transform])) }
	return m
}

// The README says that the networks add nothing to the exact functions, and lose nothing.
func TestNetworksAnswerAsTheExactFunctionsDo(t *testing.T) {
	need.Time(t)
	networks, exact := embeddedModel(t), exactModel(t)
	answer := func(m *Model, given task.Task) string {
		s := solved(t, m, given, world.Options{})
		if !s.Found {
			return "unsolved"
		}
		if s.Answers[0].Guessed { // its program only pieces the example together, often by selectors that decide near ties
			return fmt.Sprint(s.Answers[0].Choice)
		}
		return fmt.Sprint(s.Answers[0].Choice, s.Answers[0].Objects)
	}
	tasks := 0
	for entry := range taskfile.Read(textfile.Input{Stdin: os.Stdin}, need.Data(t, "kiva"), need.Data(t, "puzzles/easy")) {
		boards, err := taskfile.Open(entry.Task.All(), taskfile.MaxPixels)
		if err != nil || entry.Err != nil {
			t.Fatal(err, entry.Err)
		}
		given := task.Split(entry.Task, boards)
		if got, want := answer(networks, given), answer(exact, given); got != want {
			t.Errorf("%s: the networks give %s, and the exact functions %s", entry.Name, got, want)
		}
		tasks++
	}
	if tasks == 0 {
		t.Error("no tasks")
	}
	t.Logf("compared %d tasks", tasks)
}
