// The dialect of NVIDIA's chips, in their assembly. See dialect.go for what it must define.

#define LOP3(table, a, b, c) \
	({ uint r_; __asm__("lop3.b32 %0, %1, %2, %3, " #table ";" : "=r"(r_) : "r"(a), "r"(b), "r"(c)); r_; })
#define GATE(table, a, b, c) (uint2)(LOP3(table, a.x, b.x, c.x), LOP3(table, a.y, b.y, c.y))
#define AND_NOT(a, b) (a & ~b)

#define SHUFFLE(way, last, a) \
	({ uint r_; __asm__ volatile("shfl.sync." #way ".b32 %0, %1, 1, " #last ", -1;" : "=r"(r_) : "r"(a)); r_; })

// trade reads the registers of the other lanes, since a group is one warp.
INLINE void trade(Cells beside[2], const Cells pair[2], local Cells posted[2][LANES]) {
	UNROLL for (int r = 0; r < 2; r++) {
		UNROLL for (int p = 0; p < PLANES; p++) {
			beside[r].plane[p].x = SHUFFLE(up, 0, pair[r].plane[p].y);
			beside[r].plane[p].y = SHUFFLE(down, 31, pair[r].plane[p].x);
		}
	}
}
