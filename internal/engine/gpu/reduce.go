package gpu

import (
	"math/big"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/opencl"
)

// measure returns the number of cells in a layer, and the rectangle around them.
func (c *bitmap) measure(layer field.Layer) (count int64, bounds field.Rect) {
	const groupCells = 1 << 26 // few enough for 32 bits, and for a short launch
	const groupWords = 5       // that each group leaves in the parcel
	owned := c.Owned
	rows := min(pieces(owned.H, c.groupsAtOnce()), pieces(groupCells, owned.W))
	for groups := range batches(groupWords, pieces(owned.H, rows)) {
		r := field.Rect{X: owned.X, Y: owned.Y + rows*groups.Y, W: owned.W, H: rows * groups.H}.Intersect(owned)
		words := make([]uint64, groupWords*groups.H)
		c.fetch(words, "measure", groups.H*c.dialect.lanes, c.groupsAtOnce(), c.over(r, int64(layer), rows)...)
		for found := range slices.Chunk(words, groupWords) {
			left, top := r.W-int64(found[1]), r.H-int64(found[2])
			count += int64(found[0])
			bounds = bounds.Union(field.Rect{X: r.X + left, Y: r.Y + top, W: int64(found[3]) - left, H: int64(found[4]) - top})
		}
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

// Checksum implements [field.Field].
func (c *bitmap) Checksum() (sum field.Sum) {
	for plane := range c.planes {
		sum = sum.Plus(c.sumOfPlane(plane).Times(field.PlaneWeight(plane)))
	}
	return sum.Times(field.Weight(big.NewInt(c.Held.X), big.NewInt(c.Held.Y)))
}

// sumOfPlane returns the sum of a plane, as if the corner of what is held were the origin. The device turns each run of
// words in a row into one word that has the same sum, if it lies in the place of the last.
func (c *bitmap) sumOfPlane(plane int) field.Sum {
	const runWords = 1024
	r := c.Owned.Moved(-c.Held.X, -c.Held.Y)
	first, end := r.X/64, field.Words(r.X+r.W)
	var summer field.Summer
	for runs := range batches(pieces(end-first, runWords), r.H) {
		sums, start, top := make([]uint64, runs.W*runs.H), first+runs.X*runWords, r.Y+runs.Y
		c.fetch(sums, "sum_runs", int64(len(sums)), c.groupsAtOnce(),
			rowWords(c.Shape), r.X, r.X+r.W, int64(plane), start, top, runs.W, runWords)
		for i := range int64(len(sums)) {
			last := min(start+(i%runs.W+1)*runWords, end) - 1
			summer.Add(field.Span{X: 64 * last, Y: top + i/runs.W, Bits: sums[i:][:1]})
		}
	}
	return summer.Sum()
}

// Count implements [field.Field]. Large bins are cut into pieces, so that there is work for all of the device.
func (c *bitmap) Count(m *field.Mesh) {
	tally, r := field.NewTally(m), c.Owned
	columnEdges, columnBins := cut(tally.Cols, r.X, r.X+r.W, c.Held.X)
	rowEdges, rowBins := cut(tally.Rows, r.Y, r.Y+r.H, c.Held.Y)
	across, down := int64(len(columnBins)), int64(len(rowBins))
	sums := make([]uint64, m.Width()) // of one row of bins
	for b := range batches(across, down) {
		counts, i := c.countPieces(m.Layer, columnEdges[b.X:][:b.W+1], rowEdges[b.Y:][:b.H+1]), 0
		for y := b.Y; y < b.Y+b.H; y++ {
			for _, column := range columnBins[b.X:][:b.W] {
				sums[column] += counts[i/2] >> (i % 2 * 32) & (1<<32 - 1)
				i++
			}
			if row := rowBins[y]; b.X+b.W == across && (y+1 == down || rowBins[y+1] != row) {
				for column, sum := range sums {
					m.Bins[row*m.Width()+column] += tally.Cell * float32(sum)
				}
				clear(sums)
			}
		}
	}
}

// countPieces counts a layer between some edges. The counts are in reading order, two to a word.
func (c *bitmap) countPieces(layer field.Layer, columnEdges, rowEdges []uint64) []uint64 {
	d, across := c.device, int64(len(columnEdges)-1)
	items := across * int64(len(rowEdges)-1)
	counts := make([]uint64, pieces(items, 2))
	d.use(func(q *opencl.Queue) {
		q.Write(d.edges, slices.Concat(columnEdges, rowEdges))
		buffers := []opencl.Buffer{c.buffer, d.edges, d.parcel}
		c.launch("count_bins", items, 8*c.groupsAtOnce(), buffers, rowWords(c.Shape), across, int64(layer))
		q.Read(counts, d.parcel)
	})
	return counts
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
