package world

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// A Pattern is cells on their grid, as a tree on Go's heap. It never changes and needs no closing, so any goroutine may
// use it. The zero Pattern is empty.
type Pattern struct {
	Warnings []string // what was odd about its file, and about the edits since

	label string // for messages
	meta  state.Meta
	frame state.Frame // has no position if a board that the pattern is put on should centre it
	tree  *quad.Tree  // nil if there are no cells

	limit       int64 // on the memory that an edit may take, with the pattern itself; 0 for the default
	othersBytes int64 // what counts against that limit beside the pattern, while it is being edited
}

// NewPattern returns the pattern of s. Of the options it uses those about the rule and the grid, and the memory limit,
// which stays with the pattern and with all that is made of it. The patterns that are held already count against that
// limit, but it does not stop a copy of cells that are in memory.
func NewPattern(s *state.Source, o Options, held ...Pattern) (_ Pattern, err error) {
	var inUse int64
	for _, p := range held {
		inUse += p.Tree().Bytes()
	}
	o.Budget, err = heapBudget(o.Memory, inUse)
	if err != nil {
		return Pattern{}, err
	}
	if s.Cells != nil {
		o.Budget = mem.HeapBudget(math.MaxInt64)
	}
	return newPattern(s, o, false)
}

// newPattern is [NewPattern] within o.Budget. If the cells of s are a tree on the heap, it may be allowed to take that.
func newPattern(s *state.Source, o Options, takesTree bool) (Pattern, error) {
	p, err := place(s, o) // which is never closed: the pattern takes its tree
	if err == nil {
		err = p.moveIntoPlace()
	}
	if p.tree == nil && takesTree {
		p.tree, _ = quad.TreeOf(p.cells)
	} else if p.tree == nil && err == nil {
		err = p.rebuild(func(store *quad.Store) (*quad.Tree, error) { return store.Copy(p.cells) })
	}
	if err != nil {
		return Pattern{}, err
	}
	p.tree.Trim()
	pattern := Pattern{Warnings: slices.Clip(s.Warnings), label: s.Label, meta: p.meta(), frame: atOrigin(), tree: p.tree, limit: o.Memory}
	if s.X == nil && !field.Bounded(p.rule.Grid()) {
		pattern.frame = s.Frame
	}
	return pattern, nil
}

// atOrigin returns the frame of cells that lie where they belong.
func atOrigin() state.Frame { return state.Frame{X: new(big.Int), Y: new(big.Int)} }

// heapBudget returns a budget of limit bytes, or of the default for 0, of which some are in use.
func heapBudget(limit, inUse int64) (*mem.Budget, error) {
	if limit < 0 {
		return nil, errors.New("memory cannot be negative")
	}
	budget := mem.HeapBudget(cmp.Or(limit, mem.Default()))
	return budget, budget.Take(inUse)
}

// PatternOf returns the pattern of a list of cells under rule r. They lie in frame, which may leave their position open.
// They may come in any order, and of those in one place the last counts. It sorts the list.
func PatternOf(r rule.Rule, frame state.Frame, list []cells.Cell) (Pattern, error) {
	a := automaton.Of(r)
	if err := checkGrid(r, rule.Grid{}); err != nil {
		return Pattern{}, err
	}
	for _, c := range list {
		if int(c.State) >= a.States() {
			return Pattern{}, state.Lacking(a, int(c.State))
		} else if !field.Centred(2*field.Reach, 2*field.Reach).Holds(int64(c.X), int64(c.Y)) {
			return Pattern{}, fmt.Errorf("the cell (%d, %d) is further than 2^60 from the origin; make the pattern nearer, and move it", c.X, c.Y)
		}
	}
	slices.SortStableFunc(list, func(a, b cells.Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	runs := func(yield func(field.StateRun) bool) {
		for i, c := range list {
			isReplaced := i+1 < len(list) && list[i+1].X == c.X && list[i+1].Y == c.Y
			if !isReplaced && !yield(field.StateRun{X: int64(c.X), Y: int64(c.Y), Length: 1, State: c.State}) {
				return
			}
		}
	}
	tree, err := quad.Make(a.Planes(), mem.HeapBudget(mem.Default()), func(store *quad.Store) (*quad.Tree, error) {
		return store.Build(new(big.Int), new(big.Int), field.SpansOf(runs))
	})
	if err != nil {
		return Pattern{}, err
	}
	return newPattern(Pattern{meta: state.Meta{Rule: r}, frame: frame, tree: tree}.Source(), Options{Budget: tree.Budget()}, true)
}

// Tree returns the cells, which must not be changed.
func (p Pattern) Tree() *quad.Tree {
	if p.tree != nil {
		return p.tree
	}
	store, _ := quad.NewStore(1, mem.HeapBudget(1<<20)) // which is plenty
	return store.NewTree()
}

// State returns the pattern, for writing.
func (p Pattern) State() state.State {
	s := state.State{Meta: p.meta, Cells: field.Nothing{}}
	if s.Generation == nil {
		s.Generation = new(big.Int)
	}
	if p.tree != nil {
		s.Cells = p.tree
	}
	return s
}

// Source returns the pattern, for running.
func (p Pattern) Source() *state.Source {
	s := p.State().Source()
	s.Label, s.Frame, s.Warnings = cmp.Or(p.label, s.Label), p.frame, p.Warnings
	return s
}
