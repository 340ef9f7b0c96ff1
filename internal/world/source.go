package world

import (
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// A source is a pattern on its way to a grid. Its cells are a soup, or a field, or else are still to be read from its
// document.
type source struct {
	name     string
	own      *state.Meta   // what it says of itself. A document may say more while its cells are read
	frame    *format.Frame // the same
	doc      *format.Document
	soup     *field.Soup
	cells    field.Field
	tree     *quad.Tree // pinned, if the cells have been read into one
	warnings []string   // of a source that has no document
	engine   string     // that the cells are in, if any

	// These are settled by place.
	rule   rule.Rule
	box    cells.Box // the frame, in its own coordinates
	dx, dy *big.Int  // from those to the grid's
	named  bool      // the user named the grid
}

func fromDocument(d *format.Document) *source {
	s := &source{name: d.Source, own: &d.Meta, frame: &d.Frame, doc: d}
	if d.Soup != nil {
		soup := *d.Soup
		s.soup = &soup
	}
	return s
}

// fromCells returns the source of cells that have their position.
func fromCells(meta state.Meta, cells field.Field, engine string) *source {
	return &source{name: "the pattern", own: &meta, frame: &format.Frame{X: new(big.Int), Y: new(big.Int)}, cells: cells, engine: engine}
}

func (s *source) close() {
	if s.tree != nil {
		s.tree.Close()
	}
}

// meta returns what the pattern is on its grid.
func (s *source) meta() state.Meta {
	meta := *s.own
	meta.Rule = s.rule
	return meta
}

// allWarnings returns what there is to warn of, once the cells have been read.
func (s *source) allWarnings() []string {
	if s.doc != nil {
		return s.doc.Warnings
	}
	return slices.Clip(s.warnings)
}

// build replaces the cells by a tree in a new store.
func (s *source) build(budget *mem.Budget, read func(*quad.Store) (*quad.Tree, error)) error {
	store, err := quad.NewStore(automaton.Of(s.rule).Planes(), budget)
	if err != nil {
		return err
	}
	tree, err := read(store)
	if err != nil {
		store.Free()
		return err
	}
	s.close()
	s.tree = tree.Pin()
	s.cells = s.tree
	return nil
}

// inPlace reports whether the cells are a field that lies where it belongs.
func (s *source) inPlace() bool {
	grid := s.rule.Grid()
	return s.cells != nil && s.dx.Sign() == 0 && s.dy.Sign() == 0 && (!field.Bounded(grid) || field.Fits(grid, s.cells.Bounds()))
}

// placed returns the cells on their grid, which are good until the source is closed.
func (s *source) placed(budget *mem.Budget) (field.Field, error) {
	if s.inPlace() {
		return s.cells, nil
	}
	err := s.build(budget, func(store *quad.Store) (tree *quad.Tree, err error) {
		err = s.pour(func(x, y *big.Int, spans iter.Seq[field.Span]) error {
			tree, err = store.Build(x, y, spans)
			return err
		})
		return tree, err
	})
	s.dx, s.dy = new(big.Int), new(big.Int)
	return s.cells, err
}

// covered returns about how many cells of a board lie near a live one, and whether that is certain.
func (s *source) covered(boardArea float64) (area float64, surely bool) {
	area = float64(s.frame.Width) * float64(s.frame.Height)
	tree, isTree := s.cells.(*quad.Tree)
	switch {
	case s.soup != nil:
		return float64(s.soup.W) * float64(s.soup.H), true
	case s.frame.Matrix && area == boardArea:
		return area, true
	case isTree:
		leaves, _ := tree.Leaves()
		return leaves * quad.LeafSide * quad.LeafSide, false
	case s.cells != nil:
		return 16 * float64(field.AtMost(s.cells.Population(), field.Reach)), false
	case s.doc.Bytes > 0: // a short file holds few cells, however far apart
		return min(area, 256*float64(s.doc.Bytes)), false
	}
	return area, false
}

// isSmall reports whether the cells are a tree of few squares, near the origin.
func (s *source) isSmall() bool {
	tree, isTree := s.cells.(*quad.Tree)
	if !isTree || tree.Level > 40 {
		return false
	}
	if nodes, leaves := tree.Counts(); nodes+leaves > 2*smallTree {
		return false
	}
	squares, _ := tree.Leaves()
	return squares <= smallTree
}
