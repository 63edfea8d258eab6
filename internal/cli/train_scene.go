package cli

import (
	"context"

	"github.com/likewise/likewise/internal/scene"
)

// trainScene trains the embedded scene world's design.
func (c *trainCommand) trainScene(ctx context.Context, _ string, progress func(string, float64)) (trained, error) {
	return scene.Train(ctx, scene.DefaultDesign(), c.recipe.Seed, progress)
}
