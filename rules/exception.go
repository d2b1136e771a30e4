package rules

import (
	"time"

	"github.com/valence-siem/valence/rules/lang"
)

// An Exception keeps some events from matching a rule that stays unedited. It
// is a site's exception, or a Sigma filter.
type Exception struct {
	When    string
	Library *lang.Library
	Reason  string
	Expires time.Time // events from this time on are not excused; zero for a filter
	Origin  Position
}

// Condition returns the rule's whole condition, with names written out and
// exceptions applied. Its error is a *lang.Error.
func (r *Rule) Condition() (condition *lang.Node, err error) {
	source := r.Source.Canonical()
	if condition = r.Parsed; condition == nil {
		if condition, err = r.Library.Parse(r.When, source); err != nil {
			return nil, err
		}
	}
	for _, exception := range r.Exceptions {
		excused, err := exception.Library.Parse(exception.When, source)
		if err != nil {
			return nil, err
		}
		condition = condition.Unless(excused, exception.Expires)
	}
	return condition, nil
}

// A Reference names a rule by its id or name.
type Reference struct {
	Name   string
	Origin Position
}
