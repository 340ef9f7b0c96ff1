package player

// Life is deterministic, so every state is some edited pattern and a number of generations:
//
//	open ──────────┬─ draw ───────┬─ new rule ──────▶      three runs, each with a snapshot of its start
//	   gen 0       └┄┄▶  gen 40   └┄┄▶  gen 75
//
// Undo, redo, reset and going to a generation are all one move: restore a snapshot, and run on from it. So running
// costs no memory to undo. Checkpoints on the way only shorten that, and are the first to go when memory is short.

import (
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/fault"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/world"
)

const (
	maxMoments      = 1000 // to undo, and also the runs that are kept
	maxCheckpoints  = 32
	checkpointBytes = 256 << 20              // for all but the newest
	checkpointGap   = 100 * time.Millisecond // of stepping
)

// A run is what follows from an edit, up to the next.
type run struct {
	first     *big.Int // its first generation; nil while the edit may still go on
	start     *kept    // nil if there is no memory for it
	previous  *run     // that had the generations before
	resetsTo  *run     // if it began with no cells, as after clear: where reset goes instead
	patternID int      // the same for all runs that come from one pattern

	version   int  // of its edit, which may go on for a whole stroke
	isUnsaved bool // its start is in no file
	isSoup    bool // its start is a random soup

	selectionEdit *selectionEdit // if its edit was one
}

// A moment is a state that the world was in.
type moment struct {
	run        *run
	generation *big.Int
}

func (m moment) is(other moment) bool {
	return m.run == other.run && m.generation.Cmp(other.generation) == 0
}

// A kept snapshot is one state of a run.
type kept struct {
	*world.Snapshot
	run   *run
	bytes int64 // 0 for a tree, which shares its squares
	heavy bool  // to drop it may free much of the memory
}

// The past is what a player can go back to, and forward again.
type past struct {
	run           *run // the present one
	undo, redo    []moment
	starts        []*kept // oldest first, as are the checkpoints
	checkpoints   []*kept
	layers        []*layer      // of selections, oldest first
	lastPatternID int           // that was given out
	thinned       int           // the checkpoints that have made way for newer ones
	sinceSnapshot time.Duration // of stepping, since a snapshot was taken or restored
	snapshotTime  time.Duration // that the last one took
}

// snapshotsAreSlow reports whether a snapshot takes long enough to be felt.
func (p *past) snapshotsAreSlow() bool { return p.snapshotTime > frameGap/2 }

// resetRun returns the run whose start reset goes to.
func (p *past) resetRun() *run {
	if p.run.resetsTo != nil {
		return p.run.resetsTo
	}
	return p.run
}

// nearest returns the snapshot from which the way to a moment is shortest, or nil if it is lost.
func (p *past) nearest(m moment) *kept {
	best := m.run.start
	for _, k := range p.checkpoints {
		if k.run == m.run && k.Generation.Cmp(m.generation) <= 0 && (best == nil || k.Generation.Cmp(best.Generation) > 0) {
			best = k
		}
	}
	return best
}

// pushUndo makes a moment the one that undo goes to.
func (p *past) pushUndo(m moment) {
	if len(p.undo) == 0 || !p.undo[len(p.undo)-1].is(m) {
		p.undo = append(p.undo, m)
	}
	p.undo, p.redo = p.undo[max(len(p.undo)-maxMoments, 0):], nil
	p.dropUnreachable()
}

// dropUnreachable drops the moments that cannot be reached, and the snapshots that no moment needs.
func (p *past) dropUnreachable() {
	isLost := func(m moment) bool { return p.nearest(m) == nil }
	p.undo, p.redo = slices.DeleteFunc(p.undo, isLost), slices.DeleteFunc(p.redo, isLost)
	needed := map[*run]bool{}
	var need func(r *run)
	need = func(r *run) {
		for ; r != nil && !needed[r]; r = r.previous {
			needed[r] = true
			need(r.resetsTo)
		}
	}
	need(p.run)
	for _, m := range slices.Concat(p.undo, p.redo) {
		need(m.run)
	}
	p.drop(func(k *kept) bool { return !needed[k.run] })
}

