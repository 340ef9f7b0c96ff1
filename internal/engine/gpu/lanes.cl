// What a lane does to the rows that it steps. A lane is a work item, and has one word of each row.

// A Cells is all the planes of a word.
typedef struct { uint2 plane[PLANES]; } Cells;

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

#if WARPS // NVIDIA's assembly has any gate of three inputs, and lets a lane read the registers of the next
#define LOP3(table, a, b, c) \
	({ uint r_; __asm__("lop3.b32 %0, %1, %2, %3, " #table ";" : "=r"(r_) : "r"(a), "r"(b), "r"(c)); r_; })
#define GATE(table, a, b, c) (uint2)(LOP3(table, a.x, b.x, c.x), LOP3(table, a.y, b.y, c.y))
#define SHUFFLE(way, last, a) \
	({ uint r_; __asm__ volatile("shfl.sync." #way ".b32 %0, %1, 1, " #last ", -1;" : "=r"(r_) : "r"(a)); r_; })
#endif

// A Strip is a word's cells, with the cell to the left of each and the cell to the right.
typedef struct { Cells west, here, east; } Strip;

// widen gives two rows their neighbours, of which the outermost are with the lanes on either side.
// All lanes of a group call it together.
INLINE void widen(Strip strips[2], const Cells pair[2], local Cells posted[2][LANES]) {
#if !WARPS
	const int lane = get_local_id(0);
	barrier(CLK_LOCAL_MEM_FENCE); // all have read the rows before
	posted[0][lane] = pair[0];
	posted[1][lane] = pair[1];
	barrier(CLK_LOCAL_MEM_FENCE); // all have posted these
#endif
	UNROLL for (int r = 0; r < 2; r++) {
		UNROLL for (int p = 0; p < PLANES; p++) {
			const uint2 own = pair[r].plane[p];
#if WARPS
			const uint before = SHUFFLE(up, 0, own.y), after = SHUFFLE(down, 31, own.x);
#else
			const uint before = posted[r][(lane - 1) & (LANES - 1)].plane[p].y;
			const uint after = posted[r][(lane + 1) & (LANES - 1)].plane[p].x;
#endif
			strips[r].west.plane[p] = (uint2)(own.y << 1 | before >> 31, own.x);
			strips[r].here.plane[p] = own;
			strips[r].east.plane[p] = (uint2)(own.y, own.x >> 1 | after << 31);
		}
	}
}
