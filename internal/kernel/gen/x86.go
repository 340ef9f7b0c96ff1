package main

import "fmt"

// An x86Speller spells AVX2 or AVX-512.
type x86Speller bool

const avx2, avx512 x86Speller = false, true

func x86(s x86Speller) machine {
	m := machine{
		name: "AVX2", arch: "amd64", lanes: 4, registers: 15, memory: true, speller: s,
		scalars: []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8"},
	}
	if s == avx512 {
		m.name, m.lanes, m.registers, m.ternary = "AVX512", 8, 31, true
	}
	return m
}

func (s x86Speller) either(narrow, wide string) string {
	if s == avx512 {
		return wide
	}
	return narrow
}

func (s x86Speller) vector(in instruction, result int) []string {
	var operands [3]string
	for i, v := range in.operands {
		operands[i] = fmt.Sprint(s.either("Y", "Z"), v.register)
		if v.memory != nil {
			operands[i] = v.memory.String()
		}
	}
	x, y, z, to := operands[0], operands[1], operands[2], fmt.Sprint(s.either("Y", "Z"), result)
	move := s.either("VMOVDQU", "VMOVDQU64")
	switch in.op {
	case opMove:
		return lines("%s %s, %s", move, x, to)
	case opStore:
		return lines("%s %s, %s", move, x, y)
	case opTernary:
		return lines("VPTERNLOGQ $0x%02x, %s, %s, %s", in.constant, z, y, x)
	case opShiftUp:
		if in.constant == 1 { // more units can add than shift
			return lines("VPADDQ %s, %[1]s, %s", x, to)
		}
		return lines("VPSLLQ $%d, %s, %s", in.constant, x, to)
	case opShiftDown:
		return lines("VPSRLQ $%d, %s, %s", in.constant, x, to)
	case opLanesUp:
		return lines(s.either("VPERMQ $0x93, %s, %s", "VALIGNQ $7, %s, %[1]s, %s"), x, to)
	case opLanesDown:
		return lines(s.either("VPERMQ $0x39, %s, %s", "VALIGNQ $1, %s, %[1]s, %s"), x, to)
	case opRotateUp:
		if s == avx512 {
			return lines("VALIGNQ.Z $7, %s, %[1]s, K1, Z31; VPSHLDQ $1, Z31, %[1]s, %s", x, to)
		}
		return lines("VPERMQ $0x93, %s, Y15; VPAND %d(DX), Y15, Y15; VPSRLQ $63, Y15, Y15; VPADDQ %[1]s, %[1]s, %[3]s; VPOR Y15, %[3]s, %[3]s", x, edgeUpAt, to)
	case opRotateDown:
		if s == avx512 {
			return lines("VALIGNQ.Z $1, %s, %[1]s, K2, Z31; VPSHRDQ $1, Z31, %[1]s, %s", x, to)
		}
		return lines("VPERMQ $0x39, %s, Y15; VPAND %d(DX), Y15, Y15; VPSLLQ $63, Y15, Y15; VPSRLQ $1, %[1]s, %[3]s; VPOR Y15, %[3]s, %[3]s", x, edgeDownAt, to)
	}
	gate := map[opcode]string{opAnd: "VPAND", opOr: "VPOR", opXor: "VPXOR", opAndNot: "VPANDN"}[in.op]
	return lines("%s%s %s, %s, %s", gate, s.either("", "Q"), y, x, to)
}

func (s x86Speller) useEdges(constants string) []string {
	if s == avx2 {
		return nil // it reads the masks through DX, the fourth parameter
	}
	return lines("VMOVDQU64 %d(%s), Z0; VPTESTMQ Z0, Z0, K1; VMOVDQU64 %d(%[2]s), Z0; VPTESTMQ Z0, Z0, K2", edgeUpAt, constants, edgeDownAt)
}

func (x86Speller) argument(register, name string, offset int) []string {
	return lines("MOVQ %s+%d(FP), %s", name, offset, register)
}

func (x86Speller) offsetFrom(register string, at address, base string) []string {
	return lines("MOVL %s, %s; ADDQ %s, %[2]s", at, register, base)
}

func (x86Speller) set(register string, n int) []string { return lines("MOVQ $%d, %s", n, register) }

func (x86Speller) add(register, a, b string) []string {
	return lines("LEAQ (%s)(%s*1), %s", a, b, register)
}

func (x86Speller) addConstant(register, a string, n int) []string {
	return lines("LEAQ %d(%s), %s", n, a, register)
}

func (x86Speller) jumpIf(condition, register, label string) []string {
	return lines("TESTQ %s, %[1]s; J%s %s", register, condition, label)
}

func (x86Speller) leave() []string { return lines("VZEROUPPER; RET") }
