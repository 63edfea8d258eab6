package teach

import (
	"fmt"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// shapeNames names the shapes drawn in one example. Copies of a drawing get the
// same name, even if the reader classes them differently, and different unseen shapes get different names.
type shapeNames struct {
	model      *latent.Model
	detections []latent.Detection // of the input
	names      []string
	unseen     int // how many different unseen shapes the input has
}

// input returns the objects of the example's input. It must be called before output.
func (n *shapeNames) input(detections []latent.Detection) (objects []task.Object) {
	for _, d := range detections {
		o := n.model.Object(d.Symbol)
		if name, similarity := n.mostSimilar(&d, false); similarity >= latent.CopySimilarity {
			o.Shape = name
		} else if o.Shape == board.Unseen && n.model.Reader == latent.PatchReader {
			n.unseen++
			if n.unseen > 1 {
				o.Shape = fmt.Sprint(board.Unseen, "-", n.unseen)
			}
		}
		n.detections, n.names = append(n.detections, d), append(n.names, o.Shape)
		objects = append(objects, o)
	}
	return objects
}

// output returns the objects of the example's output. No primitive makes an unseen
// shape, so one that is no clear copy is taken for the input's most similar unseen shape.
func (n *shapeNames) output(detections []latent.Detection) (objects []task.Object) {
	for _, d := range detections {
		o := n.model.Object(d.Symbol)
		if name, similarity := n.mostSimilar(&d, false); similarity >= latent.CopySimilarity {
			o.Shape = name
		} else if name, _ := n.mostSimilar(&d, true); name != "" && o.Shape == board.Unseen {
			o.Shape = name
		}
		objects = append(objects, o)
	}
	return objects
}

// mostSimilar returns the name of the input drawing that is most like d, or "" if there is none.
func (n *shapeNames) mostSimilar(d *latent.Detection, onlyUnseen bool) (name string, similarity float32) {
	for i := range n.detections {
		if onlyUnseen && n.model.Class(n.names[i]) != n.model.Unseen() {
			continue
		}
		if l := d.Similarity(&n.detections[i]); name == "" || l > similarity {
			name, similarity = n.names[i], l
		}
	}
	return name, similarity
}
