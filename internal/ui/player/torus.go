package player

import (
	"errors"
	"math/big"
	"strings"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// This file takes boxes and patterns of the plane onto the grid. What leaves a torus comes in at the other side.

// laps returns the moves that take cells onto grid g: staying where they are, and on a torus, coming from each of
// the copies that lie around it.
func laps(g rule.Grid) []quad.Motion {
	moves := []quad.Motion{{DX: new(big.Int), DY: new(big.Int)}}
	if !isTorus(g) {
		return moves
	}
	board := field.Centred(g.Size())
	lapFrom := func(x, y int64) (dx, dy int64) {
		toX, toY, _ := g.Locate(x, y)
		return toX - x, toY - y
	}
	acrossX, acrossY := lapFrom(board.X+board.W, board.Y)
	downX, downY := lapFrom(board.X, board.Y+board.H)
	seen := map[[2]int64]bool{{}: true} // a side with no end has no laps
	for across := int64(-2); across <= 2; across++ {
		for down := int64(-2); down <= 2; down++ {
			if by := [2]int64{across*acrossX + down*downX, across*acrossY + down*downY}; !seen[by] {
				seen[by] = true
				moves = append(moves, quad.Motion{DX: big.NewInt(by[0]), DY: big.NewInt(by[1])})
			}
		}
	}
	return moves
}

func isTorus(g rule.Grid) bool { return strings.HasPrefix(g.String(), ":T") }

// A piece is the part of a box that one lap takes onto the grid, where it then lies.
type piece struct {
	cells.Box
	lap quad.Motion
}

// back returns the move from the piece to the box that it is part of.
func (p piece) back() quad.Motion {
	return quad.Motion{DX: new(big.Int).Neg(p.lap.DX), DY: new(big.Int).Neg(p.lap.DY)}
}

// piecesOf returns where a box lies on grid g. The pieces do not overlap: a box that is longer than a torus goes
// around it once.
func piecesOf(box cells.Box, g rule.Grid) (pieces []piece) {
	if box.Empty() {
		return nil
	}
	width, height := g.Size()
	if isTorus(g) && exceeds(box.Width, width) {
		box.Width = big.NewInt(width)
	}
	if isTorus(g) && exceeds(box.Height, height) {
		box.Height = big.NewInt(height)
	}
	for _, lap := range laps(g) {
		if onto := field.OnGrid(g, moved(box, lap)); !onto.Empty() {
			pieces = append(pieces, piece{onto, lap})
		}
	}
	return pieces
}

// exceeds reports whether a length is more than a grid's side, of which 0 has no end.
func exceeds(length *big.Int, side int64) bool { return side > 0 && length.Cmp(big.NewInt(side)) > 0 }

// moved returns a box after a motion.
func moved(b cells.Box, m quad.Motion) cells.Box {
	right, bottom := field.Plus(new(big.Int).Add(b.X, b.Width), -1), field.Plus(new(big.Int).Add(b.Y, b.Height), -1)
	return field.CellBox(m.Take(b.X, b.Y)).Union(field.CellBox(m.Take(right, bottom)))
}

// onGrid returns a pattern of the plane in parts that lie on the grid. It is an error if any cell would be lost.
func (p *Player) onGrid(pattern world.Pattern) (parts []world.Pattern, err error) {
	grid, box := p.world.Rule.Grid(), pattern.Tree().Bounds()
	if box.Empty() {
		return nil, nil
	} else if field.Fits(grid, box) {
		return []world.Pattern{pattern}, nil
	}
	if width, height := grid.Size(); exceeds(box.Width, width) || exceeds(box.Height, height) {
		return nil, errors.New("it is larger than the grid")
	}
	left := pattern.Tree().Population()
	for _, piece := range piecesOf(box, grid) {
		part, err := pattern.Moved(p.ctx, piece.lap)
		if err != nil {
			return nil, err
		}
		part, err = part.Cropped(p.ctx, piece.Box)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
		left.Sub(left, part.Tree().Population())
	}
	if left.Sign() > 0 {
		return nil, errors.New("some cells would fall off the grid there")
	}
	return parts, nil
}

// mix combines the world's cells with those of some patterns.
func (p *Player) mix(m quad.Mix, parts []world.Pattern) error {
	for _, part := range parts {
		if err := p.world.Place(p.ctx, m, part); err != nil {
			return err
		}
	}
	return nil
}
