package elastic

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"

	"go.uber.org/zap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/valence-siem/valence/processor/sink"
)

// Options configures a Sink. Only URL is required.
type Options struct {
	URL         string
	IndexPrefix string // "valence" when empty
	Log         *zap.Logger
	// GiveUpAfter bounds how long Write waits with nothing stored. Zero waits for ever.
	GiveUpAfter time.Duration
	// Reject takes each document that the server will never accept. Without it,
	// or when it fails, Write fails.
	Reject func(doc sink.Document, reason string) error

	APIKey   Secret // the encoded form
	Username string
	Password Secret
	CAFile   string // PEM certificates to trust in place of the system's
}

// A Secret is text that prints and marshals as a placeholder.
type Secret string

const redacted = "[redacted]"

// String hides the secret.
func (Secret) String() string { return redacted }

// GoString hides the secret.
func (Secret) GoString() string { return redacted }

// MarshalText hides the secret.
func (Secret) MarshalText() ([]byte, error) { return []byte(redacted), nil }

const envPrefix = "VALENCE_ELASTIC_"

// ReadEnvironment fills in the credentials and CA file from VALENCE_ELASTIC_API_KEY,
// _USERNAME, _PASSWORD and _CA_FILE. _API_KEY_FILE and _PASSWORD_FILE name files
// that hold those secrets.
func (o *Options) ReadEnvironment(getenv func(string) string) error {
	o.Username, o.CAFile = getenv(envPrefix+"USERNAME"), getenv(envPrefix+"CA_FILE")
	var keyErr, passwordErr error
	o.APIKey, keyErr = readSecret(getenv, envPrefix+"API_KEY")
	o.Password, passwordErr = readSecret(getenv, envPrefix+"PASSWORD")
	return errors.Join(keyErr, passwordErr)
}

func readSecret(getenv func(string) string, name string) (Secret, error) {
	value, file := getenv(name), getenv(name+"_FILE")
	if file == "" {
		return Secret(value), nil
	}
	if value != "" {
		return "", fmt.Errorf("both %s and %[1]s_FILE are set: keep one", name)
	}
	text, err := readText(file)
	if err != nil {
		// The path is left out, since it may be the secret itself, set in the wrong variable.
		return "", fmt.Errorf("cannot read the file that %s_FILE names: %w", name, errors.Unwrap(err))
	}
	if value = strings.Trim(string(text), "\r\n"); value == "" {
		return "", fmt.Errorf("the file that %s_FILE names is empty", name)
	}
	return Secret(value), nil
}

func readText(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}

// address checks the URL. Its errors never quote it, as it may hold a password.
func (o *Options) address() (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(strings.TrimSpace(o.URL), "/"))
	switch {
	case strings.Contains(o.URL, "@"):
		return nil, errors.New("the Elasticsearch URL holds credentials: set " + envPrefix + "USERNAME and " + envPrefix + "PASSWORD instead")
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" || u.RawQuery != "" || u.Fragment != "":
		return nil, errors.New("the Elasticsearch URL must look like https://host:9200")
	case o.APIKey+o.Password != "" && u.Scheme == "http" && !isLoopback(u.Hostname()):
		return nil, fmt.Errorf("credentials would travel to %s unencrypted: use https", u.Host)
	}
	return u, nil
}

func isLoopback(host string) bool {
	addr, _ := netip.ParseAddr(host)
	return addr.IsLoopback() || strings.EqualFold(host, "localhost")
}

func (o *Options) checkCredentials() error {
	switch {
	case o.APIKey != "" && (o.Username != "" || o.Password != ""):
		return errors.New("both an API key and a user are set for Elasticsearch: keep one")
	case (o.Username == "") != (o.Password == ""):
		return errors.New("set both " + envPrefix + "USERNAME and " + envPrefix + "PASSWORD, or neither")
	case strings.ContainsFunc(o.apiKey(), func(r rune) bool { return r <= ' ' || r > '~' || r == ':' }):
		return errors.New(envPrefix + `API_KEY must be the key's "encoded" form, on one line`)
	}
	return nil
}

func (o *Options) apiKey() string { return strings.TrimSpace(string(o.APIKey)) }
