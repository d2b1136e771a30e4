package load_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/correlate"
	"github.com/valence-siem/valence/rules/load"
)

func expression(id string) string {
	return "{id: " + id + ", title: T, level: low, logsource: {service: security}, when: EventID == 1}\n"
}

func sigma(id, product string) string {
	return "id: " + id + "\ntitle: T\nlevel: low\nlogsource: {product: " + product + ", category: process_creation}\n" +
		"detection:\n  s: {Image: a}\n  condition: s\n"
}

// inFolder makes the files in a new working directory.
func inFolder(t testing.TB, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func describe(all []*rules.Rule) (names []string) {
	for _, r := range all {
		names = append(names, r.Ruleset+":"+r.ID)
	}
	return names
}

func TestRulesFindsEachFileOnce(t *testing.T) {
	inFolder(t, map[string]string{
		"r/a.yml":       expression("a") + "---\n---\n" + sigma("b", "windows"),
		"r/sub/c.YAML":  "- " + expression("c") + "- " + expression("d"),
		"r/empty.yml":   "# nothing yet\n",
		"r/linux.yml":   sigma("e", "linux"),
		"r/tool.yml":    "title: A tool's settings\nlogsources: {}\n",
		"r/README.md":   "{",
		"r/.git/no.yml": "{",
		"named.txt":     expression("f"),
	})
	got, err := load.Rules([]string{"r", "./r/a.yml", "r/**/*.YAML", "named.txt", "r/"}, false)
	if want := []string{"site:a", "sigma:b", "site:c", "site:d", "site:f"}; err != nil || !slices.Equal(describe(got.Rules), want) {
		t.Errorf("got %v and error %v, want %v", describe(got.Rules), err, want)
	}
	var skipped []string
	for _, p := range got.Skipped {
		skipped = append(skipped, filepath.Base(p.File))
	}
	if want := []string{"empty.yml", "linux.yml", "tool.yml"}; !slices.Equal(skipped, want) {
		t.Errorf("skipped %v, want %v", skipped, want)
	}
}

func TestRulesFollowsLinksWithoutLooping(t *testing.T) {
	inFolder(t, map[string]string{"r/a.yml": expression("a"), "other/b.yml": expression("b")})
	if err := errors.Join(os.Symlink(".", "r/loop"), os.Symlink("../other", "r/more"), os.Symlink("a.yml", "r/same.yml")); err != nil {
		t.Skipf("no links here: %v", err)
	}
	if got, err := load.Rules([]string{"r"}, false); err != nil || !slices.Equal(describe(got.Rules), []string{"site:a", "site:b"}) {
		t.Errorf("got %v and error %v", describe(got.Rules), err)
	}
}

func TestRulesReportsEveryFaultInOnePass(t *testing.T) {
	inFolder(t, map[string]string{
		"a.yml": expression("twin"), "b.yml": sigma("twin", "windows"),
		"broken.yml": "id: [", "typo.yml": strings.Replace(expression("typo"), "when", "where", 1),
		"named.txt": "hello", "bare/README.md": "",
	})
	_, err := load.Rules([]string{".", "named.txt", "absent.yml", "bare", "*.none"}, false)
	for _, want := range []string{
		`b.yml:1:1: rule "twin": the rule at a.yml:1:1 has the same id`, "broken.yml:1:", `unknown key "where"`,
		"named.txt: the file holds no rule", "absent.yml: ", "bare: no .yml or .yaml file", "*.none: ",
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("no %q in:\n%v", want, err)
		}
	}
}

func TestSiteRuleReplacesABuiltInOneOnce(t *testing.T) {
	pack, err := load.Rules(nil, true)
	if err != nil {
		t.Fatal(err)
	}
	id := pack.Rules[0].ID
	inFolder(t, map[string]string{"a.yml": expression(id), "b.yml": expression(id)})
	want := append([]string{"site:" + id}, describe(pack.Rules[1:])...)
	if got, err := load.Rules([]string{"a.yml"}, true); err != nil || !slices.Equal(describe(got.Rules), want) {
		t.Errorf("got %v and error %v", describe(got.Rules), err)
	}
	if _, err := load.Rules([]string{"."}, true); !strings.Contains(fmt.Sprint(err), "has the same id") {
		t.Errorf("two replacements gave %v", err)
	}
}

func TestTheManualsRulesPassTheirSamples(t *testing.T) {
	page, err := os.ReadFile("../../docs/language.md")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for i, block := range regexp.MustCompile("(?s)```yaml(.*?)```").FindAllSubmatch(page, -1) {
		files[fmt.Sprint(i, ".yml")] = string(block[1])
	}
	inFolder(t, files)
	loaded, err := load.Rules([]string{"."}, false)
	if err != nil || len(loaded.Rules) != strings.Count(string(page), "\nid: ") {
		t.Fatalf("%d rules in %d examples; error %v", len(loaded.Rules), len(files), err)
	}
	for _, rule := range loaded.Rules {
		if err := correlate.CheckSamples(rule); err != nil || len(rule.Samples) == 0 {
			t.Errorf("%s: %d samples; error %v", rule.ID, len(rule.Samples), err)
		}
	}
}

func TestPlaceholderFindsAListInAnotherFile(t *testing.T) {
	rule := loadRule(t, "r", map[string]string{
		"a.yml": strings.Replace(sigma("r", "windows"), "Image: a", "Image|expand: '%Admin Tools%'", 1),
		"z.yml": "lists: {admin_tools: [x, y]}",
	})
	if want := "Image in ['x', 'y']"; rule.When != want {
		t.Errorf("got %s, want %s", rule.When, want)
	}
}
