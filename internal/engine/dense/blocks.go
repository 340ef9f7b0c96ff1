package dense

import "github.com/life/life/internal/field"

// ReadBlock fills words with a plane of a rectangle, which may reach into the halo. Each row starts a new word. It is
// fast for whole rows, and for a few columns.
func (b *Board) ReadBlock(r field.Rect, plane int, words []uint64) {
	if r.W < b.Held.W {
		b.eachWord(r, words, func(c columns, y int64, word *uint64) { *word = c.read(y, plane) })
		return
	}
	t := b.newTurner()
	defer t.close()
	t.read(r, field.Plane(plane), words)
}

// WriteBlock is the reverse of [Board.ReadBlock].
func (b *Board) WriteBlock(r field.Rect, plane int, words []uint64) {
	if r.W < b.Held.W {
		b.eachWord(r, words, func(c columns, y int64, word *uint64) { c.write(y, plane, *word) })
		return
	}
	for y := r.Y; y < r.Y+r.H; y++ {
		row, firstBit := b.row(y)
		cells := row[plane*b.planeWords():][:b.planeWords()]
		b.applyToBand(field.Clear, cells, cells, firstBit)
	}
	t := b.newTurner()
	defer t.close()
	t.write(field.Set, r.Y, r.H, plane, words)
}

// eachWord visits the words of a block, with the columns and the row that each stands for.
func (b *Board) eachWord(r field.Rect, words []uint64, visit func(c columns, y int64, word *uint64)) {
	across := field.Words(r.W)
	for j := range across {
		c := b.columnsAt(r.X+64*j, int(min(r.W-64*j, 64)))
		for i := range r.H {
			visit(c, r.Y+i, &words[i*across+j])
		}
	}
}

// A columns reads and writes a few neighbouring columns of a board, as one word for each row.
type columns struct {
	board  *Board
	places []uint // in bits from the start of a row's band
	first  int64  // column
	mask   uint64 // a bit for each
}

// columnsAt returns up to 64 columns, from column x on.
func (b *Board) columnsAt(x int64, count int) columns {
	c := columns{b, make([]uint, count), x - b.Held.X, 1<<count - 1}
	for i := range c.places {
		j, k := b.layout.Place(x + int64(i) - b.Held.X)
		c.places[i] = uint(64*j*b.lanes + k)
	}
	return c
}

// read returns a plane of the columns of row y.
func (c columns) read(y int64, plane int) (word uint64) {
	row, firstBit := c.board.row(y)
	start := uint(firstBit + 64*plane*c.board.vectors*c.board.lanes)
	if c.board.vectors == 1 { // they lie side by side
		return field.WordAt(row, int64(start)+c.first) & c.mask
	}
	for i, place := range c.places {
		word |= row[(start+place)/64] >> ((start + place) % 64) & 1 << (uint(i) % 64)
	}
	return word
}

// write is the reverse of [columns.read].
func (c columns) write(y int64, plane int, word uint64) {
	row, firstBit := c.board.row(y)
	start := uint(firstBit + 64*plane*c.board.vectors*c.board.lanes)
	if c.board.vectors == 1 {
		at, differ := start+uint(c.first), (word^c.read(y, plane))&c.mask
		row[at/64] ^= differ << (at % 64)
		if rest := differ >> 1 >> (63 - at%64); rest != 0 {
			row[at/64+1] ^= rest
		}
		return
	}
	for _, place := range c.places {
		at := start + place
		row[at/64] = row[at/64]&^(1<<(at%64)) | word&1<<(at%64)
		word >>= 1
	}
}
