package main

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/montage"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/learn/teach"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// mirrorInputs are the inputs from which mirroring is taught.
var mirrorInputs = []string{
	"circle . . / . k . / . . .",
	". . square / . . . / triangle . .",
	". . . / k . . / . circle square",
	". triangle . / . . k / . . .",
	"square . . / . . circle / . . .",
	". . k / . square . / circle . .",
}

// mirrorAnalogy is an example and a query of "out mirror shift-down out", in
// shapes that mirrorInputs lack.
var mirrorAnalogy = []string{
	"psi . unseen-1 / . . . / . . .",
	"psi . unseen-1 / unseen-1 . psi / . . .",
	"unseen-2 pi . / . . . / . . .",
}

func mirrored(objects []task.Object) []task.Object {
	objects = slices.Clone(objects)
	for i := range objects {
		objects[i].X = board.Size - 1 - objects[i].X
	}
	return objects
}

// pairPath is the path of a picture that teaches mirroring: before the change for side 0, and after it for side 1.
func pairPath(dir string, pair, side int) string {
	return filepath.Join(dir, "mirror", fmt.Sprintf("%s-%d.png", []string{"before", "after"}[side], pair+1))
}

func writeTeaching(dir string) error {
	for i, cells := range mirrorInputs {
		for side, set := range [][]task.Object{objects(cells), mirrored(objects(cells))} {
			if err := picture.Save(pairPath(dir, i, side), drawRuled(set, generate.Rand(2, 2*i+side))); err != nil {
				return err
			}
		}
	}
	return saveAnalogy(dir, 3, objects(mirrorAnalogy[0]), objects(mirrorAnalogy[1]), objects(mirrorAnalogy[2]))
}

// writeTeachingFigures draws the pairs that teach mirroring, and the analogy that the taught model solves.
// It reads both from the folder examples, and writes to dir.
func writeTeachingFigures(examples, dir string) error {
	const step = montage.Tile + montage.Gap
	sheet := montage.NewSheet(montage.Tile/2+montage.Gap+len(mirrorInputs)*step, montage.Gap+2*step)
	for side, title := range []string{"before", "after"} {
		sheet.Label(title, image.Pt((montage.Tile/2+montage.Gap)/2, montage.Gap+side*step+montage.Tile/2), montage.Ink)
		for i := range mirrorInputs {
			img, err := picture.Load(pairPath(examples, i, side))
			if err != nil {
				return err
			}
			sheet.Place(img, image.Pt(montage.Tile/2+montage.Gap+i*step, montage.Gap+side*step), false)
		}
	}
	if err := picture.Save(filepath.Join(dir, "teach-examples.png"), sheet); err != nil {
		return err
	}

	world, err := teachMirror(context.Background(), filepath.Join(examples, "mirror"))
	if err != nil {
		return err
	}
	res, err := drawAnalogy(examples, world, filepath.Join(dir, "teach-analogy.png"))
	if err == nil && !slices.Contains(res.Program, "mirror") {
		return fmt.Errorf("%s: the program found, %q, does not mirror", examples, res.Program)
	}
	return err
}

// teachMirror teaches the paper world the primitive mirror from the pairs of pictures in dir, as likewise teach does.
func teachMirror(ctx context.Context, dir string) (*likewise.World, error) {
	model, err := latent.Default()
	if err != nil {
		return nil, err
	}
	pairs, _, err := teach.Load(ctx, model, textfile.Input{}, dir)
	if err != nil {
		return nil, err
	}
	taught, err := teach.Teach(ctx, model, "mirror", pairs, 1)
	if err != nil {
		return nil, err
	}
	return worldOf(taught.Model)
}
