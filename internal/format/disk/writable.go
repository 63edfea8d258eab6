package disk

import (
	"os"
	"path/filepath"
)

// CheckWritable reports a path that Write is sure to fail on, so that a command
// can refuse before its long work and not after. It leaves nothing behind.
func CheckWritable(path string) error { return Explain(path, checkWritable(path)) }

func checkWritable(path string) error {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return err
	case err == nil && info.IsDir(), os.IsPathSeparator(path[len(path)-1]):
		return errFolder
	case err == nil && (!info.Mode().IsRegular() || streamInto(info) != nil):
		return nil
	case err == nil:
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		f.Close()
	}
	target, err := follow(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(target)
	for _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir) // Write would make it
	}
	probe, err := os.CreateTemp(dir, ".*.tmp")
	if err != nil {
		return err
	}
	probe.Close()
	return os.Remove(probe.Name())
}
