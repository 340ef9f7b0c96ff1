package asm

import (
	"math"
	"slices"

	"github.com/life/life/internal/kernel/circuit"
)

// An allocator gives registers to the values of a block, in one pass. When they run out it drops the value that is
// next needed latest, which is Belady's rule, and which straight-line code makes possible. A value that is not in
// memory already is spilled to the frame first.
type allocator struct {
	*Program
	nodes    []node
	places   []place // by value
	holds    []Value // by register; 0 if it is free
	homes    map[Address]Value
	now      int32    // the node that is being written
	operands [3]Value // room for those of that node
	slots    int
	spare    []Address // slots of the frame that are free again
}

// A place says where a value is, and when it is needed.
type place struct {
	uses     []int32 // the nodes that are still to read it, latest first
	register int     // or −1
	home     Address
	hasHome  bool
}

const never = math.MaxInt32

func allocate(p *Program, nodes []node) {
	a := &allocator{Program: p, nodes: nodes, places: make([]place, len(nodes)), holds: make([]Value, p.registers), homes: map[Address]Value{}}
	a.makeRoomForUses()
	p.code = slices.Grow(p.code, len(nodes))
	for v := len(nodes) - 1; v > 0; v-- {
		a.places[v].register = -1
		for _, in := range nodes[v].in {
			if in != 0 {
				a.places[in].uses = append(a.places[in].uses, int32(v))
			}
		}
		if nodes[v].op == opLoad { // it is loaded when it is needed
			a.places[v].home, a.places[v].hasHome, a.homes[nodes[v].memory] = nodes[v].memory, true, Value(v)
		}
	}
	for v := 1; v < len(nodes); v++ {
		if nodes[v].op != opLoad {
			a.now = int32(v)
			a.write(nodes[v])
		}
	}
	p.spills = max(p.spills, a.slots)
}

// makeRoomForUses cuts the lists of uses of all values from one array.
func (a *allocator) makeRoomForUses() {
	counts := make([]int32, len(a.nodes))
	for i := range a.nodes {
		for _, in := range a.nodes[i].in {
			counts[in]++
		}
	}
	room := make([]int32, len(node{}.in)*len(a.nodes)-int(counts[0]))
	for v := 1; v < len(a.nodes); v++ {
		a.places[v].uses, room = room[:0:counts[v]], room[counts[v]:]
	}
}

// useAfter returns the first node after some node that reads a value.
func (a *allocator) useAfter(v Value, after int32) int32 {
	for _, use := range slices.Backward(a.places[v].uses) {
		if use > after {
			return use
		}
	}
	return never
}

func (a *allocator) inRegister(v Value) bool { return a.places[v].register >= 0 }

// write turns a node into an instruction.
func (a *allocator) write(n node) {
	operands := slices.DeleteFunc(append(a.operands[:0], n.in[:]...), func(v Value) bool { return v == 0 })
	if n.op == opStore {
		a.rescue(n.memory, operands)
	}
	in := instruction{op: n.op, width: n.width, n: n.n, memory: n.memory, operands: uint8(len(operands))}
	if n.op == opGate {
		a.arrange(&in, operands)
	}
	held := operands
	if last := len(operands) - 1; last > 0 && n.op != opMask && a.staysInMemory(operands[last]) && !slices.Contains(operands[:last], operands[last]) {
		in.inMemory, in.memory, held = true, a.places[operands[last]].home, operands[:last]
	}
	overwrites := len(operands) == 3
	for i, v := range held {
		if i > 0 || !overwrites || slices.Contains(held[1:], v) {
			a.load(v, held)
		}
	}
	for i, v := range held {
		in.from[i] = uint8(a.places[v].register)
	}

	// A gate of three inputs overwrites the first, so that must be a copy unless this is its last use.
	if overwrites && (!a.inRegister(operands[0]) || a.useAfter(operands[0], a.now) != never) {
		register, first := a.take(held), a.places[operands[0]]
		a.emit(instruction{op: opLoad, to: register, from: [3]uint8{uint8(first.register)}, operands: 1, inMemory: first.register < 0, memory: first.home})
		in.from[0] = register
	}
	switch {
	case overwrites:
		in.to = in.from[0]
		a.release(operands)
	case n.op == opStore:
		a.release(operands)
	default:
		a.forgetRegisters(operands)
		in.to = a.take(held)
		a.release(operands)
	}
	a.emit(in)
	if len(a.places[a.now].uses) > 0 {
		a.places[a.now].register, a.holds[in.to] = int(in.to), Value(a.now)
	}
}

