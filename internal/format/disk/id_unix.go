//go:build !windows

package disk

import (
	"io/fs"
	"syscall"
)

func systemID(_ string, info fs.FileInfo) (fileID, bool) {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return fileID{}, false
	}
	return fileID{uint64(stat.Dev), stat.Ino}, true //nolint:unconvert // Dev is an int32 on macOS
}
