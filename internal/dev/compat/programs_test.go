package compat

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/dev/need"
)

var worlds = []string{"paper", "scene", "grid"}

func inWorld(t *testing.T, name string) *likewise.Options {
	t.Helper()
	if name == "scene" {
		need.Time(t) // every list of objects is drawn first
	}
	world, err := likewise.LoadWorld(name)
	must(t, err)
	return &likewise.Options{World: world}
}

// refused is recorded for a board that a program cannot take, as when a rule for panels meets a grid without any.
const refused = "error"

// TestPrimitives applies each recorded program, which tries one word of a world, to every board
// in that world's folder.
func TestPrimitives(t *testing.T) {
	t.Parallel()
	for _, world := range worlds {
		t.Run(world, func(t *testing.T) {
			t.Parallel()
			opts, boards := inWorld(t, world), loadBoards(t, world)
			name := "primitives-" + world
			programs, err := readFacts(recordedPath(name))
			must(t, err)
			f := facts{}
			for text, released := range programs {
				outputs := make([]string, len(boards))
				copy(outputs, strings.Split(released, " | "))
				for i, board := range boards {
					if outputs[i] == refused && !*record {
						continue // to accept it now would be an addition
					}
					outputs[i] = refused
					if output, err := likewise.Apply(t.Context(), strings.Fields(text), board, opts); err == nil {
						outputs[i] = describe(output)
					}
				}
				f[text] = strings.Join(outputs, " | ")
			}
			must(t, f.check(name))
		})
	}
}

func loadBoards(t *testing.T, world string) (boards []likewise.Board) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", "boards", world, "*"))
	must(t, err)
	for _, path := range paths {
		board, err := likewise.LoadBoard(path)
		must(t, err)
		boards = append(boards, board)
	}
	return boards
}

// TestPrintedPrograms tries programs that the release printed on the tasks that it printed them for.
// Unlike those of [TestPrimitives], they may name shapes that only their task has.
func TestPrintedPrograms(t *testing.T) {
	t.Parallel()
	for _, world := range worlds {
		t.Run(world, func(t *testing.T) {
			t.Parallel()
			lines, err := os.ReadFile(filepath.Join("testdata", "printed", world+".jsonl"))
			must(t, err)
			opts, f := inWorld(t, world), facts{}
			for i, line := range strings.Split(strings.TrimSpace(string(lines)), "\n") {
				var printed struct{ Programs []string }
				must(t, json.Unmarshal([]byte(line), &printed))
				const maxPixels = 1 << 24 // far more than these tasks have
				task, err := likewise.ParseTask(fmt.Sprint(world, ".jsonl:", i+1), []byte(line), maxPixels)
				must(t, err)
				for _, text := range printed.Programs {
					trial, err := likewise.Try(t.Context(), strings.Fields(text), task, opts)
					if err != nil {
						t.Errorf("line %d: %s: %v", i+1, text, err)
						continue
					}
					f[fmt.Sprintf("line %03d: %s", i+1, text)] = fmt.Sprint("fits ", trial.Fits, ", gives ", describe(trial.Answers[0]))
				}
			}
			must(t, f.check("printed-"+world))
		})
	}
}

// describe lists the objects of an output with the traits that the release had.
// Thousands of grids would take too much room, so each is given by a checksum.
func describe(output likewise.Output) string {
	if output.Grid != nil {
		return fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, [][]int(output.Grid))))
	}
	var objects []string
	for _, o := range output.Objects {
		text := fmt.Appendf(nil, "%s %d,%d", o.Shape, o.X, o.Y)
		for _, trait := range []struct {
			name         string
			value, unset any
		}{
			{"colour", o.Colour, ""},
			{"count", o.Count, 0},
			{"mirrored", o.Mirrored, false},
			{"turn", o.Turn, 0},
			{"stretch", o.Stretch, 0.0},
			{"axis", o.Axis, 0},
			{"scale", fmt.Sprintf("%.3g", o.Scale), "0"},
		} {
			if trait.value != trait.unset {
				text = fmt.Appendf(text, " %s=%v", trait.name, trait.value)
			}
		}
		objects = append(objects, string(text))
	}
	return "[" + strings.Join(objects, "; ") + "]"
}
