// Package load finds rule files, tells their kind from their content, and reads them.
package load

import (
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/valence-siem/valence/rules"
)

// Result is what was loaded.
type Result struct {
	Rules   []*rules.Rule
	Skipped []rules.Problem // valid rules that cannot apply here, and files that hold no rule
}

// Rules reads the rules in files, folders and globs, after the built-in pack if
// that is asked for. A site's rule replaces a built-in one of the same id. The
// error joins every fault, and the result then holds the rules that were sound.
func Rules(paths []string, builtin bool) (Result, error) {
	f := finder{seen: map[string]bool{}}
	if builtin {
		f.addBuiltin()
	}
	for _, path := range paths {
		f.addArgument(path)
	}
	contents := make([]content, len(f.files))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range f.files {
		readers.Go(func() error {
			contents[i] = file.parse()
			return nil
		})
	}
	_ = readers.Wait() // faults are in the contents
	problems := f.problems
	var result Result
	places := map[string]int{}
	for _, c := range contents {
		problems = append(problems, c.problems...)
		result.Skipped = append(result.Skipped, c.skipped...)
		for _, rule := range c.rules {
			problems = append(problems, result.add(rule, places))
		}
	}
	return result, errors.Join(problems...)
}

func (r *Result) add(rule *rules.Rule, places map[string]int) error {
	if place, taken := places[rule.ID]; taken {
		earlier := r.Rules[place]
		if earlier.Ruleset != builtinRuleset || rule.Ruleset == builtinRuleset {
			return rules.Problem{
				Position: rule.Origin, RuleID: rule.ID,
				Message: fmt.Sprintf("the rule at %s has the same id", earlier.Origin.Where()),
				Hint:    "give one of them another id, or remove one",
			}
		}
		r.Rules[place] = rule
		return nil
	}
	places[rule.ID] = len(r.Rules)
	r.Rules = append(r.Rules, rule)
	return nil
}
