package gpu

import (
	"iter"
	"math/big"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/opencl"
)

// clear makes all cells dead.
func (c *bitmap) clear() {
	c.device.use(func(*opencl.Queue) { c.launch("clear_cells", c.buffer.Words, lightGroups, []opencl.Buffer{c.buffer}) })
}

// copy takes the cells of another bitmap of the same shape, on the same device.
func (c *bitmap) copy(from *bitmap) {
	c.device.use(func(*opencl.Queue) {
		c.launch("copy_cells", c.buffer.Words, lightGroups, []opencl.Buffer{c.buffer, from.buffer})
	})
}

// replace is a way of writing beside the two of [field.Op], in which dead cells are written too.
const replace field.Op = 2

// write applies some words to a rectangle of a plane. Each row starts a new word.
func (b *Board) write(op field.Op, r field.Rect, plane int, words []uint64) {
	d := b.device
	for part, words := range parts(r, words) {
		d.use(func(q *opencl.Queue) {
			q.Write(d.parcel, words)
			buffers := []opencl.Buffer{b.buffer, d.parcel}
			b.launch("write_cells", b.wordsUnder(part), lightGroups, buffers, b.over(part, int64(plane), int64(op))...)
		})
	}
}

// wordsUnder returns how many words of a plane hold cells of a rectangle.
func (b *Board) wordsUnder(r field.Rect) int64 {
	left := r.X - b.Held.X
	return r.H * (field.Words(left+r.W) - left/64)
}

// ReadBlock implements [engine.BlockCopier].
func (b *Board) ReadBlock(r field.Rect, plane int, words []uint64) {
	b.read(r, field.Plane(plane), words)
}

// WriteBlock implements [engine.BlockCopier].
func (b *Board) WriteBlock(r field.Rect, plane int, words []uint64) {
	b.write(replace, r, plane, words)
}

// Write implements [engine.Engine]. For each plane it gathers the spans of some rows, and sends them together.
func (b *Board) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	across := field.Words(b.Held.W)
	mostRows := bandRows(across)
	tops, bands := make([]int64, b.planes), make([][]uint64, b.planes)
	flush := func(plane int) {
		if rows := int64(len(bands[plane])) / across; rows > 0 {
			b.write(op, field.Rect{X: b.Held.X, Y: tops[plane], W: b.Held.W, H: rows}, plane, bands[plane])
			bands[plane] = bands[plane][:0]
		}
	}
	for span := range spans {
		span = span.Moved(x.Int64()-b.Held.X, y.Int64())
		if span.Bounds().Empty() {
			continue
		}
		top, band := &tops[span.Plane], &bands[span.Plane]
		if len(*band) == 0 || span.Y >= *top+mostRows {
			flush(span.Plane)
			*top = span.Y
		}
		start := (span.Y - *top) * across
		*band = append(*band, make([]uint64, start+across-int64(len(*band)))...)
		span.OrInto((*band)[start:])
	}
	for plane := range bands {
		flush(plane)
	}
	return b.Err()
}

// Sow implements [engine.Sower] for the board's own part of a soup.
func (b *Board) Sow(soup field.Soup) error {
	r := soup.Intersect(b.Owned)
	b.device.use(func(q *opencl.Queue) {
		b.launch("sow", b.wordsUnder(r), lightGroups, []opencl.Buffer{b.buffer},
			b.over(r, b.Held.X, b.Held.Y, int64(soup.Seed), int64(soup.Threshold()))...)
		q.Finish() // or the first step would seem to take its time
	})
	return b.Err()
}
