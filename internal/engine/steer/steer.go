package steer

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/spell"
)

// A steered engine carries out the choices of a policy.
type steered struct {
	engine.Engine // the one that has the pattern
	spec          engine.Spec
	kernel        *kernel.Kernel // steps the samples of a survey
	policy        policy
	patternBytes  float64       // of a tree without its cache, at the last survey
	earlier       engine.Status // the threads and the work of the engines that it has left
}

// New takes over engine e, which is of kinds[first], and moves its pattern among kinds. They must all be able to run
// spec. Kernel k is for the same rule, and steps samples of the pattern.
func New(e engine.Engine, kinds []engine.Kind, first int, spec engine.Spec, k *kernel.Kernel) engine.Engine {
	if k.IsCostlyTable() { // whose pattern may never leave the tree, and then needs no code
		k = k.LookedUp()
	}
	s := &steered{Engine: e, spec: spec, kernel: k}
	for _, kind := range kinds {
		s.policy.candidates = append(s.policy.candidates, &candidate{Kind: kind})
	}
	s.policy.on = s.policy.candidates[first]
	s.startAnew()
	return s
}

// startAnew has the policy forget all that it has learnt, for another pattern.
func (s *steered) startAnew() {
	s.policy = policy{
		candidates: s.policy.candidates, on: s.policy.on,
		hasEdges: field.Bounded(s.spec.Grid()), isTable: s.kernel.Diagram() != nil,
	}
	for _, c := range s.policy.candidates {
		*c = candidate{Kind: c.Kind}
	}
}

func (s *steered) Status() engine.Status {
	status := s.Engine.Status()
	status.Threads, status.Work = max(status.Threads, s.earlier.Threads), status.Work+s.earlier.Work
	return status
}

// moveTo takes the pattern to an engine of another kind, unless it is there already.
func (s *steered) moveTo(to *candidate) error {
	if to == s.policy.on {
		return nil
	} else if to == &absent {
		return engine.ErrFar // only far cells send the pattern to a pricing without a choice
	}
	return s.spec.Budget.Retry(func() error {
		e, err := to.Start(s.spec, s.Cells())
		if err != nil {
			return err
		}
		s.earlier = s.Status()
		s.Close()
		s.Engine = e
		s.policy.noteMove(to)
		return nil
	})
}

// Write implements [engine.Engine]. Cells that are too far out for the present engine take the pattern to another.
func (s *steered) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	if max(x.BitLen(), y.BitLen()) >= 60 {
		if err := s.moveTo(s.policy.tree()); err != nil {
			return err
		}
	}
	err := s.Engine.Write(op, x, y, spans)
	rest, hasRest := errors.AsType[engine.Unwritten](err)
	if !hasRest {
		return err
	}
	err = s.moveTo(s.policy.sparse())
	if err != nil && s.policy.tree() != &absent {
		err = s.moveTo(s.policy.tree())
	}
	if err != nil {
		return err
	}
	return s.Engine.Write(op, x, y, slices.Values(rest))
}

// Sow implements [engine.Sower]. It first moves to the engine that will suit the soup.
func (s *steered) Sow(soup field.Soup) error {
	s.estimate(engine.Size{Squares: squaresIn(soup.Rect), Bounds: soup.Rect}, true)
	activity := min(10*soup.Density, 1) // nearly all of a thinner soup dies at once
	if err := s.moveTo(s.policy.forSoup(survey{activity: activity}, s.memory())); err != nil {
		return err
	}
	s.startAnew()
	return engine.Sow(s.Engine, soup)
}

// Restore implements [engine.Engine]. A snapshot goes back to the pricing of the engine that made it, since it may be too
// large for another. But a finite board stays dense.
func (s *steered) Restore(from field.Field) error {
	pricing := cmp.Or(PricingOf(from), engine.PerChange)
	if _, isTree := quad.TreeOf(from); isTree {
		pricing = engine.PerNovelty
	}
	if to := s.policy.cheapest(pricing); pricing != s.policy.on.Pricing && to != &absent && !s.policy.isFinal() {
		if err := s.Engine.Restore(field.Nothing{}); err != nil {
			return err
		}
		if err := s.moveTo(to); err != nil {
			return err
		}
	}
	s.startAnew()
	return s.Engine.Restore(from)
}

func (s *steered) memory() memory {
	m := memory{float64(s.spec.Budget.Left()), float64(s.spec.Budget.Limit())}
	if tree, isTree := quad.TreeOf(s.Cells()); isTree {
		m.free = max(m.free, float64(tree.Room())-s.patternBytes)
	}
	return m
}

func (s *steered) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	var outOfMemory error
	for {
		if s.policy.wantsSurvey() {
			s.policy.noteSurvey(s.survey())
		}
		to, patience := s.policy.next(min(spell.Approximately(r.Limit), 1e100), s.memory())
		if to != s.policy.on {
			if s.moveTo(to) != nil && !s.policy.noteFailedMove(to) {
				return nil, cmp.Or[error](outOfMemory, &fault.Memory{Limit: s.spec.Budget.Limit()})
			}
			continue
		}

		r.Patience = patience
		before := s.Engine.Status().Work
		n, err := s.Engine.Advance(ctx, r)
		step := outcome{work: s.Engine.Status().Work - before}
		switch {
		case err == nil:
			step.generations = spell.Approximately(n)
		case errors.Is(err, engine.ErrImpatient):
		case errors.Is(err, fault.ErrMemory):
			step.outOfMemory, outOfMemory = true, err
		default:
			return nil, err
		}
		if !s.policy.noteStep(step) || err == nil {
			return n, err
		}
	}
}

// A Preview is what is known of a pattern before an engine has it.
type Preview struct {
	Origin    engine.Pricing // of the engine that it comes from, if any
	Covered   float64        // about how many cells lie near a live one
	Fills     bool           // it is certain to cover its whole board
	SuitsTree bool           // it is no soup, and is too large to be moved at no cost, or its rule is a costly table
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
	if p.SuitsTree { // a tree is the form in which most is known about a pattern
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
