//go:build unix && !linux

package cli

import "testing"

func startSlurm(t *testing.T) string {
	t.Helper()
	t.Skip("Slurm needs Linux")
	return ""
}
