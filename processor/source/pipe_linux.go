package source

import (
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// widenPipe lets whatever writes to a pipe run a few chunks ahead, so that the two seldom wait for each other.
func widenPipe(stream io.Reader) {
	const pipeBytes = 1 << 20 // the most that any user may ask for by default
	file, ok := stream.(syscall.Conn)
	if !ok {
		return
	}
	if raw, err := file.SyscallConn(); err == nil {
		// Failing, as for what is no pipe, costs only time.
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, pipeBytes) })
	}
}
