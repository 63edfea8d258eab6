package sweep

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/likewise/likewise/internal/format/disk"
)

const (
	formatName    = "likewise-run"
	formatVersion = 1
	// maxFileBytes is far above the largest result, a few dozen small pictures.
	maxFileBytes = 64 << 20
)

// A record is the content of a result file.
type record struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Run     Run             `json:"run"`
	Result  json.RawMessage `json:"result"`
	// Digest is a hash of the run and the result. It catches damage that leaves the JSON valid.
	Digest string `json:"digest"`
}

// digest is a hash of the run and a result. White space in either does not count.
func (r Run) digest(result json.RawMessage) string {
	// Marshal fails only on raw JSON that is invalid, which is reported where it is decoded.
	data, _ := json.Marshal([]any{r, result})
	return fmt.Sprintf("%.10x", sha256.Sum256(data))
}

// file returns the name of the run's result file. Runs that differ in any way get different names.
func (r Run) file() string { return r.Kind + "-" + r.digest(nil) + ".json" }

func save(dir string, r Run, result json.RawMessage) error {
	data, err := json.Marshal(record{formatName, formatVersion, r, result, r.digest(result)})
	if err != nil {
		return err
	}
	return disk.Write(filepath.Join(dir, r.file()), append(data, '\n'))
}

func hasResult(dir string, r Run) bool {
	_, err := load(dir, r)
	return err == nil
}

// load returns the result of r, unless its file is missing, damaged or of another version.
func load(dir string, r Run) (json.RawMessage, error) {
	path := filepath.Join(dir, r.file())
	data, err := disk.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	var rec record
	err = json.Unmarshal(data, &rec)
	if err != nil || rec.Format != formatName || rec.Version != formatVersion || rec.Digest != r.digest(rec.Result) {
		return nil, fmt.Errorf("%s: not a sound result of format version %d; run again to replace it", path, formatVersion)
	}
	return rec.Result, nil
}
