package world

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// A placement takes a source onto its grid. It settles the rule first, then the grid, and then where the cells go.
type placement struct {
	*state.Source // with the rule and the frame that it has by itself
	budget        *mem.Budget

	rule    rule.Rule // that it will run under
	isNamed bool      // the user named the grid
	box     cells.Box // around the frame and the cells, in the source's coordinates
	dx, dy  *big.Int  // from those to the grid's

	soup  *field.Soup // with its rectangle filled in
	cells field.Field // nil for a soup, and while they are still in their file
	tree  *quad.Tree  // the same, if the placement has built them and must close them
}

// place settles the rule, the grid, and where on it the cells of s go. It reads them if it must.
// The placement must be closed, also after an error.
func place(s *state.Source, o Options) (*placement, error) {
	p := &placement{Source: s, budget: o.Budget, cells: s.Cells, dx: new(big.Int), dy: new(big.Int)}
	if err := p.read(o); err != nil {
		return p, err
	}
	if err := p.chooseGrid(o); err != nil {
		return p, err
	}
	if a := automaton.Of(p.rule); a.Warning() != "" && s.Cells == nil { // cells in memory have had their warning
		s.Warn(fmt.Sprintf("in the rule %v, %s", a, a.Warning()))
	}
	switch {
	case s.Soup != nil:
		return p, p.placeSoup()
	case p.flipsBackground():
		return p, p.placeFlipped()
	}
	p.centre()
	return p, nil
}

func (p *placement) close() {
	if p.tree != nil {
		p.tree.Close()
	}
}

// meta returns what the pattern is on its grid.
func (p *placement) meta() state.Meta {
	meta := p.Meta
	meta.Rule = p.rule
	return meta
}

// rebuild replaces the cells by the tree that build makes in a new store.
func (p *placement) rebuild(build func(*quad.Store) (*quad.Tree, error)) error {
	tree, err := quad.Make(automaton.Of(p.rule).Planes(), p.budget, build)
	if err == nil {
		p.close()
		p.tree, p.cells = tree, tree
	}
	return err
}

// readFile reads the cells from their file into a tree.
func (p *placement) readFile() error {
	return p.rebuild(func(store *quad.Store) (*quad.Tree, error) { return p.File.Tree(p.rule, store) })
}

// askedGrid returns the grid of the options, or else the source's own, which may change while its cells are read.
func (p *placement) askedGrid(o Options) rule.Grid {
	return cmp.Or(o.Grid, o.Rule.Grid(), p.Rule.Grid())
}

// read settles the rule, but for its grid, and the box. It leaves the cells in their file if they can stream from there
// onto a board, which needs their place to be known in advance.
func (p *placement) read(o Options) error {
	usesOwnRule := o.Rule == rule.Rule{}
	if usesOwnRule && p.RuleErr != nil {
		return p.RuleErr
	}
	// A header's size may be wrong, so to fit a board to it the cells are counted, if there is room for that.
	const mostCounted = 1 << 28
	recounts := o.Fit != nil && !p.Matrix && !field.Finite(p.Rule.Grid()) && float64(p.Width)*float64(p.Height) < mostCounted
	isBounded := func() bool { return o.Fit != nil || field.Bounded(p.askedGrid(o)) }
	x, y := p.Corner()
	trustsFrame := p.File != nil && p.File.Streams && !recounts
	streams := trustsFrame && (p.Matrix || isBounded()) && max(x.BitLen(), y.BitLen()) < 60
	if err := p.readStates(o, streams); err != nil {
		return err
	}
	p.box = cells.Box{X: x, Y: y, Width: big.NewInt(p.Width), Height: big.NewInt(p.Height)}
	if p.cells != nil && isBounded() && !trustsFrame {
		p.box = p.box.Union(p.cells.Bounds())
	}
	if usesOwnRule { // one may have been named among the cells
		return p.RuleErr
	}
	return nil
}

// chooseGrid puts the rule on its grid.
func (p *placement) chooseGrid(o Options) error {
	p.isNamed = o.Fit != nil || cmp.Or(o.Grid, o.Rule.Grid()) != rule.Grid{}
	grid := p.askedGrid(o)
	switch own, ownsBoard := field.Board(p.Rule.Grid()); {
	case o.Fit != nil && ownsBoard:
		grid = o.Fit(own.W, own.H)
	case o.Fit != nil && p.box.Empty():
		return fmt.Errorf("%s has no size for the board to fit; give one as WxH", p.Label)
	case o.Fit != nil && max(p.box.Width.BitLen(), p.box.Height.BitLen()) > 49:
		return fmt.Errorf("%s is too large for a board to fit", p.Label)
	case o.Fit != nil:
		grid = o.Fit(p.box.Width.Int64(), p.box.Height.Int64())
	case grid == rule.Grid{} && p.Matrix:
		grid = rule.Box(p.Width, p.Height)
	}
	p.rule = p.rule.On(grid)
	return checkGrid(p.rule, p.Rule.Grid())
}

