package gpu

import (
	"iter"

	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/opencl"
)

// A bitmap is one copy of a board in a device's memory. It is a [field.Field] and an [engine.Snapshot].
type bitmap struct {
	*program
	dense.Shape
	buffer opencl.Buffer
	budget *mem.Budget
	bytes  int64 // that it has taken from that
}

func (c *bitmap) Cells() field.Field { return c }
func (c *bitmap) Planes() int        { return c.planes }
func (c *bitmap) Err() error         { return c.device.failure() }

// over returns the numbers of a kernel that works on a rectangle: the words of a row, the rectangle, and some more.
func (c *bitmap) over(r field.Rect, more ...int64) []int64 {
	r = r.Moved(-c.Held.X, -c.Held.Y)
	return append([]int64{rowWords(c.Shape), r.X, r.Y, r.X + r.W, r.Y + r.H}, more...)
}

// read fills words with a layer of a rectangle. Each row starts a new word.
func (c *bitmap) read(r field.Rect, layer field.Layer, words []uint64) {
	for part, words := range parts(r, words) {
		c.fetch(words, "read_cells", int64(len(words)), lightGroups, c.over(part, int64(layer))...)
	}
}

// Scan implements [field.Field].
func (c *bitmap) Scan(w field.Window) iter.Seq[field.Span] {
	window := w.Near()
	r := window.Intersect(c.Owned)
	return func(yield func(field.Span) bool) {
		across := field.Words(r.W)
		band := field.Rect{X: r.X, Y: r.Y, W: r.W, H: min(bandRows(across), r.H)}
		words := make([]uint64, across*band.H)
		for ; band.Y < r.Y+r.H && c.Err() == nil; band.Y += band.H {
			band = band.Intersect(r)
			c.read(band, w.Layer, words)
			for i := range band.H {
				if !yield(field.Span{X: r.X - window.X, Y: band.Y + i - window.Y, Bits: words[i*across:][:across]}) {
					return
				}
			}
		}
	}
}
