package lead

import "time"

// Hurry makes the leader pass often.
func (l *Leader) Hurry() {
	l.rest = func(time.Duration) time.Duration { return 200 * time.Millisecond }
}
