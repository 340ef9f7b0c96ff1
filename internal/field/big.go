package field

import (
	"math/big"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/rule"
)

// Plus returns a + b.
func Plus(a *big.Int, b int64) *big.Int {
	sum := big.NewInt(b)
	return sum.Add(sum, a)
}

// Pow2 returns 2^exponent, which must not be negative.
func Pow2(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// AtMost returns the smaller of n and limit.
func AtMost(n *big.Int, limit int64) int64 {
	if n.IsInt64() {
		return min(n.Int64(), limit)
	}
	return limit
}

// Min returns the smaller of a and b.
func Min(a, b *big.Int) *big.Int { return slices.MinFunc([]*big.Int{a, b}, (*big.Int).Cmp) }

// Max returns the larger of a and b.
func Max(a, b *big.Int) *big.Int { return slices.MaxFunc([]*big.Int{a, b}, (*big.Int).Cmp) }

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD[T int | int64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// CellBox returns the box of the one cell (x, y).
func CellBox(x, y *big.Int) cells.Box {
	return cells.Box{X: x, Y: y, Width: big.NewInt(1), Height: big.NewInt(1)}
}

// Shifted returns b moved right by dx and down by dy.
func Shifted(b cells.Box, dx, dy *big.Int) cells.Box {
	if !b.Empty() {
		b.X, b.Y = new(big.Int).Add(b.X, dx), new(big.Int).Add(b.Y, dy)
	}
	return b
}

// SameBox reports whether a and b hold the same cells.
func SameBox(a, b cells.Box) bool {
	if a.Empty() || b.Empty() {
		return a.Empty() == b.Empty()
	}
	return a.X.Cmp(b.X) == 0 && a.Y.Cmp(b.Y) == 0 && a.Width.Cmp(b.Width) == 0 && a.Height.Cmp(b.Height) == 0
}

// Overlap returns the cells that lie in both a and b.
func Overlap(a, b cells.Box) cells.Box {
	if a.Empty() || b.Empty() {
		return cells.Box{}
	}
	along := func(startA, sideA, startB, sideB *big.Int) (start, side *big.Int) {
		start = Max(startA, startB)
		end := Min(new(big.Int).Add(startA, sideA), new(big.Int).Add(startB, sideB))
		return start, end.Sub(end, start)
	}
	a.X, a.Width = along(a.X, a.Width, b.X, b.Width)
	a.Y, a.Height = along(a.Y, a.Height, b.Y, b.Height)
	return a
}

// OnGrid returns the part of b that lies on grid g.
func OnGrid(g rule.Grid, b cells.Box) cells.Box {
	board, limits := Centred(g.Size()), b
	if board.W > 0 {
		limits.X, limits.Width = big.NewInt(board.X), big.NewInt(board.W)
	}
	if board.H > 0 {
		limits.Y, limits.Height = big.NewInt(board.Y), big.NewInt(board.H)
	}
	return Overlap(b, limits)
}

// Fits reports whether all of b lies on grid g.
func Fits(g rule.Grid, b cells.Box) bool { return !Bounded(g) || SameBox(OnGrid(g, b), b) }
