package term_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// Package machine's tests compare every part of an object rule with the results of the first release.

func apply(tb testing.TB, word string, input grid.Grid) (grid.Grid, bool) {
	tb.Helper()
	r, err := term.ParseRule(word)
	if err != nil {
		tb.Fatalf("%s: %v", word, err)
	}
	return r.Apply(input)
}

func TestObjectRules(t *testing.T) {
	for _, c := range []struct{ clauses, in, want string }{
		{"parts/all/body/erase+parts/all/slide.right/own", "1..2.", "..1.2"},
		{"cells/all/body/erase+cells/all/pile.right/own", "1..2.", "...12"},
		{"parts/colour=1/trail.right/own/behind", "1.2..", "11211"},
		{"parts/colour=1/trail-until-hit.right/3", "1.2..", "132.."},
		{"parts/all/join-halfway.horizontal/own", "1...2", "11.22"},
		{"parts/all/interior/erase", "1111.22", "1..1.22"},
		{"groups/all/mirror/own", ".122.", ".221."},
		{"groups/all/swap-colours/own", ".122.", ".211."},
		{"groups/all/unfold.right/own", "12...", "1221."},
		{"groups/all/repeat-spaced.right/own", "12.....", "12.12.1"},
		{"everything/all/continue.right/own", "1.21.2.....", "1.21.21.21."},
		{"parts/not-most-size*not-on-border/body/like-largest", "1.2.33.", "1.3.33."},
		{"parts/unique-shape/body/9", "1.2.33", "1.2.99"},
		{"parts/all/ray.diagonal/own", "... .1. ...", "1.1 .1. 1.1"},
		{"parts/all/bouncing-ray.down-right/2", "1.... ..... .....", "1...2 .2.2. ..2.."},
		{"parts/colour=2/flood/own", "2.1. ..1.", "221. 221."},
		{"parts/colour=1/row-first-to.nearest/3/behind", "1.. ... ..2", "133 ..3 ..2"},
		{"rooms/most-filled/body/major", "1.5.2 ..52. ..5..", "1.522 ..522 ..522"},
		{"blocks/least-size/body/erase", "111 11. ..1", "11. 11. ..."},
		{"parts/all/symmetrise.mirror/2/behind", "111 .1. 11.", "111 .1. 112"},
		{"groups/all/complete.scaled/own", "112...... .......22 .......22", "112...... ...111122 ...111122"},
		{"parts/all/field.--3/own", ".1.....", ".13.3.3"},
		{"groups/all/grow-by-colours.right/3", "12...4..", "1233.43."},
		{"parts/colour=1/step-by-size.right/2", "11....", "1122.."},
		{"parts/colour=1/flow-right.right/own", "1.2. ....", "112. .111"},
		{"parts/colour=1/into.largest/own", "1..222", "1..122"},
		{"rows/all/body/majority", "1.. 22.", "... 222"},
		{"parts/all/stamp.2-o/own", ".11..", "2111."},
		{"parts/colour-of-host=-1/body/9", "12.3", "12.9"},
		{"parts/min-size=-1*not-size=-1*not-colour=12*not-min-size=99999999999/body/9", "1.", "9."},
		{"cells/within-largest/body/9", "3.", "9."},
		{"cells/colour=1/onto-each.colour2/own", "1.2.22.2", "1.1.22.1"},
		{"cells/place=0/onto-each.host/3", "11.11.112", "31.31.112"},
		{"parts/all/onto-each.socket/3", "1.22.2", "132232"},
	} {
		if got, ok := apply(t, "objects:on=0+"+c.clauses, gridtest.Grid(c.in)); !ok || !got.Equal(gridtest.Grid(c.want)) {
			t.Errorf("%s on %s gives %v, want %s", c.clauses, c.in, got, c.want)
		}
	}
}

// Relations find nothing among so many objects, but these two words never had that limit.
func TestWordsThatWorkOnCrowdedGrids(t *testing.T) {
	input := gridtest.Grid(strings.Repeat("112.", 25) + " " + strings.Repeat(strings.Repeat(".", 100)+" ", 2) + strings.Repeat("3.", 50) + " " + strings.Repeat(".4", 50))
	for clause, at := range map[string]image.Point{"parts/colour=2/step1.across-host/9": {2, 1}, "cells/odd-in-group/body/9": {1, 0}} {
		if got, ok := apply(t, "objects:"+clause, input); !ok || got.At(at.X, at.Y) != 9 {
			t.Errorf("%s does not paint %v", clause, at)
		}
	}
}

func TestTiledRules(t *testing.T) {
	ruled := func(text string) grid.Grid {
		tiles := gridtest.Grid(text)
		g, _ := grid.Draw(3*tiles.W-1, 3*tiles.H-1, func(x, y int) uint8 { return grid.If(x%3 == 2 || y%3 == 2, 5, tiles.At(x/3, y/3)) })
		return g
	}
	const word = "tiles:on=0+parts/all/holes/4"
	if got, ok := apply(t, word, ruled("111. 1.1. 111.")); !ok || !got.Equal(ruled("111. 141. 111.")) {
		t.Errorf("%s gives %v, %v", word, got, ok)
	}
	if _, ok := apply(t, word, gridtest.Grid("123 456 789")); ok {
		t.Errorf("%s applies to a grid without lines", word)
	}
}

func TestRuleErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "is not segmentation/condition/shape/colour",
		"on=12+parts/all/body/1":     `background "12"`,
		"on=1":                       "0 clauses",
		"bits/all/body/1":            `segmentation "bits"`,
		"parts/size=x/body/1":        `condition "size=x"`,
		"parts/most-colour/body/1":   `condition "most-colour"`,
		"parts/all/stamp.1.22/own":   `action "stamp.1.22"`,
		"parts/all/body/1+x/all/a/b": "clause 2",
		"parts/" + strings.Repeat("solid*", 8) + "solid/body/1": "more than 8 conditions",
		"parts/all/body/10":           `ink "10"`,
		"parts/all/body/1/everywhere": "neither behind nor on-figures",
	} {
		if _, err := term.ParseRule("objects:" + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseRule(f *testing.F) {
	f.Add("objects:on=0+parts/colour=2/body/erase+parts/not-most-size*min-holes=10000/slide.from-colour3/like-host/behind")
	f.Add("objects:cells/unique-colour-of-nearest/field.4-4.-o-.4-4/own")
	f.Add("tiles:groups/all/complete.turned.scaled/other-of-largest")
	f.Fuzz(func(t *testing.T, word string) {
		r, err := term.ParseRule(word)
		if err != nil {
			return
		}
		input := gridtest.Grid("11.2 .1.. 3..3")
		if got, ok := r.Apply(input); ok && (!grid.SameSize(got, input) || slices.Max(got.Cells) >= grid.Colours) {
			t.Errorf("%s gives %v", word, got)
		}
	})
}
