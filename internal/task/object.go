package task

import "fmt"

// An Object is a shape in column X and row Y, counted from 0 at the top left.
type Object struct {
	Shape string `json:"shape"`
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Traits
}

// Traits say how an object differs from its shape as given. The zero value
// means no difference, and is the only one in the paper world.
type Traits struct {
	Colour   string `json:"colour,omitempty"`
	Count    int    `json:"count,omitempty"` // of copies; zero means 1
	Turn     int    `json:"turn,omitempty"`  // in degrees clockwise, after any mirroring
	Mirrored bool   `json:"mirrored,omitempty"`
	// Scale multiplies lengths. Stretch multiplies those in the direction of
	// Axis, in degrees, against those across it. Zero means 1.
	Scale   float64 `json:"scale,omitempty"`
	Stretch float64 `json:"stretch,omitempty"`
	Axis    int     `json:"axis,omitempty"`
}

// String describes the object, with only the traits that it has.
func (o Object) String() string {
	text := fmt.Sprintf("%s at (%d, %d)", o.Shape, o.X, o.Y)
	note := func(has bool, format string, value ...any) {
		if has {
			text += ", " + fmt.Sprintf(format, value...)
		}
	}
	note(o.Count > 1, "%d copies", o.Count)
	note(o.Colour != "", "%s", o.Colour)
	note(o.Mirrored, "mirrored")
	note(o.Turn != 0, "turned %d°", o.Turn)
	note(o.Stretch != 0, "stretched ×%v along %d°", o.Stretch, o.Axis)
	note(o.Scale != 0, "scaled ×%v", o.Scale)
	return text
}
