package sweep

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
)

const (
	batchFormat  = "likewise-batch"
	batchVersion = 1

	// Each batch has a folder in batchesFolder, with batchFile and its tasks' logs.
	batchesFolder = "slurm"
	batchFile     = "batch.json"
)

// A batch lists the runs of one Slurm job array, in the order of its tasks. Its file is written before the array
// is submitted, and its folder has the same name as the Slurm job. So if the submitting process is killed at any
// point, the next one can still find its jobs in the queue.
type batch struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Runs    []Run  `json:"runs"`
}

// writeBatch stores a new batch of runs whose results belong in dir, and returns its name.
func writeBatch(dir string, runs []Run) (string, error) {
	data, err := json.Marshal(batch{batchFormat, batchVersion, runs})
	if err != nil {
		return "", err
	}
	name := "likewise-" + strings.ToLower(rand.Text()[:12])
	return name, disk.Write(filepath.Join(dir, batchesFolder, name, batchFile), append(data, '\n'))
}

func readBatch(dir, name string) ([]Run, error) {
	path := filepath.Join(dir, batchesFolder, name, batchFile)
	data, err := disk.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	var b batch
	if json.Unmarshal(data, &b) != nil || b.Format != batchFormat || b.Version != batchVersion {
		return nil, fmt.Errorf("%s: not a batch of format version %d; delete its folder and run the sweep again", path, batchVersion)
	}
	return b.Runs, nil
}

// batchNames returns the names of all batches that were ever made in dir.
func batchNames(dir string) ([]string, error) {
	dir = filepath.Join(dir, batchesFolder)
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names, disk.Explain(dir, err)
}

// Work does one run of a batch that [Slurm] submitted. It is what each task of the job array calls, on a compute
// node.
func Work(ctx context.Context, dir, batch string, index int, kinds ...Measurer) error {
	runs, err := readBatch(dir, batch)
	if err != nil {
		return err
	}
	if index < 0 || index >= len(runs) {
		return fmt.Errorf("%s has tasks 0 to %d, not %d", batch, len(runs)-1, index)
	}
	if hasResult(dir, runs[index]) { // the task was requeued just as it finished
		return nil
	}
	return Execute(ctx, dir, runs[index], kinds...)
}
