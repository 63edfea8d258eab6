package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGallery(t *testing.T) {
	const name = `</h3><script>alert("x")</script>`
	attempt := Compare(name, [][]int{{0, 4, 4}, {9, 9, 7}}, [][]int{{0, 4, 4}, {9, 1, 7}})
	attempt.Program = name
	g := Gallery{Title: name, Settings: []Setting{{name, name}}, Totals: [][]string{{name, name}}, Tasks: []GalleryTask{
		{Name: name, Group: Misses, Notes: []string{name}, Tests: []Strip{{name, []Panel{attempt}}}},
	}}
	dir := t.TempDir()
	if err := g.Write(dir, nil); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(dir, PageFile))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"<!DOCTYPE html>": true, "Content-Security-Policy": true, ".strips {": true,
		"<script": false, "src=": false, "url(": false, "&lt;script&gt;": true, "Misses (1)": true, "Hits": false, ": 1 wrong": true,
		"<pre>0<b>44</b>\n99<b>7</b>\n</pre>":   true,
		`<path stroke="#ffdc00" d="M1 0.5H3"/>`: true,
		`class="mark" d="M1.1 1.1h`:             true,
	} {
		if strings.Contains(string(data), text) != want {
			t.Errorf("the page holds %q: %t, want %t", text, !want, want)
		}
	}
}

func TestCompare(t *testing.T) {
	for want, truth := range map[string][][]int{"a": nil, "a: right": {{1, 2}}, "a: 2 wrong": {{2, 1}}, "a: wrong size": {{1}, {2}}} {
		if got := Compare("a", [][]int{{1, 2}}, truth).Title; got != want {
			t.Errorf("against %v: got %q, want %q", truth, got, want)
		}
	}
}
