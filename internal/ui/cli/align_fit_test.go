package cli

import "testing"

func TestErrorsAreWrittenPlainly(t *testing.T) {
	for v, want := range map[float64]string{0: "0", 1.5e-5: "1.50e-05", 0.295: "0.295", 51: "51.0", 99.97: "100", 270.2: "270", 1470.4: "1470"} {
		if got := significant(v, 3); got != want {
			t.Errorf("%v: got %s, want %s", v, got, want)
		}
	}
}
