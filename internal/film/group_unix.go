//go:build unix

package film

import (
	"os/exec"
	"syscall"
)

// ownProcessGroup keeps Ctrl-C from reaching the program, which must live to finish the film.
func ownProcessGroup(c *exec.Cmd) { c.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
