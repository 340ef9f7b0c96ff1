package world

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/spell"
	"github.com/life/life/rule"
)

// A loader takes the cells of a document to their place on the grid.
type loader struct {
	*World
	doc    *format.Document
	store  *quad.Store // until an engine takes it over
	tree   *quad.Tree  // the cells, if they had to be read before their place was known
	frame  cells.Box   // in the document's coordinates
	dx, dy *big.Int    // from those to the grid's
	byFlag bool        // the user named the grid
}

func (w *World) load(d *format.Document) (err error) {
	l := &loader{World: w, doc: d}
	if l.store, err = quad.NewStore(w.budget); err != nil {
		return err
	}
	defer func() {
		if w.sparse == nil {
			l.store.Close()
		}
	}()
	if err := l.chooseRule(); err != nil {
		return err
	}
	set, err := kernel.Choose()
	if err != nil {
		return err
	}
	board, finite := format.Board(w.Rule.Grid())
	if w.circuit = kernel.Relative(set, w.Rule); finite && kernel.Background(w.Rule, true) {
		w.circuit = kernel.Literal(set, w.Rule)
	}
	w.Generation = d.Generation
	l.place()
	onBoard, err := l.wantsBoard(board, finite)
	if err != nil {
		return err
	}
	if onBoard {
		err = l.loadBoard()
	} else {
		err = l.loadSparse()
	}
	w.Name, w.Author, w.Comments = d.Name, d.Author, d.Comments // some come after the cells
	return err
}

// chooseRule settles the rule, the grid and the frame.
func (l *loader) chooseRule() (err error) {
	d, o := l.doc, l.options
	if o.Rule == (rule.Rule{}) && d.RuleErr != nil {
		return d.RuleErr
	}
	l.byFlag = o.Fit != nil || cmp.Or(o.Grid, o.Rule.Grid()) != rule.Grid{}
	grid := cmp.Or(o.Grid, o.Rule.Grid(), d.Rule.Grid())
	own, ownsBoard := format.Board(d.Rule.Grid())

	// A header's size may be wrong, so to fit a board to it the cells are counted, if there is room for that.
	recount := o.Fit != nil && !d.Matrix && !ownsBoard && float64(d.Width)*float64(d.Height) < 1<<28
	x, y := d.Corner()
	if d.Soup == nil && (!d.Streams || recount || max(x.BitLen(), y.BitLen()) >= 60) {
		if l.tree, err = d.Tree(l.store); err != nil {
			return err
		}
	}
	l.frame = cells.Box{X: x, Y: y, Width: big.NewInt(d.Width), Height: big.NewInt(d.Height)}
	if l.tree != nil && (recount || !d.Streams) {
		l.frame = l.frame.Union(l.tree.Bounds())
	}

	switch {
	case o.Fit != nil && ownsBoard:
		grid = o.Fit(own.W, own.H)
	case o.Fit != nil && l.frame.Empty():
		return fmt.Errorf("%s has no size for the board to fit; give one as WxH", d.Source)
	case o.Fit != nil && max(l.frame.Width.BitLen(), l.frame.Height.BitLen()) > 49:
		return fmt.Errorf("%s is too large for a board to fit", d.Source)
	case o.Fit != nil:
		grid = o.Fit(l.frame.Width.Int64(), l.frame.Height.Int64())
	case grid == rule.Grid{} && d.Matrix:
		grid = rule.Box(d.Width, d.Height)
	}
	l.Rule = cmp.Or(o.Rule, d.Rule).On(grid)
	if _, err := rule.Parse("Life" + grid.String()); err != nil {
		return fmt.Errorf("the grid: %w", errors.Unwrap(err))
	}
	return nil
}

