package graph

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/format/setfile"
)

const (
	format  = "likewise-align-graph"
	version = 1
)

// A file is a model as JSON.
type file struct {
	Format   string          `json:"format"`
	Version  int             `json:"version"`
	Checksum string          `json:"checksum"`
	Model    json.RawMessage `json:"model"`
}

// A stored model has exactly one of the networks.
type stored struct {
	Schema     graphfile.Schema `json:"schema"`
	Blanks     imputations      `json:"blanks"`
	Rounding   rounding         `json:"rounding"`
	Relaxation *relaxation      `json:"relaxation,omitempty"`
	Frontier   *frontier        `json:"frontier,omitempty"`
	Greedy     *greedy          `json:"greedy,omitempty"`
	Passing    *passing         `json:"messagePassing,omitempty"`
	Constant   *constant        `json:"constant,omitempty"`
}

// checksum returns the CRC-32 of a value in the canonical form of RFC 8785, so that it still holds after another
// program has indented the file or reordered its keys.
func checksum(model []byte) string {
	canonical := jsontext.Value(slices.Clone(model))
	if err := canonical.Canonicalize(); err != nil {
		return "none"
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(canonical))
}

// Marshal returns the model as a file.
func (m *Model) Marshal() ([]byte, error) {
	s := stored{Schema: m.Schema(), Blanks: m.encoding.blanks, Rounding: m.rounding}
	switch net := m.net.(type) {
	case *relaxation:
		s.Relaxation = net
	case *frontier:
		s.Frontier = net
	case *greedy:
		s.Greedy = net
	case *passing:
		s.Passing = net
	case *constant:
		s.Constant = net
	}
	model, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(file{format, version, checksum(model), model})
	return append(data, '\n'), err
}

// IsFile reports whether data claims to be a model of graphs.
func IsFile(data []byte) bool {
	var f struct{ Format string }
	return json.Unmarshal(data, &f) == nil && f.Format == format
}

// Unmarshal reads what [Model.Marshal] wrote.
func Unmarshal(data []byte) (*Model, error) {
	var f file
	switch err := json.Unmarshal(data, &f); {
	case f.Format == format && f.Version != version:
		return nil, fmt.Errorf("is a model of version %d, and this likewise reads version %d (upgrade, or fit it again)", f.Version, version)
	case err != nil || f.Format != format:
		return nil, errors.New("is not a whole model file from align fit")
	case checksum(f.Model) != f.Checksum:
		return nil, errors.New("is a damaged model: its content does not match its checksum")
	}
	m, err := decode(f.Model)
	if err != nil {
		return nil, fmt.Errorf("is a damaged model: %w", err)
	}
	return m, nil
}

func decode(model []byte) (*Model, error) {
	var s stored
	if err := json.Unmarshal(model, &s); err != nil {
		return nil, err
	}
	if !slices.Contains(graphfile.Kinds, s.Schema.Kind) || max(len(s.Schema.Nodes), len(s.Schema.Edges)) > setfile.MaxFeatures ||
		s.Rounding.Classes != len(s.Schema.Answer.Categories) || s.Rounding.Places < anyPlaces || s.Rounding.Places > maxPlaces {
		return nil, errors.New("its columns do not agree")
	}
	m := &Model{encoding: newEncoding(s.Schema, s.Blanks), rounding: s.Rounding}
	switch {
	case s.Relaxation != nil:
		m.net = s.Relaxation
	case s.Frontier != nil:
		m.net = s.Frontier
	case s.Greedy != nil:
		m.net = s.Greedy
	case s.Passing != nil:
		m.net = s.Passing
	case s.Constant != nil:
		m.net = s.Constant
	default:
		return nil, errors.New("it has no network")
	}
	return m, m.net.check(m.encoding)
}
