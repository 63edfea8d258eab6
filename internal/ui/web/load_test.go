package web

import (
	"fmt"
	"image"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const clients = 20

// A sample is a request, and the status and answer that it should get unless the server is busy.
type sample struct {
	body   string
	status int
	answer string
}

func mixedSamples(tb testing.TB) []sample {
	tb.Helper()
	huge := encodePNG(image.NewGray(image.Rect(0, 0, 4000, 4000)))
	return []sample{
		{shiftTask, 200, "[square at (1, 1)] []"},
		{shiftTask + strings.Repeat(" ", 1<<20), 200, "[square at (1, 1)] []"},
		{gridTask, 200, "[] [[6 6 4]]"},
		{pictureTask(tb), 200, "[square at (1, 0) unseen at (0, 1) pi at (2, 1) circle at (0, 2) circle at (1, 2) circle at (2, 2)] []"},
		{shiftTask[:50], 400, ""},
		{strings.Repeat("[", 1<<16), 400, ""},
		{taskOfPictures(huge, huge, huge), 413, ""},
		{strings.Repeat(" ", maxBodyBytes+1), 413, ""},
	}
}

// crowd has each client post samples at random while more reports true. It counts the replies, and those that say busy.
func crowd(tb testing.TB, url string, samples []sample, more func(sent int) bool) (replies, busy int64) {
	tb.Helper()
	var replied, refused atomic.Int64
	var group sync.WaitGroup
	for client := range clients {
		group.Go(func() {
			rng := rand.New(rand.NewPCG(1, uint64(client)))
			for sent := 0; more(sent); sent++ {
				s := samples[rng.IntN(len(samples))]
				r, err := try(newRequest(tb, http.MethodPost, url+"/api/solve", strings.NewReader(s.body)))
				answer := ""
				if len(r.Answers) > 0 {
					answer = fmt.Sprint(r.Answers[0].Objects, r.Answers[0].Grid)
				}
				replied.Add(1)
				if r.status == http.StatusServiceUnavailable && r.Error != "" {
					refused.Add(1)
				} else if err != nil || r.status != s.status || answer != s.answer || (answer == "") == (r.Error == "") {
					tb.Errorf("%.40q: got %d %q %q (%v), want %d %q", s.body, r.status, answer, r.Error, err, s.status, s.answer)
					return
				}
			}
		})
	}
	group.Wait()
	return replied.Load(), refused.Load()
}

func TestCrowd(t *testing.T) {
	s, url := start(t, Config{Timeout: time.Hour})
	s.limits.wait = time.Hour
	if _, busy := crowd(t, url, mixedSamples(t), func(sent int) bool { return sent < 2 }); busy > 0 {
		t.Errorf("%d requests were refused, though there was room for all", busy)
	}
}

// BenchmarkCrowd runs the crowd for six turns of 10 s, whatever -benchtime says. It reports the
// memory that is live after the first and the last, and all that the process has from the system.
func BenchmarkCrowd(b *testing.B) {
	const turns, turn = 6, 10 * time.Second
	_, url := start(b, Config{})
	samples := mixedSamples(b)
	var replies, busy int64
	var live, system []float64
	for range turns {
		end := time.Now().Add(turn)
		r, refused := crowd(b, url, samples, func(int) bool { return time.Now().Before(end) })
		replies, busy = replies+r, busy+refused
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&memory)
		live, system = append(live, float64(memory.HeapAlloc)/1e6), append(system, float64(memory.Sys)/1e6)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(replies), "replies")
	b.ReportMetric(float64(busy), "busy")
	b.ReportMetric(live[0], "first-live-MB")
	b.ReportMetric(live[turns-1], "last-live-MB")
	b.ReportMetric(system[0], "first-system-MB")
	b.ReportMetric(slices.Max(system), "last-system-MB")
}
