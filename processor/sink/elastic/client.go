package elastic

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
	"unicode"

	"github.com/elastic/elastic-transport-go/v8/elastictransport"
	"github.com/elastic/go-elasticsearch/v8/esapi"
)

const (
	requestTimeout = 2 * time.Minute // above the minute that a server waits for a shard
	maxReplyBytes  = 64 << 20
	maxReasonRunes = 500
)

var (
	errNotElastic = errors.New("the reply is not from Elasticsearch or OpenSearch: check the URL (their port is usually 9200, Kibana's 5601)")
	errNotFound   = errors.New("not found")
	errForbidden  = errors.New("permission denied")
	errTooLarge   = errors.New("the request is larger than the server accepts")
)

// A transientError is a failure that waiting may cure.
type transientError struct{ error }

func (e transientError) Unwrap() error { return e.error }

// A client sends single requests over the bare transport, since the stock client
// refuses OpenSearch's replies. It neither retries nor follows redirects.
type client struct {
	transport *elastictransport.Client
	http      *http.Transport
	address   string
	timeout   time.Duration
	secrets   *strings.Replacer
}

func newClient(o *Options) (*client, error) {
	address, err := o.address()
	if err = errors.Join(err, o.checkCredentials()); err != nil {
		return nil, err
	}
	c := &client{address: address.String(), timeout: requestTimeout, secrets: redactor(o)}
	if o.GiveUpAfter > 0 {
		c.timeout = min(c.timeout, o.GiveUpAfter)
	}
	c.http = http.DefaultTransport.(*http.Transport).Clone()
	if o.CAFile != "" {
		roots, err := readRoots(o.CAFile)
		if err != nil {
			return nil, err
		}
		c.http.TLSClientConfig = &tls.Config{RootCAs: roots}
	}
	c.transport, err = elastictransport.NewClient(
		elastictransport.WithURLs(address),
		elastictransport.WithTransport(c.http),
		elastictransport.WithDisableRetry(),
		elastictransport.WithUserAgent("valence"),
		elastictransport.WithAPIKey(o.apiKey()),
		elastictransport.WithBasicAuth(o.Username, string(o.Password)),
	)
	return c, err
}

func readRoots(path string) (*x509.CertPool, error) {
	pem, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("the Elasticsearch CA file: %w", err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s holds no PEM certificate", path)
	}
	return roots, nil
}

// redactor removes credentials from text that a server or gateway echoes.
func redactor(o *Options) *strings.Replacer {
	switch {
	case o.apiKey() != "":
		return strings.NewReplacer(o.apiKey(), redacted)
	case o.Password != "":
		header := base64.StdEncoding.EncodeToString([]byte(o.Username + ":" + string(o.Password)))
		return strings.NewReplacer(header, redacted, string(o.Password), redacted)
	}
	return strings.NewReplacer()
}

// do sends a request and decodes a successful reply.
func (c *client) do(ctx context.Context, request esapi.Request, reply any) error {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	response, err := request.Do(ctx, c.transport)
	if err != nil {
		return c.connectionError(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return c.connectionError(err)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return c.statusError(response.StatusCode, body)
	}
	if json.Unmarshal(body, reply) != nil {
		return errNotElastic
	}
	return nil
}

func (c *client) connectionError(err error) error {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%w: check the host name, and name the server's CA in %sCA_FILE", err, envPrefix)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return errors.New("the server does not speak TLS: check the URL's scheme and port")
	}
	if errors.Is(err, io.EOF) {
		return transientError{errors.New("the server closed the connection (one that wants https does so to http)")}
	}
	return transientError{errors.New(c.printable(err.Error()))}
}

func (c *client) statusError(status int, body []byte) error {
	var reply struct{ Error serverError }
	_ = json.Unmarshal(body, &reply) // a gateway's page has no reason to give
	detail := fmt.Sprintf("HTTP %d", status)
	if reply.Error.Type != "" {
		detail += ", " + c.describe(&reply.Error)
	}
	switch {
	case status < http.StatusBadRequest:
		return fmt.Errorf("HTTP %d: Valence follows no redirect: give the URL of the Elasticsearch API itself", status)
	case status == http.StatusUnauthorized:
		return fmt.Errorf("HTTP 401: the credentials are missing or wrong: set %sAPI_KEY, or %[1]sUSERNAME and %[1]sPASSWORD", envPrefix)
	case status == http.StatusRequestEntityTooLarge:
		return errTooLarge
	case isTransient(status, &reply.Error):
		return transientError{errors.New(detail)}
	case status == http.StatusForbidden:
		return fmt.Errorf("%w (%s)", errForbidden, detail)
	case status == http.StatusNotFound:
		return fmt.Errorf("%w (%s)", errNotFound, detail)
	case reply.Error.Type == "":
		return fmt.Errorf("%s: %w", detail, errNotElastic)
	}
	return errors.New(detail)
}

// A serverError is the "error" object of a reply or of a bulk item.
type serverError struct {
	Type, Reason string
	CausedBy     *serverError `json:"caused_by"`
}

// isTransient tells a busy, full or blocked server from a fault in the request.
func isTransient(status int, e *serverError) bool {
	switch e.Type {
	case "cluster_block_exception", "index_create_block_exception", "index_closed_exception",
		"validation_exception": // the cluster has reached its limit of shards
		return true
	}
	return status == http.StatusRequestTimeout || status == http.StatusConflict || status == http.StatusTooManyRequests ||
		status >= http.StatusInternalServerError && status != http.StatusNotImplemented
}

func (c *client) describe(e *serverError) string {
	text := e.Type + ": " + e.Reason
	if e.CausedBy != nil {
		text += ": " + e.CausedBy.Reason
	}
	return c.printable(text)
}

// printable makes a server's text, which may quote a log, fit for a terminal.
func (c *client) printable(text string) string {
	return fmt.Sprintf("%.*s", maxReasonRunes, strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, c.secrets.Replace(text)))
}
