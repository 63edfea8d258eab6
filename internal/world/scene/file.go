package scene

// A model file is a safetensors file. Its metadata holds the format's name and
// version, and the Design as JSON. Each shape's pixels are a tensor.

import (
	_ "embed" // for the default model
	"encoding/json"
	"fmt"
	"image"
	"sync"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/vision/sprite"
)

// Format is that of a scene model's file.
var Format = nn.Format{Name: "likewise-scene-model", Version: "1", Noun: "model"}

//go:generate go run ../../../cmd/likewise train scene --out scene.safetensors
//go:embed scene.safetensors
var embedded []byte

// Default returns the embedded model.
var Default = sync.OnceValues(func() (*Model, error) {
	f, err := nn.Unmarshal(embedded)
	if err != nil {
		return nil, err
	}
	return FromFile(f)
})

// pixels declares a tensor for each shape: a row for each row of pixels, of R, G, B and A from 0 to 255.
func pixels(d *Design, sizes []image.Point) (*nn.Params, []nn.Table) {
	p, tables := new(nn.Params), make([]nn.Table, len(sizes))
	for i, size := range sizes {
		tables[i] = p.Table("picture."+d.Shapes[i].Name, size.Y, 4*size.X)
	}
	return p, tables
}

// stored is the metadata "design".
type stored struct {
	Design
	Sizes []image.Point `json:"sizes,omitempty"`
}

// Marshal returns the model's file.
func (m *Model) Marshal() ([]byte, error) {
	s := stored{Design: m.Design}
	for _, shape := range m.Shapes {
		s.Sizes = append(s.Sizes, shape.Picture.Rect.Size())
	}
	pictures, tables := pixels(&m.Design, s.Sizes)
	for i, shape := range m.Shapes {
		for y := range s.Sizes[i].Y {
			row := tables[i].Weights().Row(y)
			for x := range row {
				row[x] = float32(shape.Picture.Pix[y*shape.Picture.Stride+x])
			}
		}
	}
	return Format.Marshal(s, append(m.params(), pictures)...)
}

// FromFile reads a model from a file whose format is Format.
func FromFile(f *nn.File) (*Model, error) {
	if err := Format.Check(f); err != nil {
		return nil, err
	}
	var s stored
	err := json.Unmarshal([]byte(f.Meta["design"]), &s)
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return nil, fmt.Errorf("metadata: design: %w", err)
	}
	m := newModel(s.Design)
	pictures, tables := pixels(&m.Design, s.Sizes)
	if err := f.Load(append(m.params(), pictures)...); err != nil {
		return nil, err
	}
	for i, size := range s.Sizes {
		picture := image.NewNRGBA(image.Rectangle{Max: size})
		for j, v := range tables[i].Weights().Data {
			picture.Pix[j] = uint8(min(max(v, 0), 0xff))
		}
		m.Shapes[i].Picture = picture
		if sprite.New(picture, 1) == nil {
			return nil, fmt.Errorf("the picture of %q is blank", m.Shapes[i].Name)
		}
	}
	return m, nil
}

func (s *stored) check() error {
	if len(s.Sizes) != len(s.Shapes) {
		return fmt.Errorf("%d sizes for %d shapes", len(s.Sizes), len(s.Shapes))
	}
	for i, size := range s.Sizes {
		if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxShapeSide {
			return fmt.Errorf("sizes[%d]: %d×%d is outside 1 to %d", i, size.X, size.Y, MaxShapeSide)
		}
	}
	return s.Check()
}
