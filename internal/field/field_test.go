package field

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestClippedSpanKeepsItsCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		span := Span{X: random.Int64N(200) - 100, Bits: []uint64{random.Uint64(), math.MaxUint64, random.Uint64()}[:1+random.IntN(3)]}
		r := Rect{X: random.Int64N(300) - 150, W: random.Int64N(200), H: 1}
		var want []int64
		for i := range 64 * int64(len(span.Bits)) {
			if span.Bits[i/64]>>(i%64)&1 == 1 && r.Holds(span.X+i, 0) {
				want = append(want, span.X+i)
			}
		}
		if got := slices.Collect(span.Clipped(r).Cells()); !slices.Equal(got, want) {
			t.Fatalf("inside %v: got %v, want %v", r, got, want)
		}
	}
}

func sumOf(s Soup, r Rect) (sum Sum, population int64) {
	for span := range s.Spans(r) {
		for x := range span.Cells() {
			sum, population = sum.Plus(Weight(big.NewInt(x), big.NewInt(span.Y))), population+1
		}
	}
	return sum, population
}

func TestSoupDependsOnPlaceAlone(t *testing.T) {
	soup := Soup{Centred(200, 50), 0.37, 1}
	whole, population := sumOf(soup, soup.Rect)
	left, _ := sumOf(soup, Rect{-100, -25, 77, 50})
	right, _ := sumOf(Soup{Centred(900, 900), 0.37, 1}, Rect{-23, -25, 123, 50})
	if left.Plus(right) != whole || population < 3550 || population > 3850 {
		t.Errorf("the parts sum to %v and the whole to %v, with %d cells", left.Plus(right), whole, population)
	}
	// Users keep seeds and files keep checksums, so neither function may ever change.
	if whole.String() != "04296f082eeccd1a" {
		t.Errorf("the soup's checksum is %v", whole)
	}
}
