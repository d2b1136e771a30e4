package text

import "testing"

func TestMasksShowAsStars(t *testing.T) {
	const command, want = `7 ping -n 1 10.0.0.12 > C:\Users\bo\win10\q7xk2p.txt 2`, `* ping -n * * > c:\users\*\win10\*.txt *`
	if got := Starred(string(AppendMasked(nil, command))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
