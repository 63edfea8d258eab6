package lab

import (
	"math"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
)

// The objects of the physics task are bodies in a plane. A body's features are its
// state, which is a position and a velocity, and then its mass. These are their columns.
const (
	bodyVelocity = 2
	bodyMass     = 4
)

// The bodies' world. Its unit of time is one step. The constants make the pull of five
// other bodies change a velocity by about 5: as much as velocities differ to begin with.
const (
	maxPosition      = 20 // along each axis, either way from 0
	maxSpeed         = 8  // likewise
	minMass, maxMass = 1, 3
	gravity          = 400

	// softening is added to a distance in quadrature, so that the pull between near bodies stays finite.
	softening = 10
)

var bodyFeatures = []string{"x", "y", "vx", "vy", "mass"}

func drawBodies(rng *rand.Rand, objects int) nn.Matrix {
	within := func(limit float32) float32 { return limit * (2*rng.Float32() - 1) }
	set := nn.NewMatrix(objects, len(bodyFeatures))
	for i := range objects {
		mass := minMass + (maxMass-minMass)*rng.Float32()
		copy(set.Row(i), []float32{within(maxPosition), within(maxPosition), within(maxSpeed), within(maxSpeed), mass})
	}
	return set
}

// pull returns the acceleration toward a mass that lies at (dx, dy) from a body.
func pull(dx, dy, mass float32) []float64 {
	x, y := float64(dx), float64(dy)
	square := x*x + y*y + softening*softening
	strength := gravity * float64(mass) / (square * math.Sqrt(square))
	return []float64{strength * x, strength * y}
}

// pullOn returns the acceleration of a body toward another. That toward itself is zero.
func pullOn(body, other []float32) []float64 {
	return pull(other[0]-body[0], other[1]-body[1], other[bodyMass])
}

// advance returns a body's state after a step of semi-implicit Euler: the acceleration
// changes its velocity, and the new velocity its position.
func advance(body []float32, ax, ay float64) []float64 {
	vx, vy := float64(body[bodyVelocity])+ax, float64(body[bodyVelocity+1])+ay
	return []float64{float64(body[0]) + vx, float64(body[1]) + vy, vx, vy}
}

// nextStates returns the next state of each body in turn.
func nextStates(set nn.Matrix) []float64 { return simulate(set, pullOn, advance) }

// simulate sums the acceleration of each body toward every body, and moves it by that.
func simulate(set nn.Matrix, toward func(body, other []float32) []float64, move func(body []float32, ax, ay float64) []float64) []float64 {
	states := make([]float64, 0, set.Rows*bodyMass)
	for i := range set.Rows {
		var ax, ay float64
		for j := range set.Rows {
			a := toward(set.Row(i), set.Row(j))
			ax, ay = ax+a[0], ay+a[1]
		}
		states = append(states, move(set.Row(i), ax, ay)...)
	}
	return states
}
