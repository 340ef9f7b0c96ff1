// What all kernels share. Before it come the definitions of code.go.
//
// A row is `words` words in each plane, and the planes of a row follow one another. A word is 64 cells: the even
// columns in x and the odd ones in y. So half of all neighbours are the same bit of the other half, with no shift.
//
// Each kernel is launched in pieces, and is told the `first` work item of its piece and the `end` of all.

#if UNROLLS
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#else
#define INLINE static inline
#define UNROLL
#endif
#define KERNEL kernel __attribute__((reqd_work_group_size(LANES, 1, 1))) void
#define ITEM (first + (long)get_global_id(0))

// A Cells is all the planes of a word.
typedef struct { uint2 plane[PLANES]; } Cells;

INLINE int modulo(int a, int b) { return (a % b + b) % b; }

// every_other returns the even bits of a number.
INLINE uint every_other(ulong bits) {
	bits &= 0x5555555555555555;
	bits = (bits | bits >> 1) & 0x3333333333333333;
	bits = (bits | bits >> 2) & 0x0f0f0f0f0f0f0f0f;
	bits = (bits | bits >> 4) & 0x00ff00ff00ff00ff;
	bits = (bits | bits >> 8) & 0x0000ffff0000ffff;
	return (uint)(bits | bits >> 16);
}

// spread is the reverse of every_other.
INLINE ulong spread(ulong bits) {
	bits = (bits | bits << 16) & 0x0000ffff0000ffff;
	bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
	bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
	bits = (bits | bits << 2) & 0x3333333333333333;
	return (bits | bits << 1) & 0x5555555555555555;
}

// split turns 64 cells in plain order into a word, and joined turns it back.
INLINE uint2 split(ulong bits) { return (uint2)(every_other(bits), every_other(bits >> 1)); }
INLINE ulong joined(uint2 word) { return spread(word.x) | spread(word.y) << 1; }

// ones returns a number with its lowest bits set: from none to all 32.
INLINE uint ones(long count) { return (uint)(((ulong)1 << clamp(count, (long)0, (long)32)) - 1); }

// between returns the cells of word j that lie in the columns from `left` up to `right`.
INLINE uint2 between(long j, long left, long right) {
	left -= 64 * j;
	right -= 64 * j;
	return (uint2)(ones((right + 1) >> 1) & ~ones((left + 1) >> 1), ones(right >> 1) & ~ones(left >> 1));
}
