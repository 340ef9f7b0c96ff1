package board

// stepBits keeps two generations in one cell. A cell needs only bit 0, so the next state can wait in bit 1:
//
//	value   next  now
//	  0      0     0    stays dead
//	  1      0     1    dies
//	  2      1     0    is born
//	  3      1     1    survives
//
// Neighbours go on reading bit 0. When every cell has been decided, a shift drops the old generation.
func stepBits[C Cell](board [][]C, o Options) {
	for y, row := range board {
		for x := range row {
			s := around(board, y, x, o.Wrap, func(stored int) bool { return stored&1 == 1 })
			row[x] |= C(o.Rule.Next(s)) << 1
			o.explain(y, x, s, int(row[x]))
		}
	}

	for _, row := range board {
		for x := range row {
			row[x] >>= 1
		}
	}
}
