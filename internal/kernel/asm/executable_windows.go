package asm

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// executable copies an image to memory of its own, which is never writable and executable at once. It returns where the
// byte at entry then lies.
func executable(image []byte, entry int) (code *byte, free func(), err error) {
	size := uintptr(len(image))
	address, err := windows.VirtualAlloc(0, size, windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, nil, err
	}
	free = func() { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) } // it fails only for memory that was never given
	pages := unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
	copy(pages, image)
	var old uint32
	if err := windows.VirtualProtect(address, size, windows.PAGE_EXECUTE_READ, &old); err != nil {
		free()
		return nil, nil, err
	}
	flush := windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")
	if done, _, err := flush.Call(uintptr(windows.CurrentProcess()), address, size); done == 0 {
		free()
		return nil, nil, err
	}
	return &pages[entry], free, nil
}
