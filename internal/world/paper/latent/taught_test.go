package latent

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/search/machine"
)

// This is the first fixture with a selector added. It must never be rewritten.
const taughtFixture = "testdata/taught.safetensors"

func TestTaughtFileStillLoads(t *testing.T) {
	m, err := Load(taughtFixture)
	if err != nil {
		t.Fatal(err)
	}
	latents := nn.Matrix{Rows: 3, Cols: m.Width()}
	for _, cell := range []int{2, 1, 7} {
		latents.Data = append(latents.Data, m.Encoding(NewSymbol(0, cell))...)
	}
	s := m.Selector(slices.Index(m.Transforms, "keep-left"))
	if got := s.Keep(m.Traits(latents, make([]int, 3))); !slices.Equal(got, []bool{false, true, true}) {
		t.Errorf("keep-left keeps %v", got)
	}
}

func TestTheLimitOnNamesIsStatedTruly(t *testing.T) {
	m, longest := embeddedModel(t), strings.Repeat("a", machine.MaxNameLength)
	if err := m.CanLearn(longest); err != nil {
		t.Error(err)
	}
	if err := m.CanLearn(longest + "a"); err == nil || !strings.Contains(err.Error(), fmt.Sprint("up to ", len(longest), " ")) {
		t.Errorf("got %v for a name one letter too long", err)
	}
}

func TestTaughtFileIsChecked(t *testing.T) {
	data, err := os.ReadFile(taughtFixture)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Unmarshal(bytes.Replace(data, []byte("keeps"), []byte("melts"), 1)); err == nil || !strings.Contains(err.Error(), "taught[0]") {
		t.Errorf("got %v for an unknown kind", err)
	}
	for _, change := range []func(*Design){
		func(d *Design) { d.Taught = slices.Repeat(d.Taught, len(d.Transforms)) },
		func(d *Design) { d.Unnormalised = true },
		func(d *Design) { d.Space, d.Reader = Whole, NoReader },
	} {
		d := DefaultDesign().with("new", Changes)
		if change(&d); d.check() == nil {
			t.Errorf("%+v passes", d)
		}
	}
}
