package generate

// Task is [GroundTruth].
//
//go:fix inline
type Task = GroundTruth
