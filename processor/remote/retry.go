package remote

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"
	"go.uber.org/zap"
)

const (
	firstDelay   = 100 * time.Millisecond
	longestDelay = 10 * time.Second
)

type transientError struct{ error }

func (e transientError) Unwrap() error { return e.error }

// Transient marks a failure that waiting may cure.
func Transient(err error) error { return transientError{err} }

// IsTransient reports whether Transient has marked an error.
func IsTransient(err error) bool {
	_, ok := errors.AsType[transientError](err)
	return ok
}

// A Retry repeats work through transient failures.
type Retry struct {
	Service string
	Address string      // starts each error
	Log     *zap.Logger // may be nil
	// GiveUpAfter bounds the wait with nothing done. Zero waits for ever.
	GiveUpAfter time.Duration
}

// Do repeats a step until it succeeds.
func (r Retry) Do(ctx context.Context, step func() error) error {
	return r.Drain(ctx, func() (int, error) { return 0, step() })
}

// Drain repeats a step until nothing remains. Delays grow while the step fails.
func (r Retry) Drain(ctx context.Context, step func() (remaining int, err error)) error {
	if r.Log == nil {
		r.Log = zap.NewNop()
	}
	if err := r.drain(ctx, step); err != nil {
		return fmt.Errorf("%s: %w", r.Address, err)
	}
	return nil
}

func (r Retry) drain(ctx context.Context, step func() (int, error)) error {
	delays := backoff.NewExponentialBackOff()
	delays.InitialInterval, delays.MaxInterval, delays.Multiplier, delays.RandomizationFactor = firstDelay, longestDelay, 2, 0.2
	delays.Reset()
	lastProgress, before, waited := time.Now(), 0, false
	for {
		remaining, err := step()
		if err == nil || remaining < before {
			lastProgress = time.Now()
		}
		before = remaining
		switch {
		case err == nil && remaining == 0:
			if waited {
				r.Log.Info(r.Service+" is back", zap.String("address", r.Address))
			}
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			delays.Reset()
			continue
		case !IsTransient(err):
			return err
		}
		if err := r.wait(ctx, delays.NextBackOff(), lastProgress, err); err != nil {
			return err
		}
		waited = true
	}
}

func (r Retry) wait(ctx context.Context, delay time.Duration, lastProgress time.Time, cause error) error {
	if r.GiveUpAfter > 0 {
		left := r.GiveUpAfter - time.Since(lastProgress)
		if left <= 0 {
			return fmt.Errorf("gave up after %s: %w", r.GiveUpAfter, cause)
		}
		delay = min(delay, left)
	}
	r.Log.Warn("waiting for "+r.Service,
		zap.String("address", r.Address), zap.Duration("retry_in", delay.Round(time.Millisecond)), zap.String("cause", cause.Error()))
	return Sleep(ctx, delay)
}

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, delay time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(delay):
		return nil
	}
}
