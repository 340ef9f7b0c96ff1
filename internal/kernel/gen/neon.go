package main

import "fmt"

// A neonSpeller spells Arm's Advanced SIMD. V29 is its scratch register, and V30 and V31 hold the edge masks.
type neonSpeller struct{}

func neon() machine {
	return machine{
		name: "NEON", arch: "arm64", lanes: 2, registers: 29, speller: neonSpeller{},
		scalars: []string{"R0", "R1", "R2", "R3", "R4", "R5", "R6"},
	}
}

func (neonSpeller) vector(in instruction, to int) []string {
	x, y := in.operands[0].register, in.operands[len(in.operands)-1].register
	switch in.op {
	case opMove:
		if at := in.operands[0].memory; at != nil {
			return lines("FMOVQ %s, F%d", at, to)
		}
		return lines("VMOV V%d.B16, V%d.B16", x, to)
	case opStore:
		return lines("FMOVQ F%d, %s", x, in.operands[1].memory)
	case opAndNot: // Go's assembler has no name for it
		return []string{fmt.Sprintf("WORD $0x%08x // BIC V%d.16B, V%d.16B, V%d.16B", 0x4e601c00|x<<16|y<<5|to, to, y, x)}
	case opShiftUp:
		return lines("VSHL $%d, V%d.D2, V%d.D2", in.constant, x, to)
	case opShiftDown:
		return lines("VUSHR $%d, V%d.D2, V%d.D2", in.constant, x, to)
	case opLanesUp, opLanesDown:
		return lines("VEXT $8, V%d.B16, V%[1]d.B16, V%d.B16", x, to)
	case opRotateUp:
		return lines("VEXT $8, V%d.B16, V%[1]d.B16, V29.B16; VAND V30.B16, V29.B16, V29.B16; "+
			"VUSHR $63, V29.D2, V29.D2; VSLI $1, V%[1]d.D2, V29.D2; VMOV V29.B16, V%d.B16", x, to)
	case opRotateDown:
		return lines("VEXT $8, V%d.B16, V%[1]d.B16, V29.B16; VAND V31.B16, V29.B16, V29.B16; "+
			"VSHL $63, V29.D2, V29.D2; VSRI $1, V%[1]d.D2, V29.D2; VMOV V29.B16, V%d.B16", x, to)
	}
	gate := map[opcode]string{opAnd: "VAND", opOr: "VORR", opXor: "VEOR"}[in.op]
	return lines("%s V%d.B16, V%d.B16, V%d.B16", gate, y, x, to)
}

func (neonSpeller) useEdges(constants string) []string {
	return lines("FMOVQ %d(%s), F30; FMOVQ %d(%[2]s), F31", edgeUpAt, constants, edgeDownAt)
}

func (neonSpeller) argument(register, name string, offset int) []string {
	return lines("MOVD %s+%d(FP), %s", name, offset, register)
}

func (neonSpeller) offsetFrom(register string, at address, base string) []string {
	return lines("MOVWU %s, %s; ADD %s, %[2]s", at, register, base)
}

func (neonSpeller) set(register string, n int) []string { return lines("MOVD $%d, %s", n, register) }

func (neonSpeller) add(register, a, b string) []string {
	return lines("ADD %s, %s, %s", b, a, register)
}

func (neonSpeller) addConstant(register, a string, n int) []string {
	if n < 0 {
		return lines("SUB $%d, %s, %s", -n, a, register)
	}
	return lines("ADD $%d, %s, %s", n, a, register)
}

func (neonSpeller) jumpIf(condition, register, label string) []string {
	return lines("CMP $0, %s; B%s %s", register, condition, label)
}

func (neonSpeller) leave() []string { return lines("RET") }
