#include "textflag.h"

// LOOP applies an instruction of SSE2 to each 16 bytes of the first and second operands.
#define LOOP(label, OP) \
label: \
	MOVOU (SI)(BX*1), X0; \
	MOVOU 16(SI)(BX*1), X1; \
	MOVOU 32(SI)(BX*1), X2; \
	MOVOU 48(SI)(BX*1), X3; \
	OP    (DX)(BX*1), X0; \
	OP    16(DX)(BX*1), X1; \
	OP    32(DX)(BX*1), X2; \
	OP    48(DX)(BX*1), X3; \
	MOVOU X0, (DI)(BX*1); \
	MOVOU X1, 16(DI)(BX*1); \
	MOVOU X2, 32(DI)(BX*1); \
	MOVOU X3, 48(DI)(BX*1); \
	ADDQ  $64, BX; \
	CMPQ  BX, CX; \
	JB    label; \
	RET

// func gateSSE2(table circuit.Table, to, first, second *Vector, count int)
TEXT ·gateSSE2(SB), NOSPLIT, $0-40
	MOVBLZX table+0(FP), AX
	MOVQ    to+8(FP), DI
	MOVQ    first+16(FP), SI
	MOVQ    second+24(FP), DX
	MOVQ    count+32(FP), CX
	SHLQ    $6, CX
	XORL    BX, BX
	CMPB    AL, $0x3c // circuit.Xor
	JEQ     xor
	CMPB    AL, $0xc0 // circuit.And
	JEQ     and
	CMPB    AL, $0xfc // circuit.Or
	JEQ     or
	LOOP(andNot, PANDN)
	LOOP(xor, PXOR)
	LOOP(and, PAND)
	LOOP(or, POR)
