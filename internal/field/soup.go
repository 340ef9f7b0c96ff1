package field

import (
	"iter"
	"math"
)

// A Soup is a rectangle of random cells, each alive with the chance Density. A cell depends on the seed and on its
// place alone, so any part of a soup can be made without the rest.
type Soup struct {
	Rect
	Density float64
	Seed    uint64
}

// Threshold returns the density as a share of 2^32.
func (s Soup) Threshold() uint64 { return uint64(math.Round(s.Density * (1 << 32))) }

// Spans yields the rows of the soup inside r, in absolute coordinates.
func (s Soup) Spans(r Rect) iter.Seq[Span] {
	r = r.Intersect(s.Rect)
	const spanWords = 1024
	threshold := s.Threshold()
	return func(yield func(Span) bool) {
		piece := make([]uint64, spanWords)
		first, end := r.X>>6, (r.X+r.W+63)>>6
		for y := r.Y; y < r.Y+r.H; y++ {
			rowKey := mix(mix(s.Seed+golden) + uint64(y)*golden)
			for at := first; at < end; at += spanWords {
				words := piece[:min(spanWords, end-at)]
				for i := range words {
					words[i] = below(threshold, mix(rowKey+uint64(at+int64(i))*golden))
				}
				if !yield(Span{X: 64 * at, Y: y, Bits: words}.Clipped(r)) {
					return
				}
			}
		}
	}
}

// below draws a 32-bit number for each of 64 cells and returns which are below threshold. It draws the numbers one
// binary digit at a time, for all cells at once, and stops when every comparison is decided: after about eight digits.
func below(threshold, key uint64) (alive uint64) {
	if threshold >= 1<<32 {
		return ^uint64(0)
	}
	undecided := ^uint64(0)
	for digits := threshold << 32; digits != 0 && undecided != 0; {
		for range 4 { // one hard-to-predict branch for four digits
			key += golden
			ours, theirs := mix(key), uint64(int64(digits)>>63)
			alive |= undecided & theirs &^ ours
			undecided &^= ours ^ theirs
			digits <<= 1
		}
	}
	return alive
}

// golden and mix are the increment and the output function of the SplitMix64 generator.
const golden = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
