package nn

import (
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
)

// checksumKey is where a file's metadata holds its checksum. Files from before there was one lack the key.
const checksumKey = "checksum"

var errChecksum = errors.New("the file is damaged: its content does not match its checksum")

// checksum returns the CRC-32 of a file's other metadata and of its tensors' names and bytes. It does not depend on
// their order in the file, so it still holds after another tool has saved the same content. It is to catch
// accidents, and is quick enough to check the embedded models at every start.
func checksum(meta map[string]string, tensors map[string][]byte) string {
	sum := crc32.NewIEEE()
	for _, key := range slices.Sorted(maps.Keys(meta)) {
		fmt.Fprintf(sum, "%s\x00%s\x00", key, meta[key])
	}
	for _, name := range slices.Sorted(maps.Keys(tensors)) {
		fmt.Fprintf(sum, "%s\x00", name)
		sum.Write(tensors[name])
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

// verify takes the checksum out of f's metadata, if there is one, and reports whether the rest does not match it.
func (f *File) verify() error {
	want, ok := f.Meta[checksumKey]
	if !ok {
		return nil
	}
	delete(f.Meta, checksumKey)
	tensors := make(map[string][]byte, len(f.tensors))
	for name := range f.tensors {
		tensors[name] = f.stored(name)
	}
	if checksum(f.Meta, tensors) != want {
		return errChecksum
	}
	return nil
}
