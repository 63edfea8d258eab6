package scene

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/relate"
)

// Limits on a design.
const (
	// MaxColours is as many as selectors tell apart.
	MaxColours = relate.Categories
	// MaxShapes keeps a model, at up to 1 MiB a shape, under the 128 MiB that can be loaded.
	MaxShapes = 100
	// MaxShapeSide is the most pixels along a side of a shape's picture.
	MaxShapeSide = 256

	maxWorldName = 64
	// leastApart is the colourDistance within which two colours would pass for one.
	leastApart = 0.2
)

const builtInName = "scene"

// reservedNames are those that version 1 of the model format keeps for built-in worlds.
var reservedNames = []string{"paper", builtInName, "grid"}

// Families names the kinds of transform.
var Families = []string{"shift", "become", "recolour", "turn", "mirror", "resize", "copies", "select", "relate"}

// A Design describes a world of scenes.
type Design struct {
	Name string `json:"name"`
	// Columns and Rows fix the grid. If they are zero, it is found from the pictures.
	Columns int `json:"columns,omitempty"`
	Rows    int `json:"rows,omitempty"`
	// Shapes have names. A picture may hold any others too.
	Shapes  []Shape  `json:"shapes,omitempty"`
	Colours []Colour `json:"colours"`
	// Transforms lists those that the world has, by family or by name.
	Transforms []string `json:"transforms"`
}

// A Shape is a named object.
type Shape struct {
	Name    string       `json:"name"`
	Picture *image.NRGBA `json:"-"`
}

// A Colour is one that objects can be given, or picked by.
type Colour struct {
	Name string   `json:"name"`
	RGB  [3]uint8 `json:"rgb"`
}

// NRGBA returns the colour, opaque.
func (c Colour) NRGBA() color.NRGBA { return color.NRGBA{c.RGB[0], c.RGB[1], c.RGB[2], 0xff} }

// DefaultDesign returns the design of the embedded scene world.
func DefaultDesign() Design {
	return Design{Name: builtInName, Transforms: Families, Colours: []Colour{
		{"red", [3]uint8{215, 40, 40}}, {"green", [3]uint8{50, 160, 60}}, {"blue", [3]uint8{45, 80, 215}},
		{"yellow", [3]uint8{235, 210, 40}}, {"grey", [3]uint8{135, 135, 135}}, {"orange", [3]uint8{240, 140, 30}},
		{"purple", [3]uint8{140, 60, 190}}, {"cyan", [3]uint8{50, 195, 210}}, {"pink", [3]uint8{240, 120, 185}},
		{"brown", [3]uint8{125, 80, 40}}, {"black", [3]uint8{25, 25, 25}}, {"white", [3]uint8{240, 240, 240}},
	}}
}

// offers reports whether the world has a transform.
func (d *Design) offers(name, family string) bool {
	return slices.Contains(d.Transforms, family) || slices.Contains(d.Transforms, name)
}

func (d *Design) colour(name string) int {
	return slices.IndexFunc(d.Colours, func(c Colour) bool { return c.Name == name })
}

// CheckName reports a name of a shape or colour that could not stand in a program.
func CheckName(name string) error {
	if !machine.IsName(name) {
		return fmt.Errorf("%.40q is not a name (use up to %d lower-case letters, digits and -)", name, machine.MaxNameLength)
	}
	if slices.Contains(relate.Selectors, name) || strings.HasPrefix(name, anonymous) || strings.Trim(name, "0123456789") == "" {
		return fmt.Errorf("the name %q means something else in a program (choose another)", name)
	}
	return nil
}

// CheckOwnName reports a name that a world other than the embedded one cannot have.
func CheckOwnName(name string) error {
	// Callers use the name of a result's world to tell how to read its objects.
	if slices.Contains(reservedNames, strings.ToLower(name)) {
		return fmt.Errorf("%q is a built-in world (choose another name)", name)
	}
	if name == "" || utf8.RuneCountInString(name) > maxWorldName || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%.40q cannot name a world (use 1 to %d characters, on one line)", name, maxWorldName)
	}
	return nil
}

// AddColour gives the design one more colour, unless it could not be told from the others.
func (d *Design) AddColour(c Colour) error {
	if err := CheckName(c.Name); err != nil {
		return err
	}
	switch i, distance := d.nearestColour(c.NRGBA()); {
	case d.colour(c.Name) >= 0:
		return fmt.Errorf("%q is listed twice (keep one of the two)", c.Name)
	case distance < leastApart:
		return fmt.Errorf("%q and %q look alike (change or remove one)", d.Colours[i].Name, c.Name)
	case len(d.Colours) == MaxColours:
		return fmt.Errorf("%q is one too many (keep at most %d colours)", c.Name, MaxColours)
	}
	d.Colours = append(d.Colours, c)
	return nil
}

// Vocabulary lists the words that Transforms may hold: the families, and then their members.
func (d *Design) Vocabulary() []string {
	all := *d
	all.Transforms = Families
	return slices.Concat(Families, world.Names(all.Primitives()))
}

// Check reports the first fault in a design.
func (d *Design) Check() error {
	if err := CheckOwnName(d.Name); err != nil && d.Name != builtInName {
		return err
	}
	switch {
	case min(d.Columns, d.Rows) < 0 || max(d.Columns, d.Rows) > MaxSide || (d.Columns == 0) != (d.Rows == 0):
		return fmt.Errorf("a grid of %d×%d (each side must be 1 to %d)", d.Columns, d.Rows, MaxSide)
	case len(d.Colours) < 1 || len(d.Colours) > MaxColours:
		return fmt.Errorf("%d colours, outside 1 to %d", len(d.Colours), MaxColours)
	case len(d.Shapes) > MaxShapes:
		return fmt.Errorf("%d shapes, over the limit of %d", len(d.Shapes), MaxShapes)
	case len(d.Transforms) < 1 || len(d.Transforms) > 1000:
		return fmt.Errorf("%d transforms, outside 1 to 1000", len(d.Transforms))
	}
	var names []string
	for _, s := range d.Shapes {
		names = append(names, s.Name)
	}
	for _, c := range d.Colours {
		names = append(names, c.Name)
	}
	for i, name := range names {
		if err := CheckName(name); err != nil {
			return err
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("two shapes or colours are called %q", name)
		}
	}
	known := d.Vocabulary()
	for _, word := range d.Transforms {
		if !slices.Contains(known, word) {
			return fmt.Errorf("unknown transform %.40q", word)
		}
	}
	return nil
}
