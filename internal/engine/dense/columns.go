package dense

import (
	"iter"

	"github.com/life/life/internal/field"
)

// A comb is some columns that are V apart, and so lie side by side in one word of a row in memory. One multiplication
// takes them all from there to their places in plain order, or back, as each term of the factor moves one of them. With
// fewer than V columns no two products meet, so nothing carries.
type comb struct {
	word         int    // in a row's band
	shift, teeth uint   // where its first column lies in that word, and how many it has
	places       uint64 // of its columns in plain order
	// The factors that take its columns from the lowest bits to those places, and from there to the highest bits.
	spreader, gatherer uint64
}

// combs returns those that make up some columns, from column x on. There are at most 64 columns.
func (b *Board) combs(x int64, count int) []comb {
	v := b.vectors
	combs := make([]comb, 0, min(v+1, count))
	for class := range min(v, count) {
		for i := class; i < count; {
			j, k := b.layout.Place(x + int64(i) - b.Held.X)
			teeth := min((count-1-i)/v+1, 64-k%64)
			if v > 1 { // otherwise they are in plain order already
				teeth = min(teeth, v-1)
			}
			c := comb{word: j*b.lanes + k/64, shift: uint(k % 64), teeth: uint(teeth)}
			for tooth := range teeth {
				place := i + tooth*v
				c.places |= 1 << place
				c.spreader |= 1 << (place - tooth)
				c.gatherer |= 1 << (64 - teeth + tooth - place)
			}
			combs, i = append(combs, c), i+teeth*v
		}
	}
	return combs
}

// A rowRun is one plane of some rows of the board that follow each other in memory.
type rowRun struct {
	words    []uint64 // from the first of their band
	shift    uint     // of the band in that word
	rowWords int
	count    int
}

// rowRuns cuts the rows of r into runs, and yields each with its first row, from the top of r. A run fits the first cache,
// and those of all bands that share its memory come together.
func (b *Board) rowRuns(r field.Rect, plane int) iter.Seq2[int, rowRun] {
	return func(yield func(int, rowRun) bool) {
		height := int(r.H)
		for first, count := 0, 0; first < min(height, b.bandRows); first += count {
			at := int(r.Y-b.Held.Y) + first
			i, bit := at%b.bandRows, at/b.bandRows*b.layout.Span
			count = min(b.bandRows-max(i, first), max(chunkBytes/8/b.rowWords, 16))
			if i/b.stripeRows < b.stripes-1 {
				count = min(count, b.stripeRows-i%b.stripeRows)
			}
			words := b.storedRange(b.stored(i), count)[plane*b.planeWords():]
			for top := first; top < height; top, bit = top+b.bandRows, bit+b.layout.Span {
				if !yield(top, rowRun{words[bit/64:], uint(bit % 64), b.rowWords, min(count, height-top)}) {
					return
				}
			}
		}
	}
}

// eachComb visits each comb of a block of words with each run of its rows. The run's words of the block are stride apart.
func (b *Board) eachComb(r field.Rect, plane int, words []uint64, visit func(c comb, run rowRun, plain []uint64, stride int)) {
	across := int(field.Words(r.W))
	for at := range across {
		combs := b.combs(r.X+64*int64(at), min(int(r.W)-64*at, 64))
		for top, run := range b.rowRuns(r, plane) {
			for _, c := range combs {
				visit(c, run, words[top*across+at:(top+run.count)*across], across)
			}
		}
	}
}

// read adds the comb's cells of some rows to their words in plain order.
func (c comb) read(run rowRun, plain []uint64, stride int) {
	words, shift, teeth := run.words, (run.shift+c.shift)%64, uint64(1)<<c.teeth-1
	for i, at := 0, c.word; i < len(plain); i, at = i+stride, at+run.rowWords {
		plain[i] |= words[at] >> shift & teeth * c.spreader & c.places
	}
}

// write sets the comb's cells of some rows to those of their words in plain order.
func (c comb) write(run rowRun, plain []uint64, stride int) {
	words, shift := run.words, run.shift+c.shift
	teeth, down := (uint64(1)<<c.teeth-1)<<shift, (64-c.teeth-shift)%64
	for i, at := 0, c.word; i < len(plain); i, at = i+stride, at+run.rowWords {
		words[at] ^= (words[at] ^ plain[i]&c.places*c.gatherer>>down) & teeth
	}
}
