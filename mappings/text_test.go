package mappings

import "testing"

func TestBaseName(t *testing.T) {
	for path, want := range map[string]string{`C:\a/b.exe`: "b.exe", `/a\b`: "b", "b": "b", `a\`: "", "": ""} {
		if got := BaseName(path); got != want {
			t.Errorf("BaseName(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestOnlyASCIILettersAreLowered(t *testing.T) {
	if got := string(AppendLowerASCII([]byte("X"), "@AZ[`az{É")); got != "X@az[`az{É" {
		t.Errorf("got %q", got)
	}
}