// staysInMemory reports whether the next instruction is to read a value from memory. One that is soon needed again is
// worth a register, all the more where there are many.
func (a *allocator) staysInMemory(v Value) bool {
	soon := int32(8)
	if a.registers >= 32 {
		soon = 32
	}
	return a.memoryOperands && !a.inRegister(v) && a.useAfter(v, a.now)-a.now > soon
}

// arrange puts a gate's operands in the order that saves most: the one to overwrite first, and one in memory last.
func (a *allocator) arrange(in *instruction, operands []Value) {
	if in.table() == circuit.AndNot { // processors invert the first
		operands[0], operands[1] = operands[1], operands[0]
		return
	}
	swap := func(i, k int) {
		tables := [3]circuit.Table{circuit.A, circuit.B, circuit.C}
		tables[i], tables[k], operands[i], operands[k] = tables[k], tables[i], operands[k], operands[i]
		in.n = int32(circuit.Apply(in.table(), tables[0], tables[1], tables[2]))
	}
	last := len(operands) - 1
	if i := slices.IndexFunc(operands, a.staysInMemory); i >= 0 {
		swap(i, last)
	}
	if last < 2 {
		return
	}
	dies := func(v Value) bool { return a.inRegister(v) && a.useAfter(v, a.now) == never }
	if i := slices.IndexFunc(operands, dies); i >= 0 {
		swap(i, 0)
	} else if a.staysInMemory(operands[1]) {
		swap(1, 0)
	}
}

// rescue loads the value at an address that is about to be written, if it is still needed.
func (a *allocator) rescue(at Address, keep []Value) {
	if v := a.homes[at]; v != 0 && a.useAfter(v, a.now-1) != never {
		a.load(v, keep)
		a.places[v].hasHome = false
	}
	delete(a.homes, at)
}

// load brings a value into a register, and takes none from the values to keep.
func (a *allocator) load(v Value, keep []Value) {
	if !a.inRegister(v) {
		register := a.take(keep)
		a.emit(instruction{op: opLoad, to: register, operands: 1, inMemory: true, memory: a.places[v].home})
		a.places[v].register, a.holds[register] = int(register), v
	}
}

// take returns a free register, if need be by dropping a value that is not among those to keep.
func (a *allocator) take(keep []Value) uint8 {
	if free := slices.Index(a.holds, 0); free >= 0 {
		return uint8(free)
	}
	best, longest := 0, int64(-1)
	for register, v := range a.holds {
		wait := int64(a.useAfter(v, a.now-1) - a.now)
		if a.places[v].hasHome { // it needs no store
			wait *= 2
		}
		if wait > longest && !slices.Contains(keep, v) {
			best, longest = register, wait
		}
	}
	p := &a.places[a.holds[best]]
	if !p.hasHome {
		p.home, p.hasHome = a.slot(), true
		a.emit(instruction{op: opStore, from: [3]uint8{uint8(best)}, operands: 1, memory: p.home})
	}
	p.register, a.holds[best] = -1, 0
	return uint8(best)
}

func (a *allocator) slot() (at Address) {
	if last := len(a.spare) - 1; last >= 0 {
		at, a.spare = a.spare[last], a.spare[:last]
		return at
	}
	a.slots++
	return inFrame.At(8*spillsAt + (a.slots-1)*a.Bytes())
}

// forgetRegisters frees the registers of the operands that are not needed again.
func (a *allocator) forgetRegisters(operands []Value) {
	for _, v := range operands {
		if p := &a.places[v]; p.register >= 0 && a.useAfter(v, a.now) == never {
			a.holds[p.register], p.register = 0, -1
		}
	}
}

// release notes that the operands have been read, and frees all that those hold which are not needed again.
func (a *allocator) release(operands []Value) {
	a.forgetRegisters(operands)
	for _, v := range operands {
		p := &a.places[v]
		p.uses = p.uses[:len(p.uses)-1]
		if len(p.uses) == 0 && p.hasHome && p.home.Pointer == inFrame {
			a.spare = append(a.spare, p.home)
		}
	}
}
