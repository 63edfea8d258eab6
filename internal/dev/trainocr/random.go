package main

import (
	"math"
	"math/rand/v2"
)

// A random draws the choices that make up a sample.
type random struct{ *rand.Rand }

func newRandom(seed, stream uint64) random { return random{rand.New(rand.NewPCG(seed, stream))} }

func (r random) chance(p float64) bool { return r.Float64() < p }

func (r random) between(low, high float64) float64 { return low + (high-low)*r.Float64() }

// within returns a number from -most to most.
func (r random) within(most float64) float64 { return r.between(-most, most) }

// scale returns a number whose logarithm is uniform.
func (r random) scale(low, high float64) float64 { return low * math.Pow(high/low, r.Float64()) }

// count returns a whole number from low to high, both included.
func (r random) count(low, high int) int { return low + r.IntN(high-low+1) }

func (r random) letter(of string) string { return string(of[r.IntN(len(of))]) }

func pick[T any](r random, from ...T) T { return from[r.IntN(len(from))] }
