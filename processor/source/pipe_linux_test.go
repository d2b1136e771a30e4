package source

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestPipedInputHasRoomToRunAhead(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	defer w.Close()
	content, err := open(t.Context(), stdinPath, r)
	if err != nil {
		t.Fatal(err)
	}
	defer content.Close()
	if size, err := unix.FcntlInt(w.Fd(), unix.F_GETPIPE_SZ, 0); size != 1<<20 {
		t.Errorf("the pipe holds %d bytes, %v", size, err)
	}
}
