package relate

import (
	"sync"

	"github.com/likewise/likewise/internal/nn"
)

// Networks is the learned [Judge]. Many goroutines may ask it at once.
type Networks struct {
	selectors map[string]*network
	nearest   *network
	toward    stepper
}

// Declare returns networks whose weights are all zero, to be trained or loaded.
func Declare() *Networks {
	n := &Networks{selectors: make(map[string]*network, len(Selectors)), nearest: newNetwork("relate.nearest", span)}
	for _, name := range Selectors {
		n.selectors[name] = newNetwork("relate."+name, ask(name).structure)
	}
	n.toward.axes = n.toward.params.Dense("relate.toward", features, 2*stepClasses)
	return n
}

// Params returns all the weights. Their names start with "relate.".
func (n *Networks) Params() []*nn.Params {
	params := []*nn.Params{&n.nearest.params, &n.toward.params}
	for _, name := range Selectors {
		params = append(params, &n.selectors[name].params)
	}
	return params
}

// A workspace holds the memory that one answer needs.
type workspace struct {
	tape  nn.Tape
	batch batch
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func borrow(objects []Object, category int) *workspace {
	w := workspaces.Get().(*workspace)
	w.tape.Reset()
	w.batch.reset()
	w.batch.add(objects, category)
	return w
}

// Select implements [Judge].
func (n *Networks) Select(selector string, category int, objects []Object) []bool {
	if ask(selector).structure != named {
		category = 0
	}
	kept := make([]bool, len(objects))
	if len(objects) == 0 {
		return kept
	}
	w := borrow(objects, category)
	defer workspaces.Put(w)
	for i, logit := range n.selectors[selector].keep(&w.tape, &w.batch).Data {
		kept[i] = logit > 0
	}
	return kept
}

// Nearest implements [Judge].
func (n *Networks) Nearest(objects []Object) []int {
	others := make([]int, len(objects))
	if len(objects) == 0 {
		return others
	}
	w := borrow(objects, 0)
	defer workspaces.Put(w)
	scores := w.tape.Reshape(n.nearest.pairScores(&w.tape, &w.batch), len(objects), len(objects))
	for i := range others {
		others[i] = nn.Argmax(scores.Row(i))
	}
	return others
}

// Toward implements [Judge].
func (n *Networks) Toward(objects []Object) [][2]int {
	steps := make([][2]int, len(objects))
	if len(objects) == 0 {
		return steps
	}
	others := n.Nearest(objects)
	w := borrow(nil, 0)
	defer workspaces.Put(w)
	logits := n.toward.logits(&w.tape, objects, others)
	for i := range steps {
		steps[i] = [2]int{nn.Argmax(logits.Row(2*i)) - 1, nn.Argmax(logits.Row(2*i+1)) - 1}
	}
	return steps
}
