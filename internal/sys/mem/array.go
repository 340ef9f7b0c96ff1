package mem

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/life/life/fault"
	"github.com/life/life/internal/sys/spell"
)

// mapFrom is the size from which an array is mapped: that of a huge page.
const mapFrom = 2 << 20

// An Array is a resizable slice of values that hold no pointers. It starts on a cache line.
// The zero Array is empty.
type Array[T any] struct {
	S      []T
	mapped []byte // the memory behind S, if it is not on the heap
}

// Resize changes the length and keeps the contents; new elements are zero. S may move. On failure nothing changes.
func (a *Array[T]) Resize(b *Budget, length int) error {
	var zero T
	size := int(unsafe.Sizeof(zero))
	added := int64(length-len(a.S)) * int64(size)
	if err := b.checkCopy(added, int64(len(a.S))*int64(size)); err != nil {
		return err
	}
	if err := b.Take(added); err != nil {
		return err
	}
	var bytes, mapped []byte
	var err error
	useMap := canMap && !b.heapOnly && length*size >= mapFrom
	switch {
	case useMap && a.mapped != nil:
		if length < len(a.S) { // the rest of the last page stays, and may come back into use
			clear(a.mapped[length*size:][:min(len(a.mapped)-length*size, 64<<10)])
		}
		mapped, err = remap(a.mapped, length*size)
		bytes = mapped
	case useMap:
		mapped, err = mapZeros(length * size)
		bytes = mapped
	default:
		bytes = Aligned[byte](length * size)
	}
	if err != nil {
		b.Give(added)
		return fmt.Errorf("the system refused %s of memory: %w", spell.Bytes(float64(length*size)), err)
	}
	resized := unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), length)
	if !useMap || a.mapped == nil {
		copy(resized, a.S)
		unmap(a.mapped)
	}
	a.S, a.mapped = resized, mapped
	return nil
}

// checkCopy refuses to let an array of a [HeapBudget] grow if its old copy has no room beside the new one.
func (b *Budget) checkCopy(added, old int64) error {
	const unnoticed = 4 << 20 // of the margin by which a process may exceed its limit
	if need := added + old - unnoticed; b.heapOnly && added > 0 && need > b.Left() {
		return &fault.Memory{Need: float64(b.used) + float64(need), Limit: b.limit}
	}
	return nil
}

// Free gives the memory back and leaves the array empty.
func (a *Array[T]) Free(b *Budget) {
	var zero T
	b.Give(int64(len(a.S)) * int64(unsafe.Sizeof(zero)))
	unmap(a.mapped)
	*a = Array[T]{}
}

// Aligned returns a slice on the heap that starts on a cache line, so that no vector straddles two.
// T must hold no pointers.
func Aligned[T any](length int) []T {
	const line = 64
	if length == 0 { // there would be no T to point at
		return nil
	}
	var zero T
	bytes := make([]byte, length*int(unsafe.Sizeof(zero))+line)
	skip := -uintptr(unsafe.Pointer(&bytes[0])) % line
	return unsafe.Slice((*T)(unsafe.Pointer(&bytes[skip])), length)
}

// Resized returns a slice of some length, with any contents, in the memory of old if that is enough.
func Resized[T any](old []T, length int) []T { return slices.Grow(old[:0], length)[:length] }

// Prefetch starts to bring some elements of an array into the cache, and does not wait for them. Each is stride times
// as far from the first as its index says.
func Prefetch[T any](first *T, indices []uint32, stride int) {
	prefetch(unsafe.Pointer(first), indices, uintptr(stride)*unsafe.Sizeof(*first))
}

// PrefetchWords is [Prefetch] for words that lie together. It asks for the first KiB at most: the processor would make
// a longer request wait.
func PrefetchWords(words []uint64) {
	const lineWords = 8
	Prefetch(unsafe.SliceData(words), firstLines[:min((len(words)+lineWords-1)/lineWords, len(firstLines))], lineWords)
}

var firstLines = [...]uint32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
