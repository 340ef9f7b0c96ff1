// Package kernel compiles a rule to machine code that steps cells, hundreds at a time.
//
// A cell is a bit, so a rule is a logic circuit, and one instruction applies a gate to a whole vector of cells. Take
// the rule that a cell lives if an odd number of the three cells above it do. Package circuit finds two gates:
//
//	next = NW xor N xor NE
//
// What is left is to bring each cell's neighbours into the same bit of other vectors. A row of a board is V vectors, in
// which bit k of vector j is column k·V + j. The neighbours of all the cells of vector j are then simply vectors j−1
// and j+1, and this package stamps the circuit once for each j. For j = 5, package asm makes this of it:
//
//	vmovdqu ymm0, [above + 4·32]
//	vpxor   ymm0, ymm0, [above + 5·32]
//	vpxor   ymm0, ymm0, [above + 6·32]
//	vmovdqu [next + 5·32], ymm0
//
// With AVX-512 the two gates are one. Only the two ends of a row need a shift, and since the code is written for one
// width, it has no test for them. Equal gates of neighbouring stamps, such as the sum of three cells in a line, are
// computed once.
//
// Each engine has a routine of its own, with its loops: rows.go for boards, tiles.go for tiles, square.go for
// HashLife, and strips.go for the census. A rule that reaches further than the next cell has one for both of its engines,
// in wide.go. Three more serve every rule: turn.go puts a row's cells in order, sums.go counts them, and pack.go makes an
// image's bytes of them.
//
// A routine is compiled when it is first needed, and tried before it is trusted. If it fails, or the system forbids
// executable memory, an interpreter runs the same instructions.
package kernel

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/kernel/circuit"
)

// A Rule is what a kernel is compiled from.
type Rule struct {
	States, Planes, Reach int
	Phases                []Phase // for even generations, and for odd ones if they differ
}

// A Phase takes cells from one generation to the next.
type Phase struct {
	// Next returns the next state of the middle one of a square of cells, in reading order.
	Next func(square []uint8) uint8
	// Circuit returns the same as gates, if need be with rows and columns exchanged.
	Circuit func(transposed bool) *circuit.Circuit
	// Filter takes the place of Circuit under a wide rule.
	Filter func() *circuit.Filter
}

// A Kernel is a rule for one instruction set. Any goroutine may use it.
type Kernel struct {
	Rule
	Machine asm.Machine

	interpreted atomic.Bool // some routine is
	rows        cache[Layout, *Rows]
	tiles       [2][TileMargin + 1]func() *Tiles // by phase and generations
	squares     func() *Squares
	sweeps      cache[sweepKey, *Sweep]
	cost        func() float64
	fillsSpace  func() bool
}

// New returns the kernel of a rule.
func New(m asm.Machine, r Rule) *Kernel {
	k := &Kernel{Rule: r, Machine: m}
	for phase := range r.Phases {
		for generations := range k.tiles[phase] {
			k.tiles[phase][generations] = sync.OnceValue(func() *Tiles { return k.compileTiles(phase, generations) })
		}
	}
	k.squares = sync.OnceValue(k.compileSquares)
	k.cost = sync.OnceValue(func() float64 {
		if k.Wide() {
			return r.Phases[0].Filter().Cost()
		}
		return r.Phases[0].Circuit(false).Cost()
	})
	k.fillsSpace = sync.OnceValue(func() bool { return r.Phases[0].Next(make([]uint8, (2*r.Reach+1)*(2*r.Reach+1))) != 0 })
	return k
}

// Name returns the name of the instruction set, or that of the interpreter if it has had to stand in.
func (k *Kernel) Name() string {
	if k.interpreted.Load() {
		return asm.Interpreter().Name
	}
	return k.Machine.Name
}

// Alternates reports whether even and odd generations follow different phases.
func (k *Kernel) Alternates() bool { return len(k.Phases) > 1 }

// FillsSpace reports whether cells are born where there are none.
func (k *Kernel) FillsSpace() bool { return k.fillsSpace() }

// Wide reports whether the rule reaches past the next cell. Then its only routine is a [Sweep].
func (k *Kernel) Wide() bool { return k.Reach > 1 }

func (k *Kernel) phase(odd bool) int {
	if odd {
		return len(k.Phases) - 1
	}
	return 0
}

// CellSeconds returns a rough time for one generation of one cell, for sizing work that has not been measured.
func (k *Kernel) CellSeconds() float64 {
	const overhead = 2 // loads, stores and shifts, in gates
	gateSeconds := 0.1e-9
	switch {
	case k.Name() == asm.Interpreter().Name:
		gateSeconds = 2e-9
	case k.Machine.Ternary:
		gateSeconds = 0.22e-9
	}
	return (k.cost() + overhead) * gateSeconds / float64(64*k.Machine.Lanes)
}

// compile returns the routine that write describes, once it has passed a trial.
func (k *Kernel) compile(write func(*asm.Program), passes func(*asm.Routine) bool) *asm.Routine {
	return k.compileAll([]func(*asm.Program){write}, func(routines []*asm.Routine) bool { return passes(routines[0]) })[0]
}

// compileAll is for routines that can only be tried together.
func (k *Kernel) compileAll(writers []func(*asm.Program), pass func([]*asm.Routine) bool) []*asm.Routine {
	routines, isNative := compileFor(k.Machine, writers, pass)
	if !isNative {
		k.interpreted.Store(true)
	}
	return routines
}

// compileFor returns routines that have passed a trial: as code for machine m, or failing that for the interpreter.
func compileFor(m asm.Machine, writers []func(*asm.Program), pass func([]*asm.Routine) bool) (_ []*asm.Routine, isNative bool) {
	for i, m := range []asm.Machine{m, m.Interpreted()} {
		var routines []*asm.Routine
		for _, write := range writers {
			p := asm.NewProgram(m)
			write(p)
			if routine, err := p.Finish(); err == nil {
				routines = append(routines, routine)
			}
		}
		if len(routines) == len(writers) && pass(routines) {
			return routines, i == 0
		}
	}
	panic(fmt.Sprintf("kernel: a routine for %s has failed its trial", m.Name))
}
