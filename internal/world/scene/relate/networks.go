package relate

import (
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// Networks is the learned [Judge]. Many goroutines may use it at once.
type Networks struct {
	all []*network // one for each of questions
}

// Declare returns networks whose weights are all zero, to be trained or loaded.
func Declare() *Networks {
	n := new(Networks)
	for _, q := range questions {
		n.all = append(n.all, newNetwork(q))
	}
	return n
}

// Params returns all the weights. Their names start with "relate.".
func (n *Networks) Params() (params []*nn.Params) {
	for _, net := range n.all {
		params = append(params, &net.params)
	}
	return params
}

// infer runs the named network on one set. Unless it is nil, partners pairs each object with another.
func (n *Networks) infer(name string, objects []Features, category int, partners []int) nn.Matrix {
	if len(objects) == 0 {
		return nn.Matrix{}
	}
	net := n.all[find(name)]
	return setnet.Infer(net, func(b *setnet.Batch) {
		net.reset(b)
		net.add(b, objects, category)
		for i, j := range partners {
			b.Pairs.Add(i, j)
		}
	})
}

// Select implements [Judge].
func (n *Networks) Select(selector string, category int, objects []Features) []bool {
	kept := make([]bool, len(objects))
	for i, logit := range n.infer(selector, objects, category, nil).Data {
		kept[i] = logit > 0
	}
	return kept
}

// Nearest implements [Judge].
func (n *Networks) Nearest(objects []Features) []int {
	scores, others := n.infer("nearest", objects, 0, nil).Data, make([]int, len(objects))
	for i := range others {
		others[i] = nn.Argmax(scores[i*len(objects):][:len(objects)])
	}
	return others
}

// Toward implements [Judge].
func (n *Networks) Toward(objects []Features) [][2]int {
	logits, steps := n.infer("toward", objects, 0, n.Nearest(objects)), make([][2]int, len(objects))
	for i := range steps {
		steps[i] = [2]int{nn.Argmax(logits.Row(2*i)) - 1, nn.Argmax(logits.Row(2*i+1)) - 1}
	}
	return steps
}
