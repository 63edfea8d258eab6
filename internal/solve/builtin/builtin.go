// Package builtin lists the worlds that are built into likewise, and loads
// others from model files.
package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid/gridworld"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/internal/world/scene/puzzle"
)

// Worlds lists the built-in worlds. The library, the command line, its help and
// the studio all offer what is listed here. The scene world has two entries, as it
// reads pictures first as objects and then as figures with structure.
var Worlds = []world.Entry{
	paper.BuiltIn,
	scene.BuiltIn,
	puzzle.BuiltIn,
	gridworld.BuiltIn,
}

// Names lists the names of the built-in worlds.
func Names() (names []string) {
	for _, entry := range Worlds {
		names = append(names, entry.Name)
	}
	return slices.Compact(names)
}

// Solver returns a solver that uses the named world or, if that is nil, chooses among the built-in ones.
func Solver(named world.World, o world.Options) (solve.Solver, error) {
	s := solve.Solver{Worlds: Worlds, Options: o}
	if named != nil {
		s = solve.In(named, o)
		if named.Info().Name == puzzle.BuiltIn.Name {
			s.Worlds = append(s.Worlds, puzzle.BuiltIn)
		}
		if paper.IsTaught(named) {
			s.Worlds = append(s.Worlds, second(scene.BuiltIn), second(puzzle.BuiltIn))
		}
		if name := named.Info().Name; len(o.Without) > 0 && name != gridworld.BuiltIn.Name {
			return s, fmt.Errorf("the %s world has no parts to leave out (they are the grid world's)", name)
		}
	}
	return s, cmp.Or(gridworld.CheckParts(o.Without), search.CheckEffort(o.Effort))
}

// second offers a built-in world beside a taught one. Teaching adds to the paper world, and says nothing of pictures
// that are not boards of handwriting, so those are still left to the scene world. It has to explain them clearly better.
func second(e world.Entry) world.Entry {
	prior := e.Prior
	e.Prior = func(t task.Task, o world.Options) float64 { return max(0, prior(t, o)) + world.StepCost }
	return e
}

// Preferring returns the built-in worlds, of which the named one takes every task that it can.
// Any other name leaves the choice to the input.
func Preferring(name string) []world.Entry {
	first := slices.IndexFunc(Worlds, func(e world.Entry) bool { return e.Name == name })
	if first < 0 {
		return Worlds
	}
	entries := slices.Clone(Worlds)
	for i, e := range entries {
		if i == first {
			entries[i].Prior = func(task.Task, world.Options) float64 { return 0 }
		} else if e.Name != name {
			entries[i].Prior = func(task.Task, world.Options) float64 { return world.Impossible }
		}
	}
	return entries
}

// Load returns the built-in world of that name, or else the world in the model file at that path.
func Load(name string) (world.World, error) {
	for _, entry := range Worlds {
		if entry.Name == name {
			return entry.Load()
		}
	}
	data, err := disk.Read(name, latent.MaxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf(`%w (a world is "%s" or a model file)`, err, strings.Join(Names(), `", "`))
	}
	if err != nil {
		return nil, err
	}
	w, err := unmarshal(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w (likewise train makes a model)", name, err)
	}
	return w, nil
}

func unmarshal(data []byte) (world.World, error) {
	if f, err := nn.Unmarshal(data); err == nil && scene.Format.Holds(f) {
		return scene.FromFile(f)
	}
	m, err := latent.Unmarshal(data)
	if err != nil {
		return nil, err
	}
	return paper.New(m), nil
}
