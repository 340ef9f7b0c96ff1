//go:build !race

package mem

import "golang.org/x/sys/unix"

const canMap = true

func mapZeros(size int) ([]byte, error) {
	bytes, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err == nil {
		_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // only a hint: small pages work too
	}
	return bytes, err
}

func remap(old []byte, size int) ([]byte, error) { return unix.Mremap(old, size, unix.MREMAP_MAYMOVE) }

func unmap(bytes []byte) {
	if bytes != nil {
		_ = unix.Munmap(bytes) // fails only for memory that was never mapped
	}
}
