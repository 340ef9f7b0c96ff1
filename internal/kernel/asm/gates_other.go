//go:build !amd64

package asm

import "github.com/life/life/internal/kernel/circuit"

func gate(table circuit.Table, to, first, second []Vector) { gateInGo(table, to, first, second) }
