// The kernels that reduce a board to a few numbers, so that its cells need not go to the host. They follow cells.cl.

// measure has each group count a layer in some rows of a rectangle. It puts five numbers into the parcel: the count,
// and how far the cells reach towards the left, the top, the right and the bottom, each from the opposite side.
KERNEL measure(global const uint2 *cells, global ulong *parcel, long first, long end,
               long words, long left, long top, long right, long bottom, long layer, long rows) {
	local uint found[5];
	const long lane = get_local_id(0), group = ITEM / LANES;
	if (lane < 5) found[lane] = 0;
	barrier(CLK_LOCAL_MEM_FENCE);
	const long start = top + group * rows, stop = min(start + rows, bottom);
	uint count = 0;
	uint4 reach = 0;
	for (long j = left / 64 + lane; 64 * j < right; j += LANES) {
		const uint2 inside = between(j, left, right);
		uint2 columns = 0;
		for (long y = start; y < stop; y++) {
			const uint2 word = layer_at(cells, words, y, j, layer) & inside;
			count += popcount(word.x) + popcount(word.y);
			columns |= word;
			if (word.x | word.y) reach.odd = max(reach.odd, (uint2)(bottom - y, y + 1 - top));
		}
		const ulong bits = joined(columns);
		const long lowest = 64 * j + 63 - clz(bits & -bits), highest = 64 * j + 63 - clz(bits);
		if (bits) reach.even = max(reach.even, (uint2)(right - lowest, highest + 1 - left));
	}
	atomic_add(&found[0], count);
	atomic_max(&found[1], reach.s0);
	atomic_max(&found[2], reach.s1);
	atomic_max(&found[3], reach.s2);
	atomic_max(&found[4], reach.s3);
	barrier(CLK_LOCAL_MEM_FENCE);
	if (lane < 5) parcel[5 * group + lane] = found[lane];
}

// sum_runs takes the checksum of a plane, between the columns `left` and `right`. An item is a run of `length` words,
// and there are `across` of them in each row, from word `start` of row `top` on.
//
// A word counts 2^64 times as much as the one before it. So the sum so far is divided by that, modulo the prime, before
// each word is added. Montgomery's method does it with the prime's inverse modulo 2^64, and no division.
KERNEL sum_runs(global const uint2 *cells, global ulong *parcel, long first, long end, long words, long left, long right,
                long plane, long start, long top, long across, long length) {
	if (ITEM >= end) return;
	cells += ((top + ITEM / across) * PLANES + plane) * words;
	start += ITEM % across * length;
	ulong sum = 0;
	for (long j = start; j < start + length && 64 * j < right; j++) {
		const ulong bits = joined(cells[j] & between(j, left, right)), less = mul_hi(sum * PRIME_INVERSE, PRIME);
		sum = bits - less + (bits < less ? PRIME : 0);
	}
	parcel[ITEM] = sum;
}

// count_bins counts a layer in a mesh of `across` bins a row. An item is a bin. The edges are those of the columns, and
// then those of the rows.
KERNEL count_bins(global const uint2 *cells, global const long *edges, global uint *parcel, long first, long end,
                  long words, long across, long layer) {
	if (ITEM >= end) return;
	global const long *column = edges + ITEM % across, *row = edges + across + 1 + ITEM / across;
	uint count = 0;
	for (long j = column[0] / 64; 64 * j < column[1]; j++) {
		const uint2 inside = between(j, column[0], column[1]);
		for (long y = row[0]; y < row[1]; y++) {
			const uint2 word = layer_at(cells, words, y, j, layer) & inside;
			count += popcount(word.x) + popcount(word.y);
		}
	}
	parcel[ITEM] = count;
}