// drop closes some snapshots.
func (p *past) drop(goes func(*kept) bool) {
	closes := func(k *kept) bool {
		if !goes(k) {
			return false
		}
		k.Close()
		if k.run.start == k {
			k.run.start = nil
		}
		return true
	}
	p.starts, p.checkpoints = slices.DeleteFunc(p.starts, closes), slices.DeleteFunc(p.checkpoints, closes)
}

// dropOldest drops the first of some snapshots that may go, and reports whether there was one. Those for reset stay.
func (p *past) dropOldest(among []*kept, mayGo func(*kept) bool) bool {
	i := slices.IndexFunc(among, func(k *kept) bool { return k != p.run.start && k != p.resetRun().start && mayGo(k) })
	if i < 0 {
		return false
	}
	oldest := among[i]
	p.drop(func(k *kept) bool { return k == oldest })
	p.dropUnreachable()
	return true
}

func (p *past) forgetAll() {
	p.drop(anyKept)
	p.dropUnreachable()
}

func anyKept(*kept) bool { return true }

func bytesOf(list []*kept) (bytes int64) {
	for _, k := range list {
		bytes += k.bytes
	}
	return bytes
}

// withRoom does something, and while that lacks memory, gives up the oldest of the past and tries again. Small
// snapshots stay: a pattern that grows without end would take them all, and gain nothing.
func (p *Player) withRoom(do func() error) error {
	for {
		err := do()
		if short, ok := errors.AsType[*fault.Memory](err); !ok || short.What != "" && short.Need > 2*float64(short.Limit) {
			return err
		}
		addUp := bytesOf(p.starts) > p.world.Budget().Limit()/16
		if !p.dropOldest(p.checkpoints, anyKept) && !p.dropOldest(p.starts, func(k *kept) bool { return k.heavy || addUp }) {
			return err
		}
	}
}

// snapshot keeps the present state.
func (p *Player) snapshot() (*kept, error) {
	began, left := p.clock.Now(), p.world.Budget().Left()
	p.sinceSnapshot = 0
	s, err := p.world.Snapshot()
	if err != nil {
		return nil, err
	}
	p.snapshotTime = p.clock.Now().Sub(began)
	k := &kept{Snapshot: s, run: p.run, bytes: max(left-p.world.Budget().Left(), 0)}
	most := k.bytes
	if tree, isTree := quad.TreeOf(s.Cells()); isTree {
		most = tree.Bytes()
	}
	k.heavy = most > p.world.Budget().Limit()/64
	return k, nil
}

// endEdit ends the edit that starts the present run, if it has not ended, and keeps a snapshot of the result.
func (p *Player) endEdit() {
	r := p.run
	if r.first != nil {
		return
	}
	r.first = p.world.Generation
	for r.previous != nil && r.previous.first.Cmp(r.first) >= 0 {
		r.previous = r.previous.previous
	}
	err := p.withRoom(func() (err error) {
		r.start, err = p.snapshot()
		return err
	})
	if errors.Is(err, fault.ErrMemory) {
		err = errors.New("there is no memory for a copy of this pattern, so nothing can bring it back; raise the memory limit for that")
	}
	if err != nil {
		p.Announce(Notice{err.Error(), true})
		return
	}
	p.starts = append(p.starts, r.start)
	for len(p.starts) > maxMoments || bytesOf(p.starts) > p.world.Budget().Limit()/2 {
		if !p.dropOldest(p.starts[:max(len(p.starts)-2, 0)], anyKept) { // one edit can be undone if it fits at all
			break
		}
	}
}

// checkpointIfSaving takes a checkpoint if it would save that much stepping, and much more than it costs.
func (p *Player) checkpointIfSaving(stepping time.Duration) {
	if p.sinceSnapshot < max(stepping, 20*p.snapshotTime) || p.run.first == nil {
		return
	}
	k, err := p.snapshot()
	if err != nil {
		return // it can be done without
	}
	p.checkpoints = append(p.checkpoints, k)
	room := p.world.Budget().Limit() / 4
	for n := len(p.checkpoints); n > maxCheckpoints || bytesOf(p.checkpoints) > min(room, checkpointBytes+k.bytes); n = len(p.checkpoints) {
		// The older ones go in turn, which leaves them ever further apart.
		p.thinned++
		goes := p.checkpoints[p.thinned%max(n-1, 1)]
		p.drop(func(k *kept) bool { return k == goes })
	}
}
