package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/naive"
	"github.com/life/life/rule"
)

func eachSet(t *testing.T, test func(*testing.T, *Set, *rand.Rand)) {
	for _, set := range Sets() {
		t.Run(set.Name, func(t *testing.T) { test(t, set, rand.New(rand.NewPCG(1, 2))) })
	}
}

func randomWords(random *rand.Rand, n int) []uint64 {
	words := make([]uint64, n)
	for i := range words {
		words[i] = random.Uint64()
	}
	return words
}

// nextOf applies a rule to the cells that at returns.
func nextOf(r rule.Rule, x, y int, at func(x, y int) uint8) uint8 {
	var square [3][3]uint8
	for i := range 9 {
		square[i/3][i%3] = at(x+i%3-1, y+i/3-1)
	}
	return r.Next(square)
}

func TestRows(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random *rand.Rand) {
		for trial := range 60 {
			r, vectors, wrap := naive.Rule(random), 1+trial%10, trial/10%2 == 0
			rowWords, width, rows := vectors*set.Lanes, vectors*set.Lanes*64, 6
			before := randomWords(random, (rows+2)*rowWords) // a row of guards on either side
			after := append([]uint64(nil), before...)
			Literal(set, r).NewKernel().Rows(after[rowWords:(rows+1)*rowWords], rowWords, wrap)
			cell := func(words []uint64, x, y int) uint8 {
				if !wrap && (x < 0 || x >= width) {
					return 0
				}
				x = (x + width) % width
				return uint8(words[y*rowWords+x%vectors*set.Lanes+x/vectors/64] >> (x / vectors % 64) & 1)
			}
			for y := range rows + 2 {
				for x := range width {
					want := cell(before, x, y)
					if 1 <= y && y <= rows-2 {
						want = nextOf(r, x, y+1, func(x, y int) uint8 { return cell(before, x, y) })
					}
					if cell(after, x, y) != want {
						t.Fatalf("%v, %d vectors, wrap %v: wrong cell at (%d, %d)", r, vectors, wrap, x, y)
					}
				}
			}
		}
	})
}

func TestSquare(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random *rand.Rand) {
		for trial := range 153 {
			r, generations := naive.Rule(random), trial%17
			k := Literal(set, r).NewKernel()
			var want [64][64]uint8
			src, dst := Square(randomWords(random, 64)), new(Square)
			if trial%3 == 0 { // dead rows may be skipped
				clear(src[:random.IntN(40)])
				clear(src[24+random.IntN(40):])
			}
			for i := range 64 * 64 {
				want[i/64][i%64] = uint8(src[k.Order[i/64]] >> (i % 64) & 1)
			}
			if trial%2 == 0 {
				dst = &src
			}
			k.Square(dst, &src, generations, false)
			for range generations {
				old := want
				for i := range 64 * 64 {
					want[i/64][i%64] = nextOf(r, i%64, i/64, func(x, y int) uint8 { return old[y&63][x&63] })
				}
			}
			for y := generations; y < 64-generations; y++ {
				for x := generations; x < 64-generations; x++ {
					if uint8(dst[k.Order[y]]>>x&1) != want[y][x] {
						t.Fatalf("%v after %d: wrong cell at (%d, %d)", r, generations, x, y)
					}
				}
			}
		}
	})
}

func TestTranspose(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random *rand.Rand) {
		before := randomWords(random, 64*set.Lanes)
		after := append([]uint64(nil), before...)
		set.Transpose(after)
		for i, word := range after {
			for bit := range 64 {
				if word>>bit&1 != before[bit*set.Lanes+i%set.Lanes]>>(i/set.Lanes)&1 {
					t.Fatalf("word %d, bit %d is wrong", i, bit)
				}
			}
		}
	})
}

func TestEveryLifeLikeRuleHasItsPolynomial(t *testing.T) {
	for trial := range 1 << 10 {
		counts := rand.New(rand.NewPCG(uint64(trial), 0)).Uint32()
		spelling := "B"
		for i := range 18 {
			if i == 9 {
				spelling += "/S"
			}
			if counts>>i&1 != 0 {
				spelling += fmt.Sprint(i % 9)
			}
		}
		table := tableOf(rule.MustParse(spelling), false, false)
		if terms, ok := table.polynomial(); !ok || terms[3][0] != 0 || terms[19][0] != 0 {
			t.Fatalf("%s: found %v, or it uses a term that the assembly leaves out", spelling, ok)
		}
	}
}

func TestChoose(t *testing.T) {
	t.Setenv("LIFE_KERNEL", "go")
	if set, err := Choose(); err != nil || set.Name != "go" {
		t.Errorf("got %v, %v", set, err)
	}
	t.Setenv("LIFE_KERNEL", "abacus")
	if _, err := Choose(); err == nil {
		t.Error("an unknown kernel was accepted")
	}
}

func BenchmarkKernel(b *testing.B) {
	for _, set := range Sets() {
		for _, name := range []string{"B3/S23", "B36/S23", "B2-a/S12"} {
			k := Literal(set, rule.MustParse(name)).NewKernel()
			report := func(b *testing.B, cells int) {
				b.ReportMetric(float64(cells)*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gcells/s")
			}
			b.Run(set.Name+"/"+name+"/rows", func(b *testing.B) {
				cells := mem.Aligned[uint64](64 * 50)
				for b.Loop() {
					k.Rows(cells, 64, true)
				}
				report(b, 4096*48)
			})
			b.Run(set.Name+"/"+name+"/square", func(b *testing.B) {
				square := &mem.Aligned[Square](1)[0]
				start := Square(randomWords(rand.New(rand.NewPCG(1, 2)), 64))
				for b.Loop() {
					k.Square(square, &start, 16, false)
				}
				report(b, 4096*16)
			})
		}
	}
}
