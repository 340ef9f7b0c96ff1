package life

import (
	"cmp"
	"context"
	"math/big"

	"github.com/life/life/fate"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/world"
)

// These are the answer of [Universe.Identify]. Package [fate] describes their fields.
type (
	// An Identity is what a pattern is, or what becomes of it.
	Identity = fate.Identity
	// A Kind is the first thing to know of an identity, such as [Oscillator].
	Kind = fate.Kind
	// An Object is a still life, an oscillator or a spaceship, and how often it occurs.
	Object = fate.Object
	// A Profile is the figures of one period.
	Profile = fate.Profile
)

// The kinds. Later releases may recognise more, where this one says [Unknown].
const (
	StillLife  = fate.StillLife
	Oscillator = fate.Oscillator
	Spaceship  = fate.Spaceship
	Gun        = fate.Gun
	Puffer     = fate.Puffer // or a rake
	Dies       = fate.Dies
	Settles    = fate.Settles // later on it repeats, or is objects that never meet
	Unknown    = fate.Unknown
)

// Identify finds out what the pattern is, or what becomes of it, as the command of that name does. It looks for a period,
// or a generation of settling, of up to limit generations; 0 stands for 50,000. That costs a few runs of the pattern.
//
// Other goroutines wait for the universe until Identify returns. It is then as it was.
func (u *Universe) Identify(ctx context.Context, limit uint64) (id Identity, err error) {
	err = u.use(func(w *world.World) error {
		id, err = identify.Identify(ctx, w, new(big.Int).SetUint64(cmp.Or(limit, identify.DefaultLimit)))
		return err
	})
	return id, err
}
