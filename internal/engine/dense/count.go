package dense

import (
	"math/bits"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/crew"
	"github.com/life/life/internal/sys/mem"
)

// A counter counts the cells of some rows between any two columns, without leaving the strided layout.
//
// Its numbers are bit-sliced: each word of a line has some digits, and digit p holds binary digit p of a count for each
// of the word's 64 columns. It adds up the rows, and then runs a sum along the vectors, so that the count to the left
// of any column can be read off.
type counter struct {
	*Board
	layer        field.Layer
	lanes, words int         // of a line
	digits       []uint64    // by word, and then by digit
	length       int         // of a number, in digits
	room         [8][]uint64 // for lines
	starts       []int64     // for each bit of a vector, the count to the left of its first column
}

// A line is one layer of one row of the board, taken out of its band: V groups of as many words as hold its span.
func (g *geometry) lineLanes() int { return max(g.layout.Span/64, 1) }
func (g *geometry) lineWords() int { return g.vectors * g.lineLanes() }

// line returns a line, either where it lies or else copied into room.
func (b *Board) line(y int64, layer field.Layer, room []uint64) []uint64 {
	row, firstBit := b.row(y)
	first, end := layer.Among(b.planes)
	planeWords := b.planeWords()
	if b.layout.Span == 64*b.lanes && end == first+1 {
		return row[first*planeWords:][:planeWords]
	}
	room = room[:b.lineWords()]
	clear(room)
	word, count, shift, mask := b.bandWords(firstBit / b.layout.Span)
	for plane := first; plane < end; plane++ {
		for lane := range count {
			from := row[plane*planeWords+word+lane:]
			for j := range b.vectors {
				room[j*count+lane] |= from[j*b.lanes] >> (shift % 64) & mask
			}
		}
	}
	for plane := first; plane < end && layer.OfOneState(); plane++ {
		for lane := range count {
			from, flip := row[plane*planeWords+word+lane:], layer.Flip(plane)
			for j := range b.vectors {
				room[j*count+lane] &= from[j*b.lanes]>>(shift%64) ^ flip
			}
		}
	}
	return room
}

// An edge is the place to the left of a column, as a counter finds it.
type edge struct {
	k    int // the bit of a vector
	word int // the last word whose column of that bit is to the left; negative if there is none
}

// Count implements [field.Field]. Each thread takes some rows of bins.
func (b *Board) Count(m *field.Mesh) {
	tally, r := field.NewTally(m), b.Owned
	if tally.IsFine() {
		b.countFine(tally, m.Layer)
		return
	}
	var edges []edge
	firstBin := 0
	for i, x := range tally.Cols {
		if x <= r.X {
			edges, firstBin = edges[:0], i
		}
		column := min(max(x, r.X), r.X+r.W) - b.Held.X
		j, k := b.layout.Place(column)
		edges = append(edges, edge{k, (j-1)*b.lineLanes() + k/64%b.lineLanes()})
		if x >= r.X+r.W {
			break
		}
	}
	crew.Run(b.threads, func(worker int) {
		c := counter{Board: b, layer: m.Layer, lanes: b.lineLanes(), words: b.lineWords(), starts: make([]int64, 64*b.lineLanes()+1)}
		for i := range min(int64(len(c.room)), r.H+1) {
			c.room[i] = make([]uint64, c.words)
		}
		for row := worker; row < len(tally.Rows)-1 && len(edges) > 1; row += b.threads {
			top, bottom := max(tally.Rows[row], r.Y), min(tally.Rows[row+1], r.Y+r.H)
			if top >= bottom {
				continue
			}
			c.length = max(bits.Len64(uint64(bottom-top)*uint64(b.vectors)), 3)
			c.digits = mem.Resized(c.digits, c.length*c.words)
			c.addRows(top, int(bottom-top))
			c.runSums()
			bins, before := m.Bins[row*m.Width()+firstBin:], c.leftOf(edges[0])
			for i, e := range edges[1:] {
				upTo := c.leftOf(e)
				bins[i], before = bins[i]+tally.Cell*float32(upTo-before), upTo
			}
		}
	})
}

// countFine counts small bins, for which it is quicker to turn the rows than to read off a number for each.
func (b *Board) countFine(tally *field.Tally, layer field.Layer) {
	threads := b.turningThreads(turnerPlanes)
	crew.Run(threads, func(worker int) {
		binRows, r := len(tally.Rows)-1, tally.Extent()
		r.Y = tally.Rows[worker*binRows/threads]
		r.H = tally.Rows[(worker+1)*binRows/threads] - r.Y
		r = r.Intersect(b.Owned)
		if !r.Empty() {
			tally.AddFine(r, b.rows(r, layer, smallBatchWords))
		}
	})
}

func addBits(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// addRows counts each column of some rows, eight at a time.
func (c *counter) addRows(first int64, count int) {
	clear(c.digits)
	for done := 0; done < count; done += 8 {
		row := func(i int) []uint64 {
			if done+i < count {
				return c.line(first+int64(done+i), c.layer, c.room[i])
			} else if done+i == count { // one dead line serves for the rest
				clear(c.room[i])
			}
			return c.room[count-done]
		}
		n, used := c.words, max(bits.Len(uint(min(done+8, count))), 3)
		r0, r1, r2, r3, r4, r5, r6, r7 := row(0)[:n], row(1)[:n], row(2)[:n], row(3)[:n], row(4)[:n], row(5)[:n], row(6)[:n], row(7)[:n]
		for i := range n {
			d := c.digits[i*c.length:][:used]
			ones, twoA := addBits(d[0], r0[i], r1[i])
			ones, twoB := addBits(ones, r2[i], r3[i])
			twos, fourA := addBits(d[1], twoA, twoB)
			ones, twoA = addBits(ones, r4[i], r5[i])
			ones, twoB = addBits(ones, r6[i], r7[i])
			twos, fourB := addBits(twos, twoA, twoB)
			fours, carry := addBits(d[2], fourA, fourB)
			d[0], d[1], d[2] = ones, twos, fours
			for p := 3; p < len(d); p++ {
				d[p], carry = d[p]^carry, d[p]&carry
			}
		}
	}
}

// runSums adds each vector's counts to those of the next.
func (c *counter) runSums() {
	for word := c.lanes; word < c.words; word++ {
		d := c.digits[word*c.length:][:c.length]
		var carry uint64
		for p, earlier := range c.digits[(word-c.lanes)*c.length:][:len(d)] {
			d[p], carry = addBits(d[p], earlier, carry)
		}
	}
	for k := range 64 * c.lanes {
		c.starts[k+1] = c.leftOf(edge{k, c.words - c.lanes + k/64})
	}
}

func (c *counter) leftOf(e edge) int64 {
	var count uint64
	if e.word >= 0 {
		d, bit := c.digits[e.word*c.length:][:c.length], uint(e.k)%64
		for p := len(d) - 1; p >= 0; p-- {
			count += count + d[p]>>bit&1
		}
	}
	return c.starts[e.k] + int64(count)
}

// Err implements [field.Field].
func (b *Board) Err() error { return nil }
