package kernel

// Where a processor can look up a vector of bytes in a table of sixteen, that is several times as fast for a Square as
// a diagram is, and the same for every rule. It takes one cell of each byte at a time: see lookup_amd64.s.

// lookupTables are read by the assembly.
type lookupTables struct {
	aboveMask [32]uint8
	nibble    [16]uint8
	oneHot    [16]uint8
	next      [64]uint8 // by the top two rows of a neighbourhood; the bottom row picks the bit
}

// A lookup advances some rows, one at least and neither the first nor the last, from src to dst. It also does up to
// three rows after each, even beyond the square's end. It returns the rows of dst that changed in some columns.
type lookup func(dst, src *Square, rows, columns uint64, tables *lookupTables) (changed uint64)

// A paddedSquare has room for those rows.
type paddedSquare struct {
	Square
	_ [4]uint64
}

func newLookupTables(t *table) *lookupTables {
	tables := new(lookupTables)
	for i := range tables.aboveMask {
		tables.aboveMask[i], tables.nibble[i%16], tables.oneHot[i%16] = 0x77, 0x0f, 1<<(i%8)
	}
	for n, lives := range t {
		if lives {
			tables.next[n%64] |= 1 << (n / 64)
		}
	}
	return tables
}

// lookUp advances a square, and returns its last two generations. If before is not nil, it gets the one before those.
//
// Each generation overwrites its grandparent, and is the same wherever its parent was the same as the generation
// before that. So the rows of still lifes and blinkers are left out, as are those that are empty or spoilt.
func (k *Kernel) lookUp(src, before *Square, generations int, odd bool) (old, latest *Square) {
	old, latest = &k.buffers[0].Square, &k.buffers[1].Square
	*old, *latest = Square{}, *src
	var rows uint64
	for y, row := range src {
		rows |= min(row|uint64(k.phase(odd).tables.next[0]&1), 1) << y
	}
	for g := 1; g <= generations; g, odd = g+1, !odd {
		if old, latest = latest, old; g == generations && before != nil {
			*before = *latest
		}
		unspoilt := ^uint64(0) >> (2 * g) << g
		if rows = (rows<<1 | rows | rows>>1) & unspoilt; rows != 0 {
			if changed := k.Set.lookUp(latest, old, rows, unspoilt, k.phase(odd).tables); g > 1 {
				rows = changed
			}
		}
	}
	return old, latest
}
