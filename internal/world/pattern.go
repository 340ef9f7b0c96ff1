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

// A Pattern is cells on their grid, as a tree on Go's heap. Nobody may change it, and it needs no closing, so any goroutine
// may use it. The zero Pattern is empty.
type Pattern struct {
	Warnings []string // what was odd about its file, and about the edits since

	label string // for messages
	meta  state.Meta
	frame state.Frame // a nil X and Y mean that a board which the pattern is put on centres it
	tree  *quad.Tree  // nil in the zero Pattern

	limit       int64 // on the memory that an edit may take, with the pattern itself; 0 for the default
	othersBytes int64 // during a chain of edits, the memory of their other patterns, which counts against the limit
}

// NewPattern returns the pattern of s. Of the options it uses the rule, the grid and the memory limit, which stays with
// the pattern and with all that is made of it. The patterns in held count against that limit while a file is read.
// Cells that are in memory already are copied without a limit.
func NewPattern(s *state.Source, o Options, held ...Pattern) (_ Pattern, err error) {
	var inUse int64
	for _, p := range held {
		inUse += p.Tree().Bytes()
	}
	o.Budget = mem.HeapBudget(math.MaxInt64)
	if isInMemory := s.Cells != nil; !isInMemory || o.Memory < 0 {
		o.Budget, err = heapBudget(o.Memory, inUse)
	}
	if err != nil {
		return Pattern{}, err
	}
	return newPattern(s, o, nil)
}

// newPattern is [NewPattern] within o.Budget. If spare is not nil, it is the cells of s, and may be kept without a copy.
func newPattern(s *state.Source, o Options, spare *quad.Tree) (Pattern, error) {
	placed, err := place(s, o) // it is not closed, since the pattern keeps its tree
	if err == nil {
		err = placed.moveIntoPlace()
	}
	if err == nil && placed.tree == nil && spare == nil { // neither reading nor moving has made a tree of our own
		err = placed.rebuild(func(store *quad.Store) (*quad.Tree, error) { return store.Copy(placed.cells) })
	}
	if err != nil {
		return Pattern{}, err
	}
	p := Pattern{Warnings: slices.Clip(s.Warnings), label: s.Label, meta: placed.meta(), frame: atOrigin(), limit: o.Memory}
	p.tree = cmp.Or(placed.tree, spare)
	p.tree.Trim()
	if s.X == nil && !field.Bounded(p.meta.Rule.Grid()) { // nothing has given it a position, so a board may yet centre it
		p.frame = s.Frame
	}
	return p, nil
}

// atOrigin returns the frame of cells whose coordinates are absolute.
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
// They may come in any order, and of those in one place the last counts. It sorts the list. The memory limit is the default.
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
	unplaced := Pattern{meta: state.Meta{Rule: r}, frame: frame, tree: tree} // as a source, it goes onto its grid as a file does
	return newPattern(unplaced.Source(), Options{Budget: tree.Budget()}, tree)
}

// Tree returns the cells, which must not be changed.
func (p Pattern) Tree() *quad.Tree {
	if p.tree != nil {
		return p.tree
	}
	store, _ := quad.NewStore(1, mem.HeapBudget(1<<20)) // an empty tree of one plane cannot need more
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
