package whole

import (
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid/gridtest"
)

// replays hold what the released code makes of some retired words. An empty output means that the rule does not apply.
var replays = []struct{ word, in, out string }{
	{"mosaic:2*1:same.negative", "112 111", "112221 111222"},
	{"fractal:1=negative:else=0", "1. ..", ".1.. 11.. .... ...."},
	{"repaint:1=4/2=1", "1123", "4413"},
	{"repaint:by-count:rank2=9/rank0=rank1", "111223", "222229"},
	{"repaint:by-x:rank0=rank5", "12", ""},
	{"permute:by-depth:reverse", "111 121 111", "222 212 222"},
	{"permute:by-reading:next:ink", ".1.2.3.", ".2.3.1."},
	{"rekey:same:keep-key", "12.... ...... .111..", "12.... ...... .222.."},
	{"rekey:transpose:swap", "1.... 2.1.2 .....", "2.... 1.2.1 ....."},
	{"rearrange:panels:1/1.mirror", "125.. 345..", "12521 34543"},
	{"rearrange:parts=2*1:2.flip/1", "1256 3478", "7812 5634"},
	{"shuffle:3*1:at2.at0/5.at1", "123", "31 52"},
	{"shuffle:3*1:at2", "1234", ""},
	{"stencil:object:mask-size", "11.1...34 1111...67 1.11..... .111.....", "33.4 3344 6.77 .677"},
	{"stencil:object:key-size:on=0", "11.2.3 1..... ...4.5", "23 4."},
	{"stencil:square:product:on=0", "1.23 11.4", "2.3. 2233 ..4. ..44"},
	{"assemble:object:into=2*2", "11.... 1....2", "11 12"},
	{"assemble:object:at=5", "15...5 .....2 ......", "15 .2"},
	{"extract:object:most-cells", "11..2 1.... .....", "11 1."},
	{"extract:object:rarest-shape:show=colour:2*1", "1.2.33 ......", "33"},
	{"extract:object:most-cells", "1.2..", ""},
	{"extract:content:show=inside", "..... .111. .121. .111. .....", "2"},
	{"extract:window:most-cells-of-2:2*2:on=0", "1..2 ..22 2...", ".2 22"},
	{"count:5*2:rows=cells-of-1:gap=1:in=2", "1.. .1. ..1", "2.2.2 ....."},
	{"count:inks*inks:diagonal:in=rarest", "1.1 ... 2.3", "3.. .3. ..3"},
	{"rank:layer:cells:column", "3.11. ..1.. 22... .....", "1 2 3"},
	{"rank:layer:cells:rising:skip=1:towers", "3.11. ..1.. 22... .....", "21 21 .1"},
	{"rank:blob:y:rising:column:along", "1...2...3 .........", "123"},
	{"vote:lattice", "121212121212 121212125212 121212121212", "121212121212 121212121212 121212121212"},
	{"vote:mirrors:ink-wins", "1... .... ..2.", "1221 .... 1221"},
	{"vote:panels", "1.51.51. .25.25.3", "1.51.51. .25.25.2"},
	{"symmetrise:content:mirror:about=box", "...... .123.. .4.... ......", "...... .123.. .4.4.. ......"},
	{"symmetrise:object:quarter:about=best:in=7", "..1.. .111. ..... .....", "..1.. .111. ..7.. ....."},
}

func TestRetiredWordsReplay(t *testing.T) {
	replayed := map[string]bool{}
	for _, r := range replays {
		name, _, _ := strings.Cut(r.word, ":")
		replayed[name] = true
		if got, ok := mustParse(t, r.word).Apply(gridtest.Grid(r.in)); ok != (r.out != "") || ok && !got.Equal(gridtest.Grid(r.out)) {
			t.Errorf("%s on %s: got %v, %v; want %q", r.word, r.in, got, ok, r.out)
		}
	}
	for _, f := range All {
		if f.Induce == nil && !replayed[f.Name] {
			t.Errorf("%s has no replay", f.Name)
		}
	}
}
