// Package worldfile reads the YAML file that describes a world of one's own:
//
//	version: 1
//	name: harbour
//	board: 5x4
//	shapes: shapes
//	colours: [red, green, navy: "#1f3a6e"]
//	transforms: [shift, become, mirror-left-right]
//
// Only the version is required. yaml.go parses the text, this file checks each
// key's value, and shapes.go reads the folder of pictures.
package worldfile

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v4"

	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/program"
)

const (
	version = 1

	// maxBytes is over twice a file that lists all 600 transforms of the largest
	// world, at 50 bytes each, in UTF-16.
	maxBytes = 128 << 10
)

// Load returns the design in a world file, and the paths of all the files that
// it read. The error for a mistake starts with the file and the line.
func Load(ctx context.Context, path string, e textfile.Encoding) (scene.Design, []string, error) {
	text, err := e.ReadFile(path, maxBytes)
	if err != nil {
		return scene.Design{}, nil, err
	}
	inputs := []string{path}
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	d, err := decode([]byte(text), stem, func(folder string) ([]scene.Shape, error) {
		files, err := listShapes(path, folder)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, files...)
		return loadShapes(ctx, files)
	})
	if err != nil {
		return scene.Design{}, nil, textfile.Explain(path, err)
	}
	return d, inputs, nil
}

// A decoder fills in a design, one setting at a time.
type decoder struct {
	scene.Design
	open func(folder string) ([]scene.Shape, error)
}

// A setting is a key, and the method that reads its value.
type setting struct {
	key  string
	read func(*decoder, *yaml.Node) error
}

// settings are read in this order, since transforms may name shapes and colours.
var settings = []setting{
	{"version", (*decoder).version},
	{"name", (*decoder).name},
	{"board", (*decoder).board},
	{"colours", (*decoder).colours},
	{"shapes", (*decoder).shapes},
	{"transforms", (*decoder).transforms},
}

// decode reads the text of a world, which is called name unless it says otherwise.
func decode(data []byte, name string, open func(folder string) ([]scene.Shape, error)) (scene.Design, error) {
	root, err := parse(data)
	if err != nil {
		return scene.Design{}, err
	}
	d := decoder{scene.DefaultDesign(), open}
	values, err := valuesByKey(root)
	switch v := values["version"]; {
	case v != nil:
		err = cmp.Or(underKey("version", v, d.version(v)), err) // report a newer version, not the keys that it added
	case err == nil:
		err = at(root, "the version is missing (add the line \"version: %d\")", version)
	}
	if err != nil {
		return scene.Design{}, err
	}
	if values["name"] == nil {
		values["name"] = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: name, Line: root.Line}
	}
	for _, s := range settings {
		if n := values[s.key]; n != nil {
			if err := s.read(&d, n); err != nil {
				return scene.Design{}, underKey(s.key, n, err)
			}
		}
	}
	return d.Design, d.Check()
}

// valuesByKey returns the value of each known key, and an error for the first that is unknown or repeated.
func valuesByKey(root *yaml.Node) (values map[string]*yaml.Node, first error) {
	var keys []string
	for _, s := range settings {
		keys = append(keys, s.key)
	}
	values, lines := map[string]*yaml.Node{}, map[string]int{}
	for pair := range slices.Chunk(root.Content, 2) {
		switch key := british(fold(pair[0].Value)); {
		case !slices.Contains(keys, key):
			first = cmp.Or(first, at(pair[0], "unknown key %.40q (%sthe keys are %s)", pair[0].Value, suggest(key, keys), strings.Join(keys, ", ")))
		case values[key] != nil:
			first = cmp.Or(first, at(pair[0], "%s is already given on line %d (keep one of the two)", key, lines[key]))
		default:
			values[key], lines[key] = pair[1], pair[0].Line
		}
	}
	return values, first
}

func (d *decoder) version(n *yaml.Node) error {
	v, err := strconv.ParseFloat(text(n), 64)
	switch {
	case err == nil && v == version:
		return nil
	case err == nil && v > version:
		return fmt.Errorf("%.10s needs a newer likewise (this one reads version %d)", text(n), version)
	}
	return expected(n, fmt.Sprint("the number ", version))
}

func (d *decoder) name(n *yaml.Node) error {
	d.Name = text(n)
	if d.Name == "" {
		return expected(n, "a name, such as harbour")
	}
	return scene.CheckOwnName(d.Name)
}

var boardSize = regexp.MustCompile(`^(\d+) *(?:[x×*,]|by) *(\d+)$`)

