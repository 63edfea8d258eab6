package jsonfile

import (
	"strings"
	"testing"
)

func TestPaddingOfAnyLengthIsIgnored(t *testing.T) {
	for _, length := range []int{1, maxLookahead - 1, maxLookahead, 3 * maxLookahead} {
		pad := strings.Repeat(" ", length)
		for name, text := range map[string]string{"lines": pad + "{}" + pad + "\n{}" + pad, "a list": "[{}" + pad + ",{}" + pad + "]" + pad} {
			r, records := NewReader(strings.NewReader(text), Options{}), 0
			for ; r.More(); records++ {
				if err := r.Next().Err; err != nil {
					t.Errorf("%s padded by %d: %v", name, length, err)
				}
			}
			if records != 2 || r.Err() != nil {
				t.Errorf("%s padded by %d: got %d records, and the error %v", name, length, records, r.Err())
			}
		}
	}
}
