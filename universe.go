package life

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/internal/world"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

// ErrMemory is in the chain of an error that a larger [Config.Memory] would have prevented. So is a [fault.Memory],
// which has the figures.
var ErrMemory = fault.ErrMemory

// A Universe is a pattern at some generation. Any goroutine may use it, also while another is stepping it.
//
// Under a rule with B0 on an unbounded grid, empty space itself comes alive. The universe then counts as live the
// cells that differ from empty space.
type Universe struct {
	sealed //nolint:unused // see below
}

type sealed = seal.Box[*world.Shared] //nolint:unused // package seal reaches it through its promoted methods

func (u *Universe) use(use func(*world.World) error) error { return seal.Get(u).Use(use) }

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
	quiet := progress.With(ctx, nil) // the report comes between steps, when it may use the universe
	for left := new(big.Int).Set(n); left.Sign() > 0; {
		var reached *big.Int
		if err := u.use(func(w *world.World) error {
			done, err := w.Advance(quiet, left)
			if err == nil {
				left.Sub(left, done)
				reached = w.Generation
			}
			return err
		}); err != nil {
			return err
		}
		progress.Report(ctx, progress.Update{Done: reached})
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

// Warnings returns what the command would warn of: what was odd about the pattern's file, such as a missing end mark or
// a second pattern, and about the films that were made of the universe.
func (u *Universe) Warnings() (warnings []string) {
	u.look(func(w *world.World) { warnings = slices.Clone(w.Warnings) })
	return warnings
}

// At returns the state of a cell: 0 for dead, and under a two-state rule 1 for alive. [Universe.Read] is much faster for
// many cells.
func (u *Universe) At(x, y int) (state uint8) {
	u.look(func(w *world.World) { state = field.StateAt(w.Cells(), big.NewInt(int64(x)), big.NewInt(int64(y))) })
	return state
}

// Set changes the state of a cell. A cell outside the board is an error, and so is a state that the rule lacks.
func (u *Universe) Set(x, y int, state uint8) error {
	return u.use(func(w *world.World) error { return w.SetState(big.NewInt(int64(x)), big.NewInt(int64(y)), state) })
}

// Place adds the live cells of a pattern, where they lie, as [pattern.Or] does. If one is outside the board, or in a state
// that the rule lacks, nothing changes. If the memory runs out, some may have been placed.
func (u *Universe) Place(ctx context.Context, p *pattern.Pattern) error {
	return u.use(func(w *world.World) error { return w.Place(ctx, quad.Or, valueOf(p)) })
}

// Reset starts again with the cells, the generation and the notes of a pattern, which lies where [New] would put it.
// The rule and the grid stay, and the universe's memory is used again. If that runs out, the universe may be left empty.
func (u *Universe) Reset(p *pattern.Pattern) error {
	return u.use(func(w *world.World) error { return w.Reset(valueOf(p).Source()) })
}

// Clone returns a second universe in the same state and with the same [Config]. The two share nothing, so they can step
// at the same time. It costs by the memory that the cells take now, however many they are.
func (u *Universe) Clone() (clone *Universe, err error) {
	err = u.use(func(w *world.World) error {
		clone, err = share(w.Clone(nil))
		return err
	})
	return clone, err
}

// Snapshot returns a copy of the present state.
func (u *Universe) Snapshot() (*pattern.Pattern, error) {
	p := new(pattern.Pattern)
	if err := u.use(func(w *world.World) error {
		copied, err := world.NewPattern(w.State().Source(), w.Options())
		seal.Set(p, copied)
		return err
	}); err != nil {
		return nil, err
	}
	return p, nil
}

// Save is [pattern.Pattern.Save] for the present state, without a copy of it.
func (u *Universe) Save(name string) error {
	return u.use(func(w *world.World) error { return format.Save(name, w.State()) })
}

// String describes the universe in a line.
func (u *Universe) String() string {
	text := "a closed universe"
	u.look(func(w *world.World) { text = w.State().Describe() })
	return text
}

// Close gives the universe's memory back at once; otherwise that waits for the garbage collector, which does not know
// how much it is. A closed universe reads as empty, and its methods that can fail do.
func (u *Universe) Close() { seal.Get(u).Close() }

const maxBulkCells = 1<<31 - 1

// Read returns the cells in a box, which may be at any distance and may hold fewer than 2^31 cells.
// The box's top-left cell is (0, 0) in the bitmap, and [cells.Bitmap.Bytes] gives all the states at once.
func (u *Universe) Read(box cells.Box) (*cells.Bitmap, error) {
	window, ok := field.WindowOf(box)
	if !ok || float64(window.W)*float64(window.H) > maxBulkCells {
		return nil, errors.New("the box is too large to read cell by cell; package render draws any box")
	}
	bitmap := cells.NewBitmap(int(window.W), int(window.H))
	states := bitmap.Bytes()
	if err := u.use(func(w *world.World) error {
		for span := range field.Spans(w.Cells(), window) {
			for i, word := range span.Bits {
				for first := span.Y*window.W + span.X + 64*int64(i); word != 0; word &= word - 1 {
					states[first+int64(bits.TrailingZeros64(word))] |= 1 << span.Plane
				}
			}
		}
		return w.Cells().Err()
	}); err != nil {
		return nil, err
	}
	return bitmap, nil
}

// Write replaces the cells in a box, dead ones too, by states: a byte for each cell, by rows from the top down.
// If the box does not lie on the board, or the rule lacks one of the states, nothing changes. If the memory runs out,
// some of the cells may have been written.
func (u *Universe) Write(box cells.Box, states []byte) error {
	window, ok := field.WindowOf(box)
	if !ok || float64(window.W)*float64(window.H) != float64(len(states)) {
		return fmt.Errorf("the box %v does not have %d cells", box, len(states))
	}
	return u.use(func(w *world.World) error { return w.SetStates("the box", box, states) })
}
