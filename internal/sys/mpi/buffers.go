package mpi

import (
	"math/bits"
	"slices"
)

// Buffers are the only memory that MPI gets to see.
//
// On an RDMA network, MPI remembers the pages of a buffer by its address, until libc unmaps them. Go gives pages back
// to the system without libc, and later has new ones at the same address. MPI would then send what the old pages held.
// So messages are copied through buffers that are used again and again, and never given back.
type buffers struct {
	// free[i] has those of 2^i bytes that are not in use.
	free [bits.UintSize][][]byte
}

const (
	leastBuffer = 64       // bytes
	leastMapped = 64 << 10 // small buffers are cut from a piece of this size
)

// take returns a buffer of some length.
func (b *buffers) take(length int) []byte {
	class := bits.Len(uint(max(length, leastBuffer) - 1))
	free := b.free[class]
	if len(free) == 0 {
		free = slices.Collect(slices.Chunk(mapForGood(max(1<<class, leastMapped)), 1<<class))
	}
	b.free[class] = free[:len(free)-1]
	return free[len(free)-1][:length]
}

// give takes back a buffer that MPI has finished with.
func (b *buffers) give(buffer []byte) {
	class := bits.Len(uint(cap(buffer) - 1))
	b.free[class] = append(b.free[class], buffer)
}
