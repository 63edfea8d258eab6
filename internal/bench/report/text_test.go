package report

import "testing"

func TestDuration(t *testing.T) {
	for seconds, want := range map[float64]string{0: "0s", 0.00012345: "123µs", 0.019649: "19.6ms", 61.26: "1m1.3s"} {
		if got := Duration(seconds).String(); got != want {
			t.Errorf("%v seconds is %s, want %s", seconds, got, want)
		}
	}
}
