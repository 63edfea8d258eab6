package worldfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/world/scene"
)

// parade is the design of testdata/version1.yml, without its pictures.
var parade = scene.Design{
	Name: "parade", Columns: 5, Rows: 4,
	Shapes:     []scene.Shape{{Name: "flag"}, {Name: "heart"}},
	Colours:    []scene.Colour{{Name: "red", RGB: [3]uint8{215, 40, 40}}, {Name: "navy", RGB: [3]uint8{0x1f, 0x3a, 0x6e}}},
	Transforms: []string{"shift", "become", "recolour", "keep-flag", "turn-90"},
}

func withoutPictures(d scene.Design) scene.Design {
	for i := range d.Shapes {
		d.Shapes[i].Picture = nil
	}
	return d
}

// load reads text as the file world.yml in the current folder.
func load(t *testing.T, text string) (scene.Design, error) {
	t.Helper()
	if err := os.WriteFile("world.yml", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	d, _, err := Load(t.Context(), "world.yml", textfile.Default)
	return d, err
}

// enterCopy makes a copy of testdata the current folder.
func enterCopy(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func fixture(tb testing.TB) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/version1.yml")
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func TestVersion1(t *testing.T) {
	path := filepath.Join("testdata", "version1.yml")
	d, inputs, err := Load(t.Context(), path, textfile.Default)
	if err != nil || !reflect.DeepEqual(withoutPictures(d), parade) {
		t.Errorf("got %+v, %v; want %+v", d, err, parade)
	}
	if want := []string{path, filepath.Join("testdata", "shapes", "flag.png"), filepath.Join("testdata", "shapes", "heart.png")}; !slices.Equal(inputs, want) {
		t.Errorf("the inputs are %q, want %q", inputs, want)
	}
}

func TestDefaults(t *testing.T) {
	enterCopy(t)
	want := scene.DefaultDesign()
	want.Name = "world"
	for _, text := range []string{"version: 1", "version: 1\nboard: Free"} {
		if d, err := load(t, text); err != nil || !reflect.DeepEqual(d, want) {
			t.Errorf("%q: got %+v, %v; want %+v", text, d, err, want)
		}
	}
}

func TestShortColour(t *testing.T) {
	enterCopy(t)
	d, err := load(t, "version: 1\ncolours: [Gray, amber: '#FA0']")
	if want := []scene.Colour{{Name: "grey", RGB: [3]uint8{135, 135, 135}}, {Name: "amber", RGB: [3]uint8{0xff, 0xaa, 0}}}; err != nil || !slices.Equal(d.Colours, want) {
		t.Errorf("got %v, %v; want %v", d.Colours, err, want)
	}
}

func TestVariations(t *testing.T) {
	clean := fixture(t)
	enterCopy(t)
	wide := func(order binary.AppendByteOrder, text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"BOM":              "\ufeff" + clean,
		"CRLF":             edit("\n", "\r\n"),
		"UTF-16LE":         wide(binary.LittleEndian, "\ufeff"+edit("\n", "\r\n")),
		"UTF-16BE, no BOM": wide(binary.BigEndian, clean),
		"Windows-1252":     edit("5x4", "5\xd74"),
		"upper case":       strings.Replace(strings.ToUpper(clean), "PARADE", "parade", 1),
		"American":         edit("colour", "color"),
		"pasted":           "```yaml\n" + edit(": ", ":\u00a0", `"#`, "“#", `e"`, "e”") + "```",
		"tabs":             edit("  -", "\t-"),
		"markers":          "# a world\n---\n" + clean + "---\n",
		"quoted":           edit(": 1", `: "1.0"`, "5x4", `"5 x 4"`, "#", ""),
		"board as a list":  edit("5x4", "[5, 4]"),
		"backslashes":      edit(": shapes", `: .\Shapes\`),
		"words on a line":  edit("[", "", "]", ", shift out", "keep-flag", "keep_flag"),
		"JSON": `{"transforms": ["shift", "become", "recolour", "keep flag", "turn 90"], "shapes": "shapes",
			"colours": ["red", {"navy": "#1f3a6e"}], "board": "5x4", "name": "parade", "version": 1}`,
	} {
		if d, err := load(t, text); err != nil || !reflect.DeepEqual(withoutPictures(d), parade) {
			t.Errorf("%s: got %+v, %v; want %+v", name, d, err, parade)
		}
	}
}

var mistakes = []struct {
	text string
	line int
	want string
}{
	{"", 1, "the file is empty"},
	{"version:1", 1, "with a space after the colon"},
	{"# a world\nname: x", 2, `add the line "version: 1"`},
	{"lighting: soft\nversion: 2", 2, "version: 2 needs a newer likewise"},
	{"version: one", 1, `expected the number 1, found "one"`},
	{"vershon: 1", 1, "did you mean version?"},
	{"version: 1\nshape: shapes", 2, `unknown key "shape" (did you mean shapes?`},
	{"version: 1\ngrid: 3x3", 2, `unknown key "grid" (the keys are version, name, board,`},
	{"version: 1\ncolours: red\nColors: blue", 3, "colours is already given on line 2"},
	{"version: 1\n---\nversion: 1", 2, "a second document"},
	{"```yaml\nversion: 1\nname: @home", 3, "quote a value"},
	{"version: 1\na: &a [x, x]\nb: &b [*a, *a]\ntransforms: [*b, *b]", 3, "cannot use aliases"},
	{"version: 1\nname: Paper", 2, `"Paper" is a built-in world`},
	{"version: 1\nname:", 2, "found nothing"},
	{"version: 1\nname: \"a\\eb\"", 2, "cannot name a world"},
	{"version: 1\nboard: 5", 2, "such as 5x4"},
	{"version: 1\nboard: 0x4", 2, "each side must be 1 to 10"},
	{"version: 1\nboard: 99999999999999999999x4", 2, "each side must be 1 to 10"},
	{"version: 1\ncolours: []", 2, "the list is empty"},
	{"version: 1\ncolours:\n- red\n- gren", 4, "did you mean green?"},
	{"version: 1\ncolours:\n- blue\n- red: #ff0000\n- green", 4, "an unquoted # starts a YAML comment"},
	{"version: 1\ncolours:\n- #ff0000\n- red", 3, "an unquoted # starts a YAML comment"},
	{"version: 1\ncolours: [red, navy: #1f3a6e]\nboard: 3x3\nname: x", 2, "an unquoted # starts a YAML comment"},
	{"version: 1\ncolours:\n  navy: '#1f3a6'", 3, "six hexadecimal digits"},
	{"version: 1\ncolours:\n- red\n- RED", 4, "listed twice"},
	{"version: 1\ncolours:\n- red\n- ruby: '#d82828'", 4, `"red" and "ruby" look alike`},
	{"version: 1\ncolours: [largest: '#123456']", 2, "means something else"},
	{"version: 1\ncolours: [flag: '#123456']\nshapes: shapes", 3, `"flag" is also a colour`},
	{"version: 1\nshapes: [flag, heart]", 2, "the path of a folder"},
	{"version: 1\nshapes: nowhere", 2, "relative to the world file"},
	{"version: 1\nshapes: shapes/flag.png", 2, "is not a folder"},
	{"version: 1\nshapes: .", 2, "holds no picture"},
	{"version: 1\ntransforms:", 2, "the list is empty"},
	{"version: 1\ntransforms:\n- shift\n- miror", 4, `unknown transform "miror" (did you mean mirror?`},
	{"version: 1\ntransforms: [to-blue]\ncolours: [red]", 2, `unknown transform "to-blue"`},
	{"version: 1\ntransforms:\n  turn: 90", 3, "takes no value"},
}

func TestMistakes(t *testing.T) {
	enterCopy(t)
	for _, m := range mistakes {
		_, err := load(t, m.text)
		if place := fmt.Sprintf("world.yml:%d: ", m.line); err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), m.want) {
			t.Errorf("%q: got %v, want %s… %s", m.text, err, place, m.want)
		}
	}
	if _, err := load(t, "version: 1\n#"+strings.Repeat(" ", maxBytes)); err == nil || !strings.Contains(err.Error(), "larger than the limit") {
		t.Errorf("an oversized file: got %v", err)
	}
}

// Any fault in the YAML is found while its line is known, before the design's own check.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(fixture(f)))
	for _, m := range mistakes {
		f.Add([]byte(m.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := decode(data, "world", func(string) ([]scene.Shape, error) { return parade.Shapes, nil })
		if m, ok := errors.AsType[*textfile.Error](err); ok {
			if m.Line < 1 {
				t.Errorf("no line in %v", err)
			}
		} else if _, notYAML := parse(data); err != nil && notYAML == nil {
			t.Errorf("no line in %v", err)
		}
	})
}
