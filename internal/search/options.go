package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

const (
	// DefaultDepth is twice the length of the paper's longest programs, as a
	// search that is not exhaustive seldom finds the shortest.
	DefaultDepth = 40
	// DefaultWidth is the paper's.
	DefaultWidth = 500

	// maxDepth is the length of the longest program that can be read back.
	maxDepth = 10_000
)

// A Searcher looks for a program. It is safe for concurrent use.
type Searcher func(context.Context, Domain) Result

// Options choose a search. The zero value is cover search.
type Options struct {
	// Name is one of [Names].
	Name string
	// Depth is the greatest length of a program, for all but cover. Zero means DefaultDepth.
	Depth int

	// Width, Guide and Unmerged are for beam. Zero means DefaultWidth, and nil the world's own guide.
	Width int
	Guide Guider
	// Unmerged lets the beam hold several programs that leave the machine in the same state, as in the paper.
	Unmerged bool

	// Bare leaves cover search's analysis out of the other searches, so that
	// they can be timed alone. No answer is then determined or has a rival.
	Bare bool
}

// A kind is one way to search.
type kind struct {
	name string
	find func(context.Context, Domain, Options) Result
	// byPrograms marks a search that enumerates programs up to a depth, and relies on
	// cover search to say whether an answer is determined. A guided one also has a width and a guide.
	byPrograms, guided bool
}

// kinds lists the searches, the default first.
var kinds = []kind{
	{name: "cover", find: func(ctx context.Context, w Domain, _ Options) Result { return Cover(ctx, w) }},
	{name: "bfs", find: naive, byPrograms: true},
	{name: "pruned", find: pruned, byPrograms: true},
	{name: "beam", find: beam, byPrograms: true, guided: true},
}

// Names lists the searches, the default first.
func Names() []string { return namesOf(func(kind) bool { return true }) }

func namesOf(wanted func(kind) bool) (names []string) {
	for _, k := range kinds {
		if wanted(k) {
			names = append(names, k.name)
		}
	}
	return names
}

// anyOf writes a list as "a, b or c".
func anyOf(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// New returns the search that o describes.
func New(o Options) (Searcher, error) {
	i := slices.IndexFunc(kinds, func(k kind) bool { return o.Name == "" || strings.EqualFold(k.name, o.Name) })
	if i < 0 {
		return nil, fmt.Errorf("unknown search %q (use %s)", o.Name, anyOf(Names()))
	}
	k := kinds[i]
	if err := k.check(o); err != nil {
		return nil, err
	}
	o.Depth, o.Width = cmp.Or(o.Depth, DefaultDepth), cmp.Or(o.Width, DefaultWidth)
	find := func(ctx context.Context, w Domain) Result {
		if d, ok := w.(PathDependent); ok && k.byPrograms {
			w = d.OnRawLatents()
		}
		return k.find(ctx, w, o)
	}
	switch {
	case !k.byPrograms:
		return find, nil
	case o.Bare:
		return withBlankVerdicts(find), nil
	}
	return withVerdicts(find), nil
}

func (k kind) check(o Options) error {
	switch {
	case o.Depth < 0 || o.Depth > maxDepth:
		return fmt.Errorf("depth is %d, outside 1 to %d", o.Depth, maxDepth)
	case o.Width < 0:
		return fmt.Errorf("width is %d, but must be at least 1", o.Width)
	case !k.guided && (o.Width != 0 || o.Guide != nil || o.Unmerged):
		return fmt.Errorf("%s search has no width or guide (they are for the search called %s)", k.name, anyOf(namesOf(func(k kind) bool { return k.guided })))
	case !k.byPrograms && o.Depth != 0:
		return fmt.Errorf("%s search has no depth (it is for the search called %s)", k.name, anyOf(namesOf(func(k kind) bool { return k.byPrograms })))
	}
	return nil
}

// withBlankVerdicts wraps a search so that its results have a verdict for each query, though none is determined.
func withBlankVerdicts(find Searcher) Searcher {
	return func(ctx context.Context, w Domain) Result {
		res := find(ctx, w)
		if res.Found {
			res.Verdicts = make([]Verdict, w.Problem().Queries)
		}
		return res
	}
}
