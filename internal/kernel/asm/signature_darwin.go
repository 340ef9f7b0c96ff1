package asm

import (
	"encoding/binary"
	"os"
	"sync"
	"syscall"
	"unsafe"
)

// mayRunOwnCode reports whether this process survives running code that it has made. If the system will not say, it is no.
var mayRunOwnCode = sync.OnceValue(func() bool {
	const status, entitlementsBlob = 0, 7 // operations of csops
	flags, entitlements := make([]byte, 4), make([]byte, 64<<10)
	if !askSignature(status, flags) {
		return false
	}
	askSignature(entitlementsBlob, entitlements) // if it fails, they stay empty
	return signatureAllowsCode(binary.NativeEndian.Uint32(flags), entitlements)
})

// askSignature fills answer with something about the signature of this process, and reports whether it could.
func askSignature(operation uintptr, answer []byte) bool {
	const csops = 169
	process, size := uintptr(os.Getpid()), uintptr(len(answer))
	_, _, failure := syscall.Syscall6(csops, process, operation, uintptr(unsafe.Pointer(&answer[0])), size, 0, 0)
	return failure == 0
}
