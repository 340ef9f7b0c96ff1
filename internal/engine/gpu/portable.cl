// The dialect that any device takes: plain OpenCL C. See dialect.go for what it must define.

#define AND_NOT(a, b) (a & ~b)

// trade goes through the group's local memory.
INLINE void trade(Cells beside[2], const Cells pair[2], local Cells posted[2][LANES]) {
	const int lane = get_local_id(0), before = (lane - 1) & (LANES - 1), after = (lane + 1) & (LANES - 1);
	barrier(CLK_LOCAL_MEM_FENCE); // all have read the rows before
	posted[0][lane] = pair[0];
	posted[1][lane] = pair[1];
	barrier(CLK_LOCAL_MEM_FENCE); // all have posted these
	UNROLL for (int r = 0; r < 2; r++) {
		UNROLL for (int p = 0; p < PLANES; p++) {
			beside[r].plane[p] = (uint2)(posted[r][before].plane[p].y, posted[r][after].plane[p].x);
		}
	}
}
