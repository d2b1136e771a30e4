package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// manualStep finds what a reader does: save a file, edit one, or type commands.
var manualStep = regexp.MustCompile("(?s)Save this as `([^`]+)`:\\s+```yaml\n(.*?)```" +
	"|In `([^`]+)`, change `([^`]+)` to `([^`]+)`|```console\n(.*?)```")

func TestTheRuleManualWorksAsWritten(t *testing.T) {
	page, err := os.ReadFile("../../docs/rules.md")
	must(t, err)
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "testdata", "demo"), os.DirFS("../../testdata/demo")))
	t.Chdir(dir)
	blocks := 0
	for _, step := range manualStep.FindAllStringSubmatch(string(page), -1) {
		switch {
		case step[1] != "":
			blocks++
			must(t, os.MkdirAll(filepath.Dir(step[1]), 0o755))
			must(t, os.WriteFile(step[1], []byte(step[2]), 0o644))
		case step[3] != "":
			text, err := os.ReadFile(step[3])
			must(t, err)
			must(t, os.WriteFile(step[3], bytes.Replace(text, []byte(step[4]), []byte(step[5]), 1), 0o644))
		default:
			blocks++
			for _, exchange := range strings.Split("\n"+step[6], "\n$ valence ")[1:] {
				command, shown, _ := strings.Cut(exchange, "\n")
				typeCommand(t, command, shown)
			}
		}
	}
	if fences := bytes.Count(page, []byte("```")); fences != 2*blocks {
		t.Errorf("ran %d of the page's %d examples", blocks, fences/2)
	}
}

// typeCommand holds a command to the output shown for it, in which ... stands for any text.
func typeCommand(t *testing.T, command, shown string) {
	t.Helper()
	typed, _, redirected := strings.Cut(command, " > ")
	var args []string
	for word := range strings.FieldsSeq(typed) {
		if files, _ := filepath.Glob(word); strings.Contains(word, "*") {
			args = slices.Concat(args, files)
		} else {
			args = append(args, word)
		}
	}
	var data, notes bytes.Buffer
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(&data)
	root.SetErr(&notes)
	failed := execute(root) != 0
	if redirected {
		data.Reset()
	}
	got := strings.TrimSpace(filepath.ToSlash(data.String() + notes.String()))
	want := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(filepath.ToSlash(strings.TrimSpace(shown))), `\.\.\.`, ".*") + "$"
	if !regexp.MustCompile(want).MatchString(got) || failed != strings.Contains(shown, "valence: ") {
		t.Errorf("valence %s printed:\n%s\nbut the manual shows:\n%s", command, got, shown)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
