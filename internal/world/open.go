package world

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/laps"
	"github.com/life/life/internal/engine/steer"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
)

// New returns a world that runs the pattern of s.
func New(s *state.Source, o Options) (w *World, err error) {
	o, err = o.withDefaults()
	if err != nil {
		return nil, err
	}
	if o.Budget == nil {
		const uncounted = 4 << 20 // of the margin by which a process may exceed its limit
		o.Budget = mem.NewBudget(o.Memory)
		if held := automaton.Of(cmp.Or(o.Rule, s.Rule)).Bytes() - uncounted; held > 0 && o.Budget.Take(held) != nil {
			return nil, &fault.Memory{What: "the rule", Need: float64(held), Limit: o.Memory}
		}
	}
	w, err = open(s, o)
	if errors.Is(err, fault.ErrMemory) && s.File == nil && o.Budget.Reclaim() { // a file can be read only once
		w, err = open(s, o)
	}
	if errors.Is(err, fault.ErrMemory) {
		err = fmt.Errorf("%s: %w", s.Label, err)
	}
	return w, err
}

// open puts a source on its grid, and in an engine.
func open(s *state.Source, o Options) (*World, error) {
	p, err := place(s, o)
	defer p.close()
	if err != nil {
		return nil, err
	}
	spec := engine.Spec{Rule: p.rule, Threads: o.Threads, Budget: o.Budget}
	kinds, err := o.kindsFor(spec)
	if err := cmp.Or(spec.CheckGrid(), err); err != nil {
		return nil, err
	}
	first := 0
	if len(kinds) > 1 {
		first = steer.First(kinds, spec, p.preview(o))
	}
	e, err := kinds[first].New(spec)
	if err != nil {
		return nil, err
	}
	if p.soup == nil {
		err = p.fill(e, kinds[first], spec)
	}
	if len(kinds) > 1 {
		e = steer.New(e, kinds, first, spec, kernel.For(o.machine, p.rule))
	}
	if o.Engine == Auto && (field.Bounded(spec.Grid()) || spec.Automaton().Reach() > 1) { // elsewhere a tree skips laps
		e = laps.Skipping(e, time.Now)
	}
	w := &World{Meta: p.meta(), Warnings: slices.Clip(s.Warnings), engine: e, options: o}
	if p.soup != nil { // which steering makes on the engine that suits it
		err = w.sow(*p.soup)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// preview returns what steering needs to know to choose the first engine.
func (p *placement) preview(o Options) steer.Preview {
	preview := steer.Preview{
		Covered:   float64(p.Width) * float64(p.Height),
		SuitsTree: p.soup == nil && p.cells != (field.Nothing{}) && (!p.isSmallTree() || kernel.For(o.machine, p.rule).IsCostlyTable()),
	}
	if p.rule.Grid() == p.Rule.Grid() {
		preview.Origin = cmp.Or(o.origin, steer.PricingOf(p.Cells))
	}
	board, finite := field.Board(p.rule.Grid())
	area := float64(board.W) * float64(board.H)
	switch tree, isTree := quad.TreeOf(p.cells); {
	case !finite: // what it covers does not matter
	case p.soup != nil:
		preview.Covered = float64(p.soup.W) * float64(p.soup.H)
		preview.Fills = preview.Covered == area
	case p.Matrix && preview.Covered == area:
		preview.Fills = true
	case isTree:
		leaves, _ := tree.Leaves()
		preview.Covered = leaves * quad.LeafSide * quad.LeafSide
	case p.cells != nil: // as in ash, a live cell has some dead ones to itself
		preview.Covered = 16 * float64(field.AtMost(p.cells.Population(), field.Reach))
	case p.File.Bytes > 0: // a short file holds few cells, however far apart
		preview.Covered = min(preview.Covered, 256*float64(p.File.Bytes))
	}
	return preview
}

// isSmallTree reports whether the cells are a tree near the origin, of so few squares that to move it costs nothing.
func (p *placement) isSmallTree() bool {
	const mostSquares, highestLevel = 256, 40
	tree, isTree := quad.TreeOf(p.cells)
	if !isTree || tree.Level > highestLevel {
		return false
	}
	if nodes, leaves := tree.Counts(); nodes+leaves > 2*mostSquares { // which is quicker to tell
		return false
	}
	squares, _ := tree.Leaves()
	return squares <= mostSquares
}

// share has the holders of an engine's parts read the cells from their file together, and reports whether they could.
func (p *placement) share(e engine.Engine) (bool, error) {
	board, ok := e.Cells().(state.Sharer)
	if !ok || p.cells != nil || p.File.Share == nil {
		return false, nil
	}
	rect, isNear := field.RectOf(field.Shifted(p.box, p.dx, p.dy))
	if !isNear || !board.Shares(rect) {
		return false, nil
	}
	return p.File.Share(p.rule, board, rect)
}

// fill gives the cells to a new engine e of some kind.
func (p *placement) fill(e engine.Engine, kind engine.Kind, spec engine.Spec) error {
	if isShared, err := p.share(e); isShared {
		return err
	}
	if kind.Pricing == engine.PerCell && !p.isInPlace() { // the board has its memory, so it needs no tree on the way
		return p.pour(func(x, y *big.Int, spans iter.Seq[field.Span]) error { return e.Write(field.Set, x, y, spans) })
	}
	if err := p.moveIntoPlace(); err != nil {
		return err
	}
	if tree, isTree := quad.TreeOf(p.cells); isTree && kind.Pricing == engine.PerChange { // it would take long to fail
		squares, _ := tree.Leaves()
		if need := kind.Estimate(spec, engine.Size{Squares: squares}).Bytes; need > 2*float64(spec.Budget.Left()) {
			return &fault.Memory{What: "on the " + kind.Name + " engine the pattern", Need: need, Limit: spec.Budget.Limit()}
		}
	}
	return e.Restore(p.cells)
}
