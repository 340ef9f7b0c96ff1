#include "textflag.h"

// The registers. A cell's neighbourhood is three bits from each of ABOVE, MIDDLE and BELOW.
#define ONE_HOT Y4
#define NIBBLE Y5
#define CHOICE Y6
#define ABOVE Y7
#define MIDDLE Y8
#define BELOW Y9
#define LOW Y10
#define HIGH Y11
#define INDICES Y12

// MIX puts the first four inputs of cells p and p+4 of each byte into its two nibbles.
#define MIX(p, shift, by) \
	shift   $by, ABOVE, INDICES    \
	VPSLLQ  $(4-p), MIDDLE, Y13    \
	VPXOR   Y13, INDICES, INDICES  \
	VPAND   (DX), INDICES, INDICES \
	VPXOR   Y13, INDICES, INDICES

// LOOK finds the next state of cell p of each byte, whose index is in Y13, and shifts it into result from the top.
// The index picks a byte of each table, the cell and its right neighbour pick a table, and the row below picks a bit.
#define LOOK(p, shiftRight, byRight, shiftBelow, byBelow, result) \
	VPAND      NIBBLE, Y13, Y13         \
	VPSHUFB    Y13, Y0, Y14             \
	VPSHUFB    Y13, Y1, Y15             \
	VPSLLQ     $(7-p), MIDDLE, CHOICE   \
	VPBLENDVB  CHOICE, Y15, Y14, Y14    \
	VPSHUFB    Y13, Y2, Y15             \
	VPSHUFB    Y13, Y3, Y13             \
	VPBLENDVB  CHOICE, Y13, Y15, Y15    \
	shiftRight $byRight, MIDDLE, CHOICE \
	VPBLENDVB  CHOICE, Y15, Y14, Y14    \
	shiftBelow $byBelow, BELOW, Y13     \
	VPAND      NIBBLE, Y13, Y13         \
	VPSHUFB    Y13, ONE_HOT, Y13        \
	VPAND      Y13, Y14, Y14            \
	VPCMPEQB   Y13, Y14, Y14            \
	VPAVGB     Y14, result, result

// PAIR does cells p and p+4.
#define PAIR(p, shift, by, shiftLast, byLast) \
	MIX(p, shift, by)                                     \
	VMOVDQA INDICES, Y13                                  \
	LOOK(p, VPSLLQ, (6-p), shift, by, LOW)                \
	VPSRLQ  $4, INDICES, Y13                              \
	LOOK((p+4), shiftLast, byLast, VPSRLQ, (p+3), HIGH)

// func lookUpAVX2(dst, src *Square, rows, columns uint64, tables *lookupTables) (changed uint64)
TEXT ·lookUpAVX2(SB), NOSPLIT, $0-48
	MOVQ           dst+0(FP), DI
	MOVQ           src+8(FP), SI
	MOVQ           rows+16(FP), R8
	MOVQ           tables+32(FP), DX
	XORQ           R9, R9
	VBROADCASTI128 32(DX), NIBBLE
	VBROADCASTI128 48(DX), ONE_HOT
	VBROADCASTI128 64(DX), Y0
	VBROADCASTI128 80(DX), Y1
	VBROADCASTI128 96(DX), Y2
	VBROADCASTI128 112(DX), Y3

fourRows:
	BSFQ    R8, CX
	VMOVDQU -8(SI)(CX*8), ABOVE
	VMOVDQU (SI)(CX*8), MIDDLE
	VMOVDQU 8(SI)(CX*8), BELOW
	VPXOR   LOW, LOW, LOW
	VPXOR   HIGH, HIGH, HIGH
	PAIR(0, VPSLLQ, 1, VPSLLQ, 2)
	PAIR(1, VPSRLQ, 0, VPSLLQ, 1)
	PAIR(2, VPSRLQ, 1, VPSLLQ, 0)
	PAIR(3, VPSRLQ, 2, VPSRLQ, 1)
	VPSRLQ  $4, LOW, LOW
	VPOR    LOW, HIGH, HIGH

	// Note which of the four rows change, and store them.
	VPBROADCASTQ columns+24(FP), Y13
	VPXOR        (DI)(CX*8), HIGH, Y14
	VMOVDQU      HIGH, (DI)(CX*8)
	VPAND        Y13, Y14, Y14
	VPXOR        Y13, Y13, Y13
	VPCMPEQQ     Y13, Y14, Y14
	VMOVMSKPD    Y14, AX
	XORQ         $15, AX
	SHLQ         CX, AX
	ORQ          AX, R9

	MOVQ $-16, AX
	SHLQ CX, AX
	ANDQ AX, R8
	JNE  fourRows
	MOVQ R9, changed+40(FP)
	VZEROUPPER
	RET
