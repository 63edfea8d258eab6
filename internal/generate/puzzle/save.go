package puzzle

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/task"
)

// Save writes the puzzle to a folder, as the pictures from [Puzzle.Task] and task.json. It writes that file last,
// so that it never names a picture that is missing.
func (p Puzzle) Save(dir string, pictures task.Task) error {
	var stored []taskfile.StoredBoard
	boards := pictures.All()
	for i, name := range p.fileNames() {
		if err := picture.Save(filepath.Join(dir, name), boards[i].Picture); err != nil {
			return err
		}
		stored = append(stored, taskfile.StoredBoard{Path: name})
	}
	key, err := json.Marshal(struct {
		Rule       string `json:"rule"`
		Kinds      []Rule `json:"kinds"`
		Difficulty int    `json:"difficulty"`
		Design     string `json:"design"`
	}{p.Explanation, p.Rules, p.Difficulty, p.Design})
	if err != nil {
		return err
	}
	// The two objects become one. Readers of tasks ignore the keys of the second.
	data := taskfile.Marshal(task.Split(p.Parts, stored), []taskfile.Truth{{Choice: &p.Choice}})
	return disk.Write(filepath.Join(dir, "task.json"), fmt.Appendf(data[:len(data)-1], ",%s\n", key[1:]))
}

// fileNames returns a name for each of p.All().
func (p Puzzle) fileNames() (names []string) {
	if p.Form == task.Analogy {
		names = []string{"before-1.png", "after-1.png", "query.png"}
	}
	for cell := range p.Rows * p.Columns {
		if cell != p.Missing {
			names = append(names, fmt.Sprintf("cell-%d.png", cell))
		}
	}
	for i := range p.Choices[0] {
		names = append(names, fmt.Sprintf("choice-%d.png", i))
	}
	return names
}
