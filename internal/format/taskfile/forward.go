package taskfile

import "github.com/likewise/likewise/internal/format/textfile"

//go:fix inline
type Board = StoredBoard

//go:fix inline
type Task = StoredTask

//go:fix inline
type Example = StoredPair

//go:fix inline
func ReadText(path string, limit int64) (string, error) { return textfile.ReadFile(path, limit) }
