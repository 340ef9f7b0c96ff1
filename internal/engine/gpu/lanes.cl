// What a lane does to the rows that it steps. A lane is a work item, and has one word of each row.

// A Lane says where a lane is.
typedef struct {
	int words, height;  // of the board
	int top, bottom;    // of its patch
	bool stores;        // whether its word is in the patch, and not beside it
	uint2 live_columns; // those of its word that are not beyond a dead edge
	uint last_live_row; // as unsigned numbers, the rows above the board come after it too
} Lane;

// fetch loads two rows, and moves `row` past them. After the last row comes the first.
INLINE void fetch(Cells pair[2], global const uint2 *from, const Lane *lane, int *row) {
	UNROLL for (int r = 0; r < 2; r++) {
		const long start = (long)*row * (PLANES * lane->words);
		UNROLL for (int p = 0; p < PLANES; p++) pair[r].plane[p] = from[start + p * lane->words];
		*row = *row + 1 == lane->height ? 0 : *row + 1;
	}
}

// store saves two rows from `row` on, as far as they are in the patch.
INLINE void store(global uint2 *to, const Cells pair[2], const Lane *lane, int row) {
	UNROLL for (int r = 0; r < 2; r++) {
		const long start = (long)(row + r) * (PLANES * lane->words);
		if (lane->stores && row + r >= lane->top && row + r < lane->bottom) {
			UNROLL for (int p = 0; p < PLANES; p++) to[start + p * lane->words] = pair[r].plane[p];
		}
	}
}

// mask clears what lies beyond a dead edge, in two rows from `row` on.
INLINE void mask(Cells pair[2], const Lane *lane, int row) {
	UNROLL for (int r = 0; r < 2; r++) {
		const uint live_row = (uint)(row + r) <= lane->last_live_row ? ~0u : 0;
		UNROLL for (int p = 0; p < PLANES; p++) pair[r].plane[p] &= lane->live_columns & live_row;
	}
}

// A Strip is a word's cells, with the cell to the left of each and the cell to the right.
typedef struct { Cells west, here, east; } Strip;

// widen gives a word its neighbours, of which the outermost are in what `trade` has found beside it.
//
// If the rule is the same in a mirror, the odd columns can have west and east exchanged. A gate of a cell and its east
// neighbour is then the same for both halves of a word, and the compiler computes it once.
INLINE void widen(Strip *strip, const Cells *word, const Cells *beside) {
	strip->here = *word;
	UNROLL for (int p = 0; p < PLANES; p++) {
		const uint2 own = word->plane[p];
		const uint west_of_even = own.y << 1 | beside->plane[p].x >> 31, east_of_odd = own.x >> 1 | beside->plane[p].y << 31;
		strip->west.plane[p] = (uint2)(west_of_even, MIRRORS ? east_of_odd : own.x);
		strip->east.plane[p] = (uint2)(own.y, MIRRORS ? own.x : east_of_odd);
	}
}
