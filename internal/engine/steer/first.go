package steer

import (
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
)

// A Preview is what is known of a pattern before an engine has it.
type Preview struct {
	Origin  engine.Pricing // of the engine that it comes from, if any
	Covered float64        // about how many cells lie near a live one
	Fills   bool           // it is certain to cover its whole board
	IsLarge bool           // it is no soup, and is too large to be moved at no cost
}

// First returns the index of the kind on which to start a pattern. All of kinds must be able to run spec.
func First(kinds []engine.Kind, spec engine.Spec, p Preview) int {
	const smallBoard = 1 << 20 // cells: a board up to this size is never worth sparing
	const sparseness = 16      // a pattern that covers less than one part in this many starts on a sparse kind

	// cheapest returns the kind of a pricing that would step a small pattern fastest, or -1.
	estimate := func(i int) engine.Cost { return kinds[i].Estimate(spec, engine.Size{Squares: 1}) }
	cheapest := func(pricing engine.Pricing) int {
		best := -1
		for i, k := range kinds {
			if k.Pricing == pricing && (best < 0 || k.Estimate != nil && estimate(i).Seconds < estimate(best).Seconds) {
				best = i
			}
		}
		return best
	}

	preferred := []engine.Pricing{p.Origin}
	if board, finite := field.Board(spec.Grid()); finite && cheapest(engine.PerCell) >= 0 {
		area := float64(board.W) * float64(board.H)
		suits := area <= smallBoard || p.Covered*sparseness >= area
		if p.Fills || suits && estimate(cheapest(engine.PerCell)).Bytes <= float64(spec.Budget.Left()) {
			preferred = append(preferred, engine.PerCell)
		}
	}
	if p.IsLarge { // a tree is the form in which most is known about a pattern
		preferred = append(preferred, engine.PerNovelty)
	}
	for _, pricing := range append(preferred, engine.PerChange, engine.PerCell) {
		if i := cheapest(pricing); i >= 0 {
			return i
		}
	}
	return 0
}

// PricingOf returns the pricing of the engine whose cells or snapshot f is, or 0 if f does not tell.
func PricingOf(f field.Field) engine.Pricing {
	if e, ok := f.(interface{ Status() engine.Status }); ok {
		return e.Status().Pricing
	}
	return 0
}
