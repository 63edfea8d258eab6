package likewise

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/likewise/likewise/internal/latent"
)

const paperWorld = "paper"

// A World says which objects and transforms exist, and holds their networks.
type World struct {
	model *latent.Model
}

// LoadWorld returns the embedded world called "paper", or the one in a model
// file made by likewise train.
func LoadWorld(name string) (*World, error) {
	load := func() (*latent.Model, error) { return latent.Load(name) }
	if name == paperWorld {
		load = latent.Default
	}
	model, err := load()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w (a world is %q or a model file)", err, paperWorld)
	} else if err != nil {
		return nil, err
	}
	return &World{model}, nil
}

// Transforms returns the names of the world's transforms.
func (w *World) Transforms() []string { return slices.Clone(w.model.Transforms) }