// place settles where the frame goes. A pattern with no position is centred on a bounded grid, as Golly does it.
func (l *loader) place() {
	l.dx, l.dy = new(big.Int), new(big.Int)
	width, height := l.Rule.Grid().Size()
	var w, h int64
	if !l.frame.Empty() {
		w, h = field.AtMost(l.frame.Width, field.Reach), field.AtMost(l.frame.Height, field.Reach)
	}
	fills := l.byFlag && w == width && h == height && w > 0
	if l.doc.Soup != nil || !bounded(l.Rule.Grid()) || l.doc.X != nil && !fills {
		return
	}
	corner := field.Centred(width, height)
	if w > 0 && (w <= width || width == 0) && (h <= height || height == 0) {
		corner = field.Centred(w, h)
	}
	x, y := l.doc.Corner()
	if w > 0 {
		x, y = l.frame.X, l.frame.Y
	}
	l.dx.Sub(big.NewInt(corner.X), x)
	l.dy.Sub(big.NewInt(corner.Y), y)
}

const (
	smallBoard = 1 << 20 // cells: a board up to this size is never worth sparing
	sparseness = 16      // a pattern that covers less than one part in this many starts on a sparse engine
)

// wantsBoard decides whether to start on the dense engine.
func (l *loader) wantsBoard(board field.Rect, finite bool) (bool, error) {
	o, d := l.options, l.doc
	sparseNamed := o.Engine == Tiles || o.Engine == HashLife
	switch b0 := kernel.Background(l.Rule, true); {
	case o.Spread != nil && sparseNamed:
		return false, fmt.Errorf("the %s engine cannot be spread over MPI ranks; only dense can", o.Engine)
	case o.Spread != nil:
		return true, nil
	case o.Engine == Dense && !finite:
		return false, errors.New("the dense engine needs a finite board, such as a torus or a box")
	case sparseNamed && finite && b0:
		return false, fmt.Errorf("the %s engine cannot run a rule with B0 on a finite board; dense can", o.Engine)
	case sparseNamed || !finite:
		return false, nil
	case o.Engine == Dense || b0:
		return true, nil
	}
	area, covered := float64(board.W)*float64(board.H), float64(d.Width)*float64(d.Height)
	switch {
	case d.Soup != nil && covered == 0, d.Matrix && covered == area:
		return true, nil
	case l.tree != nil:
		leaves, _ := l.tree.Leaves()
		covered = leaves * quad.LeafSide * quad.LeafSide
	case d.Bytes > 0: // a short file holds few cells, however far apart
		covered = min(covered, 256*float64(d.Bytes))
	}
	return (area <= smallBoard || covered*sparseness >= area) && l.boardFits(), nil
}

func (w *World) boardFits() bool {
	return dense.Bytes(dense.Whole(w.Rule.Grid()), w.circuit, w.Threads) <= float64(w.budget.Left())
}

func (w *World) newBoard() (Board, error) {
	if w.options.Spread != nil {
		return w.options.Spread(w.Rule)
	}
	board, err := dense.New(dense.Whole(w.Rule.Grid()), w.circuit, w.Threads, w.budget)
	if err != nil {
		return nil, err
	}
	if w.options.Engine == Auto {
		board.SkipCycles()
	}
	return board, nil
}

func (l *loader) loadBoard() error {
	board, err := l.newBoard()
	if err != nil {
		return err
	}
	l.engine = board
	if l.doc.Soup == nil {
		return l.pour(func(spans iter.Seq[field.Span]) error { board.Add(spans); return nil })
	}
	soup, err := l.soup()
	if err == nil {
		board.Sow(soup)
	}
	return err
}

// soup returns the document's soup with its size settled.
func (l *loader) soup() (field.Soup, error) {
	soup, grid := *l.doc.Soup, l.Rule.Grid()
	if board, finite := format.Board(grid); soup.Empty() && finite {
		soup.Rect = board
	}
	if soup.Empty() {
		return soup, errors.New("a soup needs a size, or a finite board to fill")
	}
	if soup.Intersect(extent(grid)) != soup.Rect {
		return soup, fmt.Errorf("a soup of %dx%d cells does not fit on %s", soup.W, soup.H, describe(grid))
	}
	return soup, nil
}

