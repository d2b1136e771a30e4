// Package elastic stores documents in Elasticsearch or OpenSearch. Sink.Write
// returns nil only once every document is stored or set aside, and writing the
// same documents again creates nothing new.
package elastic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"go.uber.org/zap"

	"github.com/valence-siem/valence/mappings/template"
	"github.com/valence-siem/valence/processor/sink"
)

const (
	maxRequestBytes     = 4 << 20
	maxRequestDocuments = 2000
	firstDelay          = 100 * time.Millisecond
	longestDelay        = 10 * time.Second
)

var validPrefix = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,199}$`)

// A Sink writes to one cluster. Concurrent calls take turns.
type Sink struct {
	options         Options
	client          *client
	matches, alerts template.Template

	mu           sync.Mutex
	identified   bool // the server has answered as Elasticsearch does
	proven       bool // and has taken a write, so a stranger's reply is a passing fault
	requestBytes int  // shrinks when the server finds a request too large
}

// New checks the options. It does not contact the server.
func New(o Options) (*Sink, error) {
	o.IndexPrefix, o.Log = cmp.Or(o.IndexPrefix, "valence"), cmp.Or(o.Log, zap.NewNop())
	if !validPrefix.MatchString(o.IndexPrefix) {
		return nil, fmt.Errorf("index prefix %q: use lower-case letters, digits, dots, hyphens and underscores", o.IndexPrefix)
	}
	c, err := newClient(&o)
	if err != nil {
		return nil, err
	}
	return &Sink{
		options: o, client: c, requestBytes: maxRequestBytes,
		matches: template.Matches(o.IndexPrefix), alerts: template.Alerts(o.IndexPrefix),
	}, nil
}

// Close drops idle connections.
func (s *Sink) Close() { s.client.http.CloseIdleConnections() }

// Write stores the documents, waiting for a server that is down or busy. With no
// documents it sends nothing. After an error, some may have been stored.
func (s *Sink) Write(ctx context.Context, docs []sink.Document) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var pending []*sink.Document
	for _, doc := range lastOfEachAlert(docs) {
		if reason := flaw(doc); reason == "" {
			pending = append(pending, doc)
		} else if err := s.reject(doc, reason); err != nil {
			return s.locate(err)
		}
	}
	return s.locate(s.persist(ctx, func() (remaining int, err error) {
		if len(pending) > 0 {
			pending, err = s.send(ctx, pending)
			s.proven = s.proven || err == nil
		}
		return len(pending), err
	}))
}

// Setup checks the server and the credentials and installs the templates, waiting
// as Write does. Write needs no Setup: it serves to fail before work is spent.
func (s *Sink) Setup(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.locate(s.persist(ctx, func() (int, error) { return 0, s.prepare(ctx) }))
}

func (s *Sink) locate(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.client.address, err)
}

// persist repeats a step until nothing remains. Delays grow while the step fails,
// and GiveUpAfter counts from the last step that got something done.
func (s *Sink) persist(ctx context.Context, step func() (remaining int, err error)) error {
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
				s.options.Log.Info("Elasticsearch takes writes again", zap.String("url", s.client.address))
			}
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			delays.Reset()
			continue
		case !s.mayPass(err):
			return err
		}
		if err := s.wait(ctx, delays.NextBackOff(), lastProgress, err); err != nil {
			return err
		}
		waited = true
	}
}

func (s *Sink) mayPass(err error) bool {
	_, transient := errors.AsType[transientError](err)
	return transient || s.proven && (errors.Is(err, errNotElastic) || errors.Is(err, errNotFound))
}

func (s *Sink) wait(ctx context.Context, delay time.Duration, lastProgress time.Time, cause error) error {
	if limit := s.options.GiveUpAfter; limit > 0 {
		left := limit - time.Since(lastProgress)
		if left <= 0 {
			return fmt.Errorf("gave up after %s: %w", limit, cause)
		}
		delay = min(delay, left)
	}
	s.options.Log.Warn("waiting for Elasticsearch",
		zap.String("url", s.client.address), zap.Duration("retry_in", delay.Round(time.Millisecond)), zap.String("cause", cause.Error()))
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(delay):
		return nil
	}
}
