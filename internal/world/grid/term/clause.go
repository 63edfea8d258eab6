package term

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world/grid/piece"
)

// The names of the words that hold a clause.
const (
	EachWord = "each" // each:SEGMENTATION/CONDITION/SHAPE/COLOUR, and perhaps /CLIP
	CropWord = "crop" // crop:SEGMENTATION/SHAPE
)

// A Clause draws a shape for each subject that meets a condition.
type Clause struct {
	Segmentation *Segmentation
	Condition    *Term // or nil, for all subjects
	Shape        *Term
	Colour       *Term // or nil, for the shape's own colours
	Clip         Clip
	// Crops is set if the clause only shows the input within the box of the first subject's shape.
	Crops bool
}

// A Clip says on which cells of the input a clause may paint.
type Clip uint8

// The clips, and their number.
const (
	Anywhere Clip = iota
	OnBackground
	OnForeground
	Clips
)

var clipNames = [Clips]string{"", "behind", "on-figures"}

// Draw returns what the clause draws, within the frame.
func (c Clause) Draw(sc *Scene) piece.Piece {
	shapes := c.Shape.Values(sc)
	if c.Crops {
		return piece.Render(sc.BoxOf(append(shapes, None)[0]), sc.foreground)
	}
	var passed, colours []Value
	if c.Condition != nil {
		passed = c.Condition.Values(sc)
	}
	if c.Colour != nil {
		colours = c.Colour.Values(sc)
	}
	drawn := piece.Solid(sc.Frame, piece.Clear)
	for i, shape := range shapes {
		if passed != nil && passed[i] != 1 || colours != nil && colours[i] == None || sc.Exhausted() {
			continue
		}
		sc.Work += 3 * len(sc.CellsOf(shape))
		for _, cell := range sc.CellsOf(shape) {
			if colours != nil {
				cell.Colour = uint8(colours[i])
			}
			if at := cell.At(); at.In(sc.Frame) && (c.Clip == Anywhere || sc.Occupied(at) == (c.Clip == OnForeground)) {
				drawn.Dot(at, cell.Colour)
			}
		}
	}
	return drawn
}

// String returns the clause as a word of a program.
func (c Clause) String() string {
	if c.Crops {
		return CropWord + ":" + c.Segmentation.Name + "/" + c.Shape.String()
	}
	fields := []string{c.Segmentation.Name, "all", c.Shape.String(), "own", clipNames[c.Clip]}
	if c.Condition != nil {
		fields[1] = c.Condition.String()
	}
	if c.Colour != nil {
		fields[3] = c.Colour.String()
	}
	return EachWord + ":" + strings.TrimSuffix(strings.Join(fields, "/"), "/")
}

// ParseClause reads what [Clause.String] wrote.
func (v Vocabulary) ParseClause(word string) (c Clause, err error) {
	name, text, _ := strings.Cut(word, ":")
	fields := strings.Split(text, "/")
	if c.Crops = name == CropWord; c.Crops {
		if len(fields) != 2 {
			return c, errors.New("write crop:SEGMENTATION/SHAPE")
		}
		fields = []string{fields[0], "all", fields[1], "own"}
	}
	return parseFields(fields, &c, v.Parse)
}

// parseFields completes a clause from the fields of its word, given a way to read the three terms.
func parseFields(fields []string, c *Clause, parse func(string, Type) (*Term, error)) (_ Clause, err error) {
	if len(fields) != 4 && len(fields) != 5 {
		return *c, fmt.Errorf("%.40q is not segmentation/condition/shape/colour", strings.Join(fields, "/"))
	}
	if c.Segmentation, err = parseSegmentation(fields[0]); err != nil {
		return *c, err
	}
	if len(fields) == 5 {
		if c.Clip = Clip(slices.Index(clipNames[1:], fields[4]) + 1); c.Clip == Anywhere {
			return *c, fmt.Errorf("%.40q is neither behind nor on-figures", fields[4])
		}
	}
	c.Shape, err = parse(fields[2], ShapeType)
	if err == nil && fields[1] != "all" {
		c.Condition, err = parse(fields[1], TruthType)
	}
	if err == nil && fields[3] != "own" {
		c.Colour, err = parse(fields[3], ColourType)
	}
	return *c, err
}
