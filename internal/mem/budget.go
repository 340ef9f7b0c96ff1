// Package mem keeps the engines within a memory budget.
//
// Large arrays are mapped from the operating system and not taken from Go's heap. They can then grow without a second
// copy, use huge pages, and go back at once when they are freed, so the budget bounds what the process really holds.
package mem

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

// A Budget is a number of bytes that arrays are drawn from. It is not safe for concurrent use.
type Budget struct {
	limit, used int64
	heapOnly    bool
}

// NewBudget returns a budget whose arrays must be freed when they are no longer needed.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit} }

// HeapBudget returns a budget whose arrays are left to the garbage collector.
func HeapBudget(limit int64) *Budget { return &Budget{limit: limit, heapOnly: true} }

// Default returns the limit for a user who names none: half of what the process may use.
func Default() int64 { return available() / 2 }

// Limit returns the size of the whole budget.
func (b *Budget) Limit() int64 { return b.limit }

// Left returns the bytes that are not in use.
func (b *Budget) Left() int64 { return b.limit - b.used }

// Take counts bytes as used. A negative number gives them back.
func (b *Budget) Take(bytes int64) error {
	if bytes > 0 && bytes > b.Left() {
		return &Error{Need: float64(b.used) + float64(bytes), Limit: b.limit}
	}
	b.used += bytes
	return nil
}

// Give returns bytes that were taken.
func (b *Budget) Give(bytes int64) { b.used -= bytes }

// ErrLimit is the cause of every [Error].
var ErrLimit = errors.New("not enough memory")

// An Error says that the budget is too small.
type Error struct {
	What  string  // what does not fit, if not the pattern
	Need  float64 // 0 if unknown
	Limit int64
}

func (e *Error) Error() string {
	if e.What == "" {
		return fmt.Sprintf("the pattern outgrew the memory limit of %s", Size(float64(e.Limit)))
	}
	return fmt.Sprintf("%s needs %s of memory, and the limit is %s", e.What, Size(e.Need), Size(float64(e.Limit)))
}

func (e *Error) Unwrap() error { return ErrLimit }

// Size spells a number of bytes for people.
func Size(bytes float64) string {
	if bytes >= 1<<63 {
		return fmt.Sprintf("%.2g bytes", bytes)
	}
	return humanize.IBytes(uint64(bytes))
}
