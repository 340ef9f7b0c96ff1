package engine

import (
	"fmt"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// A Kind says what an engine can run, what that costs, and how the engine is made.
type Kind struct {
	// Name is the one by which users ask for it. If several kinds have one name, it stands for the first.
	Name    string
	Pricing Pricing
	// Check returns why the kind cannot run a spec, if it cannot.
	Check func(Spec) error
	// New returns an engine with no live cell, for a spec that has passed Check.
	New func(Spec) (Engine, error)
	// Estimate guesses at the cost of a pattern whose cells are all busy. A kind that is priced [PerNovelty] has none.
	Estimate func(Spec, Size) Cost
}

// A Pricing says what an engine spends its time on. Steering goes by this and by estimates, never by a name.
type Pricing int

// The pricings.
const (
	PerCell    Pricing = iota + 1 // every cell of a board, live or dead
	PerChange                     // the regions in which cells change
	PerNovelty                    // the squares that it has not met before, which only a trial can count
)

// A Size says how large a pattern is.
type Size struct {
	Squares float64 // of 32×32 cells that have a live one
	Bounds  field.Rect
}

// A Cost is what an engine takes for a pattern.
type Cost struct {
	Seconds float64 // a generation, as [Status].Work measures them
	Bytes   float64
}

// Start returns a new engine that holds a copy of cells.
func (k Kind) Start(s Spec, cells field.Field) (Engine, error) {
	e, err := k.New(s)
	if err != nil {
		return nil, err
	}
	if err := e.Restore(cells); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// A Spec is what an engine is made from. Each kind makes its own code from the rule.
type Spec struct {
	rule.Rule // with its grid
	Threads   int
	Budget    *mem.Budget
}

// Automaton returns the rule without its grid.
func (s Spec) Automaton() automaton.Automaton { return automaton.Of(s.Rule) }

// Finite reports whether the grid ends in both directions.
func (s Spec) Finite() bool {
	_, finite := field.Board(s.Grid())
	return finite
}

// OddCell reports whether the cell (x, y) of a grid of triangles is upside down.
func (s Spec) OddCell(x, y int64) bool {
	corner := field.Centred(s.Grid().Size())
	return (x-corner.X+y-corner.Y)&1 == 1
}

// CheckGrid returns why no engine can run the rule on its grid, if none can.
func (s Spec) CheckGrid() error {
	width, height := s.Grid().Size()
	least := 2 * int64(s.Automaton().Reach()) // as in Golly
	tooSmall := 0 < width && width < least || 0 < height && height < least
	if least > 2 && tooSmall && s.Grid() != rule.Box(width, height) {
		return fmt.Errorf("the grid %s is too small for the rule's range: joined edges must be %d cells apart",
			s.Grid().String()[1:], least)
	}
	return nil
}

// CheckSparse is the check of the kind of some name that stores nothing for empty space.
func (s Spec) CheckSparse(name string) error {
	if s.Finite() && s.Automaton().B0() {
		return fmt.Errorf("the %s engine cannot run a rule with B0 on a finite board; dense can", name)
	}
	return nil
}
