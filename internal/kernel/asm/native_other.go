//go:build !amd64 && !arm64 && !(wasm && page)

package asm

// Native returns the machines that this processor is: none.
func Native() []Machine { return nil }

func call(*byte, *uint64) { panic("asm: this processor runs no machine code of ours") }
