package likewise

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/program"
)

// An engine is all that Solve and Apply ask of a world. Its options are never
// nil, and have passed check.
type engine interface {
	name() string
	transforms() []string
	shapes() []string
	size() (columns, rows int)
	// check reports an option or a board of a kind that the world does not take.
	check(*Options, []task.Board) error
	solve(context.Context, task.Task, *Options) (task.Solution, error)
	apply(context.Context, program.Program, task.Board, *Options) (*task.Output, error)
}

// The names of the embedded worlds.
const (
	paperWorld = "paper"
	sceneWorld = "scene"
	gridWorld  = "grid"
)

var embedded = map[string]func() (engine, error){
	paperWorld: func() (engine, error) { m, err := latent.Default(); return paperEngine{m}, err },
	sceneWorld: func() (engine, error) { m, err := scene.Default(); return sceneEngine{m}, err },
	gridWorld:  func() (engine, error) { return gridEngine{}, nil },
}

// A World says which objects and transforms exist, and holds their networks.
// [LoadWorld] makes one.
type World struct {
	engine engine
}

// LoadWorld returns an embedded world, or the one in a model file made by
// likewise train or likewise teach. The embedded ones are "paper", with shapes
// on a 3×3 board, "scene", with objects of any appearance, and "grid", with
// ARC's grids of colours and exact operations in place of networks.
func LoadWorld(name string) (*World, error) {
	load, ok := embedded[name]
	if !ok {
		load = func() (engine, error) { return loadModel(name) }
	}
	e, err := load()
	if err != nil {
		return nil, err
	}
	return &World{e}, nil
}

func loadModel(path string) (engine, error) {
	data, err := disk.Read(path, latent.MaxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf(`%w (a world is "%s" or a model file)`, err, strings.Join(task.Worlds, `", "`))
	}
	if err != nil {
		return nil, err
	}
	e, err := unmarshalModel(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w (likewise train makes a model)", path, err)
	}
	return e, nil
}

func unmarshalModel(data []byte) (engine, error) {
	if f, err := nn.Unmarshal(data); err == nil && f.Meta["format"] == scene.Format {
		m, err := scene.FromFile(f)
		return sceneEngine{m}, err
	}
	m, err := latent.Unmarshal(data)
	return paperEngine{m}, err
}

// Name returns "paper", "scene", "grid", or the name that a world's own file gave it.
func (w *World) Name() string { return w.engine.name() }

// Transforms returns the names of the world's transforms. A world of scenes has
// more in each task: those that name one of the task's shapes. The grid world
// has no fixed list, since each task's examples give its primitives their arguments.
func (w *World) Transforms() []string { return w.engine.transforms() }

// Shapes returns the shapes that the world has names for. Boards may hold others too.
func (w *World) Shapes() []string { return w.engine.shapes() }

// Size returns the columns and rows of the world's boards, or zeros if each task has its own.
func (w *World) Size() (columns, rows int) { return w.engine.size() }