// checkGrid returns an error if no pattern can lie on the grid of r, or run there. Grid sound is known to be well formed.
func checkGrid(r rule.Rule, sound rule.Grid) error {
	if !field.Finite(r.Grid()) && r.States() > 2 && automaton.Of(r).B0() {
		return fmt.Errorf("the rule %.120v brings empty space to life (B0), and with more than two states that needs a finite board: a torus or a box", r)
	}
	if r.Grid() == sound {
		return nil
	}
	if _, err := r.Grid().MarshalText(); err != nil { // a program can make any grid
		return fmt.Errorf("the grid: %w", errors.Unwrap(err))
	}
	return nil
}

func (p *placement) placeSoup() error {
	p.soup = new(*p.Soup)
	grid := p.rule.Grid()
	if board, finite := field.Board(grid); p.soup.Empty() && finite {
		p.soup.Rect = board
	}
	if p.soup.Empty() {
		return errors.New("a soup needs a size, or a finite board to fill")
	}
	if !field.Fits(grid, p.soup.Box()) || max(p.soup.W, p.soup.H) > field.Reach {
		return misfit(p.Label, p.soup.Box(), grid)
	}
	return nil
}

// centre sends a pattern with no position to the middle of a bounded grid, as Golly does. So it does with one that has
// just the size of a board that the user named.
func (p *placement) centre() {
	width, height := p.rule.Grid().Size()
	x, y := p.Corner()
	var w, h int64
	if !p.box.Empty() {
		x, y = p.box.X, p.box.Y
		w, h = field.AtMost(p.box.Width, field.Reach), field.AtMost(p.box.Height, field.Reach)
	}
	fillsBoard := p.isNamed && w == width && h == height && w > 0
	if !field.Bounded(p.rule.Grid()) || p.X != nil && !fillsBoard {
		return
	}
	corner := field.Centred(width, height)
	if w > 0 && (w <= width || width == 0) && (h <= height || height == 0) {
		corner = field.Centred(w, h)
	}
	p.dx.Sub(big.NewInt(corner.X), x)
	p.dy.Sub(big.NewInt(corner.Y), y)
}

// isInPlace reports whether the cells have been read, and lie where they belong.
func (p *placement) isInPlace() bool {
	grid := p.rule.Grid()
	return p.cells != nil && p.dx.Sign() == 0 && p.dy.Sign() == 0 && (!field.Bounded(grid) || field.Fits(grid, p.cells.Bounds()))
}

// moveIntoPlace sees to it that [placement.isInPlace] holds.
func (p *placement) moveIntoPlace() error {
	if p.isInPlace() {
		return nil
	}
	err := p.rebuild(func(store *quad.Store) (tree *quad.Tree, err error) {
		err = p.pour(func(x, y *big.Int, spans iter.Seq[field.Span]) error {
			tree, err = store.Build(x, y, spans)
			return err
		})
		return tree, err
	})
	p.dx, p.dy = new(big.Int), new(big.Int)
	return err
}

// pour calls take once, with the cells as spans that are placed relative to (x, y) on the grid. It fails if any lies outside.
func (p *placement) pour(take func(x, y *big.Int, spans iter.Seq[field.Span]) error) error {
	grid := p.rule.Grid()
	if p.cells == nil {
		var readErr, strayErr error
		x, y := p.Corner()
		x, y = new(big.Int).Add(x, p.dx), new(big.Int).Add(y, p.dy)
		inside := gridFrom(grid, x, y)
		err := take(x, y, func(yield func(field.Span) bool) {
			readErr = p.File.Spans(p.rule, func(span field.Span) bool {
				live := span.Bounds()
				if !live.Empty() && live.Intersect(inside) != live {
					strayErr = p.errOutside()
				}
				return strayErr == nil && (live.Empty() || yield(span))
			})
		})
		return cmp.Or(readErr, strayErr, err)
	}
	bounds := p.cells.Bounds()
	if !field.Fits(grid, field.Shifted(bounds, p.dx, p.dy)) {
		return p.errOutside()
	}
	window, ok := field.WindowOf(bounds)
	if !ok || max(window.W, window.H) > field.Reach {
		return fmt.Errorf("%s is too long to be moved onto its grid", p.Label)
	}
	err := take(new(big.Int).Add(window.X, p.dx), new(big.Int).Add(window.Y, p.dy), field.Spans(p.cells, window))
	return cmp.Or(p.cells.Err(), err)
}

// errOutside returns the error for cells that do not fall on the grid.
func (p *placement) errOutside() error {
	err := misfit(p.Label, p.box, p.rule.Grid())
	if p.isNamed || p.File == nil {
		return err
	}
	return fmt.Errorf("%w: some cells lie outside the file's own board; name a larger grid, or the plane", err)
}

// gridFrom returns the cells of grid g relative to (x, y), as far as spans reach.
func gridFrom(g rule.Grid, x, y *big.Int) (r field.Rect) {
	along := func(side int64, from *big.Int) (start, length int64) {
		switch {
		case side == 0: // it has no end that a span could reach
			return -2 * field.Reach, 4 * field.Reach
		case from.BitLen() > 61: // no span could come back to it
			return 0, 0
		}
		return -(side / 2) - from.Int64(), side
	}
	width, height := g.Size()
	r.X, r.W = along(width, x)
	r.Y, r.H = along(height, y)
	return r
}

func misfit(what string, bounds cells.Box, g rule.Grid) error {
	width, height := g.Size()
	return &fault.Misfit{What: what, Bounds: bounds, Width: width, Height: height}
}
