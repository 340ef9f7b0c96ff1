// Package world is a pattern on its grid: running in an engine, as a [World], or as a value that can be edited, a
// [Pattern]. The public Universe and all commands are built on it.
//
// Both are made from a [state.Source]. place.go puts its cells on their grid, states.go fits them to their rule, and
// open.go chooses and assembles the engine.
//
// A world is copied in two ways. A [Snapshot] only keeps the cells, to compare with or to go back to. [World.Clone]
// gives a second world that can run.
package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/rule"
)

// A World is a pattern at some generation. It is not safe for concurrent use.
type World struct {
	state.Meta               // Generation is replaced, never changed
	Warnings   []string      // what was odd about its file, and about what has been done with it
	Stepping   time.Duration // the time spent in Advance

	engine  engine.Engine // nil once it is closed
	options Options
}

// Options returns the options for another world like this one, which shares its budget. That world's pattern keeps its
// own rule and grid. Options may be called after Close.
func (w *World) Options() Options {
	o := w.options
	return Options{Kinds: o.Kinds, Engine: o.Engine, Threads: o.Threads, Memory: o.Memory, Budget: o.Budget}
}

// Budget returns what the world and its snapshots draw their memory from.
func (w *World) Budget() *mem.Budget { return w.options.Budget }

// Clone returns a second world in the same state, which draws on budget. With nil it gets a budget of its own, so that
// another goroutine may use it.
func (w *World) Clone(budget *mem.Budget) (*World, error) {
	s, o := w.State().Source(), w.Options()
	s.Warnings, o.Budget, o.origin = w.Warnings, budget, w.Status().Pricing
	return New(s, o)
}

// A Snapshot is a world's pattern at some time. It draws on the world's budget until it is closed.
type Snapshot struct {
	state.Meta
	engine.Snapshot
}

// State returns the pattern, which is good until the snapshot is closed.
func (s *Snapshot) State() state.State { return state.State{Meta: s.Meta, Cells: s.Cells()} }

