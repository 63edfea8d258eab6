package disk

import (
	"os"
	"path/filepath"
)

// CheckWritable reports a path that Write is sure to fail on, so that a command
// can refuse before its long work and not after. It leaves nothing behind.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return Explain(path, err)
	case err == nil && info.IsDir(), os.IsPathSeparator(path[len(path)-1]):
		return Explain(path, errFolder)
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	dir := filepath.Dir(path)
	for _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir) // Write would make it
	}
	probe, err := os.CreateTemp(dir, ".*.tmp")
	if err != nil {
		return Explain(path, err)
	}
	probe.Close()
	return os.Remove(probe.Name())
}
