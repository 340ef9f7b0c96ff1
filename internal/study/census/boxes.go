package census

import (
	"math/bits"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/study/objects"
)

// The functions here take a layer: the cells of an arena from one of its copies on, or others that are laid out alike.

func everywhere() field.Rect { return field.Rect{W: strips * side, H: rows} }

// inside returns the cells that can be written without waking a band at the edge.
func inside() field.Rect { return everywhere().Grown(-zoneBands*bandRows - margin) }

// A piece is a part of a rectangle that lies in one plane of one strip.
type piece struct {
	start    int   // the first word of that plane in a layer
	x        int64 // the column of bit 0 of its words
	top, end int64 // its rows
	columns  uint32
}

// span returns the word with the bits from first to last. The first may be below 0, and the last above 63.
func span(first, last int64) uint64 {
	return (2<<(uint(min(last, 63))%64) - 1) &^ (1<<(uint(max(first, 0))%64) - 1)
}

// pieces returns the parts of r that may have live cells, which are good until the next call. A few rows may be in two.
func (a *arena) pieces(r field.Rect) []piece {
	r = r.Intersect(everywhere())
	if r.Empty() {
		return nil
	}
	list, left, top, right, bottom := a.scratch[:0], r.X, r.Y, r.X+r.W-1, r.Y+r.H-1
	firstBand, lastBand := top/bandRows, bottom/bandRows
	inStrips := span(left/side, right/side)
	for zone := max((firstBand-kernel.WindowBands)/zoneBands, int64(a.firstZone)); zone <= min((lastBand+1)/zoneBands, int64(a.lastZone)); zone++ {
		bandOfBit0 := zone*zoneBands - 1
		bands := span(firstBand-bandOfBit0, lastBand-bandOfBit0)
		for stripsLeft := a.touched.strips[zone] & inStrips; stripsLeft != 0; stripsLeft &= stripsLeft - 1 {
			strip := int64(bits.TrailingZeros64(stripsLeft))
			word, x := a.touched.words[zone*strips+strip]&bands, strip*side
			for plane := 0; plane < a.CopyWords && word != 0; plane += a.PlaneWords {
				list = append(list, piece{
					start: int(strip)*a.StripWords + plane, x: x - margin,
					top:     max((bandOfBit0+int64(bits.TrailingZeros64(word)))*bandRows, top),
					end:     min((bandOfBit0+int64(bits.Len64(word)))*bandRows, bottom+1),
					columns: uint32(span(left-x, min(right-x, side-1)) << margin),
				})
			}
		}
	}
	a.scratch = list
	return list
}

// columnsOf returns the columns in which a piece of a layer has a live cell.
func (a *arena) columnsOf(layer []uint32, p *piece) (columns uint32) {
	words := layer[p.start:]
	for _, at := range a.RowAt[p.top:p.end] {
		columns |= words[at]
	}
	return columns & p.columns
}

// isDead reports whether r has no live cell now.
func (a *arena) isDead(r field.Rect) bool {
	return !slices.ContainsFunc(a.pieces(r), func(p piece) bool { return a.columnsOf(a.now(), &p) != 0 })
}

// sumsOfRows returns the sums of the words of some rows of a strip, now and a round ago.
func (a *arena) sumsOfRows(r field.Rect) (now, before uint64) {
	for plane := 0; plane < a.CopyWords; plane += a.PlaneWords {
		start := int(uint(r.X)/side)*a.StripWords + plane
		present, past := a.Cells[start+a.Copy*a.CopyWords:], a.Cells[start+(1-a.Copy)*a.CopyWords:]
		now, before = 3*now, 3*before
		for _, at := range a.RowAt[r.Y:][:r.H] {
			now, before = now+uint64(present[at]), before+uint64(past[at])
		}
	}
	return now, before
}

// extent returns the smallest rectangle around the live cells that a layer has within r.
func (a *arena) extent(layer []uint32, r field.Rect) (box field.Rect) {
	for _, p := range a.pieces(r) {
		columns := a.columnsOf(layer, &p)
		if columns == 0 {
			continue
		}
		for layer[p.start+int(a.RowAt[p.top])]&columns == 0 {
			p.top++
		}
		for layer[p.start+int(a.RowAt[p.end-1])]&columns == 0 {
			p.end--
		}
		left := bits.TrailingZeros32(columns)
		box = box.Union(field.Rect{X: p.x + int64(left), Y: p.top, W: int64(bits.Len32(columns) - left), H: p.end - p.top})
	}
	return box
}

// isolate grows the box of some live cells until a gap around it is dead. It fails when a side passes maxSide.
func (a *arena) isolate(layer []uint32, box field.Rect, gap, maxSide int64) (field.Rect, bool) {
	for !box.Empty() && max(box.W, box.H) <= maxSide {
		grown := a.extent(layer, box.Grown(gap))
		if grown == box {
			return box, true
		}
		box = grown
	}
	return box, false
}

// erase kills the cells that a layer has within r.
func (a *arena) erase(layer []uint32, r field.Rect) {
	for _, p := range a.pieces(r) {
		for _, at := range a.RowAt[p.top:p.end] {
			layer[p.start+int(at)] &^= p.columns
		}
	}
}

// cellsIn returns the cells that are now within r, in the memory of list.
func (a *arena) cellsIn(list []objects.Cell, r field.Rect) []objects.Cell {
	list, now := list[:0], a.now()
	for y := r.Y; y < r.Y+r.H; y++ {
		for x := r.X / side * side; x < r.X+r.W; x += side {
			words, alive := now[int(x/side)*a.StripWords+int(a.RowAt[y]):], uint32(0)
			for at := 0; at < a.CopyWords; at += a.PlaneWords {
				alive |= words[at]
			}
			for column := range field.SetBits(uint64(alive>>margin) & span(r.X-x, r.X+r.W-1-x)) {
				c := objects.Cell{X: x + int64(column), Y: y}
				for at := a.CopyWords - a.PlaneWords; at >= 0; at -= a.PlaneWords {
					c.State = c.State<<1 | uint8(words[at]>>(margin+column)&1)
				}
				list = append(list, c)
			}
		}
	}
	return list
}
