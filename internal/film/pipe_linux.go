package film

import (
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// widen lets a pipe hold most of a frame, so that its two ends need not take turns for each 64 KiB.
func widen(pipe io.Writer) {
	const mostBytes = 1 << 20 // that any user may ask for
	if file, ok := pipe.(syscall.Conn); ok {
		if raw, err := file.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, mostBytes) }) // it only saves time
		}
	}
}
