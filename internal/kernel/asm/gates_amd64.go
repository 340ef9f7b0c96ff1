package asm

import "github.com/life/life/internal/kernel/circuit"

// gate is [gateInGo] in SSE2, which every x86-64 has. The vectors must be aligned.
func gate(table circuit.Table, to, first, second []Vector) {
	gateSSE2(table, &to[0], &first[0], &second[0], len(to))
}

//go:noescape
func gateSSE2(table circuit.Table, to, first, second *Vector, count int)
