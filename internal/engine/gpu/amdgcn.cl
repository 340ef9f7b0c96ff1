// The dialect of AMD's chips. See dialect.go for what it must define.
//
// Some gates are in assembly, because the compiler would rearrange their C into more instructions. A group is one
// wavefront: of 64 lanes on GCN and CDNA, and of 32 on RDNA.

#define INSTRUCTION(name, a, b, c) \
	({ uint r_; __asm__(name " %0, %1, %2, %3" : "=v"(r_) : "v"(a), "v"(b), "v"(c)); r_; })

#if ALL_OF_THREE
#define HALF_GATE(table, a, b, c) __builtin_amdgcn_bitop3_b32(a, b, c, table)
#else
#define HALF_GATE(table, a, b, c) some_gate(table, a, b, c)

// some_gate has the gates of circuit.SomeOfThree. The table is a constant, so only one case is left.
INLINE uint some_gate(uint table, uint a, uint b, uint c) {
	enum { A = 0xf0, B = 0xcc, C = 0xaa, ALL = 0xff };
	switch (table) {
	case (A & B) | (~A & C): return INSTRUCTION("v_bfi_b32", a, b, c);
	case A | (ALL & ~B): return INSTRUCTION("v_bfi_b32", b, a, ~0u);
	case (A & B) | C: return (a & b) | c;
	case A | B | C: return a | b | c;
	}
#if LANES == 32
	return INSTRUCTION("v_xor3_b32", a, b, c);
#else
	return a ^ b ^ c;
#endif
}
#endif

#define GATE(table, a, b, c) (uint2)(HALF_GATE(table, a.x, b.x, c.x), HALF_GATE(table, a.y, b.y, c.y))
#define AND_NOT(a, b) (uint2)(INSTRUCTION("v_bfi_b32", b.x, 0, a.x), INSTRUCTION("v_bfi_b32", b.y, 0, a.y))

// FROM_LANE returns a value of the lane before (-1) or after (1). RDNA can shift only within 16 lanes, so it permutes.
#if LANES == 64
#define WAVE_SHR 0x138
#define WAVE_SHL 0x130
#define FROM_LANE(step, a) __builtin_amdgcn_mov_dpp(a, step < 0 ? WAVE_SHR : WAVE_SHL, 0xf, 0xf, true)
#else
#define FROM_LANE(step, a) __builtin_amdgcn_ds_bpermute(4 * (((int)get_local_id(0) + step) & (LANES - 1)), a)
#endif

// trade reads the registers of the other lanes.
INLINE void trade(Cells beside[2], const Cells pair[2], local Cells posted[2][LANES]) {
	UNROLL for (int p = 0; p < PLANES; p++) {
		uint a = FROM_LANE(-1, pair[0].plane[p].y), b = FROM_LANE(1, pair[0].plane[p].x);
		uint c = FROM_LANE(-1, pair[1].plane[p].y), d = FROM_LANE(1, pair[1].plane[p].x);
#if LANES == 32
		__asm__("" : "+v"(a), "+v"(b), "+v"(c), "+v"(d)); // so it waits for the four at once, and not for each
#endif
		beside[0].plane[p] = (uint2)(a, b);
		beside[1].plane[p] = (uint2)(c, d);
	}
}
