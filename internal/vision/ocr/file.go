package ocr

import (
	_ "embed"
	"sync"

	"github.com/likewise/likewise/internal/nn"
)

var format = nn.Format{Name: "likewise-ocr", Version: "1", Noun: "reader of print", BFloat16: true}

//go:generate go run -C ../../dev/trainocr . -out ../../vision/ocr/ocr.safetensors
//go:embed ocr.safetensors
var embedded []byte

// shipped returns the embedded network, which is parsed on first use.
var shipped = sync.OnceValue(func() *Network {
	n, err := unmarshal(embedded)
	if err != nil {
		panic("ocr: the embedded weights do not fit the network (run go generate): " + err.Error())
	}
	return n
})

// Marshal returns the network as a safetensors file.
func (n *Network) Marshal() ([]byte, error) { return format.Marshal(nil, &n.Params) }

func unmarshal(data []byte) (*Network, error) {
	f, err := nn.Unmarshal(data)
	if err != nil {
		return nil, err
	}
	if err := format.Check(f); err != nil {
		return nil, err
	}
	n := NewNetwork()
	if err := f.Load(&n.Params); err != nil {
		return nil, err
	}
	return n, nil
}
