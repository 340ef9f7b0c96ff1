package picture

import (
	"encoding/binary"
	"iter"

	"github.com/life/life/internal/field"
)

// Bits is [Painter.Rows] for a picture that has no shades but 0 and 255, with one bit for each pixel, as a
// [field.Span] has for each cell. It returns nil for any other picture.
func (p *Painter) Bits(f field.Field, v View) iter.Seq[[]uint64] {
	if !p.Theme.hasTwoTones() || v.zoomedOut() {
		return nil
	}
	g := v.grid()
	if g.isEnlarged() {
		return g.enlargedBits(g.cells(f), v, p.hasGaps(v))
	}
	return g.cells(f)
}

// KeepsToBits reports whether [Painter.Bits] can draw all the pictures of a camera.
func (p *Painter) KeepsToBits(c *Camera) bool { return p.Theme.hasTwoTones() && !c.mayZoomOut() }

// hasTwoTones reports whether a cell has one of two shades, with nothing drawn over it.
func (t *Theme) hasTwoTones() bool { return !t.memory && !t.inked && t.legend == nil }

// cells yields one bit for each cell.
func (g grid) cells(f field.Field) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		for _, row := range field.Rows(f, g.window()) {
			if !yield(row) {
				return
			}
		}
	}
}

// Shades yields one byte for each bit of some rows of a width: dead for a 0, and alive for a 1.
func Shades(rows iter.Seq[[]uint64], width int, dead, alive uint8) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		var eights [256]uint64
		for cells := range eights {
			eights[cells] = field.Spread(uint8(cells))*uint64(alive) | field.Spread(^uint8(cells))*uint64(dead)
		}
		shades := make([]uint8, 64*field.Words(width))
		for row := range rows {
			for i, word := range row {
				to := (*[64]uint8)(shades[64*i:])
				for at := 0; at < 64; at, word = at+8, word>>8 {
					binary.LittleEndian.PutUint64(to[at:], eights[uint8(word)])
				}
			}
			if !yield(shades[:width]) {
				return
			}
		}
	}
}
