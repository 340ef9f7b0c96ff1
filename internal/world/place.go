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
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// place settles the rule, the grid, and where on it the cells go. It reads the cells if it must.
func (s *source) place(o Options, budget *mem.Budget) error {
	if err := s.read(o, budget); err != nil {
		return err
	}
	if err := s.chooseGrid(o); err != nil {
		return err
	}
	if warning := automaton.Of(s.rule).Warning(); warning != "" && s.doc != nil {
		s.doc.Warn(fmt.Sprintf("in the rule %v, %s", automaton.Of(s.rule), warning))
	}
	s.dx, s.dy = new(big.Int), new(big.Int)
	if s.soup != nil {
		return s.placeSoup()
	}
	if s.flipsBackground() {
		return s.placeFlipped(budget)
	}
	s.centre()
	return nil
}

// askedGrid returns the grid of the options, or else the source's own, which may change while its cells are read.
func (s *source) askedGrid(o Options) rule.Grid {
	return cmp.Or(o.Grid, o.Rule.Grid(), s.own.Rule.Grid())
}

// read settles the frame. Cells stream onto a board only if its place for them is known in advance.
func (s *source) read(o Options, budget *mem.Budget) error {
	d := s.doc
	ruleErr := func() error {
		if d == nil || o.Rule != (rule.Rule{}) {
			return nil
		}
		return d.RuleErr
	}
	if err := ruleErr(); err != nil {
		return err
	}
	_, ownsBoard := field.Board(s.own.Rule.Grid())
	// A header's size may be wrong, so to fit a board to it the cells are counted, if there is room for that.
	recount := o.Fit != nil && !s.frame.Matrix && !ownsBoard && float64(s.frame.Width)*float64(s.frame.Height) < 1<<28
	onPlane := o.Fit == nil && !s.frame.Matrix && !field.Bounded(s.askedGrid(o))
	x, y := s.frame.Corner()
	streams := d != nil && d.Streams && !recount && !onPlane && max(x.BitLen(), y.BitLen()) < 60
	if err := s.readStates(o, streams, budget); err != nil {
		return err
	}
	s.box = cells.Box{X: x, Y: y, Width: big.NewInt(s.frame.Width), Height: big.NewInt(s.frame.Height)}
	bounded := o.Fit != nil || field.Bounded(s.askedGrid(o))
	if s.cells != nil && bounded && (recount || d == nil || !d.Streams) {
		s.box = s.box.Union(s.cells.Bounds())
	}
	return ruleErr()
}

func (s *source) chooseGrid(o Options) error {
	s.named = o.Fit != nil || cmp.Or(o.Grid, o.Rule.Grid()) != rule.Grid{}
	grid := s.askedGrid(o)
	switch own, ownsBoard := field.Board(s.own.Rule.Grid()); {
	case o.Fit != nil && ownsBoard:
		grid = o.Fit(own.W, own.H)
	case o.Fit != nil && s.box.Empty():
		return fmt.Errorf("%s has no size for the board to fit; give one as WxH", s.name)
	case o.Fit != nil && max(s.box.Width.BitLen(), s.box.Height.BitLen()) > 49:
		return fmt.Errorf("%s is too large for a board to fit", s.name)
	case o.Fit != nil:
		grid = o.Fit(s.box.Width.Int64(), s.box.Height.Int64())
	case grid == rule.Grid{} && s.frame.Matrix:
		grid = rule.Box(s.frame.Width, s.frame.Height)
	}
	s.rule = s.rule.On(grid)
	if _, finite := field.Board(grid); !finite && automaton.Of(s.rule).States() > 2 && automaton.Of(s.rule).B0() {
		return fmt.Errorf("the rule %.120v brings empty space to life (B0), and with more than two states that needs a finite board: a torus or a box", s.rule)
	}
	if grid == s.own.Rule.Grid() {
		return nil
	}
	if _, err := grid.MarshalText(); err != nil { // a program can make any grid
		return fmt.Errorf("the grid: %w", errors.Unwrap(err))
	}
	return nil
}

