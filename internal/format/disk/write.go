package disk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// maxLinks is the longest chain of symbolic links that is followed, as on Linux.
const maxLinks = 40

// Write gives the file at path the content data, or leaves it as it was.
// It makes missing folders, follows symbolic links, and keeps the permissions
// of a file that it replaces. A device or a pipe is written into, not replaced.
//
// Write does not wait for the disk: it guards against a failed or interrupted
// run, not against a power cut, so that a batch of thousands stays quick.
func Write(path string, data []byte) error {
	t, err := findTarget(path)
	switch {
	case err != nil:
	case t.stream != nil:
		_, err = t.stream.Write(data)
	case t.special:
		err = os.WriteFile(path, data, 0o666)
	default:
		err = t.replace(data)
	}
	return Explain(path, err)
}

// CheckWritable reports a path that Write is sure to fail on, so that a command
// can refuse before its long work and not after. It leaves nothing behind.
func CheckWritable(path string) error {
	t, err := findTarget(path)
	if err != nil || t.stream != nil || t.special {
		return Explain(path, err)
	}
	// Write would make the missing folders, so try the nearest that exists.
	dir := filepath.Dir(t.path)
	for !Exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	probe, err := os.CreateTemp(dir, ".*.tmp")
	if err == nil {
		probe.Close()
		err = os.Remove(probe.Name())
	}
	return Explain(path, err)
}

// IsStream reports whether Write would add to what is at path, as to a pipe or a terminal, and not replace it.
func IsStream(path string) bool {
	t, _ := findTarget(path)
	return t.stream != nil || t.special
}

// A target is what a path to be written leads to: one of three things.
type target struct {
	stream  *os.File    // standard output or standard error
	special bool        // a device or a pipe
	path    string      // an ordinary file, after following links
	old     fs.FileInfo // that file, if it exists already
}

func findTarget(path string) (target, error) {
	old, err := os.Stat(path)
	switch {
	case path == "":
		return target{}, err
	case err == nil && old.IsDir(), os.IsPathSeparator(path[len(path)-1]):
		return target{}, errFolder
	case err == nil:
		// The shell may have redirected /dev/stdout to an ordinary file. It holds
		// that file open, so the file must not be replaced.
		for _, stream := range []*os.File{os.Stdout, os.Stderr} {
			if info, err := stream.Stat(); err == nil && os.SameFile(info, old) {
				return target{stream: stream}, nil
			}
		}
		if !old.Mode().IsRegular() {
			return target{special: true}, nil
		}
		// A rename would replace even a read-only file, so ask for permission by opening it.
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return target{}, err
		}
		f.Close()
	}
	path, err = followLinks(path)
	return target{path: path, old: old}, err
}

// replace writes a new file beside the target and renames it into place.
func (t target) replace(data []byte) error {
	// Split, unlike Dir and Join, leaves "link/.." for the system to resolve.
	dir, _ := filepath.Split(t.path)
	if err := os.MkdirAll(cmp.Or(dir, "."), 0o777); err != nil {
		return fmt.Errorf("cannot make its folder: %w", Explain(dir, err))
	}
	// os.CreateTemp would give mode 0600 whatever the umask.
	temp := dir + "." + rand.Text() + ".tmp"
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if t.old != nil {
		_ = f.Chmod(t.old.Mode().Perm()) // some file systems have no modes
	}
	_, err = f.Write(data)
	if err = cmp.Or(err, f.Close()); err == nil {
		// On Windows a rename fails while a viewer or a virus scanner has the file open. This one retries.
		err = robustio.Rename(temp, t.path)
	}
	if err != nil {
		os.Remove(temp)
	}
	return err
}

// followLinks returns the end of a chain of symbolic links, which need not exist.
func followLinks(path string) (string, error) {
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // not a link, so the chain ends here
		}
		if !filepath.IsAbs(next) {
			dir, _ := filepath.Split(path)
			next = dir + next
		}
		path = next
	}
	return "", errors.New("is a loop of symbolic links")
}
