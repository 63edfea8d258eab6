package browser

import (
	"slices"
	"testing"
)

// timed is a script that makes an edit, and returns the milliseconds until the frame that shows its answer has been drawn.
const timed = `new Promise(done => {
	const start = performance.now();
	new MutationObserver((_, watcher) => {
		watcher.disconnect();
		Promise.all([...document.querySelectorAll("#answer-0 img")].map(image => image.decode()))
			.then(() => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start))));
	}).observe(document.querySelector("#answer-0"), {childList: true});
	%s;
})`

// BenchmarkEdit reports the time from an edit in the paper world to its answer on the screen.
func BenchmarkEdit(b *testing.B) {
	const penTap = `for (const key of [" ", " "]) document.querySelector("#query-0-sheet").dispatchEvent(new KeyboardEvent("keydown", {key}))`
	for _, c := range []struct{ name, task, edit string }{
		{"query", "Each shape stays", `document.querySelector("#query-0-1-1").click()`},
		{"example", "Each shape stays", `document.querySelector("#after-0-1-1").click()`},
		{"sketch", "Handwriting", penTap},
		{"photos", "Skewed photos", penTap},
	} {
		b.Run(c.name, func(b *testing.B) {
			t := open(b)
			t.click("#gallery-open")
			t.pick(c.task)
			t.sees("#steps", "out")
			var times []float64
			for b.Loop() {
				times = append(times, eval[float64](t, timed, c.edit))
				eval[bool](t, "new Promise(done => setTimeout(done, 250, true))") // a pause between edits, as a person would make
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)-1], "worst-ms")
		})
	}
}
