package latent

// A model file is a safetensors file. Its metadata holds the format's name and
// version, and the Design as JSON.

import (
	_ "embed" // for the default model
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/program"
)

const (
	formatName    = "likewise-paper-model"
	formatVersion = "1"

	// The widest design has some 6 million weights of 4 bytes.
	maxHidden     = 512
	maxChannels   = 64
	maxTransforms = 64
	maxFileBytes  = 64 << 20
)

//go:generate go run ../../cmd/likewise train --out paper.safetensors
//go:embed paper.safetensors
var embedded []byte

// Default returns the embedded model.
var Default = sync.OnceValues(func() (*Model, error) { return Unmarshal(embedded) })

// Marshal returns the model's file.
func (m *Model) Marshal() ([]byte, error) {
	design, err := json.Marshal(m.Design)
	if err != nil {
		return nil, err
	}
	meta := map[string]string{"format": formatName, "version": formatVersion, "design": string(design)}
	return nn.Marshal(meta, m.params()...)
}

// Load reads a model file.
func Load(path string) (*Model, error) {
	data, err := disk.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	m, err := Unmarshal(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w (likewise train makes a model)", path, err)
	}
	return m, nil
}

// Unmarshal reads the content of a model file.
func Unmarshal(data []byte) (*Model, error) {
	f, err := nn.Unmarshal(data)
	if err != nil {
		return nil, err
	}
	if f.Meta["format"] != formatName {
		return nil, errors.New("a safetensors file, but not a likewise model")
	}
	if v := f.Meta["version"]; v != formatVersion {
		return nil, fmt.Errorf("format version %.10q needs a newer likewise; this one reads version %s", v, formatVersion)
	}
	var d Design
	if err = json.Unmarshal([]byte(f.Meta["design"]), &d); err == nil {
		err = d.check()
	}
	if err != nil {
		return nil, fmt.Errorf("metadata: design: %w", err)
	}
	m := newModel(d)
	if err := f.Load(m.params()...); err != nil {
		return nil, err
	}
	return m, nil
}

func (d *Design) check() error {
	switch {
	case d.Hidden < 1 || d.Hidden > maxHidden:
		return fmt.Errorf("hidden is %d, outside 1 to %d", d.Hidden, maxHidden)
	case d.Channels < 1 || d.Channels > maxChannels:
		return fmt.Errorf("channels is %d, outside 1 to %d", d.Channels, maxChannels)
	case len(d.Transforms) < 1 || len(d.Transforms) > maxTransforms:
		return fmt.Errorf("%d transforms, outside 1 to %d", len(d.Transforms), maxTransforms)
	}
	for i, shape := range d.Shapes {
		if !slices.Contains(board.Shapes, shape) || slices.Contains(d.Shapes[:i], shape) {
			return fmt.Errorf("shapes[%d]: %.24q is unknown or repeated", i, shape)
		}
	}
	taken := []string{program.Out, program.Reset, "encoder", "decoder", "reader"}
	for i, name := range d.Transforms {
		if p, err := program.Parse(name); err != nil || len(p) != 1 || p[0] != name || slices.Contains(taken, name) {
			return fmt.Errorf("transforms[%d]: %.24q is not a name, or is taken", i, name)
		}
		taken = append(taken, name)
	}
	return nil
}
