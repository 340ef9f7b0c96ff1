//go:build unix

package asm

import (
	"errors"

	"golang.org/x/sys/unix"
)

// executable copies code to memory of its own, which is never writable and executable at once.
func executable(code []byte) ([]byte, error) {
	if !mayRunOwnCode() {
		return nil, errors.New("the program's signature forbids it to run code that it has made")
	}
	pages, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	copy(pages, code)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		freeExecutable(pages)
		return nil, err
	}
	return pages, nil
}

func freeExecutable(pages []byte) { _ = unix.Munmap(pages) } // it fails only for memory that was never mapped
