// Package webhook posts each notice to a URL, at least once.
package webhook

import (
	"context"
	"errors"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/valence-siem/valence/processor/remote"
	"github.com/valence-siem/valence/processor/sink"
)

const variables = "VALENCE_WEBHOOK_"

// Options configure a Sink.
type Options struct {
	URL         string // empty to read VALENCE_WEBHOOK_URL
	Getenv      func(string) string
	Log         *zap.Logger
	Reject      sink.Reject
	GiveUpAfter time.Duration // zero waits for ever
}

// A Sink posts to one URL, of which it shows only the host.
type Sink struct {
	server *remote.Server
	token  remote.Secret
	reject sink.Reject
	retry  remote.Retry
}

// New checks the options and reads the secrets. It does not contact the server.
func New(o Options) (*Sink, error) {
	token, err := remote.ReadToken(o.Getenv, variables+"TOKEN")
	if err != nil {
		return nil, err
	}
	var secretURL remote.Secret
	if o.URL == "" {
		if secretURL, err = remote.ReadSecret(o.Getenv, variables+"URL"); err != nil {
			return nil, err
		}
		if o.URL = string(secretURL); o.URL == "" {
			return nil, errors.New("the webhook has no URL: set " + variables + "URL")
		}
	}
	server, err := remote.New(remote.Settings{
		Service: "webhook", Example: "https://host/path", URL: o.URL, WholeURL: true,
		TLS: remote.ReadTLS(o.Getenv, variables), Secrets: []remote.Secret{token, secretURL},
	})
	if err != nil {
		return nil, err
	}
	return &Sink{server, token, o.Reject, remote.Retry{Service: "the webhook", Address: server.Address, Log: o.Log, GiveUpAfter: o.GiveUpAfter}}, nil
}

// Close drops idle connections.
func (s *Sink) Close() { s.server.Close() }

// Write returns once each notice is taken or set aside.
func (s *Sink) Write(ctx context.Context, docs []sink.Document) error {
	for _, doc := range sink.WriteOnce(docs, false) {
		if err := s.retry.Do(ctx, func() error { return s.post(ctx, doc) }); err != nil {
			return err
		}
	}
	return nil
}

// post never quotes a reply, which could hold any part of the URL.
func (s *Sink) post(ctx context.Context, doc sink.Document) error {
	header := http.Header{"Content-Type": {"application/json"}, "Idempotency-Key": {doc.ID}}
	if s.token != "" {
		header.Set("Authorization", "Bearer "+string(s.token))
	}
	status, _, err := s.server.Post(ctx, "", header, doc.Body)
	switch {
	case err != nil:
		return err
	case status < http.StatusMultipleChoices, status == http.StatusConflict:
		return nil
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge, status == http.StatusUnprocessableEntity:
		return s.reject.SetAside(doc, s.server.StatusError(status, http.StatusText(status)).Error())
	}
	return s.server.StatusError(status, http.StatusText(status))
}