func (l *loader) loadSparse() (err error) {
	origin := new(big.Int)
	switch {
	case l.doc.Soup != nil:
		soup, soupErr := l.soup()
		if soupErr != nil {
			return soupErr
		}
		if need := float64(soup.W) * float64(soup.H) / 6; need > float64(l.budget.Left()) {
			return &mem.Error{What: fmt.Sprintf("an area of %dx%d cells", soup.W, soup.H), Need: need, Limit: l.budget.Limit()}
		}
		l.tree, err = l.store.Build(origin, origin, soup.Spans(soup.Rect))
	case l.tree == nil && !bounded(l.Rule.Grid()):
		l.tree, err = l.doc.Tree(l.store)
	case l.tree == nil || l.dx.Sign() != 0 || l.dy.Sign() != 0 || l.sticksOut():
		err = l.pour(func(spans iter.Seq[field.Span]) error {
			// The tree that is being read must not move, so the new one goes into a store of its own.
			store, err := quad.NewStore(l.budget)
			if err != nil {
				return err
			}
			l.tree, err = store.Build(origin, origin, spans)
			l.store.Close()
			l.store = store
			return err
		})
	}
	if err != nil {
		return err
	}
	if l.sparse, err = newPlane(l.World, l.tree); err != nil {
		return err
	}
	if l.engine = l.sparse; bounded(l.Rule.Grid()) {
		l.engine = fenced{l.sparse, l.Rule.Grid()}
	}
	return nil
}

// sticksOut reports whether some cells of the tree will be outside the grid.
func (l *loader) sticksOut() bool {
	box := l.tree.Bounds()
	if box.Empty() || !bounded(l.Rule.Grid()) {
		return false
	}
	box.X, box.Y = new(big.Int).Add(box.X, l.dx), new(big.Int).Add(box.Y, l.dy)
	r, near := field.RectOf(box)
	return !near || r.Intersect(extent(l.Rule.Grid())) != r
}

// pour gives take the cells that fall on the grid, in its coordinates, and accounts for those that do not.
func (l *loader) pour(take func(iter.Seq[field.Span]) error) error {
	grid, d := extent(l.Rule.Grid()), l.doc
	outside := new(big.Int)
	var source iter.Seq[field.Span]
	var dx, dy int64
	if l.tree != nil {
		if l.byFlag && l.sticksOut() {
			return l.misfit()
		}
		outside, dx, dy = l.tree.Population(), grid.X, grid.Y
		source = l.tree.Scan(field.Window{X: new(big.Int).Sub(big.NewInt(dx), l.dx), Y: new(big.Int).Sub(big.NewInt(dy), l.dy), W: grid.W, H: grid.H})
	} else {
		x, y := d.Corner()
		source, dx, dy = d.Spans, x.Int64()+l.dx.Int64(), y.Int64()+l.dy.Int64()
	}
	counted := l.tree != nil
	err := take(func(yield func(field.Span) bool) {
		var change big.Int
		for span := range source {
			span = span.Moved(dx, dy)
			if counted {
				outside.Sub(outside, change.SetInt64(span.Population()))
			} else if bounds := span.Bounds(); bounds.Intersect(grid) != bounds {
				all := span.Population()
				span = span.Clipped(grid)
				outside.Add(outside, change.SetInt64(all-span.Population()))
			}
			if !span.Bounds().Empty() && !yield(span) {
				return
			}
		}
	})
	if err = cmp.Or(d.Err(), err); err != nil || outside.Sign() == 0 {
		return err
	}
	if l.byFlag {
		return l.misfit()
	}
	d.Warn(fmt.Sprintf("%s live cells lie outside its own %s, and are dropped", spell.Rough(outside), describe(l.Rule.Grid())[len("a "):]))
	return nil
}

func (l *loader) misfit() error {
	size := ""
	if !l.frame.Empty() {
		size = fmt.Sprintf(" (%sx%s cells", spell.Rough(l.frame.Width), spell.Rough(l.frame.Height))
		if l.doc.X != nil {
			size += fmt.Sprintf(" at %s,%s", spell.Rough(l.frame.X), spell.Rough(l.frame.Y))
		}
		size += ")"
	}
	return fmt.Errorf("%s%s does not fit on %s", l.doc.Source, size, describe(l.Rule.Grid()))
}

func describe(g rule.Grid) string {
	width, height := g.Size()
	return fmt.Sprintf("a %dx%d board", width, height)
}
