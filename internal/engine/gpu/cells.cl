// The kernels that read and write cells. A rectangle is its left, top, right and bottom, the last two being outside it.
// The `parcel` is what goes to the host or comes from it.

// layer_at returns a word of one layer of a row: see field.Layer.
INLINE uint2 layer_at(global const uint2 *cells, long words, long y, long j, long layer) {
	cells += y * PLANES * words + j;
	if (layer > 0 && layer <= PLANES) return cells[(layer - 1) * words];
	uint2 live = 0, alike = ~0u;
	for (int p = 0; p < PLANES; p++) {
		live |= cells[p * words];
		alike &= layer >> p & 1 ? cells[p * words] : ~cells[p * words];
	}
	return layer == 0 ? live : alike;
}

// bits_from returns the 64 bits that start some way into a low and a high number.
INLINE ulong bits_from(ulong low, ulong high, long x) { return low >> (x & 63) | high << 1 << (63 - (x & 63)); }

// These two work on a whole board, and an item is a word. OpenCL has commands for the same, but NVIDIA's driver fails to
// fill a buffer of 20 GB.
KERNEL clear_cells(global uint2 *cells, long first, long end) {
	if (ITEM < end) cells[ITEM] = 0;
}

KERNEL copy_cells(global uint2 *to, global const uint2 *from, long first, long end) {
	if (ITEM < end) to[ITEM] = from[ITEM];
}

// read_cells puts a rectangle of a layer into the parcel, in plain order. An item is a word of that.
KERNEL read_cells(global const uint2 *cells, global ulong *parcel, long first, long end,
                  long words, long left, long top, long right, long bottom, long layer) {
	if (ITEM >= end) return;
	const long across = (right - left + 63) / 64, y = top + ITEM / across, x = left + ITEM % across * 64;
	ulong bits[2] = {0, 0};
	for (long i = 0, j = x / 64; i < 2 && 64 * j < right; i++, j++) {
		bits[i] = joined(layer_at(cells, words, y, j, layer) & between(j, left, right));
	}
	parcel[ITEM] = bits_from(bits[0], bits[1], x);
}

// write_cells applies the parcel to a rectangle of a plane: its ones are set (0) or cleared (1), or it replaces what is
// there (2). An item is a word of the board.
KERNEL write_cells(global uint2 *cells, global const ulong *parcel, long first, long end,
                   long words, long left, long top, long right, long bottom, long plane, long way) {
	if (ITEM >= end) return;
	const long touched = (right + 63) / 64 - left / 64, row = ITEM / touched, j = left / 64 + ITEM % touched;
	const long across = (right - left + 63) / 64, x = 64 * j - left, i = x >> 6;
	parcel += row * across;
	const uint2 inside = between(j, left, right);
	const uint2 given = inside & split(bits_from(i < 0 ? 0 : parcel[i], i + 1 < across ? parcel[i + 1] : 0, x));
	cells += ((top + row) * PLANES + plane) * words + j;
	*cells = way == 0 ? *cells | given : way == 1 ? *cells & ~given : (*cells & ~inside) | given;
}

// These three are the soup of package field.
#define GOLDEN 0x9e3779b97f4a7c15

INLINE ulong scramble(ulong z) {
	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return z ^ z >> 31;
}

INLINE ulong soup_word(ulong seed, ulong threshold, long j, long y) {
	if (threshold >> 32) return ~(ulong)0;
	ulong key = scramble(scramble(scramble(seed + GOLDEN) + (ulong)y * GOLDEN) + (ulong)j * GOLDEN);
	ulong alive = 0, undecided = ~(ulong)0;
	for (ulong digits = threshold << 32; digits != 0 && undecided != 0; digits <<= 1) {
		const ulong ours = scramble(key += GOLDEN), theirs = -(digits >> 63);
		alive |= undecided & theirs & ~ours;
		undecided &= ~(ours ^ theirs);
	}
	return alive;
}

// sow adds a soup to a rectangle. The board's first cell lies at (corner_x, corner_y). An item is a word of the board.
KERNEL sow(global uint2 *cells, long first, long end, long words, long left, long top, long right, long bottom,
           long corner_x, long corner_y, long seed, long threshold) {
	if (ITEM >= end) return;
	const long touched = (right + 63) / 64 - left / 64, y = top + ITEM / touched, j = left / 64 + ITEM % touched;
	const long x = corner_x + 64 * j;
	const ulong low = soup_word(seed, threshold, x >> 6, corner_y + y);
	const ulong high = x & 63 ? soup_word(seed, threshold, (x >> 6) + 1, corner_y + y) : 0;
	cells[y * PLANES * words + j] |= split(bits_from(low, high, x)) & between(j, left, right);
}

// join_seam makes a ring of each row's words, where its cells do not fill them. The spare columns get copies of the
// first columns after the last one, and copies of the last columns before the first. An item is a plane of a row.
KERNEL join_seam(global uint *cells, long first, long end, long words, long width) {
	if (ITEM >= end) return;
	cells += 2 * words * ITEM;
	for (int i = -DEEPEST; i < DEEPEST; i++) {
		const int from = modulo(i, width), to = i < 0 ? 64 * words + i : width + i;
		const uint alive = cells[from / 64 * 2 + from % 2] >> (from % 64 / 2) & 1;
		global uint *half_word = &cells[to / 64 * 2 + to % 2];
		*half_word = (*half_word & ~(1u << (to % 64 / 2))) | alive << (to % 64 / 2);
	}
}
