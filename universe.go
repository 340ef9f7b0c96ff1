package life

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/world"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

// ErrMemory is in the chain of an error that a larger [Config.Memory] would have prevented.
var ErrMemory = mem.ErrLimit

// A Universe is a pattern at some generation. Any goroutine may use it, also while another is stepping it.
//
// Under a rule with B0 on an unbounded grid, empty space itself comes alive. The universe then counts as live the
// cells that differ from empty space.
type Universe world.Shared

func (u *Universe) use(use func(*world.World) error) error { return (*world.Shared)(u).Use(use) }

// look is use for a question, whose answer keeps its zero value if the universe is closed.
func (u *Universe) look(look func(*world.World)) {
	_ = u.use(func(w *world.World) error {
		look(w)
		return nil
	})
}

// Step advances exactly n generations. If the context ends or the memory runs out, it returns that error, and the
// universe is at a whole generation on the way.
func (u *Universe) Step(ctx context.Context, n uint64) error {
	return u.Jump(ctx, new(big.Int).SetUint64(n))
}

// Jump is [Universe.Step] for a number of any size.
func (u *Universe) Jump(ctx context.Context, n *big.Int) error {
	if n == nil || n.Sign() < 0 {
		return fmt.Errorf("cannot advance %v generations", n)
	}
	for left := new(big.Int).Set(n); left.Sign() > 0; {
		if err := u.use(func(w *world.World) error {
			done, err := w.Advance(ctx, left)
			if err == nil {
				left.Sub(left, done)
			}
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// Generation returns the present generation.
func (u *Universe) Generation() *big.Int {
	n := new(big.Int)
	u.look(func(w *world.World) { n.Set(w.Generation) })
	return n
}

// Population returns the number of live cells.
func (u *Universe) Population() *big.Int {
	n := new(big.Int)
	u.look(func(w *world.World) { n.Set(w.Cells().Population()) })
	return n
}

// Bounds returns the smallest box that holds the live cells.
func (u *Universe) Bounds() (box cells.Box) {
	u.look(func(w *world.World) { box = w.Cells().Bounds() })
	return box
}

// Rule returns the rule, with the grid.
func (u *Universe) Rule() (r rule.Rule) {
	u.look(func(w *world.World) { r = w.Rule })
	return r
}

// At returns the state of a cell: 0 for dead, or 1 for alive. [Universe.Read] is much faster for many cells.
func (u *Universe) At(x, y int) (state uint8) {
	u.look(func(w *world.World) {
		if field.Alive(w.Cells(), big.NewInt(int64(x)), big.NewInt(int64(y))) {
			state = 1
		}
	})
	return state
}

// Set changes the state of a cell. A cell outside the board is an error.
func (u *Universe) Set(x, y int, state uint8) error {
	if state > 1 {
		return fmt.Errorf("the rule has no state %d: a cell is 0 or 1", state)
	}
	return u.use(func(w *world.World) error { return w.Set(big.NewInt(int64(x)), big.NewInt(int64(y)), state == 1) })
}

const maxReadCells = 1<<31 - 1

// Read returns the cells in a box, which may be at any distance and may hold fewer than 2^31 cells.
// The box's top-left cell is (0, 0) in the bitmap.
func (u *Universe) Read(box cells.Box) (*cells.Bitmap, error) {
	window, ok := field.WindowOf(box)
	if !ok || float64(window.W)*float64(window.H) > maxReadCells {
		return nil, errors.New("the box is too large to read cell by cell; package render draws any box")
	}
	bitmap := cells.NewBitmap(int(window.W), int(window.H))
	if err := u.use(func(w *world.World) error {
		for span := range w.Cells().Scan(window) {
			for x := range span.Cells() {
				bitmap.Set(int(x), int(span.Y), 1)
			}
		}
		return nil
	}); err != nil {
		return nil, err
	}
	return bitmap, nil
}

// Snapshot returns a copy of the present state.
func (u *Universe) Snapshot() (*pattern.Pattern, error) {
	var snapshot *format.Snapshot
	err := u.use(func(w *world.World) (err error) {
		snapshot, err = format.NewSnapshot(w.State(), nil)
		return err
	})
	return (*pattern.Pattern)(snapshot), err
}

// Save is [pattern.Pattern.Save] for the present state, without a copy of it.
func (u *Universe) Save(name string) error {
	return u.use(func(w *world.World) error { return format.Save(name, w.State()) })
}

// Close gives the universe's memory back at once; otherwise that waits for the garbage collector, which does not know
// how much it is. A closed universe reads as empty, and its methods that can fail do.
func (u *Universe) Close() { u.look((*world.World).Close) }