func (s *source) placeSoup() error {
	grid := s.rule.Grid()
	if board, finite := field.Board(grid); s.soup.Empty() && finite {
		s.soup.Rect = board
	}
	if s.soup.Empty() {
		return errors.New("a soup needs a size, or a finite board to fill")
	}
	if !field.Fits(grid, s.soup.Box()) || max(s.soup.W, s.soup.H) > field.Reach {
		s.box = s.soup.Box()
		return s.misfit(grid)
	}
	return nil
}

// centre puts a pattern with no position in the middle of a bounded grid, as Golly does it. So it does with one that
// has just the size of a board that the user named.
func (s *source) centre() {
	width, height := s.rule.Grid().Size()
	var w, h int64
	if !s.box.Empty() {
		w, h = field.AtMost(s.box.Width, field.Reach), field.AtMost(s.box.Height, field.Reach)
	}
	fills := s.named && w == width && h == height && w > 0
	if !field.Bounded(s.rule.Grid()) || s.frame.X != nil && !fills {
		return
	}
	corner := field.Centred(width, height)
	if w > 0 && (w <= width || width == 0) && (h <= height || height == 0) {
		corner = field.Centred(w, h)
	}
	x, y := s.frame.Corner()
	if w > 0 {
		x, y = s.box.X, s.box.Y
	}
	s.dx.Sub(big.NewInt(corner.X), x)
	s.dy.Sub(big.NewInt(corner.Y), y)
}

// A taker takes spans that are placed relative to (x, y).
type taker func(x, y *big.Int, spans iter.Seq[field.Span]) error

// pour gives take the cells, which must all fall on the grid.
func (s *source) pour(take taker) error {
	if s.cells == nil {
		return s.pourDocument(take)
	}
	from := s.cells.Bounds()
	to := from
	if !to.Empty() {
		to.X, to.Y = new(big.Int).Add(to.X, s.dx), new(big.Int).Add(to.Y, s.dy)
	}
	if !field.Fits(s.rule.Grid(), to) {
		return s.outside()
	}
	window, ok := field.WindowOf(from)
	if !ok || max(window.W, window.H) > field.Reach {
		return fmt.Errorf("%s is too long to be moved onto its grid", s.name)
	}
	return take(new(big.Int).Add(window.X, s.dx), new(big.Int).Add(window.Y, s.dy), field.Spans(s.cells, window))
}

func (s *source) pourDocument(take taker) error {
	x, y := s.frame.Corner()
	x, y = new(big.Int).Add(x, s.dx), new(big.Int).Add(y, s.dy)
	grid := gridFrom(s.rule.Grid(), x, y)
	var outside error
	err := take(x, y, func(yield func(field.Span) bool) {
		for span := range s.doc.Spans {
			bounds := span.Bounds()
			if bounds.Empty() {
				continue
			}
			if bounds.Intersect(grid) != bounds {
				outside = s.outside()
				return
			}
			if !yield(span) {
				return
			}
		}
	})
	return cmp.Or(s.doc.Err(), outside, err)
}

// outside returns the error for cells that do not fall on the grid.
func (s *source) outside() error {
	if s.named || s.doc == nil {
		return s.misfit(s.rule.Grid())
	}
	return fmt.Errorf("%w: some cells lie outside the file's own board; name a larger grid, or the plane", s.misfit(s.rule.Grid()))
}

// gridFrom returns the cells of a grid, as far as spans reach that are placed relative to (x, y).
func gridFrom(g rule.Grid, x, y *big.Int) field.Rect {
	along := func(side int64, from *big.Int) (start, length int64) {
		switch {
		case side == 0:
			return -2 * field.Reach, 4 * field.Reach
		case from.BitLen() > 61:
			return 0, 0
		}
		return -(side / 2) - from.Int64(), side
	}
	var r field.Rect
	width, height := g.Size()
	r.X, r.W = along(width, x)
	r.Y, r.H = along(height, y)
	return r
}

func (s *source) misfit(g rule.Grid) error { return misfit(s.name, s.box, g) }

func misfit(what string, bounds cells.Box, g rule.Grid) error {
	width, height := g.Size()
	return &fault.Misfit{What: what, Bounds: bounds, Width: width, Height: height}
}
