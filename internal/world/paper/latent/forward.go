package latent

import "github.com/likewise/likewise/internal/nn"

// Sight is the former name of [Detection].
//
//go:fix inline
type Sight = Detection

// Painter is the former name of [ImageDecoder].
//
//go:fix inline
type Painter = ImageDecoder

// NoPainter is the former name of [NoImageDecoder].
//
//go:fix inline
const NoPainter = NoImageDecoder

// CopyLikeness is the former name of [CopySimilarity].
//
//go:fix inline
const CopyLikeness = CopySimilarity

// Likeness is the former name of [Detection.Similarity].
//
//go:fix inline
func (d *Detection) Likeness(other *Detection) float32 { return d.Similarity(other) }

// Paint is the former name of [Model.DecodeImages].
//
//go:fix inline
func (m *Model) Paint(latents nn.Matrix) nn.Matrix { return m.DecodeImages(latents) }
