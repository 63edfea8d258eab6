package fit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

const (
	format  = "likewise-align"
	version = 2 // version 1 had only networks, and no blanks or dates

	// MaxFileBytes bounds a model file. The largest network, an MLP on 256 objects of 1,024 inputs, takes 45 MB.
	MaxFileBytes = 64 << 20

	// These bound what a file can make the loader allocate, and also the networks that [Select] builds.
	maxInputs = 2048
	maxWidth  = 32
)

// A file is a model as JSON, with a network's weights as a safetensors file inside.
type file struct {
	header
	Network string         `json:"network"`
	Schema  setfile.Schema `json:"schema"`
	Whole   bool           `json:"whole"`
	Places  int            `json:"places,omitempty"`
	Coding  coding         `json:"coding"`
	Gated   *gatedDesign   `json:"gated,omitempty"`
	General *generalDesign `json:"lab,omitempty"`
	Weights []byte         `json:"weights,omitempty"`

	Aggregated *aggregated `json:"aggregated,omitempty"`

	// Checksum is that of all other fields but the weights, which have their own. Version 1 has it among the
	// weights' metadata, if at all.
	Checksum string `json:"checksum,omitempty"`
}

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type generalDesign struct {
	Design  setnet.Design  `json:"design"`
	Scaling setnet.Scaling `json:"scaling"`
	Inputs  []input        `json:"terms"`
}

// Marshal returns the model as a file.
func (m *Model) Marshal() ([]byte, error) {
	f := file{
		header:  header{format, version},
		Network: m.Network,
		Schema:  m.Schema,
		Whole:   m.Whole,
		Places:  m.places,
		Coding:  m.coding,

		Aggregated: m.aggregated,
	}
	switch net := m.net.(type) {
	case *gated:
		f.Gated = &net.gatedDesign
	case *general:
		f.General = &generalDesign{net.Design, net.Scaling, net.columns}
	}
	data, err := json.Marshal(f)
	if err != nil {
		return nil, err
	}
	f.Checksum = fieldsChecksum(data)
	if m.net != nil {
		if f.Weights, err = nn.Marshal(map[string]string{fieldsKey: f.Checksum}, m.net.weights()); err != nil {
			return nil, err
		}
	}
	if data, err = json.Marshal(f); err == nil && len(data) >= MaxFileBytes {
		return nil, fmt.Errorf("the model would take more than the limit of %d MiB (leave out columns of long names with --ignore)", MaxFileBytes>>20)
	}
	return append(data, '\n'), err
}

// fieldsKey is where the metadata of the weights, which have a checksum of their own, holds that of the file's other
// fields. Files from before there was one lack the key.
const fieldsKey = "fields"

// fieldsChecksum returns the checksum of the fields of a file, other than its weights and that checksum. White
// space and the order of keys do not count.
func fieldsChecksum(data []byte) string {
	var fields map[string]any
	_ = json.Unmarshal(data, &fields) // callers have a JSON object
	delete(fields, "weights")
	delete(fields, "checksum")
	canonical, _ := json.Marshal(fields) // what came from JSON can be written as JSON
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(canonical))
}

// Unmarshal reads what [Model.Marshal] wrote.
func Unmarshal(data []byte) (*Model, error) {
	var h header
	switch err := json.Unmarshal(data, &h); {
	case err != nil || h.Format != format:
		return nil, errors.New("is not a whole model file from align fit")
	case h.Version < 1 || h.Version > version:
		return nil, fmt.Errorf("is a model of version %d, and this likewise reads up to version %d (upgrade, or fit it again)", h.Version, version)
	}
	var f file
	err := json.Unmarshal(data, &f)
	m := &Model{Schema: f.Schema, Network: f.Network, Whole: f.Whole, places: f.Places, coding: f.Coding, aggregated: f.Aggregated}
	checksum := fieldsChecksum(data)
	switch err = cmp.Or(err, f.checkAnswers()); {
	case err != nil:
	case f.Version > 1 && f.Checksum != checksum:
		err = errChecksum
	case f.Aggregated != nil:
		err = f.checkAggregated()
	default:
		m.net, err = f.network(checksum)
	}
	if err != nil {
		return nil, fmt.Errorf("is a damaged model: %w", err)
	}
	return m, nil
}

var errChecksum = errors.New("its fields do not match their checksum")

func (f *file) checkAggregated() error {
	if f.Version == 1 || len(f.Schema.Features) > setfile.MaxFeatures {
		return errSizes
	}
	for _, a := range f.Aggregated.Aggregates {
		if err := a.Check(f.Schema); err != nil {
			return err
		}
	}
	return f.Aggregated.Outputs.Check(len(f.Aggregated.Aggregates), len(f.Coding.Values))
}

// network returns the file's network. Its fields have the given checksum.
func (f *file) network(checksum string) (net network, err error) {
	switch {
	case f.Gated != nil:
		net, err = f.gated()
	case f.General != nil:
		net, err = f.general()
	default:
		err = errors.New("it has no network")
	}
	if err != nil {
		return nil, err
	}
	weights, err := nn.Unmarshal(f.Weights)
	if err != nil {
		return nil, err
	}
	if want, ok := weights.Meta[fieldsKey]; ok && checksum != want {
		return nil, errChecksum
	}
	return net, weights.Load(net.weights())
}

var errSizes = errors.New("its sizes do not agree")

func (f *file) gated() (network, error) {
	s := *f.Gated
	poolings := []pooling{"", bySum, byMax, byAttention}
	switch {
	case !slices.Contains(poolings, s.Pairs), !slices.Contains(poolings, s.Objects):
		return nil, errors.New("its pooling is unknown")
	case min(s.Width, s.Channels) < 1, max(s.Width, s.Channels) > maxWidth, s.Size < 1, s.Outputs != max(len(f.Coding.Values), 1):
		return nil, errSizes
	}
	if err := f.checkInputs(s.Inputs); err != nil {
		return nil, err
	}
	return newGated(s), nil
}

func (f *file) general() (network, error) {
	d := f.General.Design
	if d.Width < 1 || d.Width > maxWidth || d.Depth > 2 || d.Rounds > 1 || d.Features != len(f.General.Inputs)+1 || d.Classes != len(f.Coding.Values) {
		return nil, errSizes
	}
	if err := f.checkInputs(f.General.Inputs); err != nil {
		return nil, err
	}
	model, err := setnet.Build(d, f.General.Scaling)
	return &general{model, f.General.Inputs}, err
}

func (f *file) checkInputs(inputs []input) error {
	if len(inputs) > maxInputs || len(f.Schema.Features) > setfile.MaxFeatures {
		return errSizes
	}
	for _, in := range inputs {
		if in.Feature < 0 || in.Feature >= len(f.Schema.Features) || !slices.Contains(allViews, in.View) {
			return errors.New("an input is of no known feature")
		}
	}
	return nil
}

func (f *file) checkAnswers() error {
	values, classes := f.Coding.Values, f.Schema.Answer.Categories
	if len(values) > setfile.MaxCategories || values != nil && len(values) == 0 || classes != nil && values == nil {
		return errSizes
	}
	if f.Places < 0 || f.Places > maxPlaces || f.Whole && f.Places > 0 {
		return errors.New("its number of decimal places is wrong")
	}
	if classes != nil && slices.ContainsFunc(values, func(v float64) bool { return v < 0 || v > float64(len(classes)-1) }) {
		return errors.New("an output is of no known class")
	}
	return nil
}
