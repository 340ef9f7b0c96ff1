//go:build unix && !darwin

package asm

// mayRunOwnCode is true: a system that forbids it refuses to make memory executable.
func mayRunOwnCode() bool { return true }
