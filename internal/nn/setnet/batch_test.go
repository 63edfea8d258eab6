package setnet

import (
	"reflect"
	"slices"
	"testing"
)

func TestPairUp(t *testing.T) {
	var b Batch
	b.Reset(1)
	for _, objects := range []int{2, 0, 1} {
		b.Add(objects)
	}
	for how, want := range map[Pairing]Pairs{
		{}:              {From: []int{1}, To: []int{0}, Ends: []int{1, 1, 1}},
		{Self: true}:    {From: []int{0, 1, 1, 2}, To: []int{0, 0, 1, 2}, Ends: []int{3, 3, 4}},
		{Ordered: true}: {From: []int{0, 1}, To: []int{1, 0}, Ends: []int{1, 2, 2}},
		AllPairs:        {From: []int{0, 0, 1, 1, 2}, To: []int{0, 1, 0, 1, 2}, Ends: []int{2, 4, 5}},
	} {
		if got := b.PairUp(how); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: got %v, want %v", how, got, want)
		}
	}
}

func TestAReusedBatchStartsAtZero(t *testing.T) {
	var b Batch
	b.Reset(2)
	copy(b.Add(2).Data, []float32{1, 2, 3, 4})
	b.Reset(3)
	if got := b.Add(1).Data; !slices.Equal(got, []float32{0, 0, 0}) || !slices.Equal(b.Ends, []int{1}) {
		t.Errorf("got the row %v, and ends %v", got, b.Ends)
	}
}
