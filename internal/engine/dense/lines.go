package dense

import "github.com/life/life/internal/field"

// A line is one layer of one row of the board, taken out of its band: V groups of as many words as hold its span.
func (g *geometry) lineLanes() int { return max(g.layout.Span/64, 1) }
func (g *geometry) lineWords() int { return g.vectors * g.lineLanes() }

// line returns a line, either where it lies or else copied into room.
func (b *Board) line(y int64, layer field.Layer, room []uint64) []uint64 {
	row, firstBit := b.row(y)
	first, end := layer.Among(b.planes)
	planeWords := b.vectors * b.lanes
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

// writeLine changes the bits of a plane of a row that are set in a line.
func (b *Board) writeLine(op field.Op, y int64, plane int, line []uint64) {
	row, firstBit := b.row(y)
	word, count, shift, _ := b.bandWords(firstBit / b.layout.Span)
	for lane := range count {
		to := row[plane*b.vectors*b.lanes+word+lane:]
		for j := range b.vectors {
			to[j*b.lanes] = field.Apply(op, to[j*b.lanes], line[j*count+lane]<<(shift%64))
		}
	}
}

// A batch turns some rows between lines and plain order.
//
// Take one lane of 64 vectors in a row, running on from one line into the next. As a matrix of bits, transposed, they
// give one word for each bit k of that lane, whose cells are neighbours: columns k·V + j, k·V + j + 1, and so on.
type batch struct {
	*Board
	rows         int
	lines, plain []uint64
}

// batchVectors is the least size of a batch, so that little is wasted on its last matrix.
const batchVectors = 512

func (b *Board) newBatch(rows int64) *batch {
	n := int(min(rows, int64((batchVectors-1)/max(b.vectors, b.lineWords()/8)+1)))
	return &batch{b, n, make([]uint64, n*b.lineWords()), make([]uint64, n*(b.lineWords()+1))}
}

func (t *batch) lineAt(i int) []uint64  { return t.lines[i*t.lineWords():][:t.lineWords()] }
func (t *batch) plainAt(i int) []uint64 { return t.plain[i*(t.lineWords()+1):][:t.lineWords()+1] }

// A piece is some bits of each word of a transposed matrix, which lie in one plain row.
type piece struct {
	row         []uint64
	column      uint // of the first bit of word 0; that of each further word is V on
	first, bits uint
}

// eachMatrix visits the matrices of some rows. words has the first of each matrix at its start, and the others at
// every lineLanes words.
func (t *batch) eachMatrix(rows int, visit func(words []uint64, pieces []piece)) {
	lanes, all := t.lineLanes(), rows*t.vectors
	pieces := make([]piece, 0, 64)
	for start := 0; start < all; start += 64 {
		end := min(start+64, all)
		pieces = pieces[:0]
		for at := start; at < end; {
			j := at % t.vectors
			n := min(t.vectors-j, end-at)
			pieces, at = append(pieces, piece{t.plainAt(at / t.vectors), uint(j), uint(at - start), uint(n)}), at+n
		}
		for lane := range lanes {
			visit(t.lines[start*lanes+lane:end*lanes], pieces)
			for i := range pieces {
				pieces[i].column += 64 * uint(t.vectors)
			}
		}
	}
}

// read fills the plain rows with a layer of some rows of the board, from row y on.
func (t *batch) read(y int64, rows int, layer field.Layer) {
	clear(t.plain)
	to := t.lineAt
	if t.vectors == 1 { // such a line is in plain order
		to = t.plainAt
	}
	for i := range rows {
		copy(to(i), t.line(y+int64(i), layer, t.lineAt(i)))
	}
	if t.vectors == 1 {
		return
	}
	var matrix [64]uint64
	lanes, v := t.lineLanes(), uint(t.vectors)
	t.eachMatrix(rows, func(words []uint64, pieces []piece) {
		for i := 0; i*lanes < len(words); i++ {
			matrix[i%64] = words[i*lanes]
		}
		transpose(&matrix)
		for _, p := range pieces {
			mask, at := ^uint64(0)>>(64-p.bits), p.column
			for _, word := range matrix[:min(t.layout.Span, 64)] {
				word = word >> (p.first % 64) & mask
				p.row[at/64] |= word << (at % 64)
				p.row[at/64+1] |= word >> 1 >> (63 - at%64)
				at += v
			}
		}
	})
}

// toLines fills the lines from the plain rows.
func (t *batch) toLines(rows int) {
	if t.vectors == 1 {
		for i := range rows {
			copy(t.lineAt(i), t.plainAt(i))
		}
		return
	}
	lanes, v := t.lineLanes(), uint(t.vectors)
	t.eachMatrix(rows, func(words []uint64, pieces []piece) {
		var matrix [64]uint64
		for _, p := range pieces {
			mask, at := ^uint64(0)>>(64-p.bits), p.column
			for k := range matrix[:min(t.layout.Span, 64)] {
				matrix[k] |= (p.row[at/64]>>(at%64) | p.row[at/64+1]<<1<<(63-at%64)) & mask << (p.first % 64)
				at += v
			}
		}
		transpose(&matrix)
		for i := 0; i*lanes < len(words); i++ {
			words[i*lanes] = matrix[i%64]
		}
	})
}

// transpose mirrors a matrix of bits in its diagonal. Each round swaps the corners of blocks of one size, and three
// rounds are done together, on eight words.
func transpose(m *[64]uint64) {
	swap := func(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
		differ := (a>>shift ^ b) & mask
		return a ^ differ<<shift, b ^ differ
	}
	for i := range 8 {
		const m8, m16, m32 = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff
		a, b := swap(m[i], m[i+8], 8, m8)
		c, d := swap(m[i+16], m[i+24], 8, m8)
		e, f := swap(m[i+32], m[i+40], 8, m8)
		g, h := swap(m[i+48], m[i+56], 8, m8)
		a, c = swap(a, c, 16, m16)
		b, d = swap(b, d, 16, m16)
		e, g = swap(e, g, 16, m16)
		f, h = swap(f, h, 16, m16)
		m[i], m[i+32] = swap(a, e, 32, m32)
		m[i+8], m[i+40] = swap(b, f, 32, m32)
		m[i+16], m[i+48] = swap(c, g, 32, m32)
		m[i+24], m[i+56] = swap(d, h, 32, m32)
	}
	for i := 0; i < 64; i += 8 {
		const m1, m2, m4 = 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f
		w := (*[8]uint64)(m[i:])
		a, b := swap(w[0], w[1], 1, m1)
		c, d := swap(w[2], w[3], 1, m1)
		e, f := swap(w[4], w[5], 1, m1)
		g, h := swap(w[6], w[7], 1, m1)
		a, c = swap(a, c, 2, m2)
		b, d = swap(b, d, 2, m2)
		e, g = swap(e, g, 2, m2)
		f, h = swap(f, h, 2, m2)
		w[0], w[4] = swap(a, e, 4, m4)
		w[1], w[5] = swap(b, f, 4, m4)
		w[2], w[6] = swap(c, g, 4, m4)
		w[3], w[7] = swap(d, h, 4, m4)
	}
}
