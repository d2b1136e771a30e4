package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	pageLink     = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	pageHeading  = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchors = regexp.MustCompile(`[^\w -]`)
	shownCommand = regexp.MustCompile("(?m)(?:^ *|`|\\$ )valence ([a-z][^`#\n]*)")
	shownFlag    = regexp.MustCompile(` --([a-z-]+)`)
)

// manual returns each page's text by its path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, filepath.FromSlash("../../README.md")) {
		text, err := os.ReadFile(path)
		must(t, err)
		pages[path] = string(text)
	}
	return pages
}

func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(pageHeading.FindAllStringSubmatch(page, -1), func(heading []string) bool {
		return strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == anchor
	})
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for path, page := range pages {
		for _, link := range pageLink.FindAllStringSubmatch(page, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil || link[2] != "" && !hasAnchor(pages[target], link[2]) {
				t.Errorf("%s: %s leads nowhere", path, link[0][1:])
			}
		}
	}
}

func TestTheManualsCommandsAndFlagsExist(t *testing.T) {
	root := newRootCommand()
	for path, page := range manual(t) {
		for _, shown := range shownCommand.FindAllStringSubmatch(strings.ReplaceAll(page, "\\\n", ""), -1) {
			cmd, _, err := root.Find(strings.Fields(shown[1]))
			if err != nil {
				t.Errorf("%s: %v", path, err)
				continue
			}
			for _, flag := range shownFlag.FindAllStringSubmatch(shown[1], -1) {
				if cmd.Flag(flag[1]) == nil {
					t.Errorf("%s: %s has no --%s", path, cmd.CommandPath(), flag[1])
				}
			}
		}
	}
}
