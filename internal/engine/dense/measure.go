package dense

import (
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/sys/crew"
	"github.com/life/life/internal/sys/mem"
)

// Planes implements [field.Field].
func (b *Board) Planes() int { return b.planes }

// ownedBits fills a plane of a row so that the owned columns of some bands are set.
func (b *Board) ownedBits(mask []uint64, firstBand, endBand int) {
	clear(mask)
	v, left := int64(b.vectors), b.Owned.X-b.Held.X
	for j := range v {
		from, to := (left-j+v-1)/v, (left+b.Owned.W-j+v-1)/v
		for band := firstBand; band < endBand; band++ {
			field.Fill(mask[int(j)*b.lanes:], int64(band*b.layout.Span)+from, to-from)
		}
	}
}

// A slab is some rows that follow each other in memory, and in which the same bands are owned.
type slab struct {
	first, rows int      // among the rows of a band
	owned       []uint64 // a plane of a row, with a bit for each owned cell
	// digits has the number of cells in each column of the slab, bit-sliced: first a plane of a row with the lowest
	// binary digit of each number, then one with the next digit, and so on.
	digits [][]uint64
}

// isSummed reports whether the board is counted in vector code. A small one is not worth compiling for, and the rows of
// a very wide one are too long to hold their counts.
func (b *Board) isSummed() bool {
	const leastWords, mostRowWords = 1 << 10, 1 << 14
	return b.bandRows >= 4*kernel.SumDigits && b.bandRows*b.rowWords >= leastWords && b.rowWords <= mostRowWords
}

// sums returns the routine that counts the cells in a state, or with 0 all that are alive. It is nil unless the board
// [Board.isSummed].
func (b *Board) sums(state uint8) *kernel.Sums {
	if !b.isSummed() {
		return nil
	}
	m := b.kernel.Machine
	return kernel.SumsFor(m, b.planeWords()/m.Lanes, kernel.Choice{Planes: b.planes, State: state})
}

// alikeRows returns the bands, from first up to end, in which row i is owned. The same holds for the rows after it up
// to until, which also follow it in memory.
func (b *Board) alikeRows(i int) (first, end, until int) {
	until = b.bandRows
	if stripe := i / b.stripeRows; stripe < b.stripes-1 {
		until = (stripe + 1) * b.stripeRows
	}
	first, firstUntil := b.bandsAbove(b.Owned.Y, i)
	end, endUntil := b.bandsAbove(b.Owned.Y+b.Owned.H, i)
	return first, end, min(until, firstUntil, endUntil)
}

// bandsAbove returns the number of bands whose row i lies above row y of the board. That holds from i up to until.
func (b *Board) bandsAbove(y int64, i int) (bands, until int) {
	bands, rest := int(y-b.Held.Y)/b.bandRows, int(y-b.Held.Y)%b.bandRows
	if i < rest {
		return bands + 1, rest
	}
	return bands, b.bandRows
}

// eachSlab counts the cells in a state, or with 0 all that are alive, in the rows of all bands from first up to end.
func (b *Board) eachSlab(state uint8, first, end int, visit func(*slab)) {
	const mostRows = 1<<kernel.SumDigits - 1
	t := b.newTurner()
	defer t.close()
	sums, layer := b.sums(state), field.Live
	if state != 0 {
		layer = field.InState(state)
	}
	t.mask = mem.Resized(t.mask, b.planeWords())
	s := slab{first: first, owned: t.mask, digits: make([][]uint64, 0, kernel.SumDigits)}
	for s.first < end {
		firstBand, endBand, until := b.alikeRows(s.first)
		b.ownedBits(s.owned, firstBand, endBand)
		until = min(until, end)
		for at := b.stored(s.first); s.first < until; at, s.first = at+s.rows, s.first+s.rows {
			s.rows = min(until-s.first, mostRows) / kernel.SumRows * kernel.SumRows
			if sums != nil && s.rows > 0 {
				s.digits = t.addUp(sums, at, s.rows, s.digits[:0])
			} else {
				s.rows, s.digits = 1, append(s.digits[:0], t.layer(b.storedRange(at, 1), layer))
			}
			visit(&s)
		}
	}
}

// addUp counts each column of some rows, from a place in memory on, and appends the digits of a [slab].
func (t *turner) addUp(sums *kernel.Sums, at, rows int, digits [][]uint64) [][]uint64 {
	t.words = mem.Resized(t.words, kernel.SumDigits*sums.Stride())
	clear(t.words)
	for done := 0; done < rows; done += kernel.SumRows {
		sums.Add(&t.frame, t.words, t.storedRange(at+done, kernel.SumRows))
	}
	for d := range bits.Len(uint(rows)) {
		digits = append(digits, t.words[d*sums.Stride():][:t.planeWords()])
	}
	return digits
}

