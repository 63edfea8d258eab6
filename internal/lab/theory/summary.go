package theory

import (
	"encoding/json"

	"github.com/likewise/likewise/internal/format/disk"
)

// A Summary is what a [Grid] found, as it is stored.
type Summary struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
	Seeds   []uint64 `json:"seeds"`
	Cells   []Cell   `json:"cells"`
}

// NewSummary sums up cells whose runs are done.
func NewSummary(seeds []uint64, cells []Cell) Summary {
	return Summary{Format: "likewise-sweep", Version: 1, Seeds: seeds, Cells: cells}
}

// Save writes the summary as JSON.
func (s Summary) Save(path string) error {
	data, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return err
	}
	return disk.Write(path, append(data, '\n'))
}
