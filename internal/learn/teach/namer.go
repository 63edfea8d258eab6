package teach

import (
	"fmt"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// A namer names the drawings of one example. Copies get one name, even where
// the reader is in two minds about their class, and different unseen shapes do not.
type namer struct {
	model  *latent.Model
	sights []latent.Sight // of the input
	names  []string
	unseen int
}

func (n *namer) input(sights []latent.Sight) (objects []task.Object) {
	for _, s := range sights {
		o := n.model.Object(s.Symbol)
		if name, likeness := n.likest(&s, false); likeness >= latent.CopyLikeness {
			o.Shape = name
		} else if o.Shape == board.Unseen && n.model.Reader == latent.PatchReader {
			n.unseen++
			if n.unseen > 1 {
				o.Shape = fmt.Sprint(board.Unseen, "-", n.unseen)
			}
		}
		n.sights, n.names, objects = append(n.sights, s), append(n.names, o.Shape), append(objects, o)
	}
	return objects
}

// output takes an unseen shape to be the input's likest, since no primitive makes one.
func (n *namer) output(sights []latent.Sight) (objects []task.Object) {
	for _, s := range sights {
		o := n.model.Object(s.Symbol)
		if name, likeness := n.likest(&s, false); likeness >= latent.CopyLikeness {
			o.Shape = name
		} else if name, _ := n.likest(&s, true); name != "" && o.Shape == board.Unseen {
			o.Shape = name
		}
		objects = append(objects, o)
	}
	return objects
}

func (n *namer) likest(s *latent.Sight, onlyUnseen bool) (name string, likeness float32) {
	for i := range n.sights {
		if onlyUnseen && n.model.Class(n.names[i]) != n.model.Unseen() {
			continue
		}
		if l := s.Likeness(&n.sights[i]); name == "" || l > likeness {
			name, likeness = n.names[i], l
		}
	}
	return name, likeness
}
