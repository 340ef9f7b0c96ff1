// The kernel STEP takes a board DEPTH generations on. This file is included once for each depth.

// WALK takes a lane down its patch, two rows at a time, and passes them through all generations. Each generation keeps
// the terms of the two rows above, and lags one row behind the one before. With `masks`, it clears what is off the board.
INLINE void WALK(global const uint2 *from, global uint2 *to, const Lane *lane, local Cells posted[2][LANES], const bool masks) {
	Terms near[DEPTH][4] = {0}; // for each generation, the two rows that it makes, and one on either side
	Cells coming[2];            // they are fetched one turn early, so that nothing waits for memory
	int fetched = modulo(lane->top - DEPTH, lane->height);
	fetch(coming, from, lane, &fetched);
	for (int y = lane->top - DEPTH; y - DEPTH < lane->bottom;) {
		UNROLL for (int turn = 0; turn < TURNS; turn++, y += 2) {
			Cells pair[2] = {coming[0], coming[1]};
			fetch(coming, from, lane, &fetched);
			UNROLL for (int g = 0; g < DEPTH; g++) {
				if (masks) mask(pair, lane, y - g);
				Cells beside[2];
				trade(beside, pair, posted);
				UNROLL for (int r = 0; r < 2; r++) {
					Strip strip;
					widen(&strip, &pair[r], &beside[r]);
					near[g][r] = near[g][2 + r];
					terms_of(&near[g][2 + r], &strip);
				}
				next_of(pair, near[g]);
			}
			store(to, pair, lane, y - DEPTH);
		}
	}
}

// STEP gives each group a patch of `rows` rows, with a lane for each word across. The first and the last lane have the
// words beside the patch. They go wrong from the outside in, and store nothing.
KERNEL STEP(global const uint2 *from, global uint2 *to, long first, long end,
            long words, long width, long height, long rows, long wraps_across, long wraps_down) {
	local Cells posted[2][LANES];
	const int group = first / LANES + get_group_id(0), across = ((int)words + LANES - 3) / (LANES - 2);
	const int left = group % across * (LANES - 2) - 1, j = left + get_local_id(0), top = group / across * (int)rows;
	const Lane lane = {
		.words = words, .height = height, .top = top, .bottom = min(top + rows, height),
		.stores = j > left && j < left + LANES - 1 && j < words,
		.live_columns = wraps_across ? (uint2)(~0u) : between(j, 0, width),
		.last_live_row = wraps_down ? ~0u : (uint)(height - 1),
	};
	from += modulo(j, words);
	to += modulo(j, words);
	const bool at_side = !wraps_across && (left < 0 || 64 * (left + LANES) > width);
	const bool at_end = !wraps_down && (top < DEPTH || lane.bottom + DEPTH > height);
	// On a processor all patches of a box take one way, since PoCL 3.1 gets barriers in two branches wrong.
	if (DEAD_EDGES & (at_side | at_end | !UNROLLS)) {
		WALK(from, to, &lane, posted, true);
	} else {
		WALK(from, to, &lane, posted, false);
	}
}