func (d *decoder) board(n *yaml.Node) error {
	size := strings.ToLower(text(n))
	if n.Kind == yaml.SequenceNode && len(n.Content) == 2 {
		size = text(n.Content[0]) + "x" + text(n.Content[1])
	}
	if size == "free" {
		return nil
	}
	sides := boardSize.FindStringSubmatch(size)
	if sides == nil {
		return expected(n, "columns and rows, such as 5x4, or the word free")
	}
	d.Columns, _ = strconv.Atoi(sides[1]) // too many digits give the greatest int
	d.Rows, _ = strconv.Atoi(sides[2])
	if min(d.Columns, d.Rows) < 1 || max(d.Columns, d.Rows) > scene.MaxSide {
		return fmt.Errorf("%.20q is out of range (each side must be 1 to %d)", size, scene.MaxSide)
	}
	return nil
}

// quoteHint explains the commonest mistake in a world file.
const quoteHint = `an unquoted # starts a YAML comment, so write a colour as navy: "#1f3a6e"`

func (d *decoder) colours(n *yaml.Node) error {
	d.Colours = nil
	for _, e := range entries(n) {
		c, err := colourOf(e)
		if err == nil {
			err = d.AddColour(c)
		}
		if err != nil {
			return at(e.name, "%w", err)
		}
	}
	if d.Colours == nil {
		return errors.New("the list is empty (name some, or leave the key out for the built-in ones)")
	}
	return nil
}

func colourOf(e entry) (scene.Colour, error) {
	c := scene.Colour{Name: strings.ReplaceAll(fold(text(e.name)), "gray", "grey")} // as in lists of objects
	switch {
	case isBlank(e.name):
		return c, fmt.Errorf("an entry is blank (%s)", quoteHint)
	case c.Name == "":
		return c, expected(e.name, "the name of a colour")
	case e.value == nil:
		var names []string
		for _, builtIn := range scene.DefaultDesign().Colours {
			names = append(names, builtIn.Name)
			if builtIn.Name == c.Name {
				return builtIn, nil
			}
		}
		return c, fmt.Errorf(`%.40q is not built in (%suse %s, or define one, as in navy: "#1f3a6e")`, c.Name, suggest(c.Name, names), strings.Join(names, ", "))
	case isBlank(e.value):
		return c, fmt.Errorf("%.40q has no value (%s)", c.Name, quoteHint)
	}
	digits, hashed := strings.CutPrefix(strings.Trim(text(e.value), "“”‘’"), "#") // an editor may curl the quotes
	if hashed && len(digits) == len(c.RGB) {                                      // as in CSS, #fa0 is #ffaa00
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != len(c.RGB) {
		return c, expected(e.value, `six hexadecimal digits in quotes, such as "#1f3a6e"`)
	}
	c.RGB = [3]uint8(rgb)
	return c, nil
}

func (d *decoder) shapes(n *yaml.Node) (err error) {
	if text(n) == "" {
		return expected(n, "the path of a folder of pictures")
	}
	if d.Shapes, err = d.open(text(n)); err != nil {
		return err
	}
	for _, s := range d.Shapes {
		if slices.ContainsFunc(d.Colours, func(c scene.Colour) bool { return c.Name == s.Name }) {
			return fmt.Errorf("%q is also a colour, so keep-%[1]s could mean either (rename the picture, or list the colours without it)", s.Name)
		}
	}
	return nil
}

func (d *decoder) transforms(n *yaml.Node) error {
	known := d.Vocabulary()
	d.Transforms = nil
	for _, e := range entries(n) {
		word := fold(text(e.name))
		if !slices.Contains(known, word) {
			word = british(word)
		}
		switch {
		case e.value != nil:
			return at(e.name, "%.40q takes no value (list families or names, as in [shift, turn-90])", word)
		case word == "":
			return at(e.name, "%w", expected(e.name, "a family or a name, such as shift or turn-90"))
		case word == program.Out, word == program.Reset, slices.Contains(d.Transforms, word): // the world has it already
		case slices.Contains(known, word):
			d.Transforms = append(d.Transforms, word)
		default:
			return at(e.name, "unknown transform %.40q (%suse a family: %s; or a name such as turn-90, in which any colour or shape is one of this world's)",
				text(e.name), suggest(word, known), strings.Join(scene.Families, ", "))
		}
	}
	if d.Transforms == nil {
		return errors.New("the list is empty (name some, or leave the key out for all of them)")
	}
	return nil
}

// fold spells a name as a program does: "Sailing_Boat" and "sailing boat" are sailing-boat.
func fold(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(name, "_", " "))), "-")
}

// british respells American words as the primitives spell them.
var british = strings.NewReplacer("color", "colour", "gray", "grey").Replace

// suggest returns "did you mean X? If not, " for the known word X that is nearest
// to word, or "" if none is near enough to be a typing mistake.
func suggest(word string, known []string) string {
	const maxEdits = 2 // letters added, dropped or changed; fewer for a short word
	hint, least := "", min(maxEdits, len(word)/2)+1
	for _, k := range known {
		if len(word) > len(k)+maxEdits {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, k); distance < least {
			hint, least = "did you mean "+k+"? If not, ", distance
		}
	}
	return hint
}
