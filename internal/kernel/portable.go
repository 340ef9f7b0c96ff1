package kernel

import "unsafe"

// portable is the instruction set of any processor: a vector is one word. Every rule but Life runs as a diagram.
func portable() *Set {
	return &Set{Name: "go", Lanes: 1, life: routines{lifeRowsGo, lifeSquareGo}, diagram: diagramGo, transpose: transposeGo}
}

// A sum is the number of live cells among three, in two bits, for 64 places at once.
type sum struct{ low, high uint64 }

func add(a, b, c uint64) sum { return sum{a ^ b ^ c, a&b | (a^b)&c} }

// next is B3/S23, given the sums of a square's three lines. It is the binary circuit of gen/circuits.go.
func next(p, q, outer sum, alive uint64) uint64 {
	odd, two := p.low^q.low, p.high^q.high
	ones, twos := odd^outer.low, two^outer.high
	return (ones | alive) &^ (twos ^ (odd | (ones ^ q.low))) & (p.high&q.high ^ (twos | (p.low ^ two)))
}

func lifeRowsGo(first *uint64, rowBytes, rows int, c *constants) {
	n := rowBytes / 8
	cells := unsafe.Slice(first, n*(rows+2))
	wrap := c.edgeUp[0]
	for y := range rows {
		up, mid, down := cells[y*n:][:n], cells[(y+1)*n:][:n], cells[(y+2)*n:][:n]
		end, current := add(up[n-1], mid[n-1], down[n-1]), add(up[0], mid[0], down[0])
		last := sum{end.low<<1 | end.low>>63&wrap, end.high<<1 | end.high>>63&wrap}
		beyond := sum{current.low>>1 | current.low<<63&wrap, current.high>>1 | current.high<<63&wrap}
		for x := 1; x < n; x++ {
			following := add(up[x], mid[x], down[x])
			up[x-1] = next(current, following, last, mid[x-1])
			last, current = current, following
		}
		up[n-1] = next(current, beyond, last, mid[n-1])
	}
}

func lifeSquareGo(dst, src *Square, generations int, _ *constants) {
	line := func(row uint64) sum { return add(row<<1, row, row>>1) }
	for generation := range generations {
		top, bottom := generation+1, len(src)-2-generation // the rows outside are spoilt anyway
		last, current := line(src[top-1]), line(src[top])
		for y := top; y <= bottom; y++ {
			following := line(src[(y+1)&63])
			dst[y&63] = next(current, following, last, src[y&63])
			last, current = current, following
		}
		src = dst
	}
}

func diagramGo(first *Square, choices *choice, count int) {
	slot := func(offset uint32) *Square { return (*Square)(unsafe.Add(unsafe.Pointer(first), offset)) }
	for _, c := range unsafe.Slice(choices, count) {
		result, test, then, otherwise := slot(c.result), slot(c.test), slot(c.then), slot(c.otherwise)
		for i := range result {
			result[i] = test[i]&then[i] | otherwise[i]&^test[i]
		}
	}
}

func transposeGo(first *uint64, masks *[6]vector) {
	rows := (*Square)(unsafe.Pointer(first))
	for round := range masks {
		shift, mask := 1<<round, masks[round][0]
		for i := 0; i < len(rows); i = (i + shift + 1) &^ shift {
			differ := (rows[i]>>shift ^ rows[i|shift]) & mask
			rows[i] ^= differ << shift
			rows[i|shift] ^= differ
		}
	}
}
