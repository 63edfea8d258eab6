//go:build !unix

package sweep

import "os"

// tryLock always succeeds. The lock only guards submissions to Slurm, which does not run on these systems.
func tryLock(*os.File) bool { return true }
