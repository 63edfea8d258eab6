package teach

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

const (
	// At these limits, a step of training considers some 40,000 links between objects.
	maxExamples = 10_000
	maxObjects  = 4 * board.Cells

	// readTogether is how many examples' pictures are in memory at once. Pictures
	// that are read together help to locate the board in each other.
	readTogether = 20
)

// Load reads examples, and also returns the files that it read. The paths are
// pictures, before and after in turn, or else any of task files, folders, and "-"
// for stdin. A folder holds task files, or pictures whose names pair up by
// having "before" and "after" in them.
func Load(ctx context.Context, m *latent.Model, in textfile.Input, paths ...string) (examples []Example, files []string, err error) {
	sets, files, err := gather(in, paths)
	if err != nil {
		return nil, nil, err
	}
	for _, set := range sets {
		for pairs := range slices.Chunk(set, readTogether) {
			some, err := read(ctx, m, pairs)
			if err != nil {
				return nil, nil, err
			}
			examples = append(examples, some...)
		}
	}
	return examples, files, nil
}

// gather returns the pairs of each task, with their pictures unopened.
func gather(in textfile.Input, paths []string) (sets [][]taskfile.StoredPair, files []string, err error) {
	if len(paths) == 1 {
		if pictures := pairedPictures(paths[0]); pictures != nil {
			paths = pictures
		}
	}
	if slices.ContainsFunc(paths, picture.IsFile) {
		if len(paths)%2 != 0 {
			return nil, nil, fmt.Errorf("%s: pictures come in pairs, before and after, but there are %d", paths[len(paths)-1], len(paths))
		}
		if len(paths) > 2*maxExamples {
			return nil, nil, tooMany(paths[2*maxExamples])
		}
		var set []taskfile.StoredPair
		for pair := range slices.Chunk(paths, 2) {
			set = append(set, taskfile.StoredPair{
				Input: taskfile.Pictured(pair[0]), Output: taskfile.Pictured(pair[1]),
			})
		}
		return [][]taskfile.StoredPair{set}, paths, nil
	}
	count := 0
	for e := range taskfile.Read(in, paths...) {
		set, err := e.Pairs()
		if err != nil {
			return nil, nil, err
		}
		count += len(set)
		if count > maxExamples {
			return nil, nil, tooMany(e.Name)
		}
		sets, files = append(sets, set), append(files, e.Files...)
	}
	return sets, files, nil
}

func tooMany(place string) error {
	return fmt.Errorf("%s: more than %d examples in all (twenty are usually enough)", place, maxExamples)
}

// pairedPictures returns each picture in dir whose name has "before" in it,
// followed by its "after". It returns nil if dir has a task file to say what pairs up.
func pairedPictures(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // reading it as a task reports any fault
	after := strings.NewReplacer("before", "after", "Before", "After", "BEFORE", "AFTER")
	for _, e := range entries {
		switch name := e.Name(); {
		case name[0] == '.':
		case taskfile.IsName(name):
			return nil
		case picture.IsName(name) && after.Replace(name) != name:
			paths = append(paths, filepath.Join(dir, name), filepath.Join(dir, after.Replace(name)))
		}
	}
	return paths
}

// read turns the boards of some examples, listed or pictured, into sets of objects.
func read(ctx context.Context, m *latent.Model, pairs []taskfile.StoredPair) ([]Example, error) {
	var unopened []taskfile.StoredBoard
	for _, p := range pairs {
		unopened = append(unopened, p.Input, p.Output)
	}
	boards, err := taskfile.Open(unopened, taskfile.MaxPixels)
	if err != nil {
		return nil, err
	}
	_, detections, err := m.ReadBoards(ctx, boards)
	if err != nil {
		return nil, err
	}
	examples := make([]Example, len(pairs))
	for i := range examples {
		names, e, in, out := shapeNames{model: m}, &examples[i], 2*i, 2*i+1
		e.Place = strings.TrimSuffix(boards[in].Place, ".input")
		if e.Input, err = objectsOf(boards[in], names.input(detections[in])); err != nil {
			return nil, err
		}
		if e.Output, err = objectsOf(boards[out], names.output(detections[out])); err != nil {
			return nil, err
		}
	}
	return examples, nil
}

// objectsOf returns the set of a board's objects, listed or drawn.
func objectsOf(b task.Board, drawn []task.Object) (_ []task.Object, err error) {
	if b.Grid != nil {
		return nil, fmt.Errorf("%s: a grid of colours, but the paper world takes pictures and lists of objects", b.Place)
	}
	objects := slices.Concat(b.Objects, drawn)
	for i, o := range objects {
		if objects[i], err = board.Clean(o); err != nil {
			return nil, fmt.Errorf("%s[%d]: %w", b.Place, i, err)
		}
	}
	objects = board.Set(objects)
	if len(objects) > maxObjects {
		return nil, fmt.Errorf("%s: %d objects, over the limit of %d in an example to teach from", b.Place, len(objects), maxObjects)
	}
	return objects, nil
}
