package latent

// A model file is a safetensors file. Its metadata holds the format's name and
// version, and the Design as JSON.

import (
	_ "embed" // for the default model
	"encoding/json"
	"fmt"
	"sync"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/nn"
)

var format = nn.Format{Name: "likewise-paper-model", Version: "1", Noun: "model"}

// MaxFileBytes is above the size of the widest design.
const MaxFileBytes = 128 << 20

//go:generate go run ../../../../cmd/likewise train --out paper.safetensors
//go:embed paper.safetensors
var embedded []byte

// Default returns the embedded model.
var Default = sync.OnceValues(func() (*Model, error) { return Unmarshal(embedded) })

// Marshal returns the model's file.
func (m *Model) Marshal() ([]byte, error) {
	return format.Marshal(m.Design, m.params()...)
}

// Load reads a model file.
func Load(path string) (*Model, error) {
	data, err := disk.Read(path, MaxFileBytes)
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
	if err := format.Check(f); err != nil {
		return nil, err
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
