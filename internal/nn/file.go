package nn

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/nlpodyssey/safetensors"
)

// A safetensors file is the length of a JSON header, the header, and the tensors' bytes.
const (
	prefixSize = 8
	floatSize  = 4

	// maxHeader has room for over 2,000 tensors at 100 bytes each. The
	// library's own limit is 100 MB, which could take gigabytes to parse.
	maxHeader = 256 << 10
)

// Marshal returns meta and the weights of params as a safetensors file, with a checksum. The same
// weights always give the same bytes. It refuses what could not be loaded again.
func Marshal(meta map[string]string, params ...*Params) ([]byte, error) {
	return marshal(meta, safetensors.F32, params)
}

func marshal(meta map[string]string, dtype safetensors.DType, params []*Params) ([]byte, error) {
	tensors, contents := make(map[string]safetensors.TensorView), make(map[string][]byte)
	for _, p := range params {
		for _, w := range p.weights {
			if _, taken := tensors[w.name]; taken {
				return nil, fmt.Errorf("two tensors are named %q", w.name)
			}
			raw := make([]byte, 0, floatSize*len(w.Data))
			for _, v := range w.Data {
				raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(v))
			}
			if err := checkFinite(w.name, raw); err != nil {
				return nil, fmt.Errorf("%w (training diverged)", err)
			}
			if dtype == safetensors.BF16 {
				raw = narrow(raw)
			}
			view, err := safetensors.NewTensorView(dtype, w.shape, raw)
			if err != nil {
				return nil, fmt.Errorf("tensor %q: %w", w.name, err)
			}
			tensors[w.name], contents[w.name] = view, raw
		}
	}
	stored := map[string]string{checksumKey: checksum(meta, contents)}
	maps.Copy(stored, meta)
	data, err := safetensors.Serialize(tensors, stored)
	if err != nil {
		return nil, err
	}
	if err := checkHeader(data); err != nil {
		return nil, err
	}
	return data, nil
}

// narrow rounds float32s to bfloat16s, which are their upper halves.
func narrow(raw []byte) []byte {
	halves := make([]byte, 0, len(raw)/2)
	for v := range slices.Chunk(raw, floatSize) {
		halves = binary.LittleEndian.AppendUint16(halves, uint16((binary.LittleEndian.Uint32(v)+1<<15)>>16))
	}
	return halves
}

// widen turns bfloat16s into float32s.
func widen(halves []byte) []byte {
	raw := make([]byte, 0, 2*len(halves))
	for v := range slices.Chunk(halves, floatSize/2) {
		raw = append(raw, 0, 0, v[0], v[1])
	}
	return raw
}

// A File is a parsed safetensors file.
type File struct {
	Meta map[string]string

	tensors map[string]*safetensors.TensorInfo
	body    []byte
}

// Unmarshal parses a safetensors file, and checks its checksum if it has one. The result refers to data, and copies
// no tensor.
func Unmarshal(data []byte) (*File, error) {
	if err := checkHeader(data); err != nil {
		return nil, err
	}
	// This checks that the tensors fill the rest of the file exactly.
	size, header, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, fmt.Errorf("the file is cut short or damaged: %w", err)
	}
	f := &File{header.Metadata(), header.Tensors(), data[prefixSize+size:]}
	if err := f.verify(); err != nil {
		return nil, err
	}
	return f, nil
}

func checkHeader(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("the file is empty")
	case len(data) <= prefixSize:
		return fmt.Errorf("the file is cut short: it has only %d bytes", len(data))
	case data[prefixSize] != '{':
		return errors.New("not a safetensors file")
	}
	size := binary.LittleEndian.Uint64(data)
	switch {
	case size > maxHeader:
		return fmt.Errorf("the header claims %d bytes, and the limit is %d", size, maxHeader)
	case int(size) > len(data)-prefixSize:
		return fmt.Errorf("the file is cut short: it ends at byte %d of a %d-byte header", len(data)-prefixSize, size)
	}
	return nil
}

// Load sets the weights of params from the tensors of the same names, and
// ignores the other tensors. After an error, no weight has changed.
func (f *File) Load(params ...*Params) error {
	for _, p := range params {
		for _, w := range p.weights {
			if err := f.check(w); err != nil {
				return err
			}
		}
	}
	for _, p := range params {
		for _, w := range p.weights {
			dst, raw := w.Data, f.bytes(w.name)
			for i := 0; i < len(dst) && len(raw) >= floatSize; i, raw = i+1, raw[floatSize:] {
				dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw))
			}
		}
	}
	return nil
}

// stored returns a tensor as it stands in the file.
func (f *File) stored(name string) []byte {
	at := f.tensors[name].DataOffsets
	return f.body[at[0]:at[1]]
}

// bytes returns a tensor as float32s.
func (f *File) bytes(name string) []byte {
	if f.tensors[name].DType == safetensors.BF16 {
		return widen(f.stored(name))
	}
	return f.stored(name)
}

func (f *File) check(w *weight) error {
	switch info := f.tensors[w.name]; {
	case info == nil:
		return fmt.Errorf("tensor %q is missing", w.name)
	case info.DType != safetensors.F32 && info.DType != safetensors.BF16:
		return fmt.Errorf("tensor %q has type %v, want F32", w.name, info.DType)
	case !slices.Equal(info.Shape, w.shape):
		return fmt.Errorf("tensor %q has shape %v, want %v", w.name, info.Shape, w.shape)
	}
	return checkFinite(w.name, f.bytes(w.name))
}

func checkFinite(name string, raw []byte) error {
	const exponent = 0x7f800000 // all ones in NaN and the infinities
	for i := 0; len(raw) >= floatSize; i, raw = i+1, raw[floatSize:] {
		if bits := binary.LittleEndian.Uint32(raw); bits&exponent == exponent {
			return fmt.Errorf("tensor %q: element %d is %v, want a finite number", name, i, math.Float32frombits(bits))
		}
	}
	return nil
}

// A Format is a kind of model file. Its name and version stand in the file's metadata.
type Format struct {
	Name, Version string
	// Noun names the kind in errors, as in "not a likewise guide".
	Noun string
	// BFloat16 halves the size of a file, by rounding each weight to 8 significant bits.
	BFloat16 bool
}

// Marshal returns a file of this format. Unless design is nil, the metadata holds it as JSON.
func (k Format) Marshal(design any, params ...*Params) ([]byte, error) {
	meta := map[string]string{"format": k.Name, "version": k.Version}
	if design != nil {
		text, err := json.Marshal(design)
		if err != nil {
			return nil, err
		}
		meta["design"] = string(text)
	}
	if k.BFloat16 {
		return marshal(meta, safetensors.BF16, params)
	}
	return Marshal(meta, params...)
}

// Holds reports whether f claims to be of this format.
func (k Format) Holds(f *File) bool { return f.Meta["format"] == k.Name }

// Check reports a file of another format or version.
func (k Format) Check(f *File) error {
	if !k.Holds(f) {
		return fmt.Errorf("a safetensors file, but not a likewise %s", k.Noun)
	}
	if v := f.Meta["version"]; v != k.Version {
		return fmt.Errorf("format version %.10q needs a newer likewise; this one reads version %s", v, k.Version)
	}
	return nil
}
