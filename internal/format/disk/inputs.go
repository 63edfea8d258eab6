package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

// Inputs is the set of files that a command reads, kept so that it never
// writes over one. The zero value is empty, and is safe for concurrent use.
type Inputs struct {
	mu    sync.Mutex
	paths map[fileID]string
}

// Add records files as inputs. It ignores those that do not exist, and
// devices and pipes, which lose nothing by being written to.
func (in *Inputs) Add(paths ...string) {
	for _, path := range paths {
		id, ok := identify(path)
		if !ok {
			continue
		}
		in.mu.Lock()
		if in.paths == nil {
			in.paths = make(map[fileID]string)
		}
		in.paths[id] = path
		in.mu.Unlock()
	}
}

// Check refuses an output that is one of the inputs, under any name.
func (in *Inputs) Check(output string) error {
	id, ok := identify(output)
	if !ok {
		// Write makes missing folders, after which "new/../input" exists.
		if id, ok = identify(filepath.Clean(output)); !ok {
			return nil
		}
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if input, ok := in.paths[id]; ok {
		return fmt.Errorf("%s: would overwrite the input %s (choose another name for the output)", output, input)
	}
	return nil
}

// A fileID is what os.SameFile compares, in a form that can key a map.
type fileID struct{ device, index uint64 }

func identify(path string) (fileID, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return fileID{}, false
	}
	return systemID(path, info)
}
