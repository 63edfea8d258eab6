package worldfile

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world/scene"
)

// listShapes returns the pictures in a folder, as the world file names it.
func listShapes(worldFile, written string) (files []string, err error) {
	finder := disk.NewFinder(worldFile)
	folder, _ := finder.Find(written)
	if info, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the folder %.200q is not found (paths are relative to the world file)", written)
	} else if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%.200q is not a folder (name the folder that holds the pictures)", written)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, disk.Explain(folder, err)
	}
	for _, e := range entries {
		path := filepath.Join(folder, e.Name())
		// A broken link is kept, to be reported. Opening a pipe would hang.
		if info, err := os.Stat(path); e.Name()[0] != '.' && (err != nil || info.Mode().IsRegular()) && picture.IsFile(path) {
			files = append(files, path)
		}
	}
	files = withoutSources(files)
	switch {
	case len(files) == 0:
		return nil, fmt.Errorf("the folder %.200q holds no picture (put one in it for each shape, such as boat.png, or leave the key out)", written)
	case len(files) > scene.MaxShapes:
		return nil, fmt.Errorf("the folder %.200q holds %d pictures (keep at most %d; tasks may still show other objects)", written, len(files), scene.MaxShapes)
	}
	return files, nil
}

// withoutSources leaves out notes, and the files from which others were exported, such as boat.xcf beside boat.png.
func withoutSources(files []string) []string {
	stem := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	isPlain := func(path string) bool { return picture.CheckName(path) == nil }
	exported := make(map[string]bool)
	for _, path := range files {
		exported[stem(path)] = exported[stem(path)] || isPlain(path)
	}
	return slices.DeleteFunc(files, func(path string) bool {
		return picture.IsOfficeName(path) || exported[stem(path)] && !isPlain(path)
	})
}

// loadShapes reads a shape from each file, and names it after the file.
func loadShapes(ctx context.Context, files []string) ([]scene.Shape, error) {
	shapes, sprites := make([]scene.Shape, len(files)), make([]*sprite.Sprite, len(files))
	for i, path := range files {
		name := fold(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
		if err := scene.CheckName(name); err != nil {
			return nil, fmt.Errorf("%s: rename the file: %w", path, err)
		}
		if j := slices.IndexFunc(shapes, func(s scene.Shape) bool { return s.Name == name }); j >= 0 {
			return nil, fmt.Errorf("%s and %s would both be called %q (rename or remove one)", files[j], path, name)
		}
		shapes[i].Name = name
	}
	for i, path := range files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		img, err := picture.Load(path)
		if err != nil {
			return nil, err
		}
		// The model stores the shrunken picture, so that is the one to check for being blank or like another.
		if found := sprite.New(img, 1); found != nil {
			shapes[i].Picture = shrink(found.Image())
			sprites[i] = sprite.New(shapes[i].Picture, 1)
		}
		if sprites[i] == nil {
			return nil, fmt.Errorf("%s is blank (show one object, with some transparent or plain ground around it)", path)
		}
		if j := slices.IndexFunc(sprites[:i], func(s *sprite.Sprite) bool { return sprite.Alike(s, sprites[i]) }); j >= 0 {
			return nil, fmt.Errorf("%s and %s look alike (remove one: colour, size, turn and mirroring do not make another shape)", files[j], path)
		}
	}
	return shapes, nil
}

// shrink scales a cut-out object down to the size that a model holds, and adds a
// transparent margin. Without that, a square would fill its picture and look like background.
func shrink(src *image.NRGBA) *image.NRGBA {
	const margin = 2 // pixels
	const room = scene.MaxShapeSide - 2*margin
	size, scaler := src.Rect.Size(), draw.NearestNeighbor
	if longer := max(size.X, size.Y); longer > room {
		size, scaler = image.Pt(max(1, (size.X*room+longer/2)/longer), max(1, (size.Y*room+longer/2)/longer)), draw.CatmullRom
	}
	dst := image.NewNRGBA(image.Rect(0, 0, size.X+2*margin, size.Y+2*margin))
	scaler.Scale(dst, dst.Rect.Inset(margin), src, src.Rect, draw.Src, nil)
	return dst
}
