package disk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks bounds a chain of symbolic links, at the depth where Linux does.
const maxLinks = 40

// Write gives the file at path the content data, or leaves it as it was.
// It makes missing folders, follows symbolic links, and keeps the permissions
// of a file that it replaces. A device or a pipe is written into, not replaced.
//
// Write does not wait for the disk: it guards against a failed or interrupted
// run, not against a power cut, so that a batch of thousands stays quick.
func Write(path string, data []byte) error {
	return Explain(path, write(path, data))
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	switch {
	case path == "":
		return err
	case err != nil && os.IsPathSeparator(path[len(path)-1]):
		return errFolder
	case err != nil:
		return replace(path, data, nil)
	case old.IsDir():
		return errFolder
	}
	if stream := streamInto(old); stream != nil {
		_, err = stream.Write(data)
		return err
	}
	// A rename would replace even a read-only file; opening it asks permission.
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if old.Mode().IsRegular() {
		f.Close()
		return replace(path, data, old)
	}
	_, err = f.Write(data)
	return cmp.Or(err, f.Close())
}

// streamInto returns the standard stream that leads to a file, if one does. The
// shell may have pointed /dev/stdout at a plain file, which it holds open.
func streamInto(file fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, file) {
			return stream
		}
	}
	return nil
}

// replace writes a new file beside the target and renames it into place.
func replace(path string, data []byte, old fs.FileInfo) error {
	path, err := follow(path)
	if err != nil {
		return err
	}
	// Split, unlike Dir and Join, leaves "link/.." for the system to resolve.
	dir, _ := filepath.Split(path)
	if err := os.MkdirAll(cmp.Or(dir, "."), 0o777); err != nil {
		return fmt.Errorf("cannot make its folder: %w", Explain(dir, err))
	}
	// os.CreateTemp would give mode 0600 whatever the umask.
	temp := dir + "." + rand.Text() + ".tmp"
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	_, err = f.Write(data)
	if err = cmp.Or(err, f.Close()); err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		os.Remove(temp)
	}
	return err
}

// follow returns the end of a chain of symbolic links, which need not exist.
func follow(path string) (string, error) {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // not a link, so the chain ends here
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target
		}
		path = target
	}
	return "", errors.New("is a loop of symbolic links")
}
