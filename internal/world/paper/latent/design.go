package latent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/program"
)

// A Space is a way to learn the latents.
type Space string

// The latent spaces.
const (
	Symbolic   Space = ""            // an autoencoder of symbols: equations 1 and 2
	Squared    Space = "squared"     // the same, with squared error on the multi-hot vector
	Factored   Space = "factored"    // shape, x and y each have their own part of the latent
	Image      Space = "image"       // an autoencoder of pictures: equation 7
	SmallImage Space = "small-image" // the same, a quarter as wide
	Whole      Space = "whole"       // one latent for a whole board
)

// A Reader is a way to get latents from a picture.
type Reader string

// The readers.
const (
	PatchReader   Reader = ""        // sees each object cut out and enlarged
	PictureReader Reader = "picture" // sees the board with all objects but one removed, as in the paper
	SetReader     Reader = "set"     // sees the board, and finds the objects itself
	NoReader      Reader = "none"
)

// An ImageDecoder is a way to train a decoder from latents to pictures.
type ImageDecoder string

// The image decoders.
const (
	NoImageDecoder ImageDecoder = ""
	Reconstruction ImageDecoder = "reconstruction" // to give back the picture: equation 4
	Sandwich       ImageDecoder = "sandwich"       // then to give a picture that the reader takes to the same latent: equations 5 and 6
)

// These limits keep the widest design to some 15 million weights.
const (
	maxHidden     = 512
	maxChannels   = 64
	maxTransforms = 32
)

// A Design fixes a model's vocabulary and the shapes of its networks.
type Design struct {
	// Shapes are those that the model can name. All others are unseen.
	Shapes []string `json:"shapes"`
	// Transforms names the transforms, in the order that searches try them.
	Transforms []string `json:"transforms"`
	// Taught has the kind of each transform that was added after training. They are the last of Transforms.
	Taught []Kind `json:"taught,omitempty"`
	// Hidden is the number of hidden units in each MLP.
	Hidden int `json:"hidden"`
	// Channels is the width of the reader's first layer, of which the others' are multiples.
	Channels int `json:"channels"`

	Space        Space        `json:"space,omitempty"`
	Reader       Reader       `json:"reader,omitempty"`
	ImageDecoder ImageDecoder `json:"painter,omitempty"`
	// Vectors replaces the network of each transform by one network, and a learned vector for each.
	Vectors bool `json:"vectors,omitempty"`
	// Unnormalised leaves latents at any mean and variance, as in the paper.
	Unnormalised bool `json:"unnormalised,omitempty"`
}

// DefaultDesign returns the design of the embedded model.
func DefaultDesign() Design {
	return Design{Shapes: board.Shapes, Transforms: exact.Names(exact.Transforms), Hidden: 128, Channels: 16}
}

// NameOnly limits the shapes that the design can name, and drops the transforms that make any other.
func (d *Design) NameOnly(shapes []string) {
	d.Shapes, d.Transforms = shapes, nil
	for _, t := range exact.Transforms {
		makesOther := func(shape string) bool {
			made := t.Apply(task.Object{Shape: shape}).Shape
			return made != shape && !slices.Contains(shapes, made)
		}
		if !makesOther(board.Unseen) && !slices.ContainsFunc(shapes, makesOther) {
			d.Transforms = append(d.Transforms, t.Name)
		}
	}
}

// Width returns the length of a latent.
func (d *Design) Width() int {
	if d.Space == Whole {
		return 192 // room for all 189 symbols to be orthogonal
	}
	return 32
}

// fromImages reports whether the latents come from an autoencoder of pictures.
func (d *Design) fromImages() bool { return d.Space == Image || d.Space == SmallImage }

// complete fills in the choices that others imply, such as the reader that an image decoder needs.
func (d *Design) complete() {
	if d.fromImages() && d.ImageDecoder == NoImageDecoder {
		d.ImageDecoder = Reconstruction
	}
	if d.Reader == PatchReader && (d.ImageDecoder != NoImageDecoder || d.Space == Whole) {
		d.Reader = PictureReader
	}
}

func (d *Design) check() error {
	switch {
	case d.Hidden < 1 || d.Hidden > maxHidden:
		return fmt.Errorf("hidden is %d, outside 1 to %d", d.Hidden, maxHidden)
	case d.Channels < 1 || d.Channels > maxChannels:
		return fmt.Errorf("channels is %d, outside 1 to %d", d.Channels, maxChannels)
	case len(d.Transforms) < 1 || len(d.Transforms) > maxTransforms:
		return fmt.Errorf("%d transforms, outside 1 to %d", len(d.Transforms), maxTransforms)
	case !slices.Contains([]Space{Symbolic, Squared, Factored, Image, SmallImage, Whole}, d.Space):
		return fmt.Errorf("unknown latent space %.24q (use symbolic, squared, factored, image, small-image or whole)", d.Space)
	case !slices.Contains([]Reader{PatchReader, PictureReader, SetReader, NoReader}, d.Reader):
		return fmt.Errorf("unknown reader %.24q (use patch, picture, set or none)", d.Reader)
	case !slices.Contains([]ImageDecoder{NoImageDecoder, Reconstruction, Sandwich}, d.ImageDecoder):
		return fmt.Errorf("unknown decoder %.24q (use symbols, reconstruction or sandwich)", d.ImageDecoder)
	case d.ImageDecoder != NoImageDecoder && (d.Reader != PictureReader || d.Space == Whole):
		return errors.New("a decoder of pictures needs the picture reader, and a latent for each object")
	case d.fromImages() && d.ImageDecoder != Reconstruction:
		return errors.New("an autoencoder of pictures has its own decoder, trained by reconstruction")
	case d.Space == Whole && d.Reader != PictureReader && d.Reader != NoReader:
		return errors.New("one latent for a whole board needs the picture reader, or none")
	case d.Space == Factored && (d.Vectors || d.Unnormalised):
		return errors.New("the factored space has its own transforms and losses, so takes neither vectors nor the published losses")
	}
	return cmp.Or(d.checkTaught(), d.checkNames())
}

// reserved lists the names that no transform may have: the machine's own primitives,
// and the prefixes of the other networks' tensors.
var reserved = []string{program.Out, program.Reset, "encoder", "decoder", "cleaner", "reader", "painter"}

func (d *Design) checkNames() error {
	for i, shape := range d.Shapes {
		if !slices.Contains(board.Shapes, shape) || slices.Contains(d.Shapes[:i], shape) {
			return fmt.Errorf("shapes[%d]: %.24q is unknown or repeated", i, shape)
		}
	}
	for i, name := range d.Transforms {
		if !machine.IsName(name) || slices.Contains(reserved, name) || slices.Contains(d.Transforms[:i], name) {
			return fmt.Errorf("transforms[%d]: %.24q is not a name, or is taken", i, name)
		}
	}
	return nil
}
