package arc

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
)

// samples are small tasks. The last pair is the query and its answer.
var samples = map[string][]string{
	"recolour the largest": {
		".55.555.5. > .55.222.5.",
		"5555.55..5 > 2222.55..5",
		".5.55.5... > .5.22.5...",
		"555.55555. > 555.22222.",
	},
	"a table of sizes": {
		"1.11.111.1111 > 4.66.777.8888",
		"111.1.1111.11 > 777.4.8888.66",
		"11.1111.111.1.1 > 66.8888.777.4.4",
	},
	"slide to a marker": {
		"33....8. > ....338.",
		".8....444 > .8444....",
		"..6..8... > ....68...",
		"8.....77. > 877......",
	},
	"mirror in a marker": {
		"12.9..... > ...9.21..",
		"....9.334 > 433.9....",
		".56..9..... > .....9..65.",
	},
	"fill holes": {
		"333.. 3.3.3 333.3 > 333.. 343.3 333.3",
		".3333 .3..3 .3333 ..... 3.3.. > .3333 .3443 .3333 ..... 3.3..",
		"..... 333.3 3.3.. 3.3.. 333.. > ..... 333.3 343.. 343.. 333..",
	},
	"join equal colours": {
		"2...2 ..... 3...4 > 22222 ..... 3...4",
		".6..1 ..... ..... .6... > .6..1 .6... .6... .6...",
		"7..7. ....5 1.... ....5 > 7777. ....5 1...5 ....5",
	},
	"a stamp for each colour": {
		"....... .1...2. ....... > 3....4. .1...2. ..3..4.",
		"....... .2..... ....1.. ....... > .4..... .2.3... .4..1.. .....3.",
		"........ .1..2... ......1. ........ > 3...4... .1..23.. ..3.4.1. .......3",
	},
	"complete a fragment": {
		"12..... 11...2. ....... > 12..... 11..12. ....11.",
		".3.... 343... ....4. ...... > .3.... 343.3. ...343 ......",
		"56..... .55..6. ....... .6..... ....... > 56..... .55.56. .....55 56..... .55....",
	},
	"take the nearest's colour": {
		"22.5....5.33 > 22.2....3.33",
		"5.44...66.5. > 4.44...66.6.",
		"77..5.....5.11.5 > 77..7.....1.11.1",
	},
	"crop to the largest": {
		"11.... 1...2. ...... > 11 1.",
		"3..... ...444 ....4. > 444 .4.",
		"..5... .55..6 ..5... > .5 55 .5",
		"7..88. ...88. ...8.. > 88 88 8.",
	},
	"enlarge and recolour": {
		"1.3 .1. > 22..33 22..33 ..22.. ..22..",
		"31 .. 1. > 3322 3322 .... .... 22.. 22..",
		".13. > ..2233.. ..2233..",
		"1. 33 > 22.. 22.. 3333 3333",
	},
}

// The everyday run takes each sample in one variant.
func TestSamples(t *testing.T) {
	variants := slices.Sorted(maps.Keys(gridtest.Variants))
	for i, name := range slices.Sorted(maps.Keys(samples)) {
		for _, variant := range grid.If(need.All(), variants, variants[i%len(variants):][:1]) {
			t.Run(name+"/"+variant, func(t *testing.T) {
				task, want := written(gridtest.Variants[variant], samples[name]...)
				wantSolved(t, task, want)
			})
		}
	}
}

func TestSearchRecoversPrograms(t *testing.T) {
	for _, text := range []string{
		"out",
		"out holes paint:4 out",
		"keep:3 crop frame out",
		"frame:w*2:h tile:mirrored out",
		"keep:3 crop frame flip:x out",
		"keep:3 smear:down paint:8 out reset out",
		"out keep:2 halo paint:5 out",
	} {
		t.Run(text, func(t *testing.T) {
			task, want := generated(t, rand.New(rand.NewPCG(1, 1)), text)
			wantSolved(t, task, want)
		})
	}
}

// wantSolved asks for a fit and a right attempt. It tries a small effort first, since most tasks need no more.
func wantSolved(t *testing.T, task grid.Task, want grid.Grid) {
	t.Helper()
	var r Result
	for _, effort := range []float64{little, 5 * little, ample} {
		if r = solve(t, task, Options{Effort: effort}); r.Found && attempted(r, want) {
			return
		}
	}
	t.Errorf("found %s (fits: %t), and the attempts %v; want %v", r.Program, r.Found, r.Answers[0].Attempts, want)
}
