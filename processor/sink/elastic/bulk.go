package elastic

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/elastic/go-elasticsearch/v8/esapi"

	"github.com/valence-siem/valence/processor/sink"
)

type bulkItem struct {
	Status int
	Error  serverError
}

// send makes one request from the front of pending. It returns the documents that
// are still to be written, with a transientError if the server put any off.
func (s *Sink) send(ctx context.Context, pending []*sink.Document) ([]*sink.Document, error) {
	if err := s.prepare(ctx); err != nil {
		return pending, err
	}
	body, count := s.nextRequest(pending)
	var reply struct{ Items []map[string]bulkItem }
	err := s.client.do(ctx, esapi.BulkRequest{
		Body:       bytes.NewReader(body),
		FilterPath: []string{"items.*.status", "items.*.error", "error"},
	}, &reply)
	switch {
	case errors.Is(err, errTooLarge) && count == 1:
		return pending[1:], s.reject(pending[0], errTooLarge.Error())
	case errors.Is(err, errTooLarge):
		s.requestBytes = len(body) / 2
		return pending, nil
	case err != nil:
		return pending, err
	case len(reply.Items) != count:
		return pending, errNotElastic
	}

	var again []*sink.Document
	var cause error
	for i, byAction := range reply.Items {
		err := s.settle(pending[i], byAction)
		if _, ok := errors.AsType[transientError](err); ok {
			again, cause = append(again, pending[i]), err
		} else if err != nil {
			return pending, err
		}
	}
	pending = pending[count-len(again):]
	copy(pending, again)
	return pending, cause
}

// nextRequest takes documents while they fit, and always one. The body is not
// reused, since the transport may still read it after a failure.
func (s *Sink) nextRequest(pending []*sink.Document) (body []byte, count int) {
	for _, doc := range pending[:min(len(pending), maxRequestDocuments)] {
		longer := s.appendAction(body, doc)
		if count > 0 && len(longer) > s.requestBytes {
			break
		}
		body = longer
		count++
	}
	return body, count
}

// settle returns nil once a document is stored or set aside.
func (s *Sink) settle(doc *sink.Document, byAction map[string]bulkItem) error {
	for action, item := range byAction {
		switch {
		case item.Status == http.StatusOK, item.Status == http.StatusCreated,
			item.Status == http.StatusConflict && action == "create",
			item.Status == http.StatusNotFound && action == "delete":
			return nil
		case isTransient(item.Status, &item.Error):
			return transientError{errors.New(s.client.describe(&item.Error))}
		case item.Status == http.StatusBadRequest, item.Status == http.StatusRequestEntityTooLarge:
			return s.reject(doc, s.client.describe(&item.Error))
		}
		return fmt.Errorf("writing to %s: status %d, %s", s.index(doc), item.Status, s.client.describe(&item.Error))
	}
	return errNotElastic
}

func (s *Sink) reject(doc *sink.Document, reason string) error {
	if s.options.Reject == nil {
		return fmt.Errorf("document %.64q cannot be stored in %s: %s", doc.ID, s.index(doc), reason)
	}
	if err := s.options.Reject(*doc, reason); err != nil {
		return fmt.Errorf("setting aside document %.64q: %w", doc.ID, err)
	}
	return nil
}
