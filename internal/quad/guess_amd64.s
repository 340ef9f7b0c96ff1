//go:build !race

#include "textflag.h"

// func guessKids(slots []uint32, idMask uint32, nodes []Node, kids []Kids, ids []ID, tags *[Group]uint32)
TEXT ·guessKids(SB), NOSPLIT, $0-112
	MOVQ  slots_base+0(FP), R8
	MOVQ  slots_len+8(FP), R9
	MOVL  idMask+24(FP), R10
	MOVQ  kids_base+56(FP), SI
	MOVQ  kids_len+64(FP), CX
	MOVQ  ids_base+80(FP), DI
	MOVQ  tags+104(FP), R12
	TESTQ CX, CX
	JZ    done

	// First Kids.hash and index.start. Each slot's number waits in ids, while the slot is fetched.
	DECQ R9
	NOTL R10
	MOVQ $0x9e3779b97f4a7c15, R11
	MOVQ $0xd1b54a32d192ed03, R13
	XORL BX, BX

hash:
	MOVQ       (SI), AX
	MOVQ       8(SI), DX
	XORQ       R11, AX
	XORQ       R13, DX
	MULQ       DX
	XORQ       AX, DX
	MOVQ       DX, AX
	SHRQ       $32, AX
	IMULQ      R9, AX
	SHRQ       $32, AX
	PREFETCHT0 (R8)(AX*4)
	ANDL       R10, DX
	MOVL       AX, (DI)(BX*4)
	MOVL       DX, (R12)(BX*4)
	ADDQ       $16, SI
	INCQ       BX
	CMPQ       BX, CX
	JB         hash

	// Then index.guess, and each node is fetched.
	NOTL R10
	MOVQ nodes_base+32(FP), R11
	XORL R13, R13
	XORL BX, BX

guess:
	MOVL       (DI)(BX*4), SI
	MOVL       (R12)(BX*4), AX
	MOVL       AX, DX
	XORL       (R8)(SI*4), AX
	XORL       4(R8)(SI*4), DX
	CMPL       DX, AX
	CMOVLCS    DX, AX
	CMPL       AX, R10
	CMOVLHI    R13, AX
	MOVL       AX, (DI)(BX*4)
	SHLQ       $5, AX
	PREFETCHT0 (R11)(AX*1)
	INCQ       BX
	CMPQ       BX, CX
	JB         guess

done:
	RET
