// Package theory forwards to the packages that its names have moved to.
package theory

import (
	"github.com/likewise/likewise/internal/bench/theory"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/lab/polynomial"
)

//nolint:revive // forwarders
type (
	Alignment     = theory.Alignment
	Cell          = theory.Cell
	Comparison    = theory.Comparison
	Extrapolation = theory.Extrapolation
	Grid          = theory.Grid
	Summary       = theory.Summary
	Complexity    = lab.Complexity
	Decomposition = lab.Decomposition
	Search        = lab.Search
	Spread        = lab.Spread
	Polynomial    = polynomial.Polynomial
)

//nolint:revive // forwarders
var (
	Align             = theory.Align
	ComparisonColumns = theory.ComparisonColumns
	Corollary         = theory.Corollary
	Extrapolations    = theory.Extrapolations
	Kinds             = theory.Kinds
	NewSummary        = theory.NewSummary
	Searches          = theory.Searches
	Trials            = theory.Trials
	CheckGoal         = lab.CheckGoal
	Decompose         = lab.Decompose
	Decompositions    = lab.Decompositions
	NewSpread         = lab.NewSpread
	Parse             = polynomial.Parse
)
