//go:build !js

package turns

import "context"

// Taking returns ctx, since this system shares its threads by itself.
func Taking(ctx context.Context) context.Context { return ctx }
