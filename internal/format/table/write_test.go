package table

import "testing"

func TestLiteral(t *testing.T) {
	for text, want := range map[string]string{
		"a-1": "a-1", "-2.5": "-2.5", "+3": "+3", "": "",
		"=1+1": "'=1+1", "-2+3": "'-2+3", "@A1": "'@A1", "a\n =A1": "a\n' =A1", "-inf": "'-inf", "a;=A1": "a;'=A1", "a\t+A1": "a\t'+A1",
	} {
		if got := Literal(text); got != want {
			t.Errorf("%q is written %q, want %q", text, got, want)
		}
	}
}
