package lab

import (
	"context"
	"iter"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// Schema names the columns of a file of the task's samples.
func (t Task) Schema() setfile.Schema {
	schema := setfile.Schema{Answer: setfile.Column{Categories: t.Classes}}
	for _, name := range t.Features {
		schema.Features = append(schema.Features, setfile.Column{Name: name})
	}
	return schema
}

// Sets yields samples as a file holds them, until ctx ends.
func Sets(ctx context.Context, samples []setnet.Sample) iter.Seq[setfile.Set] {
	return func(yield func(setfile.Set) bool) {
		for _, s := range samples {
			if ctx.Err() != nil || !yield(setfile.Widen(s.Objects.Data, s.Objects.Cols, s.Answer)) {
				return
			}
		}
	}
}
