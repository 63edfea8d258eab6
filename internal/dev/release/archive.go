package main

// Archives list their files in sorted order, with a fixed date and no owner, so that the same files
// always give the same bytes.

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

// date is the modification time of every file. Zip cannot store one before 1980, such as the Unix epoch.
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