// count returns the number of cells in a state, or with 0 of all that are alive. Each thread takes some rows.
func (b *Board) count(state uint8) *big.Int {
	var total atomic.Int64
	const wordSeconds = 0.3e-9
	workers := b.crew.Size(b.turningThreads(turnerPlanes+kernel.SumDigits), wordSeconds*float64(b.bandRows*b.rowWords))
	b.crew.Run(workers, func(worker int) {
		var own int64
		b.eachSlab(state, worker*b.bandRows/workers, (worker+1)*b.bandRows/workers, func(s *slab) {
			for d, digit := range s.digits {
				own += int64(countWhere(digit, s.owned)) << d
			}
		})
		total.Add(own)
	})
	return big.NewInt(total.Load())
}

// countWhere returns the number of bits that are set both in words and in mask.
func countWhere(words, mask []uint64) (count int) {
	for at, word := range words[:len(mask)] {
		count += bits.OnesCount64(word & mask[at])
	}
	return count
}

// Population implements [field.Field].
func (b *Board) Population() *big.Int { return b.count(0) }

// StateCounts implements [field.StateCounter].
func (b *Board) StateCounts() []*big.Int {
	const fewStates = 32 // with more, a pass for each costs more than a look at every cell
	if b.kernel.States > fewStates {
		return field.ScanStateCounts(b)
	}
	counts := make([]*big.Int, 1<<b.planes)
	for state := range counts {
		counts[state] = new(big.Int)
		if 0 < state && state < b.kernel.States {
			counts[state] = b.count(uint8(state))
		}
	}
	return counts
}

// Bounds implements [field.Field].
func (b *Board) Bounds() cells.Box {
	r := b.Owned
	row := func(y int64) field.Rect { return field.Rect{X: r.X, Y: y, W: r.W, H: 1} }
	column := func(x int64) field.Rect { return field.Rect{X: x, Y: r.Y, W: 1, H: r.H} }
	isLarge := b.isSummed() // and so has slabs of many rows. Most such boards are busy up to all four sides
	if isLarge && b.hasCell(row(r.Y)) && b.hasCell(row(r.Y+r.H-1)) && b.hasCell(column(r.X)) && b.hasCell(column(r.X+r.W-1)) {
		return r.Box()
	}
	r = b.slabBounds()
	for isLarge && r.H > 0 && !b.hasCell(row(r.Y)) {
		r.Y, r.H = r.Y+1, r.H-1
	}
	for isLarge && r.H > 0 && !b.hasCell(row(r.Y+r.H-1)) {
		r.H--
	}
	return r.Box()
}

// hasCell reports whether a rectangle on the board has a live cell.
func (b *Board) hasCell(r field.Rect) bool {
	for _, row := range b.rows(r, field.Live, smallBatchWords) {
		if slices.Max(row) != 0 {
			return true
		}
	}
	return false
}

// slabBounds returns a rectangle around the live cells. It may have dead rows at both ends, as far as a slab reaches.
func (b *Board) slabBounds() (bounds field.Rect) {
	columns, span := make([]uint64, b.planeWords()), b.layout.Span
	laneMask := b.kernel.Machine.Lanes - 1 // a row in plain order is one band, so it does not matter where its bits fall
	var rows field.Rect
	b.eachSlab(0, 0, b.bandRows, func(s *slab) {
		var vector [8]uint64 // all the vectors on top of each other, which shows the bands that have a cell
		for _, digit := range s.digits {
			for at, word := range digit {
				word &= s.owned[at]
				columns[at] |= word
				vector[at&laneMask&7] |= word
			}
		}
		if some := (field.Span{Bits: vector[:]}).Bounds(); !some.Empty() {
			top, bottom := int(some.X)/span*b.bandRows+s.first, int(some.X+some.W-1)/span*b.bandRows+s.first+s.rows
			rows = rows.Union(field.Rect{Y: b.Held.Y + int64(top), W: 1, H: int64(bottom - top)})
		}
	})
	for at, word := range columns {
		for half := 32; half >= span; half /= 2 { // lay the bands of a word on top of each other
			word = (word | word>>half) & (1<<half - 1)
		}
		column := func(bit int) int64 { return int64((at%b.lanes*64+bit)%span)*int64(b.vectors) + int64(at/b.lanes) }
		if word != 0 {
			first, last := column(bits.TrailingZeros64(word)), column(bits.Len64(word)-1)
			bounds = bounds.Union(field.Rect{X: b.Held.X + first, Y: rows.Y, W: last - first + 1, H: rows.H})
		}
	}
	return bounds
}

// Checksum implements [field.Field]. Each thread takes some rows.
func (b *Board) Checksum() (sum field.Sum) {
	threads, r := int64(b.turningThreads(turnerPlanes)), b.Owned
	if b.bands > 1 { // each thread would turn the rows of all
		threads = 1
	}
	sums := make([]field.Sum, threads)
	crew.Run(len(sums), func(worker int) {
		top, bottom := r.H*int64(worker)/threads, r.H*int64(worker+1)/threads
		sums[worker] = field.SumOf(b, field.Rect{X: r.X, Y: r.Y + top, W: r.W, H: bottom - top})
	})
	for _, part := range sums {
		sum = sum.Plus(part)
	}
	return sum
}
