package world

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// A Pattern is cells on their grid and on Go's heap. It never changes and needs no closing, so any goroutine may use it.
// The zero Pattern is empty.
type Pattern struct {
	Warnings []string // what was odd about its file, and about the edits since

	name  string
	meta  state.Meta
	frame format.Frame
	tree  *quad.Tree

	limit  int64 // on the memory of an edit; 0 for the default
	beside int64 // during an edit, the bytes of that which something else holds
}

// ReadPattern reads the cells of a document onto their grid, and builds no engine. The options' memory limit stays with
// the pattern, and with all that is made of it. Those that were read before count against it.
func ReadPattern(d *format.Document, o Options, before ...Pattern) (Pattern, error) {
	var inUse int64
	for _, p := range before {
		inUse += p.Bytes()
	}
	budget, err := heapBudget(o.Memory, inUse)
	if err != nil {
		return Pattern{}, err
	}
	return fromDocument(d).pattern(o, budget)
}

// PatternOf returns the pattern of some cells, which may come in any order. Of those in one place, the last counts.
// They lie in a frame, which may leave their position open.
func PatternOf(r rule.Rule, frame format.Frame, list []cells.Cell) (Pattern, error) {
	if err := checkGrid(r); err != nil {
		return Pattern{}, err
	}
	a := automaton.Of(r)
	for _, c := range list {
		if int(c.State) >= a.States() {
			return Pattern{}, state.Lacking(a, int(c.State))
		} else if !field.Centred(2*field.Reach, 2*field.Reach).Holds(int64(c.X), int64(c.Y)) {
			return Pattern{}, fmt.Errorf("the cell (%d, %d) is further than 2^60 from the origin; make the pattern nearer, and move it", c.X, c.Y)
		}
	}
	slices.SortStableFunc(list, func(a, b cells.Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	s := fromCells(state.Meta{Rule: r, Generation: new(big.Int)}, nil, "")
	s.rule, s.frame = r, &frame
	budget := mem.HeapBudget(mem.Default())
	if err := s.build(budget, func(store *quad.Store) (*quad.Tree, error) {
		return store.Build(new(big.Int), new(big.Int), spansOf(list))
	}); err != nil {
		return Pattern{}, err
	}
	return s.pattern(Options{}, budget)
}

// spansOf yields the bits of some cells that are in reading order, leaving out each that the next one replaces.
func spansOf(list []cells.Cell) iter.Seq[field.Span] {
	return func(yield func(field.Span) bool) {
		one := []uint64{1}
		for i, c := range list {
			if i+1 < len(list) && list[i+1].X == c.X && list[i+1].Y == c.Y {
				continue
			}
			for plane := range bits.Len8(c.State) {
				if c.State>>plane&1 != 0 && !yield(field.Span{X: int64(c.X), Y: int64(c.Y), Bits: one, Plane: plane}) {
					return
				}
			}
		}
	}
}

// pattern puts a source on its grid. It is never closed: the pattern takes its tree.
func (s *source) pattern(o Options, budget *mem.Budget) (Pattern, error) {
	if err := s.place(o, budget); err != nil {
		return Pattern{}, err
	}
	if _, err := s.placed(budget); err != nil {
		return Pattern{}, err
	}
	if s.tree != nil {
		s.tree.Trim()
	}
	p := Pattern{Warnings: s.allWarnings(), name: s.name, meta: s.meta(), frame: positioned(), tree: s.tree, limit: o.Memory}
	if s.frame.X == nil && !field.Bounded(s.rule.Grid()) { // a board that it is put on later may still centre it
		p.frame = *s.frame
	}
	return p, nil
}

// positioned returns the frame of cells that lie where they belong.
func positioned() format.Frame { return format.Frame{X: new(big.Int), Y: new(big.Int)} }

// Pattern returns a copy of the present state.
func (w *World) Pattern() (Pattern, error) {
	s := fromCells(w.Meta, w.Cells(), "")
	s.rule = w.Rule
	err := s.build(mem.HeapBudget(math.MaxInt64), func(store *quad.Store) (*quad.Tree, error) { return store.Copy(w.Cells()) })
	return Pattern{name: s.name, meta: w.Meta, frame: positioned(), tree: s.tree, limit: w.options.Memory}, err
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

func (p Pattern) source() *source {
	start := p.State()
	return &source{name: cmp.Or(p.name, "the pattern"), own: &start.Meta, frame: &p.frame, cells: start.Cells, warnings: p.Warnings}
}

// Start returns a world that runs the pattern.
func (p Pattern) Start(o Options) (*World, error) { return first(p.source(), o) }

// Reset starts again with a pattern's cells, generation and notes, in the memory that the world has. The rule and the
// grid stay, and the cells lie where [Pattern.Start] would put them. If it fails for lack of memory, the world may be
// empty.
func (w *World) Reset(p Pattern) error {
	s := p.source()
	defer s.close()
	var o Options
	if s.own.Rule != w.Rule {
		o = Options{Rule: w.Rule.On(cmp.Or(w.Rule.Grid(), rule.Plane()))}
	}
	if err := s.place(o, w.spec.Budget); err != nil {
		return err
	}
	from, err := s.placed(w.spec.Budget)
	if err != nil {
		return err
	}
	if s.isSmall() { // a tree would go to HashLife
		from = struct{ field.Field }{from}
	}
	w.Warnings = s.allWarnings()
	return w.refill(s.meta(), func() error { return w.engine.Restore(from) })
}

// Copy is [World.Clone] with a budget of its own, so that another goroutine may use it.
func (w *World) Copy() (*World, error) {
	s := fromCells(w.Meta, w.Cells(), w.Engine())
	s.warnings = w.Warnings
	return first(s, w.optionsUnder(rule.Rule{}))
}

// Describe returns a line about a pattern of any size.
func Describe(s state.State) string {
	text, population := "no live cells", s.Cells.Population()
	if b := s.Cells.Bounds(); !b.Empty() {
		noun := "cells"
		if population.BitLen() == 1 {
			noun = "cell"
		}
		text = fmt.Sprintf("%s live %s in %s,%s,%sx%s", spell.Count(population), noun, spell.Rough(b.X), spell.Rough(b.Y), spell.Rough(b.Width), spell.Rough(b.Height))
	}
	if s.Name != "" {
		text = spell.Printable(s.Name) + ": " + text
	}
	return fmt.Sprintf("%s at generation %s of %v", text, spell.Count(s.Generation), s.Rule)
}
