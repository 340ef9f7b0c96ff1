// Package cells has the plain values in which cells pass in and out of the library.
//
// There is one coordinate system: x grows to the right and y downwards. Rectangles are half-open and need not
// start at zero, as in package image.
package cells

import (
	"fmt"
	"image"
	"math/big"
)

// A Box is a rectangle of cells, of any size and at any distance. Its top-left cell is (X, Y).
// The zero Box is empty. The library never changes the numbers of a Box.
type Box struct {
	X, Y, Width, Height *big.Int
}

// Rect returns the Box of width×height cells whose top-left cell is (x, y).
func Rect(x, y, width, height int64) Box {
	return Box{big.NewInt(x), big.NewInt(y), big.NewInt(width), big.NewInt(height)}
}

// Empty reports whether b holds no cell.
func (b Box) Empty() bool {
	return b.X == nil || b.Y == nil || b.Width == nil || b.Height == nil || b.Width.Sign() <= 0 || b.Height.Sign() <= 0
}

// Union returns the smallest Box that holds both b and other.
func (b Box) Union(other Box) Box {
	if b.Empty() {
		return other
	}
	if other.Empty() {
		return b
	}
	x, width := cover(b.X, b.Width, other.X, other.Width)
	y, height := cover(b.Y, b.Height, other.Y, other.Height)
	return Box{x, y, width, height}
}

// cover returns the smallest interval that holds two others.
func cover(a, lengthA, b, lengthB *big.Int) (start, length *big.Int) {
	start, end := a, new(big.Int).Add(a, lengthA)
	if b.Cmp(a) < 0 {
		start = b
	}
	if endB := new(big.Int).Add(b, lengthB); endB.Cmp(end) > 0 {
		end = endB
	}
	return start, end.Sub(end, start)
}

// Rectangle returns b in ordinary integers. It reports false if they are too small for it.
func (b Box) Rectangle() (image.Rectangle, bool) {
	if b.Empty() {
		return image.Rectangle{}, true
	}
	var edges [4]int
	for i, edge := range []*big.Int{b.X, b.Y, new(big.Int).Add(b.X, b.Width), new(big.Int).Add(b.Y, b.Height)} {
		edges[i] = int(edge.Int64())
		if !edge.IsInt64() || int64(edges[i]) != edge.Int64() {
			return image.Rectangle{}, false
		}
	}
	return image.Rect(edges[0], edges[1], edges[2], edges[3]), true
}

// String returns the box as "X,Y,WxH", the form that the command line takes.
func (b Box) String() string {
	if b.Empty() {
		return "empty"
	}
	return fmt.Sprintf("%v,%v,%vx%v", b.X, b.Y, b.Width, b.Height)
}
