// Package mem keeps the engines within a memory budget.
//
// Large arrays are mapped from the operating system and not taken from Go's heap. They can then grow without a second
// copy, use huge pages, and go back at once when they are freed, so the budget bounds what the process really holds.
package mem

import (
	"errors"
	"slices"

	"github.com/life/life/fault"
)

// A Budget is a number of bytes that arrays are drawn from. It is not safe for concurrent use.
type Budget struct {
	limit, used int64
	heapOnly    bool
	caches      []Cache
}

// A Cache holds memory that it can do without.
type Cache interface {
	// Shed gives back what it can.
	Shed()
}

// Attach notes a cache that draws on the budget, until it is detached.
func (b *Budget) Attach(c Cache) { b.caches = append(b.caches, c) }

// Detach is the reverse of [Budget.Attach].
func (b *Budget) Detach(c Cache) {
	b.caches = slices.DeleteFunc(b.caches, func(other Cache) bool { return other == c })
}

// Reclaim has all caches give way, and reports whether that freed any memory. Their owners must not be at work.
func (b *Budget) Reclaim() bool {
	before := b.used
	for _, c := range b.caches {
		c.Shed()
	}
	return b.used < before
}

// Retry calls do, and once more if it lacked memory and the caches could give some back.
func (b *Budget) Retry(do func() error) error {
	err := do()
	if errors.Is(err, fault.ErrMemory) && b.Reclaim() {
		return do()
	}
	return err
}

// NewBudget returns a budget whose arrays must be freed when they are no longer needed.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit} }

// HeapBudget returns a budget whose arrays are left to the garbage collector.
func HeapBudget(limit int64) *Budget { return &Budget{limit: limit, heapOnly: true} }

// Limit returns the size of the whole budget.
func (b *Budget) Limit() int64 { return b.limit }

// Used returns the bytes that are in use.
func (b *Budget) Used() int64 { return b.used }

// Left returns the bytes that are not in use.
func (b *Budget) Left() int64 { return b.limit - b.used }

// Take counts bytes as used. A negative number gives them back.
func (b *Budget) Take(bytes int64) error {
	if bytes > 0 && bytes > b.Left() {
		return &fault.Memory{Need: float64(b.used) + float64(bytes), Limit: b.limit}
	}
	b.used += bytes
	return nil
}

// Give returns bytes that were taken.
func (b *Budget) Give(bytes int64) { b.used -= bytes }

// Reserve takes bytes for something that is not an array, until release is called. An error calls that thing what.
// Caches give way if they must, so no scan of any cells may be under way.
func (b *Budget) Reserve(what string, bytes int64) (release func(), err error) {
	if b.Retry(func() error { return b.Take(bytes) }) != nil {
		return nil, &fault.Memory{What: what, Need: float64(b.used) + float64(bytes), Limit: b.limit}
	}
	return func() { b.Give(bytes) }, nil
}

// A Room is memory on Go's heap that counts against a budget until the room is closed.
type Room struct {
	budget *Budget
	spare  int64 // what is left of roomAllowance
	taken  int64 // from the budget
}

// roomAllowance is what a room holds without counting it, so that ordinary work succeeds even when an engine's cache
// has filled the budget. It is part of the margin by which a process may exceed its limit.
const roomAllowance = 10 << 20

// NewRoom returns an empty room.
func (b *Budget) NewRoom() *Room { return &Room{budget: b, spare: roomAllowance} }

// Take counts some bytes, and half as many again for the garbage that the collector lets gather beside them.
func (r *Room) Take(what string, bytes int64) error {
	bytes += bytes / 2
	if beyond := bytes - r.spare; beyond > 0 {
		if _, err := r.budget.Reserve(what, beyond); err != nil {
			return err
		}
		r.taken += beyond
	}
	r.spare = max(r.spare-bytes, 0)
	return nil
}

// Plenty returns the bytes that can be taken for the sake of speed. It leaves most of the budget to the pattern.
func (r *Room) Plenty() int64 { return (r.spare + r.budget.Left()/4) / 3 * 2 }

// Close gives back all that was taken.
func (r *Room) Close() {
	r.budget.Give(r.taken)
	r.spare, r.taken = roomAllowance, 0
}
