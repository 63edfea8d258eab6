//go:build unix

package sweep

import (
	"errors"
	"os"
	"syscall"
)

// tryLock locks f until it is closed, here and in every child that inherits it,
// unless another process holds it. A file system without locks never refuses.
func tryLock(f *os.File) bool {
	return !errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
