package kernel

import (
	"math/rand/v2"
	"unsafe"

	"github.com/life/life/internal/kernel/asm"
)

// A transform is a routine that reads one buffer and writes another, under any rule.
type transform struct{ *asm.Routine }

// The pointers of a transform, which start at its two buffers.
const source, target asm.Pointer = 0, 1

// newTransform returns the transform that write describes, once it has passed a trial.
func newTransform(m asm.Machine, write func(*asm.Program), passes func(transform) bool) transform {
	whole := func(p *asm.Program) {
		p.Point(source, 0)
		p.Point(target, 1)
		write(p)
	}
	routines, _ := compileFor(m, []func(*asm.Program){whole}, func(r []*asm.Routine) bool { return passes(transform{r[0]}) })
	return transform{routines[0]}
}

// run gives the routine its buffers, and one number.
func (t transform) run(f *asm.Frame, to, from unsafe.Pointer, number int) {
	t.Run(f, &asm.Arguments{Buffers: [4]unsafe.Pointer{from, to}, Numbers: [2]int{number}})
}

// randomWords returns the input of a trial.
func randomWords(count int) []uint64 {
	words, random := make([]uint64, count), rand.NewPCG(1, 1)
	for i := range words {
		words[i] = random.Uint64()
	}
	return words
}

// lowerBits cuts each word into runs of some bits, which is a power of two, and returns the lower of each two runs.
func lowerBits(run int) asm.Vector { return asm.Filled(^uint64(0) / (1<<run + 1)) }
