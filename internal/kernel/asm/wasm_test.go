package asm

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/life/life/internal/testkit"
)

type wasmListing struct{ *listing }

func wasmPointer(p Pointer) int {
	switch p {
	case inFrame:
		return 0
	case inConstants:
		return 1
	}
	return 2 + int(p)
}

func wasmRegister(r uint8) int { return 23 + int(r) }

// address returns the instructions that push the base of an address, and the operands of one that uses it.
func (wasmListing) address(a Address) (base, operands string) {
	if a.Offset < 0 { // which wasm-objdump shows without a sign
		return fmt.Sprintf("local.get %d; i32.const %d; i32.add", wasmPointer(a.Pointer), uint32(a.Offset)), "0 0"
	}
	return fmt.Sprint("local.get ", wasmPointer(a.Pointer)), fmt.Sprint("0 ", a.Offset)
}

func TestObjdumpReadsWasm(t *testing.T) {
	objdump, validate := testkit.Program(t, "wasm-objdump"), testkit.Program(t, "wasm-validate")
	l := wasmListing{newListing(Wasm())}
	l.expect("local[2..22] type=i32; local[23..36] type=v128")
	l.expect("local.get 1; i32.const %d; i32.add; local.set 1", uint32(1<<32-64*constantsListed))
	registerTriples(l.registers, l.onRegisters)
	for i, at := range addresses() {
		l.onMemory(i, at)
	}
	l.loops()
	l.expect("end")

	image, entry := l.Encode()
	path := filepath.Join(t.TempDir(), "code.wasm")
	testkit.NoError(t, os.WriteFile(path, image[entry:], 0o600))
	testkit.NoError(t, exec.Command(validate, path).Run())
	text := string(testkit.Must(exec.Command(objdump, "-d", path).Output())(t))
	lines := regexp.MustCompile(`(?m)\| +(\S.*)$`).FindAllStringSubmatch(text, -1)
	if len(lines) != len(l.want) {
		t.Errorf("wasm-objdump reads %d instructions, want %d", len(lines), len(l.want))
	}
	for i, line := range lines[:min(len(lines), len(l.want))] {
		if got := strings.TrimSpace(line[1]); got != l.want[i] {
			t.Fatalf("instruction %d is %q, want %q", i, got, l.want[i])
		}
	}
}

func (l wasmListing) onRegisters(to, a, b uint8) {
	const twoOperands = "local.get %d; local.get %d; %s; local.set %d"
	for i, name := range []string{"v128.and", "v128.andnot", "v128.or", "v128.xor"} {
		l.add(on(opGate, int(twoInputGates[i]), to, a, b), twoOperands, wasmRegister(b), wasmRegister(a), name, wasmRegister(to))
	}
	l.add(on(opPermute, 0, to, a, b), twoOperands, wasmRegister(b), wasmRegister(a), "i8x16.swizzle", wasmRegister(to))
	for i, lanes := range []string{"i32x4", "i64x2"} {
		bits := 32 << i
		distance := 1 + (5*int(to)+int(b))%(bits-1)
		for op, name := range map[operation]string{opShiftLeft: "shl", opShiftRight: "shr_u"} {
			l.add(on(op, distance, to, a).inLanesOf(bits), "local.get %d; i32.const %d; %s.%s; local.set %d",
				wasmRegister(a), distance, lanes, name, wasmRegister(to))
		}
	}
}

func (l wasmListing) onMemory(i int, at Address) {
	v, zeros, p := uint8(i%l.registers), uint8(i/3%l.registers), Pointer(i%Pointers)
	base, operands := l.address(at)
	const load = "%s; %s %s; local.set %d"
	l.add(on(opLoad, 0, v, 0).reading(at), load, base, "v128.load", operands, wasmRegister(v))
	l.add(on(opSplat, 4, v).at(at), load, base, "v128.load32_splat", operands, wasmRegister(v))
	l.add(on(opSplat, 8, v).at(at), load, base, "v128.load64_splat", operands, wasmRegister(v))
	l.add(on(opStore, 0, 0, v).at(at), "%s; local.get %d; v128.store %s", base, wasmRegister(v), operands)
	l.add(on(opMask, 0, 0, v, zeros).at(at), "%s; local.get %d; local.get %d; i8x16.ne; i8x16.bitmask; i64.extend_i32_u; i64.store %s",
		base, wasmRegister(v), wasmRegister(zeros), operands)

	l.Follow(p, i%4, at, 100*i)
	l.expect("%s; i32.load %s; i32.const %d; i32.mul", base, operands, 100*i)
	l.expect("local.get 0; i32.load 0 %d; i32.add; local.set %d", i%4*8, wasmPointer(p))
}

func (l wasmListing) loops() {
	const end = "local.get %[1]d; i32.const 4294967295; i32.add; local.tee %[1]d; i32.const 0; i32.gt_s; br_if 0; end"
	const advance = "local.get %[1]d; %s; i32.add; local.set %[1]d"
	for p := range Pointer(Pointers) {
		l.Point(p, 3)
		l.expect("local.get 0; i32.load 0 24; local.set %d; local.get 0; i32.load 0 32; local.set 13; loop", wasmPointer(p))
		l.Repeat(Argument(0), func() {
			l.Advance(Argument(1), p)
			l.expect(advance, wasmPointer(p), "local.get 0; i32.load 0 40")
			l.expect("i32.const 74565; local.set 14; loop")
			l.Repeat(Fixed(74565), func() {
				l.Advance(Fixed(64), p)
				l.expect(advance, wasmPointer(p), "i32.const 64")
			})
			l.expect(end, 14)
		})
		l.expect(end, 13)
	}
}
