package world

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"time"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/fence"
	"github.com/life/life/internal/engine/hashlife"
	"github.com/life/life/internal/engine/laps"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/engine/roam"
	"github.com/life/life/internal/engine/steer"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// The names of the engines.
const (
	Auto     = "auto"
	Dense    = dense.Name
	Tiles    = tiles.Name
	HashLife = hashlife.Name
)

// Engines lists the names that [Options] takes.
func Engines() []string { return []string{Auto, Dense, Tiles, HashLife} }

func kinds() steer.Kinds {
	return steer.Kinds{steer.Dense: roam.Kind(), steer.Tiles: fence.Around(tiles.Kind()), steer.HashLife: fence.Around(hashlife.Kind())}
}

// open puts a source on its grid, in an engine.
func open(s *source, o Options, budget *mem.Budget) (w *World, err error) {
	defer s.close()
	defer func() {
		if errors.Is(err, mem.ErrLimit) {
			err = fmt.Errorf("%s: %w", s.name, err)
		}
	}()
	if err := s.place(o, budget); err != nil {
		return nil, err
	}
	spec, err := specFor(s.rule, o.Threads, budget)
	if err != nil {
		return nil, err
	}
	all := kinds()
	kind, err := firstKind(s, o, spec, all)
	if err != nil {
		return nil, err
	}
	e, err := kind.New(spec)
	if err != nil {
		return nil, err
	}
	if s.soup == nil {
		err = fill(e, s, spec)
	}
	if o.Engine == Auto && o.Spread == nil {
		e = steer.New(e, all, spec)
	}
	if o.Engine == Auto && (field.Bounded(spec.Grid) || spec.Kernel.Wide()) { // elsewhere HashLife skips them
		e = laps.Skipping(e, time.Now)
	}
	w = &World{Meta: s.meta(), Warnings: s.allWarnings(), Threads: o.Threads, engine: e, spec: spec, options: o}
	if s.soup != nil {
		err = w.sow(*s.soup)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// sow refuses at once a soup that no engine could hold.
func (w *World) sow(soup field.Soup) error {
	b := w.spec.Budget
	_, finite := field.Board(w.spec.Grid)
	if need := float64(soup.W) * float64(soup.H) * float64(w.spec.Kernel.Planes) / 8; need > float64(b.Left()) && (!finite || w.Engine() != Dense) {
		return &mem.Error{What: fmt.Sprintf("an area of %dx%d cells", soup.W, soup.H), Need: need, Limit: b.Limit()}
	}
	return engine.Sow(w.engine, soup)
}

func specFor(r rule.Rule, threads int, budget *mem.Budget) (engine.Spec, error) {
	machine, err := kernel.Choose()
	if err != nil {
		return engine.Spec{}, err
	}
	compile := kernel.Relative
	if _, finite := field.Board(r.Grid()); finite {
		compile = kernel.Literal
	}
	spec := engine.Spec{Kernel: compile(machine, automaton.Of(r)), Grid: r.Grid(), Threads: threads, Budget: budget}
	return spec, spec.CheckGrid()
}

const (
	smallBoard = 1 << 20 // cells: a board up to this size is never worth sparing
	sparseness = 16      // a pattern that covers less than one part in this many starts on a sparse engine
	smallTree  = 256     // squares: a pattern up to this size costs nothing to move
)

// firstKind returns the kind of engine to start on.
func firstKind(s *source, o Options, spec engine.Spec, all steer.Kinds) (engine.Kind, error) {
	if o.Spread != nil && o.Engine != Auto && o.Engine != Dense {
		return engine.Kind{}, fmt.Errorf("the %s engine cannot be spread over MPI ranks; only dense can", o.Engine)
	} else if o.Spread != nil {
		return engine.Kind{New: func(engine.Spec) (engine.Engine, error) { return o.Spread(s.rule) }}, nil
	}
	if o.Engine == Dense { // by name it keeps to finite boards
		return dense.Kind(), dense.Kind().Check(spec)
	}
	runs := func(kind engine.Kind) bool { return kind.Check(spec) == nil }
	for _, kind := range all {
		if kind.Name == o.Engine {
			return kind, kind.Check(spec)
		} else if o.Engine == Auto && kind.Name == s.engine && spec.Grid == s.own.Rule.Grid() && runs(kind) {
			return kind, nil
		}
	}

	if board, finite := field.Board(spec.Grid); finite {
		area := float64(board.W) * float64(board.H)
		covered, surely := s.covered(area)
		fits := all[steer.Dense].Estimate(spec, engine.Size{}).Bytes <= float64(spec.Budget.Left())
		if !runs(all[steer.Tiles]) || surely && covered == area || (area <= smallBoard || covered*sparseness >= area) && fits {
			return all[steer.Dense], nil
		}
	}
	if s.soup != nil || s.isSmall() || s.cells == (field.Nothing{}) || !runs(all[steer.HashLife]) {
		return all[steer.Tiles], all[steer.Tiles].Check(spec)
	}
	return all[steer.HashLife], nil // a tree is the form in which most is known about a pattern
}

// fill gives a new engine its cells.
func fill(e engine.Engine, s *source, spec engine.Spec) error {
	if e.Status().Name == Dense && !s.inPlace() { // which is so only on a finite board
		return s.pour(func(x, y *big.Int, spans iter.Seq[field.Span]) error { return e.Write(field.Set, x, y, spans) })
	}
	cells, err := s.placed(spec.Budget)
	if err != nil {
		return err
	}
	if tree, isTree := cells.(*quad.Tree); isTree && e.Status().Name == Tiles {
		squares, _ := tree.Leaves()
		if need := tiles.Kind().Estimate(spec, engine.Size{Squares: squares}).Bytes; need > 2*float64(spec.Budget.Left()) {
			return &mem.Error{What: "on the tiles engine the pattern", Need: need, Limit: spec.Budget.Limit()}
		}
	}
	return e.Restore(cells)
}
