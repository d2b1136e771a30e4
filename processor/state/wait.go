package state

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
	"go.uber.org/zap"
)

// WaitOut repeats a write to the state folder until it works or ctx ends. A full disk, a quota
// and a share that is away have many errors among the systems, so every failure is waited out.
func WaitOut(ctx context.Context, log *zap.Logger, write func() error) error {
	delays := backoff.NewExponentialBackOff()
	delays.InitialInterval, delays.MaxInterval = 50*time.Millisecond, 5*time.Second
	var toldAt time.Time
	tell := func(err error, _ time.Duration) {
		if time.Since(toldAt) >= time.Minute {
			toldAt = time.Now()
			log.Error("cannot write to the state folder, and will wait; is its disk full?", zap.Error(err))
		}
	}
	_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, write() },
		backoff.WithBackOff(delays), backoff.WithMaxElapsedTime(0), backoff.WithNotify(tell))
	if err == nil && !toldAt.IsZero() {
		log.Info("the state folder takes writes again")
	}
	return err
}
