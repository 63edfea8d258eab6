package nn

import (
	"fmt"
	"testing"
)

// slowConv convolves one picture by the definition.
func slowConv(picture []float32, c Conv, size, stride int) []float32 {
	top := max(0, (c.Out.Height-1)*stride+size-c.In.Height) / 2
	left := max(0, (c.Out.Width-1)*stride+size-c.In.Width) / 2
	var out []float32
	for pixel := range c.Out.Height * c.Out.Width {
		for filter, total := range c.bias.Data {
			for tap := range size * size {
				row, col := pixel/c.Out.Width*stride+tap/size-top, pixel%c.Out.Width*stride+tap%size-left
				if row < 0 || row >= c.In.Height || col < 0 || col >= c.In.Width {
					continue
				}
				for channel := range c.In.Channels {
					total += picture[(row*c.In.Width+col)*c.In.Channels+channel] * c.weight.Row(tap*c.In.Channels + channel)[filter]
				}
			}
			out = append(out, max(total, 0))
		}
	}
	return out
}

func TestConvMatchesDefinition(t *testing.T) {
	rng := seeded(3)
	var tape Tape
	for range 150 {
		var p Params
		in := Shape{1 + rng.IntN(16), 1 + rng.IntN(16), 1 + rng.IntN(5)}
		size, stride := 1+rng.IntN(5), 1+rng.IntN(3)
		c := p.Conv("conv", in, 1+rng.IntN(20), size, stride)
		p.Init(rng)
		c.bias.Matrix = random(rng, 1, c.Out.Channels)
		x := random(rng, rng.IntN(8), in.Len())
		tape.Reset()
		y := tape.Conv(tape.Const(x), c, ReLU)
		for i := range x.Rows {
			requireClose(t, y.Row(i), slowConv(x.Row(i), c, size, stride), 1e-5)
		}
	}
}

func TestConvGradients(t *testing.T) {
	for _, c := range []struct {
		rows                   int
		in                     Shape
		channels, size, stride int
		act                    Activation
	}{
		{2, Shape{4, 5, 3}, 4, 3, 1, Linear},
		{2, Shape{7, 6, 1}, 17, 5, 2, ReLU},
		{3, Shape{4, 4, 18}, 3, 2, 2, ReLU},
		{2, Shape{5, 5, 2}, 2, 1, 3, Linear}, // some pixels are never read
		{4, Shape{8, 8, 2}, 2, 3, 1, ReLU},   // a full group, then part of one
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			checkGradient(t, c.rows, c.in.Len(), func(p *Params) op {
				conv := p.Conv("conv", c.in, c.channels, c.size, c.stride)
				return func(t *Tape, x *Value) *Value { return t.Conv(x, conv, c.act) }
			})
		})
	}
}

func TestResizedConvIsAsIfDeclaredSo(t *testing.T) {
	var small, large Params
	resized := small.Conv("conv", Shape{4, 4, 2}, 5, 3, 2).Resized(9, 6)
	declared := large.Conv("conv", Shape{9, 6, 2}, 5, 3, 2)
	small.Init(seeded(1))
	large.Init(seeded(1))
	var tape Tape
	x := tape.Const(random(seeded(2), 3, declared.In.Len()))
	requireClose(t, tape.Conv(x, resized, ReLU).Data, tape.Conv(x, declared, ReLU).Data, 0)
}
