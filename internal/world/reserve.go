package world

import "github.com/life/life/internal/sys/mem"

// Reserve sets part of the memory limit aside for something that is not cells, until release is called.
// Caches give way, so no scan of any cells may be under way.
func (w *World) Reserve(what string, bytes int64) (release func(), err error) {
	budget := w.spec.Budget
	if budget.Retry(func() error { return budget.Take(bytes) }) != nil {
		return nil, &mem.Error{What: what, Need: float64(budget.Limit()-budget.Left()) + float64(bytes), Limit: budget.Limit()}
	}
	return func() { budget.Give(bytes) }, nil
}

// Lend sets aside up to some bytes, for another goroutine to use, until release is called on this world's. It leaves the
// world some room to go on, and returns at least 1.
func (w *World) Lend(most int64) (bytes int64, release func()) {
	budget := w.spec.Budget
	if budget.Left() < most {
		budget.Reclaim()
	}
	lent := min(most, budget.Left()/8*7)
	_ = budget.Take(lent) // that much is left
	return max(lent, 1), func() { budget.Give(lent) }
}

// MemoryLeft returns the bytes of the memory limit that are not in use.
func (w *World) MemoryLeft() int64 { return w.spec.Budget.Left() }

// A Room is memory on Go's heap that counts against a world's limit until it is closed.
type Room struct {
	world    *World
	spare    int64 // what is left of roomAllowance
	releases []func()
}

// roomAllowance is what a room holds without counting it, so that ordinary work succeeds even when an engine's cache
// has filled the limit. It is part of the margin by which a process may exceed that.
const roomAllowance = 10 << 20

// NewRoom returns an empty room.
func (w *World) NewRoom() *Room { return &Room{world: w, spare: roomAllowance} }

// Take counts some bytes, and half as many again for the garbage that the collector lets gather beside them.
func (r *Room) Take(what string, bytes int64) error {
	bytes += bytes / 2
	if bytes > r.spare {
		release, err := r.world.Reserve(what, bytes-r.spare)
		if err != nil {
			return err
		}
		r.releases = append(r.releases, release)
	}
	r.spare = max(r.spare-bytes, 0)
	return nil
}

// Plenty returns the bytes that can be taken for the sake of speed. It leaves most of the memory to the pattern.
func (r *Room) Plenty() int64 { return (r.spare + r.world.MemoryLeft()/4) / 3 * 2 }

// Close gives back all that was taken.
func (r *Room) Close() {
	for _, release := range r.releases {
		release()
	}
	r.spare, r.releases = roomAllowance, nil
}
