//go:build !unix

package sweep

import "os"

// tryLock has nothing to guard where there is no Slurm.
func tryLock(*os.File) bool { return true }
