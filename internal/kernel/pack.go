package kernel

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"github.com/life/life/internal/kernel/asm"
)

// A Packer takes rows between plain order and the bytes of an image, as PBM and PNG have them: eight cells to a byte,
// from its highest bit down. Each goroutine needs its own. The zero Packer is ready for use.
type Packer struct{ frame asm.Frame }

// Append appends the first width cells of a row to packed.
func (p *Packer) Append(packed []byte, row []uint64, width int64) []byte {
	start := len(packed)
	packed = slices.Grow(packed, 8*len(row))
	to := packed[start : start+8*len(row)]
	routine, vectors, words := mirrorOf(len(row))
	if vectors > 0 {
		routine.run(&p.frame, asm.Buffer(to), asm.Buffer(row), vectors)
	}
	for i := words; i < len(row); i++ {
		binary.BigEndian.PutUint64(to[8*i:], bits.Reverse64(row[i]))
	}
	return packed[:start+int((width+7)/8)]
}

// Unpack fills row with the cells of packed. Those for which there is no byte are dead.
func (p *Packer) Unpack(row []uint64, packed []byte) {
	routine, vectors, words := mirrorOf(min(len(row), len(packed)/8))
	if vectors > 0 {
		routine.run(&p.frame, asm.Buffer(row), asm.Buffer(packed), vectors)
	}
	for i := words; i < len(row); i++ {
		var eight [8]byte
		copy(eight[:], packed[min(8*i, len(packed)):])
		row[i] = bits.Reverse64(binary.BigEndian.Uint64(eight[:]))
	}
}

// mirrorOf returns the routine that reverses the bits of each byte, and how much of some words it can do, in vectors
// and in words. That is none where plain Go is faster: for a short row, and in place of the interpreter.
func mirrorOf(length int) (routine transform, vectors, words int) {
	const leastWords = 8
	if length < leastWords {
		return routine, 0, 0
	}
	routine, lanes := mirror()
	if lanes == 0 {
		return routine, 0, 0
	}
	return routine, length / lanes, length / lanes * lanes
}

var mirror = sync.OnceValues(func() (_ transform, lanes int) {
	m, err := Choose()
	if err != nil || m.Name == asm.Interpreter().Name {
		return transform{}, 0
	}
	return newTransform(m, writeMirror, func(routine transform) bool {
		words, mirrored := randomWords(m.Lanes), make([]uint64, m.Lanes)
		routine.run(new(asm.Frame), asm.Buffer(mirrored), asm.Buffer(words), 1)
		return slices.EqualFunc(words, mirrored, func(a, b uint64) bool { return bits.ReverseBytes64(bits.Reverse64(a)) == b })
	}), m.Lanes
})

// writeMirror swaps the neighbouring bits of some vectors, then pairs of bits, and then the halves of each byte.
func writeMirror(p *asm.Program) {
	p.Repeat(asm.Argument(0), func() {
		p.Block(func(b *asm.Block) {
			v := b.Load(source.At(0))
			for distance := 1; distance < 8; distance *= 2 {
				lower := b.Constant(lowerBits(distance))
				v = b.Or(b.Shift(b.And(v, lower), 64, distance), b.And(b.Shift(v, 64, -distance), lower))
			}
			b.Store(target.At(0), v)
		})
		p.Advance(asm.Fixed(p.Bytes()), source, target)
	})
}
