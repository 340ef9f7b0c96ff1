package tiles

import (
	"errors"
	"math/bits"

	"github.com/life/life/fault"
	"github.com/life/life/internal/kernel"
)

// resize sets the number of tiles that there is room for. The budget must have enough.
func (e *Engine) resize(n int) error {
	b := e.spec.Budget
	for i := range e.workers[:e.status.Threads] {
		e.workers[i].resize(n)
	}
	return errors.Join(e.cells.Resize(b, 2*e.planes*n), e.around.Resize(b, n), e.index.Resize(b, 2*n), e.jobs.Resize(b, n), e.edits.Resize(b, n), e.tiles.Resize(b, n))
}

// grow makes room for more tiles.
func (e *Engine) grow() error {
	old, room := len(e.tiles.S), e.spec.Budget.Left()/tileBytes(e.kernel) // it takes the last of that by degrees
	more := int(min(int64(max(old/2, e.leastGrowth)), max(room/4, min(room, firstTiles)), 1<<28-int64(old)))
	if more < 2 {
		return &fault.Memory{Limit: e.spec.Budget.Limit()}
	}
	if err := e.resize(old + more); err != nil {
		_ = e.resize(old) // to shrink takes no memory
		e.reindex()
		return err
	}
	e.reindex()
	return nil
}

// reindex fills the index and the list of free tiles anew.
func (e *Engine) reindex() {
	clear(e.index.S)
	e.free = 0
	for r := len(e.tiles.S) - 1; r > 0; r-- {
		if t := &e.tiles.S[r]; e.around.S[r][self] == 0 {
			t.nextFree, e.free = e.free, ref(r)
		} else {
			*e.slot(t.place) = ref(r)
		}
	}
}

// clear frees all tiles.
func (e *Engine) clear() {
	for r := range e.all() {
		e.release(r)
	}
	for i := range e.workers {
		e.workers[i].missing = nil
	}
	e.list() // to reset the alarms
	e.edited, e.length = 0, 0
	if e.patches != nil {
		clear(e.patches.awake)
	}
	e.reindex()
}

// slot returns where in the index the tile at a place is, or would be.
func (e *Engine) slot(p place) *ref {
	hash := (uint64(p.x)*0x9e3779b97f4a7c15 + uint64(p.y)) * 0xd1b54a32d192ed03
	slots := e.index.S
	for i, _ := bits.Mul64(hash, uint64(len(slots))); ; i++ {
		if i == uint64(len(slots)) {
			i = 0
		}
		if r := slots[i]; r == 0 || e.tiles.S[r].place == p {
			return &slots[i]
		}
	}
}

func (p place) neighbour(i int) place { return place{p.x + int64(i%3-1), p.y + int64(i/3-1)} }

// tileAt returns the tile at a place, and makes it if there is none.
func (e *Engine) tileAt(p place) (ref, error) {
	slot := e.slot(p)
	if *slot != 0 {
		return *slot, nil
	}
	if e.free == 0 {
		if err := e.grow(); err != nil {
			return 0, err
		}
		slot = e.slot(p)
	}
	r := e.free
	*slot, e.free, e.tiles.S[r] = r, e.tiles.S[r].nextFree, tile{place: p}
	e.count++
	for i := range e.around.S[r] {
		if other := *e.slot(p.neighbour(i)); other != 0 {
			e.around.S[r][i], e.around.S[other][8-i] = other, r
		}
	}
	return r, nil
}

// release frees a tile. The index must then be filled anew.
func (e *Engine) release(r ref) {
	for i, other := range e.around.S[r] {
		e.around.S[other][8-i] = 0
	}
	e.around.S[r], e.tiles.S[r] = kernel.Around{}, tile{}
	clear(e.cells.S[2*int(r)*e.planes:][:2*e.planes])
	e.count--
}

// sweep frees the empty tiles that are not awake, and grows unless that leaves room enough to make the next sweep worth
// its time. It asks about the tiles in order.
func (e *Engine) sweep(awake func(ref) bool) {
	for r := range e.all() {
		if !awake(r) && e.empty(r) {
			e.release(r)
		}
	}
	if e.count < len(e.tiles.S)/4*3 || e.grow() != nil {
		e.reindex()
	}
}
