package main

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/likewise/likewise/internal/format/disk"
)

// galleryPath is the folder of the studio's gallery. It holds copies of some examples, since a Go
// package can embed only files that lie under its own folder.
const galleryPath = "internal/ui/web/page/gallery"

// galleryPatterns select the examples to copy.
var galleryPatterns = []string{
	"*.png", "choice/*.png", "grid/task.json", "puzzle/*", "series/*", "odd/*",
	"photos/before-*", "photos/after-*", "photos/query.*", "scene/before-*", "scene/after-*", "scene/query.*",
}

func writeGallery(examples, gallery string) error {
	for _, pattern := range galleryPatterns {
		names, err := fs.Glob(os.DirFS(examples), pattern)
		if err != nil {
			return err
		}
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(examples, name))
			if err != nil {
				return err
			}
			if err := disk.Write(filepath.Join(gallery, name), data); err != nil {
				return err
			}
		}
	}
	return nil
}
