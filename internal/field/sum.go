package field

import (
	"fmt"
	"math/big"
	"math/bits"
)

// A Sum is a checksum of cells: the sum of 2^x · rowBase^y over the live ones, modulo a prime. With more than two
// states, a cell counts planeBase^p times for each bit p of its state.
//
// Being a sum, it can be taken in any order and in parts, by ranks or by the nodes of a quadtree, and moving a part
// only multiplies it. With 2 as the base of x, a word of cells is its own sum. Saved files hold it, so it is fixed.
type Sum uint64

const (
	// SumModulus is a safe prime of which both bases are primitive roots: no shift below 2^62 leaves a sum as it was.
	SumModulus = 0xd1b54a32d192f16b
	rowBase    = 0x9e3779b97f4a7c15
	planeBase  = 0xbf58476d1ce4e5b9
)

// Plus returns the sum of two sets of cells that have none in common.
func (a Sum) Plus(b Sum) Sum {
	sum, carry := bits.Add64(uint64(a), uint64(b), 0)
	if carry != 0 || sum >= SumModulus {
		sum -= SumModulus
	}
	return Sum(sum)
}

// Times returns the sum of a's cells after the move that b, a [Weight], stands for.
func (a Sum) Times(b Sum) Sum {
	high, low := bits.Mul64(uint64(a), uint64(b))
	_, rest := bits.Div64(high, low, SumModulus)
	return Sum(rest)
}

func (a Sum) String() string { return fmt.Sprintf("%016x", uint64(a)) }

// Weight returns the sum of the one cell at (x, y).
func Weight(x, y *big.Int) Sum {
	order := new(big.Int).SetUint64(SumModulus - 1)
	return power(2, new(big.Int).Mod(x, order).Uint64()).Times(power(rowBase, new(big.Int).Mod(y, order).Uint64()))
}

// PlaneWeight returns the sum of a cell at the origin whose state has one bit set.
func PlaneWeight(plane int) Sum { return power(planeBase, uint64(plane)) }

func power(base Sum, exponent uint64) Sum { return Sum(1).timesPower(base, exponent) }

// timesPower returns a · base^exponent.
func (a Sum) timesPower(base Sum, exponent uint64) Sum {
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 != 0 {
			a = a.Times(base)
		}
		if exponent > 1 {
			base = base.Times(base)
		}
	}
	return a
}

// A Summer adds up spans of bits that come in reading order, at coordinates that are not negative.
type Summer struct {
	total             Sum
	x, y              int64
	rowWeight, weight Sum // of (0, y) and of (x, y); 0 before the first span
}

// Add counts the cells of one span.
func (s *Summer) Add(span Span) {
	if s.rowWeight == 0 {
		s.rowWeight, s.weight = 1, 1
	}
	if span.Y != s.y || span.X < s.x {
		s.rowWeight = s.rowWeight.timesPower(rowBase, uint64(span.Y-s.y))
		s.x, s.y, s.weight = 0, span.Y, s.rowWeight
	}
	s.x, s.weight = span.X, s.weight.timesPower(2, uint64(span.X-s.x))
	s.total = s.total.Plus(sumOfWords(span.Bits).Times(s.weight))
}

// pieceWords is the number of words that are summed between two divisions, which are slow.
const pieceWords = 64

// wordWeights has the weight of the first cell of each word of a piece, and last that of the next piece.
var wordWeights = func() (weights [pieceWords + 1]uint64) {
	weights[0] = 1
	for i := range pieceWords {
		_, weights[i+1] = bits.Div64(weights[i], 0, SumModulus)
	}
	return weights
}()

// sumOfWords returns the sum of a row that starts at the origin. It takes the pieces from right to left.
func sumOfWords(words []uint64) Sum {
	var sum uint64
	for len(words) > 0 {
		start := (len(words) - 1) / pieceWords * pieceWords
		middle, low := bits.Mul64(sum, wordWeights[pieceWords])
		var high uint64
		piece := words[start:]
		for i, weight := range wordWeights[:len(piece)] {
			above, below := bits.Mul64(piece[i], weight)
			var carry uint64
			low, carry = bits.Add64(low, below, 0)
			middle, carry = bits.Add64(middle, above, carry)
			high, _ = bits.Add64(high, 0, carry)
		}
		_, sum = bits.Div64(high, middle, SumModulus)
		_, sum = bits.Div64(sum, low, SumModulus)
		words = words[:start]
	}
	return Sum(sum)
}

// Sum returns the sum of the spans so far.
func (s *Summer) Sum() Sum { return s.total }

// SumOf returns the sum of the cells of f inside r, by reading them.
func SumOf(f Field, r Rect) (sum Sum) {
	w := r.Window()
	for plane := range f.Planes() {
		sum = sum.Plus(sumOfLayer(f, w.On(Plane(plane))).Times(PlaneWeight(plane)))
	}
	return sum.Times(Weight(w.X, w.Y))
}

// sumOfLayer returns the sum of a window's cells, as if its corner were the origin.
func sumOfLayer(f Field, w Window) Sum {
	var summer Summer
	if rows := heldRows(f, w); rows != nil {
		for y, row := range rows {
			summer.Add(Span{Y: y, Bits: row})
		}
		return summer.Sum()
	}
	for span := range f.Scan(w) {
		summer.Add(span)
	}
	return summer.Sum()
}