// Snapshot returns the present pattern.
func (w *World) Snapshot() (*Snapshot, error) {
	s := &Snapshot{Meta: w.Meta}
	err := w.Budget().Retry(func() (err error) {
		s.Snapshot, err = w.engine.Snapshot()
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Restore goes back to the cells, the generation and the notes of s, which must have the world's rule and grid. If it
// fails for lack of memory, the world is empty.
func (w *World) Restore(s *Snapshot) error {
	return w.refill(s.Meta, func() error { return w.engine.Restore(s.Cells()) })
}

// Reset starts again with the cells, the generation and the notes of s, in the memory that the world has. The rule and
// the grid stay, and the cells lie where [New] would put them. If it fails for lack of memory, the world may be empty.
func (w *World) Reset(s *state.Source) error {
	o := Options{Budget: w.Budget()}
	if s.Rule != w.Rule {
		o.Rule = w.Rule.On(cmp.Or(w.Rule.Grid(), rule.Plane()))
	}
	p, err := place(s, o)
	defer p.close()
	if err == nil && p.soup == nil {
		err = p.moveIntoPlace()
	}
	if err != nil {
		return err
	}
	w.Warnings = slices.Clip(s.Warnings)
	return w.refill(p.meta(), func() error {
		if p.soup == nil && !p.isSmallTree() {
			return w.engine.Restore(p.cells)
		}
		// These are written into an empty engine. To restore a tree would ask for an engine that runs trees.
		if err := w.engine.Restore(field.Nothing{}); err != nil {
			return err
		} else if p.soup != nil {
			return w.sow(*p.soup)
		}
		return engine.Pour(w.engine, p.cells)
	})
}

// refill has fill replace the cells, and takes all of meta but its rule.
func (w *World) refill(meta state.Meta, fill func() error) error {
	meta.Rule = w.Rule
	w.Meta = meta
	err := w.Budget().Retry(fill)
	if err != nil {
		_ = w.engine.Restore(field.Nothing{}) // that takes no memory
	}
	return err
}

// sow adds the cells of a soup. It refuses at once one that no engine could hold.
func (w *World) sow(soup field.Soup) error {
	hasItsMemory := field.Finite(w.Rule.Grid()) && w.Status().Pricing == engine.PerCell
	need := float64(soup.W) * float64(soup.H) * float64(w.Cells().Planes()) / 8
	if !hasItsMemory && need > float64(w.Budget().Left()) {
		return &fault.Memory{What: fmt.Sprintf("an area of %dx%d cells", soup.W, soup.H), Need: need, Limit: w.Budget().Limit()}
	}
	return engine.Sow(w.engine, soup)
}

// Close gives the world's memory back.
func (w *World) Close() {
	if w.engine != nil {
		w.engine.Close()
		w.engine = nil
	}
}

// Cells returns the live cells. They are good until a world that shares the budget next changes.
func (w *World) Cells() field.Field { return w.engine.Cells() }

// State returns what there is to save. It is good for as long as [World.Cells] is.
func (w *World) State() state.State { return state.State{Meta: w.Meta, Cells: w.Cells()} }

// Status describes the engine that has the pattern now.
func (w *World) Status() engine.Status { return w.engine.Status() }

// StateCounts returns the number of cells in each state from 1 on, or nil if the rule has only two states.
func (w *World) StateCounts() []*big.Int {
	if w.Rule.States() == 2 {
		return nil
	}
	return field.StateCounts(w.Cells())[1:w.Rule.States()]
}

// Inverted reports whether empty space is alive now, so that the cells that the world holds are the dead ones.
func (w *World) Inverted() bool {
	return !field.Finite(w.Rule.Grid()) && automaton.Of(w.Rule).Background(w.Generation.Bit(0) == 1)
}

// Alternates reports whether empty space is alive at every other generation.
func (w *World) Alternates() bool {
	return !field.Finite(w.Rule.Grid()) && automaton.Of(w.Rule).Alternates()
}

// SetState gives the cell (x, y) a state.
func (w *World) SetState(x, y *big.Int, cell uint8) error {
	return w.SetStates("the cell", field.CellBox(x, y), []uint8{cell})
}

// SetStates gives each cell of box its state in states, which go by rows. An error calls them what.
// If the memory runs out, some may have been set.
func (w *World) SetStates(what string, box cells.Box, states []uint8) error {
	if len(states) == 0 {
		return nil
	} else if highest := int(slices.Max(states)); highest >= w.Rule.States() {
		return state.Lacking(automaton.Of(w.Rule), highest)
	} else if !field.Fits(w.Rule.Grid(), box) {
		return misfit(what, box, w.Rule.Grid())
	}
	for _, op := range []field.Op{field.Clear, field.Set} { // in this order, a failure leaves no state that the rule lacks
		spans := field.SpansOfBytes(states, int(box.Width.Int64()), w.Cells().Planes(), op == field.Clear)
		if err := w.Write(op, box.X, box.Y, spans); err != nil {
			return err
		}
	}
	return nil
}

// Write is [engine.Engine.Write]. It goes over the spans a second time if caches must give way. The caller sees to it
// that no cell ends in a state that the rule lacks.
func (w *World) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	return w.Budget().Retry(func() error { return w.engine.Write(op, x, y, spans) })
}

// Advance runs for a fraction of a second, and for limit generations at most. It returns how many it ran.
func (w *World) Advance(ctx context.Context, limit *big.Int) (n *big.Int, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	start, request := time.Now(), engine.Request{Limit: limit, Odd: w.Generation.Bit(0) == 1}
	n, err = w.engine.Advance(ctx, request)
	// Another world on this budget may have a cache. An engine that has one itself has made room already.
	if errors.Is(err, fault.ErrMemory) && w.Status().Pricing != engine.PerNovelty && w.Budget().Reclaim() {
		n, err = w.engine.Advance(ctx, request)
	}
	w.Stepping += time.Since(start)
	if err != nil {
		return nil, err
	}
	w.Generation = new(big.Int).Add(w.Generation, n)
	progress.Report(ctx, progress.Update{Done: w.Generation, IsDoubling: w.Status().Pricing == engine.PerNovelty})
	return n, nil
}

// Jump runs exactly n generations. After an error the world is at some whole generation on the way.
func (w *World) Jump(ctx context.Context, n *big.Int) error {
	for left := n; left.Sign() > 0; {
		done, err := w.Advance(ctx, left)
		if err != nil || done.Cmp(left) == 0 {
			return err
		}
		left = new(big.Int).Sub(left, done)
	}
	return nil
}

// Shared is a world for any goroutine, whose memory goes back even if nobody closes it. A nil Shared is closed.
type Shared struct {
	mutex   sync.Mutex
	world   *World
	cleanup runtime.Cleanup // closes the world once the Shared is unreachable
}

// Share takes over a world.
func Share(w *World) *Shared {
	s := &Shared{world: w}
	s.cleanup = runtime.AddCleanup(s, (*World).Close, w)
	return s
}

// Close closes the world. It also stops the cleanup, which would keep the world's remains for another collection.
func (s *Shared) Close() {
	_ = s.Use(func(w *World) error { // it fails only if the world is closed already
		s.cleanup.Stop()
		w.Close()
		return nil
	})
}

var errClosed = errors.New("the universe is closed")

// Use calls use while no other goroutine has the world. It fails if the world is closed.
func (s *Shared) Use(use func(*World) error) error {
	if s == nil {
		return errClosed
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.world.engine == nil {
		return errClosed
	}
	return use(s.world)
}
