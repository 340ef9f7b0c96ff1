//go:build wasm && page

package asm

import "errors"

// Go cannot link a module by itself. With the build tag "page" it asks its host to, through the three functions that
// ui/web/standalone/routines.js provides. Without the tag a program needs only Go's own imports, and is interpreted.

// Native returns the machines that this processor is.
func Native() []Machine { return []Machine{Wasm()} }

//go:wasmimport routines link
//go:noescape
func link(module *byte, length uint32) bool

//go:wasmimport routines unlink
//go:noescape
func unlink(module *byte)

//go:wasmimport routines call
//go:noescape
func call(module *byte, frame *uint64)

// executable has the host compile the module that starts at entry. The constants before it stay where they are.
func executable(image []byte, entry int) (code *byte, free func(), err error) {
	code = &image[entry]
	if !link(code, uint32(len(image)-entry)) {
		return nil, nil, errors.New("the browser has refused the module")
	}
	return code, func() { unlink(code) }, nil
}
