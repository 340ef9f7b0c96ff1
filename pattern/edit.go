package pattern

import (
	"context"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// An Op is an operation for [Pattern.Edit]. It may be used again, and by any goroutine. The zero Op does nothing.
type Op struct{ edit world.Edit }

// Edit returns the pattern after some operations, from the first to the last. It keeps the rule, the grid, the name and
// the comments. Except for [Advance], the time goes by the pattern's distinct parts and not by its cells, so a regular
// pattern of 10^57 cells takes moments.
//
// The cells must lie on the grid after each operation, or the error is a *fault.Misfit. A turn or a flip counts as one
// operation with a move that follows it. The memory limit is that with which the pattern was read or run, and
// the patterns in all the operations count against it.
func (p *Pattern) Edit(ctx context.Context, ops ...Op) (*Pattern, error) {
	edits := make([]world.Edit, len(ops))
	for i, op := range ops {
		edits[i] = op.edit
	}
	return wrap(p.value().Edited(ctx, edits))
}

func motion(name string, m quad.Motion) Op { return Op{world.Move(m).Named(name)} }

// Turn turns clockwise about the cell (0, 0), by any multiple of 90 degrees: 90 takes (x, y) to (−y, x).
func Turn(degrees int) Op {
	o, err := quad.Turn(degrees)
	if err != nil {
		return Op{world.Fail(err).Named("turn")}
	}
	return motion("turn", quad.Motion{Orientation: o})
}

// FlipX takes (x, y) to (−x, y).
func FlipX() Op { return motion("flip", quad.Motion{Orientation: quad.FlipX}) }

// FlipY takes (x, y) to (x, −y).
func FlipY() Op { return motion("flip", quad.Motion{Orientation: quad.FlipY}) }

// FlipDiagonal takes (x, y) to (y, x).
func FlipDiagonal() Op { return motion("flip", quad.Motion{Orientation: quad.FlipDiagonal}) }

// Move moves right by dx and down by dy.
func Move(dx, dy int) Op { return MoveFar(big.NewInt(int64(dx)), big.NewInt(int64(dy))) }

// MoveFar is [Move] for distances of any size. Nil is 0.
func MoveFar(dx, dy *big.Int) Op { return motion("move", quad.Motion{DX: own(dx), DY: own(dy)}) }

// own returns a copy of a number that its caller may go on to change.
func own(n *big.Int) *big.Int {
	if n == nil {
		return new(big.Int)
	}
	return new(big.Int).Set(n)
}

// Crop keeps the cells in a box.
func Crop(box cells.Box) Op {
	box = cells.Box{X: own(box.X), Y: own(box.Y), Width: own(box.Width), Height: own(box.Height)}
	return Op{world.Crop(box).Named("crop")}
}

// Advance runs n generations. A universe of package life runs any number, and shows what happens on the way.
func Advance(n uint64) Op {
	step := func(ctx context.Context, w *world.World) error { return w.Jump(ctx, new(big.Int).SetUint64(n)) }
	return Op{world.Advance(world.Run{Step: step}).Named("advance")}
}

// Under puts the cells, where they lie, under another rule and on its grid: the plane, if it names none.
// The rule must have their states.
func Under(r rule.Rule) Op { return Op{world.Under(r).Named("change of rule")} }

// Or adds the live cells of another pattern, where they lie. Where both are alive, the other's state wins.
//
// For Or, [And], [Xor] and [Minus], the other pattern may have any rule, but only states that this one's rule has.
func Or(other *Pattern) Op { return mix("or", quad.Or, other) }

// And keeps the cells that are alive in another pattern too.
func And(other *Pattern) Op { return mix("and", quad.And, other) }

// Xor is [Or], except that cells whose states are equal die. So the result is empty only if the two are equal.
func Xor(other *Pattern) Op { return mix("xor", quad.Xor, other) }

// Minus removes the cells that are alive in another pattern.
func Minus(other *Pattern) Op { return mix("minus", quad.Minus, other) }

func mix(name string, m quad.Mix, other *Pattern) Op {
	return Op{world.Mix(m, other.value()).Named(name)}
}

// Equal reports whether two patterns have the same state in every cell. Their rules, generations and names may differ.
func (p *Pattern) Equal(other *Pattern) bool { return p.value().Tree().Equal(other.value().Tree()) }

// Hash returns a number that is the same for patterns that are [Pattern.Equal], and seldom for others. It is the
// checksum that the command prints, and will not change. It is no defence against someone who looks for collisions.
func (p *Pattern) Hash() uint64 { return uint64(p.state().Cells.Checksum()) }
