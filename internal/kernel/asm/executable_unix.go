//go:build unix

package asm

import (
	"errors"

	"golang.org/x/sys/unix"
)

// executable copies an image to memory of its own, which is never writable and executable at once. It returns where the
// byte at entry then lies.
func executable(image []byte, entry int) (code *byte, free func(), err error) {
	if !mayRunOwnCode() {
		return nil, nil, errors.New("the program's signature forbids it to run code that it has made")
	}
	pages, err := unix.Mmap(-1, 0, len(image), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, nil, err
	}
	free = func() { _ = unix.Munmap(pages) } // it fails only for memory that was never mapped
	copy(pages, image)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		free()
		return nil, nil, err
	}
	return &pages[entry], free, nil
}
