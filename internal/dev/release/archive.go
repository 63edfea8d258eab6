package main

// An archive has its files in order, with one date and no owner, so that it depends on nothing else.

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"
)

// date is one that zip can hold in every time zone.
var date = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func writeTarGz(w io.Writer, folder string, all files) error {
	zipped := gzip.NewWriter(w)
	out := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		f := all[name]
		header := &tar.Header{Name: path.Join(folder, name), Mode: int64(f.mode()), Size: int64(len(f.data)), ModTime: date}
		if err := out.WriteHeader(header); err != nil {
			return err
		}
		if _, err := out.Write(f.data); err != nil {
			return err
		}
	}
	return cmp.Or(out.Close(), zipped.Close())
}

func writeZip(w io.Writer, folder string, all files) error {
	out := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		header := &zip.FileHeader{Name: path.Join(folder, name), Method: zip.Deflate, Modified: date}
		header.SetMode(all[name].mode())
		entry, err := out.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(all[name].data); err != nil {
			return err
		}
	}
	return out.Close()
}
