package mem

import (
	"errors"
	"slices"
	"testing"

	"github.com/life/life/fault"
)

func TestArrayKeepsItsContentsAndItsBudget(t *testing.T) {
	budget := NewBudget(4 * mapFrom)
	var a Array[byte]
	for _, length := range []int{10, mapFrom, 3 * mapFrom, mapFrom + 5, 2 * mapFrom, 100} {
		kept := min(len(a.S), length)
		if err := a.Resize(budget, length); err != nil || budget.Left() != budget.Limit()-int64(length) {
			t.Fatalf("at %d bytes: %v, with %d left", length, err, budget.Left())
		}
		if slices.Contains(a.S[:kept], 0) || slices.Contains(a.S[kept:], 1) {
			t.Fatalf("at %d bytes: the old part is not kept, or the new part is not zero", length)
		}
		for i := range a.S {
			a.S[i] = 1
		}
	}
	if err := a.Resize(budget, 5*mapFrom); !errors.Is(err, fault.ErrMemory) || len(a.S) != 100 {
		t.Errorf("beyond the budget: %v, with a length of %d", err, len(a.S))
	}
}
