//go:build unix

package sweep

import (
	"errors"
	"os"
	"syscall"
)

// tryLock locks f, and reports false if another process holds the lock. The lock lasts until f is closed in this
// process and in every child that inherited it. On a file system without locks, tryLock reports true.
func tryLock(f *os.File) bool {
	return !errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
