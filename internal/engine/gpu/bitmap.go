package gpu

import (
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/cells"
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

// batchWords is about the most words that go to the device or come from it at once.
const batchWords = 1 << 18

func (c *bitmap) Cells() field.Field  { return c }
func (c *bitmap) Planes() int         { return c.planes }
func (c *bitmap) Err() error          { return c.device.failure() }
func (c *bitmap) Checksum() field.Sum { return field.SumOf(c, c.Owned) }

// over returns the numbers of a kernel that works on a rectangle: the words of a row, the rectangle, and some more.
func (c *bitmap) over(r field.Rect, more ...int64) []int64 {
	r = r.Moved(-c.Held.X, -c.Held.Y)
	return append([]int64{rowWords(c.Shape), r.X, r.Y, r.X + r.W, r.Y + r.H}, more...)
}

// read fills words with a layer of a rectangle. Each row starts a new word.
func (c *bitmap) read(r field.Rect, layer field.Layer, words []uint64) {
	d := c.device
	d.use(func(q *opencl.Queue) {
		parcel := d.grown(&d.parcel, int64(len(words)))
		c.launch("read_cells", int64(len(words)), lightGroups, []opencl.Buffer{c.buffer, parcel}, c.over(r, int64(layer))...)
		q.Read(words, parcel)
	})
}

// Scan implements [field.Field].
func (c *bitmap) Scan(w field.Window) iter.Seq[field.Span] {
	window := w.Near()
	r := window.Intersect(c.Owned)
	return func(yield func(field.Span) bool) {
		across := field.Words(r.W)
		batch := field.Rect{X: r.X, Y: r.Y, W: r.W, H: min(pieces(batchWords, max(across, 1)), r.H)}
		words := make([]uint64, across*batch.H)
		for ; batch.Y < r.Y+r.H && c.Err() == nil; batch.Y += batch.H {
			batch = batch.Intersect(r)
			c.read(batch, w.Layer, words[:across*batch.H])
			for i := range batch.H {
				if !yield(field.Span{X: r.X - window.X, Y: batch.Y + i - window.Y, Bits: words[i*across:][:across]}) {
					return
				}
			}
		}
	}
}

// measure returns the number of cells in a layer, and the rectangle around them.
func (c *bitmap) measure(layer field.Layer) (count int64, bounds field.Rect) {
	const groupCells = 1 << 26 // few enough for 32 bits, and for a short launch
	d, r := c.device, c.Owned
	rows := min(pieces(r.H, c.groupsAtOnce()), pieces(groupCells, r.W))
	groups := pieces(r.H, rows)
	found := make([]uint64, 5*groups)
	d.use(func(q *opencl.Queue) {
		parcel := d.grown(&d.parcel, 5*groups)
		c.launch("measure", groups*d.dialect.lanes, c.groupsAtOnce(), []opencl.Buffer{c.buffer, parcel}, c.over(r, int64(layer), rows)...)
		q.Read(found, parcel)
	})
	for ; len(found) > 0; found = found[5:] {
		left, top := r.W-int64(found[1]), r.H-int64(found[2])
		count += int64(found[0])
		bounds = bounds.Union(field.Rect{X: r.X + left, Y: r.Y + top, W: int64(found[3]) - left, H: int64(found[4]) - top})
	}
	return count, bounds
}

// Population implements [field.Field].
func (c *bitmap) Population() *big.Int {
	count, _ := c.measure(field.Live)
	return big.NewInt(count)
}

// Bounds implements [field.Field].
func (c *bitmap) Bounds() cells.Box {
	_, bounds := c.measure(field.Live)
	return bounds.Box()
}

// StateCounts implements [field.StateCounter].
func (c *bitmap) StateCounts() []*big.Int {
	counts := []*big.Int{new(big.Int)}
	for state := 1; state < 1<<c.planes; state++ {
		count, _ := c.measure(field.InState(uint8(state)))
		counts = append(counts, big.NewInt(count))
	}
	return counts
}

// Count implements [field.Field]. Large bins are cut into pieces, so that there is work for all of the device.
func (c *bitmap) Count(m *field.Mesh) {
	d, tally, r := c.device, field.NewTally(m), c.Owned
	columnEdges, columnBins := cut(tally.Cols, r.X, r.X+r.W, c.Held.X)
	rowEdges, rowBins := cut(tally.Rows, r.Y, r.Y+r.H, c.Held.Y)
	across, edges := int64(len(columnBins)), slices.Concat(columnEdges, rowEdges)
	items := across * int64(len(rowBins))
	if items == 0 {
		return
	}
	counts := make([]uint64, pieces(items, 2)) // two to a word
	d.use(func(q *opencl.Queue) {
		buffers := []opencl.Buffer{c.buffer, d.grown(&d.edges, int64(len(edges))), d.grown(&d.parcel, int64(len(counts)))}
		q.Write(buffers[1], edges)
		c.launch("count_bins", items, 8*c.groupsAtOnce(), buffers, rowWords(c.Shape), across, int64(m.Layer))
		q.Read(counts, buffers[2])
	})
	sums, item := make([]uint64, m.Width()), 0 // of one row of bins
	for i, row := range rowBins {
		for _, column := range columnBins {
			sums[column] += counts[item/2] >> (item % 2 * 32) & (1<<32 - 1)
			item++
		}
		if i+1 == len(rowBins) || rowBins[i+1] != row {
			for column, sum := range sums {
				m.Bins[row*m.Width()+column] += tally.Cell * float32(sum)
			}
			clear(sums)
		}
	}
}

// cut cuts the bins along one side of a mesh into short pieces, from first up to end. It returns the edges of the
// pieces, measured from an origin, and the bin that each is part of.
func cut(binEdges []int64, first, end, origin int64) (edges []uint64, bins []int) {
	const longest = 256
	first, end = max(first, binEdges[0]), min(end, binEdges[len(binEdges)-1])
	for at, bin := first, 0; at < end; at = min(at+longest, binEdges[bin+1]) {
		for binEdges[bin+1] <= at {
			bin++
		}
		edges, bins = append(edges, uint64(at-origin)), append(bins, bin)
	}
	return append(edges, uint64(end-origin)), bins
}
