package likewise

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/latent"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/scene"
)

// The embedded worlds.
const (
	paperWorld = "paper"
	sceneWorld = "scene"
	gridWorld  = "grid"
)

// A World says which objects and transforms exist, and holds their networks.
type World struct {
	// Just one is set.
	paper *latent.Model
	scene *scene.Model
	grid  bool
}

// LoadWorld returns an embedded world, or the one in a model file made by
// likewise train or likewise teach. The embedded ones are "paper", with shapes
// on a 3×3 board, "scene", with objects of any appearance, and "grid", with
// ARC's grids of colours and exact operations in place of networks.
func LoadWorld(name string) (*World, error) {
	var w World
	var err error
	switch name {
	case paperWorld:
		w.paper, err = latent.Default()
	case sceneWorld:
		w.scene, err = scene.Default()
	case gridWorld:
		w.grid = true
	default:
		err = w.load(name)
	}
	if err != nil {
		return nil, err
	}
	return &w, nil
}

func (w *World) load(path string) error {
	data, err := disk.Read(path, latent.MaxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w (a world is %q, %q, %q or a model file)", err, paperWorld, sceneWorld, gridWorld)
	} else if err != nil {
		return err
	}
	if f, bad := nn.Unmarshal(data); bad == nil && f.Meta["format"] == scene.Format {
		w.scene, err = scene.FromFile(f)
	} else {
		w.paper, err = latent.Unmarshal(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w (likewise train makes a model)", path, err)
	}
	return nil
}

// Name returns "paper", "scene", "grid", or the name that a world's own file gave it.
func (w *World) Name() string {
	if w.grid {
		return gridWorld
	}
	if w.scene != nil {
		return w.scene.Name
	}
	return paperWorld
}

// Transforms returns the names of the world's transforms. A world of scenes has
// more in each task: those that name one of the task's shapes. The grid world
// has no fixed list, since each task's examples give its primitives their arguments.
func (w *World) Transforms() []string {
	if w.grid {
		return nil
	}
	if w.scene != nil {
		return w.scene.Primitives()
	}
	return slices.Clone(w.paper.Transforms)
}
