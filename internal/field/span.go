package field

import (
	"iter"
	"math/bits"
)

// A Span is a piece of row Y that starts at column X. Bit i of Bits, counted from the lowest bit of the first word,
// is the cell at X+i.
//
// A span from a file, and no other, may instead be a solid Run of live cells, which can be far too long for bits.
type Span struct {
	X, Y  int64
	Bits  []uint64
	Run   int64
	Plane int // when it is written: the bit of the state that it stands for
}

// An Op is what writing a span does to the bits of its live cells.
type Op uint8

// The ways of writing.
const (
	Set Op = iota
	Clear
)

// Apply returns a word after some bits have been written to it.
func Apply[W uint32 | uint64](op Op, word, bits W) W {
	if op == Set {
		return word | bits
	}
	return word &^ bits
}

// Words returns the number of words that hold n bits.
func Words[N int | int64](n N) N { return (n + 63) / 64 }

// Population returns the number of live cells.
func (s Span) Population() int64 {
	n := s.Run
	for _, word := range s.Bits {
		n += int64(bits.OnesCount64(word))
	}
	return n
}

// Bounds returns the rectangle from the first live cell to the last.
func (s Span) Bounds() Rect {
	first, last := 0, len(s.Bits)-1
	for first <= last && s.Bits[first] == 0 {
		first++
	}
	if first > last {
		return Rect{s.X, s.Y, s.Run, 1}
	}
	for s.Bits[last] == 0 {
		last--
	}
	from, to := 64*first+bits.TrailingZeros64(s.Bits[first]), 64*last+bits.Len64(s.Bits[last])
	return Rect{s.X + int64(from), s.Y, int64(to - from), 1}
}

// Moved returns s shifted right by dx and down by dy.
func (s Span) Moved(dx, dy int64) Span {
	s.X, s.Y = s.X+dx, s.Y+dy
	return s
}

// Clipped returns the part of s inside r, which may be nothing. It overwrites the bits of s.
func (s Span) Clipped(r Rect) Span {
	inside := Rect{s.X, s.Y, s.Len(), 1}.Intersect(r)
	switch {
	case inside.Empty():
		s.X, s.Bits, s.Run = r.X, nil, 0
	case s.Run > 0:
		s.X, s.Run = inside.X, inside.W
	default:
		words := s.Bits[:Words(inside.W)]
		if inside.X > s.X {
			Extract(words, s.Bits, inside.X-s.X)
		}
		Trim(words, inside.W)
		s.X, s.Bits = inside.X, words
	}
	return s
}

// Word returns the 64 cells from some way after the span's start, or before it.
func (s Span) Word(offset int64) uint64 {
	if s.Run == 0 {
		return WordAt(s.Bits, offset)
	}
	below := func(n int64) uint64 { return 1<<min(max(n, 0), 64) - 1 }
	return below(s.Run-offset) &^ below(-offset)
}

// Len returns the number of cells that the span covers, alive or not.
func (s Span) Len() int64 { return s.Run + 64*int64(len(s.Bits)) }

// Runs yields the first column and the length of each run of live cells.
func (s Span) Runs() iter.Seq2[int64, int64] {
	return func(yield func(x, length int64) bool) {
		start, length := s.X, s.Run
		for i, word := range s.Bits {
			for word != 0 {
				first := bits.TrailingZeros64(word)
				carried := word + word&-word // the carry runs through the lowest run of ones
				if x := s.X + int64(64*i+first); x != start+length {
					if length > 0 && !yield(start, length) {
						return
					}
					start, length = x, 0
				}
				length += int64(bits.TrailingZeros64(carried) - first)
				word &= carried
			}
		}
		if length > 0 {
			yield(start, length)
		}
	}
}

// Cells yields the column of each live cell.
func (s Span) Cells() iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for x, length := range s.Runs() {
			for i := range length {
				if !yield(x + i) {
					return
				}
			}
		}
	}
}

// OrInto adds the live cells to a row that starts at column 0. They must all fit.
func (s Span) OrInto(row []uint64) {
	Fill(row, s.X, s.Run)
	if len(s.Bits) == 0 {
		return
	}
	row, shift := row[s.X/64:], uint(s.X%64)
	var carry uint64
	n := min(len(s.Bits), len(row))
	if shift == 0 { // as for whole rows
		row = row[:n]
		for i, word := range s.Bits[:n] {
			row[i] |= word
		}
		return
	}
	for i, word := range s.Bits[:n] {
		row[i] |= word<<shift | carry
		carry = word >> 1 >> (63 - shift)
	}
	if carry != 0 {
		row[n] |= carry
	}
}

// Fill sets length bits of row, from bit x on.
func Fill(row []uint64, x, length int64) {
	for length > 0 {
		n := min(length, 64-x%64)
		row[x/64] |= ^uint64(0) >> (64 - n) << (x % 64)
		x, length = x+n, length-n
	}
}

// WordAt returns the 64 bits of row from bit x on. Bits outside the row are zero.
func WordAt(row []uint64, x int64) (word uint64) {
	i, shift := x>>6, uint(x&63)
	if uint64(i) < uint64(len(row)) {
		word = row[i] >> shift
	}
	if uint64(i+1) < uint64(len(row)) {
		word |= row[i+1] << 1 << (63 - shift)
	}
	return word
}

// Extract fills dst with the bits of row from bit x on. With x ≥ 0, dst may be the start of row itself.
func Extract(dst, row []uint64, x int64) {
	done := 0
	switch first := x >> 6; {
	case x < 0 || first >= int64(len(row)):
	case x%64 == 0:
		done = copy(dst, row[first:])
	default: // these words need no test for the row's ends
		low, shift := row[first], uint(x&63)
		after := row[first+1:]
		done = min(len(dst), len(after))
		for i, high := range after[:done] {
			dst[i], low = low>>shift|high<<1<<(63-shift), high
		}
	}
	for i := done; i < len(dst); i++ {
		dst[i] = WordAt(row, x+64*int64(i))
	}
}

// Trim clears the bits from width on in the last word of a row of that width.
func Trim(row []uint64, width int64) {
	if width%64 != 0 {
		row[width/64] &= 1<<(width%64) - 1
	}
}

// SetBits yields the place of each bit that is set in a row of words.
func SetBits(row ...uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range row {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
