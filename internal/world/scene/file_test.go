package scene

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// version1 returns the model of the world in worldfile's testdata. Its weights
// were rounded after training, so that it compresses.
func version1(tb testing.TB) (*nn.File, []byte) {
	tb.Helper()
	packed, err := os.ReadFile("testdata/version1.safetensors.gz")
	if err != nil {
		tb.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		tb.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		tb.Fatal(err)
	}
	f, err := nn.Unmarshal(data)
	if err != nil {
		tb.Fatal(err)
	}
	return f, data
}

func withMeta(f nn.File, key, value string) *nn.File {
	f.Meta = maps.Clone(f.Meta)
	f.Meta[key] = value
	return &f
}

var flagAndHeart = task.Board{Objects: []task.Object{{Shape: "flag", X: 3, Y: 2}, {Shape: "heart"}}}

func TestVersion1Model(t *testing.T) {
	f, data := version1(t)
	m, err := FromFile(f)
	if err != nil {
		t.Fatal(err)
	}
	p := program.Program{"keep-flag", "reshape-heart", "to-navy", "turn-90", "shift-right", "shift-right", "out"}
	trial, err := solve.In(m, world.Options{}).Apply(t.Context(), p, flagAndHeart)
	if err != nil {
		t.Fatal(err)
	}
	out := trial.Outputs[0]
	want := task.Object{Shape: "heart", X: 4, Y: 2, Traits: task.Traits{Colour: "navy", Turn: 90}}
	if m.Name != "parade" || !slices.Equal(out.Objects, []task.Object{want}) {
		t.Errorf("the world %q gives %v, want parade and %v", m.Name, out.Objects, want)
	}
	again, err := m.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	// The header has gained a checksum, which Unmarshal takes out.
	tensors := data[8+binary.LittleEndian.Uint64(data):]
	if saved, err := nn.Unmarshal(again); err != nil || !maps.Equal(saved.Meta, f.Meta) || !bytes.HasSuffix(again, tensors) {
		t.Errorf("the model is not saved as it was read (%v)", err)
	}
}

func TestStoredModelRefusesASeries(t *testing.T) {
	f, _ := version1(t)
	m, err := FromFile(f)
	if err != nil {
		t.Fatal(err)
	}
	series := task.Task{
		Layout: task.Layout{Form: task.Series, Rows: 1, Columns: 3, Missing: 2},
		Cells:  []task.Board{flagAndHeart, flagAndHeart},
	}
	_, err = solve.In(m, world.Options{}).Solve(t.Context(), series)
	if err == nil || !strings.Contains(err.Error(), "the parade world takes only analogies") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestDamagedModel(t *testing.T) {
	f, _ := version1(t)
	for _, c := range []struct{ key, from, to, want string }{
		{"version", "1", "2", "needs a newer likewise"},
		{"design", "{", "[", "metadata: design: "},
		{"design", `"parade"`, `"paper"`, "a built-in world"},
		{"design", `"columns":5`, `"columns":11`, "each side must be 1 to 10"},
		{"design", `"navy"`, `"flag"`, `two shapes or colours are called "flag"`},
		{"design", `"navy"`, `"Navy"`, "is not a name"},
		{"design", `"turn-90"`, `"turn-91"`, "unknown transform"},
		{"design", `"heart"`, `"spade"`, `"picture.spade.weight" is missing`},
		{"design", `"X":`, `"X":1000`, "is outside 1 to 256"},
		{"design", `"sizes"`, `"other"`, "0 sizes for 2 shapes"},
	} {
		_, err := FromFile(withMeta(*f, c.key, strings.Replace(f.Meta[c.key], c.from, c.to, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want %s", c.to, c.from, err, c.want)
		}
	}
}

// Package nn fuzzes the container, so this keeps the tensors and varies the design.
func FuzzFromFile(f *testing.F) {
	file, _ := version1(f)
	f.Add(file.Meta["design"])
	f.Add(`{"name":"a","colours":[{"name":"b"},{"name":"c"}],"transforms":["relate"]}`)
	f.Fuzz(func(t *testing.T, design string) {
		m, err := FromFile(withMeta(*file, "design", design))
		if err != nil {
			return
		}
		if _, err := m.Marshal(); err != nil {
			t.Errorf("a model that was read cannot be saved: %v", err)
		}
		corner := task.Board{Objects: flagAndHeart.Objects[1:]} // on any board
		if _, err := solve.In(m, world.Options{}).Apply(t.Context(), append(world.Names(m.Primitives()), program.Out), corner); err != nil {
			t.Errorf("a model that was read cannot run its own transforms: %v", err)
		}
	})
}

// So the embedded file is what training writes, checksum and all.
func TestEmbeddedFileIsAsMarshalWritesIt(t *testing.T) {
	loaded, err := Default()
	if err != nil {
		t.Fatal(err)
	}
	if data, err := loaded.Marshal(); err != nil || !bytes.Equal(data, embedded) {
		t.Errorf("got other bytes, and error %v", err)
	}
}
