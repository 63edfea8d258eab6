package picture

import (
	"io"
	"os"
)

// IsFile reports whether path is meant as a picture: by its extension or, failing that, its content.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	if IsName(path) {
		return err != nil || !info.IsDir()
	}
	if err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	var head [32]byte
	n, _ := io.ReadFull(f, head[:]) // a short file is judged by what it has
	return IsData(head[:n])
}
